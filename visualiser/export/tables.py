"""Tables as LaTeX, Markdown, CSV and HTML. Lines are made one at a time, as a table can be huge."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import zip_longest

from algorithms.progress import report
from algorithms.refusal import Refused
from visualiser.export.latex import latex_cell, latex_text
from visualiser.export.steps import chosen_steps
from visualiser.lessons.api.run import Moment
from visualiser.model.language import region, tr
from visualiser.model.picture.table import Cell, Row, Table
from visualiser.scenes.runs import SceneRuns

MOST_CELLS = 10_000_000
LATEX_ROWS = 40  # a tabular cannot break across pages, so a longer one goes on in another
_LINE, _GUTTER, _WRAPPED = 66, 2.4, 16  # in characters: an article's line, and a wrapped cell
# Small print, which is scaled down further if the document loads graphicx.
_SHRUNK = (
    "{\\scriptsize\\setlength{\\tabcolsep}{2pt}\\providecommand{\\resizebox}[3]{#3}%\n"
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n"
)
_FORMULA = re.compile(r"\s*([=@]|[-+](?!\d+\Z))")  # but a class named -1 is only a number

Titled = tuple[str, Table]


def at_most(cells: int, tables: Iterable[Titled], refusal: Refused) -> list[Titled]:
    """They are counted before any is written, and no further than the limit."""
    kept = []
    for title, table in tables:
        report()
        cells -= table.length and table.length * len(table.row(0).cells)
        if cells < 0:
            raise refusal
        kept.append((title, table))
    return kept


def titled_tables(runs: SceneRuns) -> Iterator[Titled]:
    runs.finished()  # raises why there is none
    for index, side in enumerate(runs.sides):
        for title, table in side.tables():
            yield f"{runs.title(index)} · {title}" if runs.comparing else title, table


def requested_tables(runs: SceneRuns, steps: str) -> Iterator[Titled]:
    """Those of the whole run, or those that are shown at the chosen steps."""
    if steps in ("", "all"):
        return titled_tables(runs)
    runs.finished()  # raises why there is none
    found = [
        (" · ".join([tr("Step {i}", i=step), *[runs.title(index)] * runs.comparing, title]), table)
        for step in chosen_steps(steps, "tables", runs)
        for index, side in enumerate(runs.sides)
        for panel in side.panels(Moment(step))
        for title, table in panel.tables()
    ]
    if not found:
        raise Refused(
            "No table is shown at that step. Leave the step out for those of the whole run."
        )
    return iter(found)


def table_lines(tables: Iterable[Titled], form: str) -> Iterator[str]:
    """The tables in one of the `WRITERS`' forms, with a blank line between two."""
    too_many = Refused(
        "These tables have more than {most} cells. Export those of one step, or only the "
        "results, or use a sample of the points.",
        most=MOST_CELLS,
    )
    for index, (title, table) in enumerate(at_most(MOST_CELLS, tables, too_many)):
        if index:
            yield "\n"
        yield from WRITERS[form](title, table)


def _body(table: Table) -> Iterator[Sequence[Cell]]:
    for index in range(table.length):
        report()
        yield table.row(index).cells


def column_titles(table: Table) -> list[str]:
    """The header as one line, for the forms that cannot span columns."""
    lines = [[cell.text for cell in cells for _ in range(cell.span)] for cells in table.header]
    return [" ".join(filter(None, column)) for column in zip(*lines, strict=True)]


def _stands_out(cell: Cell) -> bool:
    return bool(cell.text) and (cell.bold or cell.mark == "found")


def _tabular(table: Table) -> Iterator[str]:
    """Too wide a table has its columns numbered, then its long cells wrapped, then is shrunk."""
    if _excess(_widths(table)) > 0:
        table = _numbered(table)
    widths = _widths(table)
    long = [width for width in widths if width > _WRAPPED]
    room = max((sum(long) - _excess(widths)) / len(long), _WRAPPED) if long else 0
    wraps = [_excess(widths) > 0 and width > room > 0 for width in widths]
    columns = "".join(f"p{{{room / 2:.1f}em}}" if wrapped else "c" for wrapped in wraps)
    row = partial(_latex_row, wraps=wraps)
    header = "".join(map(row, table.header))
    start = f"\\begin{{tabular}}{{{columns}}}\n\\hline\n" + (header and header + "\\hline\n")
    end = "\\hline\n\\end{tabular}\n"
    if _excess([room if wrapped else w for w, wrapped in zip(widths, wraps, strict=True)]) > 1:
        start, end = _SHRUNK + start, end[:-1] + "}}\n"
    yield start
    for index, cells in enumerate(_body(table)):
        if index and index % LATEX_ROWS == 0:
            yield f"{end}\n\\noindent\n{start}"
        yield row(cells)
    yield end


def _widths(table: Table) -> list[float]:
    """In characters, going by the first rows and the last."""
    rows = {*range(table.length)[:LATEX_ROWS], *range(table.length)[-1:]}
    lines = [*table.header, *(table.row(index).cells for index in rows)] or [[Cell("")]]
    lengths = ([len(c.text) / c.span for c in cells for _ in range(c.span)] for cells in lines)
    return list(map(max, zip_longest(*lengths, fillvalue=0.0)))


