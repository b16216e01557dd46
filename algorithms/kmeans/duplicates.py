"""Identical points always share a cluster, so a photograph's pixels are worked on by colour."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from algorithms.kmeans.measuring import blocks
from algorithms.numeric import Floats, Integers, frozen

_WORTHWHILE = 20_000  # points


@dataclass(frozen=True, eq=False)
class Rows:
    """Points in order of first appearance, each standing for some copies."""

    points: Floats
    copies: Floats
    row_of: Integers | None = None  # for each data point; None where each has its own row

    def count(self, rows: Integers) -> int:
        return int(self.copies.take(rows).sum())

    def first_point(self, row: int) -> int:
        return int(row if self.row_of is None else (self.row_of == row).argmax())


def merge_duplicates(points: Floats) -> Rows:
    """By hashing, with no sort. A collision merely leaves some copies unmerged."""
    count = len(points)
    if count < _WORTHWHILE or not _often_repeats(points):
        return Rows(np.ascontiguousarray(points), np.ones(count))
    bits = count.bit_length() + 2
    holders = np.full(2**bits, count, np.int32)  # the first point with each hash
    own, first = np.arange(count, dtype=np.int32), np.empty(count, np.intp)
    for block in blocks(*points.shape):
        slots = (_hashes(points[block]) >> np.uint64(64 - bits)).astype(np.intp)
        np.minimum.at(holders, slots, own[block])
        first[block] = holders.take(slots)
        collided = (points.take(first[block], axis=0) != points[block]).ravel().nonzero()[0]
        collided = collided // points.shape[1] + block.start
        first[collided] = collided
    kept = first == own
    row_of = frozen((kept.cumsum() - 1).take(first))
    return Rows(points.compress(kept, axis=0), np.bincount(row_of).astype(float), row_of)


def _often_repeats(points: Floats) -> bool:
    sample = np.sort(_hashes(points[:: len(points) // 4000]))
    return int((sample[1:] == sample[:-1]).sum()) > 10


def _hashes(points: Floats) -> NDArray[np.uint64]:
    bits = np.ascontiguousarray(points).view(np.uint64)
    factors = np.random.default_rng(0).integers(2**64, size=bits.shape[1], dtype=np.uint64)
    # Whole numbers differ only in their high bits, which a product alone would lose.
    return (bits ^ (bits >> np.uint64(32))) @ (factors | np.uint64(1))
