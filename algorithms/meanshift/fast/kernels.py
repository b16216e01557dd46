"""What a window makes of the points around it: their weight, barycentre and density."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.cores import shared_out
from algorithms.distances import lengths, squared_lengths
from algorithms.duplicates import distinct
from algorithms.meanshift.fast.products import REACH, bell_of, weighted_sums
from algorithms.meanshift.fast.series import Crowds
from algorithms.meanshift.fast.sifting import BLOCK, Group, groups, sift
from algorithms.meanshift.fast.strips import Strips
from algorithms.meanshift.parameters import STILL, KernelName
from algorithms.numeric import LARGEST, ROUNDING, Booleans, Floats, Integers, middle
from algorithms.rounding import Frame, blur

_FAR = 1000  # bandwidths from the middle of the data; farther out, plain sums lose digits
_LIGHT = 1e-3  # a Gaussian window with less weight is measured against its nearest point


@dataclass(frozen=True, eq=False)
class Contents:
    """One window's operands, which a run is too large to keep."""

    distances: Floats  # to every point
    weights: Floats  # of every point
    inside: Integers  # the points within a bandwidth
    on_rim: Integers  # those at just that distance
    total: Floats  # the weighted sum of the points


class Kernel(ABC):
    """It works in coordinates of its own, which keep every digit: see `enter` and `leave`.

    There, the bandwidth is `radius`. Only `contents` and `density` take the data's coordinates.
    """

    def __init__(self, points: Floats, bandwidth: float, placed: Floats | None = None) -> None:
        self.points, self.bandwidth = points, bandwidth
        self._frame = Frame(points, placed)
        self.zoom = 1.0
        if bandwidth < 1 / LARGEST:  # its square must not be too small to hold
            largest = np.abs(points if placed is None else np.vstack([points, placed])).max()
            self.zoom = 2.0 ** -int(np.frexp(max(bandwidth, 1e-150 * largest))[1])
        self.radius = bandwidth * self.zoom
        self.rounding = ROUNDING * _FAR * self.radius  # the least slack of any length
        firsts, sets = distinct(points)
        self._distinct, counts = self.enter(points[firsts]), np.bincount(sets)[:, None]
        self._middle = middle(self._distinct)
        self._origin = np.where(np.abs(self._middle) > 100 * self.radius, self._middle, 0.0)
        self._loads = np.hstack([(self._distinct - self._origin) * counts, counts])

    def enter(self, places: Floats) -> Floats:
        return self._frame.enter(places) * self.zoom

    def leave(self, places: Floats) -> Floats:
        return places / self.zoom + self._frame.origin

    def slack(self, places: Floats) -> Floats:
        """Of the lengths in a window at each place."""
        return self._slack(self._frame.blur(places / self.zoom))

    def _slack(self, blurs: Floats) -> Floats:
        # A column that is blurred over much of a window, as 1e20 is, can only hold copies there.
        counted = blurs < STILL * self.bandwidth / 4
        slack: Floats = 2 * self.zoom * np.vecdot(blurs, counted) + self.rounding
        return slack

    @np.errstate()  # which puts the buffer's size back
    def barycentres(self, places: Floats) -> tuple[Floats, Floats]:
        """Where windows at these places move to, and the weight in each. An empty one stays."""
        np.setbufsize(256)  # numpy copies rows that are shorter than its buffer
        remote = np.abs(places - self._origin) > _FAR * self.radius
        if not remote.any():
            return self._from_sums(places)
        far = remote.any(axis=1)
        means, weights = np.empty(places.shape), np.empty(len(places))
        means[far], weights[far] = self._from_differences(places[far])
        means[~far], weights[~far] = self._from_sums(places[~far])
        return means, weights

    def _from_sums(self, places: Floats) -> tuple[Floats, Floats]:
        sums, weights = self._sums(places)
        filled = sums[:, -1:] > 0
        means = self._origin + sums[:, :-1] / np.where(filled, sums[:, -1:], 1.0)
        return np.where(filled, means, places), weights

    def _sums(self, places: Floats) -> tuple[Floats, Floats]:
        """The weighted sums of the loads, up to a factor for each window, and the true weights."""
        sums, weights = np.empty((len(places), self._loads.shape[1])), np.empty(len(places))
        reaches = self.radius + self.slack(places)
        for block in sift(places, self._distinct, self._loads, self._sieve):
            shares, factors = self._weigh(block.squares, reaches[block.windows])
            sums[block.windows] = summed = block.certain + shares @ block.loads
            weights[block.windows] = summed[:, -1] * factors
            del block, shares  # so that the next block reuses their memory
        return sums, weights

    def _from_differences(self, places: Floats) -> tuple[Floats, Floats]:
        """Each barycentre is measured from the window's nearest point."""
        means, weights = places.copy(), np.zeros(len(places))
        loads = np.hstack([self._distinct, self._loads[:, -1:]])
        reaches = self.radius + self.slack(places)
        for block in sift(places, self._distinct, loads, self._sieve_holding_none):
            if not len(block.loads):
                continue
            *columns, counts = block.loads.T.copy()
            nearest = block.squares.argmin(axis=1)
            shares, factors = self._weigh(block.squares, reaches[block.windows])
            totals = shares @ counts
            weights[block.windows], filled = totals * factors, totals > 0
            for index, column in enumerate(columns):
                moments = (shares * (column - column[nearest, None]) @ counts)[filled]
                found = column[nearest[filled]] + moments / totals[filled]
                means[block.windows[filled], index] = found
        return means, weights

    def _sieve_holding_none(self, distances: Floats, stray: float) -> tuple[None, Booleans]:
        held, doubtful = self._sieve(distances, stray)
        return None, doubtful if held is None else held | doubtful

    def contents(self, place: Floats) -> Contents:
        distances = lengths(self.points - place)
        slack = self._slack(blur(place)) / self.zoom
        within = distances <= self.bandwidth + slack
        weights = self._weights(distances / self.bandwidth, within)
        on_rim = np.flatnonzero(within & (distances >= self.bandwidth - slack))
        return Contents(distances, weights, np.flatnonzero(within), on_rim, weights @ self.points)

    def weight_slack(self, places: Floats) -> Floats:
        """The share by which the weight at each place can differ from another, and equal it."""
        return np.zeros(len(places))

    @abstractmethod
    def density(self, places: Floats) -> Floats:
        """The height, up to a constant factor, of the hill that this kernel's windows climb."""

    @abstractmethod
    def _weights(self, bandwidths: Floats, within: Booleans) -> Floats:
        """Of points that are so many bandwidths away."""

    @abstractmethod
    def _weigh(self, squares: Floats, reaches: Floats) -> tuple[Floats, Floats | float]:
        """Overwrite a block's squares with weights, which leave out a factor for each window."""

    @abstractmethod
    def _sieve(self, distances: Floats, stray: float) -> tuple[Booleans | None, Booleans]: ...