def _excess(widths: Sequence[float]) -> float:
    return sum(widths) + _GUTTER * len(widths) - _LINE


def _numbered(table: Table) -> Table:
    """A matrix's columns refer to its rows by number. Any other table is left as it is."""
    names = [cell.text for cell in table.header[0][1:]] if len(table.header) == 1 else []
    rows = [table.row(i).cells for i in range(table.length)] if len(names) == table.length else []
    if not rows or names != [cells[0].text for cells in rows] or max(map(len, names)) <= 4:
        return table
    numbers = [Cell(f"[{i + 1}]", bold=True) for i in range(len(rows))]
    body = [
        Row([name._replace(text=f"{number.text} {name.text}"), *cells])
        for number, (name, *cells) in zip(numbers, rows, strict=True)
    ]
    return Table.of([[Cell(""), *numbers]], body)


def _latex_row(cells: Sequence[Cell], wraps: Sequence[bool]) -> str:
    written, column = [], 0
    for cell in cells:
        text = latex_cell(cell.text, _stands_out(cell), cell.mark == "found")
        if cell.span > 1:
            text = rf"\multicolumn{{{cell.span}}}{{c}}{{{text}}}"
        elif wraps[column]:
            text = re.sub(r"(?<![\\\d]),|,(?!\d)", r",\\allowbreak{}", text)
            text = rf"\raggedright {text}"
        written.append(text)
        column += cell.span
    return " & ".join(written) + (" \\tabularnewline\n" if wraps[-1] else " \\\\\n")


def _latex(title: str, table: Table) -> Iterator[str]:
    yield f"\\medskip\\noindent\\textbf{{{latex_text(title)}}}\\par\\nopagebreak\\noindent\n"
    yield from _tabular(table)


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(text.splitlines()))


def _markdown(title: str, table: Table) -> Iterator[str]:
    def written(cell: Cell) -> str:
        text = _markdown_text(cell.text)
        return f"**{text.strip()}**" if _stands_out(cell) else text

    titles = column_titles(table)
    yield f"**{_markdown_text(title)}**\n\n"
    yield f"| {' | '.join(map(_markdown_text, titles))} |\n"
    yield "|" + ":-:|" * len(titles) + "\n"
    for cells in _body(table):
        yield f"| {' | '.join(map(written, cells))} |\n"


def spreadsheet_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula."""
    return "'" + text if _FORMULA.match(text) else text


def spreadsheet_number(value: float, digits: str = "") -> str:
    written = format(value + 0.0, digits).removesuffix(".0")
    return written.replace(".", ",") if region().decimal_comma else written


def csv_lines(rows: Iterable[Iterable[object]], separator: str = "") -> str:
    separator = separator or region().separator
    lines = io.StringIO()
    csv.writer(lines, delimiter=separator).writerows(rows)
    return lines.getvalue().replace("\r\n", "\n")


def _field(cell: Cell) -> str:
    if cell.value is None:
        return spreadsheet_text(cell.text)
    return spreadsheet_number(cell.value, ".15g")  # all that a spreadsheet keeps


def _separated(table: Table, separator: str = "") -> Iterator[str]:
    yield csv_lines([map(spreadsheet_text, column_titles(table))], separator)
    for cells in _body(table):
        yield csv_lines([map(_field, cells)], separator)


def _csv(title: str, table: Table) -> Iterator[str]:
    yield csv_lines([[spreadsheet_text(title)]])
    yield from _separated(table)


def tabbed_table(table: Table) -> str:
    return "".join(_separated(table, "\t"))


def html_table(table: Table) -> str:
    rows = [
        *(_html_row(cells, "th") for cells in table.header),
        *(_html_row(cells, "td") for cells in _body(table)),
    ]
    return f'<table border="1" cellspacing="0" cellpadding="4">\n{"".join(rows)}</table>\n'


def _html_row(cells: Sequence[Cell], tag: str) -> str:
    def written(cell: Cell) -> str:
        text, attributes = html.escape(cell.text), ' align="center"'
        if cell.value is None:  # Excel's and LibreOffice's ways to say “this is text”
            attributes += r''' style="mso-number-format:'\@'" sdnum="1033;0;@"'''
        else:
            text = text.replace("−", "-")  # which a spreadsheet can read
        attributes += f' colspan="{cell.span}"' if cell.span > 1 else ""
        attributes += ' bgcolor="#fcf0cc"' if cell.mark == "found" else ""
        return f"<{tag}{attributes}>{f'<b>{text}</b>' if _stands_out(cell) else text}</{tag}>"

    return f"<tr>{''.join(map(written, cells))}</tr>\n"


WRITERS: dict[str, Callable[[str, Table], Iterator[str]]] = {
    "latex": _latex,
    "markdown": _markdown,
    "csv": _csv,
}
