"""The clusters of divisive clustering, and the splinter group that leaves one."""

import numpy as np

from algorithms.distance_source import DistanceSource
from algorithms.hierarchical.events import MOST_WORKED, Round, Split
from algorithms.numeric import Floats, Integers
from algorithms.progress import blocks, report


class Clusters:
    """Each cluster's diameter, and each point's total distance to its cluster.

    Both are carried over when a few points leave a large cluster, or a chain would take cubic time.
    """

    stores_distances = True

    def __init__(self, source: DistanceSource) -> None:
        points = np.arange(len(source))
        self._source = self.distances = source
        stored = self.stores_distances and source.metric
        if stored:
            self.distances = DistanceSource.of_matrix(np.empty((len(points), len(points))))
        self.totals, self._longest = np.empty((2, len(points)))
        for rows in blocks(len(points), len(points)):
            block = source.between(points[rows], points) if source.metric else source.rows[rows]
            self.totals[rows], self._longest[rows] = block.sum(axis=1), block.max(axis=1)
            if stored:
                self.distances.rows[rows] = block
        self.diameters = np.full(len(points), -np.inf)  # by lowest point; lone points have none
        self.slacks = np.zeros(len(points))  # of the diameters
        self.members: dict[int, Integers] = {}  # of those that can still be split
        self.ends: dict[int, tuple[int, int]] = {}
        self._summed: dict[int, tuple[int, float]] = {}  # size and diameter when totals were taken
        # A pair is looked after by its more remote point, which is likely to leave first.
        self._remoteness = -(-self.totals).argsort(kind="stable").argsort()
        self._farthest, self._spans = points.copy(), np.zeros(len(points))
        self._has_left = np.zeros(len(points), bool)
        self._add(points)

    def widest(self) -> list[int]:
        """The lowest cluster whose diameter is greatest on paper, and another if there is a tie."""
        top = self.diameters.argmax()
        widest = self.diameters + self.slacks >= self.diameters[top] - self.slacks[top]
        found: list[int] = widest.nonzero()[0][:2].tolist()
        return found

    def gain_slack(self, cluster: int) -> float:
        """How far apart two gains can be within a cluster, and be equal on paper."""
        members, (_, diameter) = self.members[cluster], self._summed[cluster]
        if len(members) == 2:
            return 0.0
        return 4 * float(self._source.slacks(members, cluster, np.array(diameter)).max())

    def split(self, cluster: int, splinter: Integers) -> int:
        """Returns the part that does not have the cluster's lowest point."""
        members, summed = self.members.pop(cluster), self._summed.pop(cluster)
        self._has_left[splinter] = True
        gone = self._has_left[members]
        rest, splinter = members[~gone], members[gone]
        carried = len(rest) > max(MOST_WORKED, 0.75 * summed[0])
        if carried:
            for rows in blocks(len(splinter), len(rest)):
                self.totals[rest] -= self.distances.between(splinter[rows], rest).sum(axis=0)
            self._measure(rest[self._has_left[self._farthest[rest]]], rest)
            self._enter(rest)
            self._summed[rest.item(0)] = summed
        # Totals that held a remote point's distances have lost the others' digits.
        if not carried or self.diameters[rest[0]] < summed[1] / 16:
            self._add(rest)
        self._has_left[splinter] = False
        self._add(splinter)
        return int(max(rest[0], splinter[0]))

    def _add(self, members: Integers) -> None:
        cluster = members.item(0)
        if len(members) == 1:
            self.diameters[cluster] = -np.inf
            return
        self._measure(members, members)
        self._enter(members)
        self._summed[cluster] = len(members), self.diameters.item(cluster)

    def _measure(self, points: Integers, members: Integers) -> None:
        remoteness = self._remoteness[members]
        for rows in blocks(len(points), len(members)):
            these = points[rows]
            block = self.distances.between(these, members)
            self.totals[these] = block.sum(axis=1)
            block[remoteness > self._remoteness[these, None]] = -1.0
            # Of equals the last is taken, since the first would leave sooner.
            last = -1 - block[:, ::-1].argmax(axis=1)
            self._farthest[these] = members[last]
            self._spans[these] = block[np.arange(len(these)), last]

    def _enter(self, members: Integers) -> None:
        cluster = members.item(0)
        spans = self._spans[members]
        end = members.item(spans.argmax())
        self.members[cluster] = members
        self.ends[cluster] = end, self._farthest.item(end)
        self.diameters[cluster] = self._spans[end]
        self.slacks[cluster] = self._source.slacks(*self.ends[cluster], self.diameters[cluster])


class Splinter:
    """The points that leave the first of the `widest` clusters."""

    def __init__(self, clusters: Clusters, widest: list[int]) -> None:
        self._clusters, self._widest = clusters, widest
        self.staying = clusters.members[widest[0]]
        self._totals, self._to_leavers = clusters.totals[self.staying], np.zeros(len(self.staying))
        self._slack = clusters.gain_slack(widest[0])
        self._worked = len(clusters.totals) <= MOST_WORKED
        self._leavers: list[int] = []
        self._rounds: list[Round] = []
        self._tie = False

    def mean_distances(self) -> tuple[Floats, Floats]:
        """From each point that stays: to the others that stay, and to the splinter group."""
        report()
        sums = self._totals - self._to_leavers
        if self._worked:  # they are shown, and a remote leaver would have drowned them
            sums = self._clusters.distances.between(self.staying, self.staying).sum(axis=1)
        self._means = sums / (len(sums) - 1), self._to_leavers / max(len(self._leavers), 1)
        return self._means

    def keenest(self, gains: Floats) -> int | None:
        """The lowest point of greatest gain. After the first, it must gain something."""
        most, best = gains.item(gains.argmax()), []
        if most > self._slack or not self._leavers:
            best = self.staying[gains >= most - self._slack].tolist()
        self._tie |= len(best) > 1 and len(gains) + len(self._leavers) > 2
        if self._worked:
            self._rounds.append(Round(self.staying, *self._means, gains, tuple(best)))
        return best[0] if best else None

    def take(self, point: int) -> None:
        self._leavers.append(point)
        stays = self.staying != point
        self.staying, self._totals = self.staying[stays], self._totals[stays]
        to_point = self._clusters.distances.row(point, self.staying)
        self._to_leavers = self._to_leavers[stays] + to_point

    def split_off(self) -> Split:
        clusters, first, leavers = self._clusters, self._widest[0], np.array(self._leavers)
        diameter = clusters.diameters.item(first), clusters.slacks.item(first), clusters.ends[first]
        second = clusters.split(first, leavers)
        ties = len(self._widest) > 1, self._tie
        return Split(first, second, *diameter, leavers, *ties, tuple(self._rounds))
