"""Every window at once: the shifts, a step for each mode, then the clusters."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from algorithms.numeric import Booleans, Floats, Integers
from visualiser.lessons.api.question import Question
from visualiser.lessons.api.run import Moment, Narration, Offer, Skip
from visualiser.lessons.meanshift import captions, explanation, marks, questions, run, tables
from visualiser.lessons.meanshift.edits import follow_from, raw_place
from visualiser.lessons.meanshift.recording import Ascent, farthest_window
from visualiser.model.geometry import Area, Place, between, place, segments
from visualiser.model.language import tr
from visualiser.model.parameters.edit import Edit, Settings
from visualiser.model.picture.marks import Dots, Ink, Lines, Mark, Markers, Text
from visualiser.model.picture.panel import Handle, Layer, Panel
from visualiser.model.picture.table import Table
from visualiser.model.space import Space

_MOST_COLOURED_PATHS = 24  # modes; beyond that, paths stay grey


class AllWindows(run.MeanShiftRun):
    def __init__(self, space: Space, settings: Settings, ascent: Ascent) -> None:
        super().__init__(space, settings, ascent, ascent.starts)
        self.outcome = ascent.label.outcome
        self.climbed = len(ascent.shifts)  # the position at which the windows have stopped
        self.last = self.climbed + ascent.mode_steps + 1
        self._tracks = space.project(ascent.tracks)
        self._path_width, self._centre_radius = (
            (1.8, 4.0) if len(self._tracks) <= 40 else (1.0, 2.5)
        )

    @cached_property
    def _modes(self) -> Integers:
        return self.ascent.mode_of_window[self.ascent.drawn]

    def _kept(self, position: int) -> int:
        """How many modes are known."""
        steps, modes = max(position - self.climbed, 0), len(self.ascent.modes)
        return modes if steps >= self.ascent.mode_steps else steps

    def carried(self, position: int) -> Floats | None:
        if position == 0 or not self.ascent.label.by_path:
            return None
        shift = self.ascent.shifts[min(position, self.climbed) - 1]
        return shift.positions_of(np.arange(len(self.starts)))

    def cited(self, position: int) -> Iterable[int]:
        moving = 0 < position <= self.climbed and self.ascent.shifts[position - 1].unfinished
        windows = [farthest_window(self.ascent.shifts[position - 1])] if moving else []
        return self.ascent.points_of(windows)

    def narration(self, position: int) -> Narration:
        ascent, write = self.ascent, self.write
        step = position - self.climbed
        if position == 0:
            caption, line, counter = captions.start(ascent), explanation.PLACE, tr("Start")
        elif step <= 0:
            caption = captions.shift(ascent, write, shift := ascent.shifts[position - 1])
            line = explanation.UNTIL if ascent.is_last(shift) else explanation.MOVE
            counter = tr("Shift {i} of {count}", i=position, count=self.climbed)
        elif position == self.last:
            caption, line, counter = captions.end(ascent), explanation.LABEL, tr("End")
        elif ascent.mode_by_mode:
            caption, line = captions.mode(ascent, write, step - 1), explanation.JOIN
            counter = tr("Mode {i} of {count}", i=step, count=ascent.mode_steps)
        else:
            caption, line, counter = captions.all_modes(ascent), explanation.JOIN, tr("Modes")
        offers = self.noise_offers() or ([self._follow_offer()] if position == 0 else [])
        return Narration(caption, line, self._next_action(position), counter, offers)

    def _next_action(self, position: int) -> str:
        if position < self.climbed:
            return tr("Shift the windows")
        if position == self.climbed:
            return tr("Join the end points")
        if position < self.last - 1:
            return tr("Find the next mode")
        return tr("Label the points") if position < self.last else ""

    def _follow_offer(self) -> Offer:
        tracks = self.ascent.tracks
        longest = np.linalg.norm(tracks[:, -1] - tracks[:, 0], axis=1).argmax()
        tip = tr("See one window’s points and barycentre at each shift.")
        return Offer(tr("Follow one window"), tip, follow_from(self.space, tracks[longest, 0]))

    def canvas(self, moment: Moment, visible: Area) -> Layer:
        position, fraction = moment.fading()[-1]
        dots = Dots(self.space.xy)
        if position <= self.climbed:
            under, over, rims = self._climbing(position, fraction, moment)
        else:
            under, over, rims = self._joining(position, fraction, moment.secret)
        if position == self.last:
            dots = Dots(
                self.space.xy,
                self.labels(),
                self.groups(position - 1),
                fraction,
                legend=tr("in no cluster"),
            )
        handles = [marks.rim_handle(self.ascent, centre) for centre in rims]
        handles = [*self._start_handles(), *(handles if self.space.faithful else ())]
        return Layer(self.stacked(moment, under, dots, self._start_marks() + over), handles)

    def _climbing(
        self, position: int, fraction: float, moment: Moment
    ) -> tuple[list[Mark], list[Mark], Floats]:
        """The marks under the points, those over them, and the centres of the rims to drag."""
        tracks = self._tracks[:, : position + 1]
        now = between(tracks[:, max(position - 1, 0)], tracks[:, position], fraction)
        under, over = self._windows(tracks, fraction, now, 1.0, gripped=not moment.secret)
        if len(moment.pointed) == 1 and self.ascent.label.by_path:
            over += self._pointed_window(min(moment.pointed), position, fraction)
        return under, over, now[self.ascent.circled[: 0 if moment.secret else 1]]

    def _windows(
        self, tracks: Floats, fraction: float, now: Floats, opacity: float, gripped: bool
    ) -> tuple[list[Mark], list[Mark]]:
        """One has a bold rim to drag, unless it could be taken for the window of a question."""
        ascent = self.ascent
        circled = now[ascent.circled]
        under: list[Mark] = []
        over: list[Mark] = [
            Markers(
                now,
                "disc",
                Ink.ACCENT,
                self._centre_radius,
                opacity,
                legend=tr("centre of a window"),
            )
        ]
        over += self.climbers(circled, Ink.ACCENT, opacity)
        if self.space.faithful:
            fill = 0.16 / (3 + len(circled)) * opacity  # pale even when they all coincide
            under.append(marks.circles(ascent, circled, Ink.ACCENT, 0.4 * opacity, fill))
        if self.space.faithful and gripped:
            under.append(marks.circles(ascent, circled[:1], Ink.ACCENT, opacity, 0.0, 1.8))
            over += marks.grip(ascent, circled[0], Ink.ACCENT, opacity)
        if self.settings["paths"] and tracks.shape[1] > 1:
            route = marks.route(self.space, tracks, fraction)
            under.append(
                Lines(route, Ink.ACCENT, self._path_width, opacity=0.5 * opacity, legend=tr("path"))
            )
        return under, over

    def _pointed_window(self, window: int, position: int, fraction: float) -> list[Mark]:
        if not self.space.faithful or window >= len(self.starts):
            return []
        stops = [self.starts[window], self.starts[window]]
        for shift in self.ascent.shifts[max(position - 2, 0) : position]:
            stops.append(shift.positions_of(np.array([window]))[0])
        centre = self.space.project(between(stops[-2], stops[-1], fraction))[None]
        return [marks.circles(self.ascent, centre, Ink.TEXT, 0.9, 0.04, 2.0)]

    def _joining(
        self, position: int, fraction: float, secret: bool
    ) -> tuple[list[Mark], list[Mark], Floats]:
        """The windows give way to their end points, which slide onto each mode as it is kept."""
        ascent, space = self.ascent, self.space
        old, new = self._kept(position - 1), self._kept(position)
        ends, modes = self._tracks[:, -1], self._modes
        arrived = (modes >= 0) & (modes < new)
        settled = arrived & (modes < old)
        targets = space.project(ascent.modes[modes[arrived]])
        now = ends.copy()
        now[arrived] = between(ends[arrived], targets, fraction)
        now[settled] = targets[settled[arrived]]

        under: list[Mark] = []
        over: list[Mark] = []
        if position == self.climbed + 1 and fraction < 1:
            under, over = self._windows(self._tracks, 1.0, ends, 1 - fraction, gripped=not secret)
        entry = fraction if position == self.climbed + 1 else 1.0
        if self.settings["paths"]:
            under += self._sorted_paths(settled, arrived & ~settled, fraction, entry)
        slid = np.linalg.norm(now - ends, axis=1) > ascent.bandwidth / 20
        if slid.any():
            under.append(
                Lines(
                    segments(ends[slid], now[slid]),
                    Ink.TEXT,
                    1.5,
                    dashed=True,
                    legend=tr("joins a mode"),
                )
            )
            over.append(
                Markers(ends[slid], "ring", Ink.TEXT, self._centre_radius, legend=tr("end point"))
            )
        over.append(
            Markers(
                now[~settled], "disc", Ink.TEXT, self._centre_radius, entry, legend=tr("end point")
            )
        )
        over += marks.mode_marks(space, ascent, range(old), 1.0)
        over += marks.mode_marks(space, ascent, range(old, new), fraction)
        rims = space.project(ascent.modes[: new if new <= marks.MOST_NAMED else 1])
        for mode, centre in enumerate(rims):
            opacity = 1.0 if mode < old else fraction
            over += self.climbers(centre[None], mode, opacity)
            if mode == 0 and space.faithful:
                over += marks.grip(ascent, centre, mode, opacity)
        return under, over, rims

    def _sorted_paths(
        self, settled: Booleans, arriving: Booleans, fraction: float, entry: float
    ) -> Iterator[Lines]:
        """Paths take their mode's colour as it is kept, and are grey until then."""
        width, tracks, modes = self._path_width, self._tracks, self._modes
        grey = [(np.ones(len(tracks), bool), entry)]
        if len(self.ascent.modes) <= _MOST_COLOURED_PATHS:
            grey = [(~settled & ~arriving, entry), (arriving, entry * (1 - fraction))]
            for chosen, opacity in (settled, 0.5), (arriving, 0.5 * fraction):
                yield from marks.coloured_routes(
                    self.space, tracks[chosen], modes[chosen], opacity, width
                )
        for chosen, opacity in grey:
            if chosen.any() and opacity > 0:
                route = marks.route(self.space, tracks[chosen])
                yield Lines(route, Ink.MUTED, width, opacity=0.4 * opacity, legend=tr("path"))

    def _start_marks(self) -> list[Mark]:
        if self.ascent.label.by_path:
            return []
        starts = self._tracks[:, 0]
        named = starts if len(starts) <= marks.MOST_NAMED else ()
        return [
            Markers(starts, "ring", Ink.ACCENT, 6.0, legend=tr("start")),
            *(
                Text(place(at), self.ascent.window_name(i), Ink.ACCENT)
                for i, at in enumerate(named)
            ),
        ]

    def _start_handles(self) -> list[Handle]:
        if isinstance(self.settings["start"], str) or len(self.starts) > len(self._tracks):
            return []
        tip = tr("Drag to move this window’s start.")
        return [
            Handle(start[None], partial(self._start_moved, window), tip)
            for window, start in enumerate(self._tracks[:, 0])
        ]

    def _start_moved(self, window: int, _: Place, to: Place) -> Edit:
        starts = list(self.settings["start"])
        starts[window] = raw_place(self.space, to, self.starts[window])
        return Edit({"start": starts})

    def panels(self, moment: Moment) -> Sequence[Panel]:
        position = moment.position
        if not self.settings["table"]:
            return self.charts(moment)
        if position <= self.climbed:
            panel = tables.shift_panel(self.space, self.ascent, self.write, position)
        elif position < self.last:
            panel = tables.join_panel(self.ascent, self.write, self._kept(position))
        else:
            panel = tables.cluster_panel(self.ascent, self.write)
        return [panel, *self.charts(moment)]

    def step_record(self, position: int) -> dict[str, Any]:
        ascent, join = self.ascent, self.ascent.join
        if position <= self.climbed:
            shift = ascent.shifts[position - 1]
            return {
                "kind": shift.kind,
                "positions": shift.positions.tolist(),
                "windows": shift.windows.tolist(),
                "weights": shift.weights[shift.rows].tolist(),
                "unfinished": shift.unfinished,
            }
        if position == self.last:
            label = ascent.label
            return {"kind": label.kind, "labels": label.labels.tolist(), "tie": len(label.ties) > 0}
        old, new = self._kept(position - 1), self._kept(position)
        ends = (join.mode_of_end >= old) & (join.mode_of_end < new)
        return {
            "kind": join.kind,
            "modes": ascent.modes[old:new].tolist(),
            "weights": join.weights[join.kept[old:new]].tolist(),
            "tie": bool(join.weight_ties[join.kept[old:new]].any() or join.gap_ties[ends].any()),
        }

    def tables(self) -> Iterator[tuple[str, Table]]:
        return tables.whole_run(self.ascent, self.write)

    def blank_tables(self) -> Iterator[tuple[str, Table]]:
        return tables.blank_run(self.ascent, self.write)

    def questions(self, position: int) -> Sequence[Question]:
        if position < self.climbed:
            return questions.on_some_window(self.space, self.ascent, self.write, position)
        if position == self.climbed:
            return questions.on_joining(self.space, self.ascent, self.write)
        return ()

    def key_positions(self) -> Sequence[int]:
        """Leaves out the shifts in which no window moves enough to be seen."""
        longest = np.array([shift.lengths.max() for shift in self.ascent.shifts])
        seen = np.flatnonzero(longest >= self.ascent.bandwidth / 50) + 1
        return [0, *seen.tolist(), *range(self.climbed + 1, self.last + 1)]

    def skips(self) -> Sequence[Skip]:
        stages = [0, self.climbed, self.last - 1, self.last]
        return [Skip(tr("Next stage"), tr("Previous stage"), stages)]
