"""Each cluster's size and sum of coordinates, with no drift as points come and go."""

import numpy as np

from algorithms.numeric import Floats, Integers
from algorithms.progress import blocks

_BAND = np.uint64(0x7F << 56)  # the bits of a number's exponent that its band fixes


class Totals:
    """Coordinates are summed by band: those of one sign, within a factor of 2¹⁶.

    Each is split into a coarse part, on a grid where its band's sums are exact, and a remainder
    that is as short. So a value of 1e20 passes through a cluster and leaves no trace.
    The two parts are held as one complex number, so that one pass adds up both.
    """

    def __init__(self, k: int, points: Floats, count: int) -> None:
        """`count` includes the copies that `points` stand for."""
        used = np.zeros(256, bool)
        for block in blocks(*points.shape):
            used[_bands(points[block])] = True
        self.sizes = np.zeros(k)
        self._headroom = np.uint64((16 + count.bit_length() + 2) << 52)  # added to an exponent
        self._parts = np.zeros((used.sum(), points.shape[1], k), complex)
        self._starts = (used.cumsum() - 1) * self._parts[0].size  # of each band
        self._offsets = k * np.arange(points.shape[1])[:, None]

    def transfer(
        self, points: Floats, copies: Floats, left: Integers | None, joined: Integers
    ) -> None:
        columns = points.T.copy()
        starts = self._starts.take(_bands(columns)) + self._offsets
        rounders = ((columns.view(np.uint64) & _BAND) + self._headroom).view(np.float64)
        coarse, parts = (columns + rounders) - rounders, np.empty(columns.shape, complex)
        np.multiply(coarse, copies, out=parts.real)
        np.multiply(columns - coarse, copies, out=parts.imag)
        for labels, change in ((joined, np.add), (left, np.subtract)):
            if labels is not None:
                change.at(self._parts.ravel(), (starts + labels).ravel(), parts.ravel())
                change(self.sizes, np.bincount(labels, copies, len(self.sizes)), out=self.sizes)

    def summary(self) -> tuple[Floats, Floats, Floats]:
        """The sums, the means, and how much of the coordinates' mean size opposite signs cancel.

        The parts are divided apart, so that the mean of copies is exactly what they copy.
        """
        total, sizes = self._parts.sum(axis=0), np.maximum(self.sizes, 1.0)
        coarse, rest = total.real, total.imag
        cancelled = np.abs(self._parts.real).sum(axis=0) - np.abs(coarse)
        return (coarse + rest).T, (coarse / sizes + rest / sizes).T, (cancelled / sizes).T


def _bands(values: Floats) -> Integers:
    """The first byte of each number: its sign, and all but four bits of its exponent."""
    return (values.view(np.uint64) >> np.uint64(56)).view(np.int64)
