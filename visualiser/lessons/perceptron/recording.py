"""The slow work behind a run: the training, and the studies that its settings show."""

import numpy as np

from algorithms.numeric import Floats
from algorithms.perceptron import (
    ExtraInput,
    Margin,
    Parameters,
    Sample,
    Training,
    Vector,
    margin,
    train,
)
from algorithms.refusal import Refused
from visualiser.lessons.kit.classifying import MOST_WRITTEN
from visualiser.lessons.kit.fields import parameters_from
from visualiser.lessons.perceptron.notation import Digits, Notation
from visualiser.model.cache import cached
from visualiser.model.dataset import Dataset
from visualiser.model.geometry import convex_hull
from visualiser.model.parameters.edit import Settings
from visualiser.model.space import Space
from visualiser.model.studies import may_lag_among


class Recording:
    """A study is made only when it is shown. The `first` steps alone need no separability."""

    def __init__(self, space: Space, settings: Settings, first: int | None = None) -> None:
        self.space, self.settings = space, settings
        self.notation = Notation(settings)
        data, extra, bias = space.data, settings["extra_input"], settings["bias"]
        parameters = parameters_from(Parameters, settings)
        self.training = training = _training(data, parameters, first)
        self.digits = Digits(training)
        self.straight = space.faithful and extra == "none"  # the boundary, on the canvas
        stuck = not training.end.separable
        # What would make the classes separable: a bias, or else an input.
        self.needs_bias = stuck and not bias and not _sample(data, extra, True).contradiction
        trial = data, extra, bias, parameters.class_at_zero
        self.way_out = may_lag_among(len(data), settings, _way_out, *trial) if stuck else None
        # Hulls that are apart prove nothing of a line that must go through the origin.
        self.hulls = _hulls(space) if settings["proof"] and bias else ()
        # Without a bias, the only weights that suit may leave an example on the boundary.
        self.has_margin = first is None and training.sample.contradiction is None
        self.margin = _margin(data, extra, bias) if settings["margin"] and self.has_margin else None
        vectors = settings["vectors"] and self.straight and space.width == 2
        self.vector_reach = float(np.abs(training.weight_path([-2, -1])).max()) if vectors else None

    def with_bias(self, weights: Vector | Floats) -> Floats:
        """As the geometry takes them: w₀ first, and 0 where there is none."""
        return np.array(weights if self.settings["bias"] else (0.0, *weights))


@cached
def _sample(data: Dataset, extra: ExtraInput, bias: bool) -> Sample:
    return Sample(data.points, data.classes, extra, bias)


@cached
def _training(data: Dataset, parameters: Parameters, first: int | None) -> Training:
    return train(_sample(data, parameters.extra_input, parameters.bias), parameters, first)


@cached
def _way_out(
    data: Dataset, failed: ExtraInput, bias: bool, class_at_zero: int | None
) -> ExtraInput | None:
    if data.points.shape[1] >= MOST_WRITTEN:  # too wide to follow, and slow to try
        return None
    extras: tuple[ExtraInput, ...] = ("product", "squares")
    for extra in (each for each in extras if each != failed):
        try:
            if not Sample(data.points, data.classes, extra, bias).obstacle(class_at_zero):
                return extra
        except Refused:  # this data cannot have that input
            continue
    return None


@cached
def _hulls(space: Space) -> tuple[Floats, ...]:
    return tuple(convex_hull(space.xy[space.data.classes == of_class]) for of_class in (0, 1))


@cached
def _margin(data: Dataset, extra: ExtraInput, bias: bool) -> Margin | None:
    return margin(_sample(data, extra, bias))
