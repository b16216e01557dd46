"""What a figure holds: a scene's parts, and its words at each step."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms.progress import report
from visualiser.drawing.legend import Key, keys_of
from visualiser.drawing.medium import SLIDE, Medium
from visualiser.drawing.style import Style
from visualiser.lessons.api.run import Moment, Narration
from visualiser.model.document import Scene
from visualiser.model.language import shown, tr
from visualiser.model.picture.marks import Dots
from visualiser.model.picture.panel import Chart, Listing, Panel
from visualiser.model.picture.theme import LIGHT, Theme
from visualiser.scenes.runs import PARTS, USUAL_PARTS, SceneRuns

_MEASURED_STEPS, _MEASURED_CAPTIONS = 12, 60
_MANY = 2000  # points, past which fewer steps are measured


@dataclass(frozen=True, eq=False)
class Figure:
    scene: Scene
    runs: SceneRuns
    theme: Theme = LIGHT
    parts: Collection[str] = USUAL_PARTS
    medium: Medium = SLIDE
    title: str = ""
    note: str = ""  # under the title
    place: str = ""  # of the scene in its lecture
    steps: Sequence[int] = ()  # the only ones that will be shown, if not all
    question: str = ""  # of an exercise, which leads its caption

    @property
    def kind(self) -> object:
        """What a layout depends on, but for the data and the settings."""
        runs, words = self.runs, (self.title, self.note, self.place)
        lessons = [(side.lesson, side.space.flat, side.pictorial) for side in runs.sides]
        look = self.theme, self.parts, self.medium, self.scene.enlarged
        return words, look, lessons, runs.slide, runs.blocks

    def style(self, side: int) -> Style:
        return Style(self.theme, self.runs.sides[side].recolour, self.medium.editing)

    def panels(self, side: int, moment: Moment) -> Sequence[Panel]:
        """What the mouse can do is said only where there is one to use."""
        report()
        panels, view = self.runs.panels(side, moment), self.runs.sides[side]
        if "pseudocode" in self.parts and view.run:
            line = view.narration(moment.position).line
            listing = Listing(view.lesson.pseudocode(view.settings), line)
            panels = [*panels, Panel("pseudocode", shown(PARTS["pseudocode"]), listing)]
        if not self.medium.editing:
            return panels
        if not (panels or view.run or self.runs.comparing):
            return [Panel("chart", "", None)]  # so that the canvas keeps its place
        return [replace(p, note=f"{p.note} {p.hint}".strip()) if p.hint else p for p in panels]

    def measured_steps(self, captions: bool = False) -> list[int]:
        """The first few, the last two, and some between: steps mostly come round in turn."""
        last = self.runs.last
        if self.steps:
            return list(self.steps)
        few = len(self.runs.sides[0].space.data) <= _MANY
        count = _MEASURED_CAPTIONS if captions and few else _MEASURED_STEPS if few else 0
        spread = np.linspace(0, last, max(count - 4, 2)).astype(int).tolist()
        return sorted({*spread, *(p for p in (1, 2, 3, last - 1) if 0 <= p <= last)})

    @cached_property
    def side_views(self) -> list[list[list[Panel]]]:
        """For each side, each of its panels as it is at the measured steps."""
        return [
            list(
                map(
                    list,
                    zip(
                        *(self.panels(side, Moment(p)) for p in self.measured_steps()), strict=True
                    ),
                )
            )
            for side in range(len(self.runs.sides))
        ]

    def part_names(self, side: int) -> list[str]:
        """How a scene names the canvas and each panel, such as “chart 2”."""
        kinds = ["canvas", *(steps[0].part for steps in self.side_views[side])]
        counts = (kinds[: index + 1].count(kind) for index, kind in enumerate(kinds))
        return [kind if n == 1 else f"{kind} {n}" for kind, n in zip(kinds, counts, strict=True)]

    def part_title(self, side: int, part: int) -> str:
        panel = self.side_views[side][part - 1][0] if part else None
        return (
            panel.title
            if panel and panel.title
            else shown(PARTS[panel.part if panel else "canvas"])
        )

    def wanted(self, side: int) -> list[int]:
        """The parts to show: 0 for the canvas, and the panels from 1."""
        names = self.part_names(side)
        chosen = [i for i, name in enumerate(names) if name.split()[0] in self.parts]
        return [i for i in chosen if names[i] == self.scene.enlarged] or chosen

    @cached_property
    def settings(self) -> list[str]:
        return self.runs.settings() if "settings" in self.parts else []

    def narration(self, position: int, side: int | None = None) -> Narration:
        """Of the whole or of a side. It is kept, as a layout tries each at several sizes."""
        if (position, side) not in self._narrations:
            told = self.runs if side is None else self.runs.sides[side]
            self._narrations[position, side] = told.narration(position)
        return self._narrations[position, side]

    @cached_property
    def _narrations(self) -> dict[tuple[int, int | None], Narration]:
        return {}

    def counter(self, moment: Moment) -> str:
        """In practice, the number of steps is not told."""
        counter = self.narration(moment.position).counter
        counter = tr("Step {i}", i=moment.position) if moment.secret else counter
        return " · ".join(filter(None, [counter, self.place])) if self.settings else ""

    def keys(self, moment: Moment, parts: Sequence[Collection[int]]) -> list[Key]:
        """The legend of these parts of each side."""
        at = moment.position, moment.secret
        if at not in self._keys:
            self._keys[at] = list(self._all_keys(Moment(moment.position, secret=moment.secret)))
        return [key for side, part, key in self._keys[at] if part in parts[side]]

    @cached_property
    def _keys(self) -> dict[tuple[int, bool], list[tuple[int, int, Key]]]:
        return {}

    def _panels_at(self, side: int, moment: Moment) -> Sequence[Panel]:
        steps = self.measured_steps()
        if moment.secret or moment.position not in steps:
            return self.runs.panels(side, moment)
        return [each[steps.index(moment.position)] for each in self.side_views[side]]

    def _all_keys(self, moment: Moment) -> Iterator[tuple[int, int, Key]]:
        for index, side in enumerate(self.runs.sides if "legend" in self.parts else ()):
            report()
            layers = {0: side.canvas(moment, side.axes(self.scene).area).marks}
            for part, panel in enumerate(self._panels_at(index, moment), 1):
                if isinstance(panel.content, Chart):
                    layers[part] = [m for m in panel.content.layer.marks if not isinstance(m, Dots)]
            for part, marks in layers.items():
                yield from ((index, part, key) for key in keys_of(marks, self.style(index)))
