"""The first step, while the tree is made. The dendrogram needs the whole tree."""

from abc import abstractmethod

import numpy as np

from algorithms.hierarchical import Merge, Parameters, Split, first_step
from algorithms.numeric import Integers
from visualiser.lessons.api.run import Moment, Narration, Run
from visualiser.lessons.hierarchical import captions
from visualiser.lessons.hierarchical.explanation import rule
from visualiser.lessons.hierarchical.hierarchy import set_name
from visualiser.lessons.hierarchical.run import STAGES
from visualiser.lessons.hierarchical.stages import Kind
from visualiser.lessons.kit.wording import sentences
from visualiser.model.geometry import Area
from visualiser.model.language import decimals_for, number, tr
from visualiser.model.parameters.edit import Settings
from visualiser.model.picture.marks import Dots, Ink, Markers
from visualiser.model.picture.panel import Layer
from visualiser.model.space import Space


def opening(space: Space, settings: Settings, parameters: Parameters) -> Run:
    step = first_step(space.scaled.distance_source(parameters.metric), parameters)
    if isinstance(step, Split):
        return FirstSplit(space, settings, step)
    return FirstMerge(space, settings, step)


class FirstStep(Run):
    outcome, last = "limit", 2
    kind: Kind

    @abstractmethod
    def caption(self, done: bool) -> str: ...

    def narration(self, position: int) -> Narration:
        return Narration(
            self.caption(position > 0), STAGES[self.kind][0] if position else 0, "", ""
        )

    def rule(self, position: int) -> str:
        return rule(self.kind if position else "start", self.settings)

    def labels(self) -> Integers:
        return self.groups(0)


class FirstMerge(FirstStep):
    kind = "merge"

    def __init__(self, space: Space, settings: Settings, merge: Merge) -> None:
        super().__init__(space, settings)
        self.merge, self.pair = merge, [merge.first, merge.second]

    def caption(self, done: bool) -> str:
        a, b = map(self.data.name, self.pair)
        height = number(self.merge.height, decimals_for(self.merge.height))
        merged = sentences(captions.closest_merge(a, b, height, 2), captions.tie(self.merge))
        return merged if done else captions.all_apart()

    def canvas(self, moment: Moment, visible: Area) -> Layer:
        pair = self.space.xy[self.cited(moment.position)]
        rings = Markers(pair, "ring", Ink.HIGHLIGHT, 10.0, moment.fraction, legend=tr("current"))
        return Layer([Dots(self.space.xy, legend=tr("a point alone")), rings])

    def cited(self, position: int) -> list[int]:
        return self.pair if position else []


class FirstSplit(FirstStep):
    kind = "split"

    def __init__(self, space: Space, settings: Settings, split: Split) -> None:
        super().__init__(space, settings)
        self.split = split

    def caption(self, done: bool) -> str:
        if not done:
            return captions.all_together(len(self.data))
        groups, points = self.groups(1), np.arange(len(self.data))
        parts = points, points[groups == groups[0]], points[groups != groups[0]]
        names = (set_name(self.data, m) if len(m) > 1 else self.data.name(m[0]) for m in parts)
        return sentences(*captions.widest_split(self.split, *names))

    def groups(self, position: int) -> Integers:
        groups = np.zeros(len(self.data), int)
        groups[self.split.splinter] = position > 0
        return groups

    def canvas(self, moment: Moment, visible: Area) -> Layer:
        groups = self.groups(moment.position)
        return Layer([Dots(self.space.xy, groups, self.groups(0), moment.fraction)])
