"""The two steps of an iteration, at a cost that follows what changes and not the whole data."""

import numpy as np

from algorithms.distances import SHORTEST, costs, lengths, squared_lengths
from algorithms.duplicates import distinct
from algorithms.events import Outcome
from algorithms.kmeans.events import Assign, End, Tie, Update
from algorithms.kmeans.fast.labelling import Labelling
from algorithms.kmeans.fast.totals import Totals
from algorithms.nearest import nearest, two_least
from algorithms.numeric import ROUNDING, Floats, Integers, Metric
from algorithms.progress import blocks, slices
from algorithms.rounding import BLUR, Frame, blur, same

_FEW = 5000  # numbers, below which adding up the inertia afresh costs nothing
_SOME = 300  # points, up to which the simplest way is the quickest


class Clusters:
    """The state of a run.

    A point's lead is how much nearer its centre is than the next. By the triangle inequality,
    it cannot change cluster until the centres have travelled that far, so it is not looked at.
    """

    def __init__(self, points: Floats, centres: Floats, metric: Metric) -> None:
        self._metric, self._frame, self._count = metric, Frame(points, centres), len(points)
        # Copies always share a cluster, so a photograph's pixels are worked on by colour.
        self._firsts: Integers = np.arange(len(points), dtype=np.int32)
        copies: Floats = np.ones(len(points))
        row_of = None
        if _often_repeat(points):
            self._firsts, row_of = distinct(points)
            points, copies = points.take(self._firsts, axis=0), np.bincount(row_of).astype(float)
        self._points, self._copies = np.ascontiguousarray(self._frame.enter(points)), copies
        self._squares = squared_lengths(self._points)
        self._centres = self._frame.enter(centres)
        self._history = [self._centres]
        self._blurs = self._frame.blur(self._centres)
        self._hidden = 0.0  # the most blur that a centre has beyond what its size suggests
        self._iteration = 0
        self._labels = np.full(len(self._points), -1, np.int16)
        self._labelling = Labelling(self._labels, row_of)
        self._travelled = 0.0  # the most that any lead can have shrunk
        self._due = np.zeros(len(self._labels))  # the `_travelled` that uses up each row's lead
        self._totals = Totals(len(centres), self._points, self._count)
        self._inertia = 0.0
        self._recounted = 0.0  # the inertia when it was last added up afresh

    def assign_points(self) -> Assign:
        """Each point joins the nearest centre; a tie goes to the lower-numbered one."""
        self._iteration += 1
        doubtful = (self._due <= self._travelled * (1 + 1e-12) + self._hidden).nonzero()[0]
        labels, tied = np.empty(len(doubtful), np.int16), doubtful[:0]
        for block in blocks(len(doubtful), max(len(self._centres), self._points.shape[1] // 4)):
            rows = doubtful[block]
            labels[block], leads = self._screen(rows, expand=len(rows) > _SOME)
            self._due[rows] = leads + self._travelled
            if len(close := (leads <= self._hidden).nonzero()[0]):
                least = nearest(self._points[rows[close]], self._centres, self._metric, self._blurs)
                labels[block][close], self._due[rows[close]] = least.argmax(axis=1), 0.0
                tied = np.append(tied, rows[close[least.sum(axis=1) > 1]])
        differs = (labels != self._labels.take(doubtful)).nonzero()[0]
        changed, joined = doubtful.take(differs), labels.take(differs)
        for block in blocks(len(changed), 4 * self._centres.shape[1]):
            self._transfer(changed[block], joined[block])
        self._labelling = self._labelling.after(changed, self._labels)
        self._settle_inertia()
        first_tie = self._tie_at(tied[self._firsts[tied].argmin()]) if len(tied) else None
        counts = self._points_in(changed), self._points_in(tied)
        return Assign(*self._standing(), *counts, first_tie, self._blurs + blur(self._frame.origin))

    def move_centres(self) -> Update:
        """Each centre moves to the mean of its points; one with no point stays."""
        before, sizes = self._centres, self._totals.sizes[:, None]
        sums, means, cancelled = self._totals.summary()
        hidden, filled = BLUR * cancelled, sizes > 0
        zero = np.abs(means) <= hidden  # 0.1 + 0.2 − 0.3
        sums[zero] = means[zero] = 0.0
        self._centres = np.where(filled, means, before)
        self._history.append(self._centres)
        blurs = np.where(filled, self._frame.blur(means) + hidden, self._blurs)
        moves = self._centres - before
        shifts = lengths(moves, self._metric)
        self._travel(sum(sorted(shifts.tolist())[-2:]))  # its own centre and one other
        if self._iteration == 1:  # a start that is the mean on paper; later ones are means exactly
            shifts[(np.abs(moves) <= blurs + self._blurs).all(axis=1)] = 0.0
        self._blurs = blurs
        self._hidden = max(2 * max(hidden.sum(axis=1).tolist()), self._hidden * (not filled.all()))
        self._inertia -= float((sizes * moves**2).sum())  # Huygens' theorem
        self._settle_inertia()
        origin = self._frame.origin
        return Update(*self._standing(), before + origin, sums + sizes * origin, shifts)

    def repeats(self) -> int | None:
        """An earlier iteration that left the centres where they are; the start is 0."""
        earlier = enumerate(self._history[:-1])
        return next((i for i, old in earlier if np.array_equal(old, self._centres)), None)

    def end(self, outcome: Outcome) -> End:
        return End(*self._standing(), outcome, self.repeats() if outcome == "cycling" else None)

    def _standing(self) -> tuple[Floats, int, Labelling, Integers, float]:
        """The fields of a `Clustered` event."""
        centres, sizes = self._centres + self._frame.origin, self._totals.sizes.astype(int)
        return centres, self._iteration, self._labelling, sizes, self._inertia

    def _points_in(self, rows: Integers) -> int:
        return len(rows) if len(self._labels) == self._count else int(self._copies[rows].sum())

    def _travel(self, length: float) -> None:
        self._travelled += length
        if length < 1e-9 * self._travelled:  # after a remote centre's leap, the sum would drown it
            self._travelled = self._due[:] = 0.0

    def _screen(self, rows: Integers, expand: bool) -> tuple[Integers, Floats]:
        """Each point's likely centre, and its lead beyond all that rounding could do.

        The expanded square, x² − 2x·c + c², is quick, but can be out by `error` times c² plus the
        result. The leads that this swallows are measured again, from differences.
        """
        points, centres = _at(self._points, rows), self._centres
        error, doubts = ROUNDING * points.shape[1], 4 * self._blurs.sum(axis=1) + SHORTEST
        if expand := expand and self._metric == "euclidean":
            table, squares = -2 * centres @ points.T, squared_lengths(centres)
            table += (1 - error) * squares[:, None]  # so that no centre seems farther than it is
            doubts += np.sqrt(2 * error * squares)
            labels, best = two_least(table)
            best += _at(self._squares, rows)
            np.abs(best, out=best)  # a negative second leaves no lead
        else:
            labels, best = two_least(costs(centres, points, self._metric))
        least, leads = np.sqrt(best, out=best) if self._metric == "euclidean" else best
        leads *= 1 - 2 * error
        leads -= least + doubts.take(labels)
        if expand and len(close := (leads <= self._hidden).nonzero()[0]):
            labels[close], leads[close] = self._screen(rows[close], expand=False)
        return labels, leads

    def _tie_at(self, row: int) -> Tie:
        least = nearest(self._points[[row]], self._centres, self._metric, self._blurs)
        return Tie(int(self._firsts[row]), tuple(np.flatnonzero(least).tolist()))

    def _transfer(self, rows: Integers, joined: Integers) -> None:
        points, copies = _at(self._points, rows), _at(self._copies, rows)
        left = self._labels.take(rows) if self._iteration > 1 else None
        self._totals.transfer(points, copies, left, joined)
        self._labels[rows] = joined
        if self._points.size >= _FEW:
            self._inertia += self._inertia_of(points, copies, joined)
            self._inertia -= 0.0 if left is None else self._inertia_of(points, copies, left)

    def _inertia_of(self, points: Floats, copies: Floats, labels: Integers) -> float:
        gaps = self._centres.take(labels, axis=0)
        gaps -= points
        return float((copies @ np.square(gaps, out=gaps)).sum())

    def _settle_inertia(self) -> None:
        """Add it up afresh once it has fallen so far that the subtractions have cost digits."""
        points, copies = self._points, self._copies
        self._recounted = max(self._recounted, self._inertia)
        if points.size < _FEW or self._inertia < self._recounted / 1000:
            self._recounted = self._inertia = sum(
                self._inertia_of(points[block], copies[block], self._labels[block])
                for block in blocks(*points.shape)
            )
        if self._inertia <= 4 * self._count * np.vdot(self._blurs, self._blurs) and all(
            same(points[block], self._centres[self._labels[block]]).all()
            for block in slices(len(points), 500)
        ):
            self._inertia = 0.0


def _often_repeat(points: Floats) -> bool:
    if len(points) < 20_000:
        return False
    keys = points[:: 1 + len(points) // 4000] @ np.log(np.pi + np.arange(points.shape[1]))
    return bool(np.count_nonzero(np.diff(np.sort(keys)) == 0) > 10)


def _at(values: Floats, rows: Integers) -> Floats:
    """These rows, which are in order. At first they are all the rows, and need no copy."""
    first, last = rows.item(0), rows.item(-1)
    return values[first : last + 1] if last - first < len(rows) else values.take(rows, axis=0)
