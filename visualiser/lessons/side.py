"""One lesson on the data: its run, or the reason why there is none."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.numeric import Integers
from algorithms.refusal import Refused
from visualiser.lessons.catalogue import LESSONS
from visualiser.lessons.lesson import Lesson
from visualiser.lessons.run import Moment, Narration, Run
from visualiser.lessons.uses.choice import uses_of
from visualiser.lessons.uses.easel import Easel
from visualiser.lessons.uses.fields import PICTURES, POSITION, POSITION_RANGE, PREDICT
from visualiser.lessons.uses.pictures import pixels_of
from visualiser.lessons.uses.use import Use
from visualiser.model.dataset import Dataset
from visualiser.model.document import Scene
from visualiser.model.edit import Settings
from visualiser.model.fields import InUse
from visualiser.model.geometry import place
from visualiser.model.language import explain, tr, vector
from visualiser.model.panel import Panel
from visualiser.model.picture import Area, Axes, Chart, Ink, Layer, Mark, Markers, Text
from visualiser.model.space import Space, space_of
from visualiser.model.table import Table

MOST_NAMED = 30  # more names than this would hide the points
MOST_RINGED = 2000
MOST_UNAIDED = 100_000  # pixels, for a run to be quick enough with no opening
BESIDE_PICTURES = 0.3  # the side views’ share of the width


@dataclass(frozen=True, eq=False)
class Side:
    lesson: Lesson
    settings: Settings
    source: Dataset  # the document's data; the space may hold a reduced picture of it
    space: Space
    easel: Easel | None = None  # for a picture
    run: Run | None = None  # None while it is being computed, or if it was refused
    refusal: Refused | None = None
    opening: Run | None = None  # the first steps on a large picture, until there is a run
    uses: tuple[Use, ...] = ()
    recolour: tuple[int, ...] = ()  # for each group, the one whose colour it takes
    disputed: Integers | None = None  # the points that the other side groups otherwise
    shared_area: Area | None = None  # what both sides show, where they have the same scaling

    @property
    def last(self) -> int:
        run = self.run or self.opening
        return run.last if run else 0

    @property
    def limit_passed(self) -> int | None:
        """The lesson's limit on points, if the data is past it."""
        most = self.lesson.most_points(self.settings)
        return most if len(self.space.data) > most else None

    @property
    def pictorial(self) -> bool:
        """Whether the canvas shows pictures. The points are then in a side view."""
        return PICTURES.is_on(self.settings, self.source)

    @property
    def predicting(self) -> bool:
        """Whether a click tries a new point, where it would add one to the data."""
        return PREDICT.is_on(self.settings, self.source)

    @property
    def view(self) -> str:
        """The name under which a scene keeps this canvas's area."""
        return "pictures" if self.pictorial else self.space.scaled.scaling

    @property
    def side_share(self) -> float:
        return BESIDE_PICTURES if self.pictorial else self.lesson.side_share

    def axes(self, scene: Scene) -> Axes:
        if self.easel and self.pictorial:
            return Axes(scene.areas.get(self.view, self.easel.area), equal=True)
        return self.space.axes(scene.areas.get(self.view, self.fitted()))

    def fitted(self) -> Area:
        return self.shared_area or (self.run.area() if self.run else self.space.area)

    def note(self) -> str:
        """What the canvas leaves out, if anything."""
        photo = self.space.data.photo
        if photo and photo is not self.source.photo:
            return tr(
                "The picture is reduced to {width} × {height} pixels for this algorithm.",
                width=photo.width,
                height=photo.height,
            )
        return "" if self.pictorial else self.space.note()

    def in_use(self) -> Mapping[str, InUse]:
        found = {POSITION.name: POSITION_RANGE, **(self.run.in_use() if self.run else {})}
        return found | {name: value for use in self.uses for name, value in use.in_use().items()}

    def findings(self) -> dict[str, Any]:
        """What the uses add to the run's result."""
        return {name: value for use in self.uses for name, value in use.result().items()}

    def tables(self) -> Iterator[tuple[str, Table]]:
        """The run's tables, then those of its uses at the end."""
        yield from self.run.tables() if self.run else ()
        for use in self.uses:
            for panel in use.panels(Moment(self.last)):
                if isinstance(panel.content, Table):
                    yield panel.title, panel.content

    def narration(self, position: int) -> Narration:
        if self.run:
            return self.run.narration(min(position, self.last))
        if self.refusal:
            return Narration(explain(self.refusal), None, "", "")
        caption = tr("Computing…")
        if self.opening and position < self.last:  # its end is not that of the run
            caption = self.opening.narration(position).caption
        return Narration(caption, None, tr("Next step"), "")

    def panels(self, moment: Moment) -> Sequence[Panel]:
        if self.run is None:
            return ()
        moment = self._within(moment)
        added = [panel for use in self.uses for panel in use.panels(moment)]
        if moment.secret:  # means and distances are what the student is working out
            note = tr("Hidden during practice.")
            added = [replace(panel, content=None, note=note, hint="") for panel in added]
        own = self.run.panels(moment)
        if self.easel is None or not self.uses:
            return [*own, *added]
        return [self._other_view(self.easel, moment), *added, *own]

    def _other_view(self, easel: Easel, moment: Moment) -> Panel:
        """Whichever of the pictures and the points is not on the canvas."""
        if not self.pictorial:
            chart = Chart(Axes(easel.area, equal=True), easel.layer(self.run, moment))
            return Panel("chart", "", chart, weight=1.3)
        area = self.fitted()
        # In so small a view, the scales of principal components are not worth their room.
        named = self.space.columns_in_view or self.space.number_line
        axes = self.space.axes(area) if named else Axes(area, equal=True)
        chart = Chart(axes, self._points(moment, area))
        title = tr("Colour and position") if self.settings["position"] else tr("Colour space")
        return Panel("chart", title, chart, weight=1.5)

    def canvas(self, moment: Moment, visible: Area) -> Layer:
        if self.easel and self.pictorial:
            veiled = self.disputed if moment.position >= self.last else None
            return self.easel.layer(self.run or self.opening, self._within(moment), veiled)
        return self._points(moment, visible)

    def _points(self, moment: Moment, visible: Area) -> Layer:
        if self.run:
            layer = self.run.canvas(self._within(moment), visible)
            for use in () if moment.secret else self.uses:
                layer = use.over(layer, self._within(moment))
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
        pointed = moment.pointed if len(moment.pointed) == 1 else frozenset()
        named = range(len(data)) if few else pointed
        # Points at one place share one label.
        names: dict[tuple[float, float], list[str]] = {}
        for index in named:
            name = vector(data.points[index], 0) if data.photo and not few else data.name(index)
            names.setdefault(place(self.space.xy[index]), []).append(name)
        size = 12 if len(names) > MOST_NAMED / 2 else 14
        wanted = {place(self.space.xy[index]) for index in pointed}
        return [
            Text(at, ", ".join(together), bold=not few, size=size, optional=at not in wanted)
            for at, together in names.items()
        ]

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


