"""The distances between the points, whether measured or given as a matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from algorithms.distances import costs, distances, has_minute, lengths
from algorithms.numeric import LARGEST, ROUNDING, Floats, Integers, Metric, as_points
from algorithms.progress import blocks
from algorithms.refusal import Refused
from algorithms.rounding import Frame

_MATRIX_ROUNDING = 1e-12  # a matrix may come from a longer computation than ours


def checked_matrix(square: ArrayLike, names: Sequence[str] | None = None) -> Floats:
    """The distance matrix as an array, or a refusal that names its first bad cell."""
    try:
        matrix = np.asarray(square, dtype=np.float64)
    except (TypeError, ValueError):
        matrix = np.empty(0)
    if matrix.ndim != 2 or not 0 < len(matrix) == matrix.shape[1]:
        raise Refused("A distance matrix must be a square table of numbers.")
    for rows in blocks(len(matrix), len(matrix)):
        cells, mirror = matrix[rows], matrix[:, rows].T
        good = (cells >= 0) & (cells <= LARGEST)
        with np.errstate(invalid="ignore", over="ignore"):
            # A cell whose mirror image is bad in itself is not the one to blame.
            uneven = np.abs(cells - mirror) > _MATRIX_ROUNDING / 2 * cells
        good &= ~(uneven & (mirror >= 0) & (mirror <= LARGEST))
        np.fill_diagonal(good[:, rows], cells[:, rows].diagonal() == 0)
        if not good.all():
            row, column = np.argwhere(~good)[0]
            raise _bad_cell(matrix, rows.start + row, column, names)
    return matrix


def _bad_cell(matrix: Floats, i: int, j: int, names: Sequence[str] | None) -> Refused:
    row, column = (str(index + 1) if names is None else names[index] for index in (i, j))
    value = float(matrix[i, j])
    if not abs(value) <= LARGEST:
        return Refused(
            "The cell in row {row}, column {column} must hold a number from 0 to 1e100.",
            row=row,
            column=column,
        )
    if value < 0:
        return Refused(
            "The cell in row {row}, column {column} holds {value}, "
            "but a distance cannot be negative.",
            row=row,
            column=column,
            value=value,
        )
    if i == j:
        return Refused(
            "The cell in row {row}, column {row} holds {value}, but the diagonal must be 0.",
            row=row,
            value=value,
        )
    return Refused(
        "The matrix must be symmetric, but row {row}, column {column} holds {value} "
        "and row {column}, column {row} holds {mirror}.",
        row=row,
        column=column,
        value=value,
        mirror=float(matrix[j, i]),
    )


@dataclass(frozen=True, eq=False)
class DistanceSource:
    rows: Floats  # coordinates from any origin, or the square matrix
    metric: Metric | None  # None for a matrix
    blurs: Floats  # of the coordinates
    rounding: float  # what a length can lose besides, relatively
    minute: bool = False  # whether some lengths may be too short to square

    @classmethod
    def of_points(cls, points: ArrayLike, metric: Metric) -> Self:
        given = as_points(points)
        frame = Frame(given)
        rows = frame.enter(given)
        exact = (given == given.round()) & (np.abs(given) <= 2**53)
        return cls(rows, metric, frame.blur(rows) * ~exact, ROUNDING / 2, has_minute(rows))

    @classmethod
    def of_matrix(cls, checked: Floats) -> Self:
        return cls(checked, None, np.zeros((len(checked), 0)), _MATRIX_ROUNDING / 2)

    @classmethod
    def of_input(cls, rows: ArrayLike, metric: Metric, is_matrix: bool) -> Self:
        return cls.of_matrix(checked_matrix(rows)) if is_matrix else cls.of_points(rows, metric)

    def __len__(self) -> int:
        return len(self.rows)

    def between(self, these: Integers, those: Integers) -> Floats:
        """From each of these points (rows) to each of those (columns)."""
        if self.metric is None:
            if 4 * len(those) > len(self):  # whole rows are quicker to copy than cells to find
                return self.rows[these].take(those, axis=1)
            return self.rows[these[:, None], those]
        here, there = self.rows.take(these, axis=0), self.rows.take(those, axis=0)
        if self.minute:
            return distances(here, there, self.metric)
        table = costs(here, there, self.metric, long_run=len(self) >= 500)
        return np.sqrt(table, out=table) if self.metric == "euclidean" else table

    def row(self, this: int, those: Integers) -> Floats:
        """The same from one point."""
        found: Floats = (
            self.between(np.array([this]), those)[0] if self.metric else self.rows[this].take(those)
        )
        return found

    def paired(self, these: Integers, those: Integers) -> Floats:
        """From each of these points to the matching one of those. Not for a matrix."""
        gaps = self.rows.take(these, axis=0) - self.rows.take(those, axis=0)
        return lengths(gaps, self.metric or "euclidean")

    def slacks(self, these: Integers | int, those: Integers | int, apart: Floats) -> Floats:
        """Of the lengths between matching points. A column that they share adds none."""
        if self.metric is None:
            return self.rounding * apart
        blurs = (self.blurs[these] + self.blurs[those]) * (self.rows[these] != self.rows[those])
        slacks: Floats = blurs.sum(axis=-1) + self.rounding * apart
        return slacks

    def extreme_pair(self, these: Integers, those: Integers, farthest: bool) -> tuple[int, int]:
        """One of these points and one of those, as near or as far apart as can be."""
        found = []
        for rows in blocks(len(these), len(those)):
            block = self.between(these[rows], those)
            i, j = divmod(int(block.argmax() if farthest else block.argmin()), len(those))
            found.append((-block[i, j] if farthest else block[i, j], these[rows][i], those[j]))
        _, this, that = min(found)
        return int(this), int(that)
