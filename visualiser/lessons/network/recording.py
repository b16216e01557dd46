"""The training behind a run, and what each position stands for."""

from typing import Literal, NamedTuple

import numpy as np

from algorithms.network import MOST_UPDATES, Layers, Parameters, Signals, Training, Working, train
from algorithms.numeric import Floats
from visualiser.lessons.api.run import Moment
from visualiser.lessons.kit.fields import parameters_from
from visualiser.lessons.network.notation import Notation
from visualiser.model.cache import cached
from visualiser.model.geometry import Area, between
from visualiser.model.parameters.edit import Settings
from visualiser.model.space import Scaled, Space

Kind = Literal["forward", "backward", "update"]
_FEW = 12  # points, which are shown with room around them for the lines


class Step(NamedTuple):
    kind: Kind
    update: int  # that it leads to, from 0
    working: Working
    example: int | None  # the point, unless it is a batch


class Recording:
    """An example alone takes three positions, and a batch one. One more ends the run."""

    def __init__(self, space: Space, settings: Settings, most_updates: int = MOST_UPDATES) -> None:
        self.space, self.settings = space, settings
        parameters = parameters_from(Parameters, settings)
        self.training = training = _training(space.scaled, parameters, most_updates)
        self.network, self.end = training.network, training.end
        self.notation = Notation(parameters, space.width)
        self.alone = alone = training.batch == 1  # each example has its own update
        self.kinds: tuple[Kind, ...] = ("forward", "backward", "update") if alone else ("update",)
        self.last = len(self.kinds) * training.updates + 1
        self.few = len(space.xy) <= _FEW
        self.area = Area.around(space.xy, 0.3) if self.few and space.width == 2 else space.area

    def kind(self, position: int) -> Kind | None:
        return self.kinds[(position - 1) % len(self.kinds)] if 0 < position < self.last else None

    def step(self, position: int) -> Step | None:
        if (kind := self.kind(position)) is None:
            return None
        working = self.training.working(update := (position - 1) // len(self.kinds))
        return Step(kind, update, working, working.indices.item(0) if self.alone else None)

    def updates(self, position: int) -> int:
        """Those that are done."""
        return min(max(position, 0) // len(self.kinds), self.training.updates)

    def weights(self, moment: Moment) -> Layers:
        before, after = (
            self.training.weights(self.updates(moment.position - back)) for back in (1, 0)
        )
        return [between(*pair, moment.fraction) for pair in zip(before, after, strict=True)]

    def signals(self, weights: Layers, points: Floats) -> Signals:
        return self.network.forward(weights, np.transpose(points))

    def margins(self, weights: Layers, points: Floats) -> Floats:
        """Above 0 where o > ½."""
        margins: Floats = self.signals(weights, points).sums[-1][0] - self.network.threshold
        return margins


@cached
def _training(scaled: Scaled, parameters: Parameters, most_updates: int) -> Training:
    return train(scaled.points, scaled.data.classes, parameters, most_updates)
