"""Which points are within the radius of each other, on paper."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from algorithms.dbscan.parameters import FEW_COLUMNS, most_points
from algorithms.distance_source import DistanceSource
from algorithms.distances import SHORTEST
from algorithms.numeric import Booleans, Floats, Integers, thinned
from algorithms.progress import blocks
from algorithms.refusal import Refused

_MOST_UNAIDED = 600  # points; so few do not repay importing SciPy
_MOST_SLACK = 1e-3  # of the radius, however blurred a coordinate such as 1e20 is
_SCREEN = 1e-9  # far more than the tree's lengths can differ from ours, relatively


class Locator:
    """Finds the points near a point: with a k-d tree where that pays, or else by trying all."""

    def __init__(self, source: DistanceSource) -> None:
        source = replace(source, rows=np.ascontiguousarray(source.rows))  # or `take` copies it all
        self.source, self.all = source, np.arange(len(source))
        self.power = 1 if source.metric == "manhattan" else 2
        self.tree: Any = None
        count, columns = source.rows.shape
        if source.metric and count > (most := most_points(columns)):
            raise Refused(
                "With this many columns, DBSCAN takes up to {most} points, and there are {size}.",
                most=most,
                size=count,
            )
        if source.metric and count > _MOST_UNAIDED and columns <= FEW_COLUMNS and not source.minute:
            from scipy.spatial import cKDTree

            self.tree = cKDTree(source.rows, balanced_tree=False)

    def kth_distances(self, points: Integers, k: int, bound: float = np.inf) -> Floats:
        """From each to its k-th nearest point, itself first. Past `bound`, it may be infinite."""
        source, found = self.source, np.empty(len(points))
        if self.tree is None:
            for some in blocks(len(points), len(source) // 8):
                apart = source.between(points[some], self.all)
                found[some] = np.partition(apart, k - 1, axis=1)[:, k - 1]
            return found
        for some in blocks(len(points), 2 * k):
            rows = source.rows.take(points[some], axis=0)
            apart, _ = self.tree.query(rows, [k], p=self.power, distance_upper_bound=bound)
            found[some] = apart[:, 0]
        return found


class Neighbours:
    def __init__(self, locator: Locator, radius: float) -> None:
        self.locator, self.source, self.radius = locator, locator.source, float(radius)
        blur = 2 * float(self.source.blurs.max(initial=0)) * self.source.blurs.shape[1]
        # A length between these two is settled from the coordinates; any other is clear.
        self.surely = radius * (1 - _SCREEN)
        self.reach = radius * (1 + _SCREEN) + min(blur, _MOST_SLACK * radius)
        self.tree_reach = max(self.reach, SHORTEST)

    def slacks(self, these: Integers | int, those: Integers) -> Floats:
        slacks = self.source.slacks(these, those, np.full(len(those), self.radius))
        return np.minimum(slacks, _MOST_SLACK * self.radius)

    def within(self, these: Integers, those: Integers, apart: Floats) -> Booleans:
        """For pairs that are so far apart. The three arrays are broadcast together."""
        within: Booleans = apart <= self.radius
        if np.count_nonzero(close := (apart <= self.reach) ^ within):
            these, those = (np.broadcast_to(each, apart.shape)[close] for each in (these, those))
            within[close] = apart[close] - self.radius <= self.slacks(these, those)
        return within

    def table(self, these: Integers, those: Integers) -> Booleans:
        return self.within(these[:, None], those, self.source.between(these, those))

    def of(self, point: int) -> Integers:
        """In ascending order, with the point itself."""
        return self.with_distances(point)[0]

    def with_distances(self, point: int) -> tuple[Integers, Floats]:
        near = self.locator.all
        if self._quick_to_list:
            near = np.array(self.in_reach(self.source.rows[point], return_sorted=True))
        apart = self.source.row(point, near)
        within = self.within(np.array(point), near, apart)
        return near[within], apart[within]

    @cached_property
    def _quick_to_list(self) -> bool:
        return self._few_around(thinned(len(self.source), 32))

    def _few_around(self, points: Integers) -> bool:
        """Or else it is quicker to measure all the points than to list the near ones."""
        if self.locator.tree is None:
            return False
        counts = self.in_reach(self.source.rows[points], return_length=True)
        return bool(counts.mean() <= len(self.source) / 20)

    def around(self, points: Integers) -> Integers:
        """All that may be a neighbour of one of these, in ascending order."""
        if not self._few_around(points):
            return self.locator.all
        return np.unique(np.concatenate(self.in_reach(self.source.rows[points])))

    def in_reach(self, places: Floats, **form: bool) -> Any:
        """What the tree finds around each place: a list of points, or their number."""
        locator = self.locator
        return locator.tree.query_ball_point(places, self.tree_reach, locator.power, **form)
