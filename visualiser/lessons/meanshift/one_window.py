"""One window, followed closely: each shift is first worked out, then made."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from algorithms.meanshift import NO_MODE, STILL, Shift
from algorithms.numeric import Floats, Integers
from visualiser.lessons.api.question import Question
from visualiser.lessons.api.run import Moment, Narration, Offer, Skip
from visualiser.lessons.kit.questions import hidden
from visualiser.lessons.kit.tables import headings
from visualiser.lessons.meanshift import (
    captions,
    explanation,
    marks,
    questions,
    run,
    tables,
    worksheet,
)
from visualiser.lessons.meanshift.edits import WATCH_ALL, raw_place
from visualiser.lessons.meanshift.notation import MOST_NAMES, mode_name
from visualiser.lessons.meanshift.recording import Ascent, Trail
from visualiser.model.geometry import Area, between, place, segments
from visualiser.model.language import decimals_for, tr, tr_count
from visualiser.model.parameters.edit import Edit, Settings
from visualiser.model.picture.marks import NO_GROUP, Arrow, Dots, Ink, Lines, Mark, Markers
from visualiser.model.picture.panel import Handle, Layer, Panel
from visualiser.model.picture.table import Cell, Row, Table
from visualiser.model.space import Space

_ALL_LISTED = 12  # among more points, only those that count are listed
_MOST_SPOKES = 60
_MOST_HALOS = 400
_FAINTEST = 0.01  # a Gaussian weight under this share of the largest is neither drawn nor listed


class OneWindow(run.MeanShiftRun):
    """Shift n is worked out at position 2n − 1, and made at position 2n."""

    def __init__(self, space: Space, settings: Settings, ascent: Ascent, trail: Trail) -> None:
        super().__init__(space, settings, ascent, trail.stops[:1])
        self.trail = trail
        self.last = 2 * len(trail.shifts)
        self.outcome = "limit" if ascent.label.outcome == "limit" else trail.shifts[-1].outcome
        self._stops = space.project(trail.stops)

    def _shift(self, position: int) -> Shift:
        return self.trail.shifts[(position - 1) // 2]

    def _decimals(self, shifts: int) -> int:
        """For the places that the window has been at, after so many shifts."""
        return self.write.decimals(self.trail.stops[: shifts + 1])

    def narration(self, position: int) -> Narration:
        tip = tr("Stop following this window.")
        offers = [Offer(tr("Watch all the windows"), tip, WATCH_ALL)]
        if position == 0:
            start = tr("One window starts at {place}.", place=self.write.place(self.starts[0]))
            caption = f"{start} {captions.rule(self.ascent)}"
            return Narration(
                caption, explanation.PLACE, tr("Find the barycentre"), tr("Start"), offers
            )
        shift = self._shift(position)
        counter = tr("Shift {i} of {count}", i=shift.number, count=len(self.trail.shifts))
        if position == self.last:
            return Narration(self._ending(shift), explanation.UNTIL, "", counter, offers)
        decimals = self._decimals(shift.number)
        if position % 2:
            caption = questions.working(self.ascent, self.write, shift, 0, decimals)
            return Narration(caption, explanation.WEIGH, tr("Shift the window"), counter, offers)
        caption = tr(
            "The window moves by {length}, from {before} to its barycentre, {after}.",
            length=self.write.move(shift.lengths[0]),
            before=self.write.quoted(shift.before[0], decimals),
            after=self.write.quoted(shift.after[0], decimals),
        )
        return Narration(caption, explanation.MOVE, tr("Find the barycentre"), counter, offers)

    def _ending(self, shift: Shift) -> str:
        if shift.weights[0] == 0:
            return tr("An empty window stays, and makes no mode. Start it nearer the points.")
        if shift.unfinished:
            return tr_count(
                "Stopped at the limit of {n} shift, before the window finished. Raise the limit.",
                "Stopped at the limit of {n} shifts, before the window finished. Raise the limit.",
                shift.number,
            )
        finished = tr(
            "The window moves by {length}, less than {still} × {h} = {least}: it is finished.",
            still=STILL,
            length=self.write.move(shift.lengths[0]),
            h=self.ascent.bandwidth,
            least=STILL * self.ascent.bandwidth,
        )
        if self.outcome == "limit":
            reached = tr("The other windows were stopped by the limit on shifts.")
        elif self.trail.mode == NO_MODE:
            reached = tr("No other window climbed this hill.")
        else:
            reached = tr("It has climbed the hill of mode {mode}.", mode=mode_name(self.trail.mode))
        return f"{finished} {reached}"

    def groups(self, position: int) -> Integers:
        if position == self.last:
            return self.labels()
        return self._held(self.trail.stops[position // 2])

    def cited(self, position: int) -> Iterable[int]:
        held = np.flatnonzero(self.groups(position) == 0).tolist() if position % 2 else []
        return held if len(held) <= MOST_NAMES else ()

    def _held(self, centre: Floats) -> Integers:
        """The points in a flat window take the first colour."""
        groups = np.full(len(self.space.points), NO_GROUP)
        if self.ascent.flat:
            groups[self.ascent.kernel.contents(centre).inside] = 0
        return groups

    def canvas(self, moment: Moment, visible: Area) -> Layer:
        position, fraction = moment.fading()[-1]
        space, ascent = self.space, self.ascent
        made, moving = position // 2, position % 2 == 0
        along = fraction if moving else 1.0
        centre = between(self.trail.stops[max(made - 1, 0)], self.trail.stops[made], along)
        xy = space.project(centre)

        under: list[Mark] = []
        over: list[Mark] = []
        dots = Dots(space.xy, self._held(centre), classes=[tr("in the window")])
        if position == self.last:
            dots = Dots(space.xy, self.labels(), dots.groups, fraction)
            over += marks.mode_marks(space, ascent, range(len(ascent.modes)), fraction)
        elif moment.secret and moving:  # which points are inside is the next question
            dots = Dots(space.xy)
        if not ascent.flat:
            under.append(self._halos(centre, 1 - fraction if position == self.last else 1.0))
        if made:
            route = marks.route(space, self._stops[None, : made + 1], along)
            over.append(Lines(route, Ink.TEXT, 1.8, opacity=0.75, legend=tr("path")))
            over.append(Markers(self._stops[1:made], "disc", Ink.TEXT, 2.5, 0.75))
        if position and (not moving or fraction < 1):
            spokes, arrow = self._working(position, xy, 1 - fraction if moving else fraction)
            under, over = under + spokes, over + arrow
        over.append(Markers(self._stops[:1], "ring", Ink.TEXT, 6.0, legend=tr("start")))
        over += [Markers(xy[None], "disc", Ink.TEXT, 4.5), *self.climbers(xy[None], Ink.TEXT)]
        handles = [
            Handle(
                self._stops[:1],
                lambda _, to: Edit({"follow": raw_place(space, to, self.starts[0])}),
                tr("Drag to move this window’s start."),
            )
        ]
        if space.faithful:
            under.insert(0, marks.circles(ascent, xy[None], Ink.ACCENT, 1.0, 0.07, 2.2))
            over += marks.grip(ascent, xy, Ink.ACCENT)
            handles.append(marks.rim_handle(ascent, xy))
        return Layer(self.stacked(moment, under, dots, over), handles)

    def _halos(self, centre: Floats, opacity: float) -> Markers:
        """Around each point, a disc whose area is its Gaussian weight."""
        weights = self.ascent.kernel.contents(centre).weights
        heavy = np.flatnonzero(weights > _FAINTEST)
        heavy = heavy[heavy % (1 + len(weights) // _MOST_HALOS) == 0]
        size = 22.0 if len(weights) <= 40 else 13.0
        radii = size * np.sqrt(weights[heavy])
        return Markers(
            self.space.xy[heavy], "disc", Ink.ACCENT, radii, 0.25 * opacity, legend=tr("weight")
        )

    def _working(self, position: int, xy: Floats, opacity: float) -> tuple[list[Mark], list[Mark]]:
        """Spokes from the points to their barycentre, and the arrow that leads there."""
        shift = self._shift(position)
        if shift.weights[0] == 0:
            return [], []
        target = self._stops[shift.number]
        spokes: list[Mark] = []
        if self.ascent.flat and shift.weights[0] <= _MOST_SPOKES:
            held = self.space.xy[self.ascent.kernel.contents(shift.before[0]).inside]
            spokes.append(Lines(segments(held, target), Ink.ACCENT, 1.0, opacity=0.45 * opacity))
        arrow: list[Mark] = [
            Markers(target[None], "cross", Ink.WARNING, 8.0, opacity, legend=tr("barycentre"))
        ]
        if shift.lengths[0] > 0:
            arrow.append(
                Arrow(place(xy), place(target), Ink.WARNING, 3.0, opacity, legend=tr("shift"))
            )
        return spokes, arrow

    def panels(self, moment: Moment) -> Sequence[Panel]:
        position = moment.position
        worked = (position + 1) // 2
        path = Panel("table", tr("The window’s path"), self._path_table(worked), weight=0.7)
        return [self._contents_panel(moment), *(self.charts(moment) or [path])]

    def _contents_panel(self, moment: Moment) -> Panel:
        position, ascent = moment.position, self.ascent
        centre = self.trail.stops[position // 2]
        title = tr("Around {place}", place=self.write.place(centre))
        if moment.secret and position % 2 == 0:
            return hidden(Panel("table", title, None))
        note = ""
        if position % 2 and (shift := self._shift(position)).weights[0]:
            mean = self.write.mean(
                centre, shift.weights[0], shift.after[0], self._decimals(shift.number)
            )
            note = tr("Barycentre: {mean}", mean=mean)
        contents = ascent.kernel.contents(centre)
        points = self.space.points
        counts = contents.weights > _FAINTEST * contents.weights.max()
        listed = np.arange(len(points))
        if len(points) > _ALL_LISTED:
            listed = listed[counts][contents.distances[counts].argsort()]
            if not ascent.flat and len(listed) < len(points):
                note = " ".join(
                    [note, tr("The lightest points count, but are not listed.")]
                ).strip()
        decimals = self.write.decimals(points[:2000])
        length_decimals = decimals_for(contents.distances[listed[:2000]])

        def row(index: int) -> Row:
            point = int(listed[index])
            cells = [
                Cell(self.space.data.name(point), bold=True),
                self.write.place_cell(points[point], decimals),
                Cell.of(contents.distances[point], length_decimals),
                Cell.of(contents.weights[point], 0 if ascent.flat else 3),
            ]
            if not counts[point]:
                cells = [cell._replace(colour=Ink.MUTED, bold=False) for cell in cells]
            return Row(cells, frozenset([point]))

        def row_of(point: int) -> int | None:
            return next(iter(np.flatnonzero(listed == point).tolist()), None)

        header = [headings(tr("Point"), tr("Position"), tr("Distance"), tr("Weight"))]
        return Panel("table", title, Table(header, len(listed), row, None, row_of), note)

    def _path_table(self, length: int, whole: bool = False) -> Table:
        """The first shifts; the `whole` table also says where each began."""
        decimals = self._decimals(length)
        first = 0 if whole or self.space.number_line else 1

        def row(index: int) -> Row:
            shift = self.trail.shifts[index]
            cells = tables.shift_cells(self.ascent, self.write, shift, 0, decimals)
            cells[0] = cells[0]._replace(given=index == 0)
            return Row([Cell.of(shift.number, bold=True)._replace(given=True), *cells[first:]])

        header = [headings(tr("Shift"), *tables.shift_titles(self.ascent)[first:])]
        return Table(header, length, row, None if whole or not length else length - 1)

    def step_record(self, position: int) -> dict[str, Any]:
        shift = self._shift(position)
        if position % 2 == 0:
            return {"kind": shift.kind, "positions": shift.positions.tolist()}
        return {
            "kind": "barycentre",
            "inside": self.ascent.kernel.contents(shift.before[0]).inside.tolist(),
            "weight": float(shift.weights[0]),
            "barycentre": shift.after[0].tolist(),
        }

    def tables(self) -> Iterator[tuple[str, Table]]:
        yield tr("The window’s path"), self._path_table(len(self.trail.shifts), whole=True)

    def questions(self, position: int) -> Sequence[Question]:
        if position % 2 or position == self.last:
            return ()
        return questions.on_window(
            self.space, self.ascent, self.write, self._shift(position + 1), 0
        )

    def statement(self) -> Sequence[str]:
        task = tr(
            "One window starts at {place}. Work out each of its shifts until it is finished.",
            place=self.write.place(self.starts[0]),
        )
        return [worksheet.rule(self.ascent), task]

    def skips(self) -> Sequence[Skip]:
        return [Skip(tr("Next shift"), tr("Previous shift"), range(0, self.last + 1, 2))]
