"""The distance matrix, the splinter group's means, and the list of merges or splits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from algorithms.hierarchical import MOST_WORKED, Round
from algorithms.numeric import Floats
from visualiser.lessons.hierarchical.hierarchy import Hierarchy
from visualiser.lessons.hierarchical.stages import Stage, has_rounds
from visualiser.lessons.kit.tables import heading, headings
from visualiser.lessons.kit.worksheets import with_spare
from visualiser.model.language import decimals_for, tr
from visualiser.model.picture.marks import Ink
from visualiser.model.picture.panel import Panel
from visualiser.model.picture.table import Cell, Row, Table


class _Grid:
    """A matrix of clusters, whose cells can be marked before it becomes a table."""

    def __init__(
        self,
        hierarchy: Hierarchy,
        nodes: Sequence[int],
        cells: Floats,
        decimals: int,
        whole: bool = False,
    ) -> None:
        self.names = [_name(hierarchy, node, whole) for node in nodes]
        self.cells = [
            [
                Cell.of(value, 0 if i == j else decimals, Ink.TEXT if i < j else Ink.MUTED)
                for j, value in enumerate(row)
            ]
            for i, row in enumerate(cells.tolist())
        ]

    def find(self, row: int, column: int) -> None:
        self.cells[row][column] = self.cells[row][column]._replace(
            colour=Ink.TEXT, mark="found", bold=True
        )

    def use(self, row: int, column: int) -> None:
        self.cells[row][column] = self.cells[row][column]._replace(colour=Ink.TEXT, mark="used")

    def table(self, below: Sequence[Row] = ()) -> Table:
        rows = []
        for name, cells in zip(self.names, self.cells, strict=True):
            pairs = zip(self.names, cells, strict=True)
            row = [cell._replace(points=name.points | column.points) for column, cell in pairs]
            rows.append(Row([name, *row]))
        return Table.of([[Cell(""), *self.names]], [*rows, *below])


def _name(hierarchy: Hierarchy, node: int, whole: bool = False) -> Cell:
    return Cell(
        hierarchy.name(node, whole), hierarchy.ink(node), bold=True, points=hierarchy.points(node)
    )


def _counter(index: int) -> Cell:
    return Cell.of(index + 1, colour=Ink.MUTED)._replace(given=True)


def _matrix_after(hierarchy: Hierarchy, done: int, decimals: int, whole: bool = False) -> _Grid:
    cells = hierarchy.working(done).distances if done < len(hierarchy.merges) else np.zeros((1, 1))
    return _Grid(hierarchy, hierarchy.rows(done), cells, decimals, whole)


def _closest_found(hierarchy: Hierarchy, step: int, whole: bool = False) -> _Grid:
    grid = _matrix_after(hierarchy, step, hierarchy.decimals(Stage("closest", step)), whole)
    winner, *tied = hierarchy.working(step).closest
    grid.find(*winner)
    for cell in tied if hierarchy.marks_ties else ():
        grid.use(*cell)
    return grid


def _point_matrix(hierarchy: Hierarchy, stage: Stage) -> _Grid:
    """Among all points at the start, and within the cluster that a stage splits."""
    node = len(hierarchy.tree.sizes) - 1 if stage.kind == "start" else hierarchy.node(stage.step)
    points = np.sort(hierarchy.tree.members(node))
    cells = hierarchy.tree.source.between(points, points)
    merging = bool(hierarchy.merges)
    decimals = hierarchy.decimals(Stage("closest", 0)) if merging else decimals_for(cells)
    grid = _Grid(hierarchy, points.tolist(), cells, decimals)
    grid.names = [name._replace(colour=Ink.TEXT) for name in grid.names]
    if stage.kind != "start":
        grid.find(*points.searchsorted(sorted(hierarchy.splits[stage.step].ends)))
    return grid


def table_panel(hierarchy: Hierarchy, stage: Stage) -> Panel:
    title = tr("Distance matrix")
    if stage.kind == "cut":
        return Panel("table", _summary_title(hierarchy), _summary(hierarchy))
    if stage.kind == "closest":
        return _awaiting(Panel("table", title, _closest_found(hierarchy, stage.step).table()))
    if stage.kind in ("merge", "fill"):
        return _before_and_after(hierarchy, stage)
    if not shows_search(hierarchy, stage):
        matrix = Panel("table", title, _point_matrix(hierarchy, stage).table())
        return _awaiting(matrix) if hierarchy.merges else matrix
    note = tr("Mean distances; the gain is their difference.")
    search = hierarchy.search(stage)
    rows = _search_rows(hierarchy, search, first=stage.kind == "splinter")
    current = int(search.staying.searchsorted(search.best[0])) if search.best else None
    return Panel("table", tr("Splinter group"), Table.of([_search_header()], rows, current), note)


def shows_search(hierarchy: Hierarchy, stage: Stage) -> bool:
    """Whether the stage's table is a round of the splinter group."""
    if not (hierarchy.unfolded and stage.kind in ("splinter", "move", "split")):
        return False
    return bool(hierarchy.tree.sizes[hierarchy.node(stage.step)] > 2)


def _awaiting(matrix: Panel) -> Panel:
    """It stands where it will during the merge, with room left for the next."""
    return replace(matrix, then=Panel("table", "", None), fallbacks=[matrix])


