"""A hierarchy, position by position."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from algorithms.numeric import Integers
from visualiser.lessons.api.capabilities import AsksQuestions, Printable
from visualiser.lessons.api.question import Question
from visualiser.lessons.api.run import Moment, Narration, Skip
from visualiser.lessons.hierarchical import tables, worksheet
from visualiser.lessons.hierarchical.canvas import canvas
from visualiser.lessons.hierarchical.captions import caption, clusters_in_full
from visualiser.lessons.hierarchical.dendrogram import dendrogram
from visualiser.lessons.hierarchical.explanation import rule
from visualiser.lessons.hierarchical.heat import heat_panel
from visualiser.lessons.hierarchical.hierarchy import Hierarchy
from visualiser.lessons.hierarchical.questions import questions, quiz
from visualiser.lessons.hierarchical.stages import MOST_TABULATED, Kind
from visualiser.lessons.kit.questions import MOST_BY_HAND
from visualiser.model.geometry import Area
from visualiser.model.language import Message, tr, tr_count
from visualiser.model.parameters.edit import Settings
from visualiser.model.parameters.fields import InUse
from visualiser.model.picture.panel import Axis, Layer, Panel
from visualiser.model.picture.table import Table

MERGING = (
    Message("Each point is a cluster"),
    Message("Repeat:"),
    Message("  find the closest pair"),
    Message("  merge them"),
    Message("  fill in the new row"),
    Message("until one is left"),
    Message("Cut the tree"),
)
SPLITTING = (
    Message("Start with one cluster"),
    Message("Repeat:"),
    Message("  take the widest"),
    Message("  start a splinter group"),
    Message("  move those that gain"),
    Message("  split it off"),
    Message("until all are apart"),
    Message("Cut the tree"),
)
# Each stage's line of pseudocode, and the label of the button that leads to it.
STAGES: Mapping[Kind, tuple[int, str]] = {
    "closest": (2, Message("Find the closest")),
    "merge": (3, Message("Merge them")),
    "fill": (4, Message("Fill in a cell")),
    "widest": (2, Message("Find the widest")),
    "splinter": (3, Message("Start a splinter")),
    "move": (4, Message("Move a point")),
    "split": (5, Message("Split it")),
}


class HierarchicalRun(AsksQuestions, Printable):
    most_practised = MOST_BY_HAND

    def __init__(self, hierarchy: Hierarchy, settings: Settings) -> None:
        super().__init__(hierarchy.space, settings)
        self.hierarchy = hierarchy
        self.outcome = hierarchy.cut.outcome
        self.last = len(hierarchy.stages) - 1
        stages = enumerate(hierarchy.stages if hierarchy.unfolded else ())
        self._step_positions = [i for i, stage in stages if stage.kind in ("merge", "split")]

    def narration(self, position: int) -> Narration:
        hierarchy, stage = self.hierarchy, self.hierarchy.stages[position]
        progress = {"i": stage.step + 1, "n": hierarchy.count - 1}
        if stage.kind == "start":
            line, counter = 0, tr("Start")
        elif stage.kind == "cut":
            line, counter = len(SPLITTING if hierarchy.divisive else MERGING) - 1, tr("Finished")
        elif hierarchy.divisive:
            line, counter = STAGES[stage.kind][0], tr("Split {i} of {n}", **progress)
        else:
            line, counter = STAGES[stage.kind][0], tr("Merge {i} of {n}", **progress)
        return Narration(caption(hierarchy, stage), line, self._next_action(position), counter)

    def rule(self, position: int) -> str:
        return rule(self.hierarchy.stages[position].kind, self.settings)

    def _next_action(self, position: int) -> str:
        if position >= self.last - 1:
            return tr("Cut the tree") if position < self.last else ""
        if self.hierarchy.unfolded:
            return tr(STAGES[self.hierarchy.stages[position + 1].kind][1])
        return tr("Split the widest") if self.hierarchy.divisive else tr("Merge the closest")

    def _told(self, moment: Moment) -> Hierarchy:
        return self.hierarchy.discreet if moment.secret else self.hierarchy

    def canvas(self, moment: Moment, visible: Area) -> Layer:
        return canvas(self._told(moment), self.settings, moment)

    def panels(self, moment: Moment) -> Sequence[Panel]:
        hierarchy, stage = self._told(moment), self.hierarchy.stages[moment.position]
        title = tr("Dendrogram")
        if stage.kind == "cut":
            title = tr_count(
                "Dendrogram, cut into {n} cluster",
                "Dendrogram, cut into {n} clusters",
                hierarchy.cut.clusters,
            )
        tree = Panel("dendrogram", title, dendrogram(hierarchy, moment), weight=1.3, compared=True)
        if not self.settings["matrix"]:
            return [tree]
        if hierarchy.count <= MOST_TABULATED or tables.shows_search(hierarchy, stage):
            table = tables.table_panel(hierarchy, stage)
        else:
            table = heat_panel(hierarchy, moment)
        return [replace(table, weight=2.0 if hierarchy.count <= MOST_TABULATED else 1.0), tree]

    def cited(self, position: int) -> Iterable[int]:
        hierarchy, stage = self.hierarchy, self.hierarchy.stages[position]
        if stage.kind in ("start", "cut"):
            return ()
        if stage.kind in ("splinter", "move"):
            return hierarchy.search(stage).best[:1]
        if stage.kind == "widest":
            return hierarchy.splits[stage.step].ends
        parts = hierarchy.tree.parts(hierarchy.node(stage.step))
        return map(int, hierarchy.tree.lowest[list(parts)])

    def summary(self) -> str:
        return clusters_in_full(self.hierarchy) or super().summary()

    def groups(self, position: int) -> Integers:
        return self.hierarchy.groups(self.hierarchy.stages[position])

    def step_record(self, position: int) -> dict[str, Any]:
        hierarchy, stage = self.hierarchy, self.hierarchy.stages[position]
        record: dict[str, Any] = {"kind": stage.kind}
        if stage.kind == "cut":
            return record | {"clusters": hierarchy.cut.clusters, "height": hierarchy.cut.height}
        if stage.kind == "fill":
            working = hierarchy.working(stage.step)
            cluster, distance = working.clusters.item(stage.part), working.new_row.item(stage.part)
            return record | {"cluster": cluster, "distance": distance}
        if stage.kind in ("splinter", "move"):
            search = hierarchy.search(stage)
            gain = float(search.gains.max())
            return record | {"point": search.best[0], "gain": gain, "tie": len(search.best) > 1}
        if stage.kind == "widest":
            split = hierarchy.splits[stage.step]
            return record | {
                "cluster": split.first,
                "height": split.height,
                "tie": split.cluster_tie,
            }
        step = (hierarchy.merges or hierarchy.splits)[stage.step]
        record |= {"pair": [step.first, step.second], "height": step.height, "tie": step.tie}
        if hierarchy.divisive:
            record["splinter"] = hierarchy.splits[stage.step].splinter.tolist()
        return record

    def result(self) -> dict[str, Any]:
        cut, tree = self.hierarchy.cut, self.hierarchy.tree
        joins = enumerate(tree.children.tolist(), tree.count)
        return {
            "labels": cut.labels.tolist(),
            "clusters": cut.clusters,
            "height": cut.height,
            "tree": [[*parts, tree.heights.item(i), tree.sizes.item(i)] for i, parts in joins],
        }

    def labels(self) -> Integers:
        return self.hierarchy.cut.labels

    def tables(self) -> Iterator[tuple[str, Table]]:
        return tables.all_tables(self.hierarchy)

    def blank_tables(self) -> Iterator[tuple[str, Table]]:
        return tables.blank_tables(self.hierarchy)

    def chart_to_draw(self, moment: Moment) -> Panel:
        tree = dendrogram(self._told(moment), moment)
        axes = replace(tree.axes, y=Axis(tr("Height")))
        return Panel("dendrogram", tr("Dendrogram"), replace(tree, axes=axes))

    def questions(self, position: int) -> Sequence[Question]:
        return (
            questions(self.hierarchy, self.hierarchy.stages[position + 1])
            if position < self.last
            else []
        )

    def statement(self) -> Sequence[str]:
        return worksheet.statement(self.hierarchy, by_height=self.settings["height"] is not None)

    def final_answers(self) -> Mapping[str, str | float]:
        return worksheet.final_answers(self.hierarchy)

    def quiz(self) -> Sequence[Question]:
        return list(quiz(self.hierarchy))

    def suits_pencil(self, level: int) -> bool:
        return worksheet.suits_pencil(self.hierarchy, level)

    def in_use(self) -> Mapping[str, InUse]:
        hierarchy = self.hierarchy
        return {
            "clusters": InUse(hierarchy.cut.clusters, 1, hierarchy.count),
            "height": InUse(hierarchy.cut.height, 0.0, hierarchy.highest),
        }

    def skips(self) -> Sequence[Skip]:
        if not self.hierarchy.unfolded:
            return ()
        if self.hierarchy.divisive:
            return [Skip(tr("Next split"), tr("Previous split"), self._step_positions)]
        return [Skip(tr("Next merge"), tr("Previous merge"), self._step_positions)]
