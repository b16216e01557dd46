"""What a scene shows: one run, or two side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from algorithms.progress import part
from algorithms.refusal import Refused
from visualiser.data.media.pdf import page_text
from visualiser.lessons.api.run import Moment, Narration, Run
from visualiser.lessons.catalogue import TABS
from visualiser.model.document import Scene
from visualiser.model.language import Message, shown, tr
from visualiser.model.picture.panel import Panel
from visualiser.model.slide import PdfPage, Slide, TextSlide
from visualiser.scenes.comparison import Agreement, compared, in_one_view
from visualiser.scenes.run_view import RunView
from visualiser.scenes.settings_line import differences, settings_of
from visualiser.scenes.slides.markup import Block, blocks_of

PARTS = {
    "title": Message("Title and note"),
    "settings": Message("Settings"),
    "canvas": Message("Canvas"),
    "table": Message("Table or matrix"),
    **{name: title for tab in TABS.values() for name, title in tab.parts.items()},
    "chart": Message("Chart"),
    "pseudocode": Message("Pseudocode"),
    "legend": Message("Legend"),
    "rule": Message("Rule"),
    "caption": Message("Caption"),
}
USUAL_PARTS = tuple(part for part in PARTS if part != "pseudocode")
WORDS = frozenset(
    {"title", "settings", "legend", "rule", "caption"}
)  # the parts that surround the rest


@dataclass(frozen=True, eq=False)
class SceneRuns:
    sides: tuple[RunView, ...]
    agreement: Agreement | None = None
    slide: Slide | None = None

    @classmethod
    def waiting_for(cls, scene: Scene, to_look_at: bool = True) -> "SceneRuns":
        """The points alone, at once."""
        if scene.slide:
            return SlideRuns((RunView.of(scene, 0),), slide=scene.slide)
        count = len(scene.setups)
        sides = (RunView.of(scene, side, to_look_at) for side in range(count))
        return cls(tuple(replace(side, alone=count == 1) for side in sides))

    @classmethod
    def opening_of(cls, scene: Scene) -> Self | None:
        """The first steps. Of two sides, one may change colours once it is known how both end."""
        sides = [side.with_opening() for side in cls.waiting_for(scene, to_look_at=False).sides]
        return cls(tuple(in_one_view(sides))) if all(side.opening for side in sides) else None

    @classmethod
    def of(cls, scene: Scene) -> "SceneRuns":
        """Computes the runs, which can take long."""
        if scene.slide:
            return cls.waiting_for(scene)
        sides = list(cls.waiting_for(scene, to_look_at=False).sides)
        for index, side in enumerate(sides):
            with part(index, len(sides)):
                sides[index] = side.recorded()
        if len(sides) == 1 or not all(side.run for side in sides):
            return cls(tuple(sides))
        sides, agreement = compared(sides, scene.document.mark_disagreement)
        return cls(tuple(sides), agreement)

    @property
    def blocks(self) -> Sequence[Block]:
        """Of a text slide."""
        return blocks_of(shown(self.slide.text)) if isinstance(self.slide, TextSlide) else ()

    @property
    def comparing(self) -> bool:
        return len(self.sides) > 1

    @property
    def last(self) -> int:
        lasts = [side.last for side in self.sides]
        return min(lasts) if self.sides[0].opening else max(lasts)

    def finished(self) -> list[Run]:
        """Every side's run, or the refusal of the first that has none."""
        for side in self.sides:
            if side.refusal:
                raise side.refusal
        return [side.run for side in self.sides if side.run]

    def key_positions(self) -> Sequence[int]:
        return sorted({position for run in self.finished() for position in run.key_positions()})

    def narration(self, position: int) -> Narration:
        if not self.comparing:
            return self.sides[0].narration(position)
        if self.sides[0].opening:  # how many steps there are is not known yet
            return Narration(tr("Computing…"), None, tr("Next step"), "")
        counter = tr("Step {i} of {n}", i=position, n=self.last)
        if position < self.last:
            left, right = (side.narration(position).counter or "–" for side in self.sides)
            caption = tr("On the left: {left}. On the right: {right}.", left=left, right=right)
            return Narration(caption, None, tr("Next step"), counter)
        if self.agreement is None:
            waiting = tr("The results can be compared once both sides have one.")
            return Narration(waiting, None, "", counter)
        verdict = self.agreement.verdict(*self.finished())
        return Narration(verdict, None, "", counter, aside=self.agreement.measure())

    def rule(self, position: int) -> str:
        """Two sides' headings say how their rules differ, and their captions take the room."""
        side = self.sides[0]
        run = side.run or (side.opening if position < side.last else None)
        return run.rule(min(position, run.last)) if run and not self.comparing else ""

    def panels(self, index: int, moment: Moment) -> Sequence[Panel]:
        panels = self.sides[index].panels(moment)
        return [p for p in panels if p.compared] if self.comparing else panels

    def title(self, index: int) -> str:
        """A side's algorithm, with what sets it apart from the other."""
        side, other = self.sides[index], self.sides[-1 - index]
        return " · ".join([shown(side.lesson.title), *differences(side, other)])

    def heading(self, index: int) -> str:
        """Its title, less an algorithm that both have, which the settings name."""
        side, other = self.sides[index], self.sides[-1 - index]
        apart = differences(side, other) if side.lesson is other.lesson else []
        return " · ".join(apart) or self.title(index)

    def settings(self) -> list[str]:
        """The algorithm and its settings; of two sides, those that their titles do not give."""
        if not self.comparing:
            return [shown(self.sides[0].lesson.title), *settings_of(self.sides[0])]
        left, right = self.sides
        titled = {*differences(left, right), *differences(right, left)}
        told = (each for side in self.sides for each in settings_of(side) if each not in titled)
        return list(
            dict.fromkeys([*[shown(left.lesson.title)] * (left.lesson is right.lesson), *told])
        )

    def parts(self) -> list[str]:
        """Those of `PARTS` that there are to show."""
        moments, sides = (Moment(0), Moment(self.last)), range(len(self.sides))
        present = {p.part for i in sides for moment in moments for p in self.panels(i, moment)}
        return [part for part in PARTS if part in {"canvas", "pseudocode", *WORDS, *present}]


def slide_has_no_run() -> Refused:
    return Refused("This scene is a slide: it has no run. Turn to a live scene.")


class SlideRuns(SceneRuns):
    """A slide has no run: its steps reveal its text."""

    @property
    def last(self) -> int:
        return max((block.step for block in self.blocks), default=0)

    def finished(self) -> list[Run]:
        raise slide_has_no_run()

    def key_positions(self) -> Sequence[int]:
        return range(self.last + 1)

    def narration(self, position: int) -> Narration:
        """Its caption, which is not drawn, is what the step reveals."""
        if isinstance(self.slide, PdfPage):
            return Narration(page_text(self.slide), None, "", "")
        caption = " ".join(block.plain for block in self.blocks if block.step == position)
        counter = tr("Step {i} of {n}", i=position, n=self.last) if self.last else ""
        return Narration(caption, None, tr("Next point") if position < self.last else "", counter)

    def title(self, index: int) -> str:
        return tr("Slide")

    def settings(self) -> list[str]:
        return []

    def parts(self) -> list[str]:
        return ["title", "canvas"]
