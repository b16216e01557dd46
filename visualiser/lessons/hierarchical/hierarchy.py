"""A recording as it is told: its stages, its cut, and the clusters' names and colours."""

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import Self

import numpy as np

from algorithms.hierarchical import MOST_WORKED, Cut, Round, Working, new_row
from algorithms.numeric import Floats, Integers
from visualiser.lessons.hierarchical.colours import all_coloured, from_the_leaves
from visualiser.lessons.hierarchical.leaves import (
    LeafLayout,
    layout_while_merging,
    layout_while_splitting,
)
from visualiser.lessons.hierarchical.recording import Recording, stages_of
from visualiser.lessons.hierarchical.stages import MOST_TABULATED, Stage
from visualiser.model.dataset import Dataset
from visualiser.model.language import as_read, decimals_for, listed, localised, region
from visualiser.model.picture.marks import NO_GROUP, Colour, Ink
from visualiser.model.space import Space

_LONGEST_NAME = 20


class Hierarchy:
    def __init__(self, recording: Recording, space: Space, cut: Cut, unfold: bool) -> None:
        self.recording, self.space, self.cut = recording, space, cut
        self.tree, self.count = recording.tree, recording.tree.count
        self.merges, self.splits = recording.merges, recording.splits
        self.divisive, self.linkage = recording.divisive, recording.parameters.linkage
        self.highest = float(self.tree.heights.max())
        self._colours = recording.colours
        self.marks_ties = True
        self.stages = stages_of(recording, unfold)
        self.unfolded = len(self.stages) > self.count + 1
        self.on_a_line = space.flat

    @cached_property
    def discreet(self) -> Self:
        """The same, for a student who is answering: no colour or mark tells a later step."""
        told = copy(self)
        told.marks_ties = False
        if not self.divisive and self.count <= MOST_WORKED:
            told._colours = from_the_leaves(self.tree)
        return told

    def node(self, step: int) -> int:
        """The cluster that a merge makes, or that a split divides."""
        return 2 * self.count - 2 - step if self.divisive else self.count + step

    def joins(self, done: int) -> int:
        """How many of the tree's joins hold once so many merges or splits are done."""
        return self.count - 1 - done if self.divisive else done

    def nodes(self, stage: Stage) -> Integers:
        """The clusters at a stage, from left to right in the final tree."""
        return self.cut.nodes if stage.kind == "cut" else self.tree.clusters(self.joins(stage.done))

    def rows(self, done: int) -> list[int]:
        """The clusters in the order of the matrix."""
        nodes = self.tree.clusters(self.joins(done))
        return list(map(int, nodes[self.tree.lowest[nodes].argsort()]))

    def working(self, step: int) -> Working:
        working = self.merges[step].working
        assert working is not None, "only asked of small data"
        return working

    def cell_as_read(self, stage: Stage) -> float:
        """The cell that a stage fills in, worked out from the old ones as they are shown."""
        working = self.working(stage.step)
        (i, j), sizes = working.closest[0], working.sizes.astype(float)
        this, that = as_read(working.distances[[i, j]], self.decimals(stage))
        row = new_row(self.linkage, this, that, this[j], sizes[i], sizes[j], sizes)
        return float(row[stage.part])

    def search(self, stage: Stage) -> Round:
        """The round of the splinter group that a stage shows; for a split, the last."""
        return self.splits[stage.step].rounds[-1 if stage.kind == "split" else stage.part]

    def layout(self, stage: Stage, secret: bool) -> LeafLayout:
        if not secret or stage.done == self.count - 1:
            return self.recording.layout
        if self.divisive:
            return layout_while_splitting(self.tree, self.nodes(stage))
        return layout_while_merging(self.tree, self.recording.layout, self.nodes(stage))

    def colours(self, stage: Stage, nodes: Integers) -> Integers:
        """The colour groups of the stage's `nodes`."""
        colours = self._colours[nodes]
        if stage.kind == "cut":
            return all_coloured(colours)
        return colours if self.divisive else np.where(nodes < self.count, NO_GROUP, colours)

    def groups(self, stage: Stage) -> Integers:
        nodes = self.nodes(stage)
        groups = self.tree.spread(nodes, self.colours(stage, nodes))
        if stage.kind in ("splinter", "move"):
            groups[self.splits[stage.step].splinter[: stage.part + 1]] = splinter_colour(stage)
        return groups

    def ink(self, node: int) -> Colour:
        """The colour of a cluster's name."""
        lone = node < self.count and not self.divisive
        return Ink.TEXT if lone else int(self._colours[node])

    def points(self, *nodes: int) -> frozenset[int]:
        return frozenset(np.concatenate([self.tree.members(node) for node in nodes]).tolist())

    def name(self, node: int, whole: bool = False) -> str:
        """((1,5),2) for merged clusters, and {1, 2, 5} for one that is yet to be split."""
        if node < self.count:
            return self.space.data.name(node)
        members = self.tree.members(node)
        if self.divisive:
            return self.set_name(members, whole)
        if len(members) <= MOST_TABULATED:
            # Counted without spaces, so that every language shortens the same names.
            length = len("(,)".join(map(self.space.data.name, members)))
            if whole or length <= _LONGEST_NAME:
                return self._nested(node)
        return bracketed(_first_few(self.space.data, members))

    def set_name(self, points: Integers, whole: bool = False) -> str:
        return set_name(self.space.data, points, whole)

    def _nested(self, node: int) -> str:
        if node < self.count:
            return self.space.data.name(node)
        return bracketed(map(self._nested, self.tree.parts(node)))

    def cut_height(self) -> str:
        """In full: once rounded, it might be the height of another cut."""
        return localised(f"{self.cut.height:.14g}")

    @cached_property
    def gain_decimals(self) -> int:
        """For the means and gains of every round, so that a gain is always written alike."""
        return max(_round_decimals(search) for split in self.splits for search in split.rounds)

    def decimals(self, stage: Stage) -> int:
        """For the numbers of a stage, so that its caption, table and canvas agree."""
        if stage.kind in ("splinter", "move"):
            return self.gain_decimals
        if self.divisive or not self.merges[stage.step].working:
            return decimals_for(self.tree.heights[self.node(stage.step)])
        working = self.working(stage.step)
        cells = working.distances[np.triu_indices(len(working.clusters), 1)]
        decimals = _telling_apart(cells, np.sort(cells)[len(working.closest) - 1 :][:2])
        if stage.kind in ("merge", "fill"):
            return max(decimals, decimals_for(np.append(cells, working.new_row)))
        return decimals


