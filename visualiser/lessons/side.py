"""One lesson on the data: its run, or the reason why there is none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.numeric import Integers
from algorithms.refusal import Refused
from visualiser.lessons.catalogue import LESSONS
from visualiser.lessons.lesson import Lesson
from visualiser.lessons.run import Moment, Narration, Run
from visualiser.model.document import Document, Scene, Setup
from visualiser.model.edit import Settings
from visualiser.model.geometry import place
from visualiser.model.language import explain, tr
from visualiser.model.panel import Panel
from visualiser.model.picture import Area, Axes, Ink, Layer, Mark, Markers, Text
from visualiser.model.space import Space, space_of

MOST_NAMED = 30  # more names than this would hide the points
MOST_RINGED = 2000


@dataclass(frozen=True, eq=False)
class Side:
    lesson: Lesson
    settings: Settings
    space: Space
    run: Run | None = None  # None while it is being computed, or if it was refused
    refusal: Refused | None = None
    recolour: tuple[int, ...] = ()  # for each group, the one whose colour it takes
    disputed: Integers | None = None  # the points that the other side groups otherwise

    @property
    def last(self) -> int:
        return self.run.last if self.run else 0

    @property
    def limit_passed(self) -> int | None:
        """The lesson's limit on points, if the data is past it."""
        most = self.lesson.most_points(self.settings)
        return most if len(self.space.data) > most else None

    def axes(self, scene: Scene) -> Axes:
        fitted = self.run.area() if self.run else self.space.area
        return self.space.axes(scene.areas.get(self.space.scaled.scaling, fitted))

    def narration(self, position: int) -> Narration:
        if self.run:
            return self.run.narration(min(position, self.last))
        return Narration(explain(self.refusal) if self.refusal else tr("Computing…"), None, "", "")

    def panels(self, moment: Moment) -> Sequence[Panel]:
        return self.run.panels(self._within(moment)) if self.run else ()

    def canvas(self, moment: Moment, visible: Area) -> Layer:
        if self.run:
            layer = self.run.canvas(self._within(moment), visible)
        else:
            layer = self.lesson.waiting_layer(self.space, self.settings)
        return replace(layer, marks=[*self._names(moment), *layer.marks, *self._rings(moment)])

    def _within(self, moment: Moment) -> Moment:
        """The shorter of two runs waits at its end."""
        if moment.position > self.last:
            return replace(moment, position=self.last, fraction=1.0)
        return moment

    def _names(self, moment: Moment) -> list[Mark]:
        data = self.space.data
        few = len(data) <= MOST_NAMED
        named = range(len(data)) if few else moment.pointed if len(moment.pointed) == 1 else ()
        # Points at one place share one label.
        names: dict[tuple[float, float], list[str]] = {}
        for index in named:
            names.setdefault(place(self.space.xy[index]), []).append(data.name(index))
        return [Text(at, ", ".join(together), bold=not few) for at, together in names.items()]

    def _rings(self, moment: Moment) -> list[Mark]:
        xy = self.space.xy
        rings: list[Mark] = []
        if self.disputed is not None and moment.position >= self.last:
            size = 11.0 if len(xy) <= 100 else 7.0
            rings.append(Markers(xy[self.disputed], "ring", Ink.WARNING, size))
        if moment.pointed:
            pointed = np.fromiter(moment.pointed, int)
            size = 13.0 if len(pointed) <= MOST_NAMED else 6.0
            every = len(pointed) // MOST_RINGED + 1
            rings.append(Markers(xy[pointed[::every]], "ring", Ink.ACCENT, size))
        return rings


def waiting(document: Document, setup: Setup) -> Side:
    space = space_of(document.data, setup.settings.get("scaling", "raw"), document.projection)
    return Side(LESSONS[setup.lesson], setup.settings, space)


def recorded(side: Side) -> Side:
    try:
        _check(side)
        return replace(side, run=side.lesson.record(side.space, side.settings))
    except Refused as refusal:
        return replace(side, refusal=refusal)


def _check(side: Side) -> None:
    data = side.space.data
    if len(data) == 0:
        raise Refused("There are no points yet. Click on the canvas to add some.")
    if data.distances is not None and not side.lesson.takes_matrix:
        raise Refused(
            "{lesson} needs coordinates, and this data is a distance matrix.",
            lesson=side.lesson.title,
        )
    if most := side.limit_passed:
        raise Refused(
            "{lesson} takes up to {most} points, and this data has {size}. Use a sample of it.",
            lesson=side.lesson.title,
            most=most,
            size=len(data),
        )