def waiting(scene: Scene, index: int, to_look_at: bool = False) -> Side:
    document, (name, settings) = scene.document, scene.setups[index]
    # Two sides work on the same pixels, so that their results can be compared.
    most = min(LESSONS[setup.lesson].most_pixels for setup in scene.setups)
    # Columns for a million positions take a while, and the pictures alone do not show them.
    unseen = to_look_at and PICTURES.is_on(settings, document.data)
    data = pixels_of(document.data, most, 0.0 if unseen else settings.get(POSITION.name, 0.0))
    space = space_of(data, settings.get("scaling", "raw"), document.projection)
    easel = Easel(data.photo, document.rival is None) if data.photo else None
    return Side(LESSONS[name], settings, document.data, space, easel)


def recorded(side: Side) -> Side:
    try:
        _check(side)
        run = side.lesson.record(side.space, side.settings)
        return replace(side, run=run, uses=() if side.lesson.uses_classes else tuple(uses_of(run)))
    except Refused as refusal:
        return replace(side, refusal=refusal)


def with_opening(side: Side) -> Side | None:
    """The first steps alone, where the whole run may keep the user waiting for them."""
    if side.pictorial and side.lesson.cut_short and len(side.space.data) > MOST_UNAIDED:
        with suppress(Refused):
            settings = {**side.settings, **side.lesson.cut_short}
            return replace(side, opening=side.lesson.record(side.space, settings))
    return None


def _check(side: Side) -> None:
    data = side.space.data
    if len(data) == 0:
        raise Refused("There are no points yet. Click on the canvas to add some.")
    if data.distances is not None and not side.lesson.takes_matrix:
        raise Refused(
            "{lesson} needs coordinates, and this data is a distance matrix.",
            lesson=side.lesson.title,
        )
    if data.material and side.lesson.uses_classes:
        raise Refused(
            "{lesson} needs two classes, and pictures and documents have none. Choose another tab.",
            lesson=side.lesson.title,
        )
    if most := side.limit_passed:
        raise Refused(
            "With these parameters, {lesson} takes up to {most_points} points, and this data has "
            "{size}. Use a sample of it.",
            lesson=side.lesson.title,
            most_points=most,
            size=len(data),
        )
