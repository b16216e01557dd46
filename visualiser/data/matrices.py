"""A grid read as a distance matrix: square or triangular, with or without names and diagonal."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.numeric import Booleans, Floats, Integers
from algorithms.refusal import Refused
from visualiser.data.grid import Grid, texts, tidy
from visualiser.data.limits import MARGIN, MAX_CELLS, MAX_MATRIX
from visualiser.data.numerals import (
    Mark,
    counts_up,
    is_number,
    is_word,
    missing,
    read_numerals,
    settle,
    values_of,
)
from visualiser.data.points import skipped_notes
from visualiser.data.sheet import Column, Sheet

_CROSSES = ("x", "X", "×", "*", "/", "\\")  # people strike the diagonal out


class FaultyMatrix(Refused):
    """Keeps what was read, so that the user can mend it."""

    def __init__(self, fault: Refused, square: Floats, names: list[str]) -> None:
        super().__init__(fault.template, **fault.values)
        self.square, self.names = square, names


@dataclass(frozen=True)
class _Frame:
    """One guess at what surrounds the distances."""

    top: int  # rows of titles
    header: list[str]  # empty if there is none
    labels: list[str]  # the first column, if it holds names


def read_matrix(grid: Grid, decimal: Mark | None) -> Sheet | None:
    """None unless it has the shape of a matrix; refused if it has, but is not a valid one."""
    widest = int(grid.widths.max())
    if len(grid) > min(widest, MAX_MATRIX) + MARGIN or len(grid) * widest > MAX_CELLS:
        return None
    inside = np.arange(widest) < grid.widths[:, None]
    filled = np.zeros(inside.shape, bool)
    filled[inside] = ~missing(grid.cells)
    for place in np.flatnonzero(np.strings.str_len(grid.cells) == 1):
        if grid.cells[place] in _CROSSES:
            row = np.searchsorted(grid.starts, place, "right") - 1
            filled[row, place - grid.starts[row]] = False
    indent = int(filled.any(axis=0).argmax()) if not grid.cells[grid.starts].any() else 0
    faults: list[Refused] = []
    for frame in _frames(grid, indent):
        first, left = frame.top + bool(frame.header), indent + bool(frame.labels)
        try:
            if sheet := _read(grid, frame, filled[first:, left:], first, left, decimal):
                return sheet
        except Refused as fault:
            faults.append(fault)
    if faults:
        raise faults[0]
    return None


def _frames(grid: Grid, indent: int) -> Iterator[_Frame]:
    for top in range(min(MARGIN, len(grid) - 1)):
        row = grid.row(top)[indent:]
        header = [tidy(cell) for cell in row if cell]
        firsts = [tidy(cell) for cell in grid.column(indent, slice(top, None)).tolist()]
        labels = firsts[1:]
        # Numbers are names only where both edges agree, or where they count the rows.
        mirrored = len(labels) > 1 and any(_agree(names, labels) for names in (header, header[1:]))
        named = mirrored or (_are_names(header[1:] or header) and _are_names(labels))
        if named and not _opens_diagonal(row, grid.row(top + 1)[indent:]):
            yield _Frame(top, header, labels)
        yield _Frame(top, [], [])
        if _are_names(header):
            yield _Frame(top, header, [])
        if _are_names(firsts):
            yield _Frame(top, [], firsts)
        words, numbers = sum(map(is_word, row)), sum(map(is_number, row))
        is_size = len(header) == 1 and header[0] == str(len(grid) - top - 1)
        if words <= numbers and not is_size and not (header and header[0].endswith(":")):
            return


def _opens_diagonal(row: list[str], below: list[str]) -> bool:
    """A bare matrix's first row and column agree too, but their corner is like its diagonal."""
    if len(below) < 2 or any(map(is_word, row[1:])):
        return False
    if is_number(row[0]):
        return len(row) == len(below) and not values_of([row[0], below[1]]).any()
    return row[0] == below[1] and not counts_up(values_of(row[1:]))


def _agree(header: list[str], labels: list[str]) -> bool:
    shifted = len(labels) > 2 and (header[1:] == labels[:-1] or header[:-1] == labels[1:])
    return header == labels or (shifted and len(header) == len(labels))


def _are_names(cells: list[str]) -> bool:
    return 2 * sum(map(is_word, cells)) > len(cells) or counts_up(values_of(cells))


