"""A whole run in a few arrays, and its steps. No list of neighbours is kept."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from algorithms.dbscan.neighbours import Neighbours
from algorithms.events import Outcome, ReadOnly
from algorithms.numeric import Booleans, Floats, Integers, frozen

NOISE = -1


class Search:
    """Each step, from 0, visits one point. What never happens has the step `len(self)`."""

    def __init__(
        self,
        neighbours: Neighbours,
        min_points: int,
        core: Booleans,
        joined: Integers,
        reached_by: Integers,
    ) -> None:
        self.neighbours, self.radius, self.min_points = neighbours, neighbours.radius, min_points
        self.core = frozen(core)
        self.reached_by = reached_by  # itself for a cluster's first point, and NOISE for none
        count, points = len(core), neighbours.locator.all
        is_first = reached_by[joined] == joined
        self.firsts = joined[is_first]
        self.labels: Integers = np.full(count, NOISE)
        self.labels[joined] = is_first.cumsum() - 1
        self.noise = np.flatnonzero(frozen(self.labels) == NOISE)

        # A point is visited in its own turn, unless a cluster that began earlier has queued it.
        queued = joined[joined >= self.firsts[self.labels[joined]]]
        alone = np.delete(points, queued)
        turns = np.concatenate([alone, self.firsts[self.labels[queued]]])
        self.order = np.concatenate([alone, queued])[turns.argsort(kind="stable")]
        self.visited_at = np.empty(count, int)
        self.visited_at[self.order] = points
        self.joined_at = np.where(reached_by == NOISE, count, self.visited_at[reached_by])
        sizes = np.bincount(self.labels[queued], minlength=len(self.firsts))
        self.ends = self.visited_at[self.firsts] + sizes - 1  # each cluster's last step

    def __len__(self) -> int:
        return len(self.core)

    def visit(self, step: int) -> "Visit":
        return Visit(self, step)

    def queue(self, step: int) -> Integers:
        """After this step, with its head first."""
        cluster = self.visit(step).cluster
        later = self.order[step + 1 : 0 if cluster == NOISE else self.ends[cluster] + 1]
        return later[: bisect_right(later, step, key=self.joined_at.item)]


@dataclass(frozen=True, eq=False)
class Visit:
    """Its operands are found when they are asked for. Lists of points are in ascending order."""

    kind: ClassVar[str] = "visit"
    search: Search
    step: int

    @cached_property
    def point(self) -> int:
        return int(self.search.order[self.step])

    @property
    def core(self) -> bool:
        return bool(self.search.core[self.point])

    @cached_property
    def cluster(self) -> int:
        """The point's, so far: NOISE may yet change."""
        search, point = self.search, self.point
        return int(search.labels[point]) if search.joined_at[point] <= self.step else NOISE

    @property
    def starts_cluster(self) -> bool:
        return bool(self.search.reached_by[self.point] == self.point)

    @property
    def neighbours(self) -> Integers:
        return self._near[0]

    @property
    def distances(self) -> Floats:
        """To each neighbour."""
        return self._near[1]

    @cached_property
    def on_rim(self) -> Integers:
        close = self.distances >= 2 * self.search.radius - self.search.neighbours.reach
        if np.count_nonzero(close):
            slacks = self.search.neighbours.slacks(self.point, self.neighbours)
            close = self.search.radius - self.distances <= slacks
        return frozen(self.neighbours[close])

    @property
    def queued(self) -> Integers:
        """They join the cluster, and the back of the queue."""
        return self._reached[self.search.visited_at[self._reached] > self.step]

    @property
    def rescued(self) -> Integers:
        """They had been taken for noise, and become border points."""
        return self._reached[self.search.visited_at[self._reached] < self.step]

    @property
    def contested(self) -> Integers:
        """Border points that this cluster reaches too, and that an earlier one keeps."""
        others = self.search.labels[self.neighbours] != self.cluster
        return self.neighbours.compress(others & self.core)

    @property
    def queue(self) -> Integers:
        return self.search.queue(self.step)

    @cached_property
    def _near(self) -> tuple[Integers, Floats]:
        neighbours, distances = self.search.neighbours.with_distances(self.point)
        return frozen(neighbours), frozen(distances)

    @cached_property
    def _reached(self) -> Integers:
        return self.neighbours.compress(self.search.reached_by[self.neighbours] == self.point)


@dataclass(frozen=True, eq=False)
class End(ReadOnly):
    kind: ClassVar[str] = "end"
    labels: Integers  # NOISE for none
    core: Integers
    noise: Integers
    radius: float
    outcome: Outcome = "converged"
