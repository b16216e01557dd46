"""Gaussian sums over many points in one or two columns, to full precision, through a lattice.

exp(−(x−p)²/2) is proportional to the integral over g of exp(−(x−g)²)·exp(−(g−p)²), and a sum over
evenly spaced g gives that integral to a relative error of 2·exp(−π²/2·spacing²). So the points
are spread onto the lattice once, and each window reads the lattice in place of the points.
"""

import numpy as np

from algorithms.numeric import Floats
from algorithms.progress import report

SPACING = 0.359375  # in bandwidths: an error of 5e-17, and its multiples are exact
MARGIN = 4.5  # in bandwidths, around the points
RELIABLE = 1e-6  # a window that holds less weight than this is better measured directly

_CHUNK = 512


class Lattice:
    """Coordinates are in bandwidths."""

    def __init__(self, points: Floats, loads: Floats) -> None:
        self._nodes = [
            np.arange(np.floor((low - MARGIN) / SPACING), (high + MARGIN) / SPACING + 1) * SPACING
            for low, high in zip(points.min(axis=0), points.max(axis=0), strict=True)
        ]
        spread = []
        for first in range(0, len(points), 8 * _CHUNK):
            chunk = slice(first, first + 8 * _CHUNK)
            across, up = self._factors(points[chunk])
            spread.append([(across.T * load) @ up for load in loads[chunk].T])
        scale = (SPACING * np.sqrt(2 / np.pi)) ** points.shape[1]
        self._sums = scale * np.concatenate(np.sum(spread, axis=0), axis=1)
        self._loads = loads.shape[1]

    @staticmethod
    def pays(extent: Floats, count: int) -> bool:
        """Whether reading a lattice of this extent is quicker than measuring `count` points."""
        nodes = (extent + 2 * MARGIN) / SPACING
        return len(nodes) <= 2 and nodes.max() < 400 and 2 * nodes.sum() < count

    def sums(self, places: Floats) -> Floats:
        """The points' loads, each weighted by the Gaussian of its distance to the place."""
        sums = np.empty((len(places), self._loads))
        for first in range(0, len(places), _CHUNK):
            report()
            across, up = self._factors(places[first : first + _CHUNK])
            columns = (across @ self._sums).reshape(len(across), self._loads, -1)
            sums[first : first + _CHUNK] = np.einsum("wln,wn->wl", columns, up)
        return sums

    def _factors(self, places: Floats) -> list[Floats]:
        factors = [np.ones((len(places), 1))] * 2
        for axis, nodes in enumerate(self._nodes):
            gaps = np.abs(places[:, axis, None] - nodes).clip(max=12.0)  # underflow is slow
            factors[axis] = np.exp(-gaps * gaps)
        return factors
