"""What can be chosen, and how many points each choice allows."""

from dataclasses import dataclass
from typing import Literal

from algorithms.checks import check_option, check_whole, is_number
from algorithms.hierarchical.linkage import BETWEEN_CENTRES, Linkage
from algorithms.numeric import Metric
from algorithms.refusal import Refused

Direction = Literal["agglomerative", "divisive"]

MOST_POINTS = {"agglomerative": 10_000, "divisive": 5_000}


@dataclass(frozen=True)
class Parameters:
    direction: Direction = "agglomerative"
    linkage: Linkage = "single"  # divisive clustering has none
    metric: Metric = "euclidean"
    clusters: int = 2
    height: float | None = None  # where it is given, the cut is here and `clusters` is not used

    def __post_init__(self) -> None:
        check_option("direction", self.direction, Direction)
        check_option("linkage", self.linkage, Linkage)
        check_option("metric", self.metric, Metric)
        check_whole("clusters", self.clusters, 1, max(MOST_POINTS.values()))
        if not (self.height is None or is_number(self.height, 0)):
            raise Refused("The height of the cut must be a number from 0 up.")
        merging = self.direction == "agglomerative"
        if merging and self.linkage in BETWEEN_CENTRES and self.metric == "manhattan":
            raise Refused(
                "Ward, centroid and median linkage need the Euclidean distance. "
                "Choose it, or choose another linkage."
            )

    def check_size(self, points: int) -> None:
        if points > MOST_POINTS[self.direction]:
            raise Refused(
                "This clustering takes at most {most} points, and there are {n}. Use a sample.",
                most=MOST_POINTS[self.direction],
                n=points,
            )
        # A lone point is one cluster: the default of two is no reason to refuse it.
        if self.height is None and self.clusters > max(points, 2):
            raise Refused.counted(
                "{n} point cannot make {k} clusters. Add points, or ask for fewer clusters.",
                "{n} points cannot make {k} clusters. Add points, or ask for fewer clusters.",
                points,
                k=self.clusters,
            )
