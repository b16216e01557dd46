"""A head start for many points in few columns, so that the matrix is small when it is needed.

With complete, average, weighted or Ward linkage, a merge never brings a cluster nearer to a third
than both of its parts were. So two clusters that are each other's nearest, with no tie, will merge
whatever happens elsewhere. Many such pairs are merged at once, and put in their turn afterwards.
"""

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush

import numpy as np

from algorithms.hierarchical.events import Merge
from algorithms.hierarchical.linkage import Linkage
from algorithms.hierarchical.source import Source, strips
from algorithms.numeric import Floats, Integers, distances
from algorithms.progress import report

FEWEST = 1_000  # below this many clusters, the matrix is quicker
_LARGEST = 128  # points in a cluster; the pairs between larger ones take too much memory
_CANDIDATES = 8


class Neighbourhood:
    """Clusters in the order of their lowest points, measured from the points themselves."""

    @staticmethod
    def suits(source: Source, linkage: Linkage) -> bool:
        low_dimensional = source.metric is not None and source.rows.shape[1] <= 6
        reducible = linkage in ("complete", "average", "weighted", "ward")
        return low_dimensional and reducible and len(source) > FEWEST

    def __init__(self, source: Source, linkage: Linkage) -> None:
        self._source, self._linkage = source, linkage
        self.lowest = np.arange(len(source))
        self.sizes = np.ones(len(source), np.intp)
        self._labels = self.lowest.copy()
        self._weights = np.ones(len(source))  # each point's share of its cluster
        self._centres = source.rows - source.rows[0]  # means lose less near the origin
        self._gather()

    def merge_mutual_neighbours(self) -> list[Merge]:
        merges = []
        while len(self.sizes) > FEWEST and self.sizes.max() < _LARGEST:
            nearest, heights = self._sure_neighbours()
            clusters = np.arange(len(nearest))
            firsts = np.flatnonzero((nearest > clusters) & (nearest[nearest] == clusters))
            if len(firsts) < len(clusters) // 25:
                break
            seconds = nearest[firsts]
            found = self.lowest[firsts], self.lowest[seconds], heights[firsts]
            merges += [
                Merge(a, b, h, False)
                for a, b, h in zip(*map(np.ndarray.tolist, found), strict=True)
            ]
            self._merge(firsts, seconds)
        return merges

    def strip(self, rows: slice) -> Floats:
        """The linkage from these clusters to those from the first of them on."""
        rest = slice(rows.start, None)
        if self._linkage == "ward":
            apart = distances(self._centres[rows], self._centres[rest])
            return apart * _ward_factor(self.sizes[rows, None], self.sizes[rest])
        cells = np.zeros((rows.stop - rows.start, len(self.sizes) - rows.start))
        starts = self._starts[rest] - self._starts[rows.start]
        others = self._members[self._starts[rows.start] :]
        weights = self._weights[others]
        for row, (start, size) in enumerate(zip(starts, self.sizes[rows], strict=False)):
            report()
            block = self._source.between(others[start : start + size], others[start:])
            if self._linkage == "complete":
                cells[row, row:] = np.maximum.reduceat(block.max(axis=0), starts[row:] - start)
            else:
                means = np.einsum("i,ij->j", weights[start : start + size], block)
                cells[row, row:] = np.add.reduceat(means * weights[start:], starts[row:] - start)
        return cells

    def _sure_neighbours(self) -> tuple[Integers, Floats]:
        """Each cluster's nearest (itself, where that is in doubt or tied), and how near it is."""
        from scipy.spatial import KDTree

        tree = KDTree(self._centres, balanced_tree=False)
        power = 1 if self._source.metric == "manhattan" else 2
        clusters = np.arange(len(self.sizes))
        nearest, heights = clusters.copy(), np.zeros(len(clusters))
        for rows in strips(len(clusters), _CANDIDATES**2):
            these = clusters[rows]
            apart, near = tree.query(self._centres[rows], _CANDIDATES + 2, p=power)
            apart, near = np.asarray(apart), np.asarray(near)
            # No linkage is less than the distance between the centres.
            beyond, apart, near = apart[:, -1], apart[:, :-1], near[:, :-1]
            if self._linkage == "ward":
                beyond = beyond * _ward_factor(self.sizes[these], self.sizes.min(keepdims=True))
                links = apart * _ward_factor(self.sizes[these, None], self.sizes[near])
            else:
                links = np.full(near.shape, np.inf)
                links[:, 1] = self._links(these, near[:, 1])
                # The first in `near` is the cluster itself, unless two share a centre.
                rivals = apart <= self._source.reach(links[:, 1:2]) + self._source.slack
                rivals &= near != these[:, None]
                rivals[:, 1] = False
                links[rivals] = self._links(these[rivals.nonzero()[0]], near[rivals])
            links[near == these[:, None]] = np.inf
            best, second = np.sort(links, axis=1)[:, :2].T
            sure = self._source.reach(best) + self._source.slack < np.minimum(second, beyond)
            sure &= near[:, 0] == these
            nearest[these[sure]] = near[sure, links[sure].argmin(axis=1)]
            heights[rows] = best
        return nearest, heights

    def _links(self, these: Integers, those: Integers) -> Floats:
        """The linkage of each of these clusters with the matching one of those."""
        counts = self.sizes[these] * self.sizes[those]
        starts = counts.cumsum() - counts
        serial = np.arange(counts.sum()) - starts.repeat(counts)
        i, j = np.divmod(serial, self.sizes[those].repeat(counts))
        here = self._members[i + self._starts[these].repeat(counts)]
        there = self._members[j + self._starts[those].repeat(counts)]
        lengths = self._source.paired(here, there)
        if self._linkage == "complete":
            return np.maximum.reduceat(lengths, starts)
        return np.add.reduceat(lengths * self._weights[here] * self._weights[there], starts)

    def _merge(self, firsts: Integers, seconds: Integers) -> None:
        totals = self.sizes[firsts] + self.sizes[seconds]
        shares = np.ones(len(self.sizes))
        for side in firsts, seconds:
            shares[side] = 0.5 if self._linkage == "weighted" else self.sizes[side] / totals
        self._weights *= shares[self._labels]
        self._centres *= shares[:, None]
        self._centres[firsts] += self._centres[seconds]
        self.sizes[firsts] = totals
        kept = np.ones(len(self.sizes), bool)
        kept[seconds] = False
        renumbered = kept.cumsum() - 1
        renumbered[seconds] = renumbered[firsts]
        self._labels = renumbered[self._labels]
        self.lowest, self.sizes = self.lowest[kept], self.sizes[kept]
        self._centres = self._centres[kept]
        self._gather()

    def _gather(self) -> None:
        self._members = self._labels.argsort(kind="stable")
        self._starts = self.sizes.cumsum() - self.sizes


