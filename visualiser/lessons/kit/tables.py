"""Headings and cells, and a table's ever more compact forms."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from visualiser.lessons.kit.wording import grouped
from visualiser.model.picture.marks import Ink
from visualiser.model.picture.panel import Panel
from visualiser.model.picture.table import Cell


def heading(text: str) -> Cell:
    return Cell(text, bold=True)


def headings(*texts: str) -> list[Cell]:
    return [heading(text) for text in texts]


def grouped_header(*groups: tuple[str, Sequence[str]]) -> list[list[Cell]]:
    """Two rows: each group's title, over the names of its columns."""
    return [
        [Cell(title, Ink.MUTED, span=len(names)) for title, names in groups if names],
        [heading(name) for _, names in groups for name in names],
    ]


def count_cell(count: int) -> Cell:
    return Cell(grouped(count), value=float(count))


def given_cells(*cells: Cell) -> list[Cell]:
    """As a worksheet prints them, where it leaves the others blank."""
    return [cell._replace(given=True) for cell in cells]


def with_fallbacks(forms: Iterable[Panel]) -> Panel:
    """The fullest form comes first."""
    first, *others = forms
    return replace(first, fallbacks=others)
