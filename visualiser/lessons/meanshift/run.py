"""What the two ways of watching a run have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.numeric import Floats, Integers
from visualiser.lessons.api.capabilities import AsksQuestions, HasCentres, Printable
from visualiser.lessons.api.question import Question
from visualiser.lessons.api.run import Moment, Offer
from visualiser.lessons.meanshift import charts, questions, worksheet
from visualiser.lessons.meanshift.edits import MOST_NOISE, noise_count
from visualiser.lessons.meanshift.explanation import rule
from visualiser.lessons.meanshift.landscape import basin_marks, basins_of, curve_height, density_of
from visualiser.lessons.meanshift.notation import Writer, mode_name
from visualiser.lessons.meanshift.recording import Ascent
from visualiser.model.geometry import Area, segments
from visualiser.model.language import listed, tr
from visualiser.model.parameters.edit import Settings
from visualiser.model.parameters.fields import InUse
from visualiser.model.picture.marks import Colour, Dots, Lines, Mark, Markers
from visualiser.model.picture.panel import Panel
from visualiser.model.space import Space
from visualiser.model.studies import may_lag, may_lag_among

_CROWD = 1000


class MeanShiftRun(AsksQuestions, Printable, HasCentres):
    def __init__(self, space: Space, settings: Settings, ascent: Ascent, starts: Floats) -> None:
        super().__init__(space, settings)
        self.ascent = ascent
        self.starts = starts
        self.write = Writer(ascent)
        scaled, parameters = space.scaled, ascent.parameters
        self._density = density_of(ascent) if settings["density"] and space.faithful else None
        self._basins: list[Mark] = []
        if settings["basins"] and space.faithful:
            basins = may_lag_among(len(scaled.points), settings, basins_of, ascent)
            self._basins = basin_marks(basins, ascent)
        self._by_bandwidth = self._by_noise = None
        if settings["bandwidth_chart"]:
            any_bandwidth = replace(parameters, bandwidth="auto")
            self._by_bandwidth = may_lag(
                settings, charts.counts_by_bandwidth, scaled, any_bandwidth
            )
        if settings["noise_chart"]:
            self._by_noise = may_lag(settings, charts.counts_by_noise, scaled, parameters)

    def stacked(
        self, moment: Moment, under: list[Mark], dots: Dots, over: list[Mark]
    ) -> list[Mark]:
        """The canvas from back to front. A crowd of points would hide what went under it."""
        basins = [] if moment.secret else self._basins  # they foretell where each window ends
        middle = [dots, *under] if len(dots.xy) > _CROWD else [*under, dots]
        return [*basins, *(self._density.marks if self._density else ()), *middle, *over]

    def climbers(self, xy: Floats, colour: Colour, opacity: float = 1.0) -> list[Mark]:
        """Where windows stand on the density, if that is a curve."""
        tops = self._density.on_curve(xy) if self._density else None
        if tops is None:
            return []
        stems = Lines(segments(xy, tops), colour, 1.0, dashed=True, opacity=0.4 * opacity)
        return [stems, Markers(tops, "disc", colour, 4.5, opacity)]

    def charts(self, moment: Moment) -> list[Panel]:
        panels = []
        if self._by_bandwidth:
            panels.append(charts.bandwidth_panel(self._by_bandwidth, self.ascent, moment.secret))
        if self._by_noise:
            panels.append(charts.noise_panel(self._by_noise, self.ascent, moment.secret))
        return panels

    def noise_offers(self) -> list[Offer]:
        count = noise_count(self.space.data)
        if not self._by_noise or count >= MOST_NOISE:
            return []
        tip = tr("Add a column of random numbers to the data, and keep the bandwidth.")
        return [Offer(tr("Add a noise column"), tip, charts.noise_edit(self.ascent, count + 1))]

    def area(self) -> Area:
        """The points, with room for a usual window: the view holds still as the bandwidth moves."""
        shown = self.space.area
        data = Area.around(np.concatenate([self.space.xy, self.space.project(self.starts)]))
        usual = min(self.ascent.range.value, max(shown.width, shown.height) / 3)
        room = above = usual * (1.0 if self.space.number_line else 0.6)
        if self.space.number_line and (self._density or self._basins):
            above = max(room, 1.15 * curve_height(self.ascent))
        return Area(
            min(shown.left, data.left - room),
            min(shown.bottom, data.bottom - room),
            max(shown.right, data.right + room),
            max(shown.top, data.top + above),
        )

    def in_use(self) -> Mapping[str, InUse]:
        return {"bandwidth": self.ascent.range._replace(value=self.ascent.bandwidth)}

    def centres(self, position: int) -> Floats | None:
        return self.ascent.modes if position == self.last else None

    def rule(self, position: int) -> str:
        return rule(self.narration(position).line, self.settings)

    def labels(self) -> Integers:
        return self.ascent.label.labels

    def result(self) -> dict[str, Any]:
        return {
            "labels": self.labels().tolist(),
            "modes": self.ascent.modes.tolist(),
            "bandwidth": self.ascent.bandwidth,
        }

    def statement(self) -> Sequence[str]:
        return worksheet.statement(self.ascent, self.write)

    def final_answers(self) -> Mapping[str, str | float]:
        modes = enumerate(map(self.write.place, self.ascent.modes))
        return {
            tr("Modes"): listed(f"{mode_name(index)} = {place}" for index, place in modes),
            tr("Shifts"): len(self.ascent.shifts),
        }

    def quiz(self) -> Sequence[Question]:
        return list(questions.quiz(self.space, self.ascent, self.write))

    def suits_pencil(self, level: int) -> bool:
        return worksheet.suits_pencil(self.ascent, level)
