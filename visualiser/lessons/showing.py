"""What a scene shows: one run, or two side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from algorithms.agreement import adjusted_rand, matching
from algorithms.progress import part
from visualiser.lessons.run import Moment, Narration, Run
from visualiser.lessons.side import Side, recorded, waiting, with_opening
from visualiser.model.document import Scene
from visualiser.model.fields import Choice, ChoiceOrPlaces, Field
from visualiser.model.language import number, shown, tr, tr_count, vector
from visualiser.model.panel import Panel
from visualiser.model.picture import Area


@dataclass(frozen=True, eq=False)
class Showing:
    sides: tuple[Side, ...]
    agreement: float | None = None  # the adjusted Rand index of two results
    disagreements: int = 0

    @classmethod
    def waiting_for(cls, scene: Scene) -> Self:
        """The points alone, at once."""
        return cls(tuple(waiting(scene, i, to_look_at=True) for i in range(len(scene.setups))))

    @classmethod
    def opening_of(cls, scene: Scene) -> Self | None:
        """Something to show of a single long run, soon after it starts."""
        side = None if scene.document.rival else with_opening(waiting(scene, 0))
        return cls((side,)) if side else None

    @classmethod
    def of(cls, scene: Scene) -> Self:
        """Computes the runs, which can take long."""
        sides = [waiting(scene, index) for index in range(len(scene.setups))]
        for index, side in enumerate(sides):
            with part(index, len(sides)):
                sides[index] = recorded(side)
        if len(sides) == 1 or sides[0].run is None or sides[1].run is None:
            return cls(tuple(sides))
        left, right = (np.maximum(side.run.groups(side.last), 0) for side in sides if side.run)
        if all(side.lesson.uses_classes for side in sides):
            recolour = np.arange(2)  # a class has its own colour
            left, right = sides[0].run.labels(), sides[1].run.labels()
        else:
            recolour = np.asarray(matching(left, right))
        disputed = np.flatnonzero(recolour[right] != left)
        sides[1] = replace(sides[1], recolour=tuple(recolour.tolist()))
        agreement = adjusted_rand(*(side.run.labels() for side in sides if side.run))
        if sides[0].space.view == sides[1].space.view:
            both = Area.around(np.concatenate([side.fitted().corners for side in sides]))
            sides = [replace(side, shared_area=both) for side in sides]
        if scene.document.mark_disagreement:
            sides = [replace(side, disputed=disputed) for side in sides]
        return cls(tuple(sides), agreement, len(disputed))

    @property
    def comparing(self) -> bool:
        return len(self.sides) > 1

    @property
    def last(self) -> int:
        return max(side.last for side in self.sides)

    def runs(self) -> list[Run]:
        """Every side's run, or the refusal of the first that has none."""
        for side in self.sides:
            if side.refusal:
                raise side.refusal
        return [side.run for side in self.sides if side.run]

    def key_positions(self) -> Sequence[int]:
        return sorted({position for run in self.runs() for position in run.key_positions()})

    def narration(self, position: int) -> Narration:
        if not self.comparing:
            return self.sides[0].narration(position)
        counter = tr("Step {i} of {n}", i=position, n=self.last)
        if position < self.last:
            left, right = (side.narration(position).counter or "–" for side in self.sides)
            caption = tr("On the left: {left}. On the right: {right}.", left=left, right=right)
            return Narration(caption, None, tr("Next step"), counter)
        return Narration(self._verdict(), None, "", counter)

    def _verdict(self) -> str:
        if self.agreement is None:
            return tr("The results can be compared once both sides have one.")
        if self.disagreements == 0:
            return tr("Both runs group the points alike: the adjusted Rand index is 1.")
        return tr_count(
            "The runs disagree on {n} point. The adjusted Rand index is {index}, "
            "where 1 is full agreement and 0 is chance.",
            "The runs disagree on {n} points. The adjusted Rand index is {index}, "
            "where 1 is full agreement and 0 is chance.",
            self.disagreements,
            index=number(self.agreement, 3),
        )

    def panels(self, index: int, moment: Moment) -> Sequence[Panel]:
        """A side's panels; of two sides, there is room only for their trees."""
        panels = self.sides[index].panels(moment)
        return [p for p in panels if p.part == "dendrogram"] if self.comparing else panels

    def title(self, index: int) -> str:
        """A side's name, with what sets it apart from the other."""
        side, other = self.sides[index], self.sides[-1 - index]
        differences = [
            tr("{label}: {value}", label=field.label, value=_written(field, value))
            for field in side.lesson.shared_with(other.lesson)
            if (value := side.settings[field.name]) != other.settings[field.name]
        ]
        return " · ".join([shown(side.lesson.title), *differences])


def _written(field: Field, value: Any) -> str:
    if isinstance(value, tuple):
        return shown(field.placed) if isinstance(field, ChoiceOrPlaces) else vector(value)
    if isinstance(field, Choice):
        return shown(field.options[value])
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    return tr("automatic") if value in (None, "auto") else number(value)
