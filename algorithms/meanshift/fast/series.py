"""Gaussian sums for a crowd of windows, to full precision, without a visit to each point.

Taylor's series turns the exp(u·q) of `products` into Σ uᵏ·qᵏ/k!. So the points q are summed once
for each power k, and a window u near the crowd's centre reads those sums in place of the points.
"""

import math
from functools import cache, partial
from itertools import combinations_with_replacement

import numpy as np

from algorithms.cores import shared_out
from algorithms.distances import costs
from algorithms.meanshift.fast.products import REACH, bell
from algorithms.meanshift.fast.sifting import ONE_THREAD
from algorithms.numeric import Floats, Integers
from algorithms.progress import slices

_ERROR = 1e-17  # of a point's weight, from the powers left out
_RELIABLE = 1e-3  # of the points summed: a window that holds less weight would feel their rounding
_MOST_SUMS = 16_000
_HIGHEST = 100  # of the powers, shared among the columns
_SAMPLED = 8  # windows, which stand for a crowd


class Terms:
    """The powers that a series keeps: all products of one from each half of the columns."""

    def __init__(self, columns: int) -> None:
        self._halves = columns // 2, columns - columns // 2

        def sums(degree: int) -> int:
            return (columns + 1) * math.prod(math.comb(degree + n, n) for n in self._halves)

        degrees = range(_HIGHEST // columns, 0, -1)
        self._degree = degree = next((d for d in degrees if sums(d) <= _MOST_SUMS), 0)
        self.shape = [math.comb(degree + n, n) for n in self._halves]
        self.at_once = min(ONE_THREAD // math.prod(self.shape), 1000)  # windows or points
        self.cost = sums(degree) // 32 + self.shape[1]  # of reading it, in points visited
        # At a distance r, the first term left out is at most exp(−r²/2)·rᵏ/√k!.
        self.radius, k = 0.0, degree + 1
        for _ in range(8):
            self.radius = math.exp(
                (math.log(_ERROR) + self.radius**2 / 2 + math.lgamma(k + 1) / 2) / k
            )
        self._roots = np.sqrt([[[1 / math.factorial(k)]] for k in range(degree + 1)])

    def at(self, offsets: Floats) -> tuple[Floats, Floats]:
        """exp(−u²/2)·uᵏ/√k! for each offset u, as two factors with a row a power."""
        powers = np.ones((self._degree + 1, *offsets.T.shape))
        known = 1
        while known < len(powers):
            more = powers[known : 2 * known]
            np.multiply(powers[: len(more)], powers[known - 1] * offsets.T, out=more)
            known *= 2
        powers *= self._roots
        few, _ = self._halves
        left, right = self._products(powers[:, :few]), self._products(powers[:, few:])
        return left * bell(offsets), right

    def _products(self, powers: Floats) -> Floats:
        _, columns, count = powers.shape
        if columns < 2:
            return powers[:, 0] if columns else np.ones((1, count))
        exponents = _exponents(columns, self._degree)
        products: Floats = powers[exponents[0], 0]
        for column in range(1, columns):
            products *= powers[exponents[column], column]
        return products


@cache
def _exponents(columns: int, degree: int) -> Integers:
    """A row a column: every choice of exponents that add up to the degree or less."""
    totals = np.array(list(combinations_with_replacement(range(degree + 1), columns)))
    return np.diff(totals, prepend=0).T.copy()


class Series:
    """For the windows within `terms.radius` bandwidths of its centre."""

    def __init__(
        self, terms: Terms, bandwidth: float, centre: Floats, points: Floats, counts: Floats
    ) -> None:
        self.centre = centre
        near = costs(centre[None], points)[0] <= ((terms.radius + REACH) * bandwidth) ** 2
        offsets, counts = points.compress(near, axis=0) - centre, counts[near]
        loads = np.array([*offsets.T * counts, counts])
        self.least_weight = _RELIABLE * counts.sum()
        self._sums = np.zeros((len(loads), *terms.shape))
        for rows in slices(len(offsets), terms.at_once):
            left, right = terms.at(offsets[rows] / bandwidth)
            self._sums += (loads[:, None, rows] * left) @ right.T

    def sums(self, left: Floats, right: Floats) -> Floats:
        """From windows' `Terms.at`: the weighted sum of the points' offsets, then the weight."""
        return np.asarray(np.einsum("lkw,kw->wl", self._sums @ right, left))


class Crowds:
    """Keeps a series wherever enough windows have gathered to repay it."""

    def __init__(self, points: Floats, counts: Floats, bandwidth: float) -> None:
        self._terms = terms = Terms(points.shape[1])
        self._bandwidth = bandwidth
        self._series_at = partial(Series, terms, bandwidth, points=points, counts=counts)
        self._radius, self._cost = terms.radius * bandwidth, terms.cost
        self._making = len(points) * terms.cost
        self._series: list[Series] = []
        self._shifts = 0

    def barycentres(self, places: Floats) -> tuple[Floats, Floats]:
        """And the weights, which are 0 for the windows that no series serves."""
        means, weights = np.zeros(places.shape), np.zeros(len(places))
        self._shifts += 1
        owners = self._owners(places)
        if new := self._new_series(places[owners == len(self._series)]):
            self._series += new
            owners = self._owners(places)
        served = np.flatnonzero(owners < len(self._series))
        served = served[owners[served].argsort(kind="stable")]

        def read(rows: slice) -> None:
            windows = served[rows]
            means[windows], weights[windows] = self._read(places[windows], owners[windows])

        shared_out(read, slices(len(served), self._terms.at_once), len(served) * self._cost)
        self._series = [self._series[owner] for owner in np.unique(owners[served]).tolist()]
        return means, weights

    def _read(self, places: Floats, owners: Integers) -> tuple[Floats, Floats]:
        """The windows come crowd by crowd, and their powers are taken all at once."""
        found, firsts, sizes = np.unique(owners, return_index=True, return_counts=True)
        series = [self._series[owner] for owner in found.tolist()]
        centres = np.repeat([each.centre for each in series], sizes, axis=0)
        left, right = self._terms.at((places - centres) / self._bandwidth)
        crowds = map(slice, firsts.tolist(), (firsts + sizes).tolist())
        sums = np.concatenate(
            [
                each.sums(left[:, its], right[:, its])
                for each, its in zip(series, crowds, strict=True)
            ]
        )
        totals = sums[:, -1]
        reliable = totals > np.repeat([each.least_weight for each in series], sizes)
        return centres + sums[:, :-1] / totals[:, None].clip(min=_RELIABLE), totals * reliable

    def _owners(self, places: Floats) -> Integers:
        """The nearest series within reach of each place, or else their number."""
        from scipy.spatial import KDTree

        centres = np.reshape([series.centre for series in self._series], (-1, places.shape[1]))
        _, owners = KDTree(centres).query(places, distance_upper_bound=self._radius)
        return np.asarray(owners, np.int16)

    def _new_series(self, places: Floats) -> list[Series]:
        from scipy.spatial import KDTree

        # A climb that has been long is likely to go on, so a smaller crowd then repays a series.
        crowd = max(self._cost // min(1 + self._shifts, 12), 4 * _SAMPLED)
        sample, square = places[:: crowd // _SAMPLED], self._radius**2
        sizes = KDTree(sample).query_ball_point(sample, self._radius, return_length=True)
        unserved, found = np.ones(len(sample), bool), []
        for index in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= _SAMPLED)]:
            if unserved[index]:
                members = unserved & (costs(sample[index, None], sample)[0] <= square)
                if members.sum() >= _SAMPLED:
                    found.append(centre := sample[members].mean(axis=0))
                    unserved &= costs(centre[None], sample)[0] > square
        return shared_out(self._series_at, found, (len(found) - 1) * self._making)
