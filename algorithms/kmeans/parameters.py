"""What a run of k-means depends on, and its limits."""

from collections.abc import Sequence
from dataclasses import dataclass

from algorithms.checks import MOST_SEED, check_option, check_whole
from algorithms.numeric import Metric, as_points
from algorithms.refusal import Refused

MOST_CENTRES = 256
MOST_ITERATIONS = 1000
STARTS = ("random", "kmeans++", "farthest", "first", "last")


@dataclass(frozen=True)
class Parameters:
    """`start` is one of `STARTS` or a list of centres, whose length then replaces `k`."""

    k: int = 3
    start: str | Sequence[Sequence[float]] = "random"
    metric: Metric = "euclidean"
    seed: int = 0
    max_iterations: int = 300

    def __post_init__(self) -> None:
        if not isinstance(self.start, str):
            centres = _as_centres(self.start)
            object.__setattr__(self, "start", centres)
            object.__setattr__(self, "k", len(centres))
        elif self.start not in STARTS:
            raise Refused(
                "start must be a list of centres or one of {options}, not “{value}”.",
                options=", ".join(STARTS),
                value=self.start,
            )
        check_option("metric", self.metric, Metric)
        check_whole("k", self.k, 1, MOST_CENTRES)
        check_whole("seed", self.seed, 0, MOST_SEED)
        check_whole("max_iterations", self.max_iterations, 1, MOST_ITERATIONS)


def _as_centres(start: Sequence[Sequence[float]]) -> tuple[tuple[float, ...], ...]:
    try:
        return tuple(map(tuple, as_points(start).tolist()))
    except Refused:
        raise Refused("The centres must be rows of numbers, all of the same length.") from None
