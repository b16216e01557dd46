"""The two steps of an iteration, at a cost that follows what changes and not the whole data."""

import numpy as np

from algorithms.kmeans.duplicates import merge_duplicates
from algorithms.kmeans.events import Assign, Tie, Update
from algorithms.kmeans.labelling import Labelling
from algorithms.kmeans.measuring import Ruler, blocks
from algorithms.numeric import ROUNDING, Booleans, Floats, Integers, frozen

_FEW = 5000  # numbers, below which adding up the inertia afresh costs nothing


class Clusters:
    """The state of a run.

    A point's lead is how much nearer its centre is than the next. By the triangle inequality,
    it cannot change cluster until the centres have travelled that far, so it is not looked at.
    """

    def __init__(self, points: Floats, centres: Floats, ruler: Ruler) -> None:
        self._rows = merge_duplicates(points)
        self._ruler = ruler
        self._centres = centres
        self._iteration = 0
        self._labels = np.full(len(self._rows.points), -1, np.int16)
        self._labelling = Labelling(self._labels, self._rows.row_of)
        self._travelled = 0.0  # the most that any lead can have shrunk since the start
        self._due = np.zeros(len(self._labels))  # the `_travelled` that uses up each row's lead
        self._totals = _Totals(len(centres), ruler.reach * len(points))
        self._inertia = 0.0
        self._recounted = 0.0  # the inertia when it was last added up afresh

    def standing(self) -> tuple[Floats, int, Labelling, Integers, float]:
        """The fields of a `Clustered` event."""
        sizes = frozen(self._totals.sizes.astype(int))
        return self._centres, self._iteration, self._labelling, sizes, self._inertia

    def assign_points(self) -> Assign:
        """Each point joins the nearest centre; a tie goes to the lower-numbered one."""
        self._iteration += 1
        doubtful = (self._due <= self._travelled * (1 + 1e-9)).nonzero()[0]
        nearest, ties = np.empty(len(doubtful), np.int16), np.empty(len(doubtful), bool)
        for block in blocks(len(doubtful), max(self._centres.shape)):
            rows = doubtful[block]
            nearest[block], leads = self._nearest(self._rows.points.take(rows, axis=0))
            ties[block] = leads <= 0
            self._due[rows] = leads + (self._travelled - 2 * self._ruler.slack)
        differs = (nearest != self._labels.take(doubtful)).nonzero()[0]
        changed, joined = doubtful.take(differs), nearest.take(differs)
        for block in blocks(len(changed), 4 * self._centres.shape[1]):
            self._transfer(changed[block], joined[block])
        self._labelling = self._labelling.after(changed, self._labels)
        self._settle_inertia()
        tied = doubtful[ties]
        first_tie = self._tie_at(tied[0]) if len(tied) else None
        return Assign(
            *self.standing(), self._rows.count(changed), self._rows.count(tied), first_tie
        )

    def move_centres(self) -> Update:
        """Each centre moves to the mean of its points; one with no point stays."""
        ruler, before, sizes = self._ruler, self._centres, self._totals.sizes[:, None]
        sums = self._totals.sums()
        sums[np.abs(sums) <= ROUNDING * ruler.reach * sizes] = 0.0  # 0.1 + 0.2 − 0.3
        means = (sums / np.maximum(sizes, 1)).clip(ruler.low, ruler.high)
        self._centres = frozen(np.where(sizes > 0, means, before))
        shifts = ruler.between(self._centres, before)
        self._travelled += float(np.sort(shifts)[-2:].sum())  # its own centre and one other
        if self._iteration == 1:  # a start that is the mean on paper; later ones are means exactly
            shifts[shifts <= ruler.slack] = 0.0
        self._inertia -= float((sizes * (self._centres - before) ** 2).sum())  # Huygens' theorem
        self._settle_inertia()
        return Update(*self.standing(), before, frozen(sums), frozen(shifts))

    def _nearest(self, points: Floats) -> tuple[Integers, Floats]:
        """Each point's centre, and its lead beyond rounding, which is 0 or less in a tie."""
        ruler = self._ruler
        costs = ruler.costs(self._centres, points)
        least = costs.min(axis=0)
        nearest = _first_true(costs == least)
        costs.ravel()[nearest * np.intp(len(points)) + np.arange(len(points))] = np.inf
        leads = ruler.length(costs.min(axis=0)) - ruler.tied_up_to(ruler.length(least))
        if (tied := leads <= 0).any():
            nearest[tied] = ruler.compared(self._centres, points[tied])[1].argmax(axis=1)
        return nearest, leads

    def _tie_at(self, row: int) -> Tie:
        _, least = self._ruler.compared(self._centres, self._rows.points[[row]])
        return Tie(self._rows.first_point(row), tuple(np.flatnonzero(least).tolist()))

    def _transfer(self, rows: Integers, joined: Integers) -> None:
        points, copies = self._rows.points.take(rows, axis=0), self._rows.copies.take(rows)
        left = self._labels.take(rows) if self._iteration > 1 else None
        self._totals.transfer(points, copies, left, joined)
        self._inertia += self._inertia_of(points, copies, joined)
        if left is not None:
            self._inertia -= self._inertia_of(points, copies, left)
        self._labels[rows] = joined

    def _inertia_of(self, points: Floats, copies: Floats, labels: Integers) -> float:
        gaps = points - self._centres.take(labels, axis=0)
        gaps *= gaps
        return float((copies @ gaps).sum())

    def _settle_inertia(self) -> None:
        """Add it up afresh once it has fallen so far that the subtractions have cost digits."""
        points, copies = self._rows.points, self._rows.copies
        self._recounted = max(self._recounted, self._inertia)
        if points.size < _FEW or self._inertia < self._recounted / 1000:
            self._recounted = self._inertia = sum(
                self._inertia_of(points[block], copies[block], self._labels[block])
                for block in blocks(*points.shape)
            )
        if self._inertia <= self._ruler.slack**2:
            self._inertia = 0.0


def _first_true(mask: Booleans) -> Integers:
    """Like `argmax(axis=0)`, which is ten times slower across rows."""
    countdown = np.arange(len(mask) - 1, -1, -1, dtype=np.uint8)[:, None]
    first: Integers = countdown[0] - (mask.view(np.uint8) * countdown).max(axis=0)
    return first


class _Totals:
    """Each cluster's size and sum of coordinates, with no drift as points come and go.

    A coordinate is split into a coarse part, on a grid where every sum is exact, and a remainder
    so small that its own rounding never shows.
    """

    def __init__(self, k: int, largest_sums: Floats) -> None:
        self.sizes = np.zeros(k)
        self._rounder = np.ldexp(4.0, np.frexp(largest_sums)[1])[:, None]
        self._parts = np.zeros((2, len(largest_sums), k))
        self._offsets = np.arange(0, self._parts.size, k).reshape(2, -1, 1)

    def transfer(
        self, points: Floats, copies: Floats, left: Integers | None, joined: Integers
    ) -> None:
        columns = points.T.copy()
        coarse = (columns + self._rounder) - self._rounder
        parts = (np.array([coarse, columns - coarse]) * copies).ravel()
        for labels, change in ((joined, np.add), (left, np.subtract)):
            if labels is not None:
                sums = np.bincount((self._offsets + labels).ravel(), parts, self._parts.size)
                change(self._parts, sums.reshape(self._parts.shape), out=self._parts)
                change(self.sizes, np.bincount(labels, copies, len(self.sizes)), out=self.sizes)

    def sums(self) -> Floats:
        sums: Floats = (self._parts[0] + self._parts[1]).T
        return sums