def _read(
    grid: Grid, frame: _Frame, filled: Booleans, first: int, left: int, decimal: Mark | None
) -> Sheet | None:
    counts = filled.sum(axis=1)
    step = _triangle_step(filled, counts)
    if not step and not _is_square(filled):
        return None
    rows, columns = np.nonzero(filled)
    cells, lines = grid.cells[grid.starts[first + rows] + left + columns], grid.lines[first + rows]
    if 2 * sum(map(is_word, cells[: len(filled)].tolist())) > len(filled):
        return None
    settled = settle(read_numerals(cells), lines, grid, set(), decimal)
    if step:
        square = _from_triangle(settled.values, counts, step)
    else:
        square = _from_square(settled.values, filled)
    names = _names(frame, len(square), step)
    if names is None:
        return None
    if (unread := np.flatnonzero(np.isnan(settled.values))).size:
        raise Refused(
            "“{text}” on line {line} is not a number.",
            text=str(cells[unread[0]]),
            line=int(lines[unread[0]]),
        )
    if len(square) > MAX_MATRIX:
        raise Refused("A distance matrix can have at most {limit} rows.", limit=MAX_MATRIX)
    try:
        check_distances(square, names)
    except Refused as fault:
        raise FaultyMatrix(fault, square, names) from None
    blank = texts([""] * len(square))
    return Sheet(
        tuple(Column(n, "number", blank, square[i], settled.doubt) for i, n in enumerate(names)),
        np.arange(1, len(square) + 1),
        np.zeros(len(square), bool),
        (*skipped_notes(grid, list(range(frame.top))), *filter(None, [settled.note])),
        square,
        titled=bool(frame.header or frame.labels),
    )


def check_distances(square: Floats, names: list[str]) -> None:
    """NaN stands for a blank cell."""
    from algorithms.hierarchical import checked_matrix

    if (blank := np.isnan(square)).any():
        row, column = divmod(int(blank.argmax()), len(square))
        raise Refused(
            "The distance between {first} and {second} is missing.",
            first=names[row],
            second=names[column],
        )
    checked_matrix(square, names)


def _triangle_step(filled: Booleans, counts: Integers) -> int:
    """1 for a lower triangle, −1 for an upper one, else 0."""
    if counts.max(initial=0) < 2 and counts.tolist() not in ([0, 1], [1, 0]):
        return 0
    step = int(counts[1] - counts[0]) if len(counts) > 1 else 0
    if abs(step) != 1 or counts.min() > 1 or (np.diff(counts) != step).any():
        return 0
    begins = filled.argmax(axis=1)[counts > 0]
    ends = filled.shape[1] - filled[:, ::-1].argmax(axis=1)[counts > 0]
    unbroken = (ends - begins == counts[counts > 0]).all()
    return step if unbroken and (np.ptp(begins) == 0 or (step < 0 and np.ptp(ends) == 0)) else 0


def _is_square(filled: Booleans) -> bool:
    size = len(filled)
    used = np.flatnonzero(filled.any(axis=0))
    return size > 1 and len(used) > 0 and used[-1] == size - 1


def _from_triangle(values: Floats, counts: Integers, step: int) -> Floats:
    ends = np.cumsum(counts)
    edge = ends - 1 if step > 0 else ends - counts
    has_diagonal = counts.min() == 1 and not values[edge].any()
    size, gap = int(counts.max()) + (not has_diagonal), int(not has_diagonal)
    square = np.zeros((size, size))
    square[np.tril_indices(size, -gap) if step > 0 else np.triu_indices(size, gap)] = values
    return square + square.T


def _from_square(values: Floats, filled: Booleans) -> Floats:
    size = len(filled)
    square = np.full((size, size), np.nan)
    square[filled[:, :size]] = values
    np.fill_diagonal(square, np.nan_to_num(square.diagonal()))
    above = np.triu(np.ones((size, size), bool), 1)
    for half, other in ((above, above.T), (above.T, above)):
        if size > 2 and not square[half].any() and square[other].all():
            return np.asarray(square + square.T)  # a triangle padded with zeros
    return square


def _names(frame: _Frame, size: int, step: int) -> list[str] | None:
    """None if there are too many or too few for this size."""
    header, labels = frame.header, frame.labels
    if not header and not labels:
        return [str(i + 1) for i in range(size)]
    if len(labels) == size:
        across = header[-size:]
        if across != labels and sorted(across) == sorted(labels):
            raise Refused("The rows and the columns of the matrix are not in the same order.")
        return labels if not header or abs(len(header) - size) <= 1 else None
    if labels and header[-len(labels) :] == labels and len(header) == len(labels):
        raise Refused("The diagonal of a distance matrix must be zero or blank.")
    if step and len(labels) == size - 1:  # the edges each lack one name
        for across in (header, header[1:]):
            whole = across[:1] + labels if step > 0 else labels + across[-1:]
            if across and across in (whole, whole[:-1], whole[1:]) and whole[0] not in whole[1:]:
                return whole
    return header if not labels and len(header) == size else None
