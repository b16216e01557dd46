"""The first merge or split alone, which needs no matrix. Every linkage has the same first merge."""

from dataclasses import replace

import numpy as np

from algorithms.distance_source import DistanceSource
from algorithms.distances import SHORTEST
from algorithms.hierarchical.events import Merge
from algorithms.hierarchical.fast.single_linkage import single_merges
from algorithms.hierarchical.fast.splitting import Clusters
from algorithms.numeric import Integers
from algorithms.progress import blocks, slices

_SURELY = 1 + 1e-9  # past any rounding


def first_merge(source: DistanceSource) -> Merge:
    """The usual rule decides among the points that may be in a closest pair."""
    near = _near_in_space(source) if source.metric else _near_in_matrix(source)
    rows = source.rows[near] if source.metric else source.between(near, near)
    merge = next(single_merges(replace(source, rows=rows, blurs=source.blurs[near])))
    return replace(merge, first=int(near[merge.first]), second=int(near[merge.second]))


def _near_in_space(source: DistanceSource) -> Integers:
    from scipy.spatial import cKDTree

    tree, power = cKDTree(source.rows), 1 if source.metric == "manhattan" else 2
    slack = 4 * source.blurs.max(axis=0).sum()
    gaps, reach = np.empty(len(source)), np.inf
    for some in slices(len(source), 256):
        nearest, _ = tree.query(source.rows[some], [2], p=power, distance_upper_bound=reach)
        gaps[some] = np.ravel(nearest)
        reach = min(reach, gaps[some].min() * _SURELY + slack + SHORTEST)
    return np.flatnonzero(gaps <= reach)


def _near_in_matrix(source: DistanceSource) -> Integers:
    gaps = np.empty(len(source))
    for rows in blocks(len(source), len(source)):
        block = source.rows[rows].copy()
        np.fill_diagonal(block[:, rows], np.inf)
        gaps[rows] = block.min(axis=1)
    return np.flatnonzero(gaps <= gaps.min() * _SURELY)


class Unsplit(Clusters):
    """All the points as one cluster, for one split. Distances are measured as they are needed."""

    stores_distances = False

    def split(self, cluster: int, splinter: Integers) -> int:
        return int(max(np.setdiff1d(self.members[cluster], splinter)[0], splinter.min()))

    def _add(self, members: Integers) -> None:
        """Only the rows that hold the greatest distance are measured again."""
        self._measure(np.flatnonzero(self._longest >= self._longest.max() / _SURELY), members)
        self._enter(members)
        self._summed[0] = len(members), self.diameters.item(0)
