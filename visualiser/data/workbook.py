"""Spreadsheet files (xlsx, xls, ods) to cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace

from algorithms.refusal import Refused
from visualiser.data.grid import Grid, cells_of, grid_of, tidy
from visualiser.data.limits import MARGIN, check_bytes, check_extent
from visualiser.data.numerals import beyond_doubt, read_numerals

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def split_workbook(data: bytes, page: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of a sheet (by default the first with numbers), its name, and every name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            _check_unpacked_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        pages = tuple(
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )
        if not pages:
            raise Refused("There is no data to read.")
        for name in [page] if page else pages:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            top = sheet.to_python(nrows=MARGIN)
            if any(isinstance(cell, int | float) for row in top for cell in row):
                break
        else:
            sheet = book.get_sheet_by_name(page or pages[0], load_merged_cells=False)
        check_extent(sheet.height, sheet.height * sheet.width)
        first = sheet.start[0] + 1 if sheet.start else 1
        return _grid(sheet.to_python(), first), sheet.name, pages
    except Refused:
        raise
    except (CalamineError, *_DAMAGE):
        raise Refused(
            "This file is not a spreadsheet that can be read: it may be damaged, or protected "
            "by a password. Save it again as xlsx, ods or CSV."
        ) from None


def _check_unpacked_size(data: bytes) -> None:
    """The library lays a sheet out in full, so one stray cell far away can exhaust memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                with archive.open(name) as member:
                    last = _LAST_CELL.search(member.read(4096))
                if last:
                    width = sum((c - 64) * 26**i for i, c in enumerate(reversed(last[1])))
                    check_extent(int(last[2]), int(last[2]) * width)


def _grid(rows: Sequence[Sequence[object]], first: int) -> Grid:
    """Only numbers that were typed as text can tell which decimal mark such numbers use."""
    typed = (cell for row in rows for cell in row if isinstance(cell, str) and cell[-1:].isdigit())
    marked = [tidy(cell) for cell in typed if "." in cell or "," in cell]
    written = (
        [beyond_doubt(cell) if isinstance(cell, float) else tidy(str(cell)) for cell in row]
        for row in rows
    )
    grid = grid_of(enumerate(written, first), first + len(rows))
    return replace(grid, marks=read_numerals(cells_of(marked)).proven)