def _ward_factor(a: Integers, b: Integers) -> Floats:
    """Ward's linkage, over the distance between the centres of clusters of these sizes."""
    return np.sqrt(2 * a * b / (a + b), dtype=np.float64)


def interleaved(early: list[Merge], late: Iterator[Merge], source: Source) -> Iterator[Merge]:
    """Put the merges made ahead of time among the others, by height and then by the tie rule."""
    early = sorted(early, key=lambda merge: merge.height)
    tied: list[tuple[int, int]] = []  # a heap of (first cluster, index in `early`)
    done = [False] * len(early)
    lowest = admitted = 0
    waiting = next(late, None)
    while lowest < len(early):
        least = early[lowest].height
        reach = source.reach(min(least, waiting.height) if waiting else least)
        while admitted < len(early) and early[admitted].height <= reach:
            heappush(tied, (early[admitted].first, admitted))
            admitted += 1
        rival = waiting if waiting and waiting.height <= reach else None
        if rival and not (tied and tied[0][0] <= rival.first):
            yield replace(rival, tie=True) if tied else rival
            waiting = next(late, None)
            continue
        _, index = heappop(tied)
        yield replace(early[index], tie=True) if tied or rival else early[index]
        done[index] = True
        while lowest < len(early) and done[lowest]:
            lowest += 1
    if waiting:
        yield waiting
        yield from late
