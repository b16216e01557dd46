"""The tab's settings, and how they become a run."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from algorithms.hierarchical import MOST_POINTS, Parameters
from algorithms.refusal import Refused
from visualiser.lessons.api.capabilities import Clustering, SetsProblems, TakesMatrix
from visualiser.lessons.api.fields import METRIC, SCALING, overlay
from visualiser.lessons.api.run import Run
from visualiser.lessons.hierarchical.examples import EXAMPLES
from visualiser.lessons.hierarchical.explanation import EXPLANATION
from visualiser.lessons.hierarchical.hierarchy import Hierarchy
from visualiser.lessons.hierarchical.opening import opening
from visualiser.lessons.hierarchical.recording import recording_of
from visualiser.lessons.hierarchical.run import MERGING, SPLITTING, HierarchicalRun
from visualiser.lessons.hierarchical.worksheet import draft
from visualiser.model.dataset import Dataset
from visualiser.model.language import Message, tr
from visualiser.model.parameters.edit import Settings
from visualiser.model.parameters.fields import Choice, InUse, Real, Switch, Whole
from visualiser.model.space import Space

FIELDS = (
    Choice(
        name="direction",
        label=Message("Direction"),
        tip=Message("Merge clusters from single points up, or split them from the whole down."),
        default="agglomerative",
        told="changed",
        options={"agglomerative": Message("Bottom-up"), "divisive": Message("Top-down")},
    ),
    Choice(
        name="linkage",
        label=Message("Linkage"),
        tip=Message("How the distance between two clusters is measured."),
        default="single",
        applies=lambda settings: settings["direction"] == "agglomerative",
        options={
            "single": Message("Single"),
            "complete": Message("Complete"),
            "average": Message("Average"),
            "weighted": Message("Weighted"),
            "ward": Message("Ward"),
            "centroid": Message("Centroid"),
            "median": Message("Median"),
        },
    ),
    METRIC,
    Whole(
        name="clusters",
        label=Message("Clusters"),
        tip=Message("Cut the finished tree into this many clusters."),
        default=None,
        least=1,
        most=max(MOST_POINTS.values()),
    ),
    Real(
        name="height",
        label=Message("Cut height"),
        tip=Message("Keep together what was joined at or below this height."),
        default=None,
        place="more",
        sign="not negative",
        measures="length",
    ),
    SCALING,
    Switch(
        name="unfold",
        label=Message("Detailed steps"),
        tip=Message(
            "On small data, go through each merge cell by cell, and each split point by point."
        ),
        default=True,
        place="more",
        told="never",
    ),
    overlay(
        "matrix",
        Message("Distance matrix"),
        Message("Show the matrix above the dendrogram: in numbers, or as a heat map."),
        default=True,
    ),
    overlay(
        "measure",
        Message("What is measured"),
        Message("Draw the distances that decide each step."),
        default=True,
    ),
    overlay(
        "outlines",
        Message("Cluster outlines"),
        Message("Shade the area around each cluster."),
        default=True,
    ),
)
_MOST_UNAIDED = 1000  # points, whose whole tree comes soon enough


class HierarchicalLesson(Clustering, TakesMatrix, SetsProblems):
    name = "hierarchical"
    title = Message("Hierarchical")
    fields = FIELDS
    explanation = EXPLANATION
    examples = EXAMPLES
    draft_problem = staticmethod(draft)
    side_share = 0.4

    def pseudocode(self, settings: Settings) -> Sequence[str]:
        return [
            tr(line) for line in (SPLITTING if settings["direction"] == "divisive" else MERGING)
        ]

    def opening_settings(self, data: Dataset) -> Settings:
        return {"matrix": False, "unfold": False} if data.material else {}

    def most_points(self, settings: Settings, columns: int) -> int:
        return MOST_POINTS[settings["direction"]]

    def record(self, space: Space, settings: Settings) -> HierarchicalRun:
        tree = _tree_parameters(space, settings)
        cut = replace(
            tree, clusters=settings["clusters"] or tree.clusters, height=settings["height"]
        )
        cut.check_size(len(space.data))
        recording = recording_of(space.scaled, tree)
        hierarchy = Hierarchy(
            recording, space, recording.tree.cut(cut.clusters, cut.height), settings["unfold"]
        )
        return HierarchicalRun(hierarchy, settings)

    def opening(self, space: Space, settings: Settings) -> Run | None:
        many = len(space.data) > _MOST_UNAIDED
        return opening(space, settings, _tree_parameters(space, settings)) if many else None

    def contrasting(self, settings: Settings, in_use: Mapping[str, InUse]) -> Settings:
        if settings["direction"] == "divisive":
            return {"direction": "agglomerative"}
        return {"linkage": "complete" if settings["linkage"] == "single" else "single"}

    def reconciled(self, settings: Settings, changes: Settings) -> Settings:
        """The cut is set by a number or by a height, and the run gives the other."""
        by_number, by_height = (changes.get(name) is not None for name in ("clusters", "height"))
        if by_number and by_height:
            raise Refused("Give either the number of clusters or the height of the cut, not both.")
        if by_number or by_height:
            return {**changes, "height" if by_number else "clusters": None}
        return changes


def _tree_parameters(space: Space, settings: Settings) -> Parameters:
    """What has no effect is left at its default, so that it neither refuses nor recomputes."""
    merging = settings["direction"] == "agglomerative"
    return Parameters(
        settings["direction"],
        settings["linkage"] if merging else Parameters.linkage,
        settings["metric"] if space.data.distances is None else Parameters.metric,
    )