class Flat(Kernel):
    """Every point within the bandwidth weighs 1, and every other nothing."""

    def density(self, places: Floats) -> Floats:
        """The sum of 1 − (distance / bandwidth)² over the window: Epanechnikov's kernel."""
        heights, rim = np.empty(len(places)), self.radius**2
        counts = self._loads[:, -1:]
        for block in sift(self.enter(places), self._distinct, counts, self._sieve_holding_none):
            heights[block.windows] = (rim - block.squares).clip(min=0) @ block.loads[:, 0] / rim
        return heights

    def _sums(self, places: Floats) -> tuple[Floats, Floats]:
        offsets = places - self._middle
        # Within this, the strips' rounding is at most an eighth of the slack of the rim.
        square = 2 * _FAR * self.radius**2 / (places.shape[1] + 2)
        if not Strips.pay(self._distinct) or squared_lengths(offsets).max(initial=0) > square:
            return super()._sums(places)
        sums = self._strips.sums(offsets, self.radius + self.slack(places))
        return sums, sums[:, -1].copy()

    @cached_property
    def _strips(self) -> Strips:
        return Strips(self._distinct - self._middle, self._loads)

    def _weights(self, bandwidths: Floats, within: Booleans) -> Floats:
        return within.astype(float)

    def _weigh(self, squares: Floats, reaches: Floats) -> tuple[Floats, float]:
        return np.less_equal(squares, reaches[:, None] ** 2, out=squares), 1.0

    def _sieve(self, distances: Floats, stray: float) -> tuple[Booleans, Booleans]:
        doubt = stray * (1 + ROUNDING) + STILL * self.radius
        held = distances < self.radius - doubt
        return held, (distances <= self.radius + doubt) & ~held


class Gaussian(Kernel):
    """Every point weighs exp(−distance² / 2·bandwidth²)."""

    def weight_slack(self, places: Floats) -> Floats:
        return self.slack(places) / self.radius / 64

    def density(self, places: Floats) -> Floats:
        return self.barycentres(self.enter(places))[1]

    def _from_sums(self, places: Floats) -> tuple[Floats, Floats]:
        """Each window is measured in the quickest way that keeps its digits."""
        means, weights = np.empty(places.shape), np.zeros(len(places))
        left = np.arange(len(places))
        for way in self._from_series, self._from_products, super()._from_sums:
            if len(left) and (found := way(places.take(left, axis=0))):
                means[left], weights[left] = found
                left = left[found[1] < _LIGHT]
        return means, weights

    def _from_series(self, places: Floats) -> tuple[Floats, Floats] | None:
        count, columns = self._distinct.shape
        if count <= 1000 or len(places) < 32 or columns > 8:  # where no series repays itself
            return None
        return self._crowds.barycentres(places)

    @cached_property
    def _crowds(self) -> Crowds:
        return Crowds(self._distinct, self._loads[:, -1], self.radius)

    def _from_products(self, places: Floats) -> tuple[Floats, Floats] | None:
        if (pairs := len(places) * len(self._distinct)) < BLOCK // 4:
            return None
        sums = np.empty((len(places), self._loads.shape[1]))

        def add_up(group: Group) -> None:
            sums[group.windows] = weighted_sums(group, self.radius)

        close = groups(places, self._distinct, self._loads, self._sieve, 4 * self.radius)
        shared_out(add_up, close, pairs)
        return self._origin + sums[:, :-1] / sums[:, -1:].clip(min=_LIGHT), sums[:, -1]

    def _weights(self, bandwidths: Floats, within: Booleans) -> Floats:
        return bell_of(bandwidths.clip(max=100) ** 2, 1.0)

    def _weigh(self, squares: Floats, reaches: Floats) -> tuple[Floats, Floats]:
        # Weighing against the nearest point spares a remote window from dividing 0 by 0.
        nearest = squares.min(axis=1)
        squares -= nearest[:, None]
        return bell_of(squares, self.radius), bell_of(nearest, self.radius)

    def _sieve(self, distances: Floats, stray: float) -> tuple[None, Booleans]:
        """Leave out points that weigh under 1e-21 of the nearest: they cannot change a digit."""
        farthest = np.hypot(distances.min() + stray, REACH * self.radius) + stray
        return None, distances <= farthest * (1 + ROUNDING)


KERNELS: dict[KernelName, type[Kernel]] = {"flat": Flat, "gaussian": Gaussian}