def _before_and_after(hierarchy: Hierarchy, stage: Stage) -> Panel:
    """The old matrix and the new, as far as it is filled in; or else the new above two old rows."""
    working, decimals = hierarchy.working(stage.step), hierarchy.decimals(stage)
    new, gone = working.closest[0]
    before = _matrix_after(hierarchy, stage.step, decimals)
    after = _matrix_after(hierarchy, stage.done, decimals)
    kept = [column for column in range(len(working.clusters)) if column != gone]
    filling = stage.part if stage.kind == "fill" else -1
    if stage.kind == "merge":
        before.use(new, gone)
    else:
        before.use(new, filling)
        before.use(gone, filling)
    for column, old in enumerate(kept):
        if column != new and (old == filling or not hierarchy.unfolded):
            after.find(new, column)
            after.find(column, new)
        elif column != new and old > filling:
            after.cells[new][column] = after.cells[column][new] = Cell("?", Ink.ACCENT)
    old_rows = [
        Row(
            [
                before.names[row]._replace(
                    text=tr("was {name}", name=before.names[row].text),
                    colour=Ink.MUTED,
                    bold=False,
                ),
                *(Cell("") if old == new else before.cells[row][old] for old in kept),
            ]
        )
        for row in (new, gone)
        if len(kept) > 1
    ]
    compact = Panel("table", tr("Distance matrix"), after.table(old_rows))
    then = Panel("table", tr("After"), after.table())
    return Panel("table", tr("Before"), before.table(), then=then, fallbacks=[compact])


def _search_header() -> list[Cell]:
    return headings(tr("Point"), tr("To the others"), tr("To the splinter"), tr("Gain"))


def _search_rows(hierarchy: Hierarchy, search: Round, first: bool) -> list[Row]:
    decimals, rows = hierarchy.gain_decimals, []
    for row, point in enumerate(search.staying.tolist()):
        means = (
            [search.to_staying] if first else [search.to_staying, search.to_splinter, search.gains]
        )
        cells = [Cell.of(column[row], decimals) for column in means]
        if point in search.best[: None if hierarchy.marks_ties else 1]:
            wins = point == search.best[0]
            cells[-1] = cells[-1]._replace(bold=wins, mark="found" if wins else "used")
        cells += [Cell("–", Ink.MUTED, given=True)] * (3 - len(cells))
        rows.append(Row([Cell(hierarchy.name(point), bold=True), *cells], frozenset([point])))
    return rows


def _summary_title(hierarchy: Hierarchy) -> str:
    return tr("Splits") if hierarchy.divisive else tr("Merges")


def _summary(hierarchy: Hierarchy, whole: bool = False) -> Table:
    """A row for each merge or split."""
    decimals = decimals_for(hierarchy.tree.heights)

    def row(step: int) -> Row:
        node = hierarchy.node(step)
        parts = [_name(hierarchy, part, whole) for part in hierarchy.tree.parts(node)]
        height = Cell.of(hierarchy.tree.heights[node], decimals)._replace(
            points=hierarchy.points(node)
        )
        return Row([_counter(step), *parts, height])

    header = [heading(tr("Step")), Cell(tr("Clusters"), bold=True, span=2)]
    return Table([[*header, heading(tr("Height"))]], hierarchy.count - 1, row)


def all_tables(hierarchy: Hierarchy) -> Iterator[tuple[str, Table]]:
    if hierarchy.count <= MOST_WORKED:
        start = (
            _closest_found(hierarchy, 0)
            if hierarchy.merges
            else _point_matrix(hierarchy, hierarchy.stages[0])
        )
        start.names = [name._replace(given=True) for name in start.names]
        if hierarchy.space.data.distances is not None:
            start.cells = [
                [cell._replace(given=True, bold=False) for cell in row] for row in start.cells
            ]
        yield tr("Distance matrix"), start.table()
        for step in range(1, len(hierarchy.merges)):
            yield tr("After merge {i}", i=step), _closest_found(hierarchy, step, whole=True).table()
        for step, split in enumerate(hierarchy.splits):
            if has_rounds(split):
                yield tr("Split {i}", i=step + 1), _all_searches(hierarchy, split.rounds)
    yield _summary_title(hierarchy), _summary(hierarchy, whole=True)


def blank_tables(hierarchy: Hierarchy) -> Iterator[tuple[str, Table]]:
    """The splits share one table, since the length of each one's own would tell how it goes."""
    first, *splits, last = all_tables(hierarchy)
    if hierarchy.divisive and splits:
        header, sample = [heading(tr("Step")), *splits[0][1].header[0]], splits[0][1].row(0).cells
        row = Row([Cell(cell.text) for cell in (sample[0], *sample)])
        rows = with_spare(sum(table.length for _, table in splits), usual_search_rows(hierarchy))
        splits = [(tr("Splinter groups"), Table.of([header], [row] * rows))]
    yield from (first, *splits, last)


def usual_search_rows(hierarchy: Hierarchy) -> int:
    """Enough for all the rounds of most top-down runs on this many points."""
    return 6 * (hierarchy.count - 1)


def _all_searches(hierarchy: Hierarchy, searches: Sequence[Round]) -> Table:
    rows = [
        Row([_counter(index), *row.cells])
        for index, search in enumerate(searches)
        for row in _search_rows(hierarchy, search, first=index == 0)
    ]
    return Table.of([[heading(tr("Round")), *_search_header()]], rows)
