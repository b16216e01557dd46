"""Two runs on the same points: which cluster answers to which, and what sets them apart."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.agreement import adjusted_rand, matching
from visualiser.lessons.api.capabilities import Classifying
from visualiser.lessons.api.run import Moment, Run
from visualiser.model.geometry import Area
from visualiser.model.language import number, tr, tr_count
from visualiser.model.picture.marks import NO_GROUP
from visualiser.model.picture.panel import Chart
from visualiser.scenes.run_view import RunView


class Agreement(NamedTuple):
    rand: float  # the adjusted Rand index
    disputed: int  # points
    unclustered: int  # points that are in no cluster, on either side
    correct: tuple[int, ...]  # the examples that each of two classifiers gets right; else empty
    size: int

    def verdict(self, left: Run, right: Run) -> str:
        if self.disputed == 0:
            alike = tr("They agree on every point.")
            if _told(left) == _told(right):
                return tr("Both runs give {result}.", result=_told(left)) + f" {alike}"
        else:
            alike = tr_count(
                "They disagree on {n} point.", "They disagree on {n} points.", self.disputed
            )
        return (
            tr("Left: {left}. Right: {right}.", left=_told(left), right=_told(right)) + f" {alike}"
        )

    def measure(self) -> str:
        if self.correct:
            return tr(
                "Correctly classified: {left} of {n} on the left, {right} on the right.",
                left=self.correct[0],
                right=self.correct[1],
                n=self.size,
            )
        index = tr(
            "The adjusted Rand index is {index}, where 1 is full agreement and 0 is chance.",
            index=number(self.rand, 3 if self.disputed else None),
        )
        apart = tr_count(
            "It counts “in no cluster” ({n} point) as one more group.",
            "It counts “in no cluster” ({n} points) as one more group.",
            self.unclustered,
        )
        return f"{index} {apart}" if self.unclustered else index


def _told(run: Run) -> str:
    """A limit never reads as an answer."""
    return (
        tr("{result} (unfinished)", result=run.summary())
        if run.outcome == "limit"
        else run.summary()
    )


def compared(sides: list[RunView], marked: bool) -> tuple[list[RunView], Agreement]:
    """Both have a run. They come back in matching colours, and with one view where they can."""
    classed = [isinstance(side.lesson, Classifying) for side in sides]
    results = [
        side.run.labels() if by_class else side.run.groups(side.last)
        for side, by_class in zip(sides, classed, strict=True)
        if side.run
    ]
    # A class has its own colour, so it is a clustering that takes the other side's.
    if not classed[follower := int(not classed[1])]:
        recolour = matching(results[1 - follower], results[follower])
        results[follower] = np.append(recolour, NO_GROUP)[results[follower]]
        sides[follower] = replace(sides[follower], recolour=tuple(recolour.tolist()))
    disputed = np.flatnonzero(results[0] != results[1])
    sides = [replace(side, disputed=disputed if marked else None) for side in in_one_view(sides)]
    unclustered = int(np.count_nonzero(np.minimum(*results) == NO_GROUP))
    classes = sides[0].space.data.classes
    correct = tuple(int((labels == classes).sum()) for labels in results if all(classed))
    rand = adjusted_rand(*results)
    return sides, Agreement(rand, len(disputed), unclustered, correct, len(classes))


def in_one_view(sides: list[RunView]) -> list[RunView]:
    """Two sides with the same scaling show the same area, and their charts the same heights."""
    if len(sides) == 1 or sides[0].space.view != sides[1].space.view:
        return sides
    area = Area.around(np.concatenate([side.fitted().corners for side in sides]))
    panels = (panel for side in sides for panel in side.panels(Moment(side.last)))
    charts = (p.content for p in panels if p.compared and isinstance(p.content, Chart))
    top = max((chart.axes.area.top for chart in charts), default=0.0)
    return [replace(side, shared_area=area, shared_top=top) for side in sides]
