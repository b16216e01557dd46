"""Tables as plain data, for the screen, figures, LaTeX, Markdown and CSV alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from visualiser.model.language import number
from visualiser.model.parameters.edit import Edit
from visualiser.model.picture.marks import Colour, Ink


class Cell(NamedTuple):
    text: str
    colour: Colour = Ink.TEXT
    bold: bool = False
    mark: Literal["found", "used"] | None = None  # the step's result; an operand of it
    value: float | None = None  # the number in full, where the text is one
    span: int = 1  # columns covered, in a header
    points: frozenset[int] = frozenset()  # the data points that it stands for when pointed at
    click: Callable[[], Edit] | None = None
    given: bool = False  # printed on a worksheet, where other body cells are left blank

    @classmethod
    def of(
        cls,
        value: float,
        decimals: int | None = None,
        colour: Colour = Ink.TEXT,
        bold: bool = False,
        mark: Literal["found", "used"] | None = None,
    ) -> Self:
        return cls(number(value, decimals), colour, bold, mark, float(value))


@dataclass(frozen=True, slots=True)
class Row:
    cells: Sequence[Cell]
    points: frozenset[int] = frozenset()  # it lights up with these points, and they with it


@dataclass(frozen=True, eq=False)
class Table:
    """Rows are made on demand, so a table of a million rows costs only those in sight."""

    header: Sequence[Sequence[Cell]]
    length: int
    row: Callable[[int], Row]
    current: int | None = None  # the row that is tinted and kept in sight
    row_of: Callable[[int], int | None] | None = None  # where to scroll for a point pointed at

    @classmethod
    def of(
        cls, header: Sequence[Sequence[Cell]], rows: Sequence[Row], current: int | None = None
    ) -> Self:
        return cls(header, len(rows), rows.__getitem__, current)
