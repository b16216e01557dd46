"""Tables with every cell boxed, blank or filled in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, pairwise

import numpy as np

from visualiser.drawing.table import column_widths
from visualiser.drawing.text import text_width
from visualiser.export.worksheet.paper import HALF, WIDTH
from visualiser.lessons.kit.tables import heading, headings
from visualiser.model.language import number, shown, tr
from visualiser.model.picture.table import Cell, Table
from visualiser.model.space import Space

CELL_SIZE = 12
_SMALLEST_SIZE = 7
_PADDING = 9.0
_WRITING_HEIGHT, _READING_HEIGHT = 26.0, 20.0
_LEAST_BLANK = 40.0
_HANDWRITING = 1.15  # times as wide as print
_MOST_PAIRED_ROWS = 18  # a longer table stands alone
_MOST_PAIRED = 8  # columns
_MOST_UNBROKEN_ROWS = 12
_MOST_DECIMALS = 6

Line = Sequence[Cell]
_needs = partial(column_widths, size=CELL_SIZE, least=2.0 * CELL_SIZE, most=HALF, padding=_PADDING)


@dataclass(frozen=True, eq=False)
class Ruled:
    title: str
    head: Sequence[Line]
    body: Sequence[Line]
    needs: Sequence[float]  # the least width of each column
    row_height: float

    @property
    def narrow(self) -> bool:
        """Whether it can share the page's width with a neighbour."""
        fits = sum(self.needs) <= 1.08 * HALF and text_width(self.title, CELL_SIZE, True) <= HALF
        return fits and len(self.body) <= _MOST_PAIRED_ROWS and len(self.needs) <= _MOST_PAIRED

    @property
    def breakable(self) -> bool:
        """Whether it may go on over the page; a short table moves there whole."""
        return not self.narrow and len(self.body) > _MOST_UNBROKEN_ROWS

    @property
    def width(self) -> float:
        return HALF if self.narrow else WIDTH

    @property
    def size(self) -> int:
        """Of the text, which shrinks in a table of many columns."""
        share = min(self.width / sum(self.needs), 1.0)
        return max(int(CELL_SIZE * share + 0.3), _SMALLEST_SIZE)

    @property
    def widths(self) -> list[float]:
        spare = (self.width - sum(self.needs)) / len(self.needs)
        if spare >= 0:
            return [need + spare for need in self.needs]
        return [need * self.width / sum(self.needs) for need in self.needs]


def filled(title: str, table: Table) -> Ruled:
    return _printed(title, table.header, _body(table))


def blank(title: str, table: Table) -> Ruled:
    """Only what is given, with no mark."""
    body = _body(table)
    head = [[Cell("") if _is_answer(cell) else cell for cell in line] for line in table.header]
    needs = _needs([*head, *body])
    for column, cells in enumerate(zip(*body, strict=True)):
        if hidden := [cell.text for cell in cells if not cell.given]:
            room = _HANDWRITING * max(text_width(text, CELL_SIZE) for text in hidden) + _PADDING
            needs[column] = max(needs[column], room, _LEAST_BLANK)
    # One wide column among its like would show where the merged cluster goes.
    for first, after in pairwise(starts(table.header[-1])):
        needs[first:after] = [max(needs[first:after])] * (after - first)
    if any(map(_is_answer, table.header[-1])):
        needs = [1.25 * _LEAST_BLANK] * len(needs)
    body = [
        [cell._replace(mark=None) if cell.given else Cell("") for cell in line] for line in body
    ]
    return Ruled(title, head, body, needs, _WRITING_HEIGHT)


def aligned(tables: Sequence[Ruled]) -> list[Ruled]:
    """Tables with the same headings get the same columns."""
    kinds = [tuple(cell.text for cell in table.head[-1]) for table in tables]
    widest: dict[tuple[str, ...], list[float]] = {}
    for kind, table in zip(kinds, tables, strict=True):
        widest[kind] = list(map(max, widest.get(kind, table.needs), table.needs))
    return [replace(table, needs=widest[kind]) for kind, table in zip(kinds, tables, strict=True)]


def data_table(space: Space, class_labels: Sequence[str] = ()) -> Ruled:
    """The numbers that the algorithm works on; those of a number line run across the page."""
    data = space.data
    lines = [headings(tr("Point"), *map(shown, data.columns))]
    rescaled = space.scaled.scaling != "raw"
    decimals = [3 if rescaled else _exact_decimals(column) for column in space.points.T.tolist()]
    for index, point in enumerate(space.points.tolist()):
        values = (Cell(number(*pair)) for pair in zip(point, decimals, strict=True))
        lines.append([Cell(data.name(index), bold=True), *values])
    if class_labels:
        classes = [heading(tr("Class")), *(Cell(class_labels[c]) for c in data.classes.tolist())]
        lines = [[*line, cell] for line, cell in zip(lines, classes, strict=True)]
    if space.number_line:
        lines = [list(line) for line in zip(*lines, strict=True)]
    return _printed(tr("The data, rescaled") if rescaled else tr("The data"), lines[:1], lines[1:])


def starts(line: Line) -> list[int]:
    """The column at which each cell begins, then the one after the last."""
    return list(accumulate((cell.span for cell in line), initial=0))


def _exact_decimals(values: list[float]) -> int | None:
    """A student who is given rounded numbers cannot find the solution's."""
    for decimals in range(_MOST_DECIMALS + 1):
        if np.allclose(np.round(values, decimals), values, rtol=1e-13, atol=0):
            return decimals
    return _MOST_DECIMALS if max(map(abs, values)) >= 0.01 else None


def _printed(title: str, head: Sequence[Line], body: Sequence[Line]) -> Ruled:
    return Ruled(title, head, body, _needs([*head, *body]), _READING_HEIGHT)


def _body(table: Table) -> list[Line]:
    return [table.row(index).cells for index in range(table.length)]


def _is_answer(title: Cell) -> bool:
    """As is the name of a merged cluster."""
    return bool(title.points) and not title.given
