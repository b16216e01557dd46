"""A reading in words, for the preview and for `stepscope inspect` alike."""

from algorithms.refusal import Refused
from visualiser.data.selection import Selection, check, remarks, sift
from visualiser.data.sheet import Column, Sheet
from visualiser.model.dataset import Dataset
from visualiser.model.language import explain, localised, tr, tr_count

_ROWS_SHOWN, _COLUMNS_SHOWN, _WIDEST = 10, 20, 24


def in_full(value: float) -> str:
    """A number with all its digits, as a table of data must show it."""
    return localised(f"{value:z.15g}")


def cell_text(column: Column, row: int) -> str:
    cell = column.cell(row)
    if cell is None:
        return "—"
    if column.doubt and column.cells[row]:
        return str(column.cells[row])
    return cell if isinstance(cell, str) else in_full(cell)


def summary(sheet: Sheet, selection: Selection) -> str:
    if sheet.kind == "matrix":
        return tr("A distance matrix of {n} objects.", n=len(sheet))
    count = int(sift(sheet, selection)[0].sum())
    if len(selection.columns) == 1:
        return tr_count("{n} point with one coordinate.", "{n} points with one coordinate.", count)
    return tr_count(
        "{n} point with {columns} coordinates.",
        "{n} points with {columns} coordinates.",
        count,
        columns=len(selection.columns),
    )


def use_of(selection: Selection, index: int) -> str:
    """What a column is used for."""
    if index in selection.columns:
        return tr("coordinate")
    if index == selection.classes:
        return tr("classes")
    return tr("names") if index == selection.names else tr("not used")


def describe(sheet: Sheet, selection: Selection) -> str:
    """The summary, the corner of the table, and the remarks."""
    try:
        check(sheet, selection)
        headline = summary(sheet, selection)
    except Refused as refusal:
        headline = explain(refusal)
    rows = range(min(len(sheet), _ROWS_SHOWN))
    more = ["…"] * (len(sheet) > _ROWS_SHOWN)
    is_matrix = sheet.kind == "matrix"
    table = [["", *sheet.titles[:_ROWS_SHOWN], *more]] if is_matrix else []
    for index, column in enumerate(sheet.columns[: _ROWS_SHOWN if is_matrix else _COLUMNS_SHOWN]):
        head = [column.title] if is_matrix else [column.title, f"({use_of(selection, index)})"]
        table.append([*head, *(cell_text(column, row) for row in rows), *more])
    if len(sheet.columns) > len(table) - is_matrix:
        table.append(["…"] * len(table[0]))
    lines = ["  ".join(row) for row in zip(*map(_aligned, table), strict=True)]
    return "\n".join([headline, "", *lines, "", *remarks(sheet, selection)]).rstrip()


def describe_material(data: Dataset, said: list[str]) -> str:
    """A picture's size, or the first documents; then the remarks."""
    if photo := data.photo:
        lines = [
            tr("A picture of {width} × {height} pixels.", width=photo.width, height=photo.height)
        ]
    else:
        names = [data.name(index) for index in range(min(len(data), _ROWS_SHOWN))]
        more = ["…"] * (len(data) > _ROWS_SHOWN)
        lines = [tr_count("{n} document.", "{n} documents.", len(data)), "", *names, *more]
    return "\n".join([*lines, "", *said]).rstrip()


def _aligned(cells: list[str]) -> list[str]:
    cut = [cell if len(cell) <= _WIDEST else cell[: _WIDEST - 1] + "…" for cell in cells]
    return [cell.rjust(max(map(len, cut))) for cell in cut]
