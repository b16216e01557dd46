"""What a window makes of the points around it: their weight, barycentre and density."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.meanshift.lattice import MARGIN, RELIABLE, Lattice
from algorithms.meanshift.pairs import blocks, distinct, squared_distances
from algorithms.meanshift.parameters import STILL, KernelName
from algorithms.numeric import ROUNDING, Booleans, Floats, Integers, slack

_TINY = float(np.finfo(np.float64).tiny)


@dataclass(frozen=True, eq=False)
class Contents:
    """One window's operands, which a run is too large to keep."""

    distances: Floats  # to every point
    weights: Floats  # of every point
    inside: Integers  # the points within a bandwidth
    on_rim: Integers  # those at just that distance
    total: Floats  # the weighted sum of the points


class Kernel(ABC):
    def __init__(self, points: Floats, bandwidth: float, placed: Floats | None = None) -> None:
        self.points = points
        self.bandwidth = bandwidth
        # Capped, or one remote point would widen every window.
        self.slack = min(slack(points, placed) + ROUNDING * bandwidth, STILL * bandwidth / 2)
        self.reach = bandwidth + self.slack
        firsts, sets = distinct(points)
        self._distinct, self._counts = points[firsts], np.bincount(sets)[:, None].astype(float)
        # A column that is far from zero is summed from its own edge, which loses no digit.
        self._low, self._high = points.min(axis=0), points.max(axis=0)
        edge = np.clip(0.0, self._low, self._high)
        self._origin = np.where(np.abs(edge) > self._high - self._low, edge, 0.0)
        self._loads = np.hstack([(self._distinct - self._origin) * self._counts, self._counts])

    @property
    def weight_slack(self) -> float:
        """The share by which two weights can differ and be equal on paper."""
        return 0.0

    @abstractmethod
    def barycentres(self, places: Floats) -> tuple[Floats, Floats]:
        """Where windows at these places move to, and the weight in each. An empty one stays."""

    @abstractmethod
    def density(self, places: Floats) -> Floats:
        """The height, up to a constant factor, of the hill that this kernel's windows climb."""

    @abstractmethod
    def _weights(self, distances: Floats) -> Floats: ...

    def contents(self, place: Floats) -> Contents:
        distances = np.sqrt(squared_distances(place[None], self.points)[0])
        weights = self._weights(distances)
        inside = np.flatnonzero(distances <= self.reach)
        on_rim = inside[distances[inside] >= self.bandwidth - self.slack]
        return Contents(distances, weights, inside, on_rim, weights @ self.points)


class Flat(Kernel):
    """Every point within the bandwidth weighs 1, and every other nothing."""

    def barycentres(self, places: Floats) -> tuple[Floats, Floats]:
        sums = self._sums(places, self._loads)
        counts = sums[:, -1:]
        means = self._origin + sums[:, :-1] / np.maximum(counts, 1)
        return np.where(counts > 0, means, places), counts[:, 0].copy()

    def density(self, places: Floats) -> Floats:
        """The sum of 1 − (distance / bandwidth)² over the window: Epanechnikov's kernel."""
        offsets, here = self._distinct - self._origin, places - self._origin
        squares = (offsets * offsets).sum(axis=1, keepdims=True) * self._counts
        sums = self._sums(places, np.hstack([self._loads, squares]))
        count = sums[:, -2]
        spread = sums[:, -1] + (here * (count[:, None] * here - 2 * sums[:, :-2])).sum(axis=1)
        heights: Floats = count - spread.clip(0.0, count * self.bandwidth**2) / self.bandwidth**2
        return heights

    def _weights(self, distances: Floats) -> Floats:
        return (distances <= self.reach).astype(float)

    def _sums(self, places: Floats, loads: Floats) -> Floats:
        sums = np.empty((len(places), loads.shape[1]))
        for block in blocks(places, self._distinct, loads, self._sieve):
            inside = np.less_equal(block.squares, self.reach**2, out=block.squares)
            sums[block.windows] = block.certain + inside @ block.loads
        return sums

    def _sieve(self, distances: Floats, stray: float) -> tuple[Booleans, Booleans]:
        doubt = stray * (1 + ROUNDING) + self.slack
        held = distances < self.bandwidth - doubt
        return held, (distances <= self.reach + doubt) & ~held


class Gaussian(Kernel):
    """Every point weighs exp(−distance² / 2·bandwidth²)."""

    @property
    def weight_slack(self) -> float:
        return 8 * ROUNDING + self.slack / self.bandwidth / 32

    def barycentres(self, places: Floats) -> tuple[Floats, Floats]:
        sums, weights = np.empty((len(places), self._loads.shape[1])), np.empty(len(places))
        left = np.arange(len(places))
        if self._lattice:
            sums = self._lattice.sums((places - self._low) / self.bandwidth)
            weights = sums[:, -1].copy()
            beyond = np.abs(places - places.clip(self._low, self._high)).max(axis=1)
            left = np.flatnonzero((weights < RELIABLE) | (beyond > MARGIN * self.bandwidth / 8))
        for block in blocks(places[left], self._distinct, self._loads, self._sieve):
            # Weighing against the nearest point spares a remote window from dividing 0 by 0.
            nearest = block.squares.min(axis=1)
            windows, excess = left[block.windows], block.squares
            excess -= nearest[:, None]
            sums[windows] = self._bell(excess) @ block.loads
            weights[windows] = np.maximum(sums[windows, -1] * self._bell(nearest), _TINY)
        return self._origin + sums[:, :-1] / sums[:, -1:], weights

    def density(self, places: Floats) -> Floats:
        return self.barycentres(places)[1]

    @cached_property
    def _lattice(self) -> Lattice | None:
        if not Lattice.pays((self._high - self._low) / self.bandwidth, len(self._distinct)):
            return None
        return Lattice((self._distinct - self._low) / self.bandwidth, self._loads)

    def _weights(self, distances: Floats) -> Floats:
        return self._bell(distances * distances)

    def _bell(self, squares: Floats) -> Floats:
        """Overwrites its argument."""
        np.minimum(squares, 1200 * self.bandwidth**2, out=squares)  # underflow is slow
        squares *= -0.5 / self.bandwidth**2
        return np.exp(squares, out=squares)

    def _sieve(self, distances: Floats, stray: float) -> tuple[None, Booleans]:
        """Leave out points that weigh under 1e-21 of the nearest: they cannot change a digit."""
        farthest = np.hypot(distances.min() + stray, 10 * self.bandwidth) + stray
        return None, distances <= farthest * (1 + ROUNDING)


KERNELS: dict[KernelName, type[Kernel]] = {"flat": Flat, "gaussian": Gaussian}
