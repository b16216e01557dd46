"""`stepscope inspect`: how a data file is read."""

import json
import sys
from pathlib import Path

from visualiser.data.description import describe
from visualiser.data.numerals import Mark
from visualiser.data.reading import read_file
from visualiser.data.selection import remarks, suggested


def inspect(path: Path, as_json: bool, matrix: bool | None, decimal: Mark | None = None) -> str:
    """With JSON the remarks go to standard error, so that equal tables print the same."""
    sheet = read_file(path, matrix, decimal)
    for column in sheet.columns:
        if column.doubt:
            raise column.doubt
    selection = suggested(sheet)
    if not as_json:
        return describe(sheet, selection)
    for remark in remarks(sheet, selection):
        print(remark, file=sys.stderr)
    rows = [[column.cell(row) for column in sheet.columns] for row in range(len(sheet))]
    return json.dumps({"kind": sheet.kind, "columns": sheet.titles, "rows": rows})