def set_name(data: Dataset, points: Integers, whole: bool = False) -> str:
    points = np.sort(points)
    names = _first_few(data, points)
    if len(points) <= MOST_TABULATED:
        every = list(map(data.name, points))
        if whole or len(points) == 1 or len(",".join(every)) <= _LONGEST_NAME:
            names = every
    return f"{{{listed(names)}}}"


def _first_few(data: Dataset, points: Integers) -> list[str]:
    two = list(map(data.name, points[:2]))
    fits = len(",".join(two)) < _LONGEST_NAME - 3 and len(points) > 2
    return [*(two if fits else two[:1]), "…"]


def bracketed(names: Iterable[str]) -> str:
    """(7,10), which in French would be a decimal: there it is (7 ; 10)."""
    return f"({listed(names) if region().decimal_comma else ','.join(names)})"


def splinter_colour(stage: Stage) -> int:
    return stage.step + 1


def _round_decimals(search: Round) -> int:
    rivals = np.sort(search.gains)[::-1][max(len(search.best) - 1, 0) :][:2]
    return _telling_apart(np.append(search.to_staying, search.to_splinter), rivals)


def _telling_apart(values: Floats, rivals: Floats) -> int:
    """Decimals for these values, with more where the winner would look tied with the runner-up."""
    usual = decimals_for(values)
    distinct = (d for d in range(usual, usual + 4) if len(set(rivals.round(d))) == len(rivals))
    return next(distinct, usual)
