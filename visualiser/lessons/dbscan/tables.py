"""The visits, the distances and the result as tables."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from algorithms.dbscan import NOISE
from algorithms.numeric import Integers
from visualiser.lessons.dbscan.recording import FEW, Recording
from visualiser.lessons.kit.tables import count_cell, heading, headings
from visualiser.model.language import listed, tr
from visualiser.model.picture.marks import Ink
from visualiser.model.picture.panel import Panel
from visualiser.model.picture.table import Cell, Row, Table

_MOST_NAMED = 16  # points, among which neighbours and queues are listed and not merely counted
_MOST_MEASURED = 200  # rows of nearest points


def _point(recording: Recording, point: int, given: bool = False) -> Cell:
    return Cell(recording.data.name(point), bold=True, points=frozenset([int(point)]), given=given)


def _list(recording: Recording, points: Integers) -> Cell:
    names = list(map(recording.data.name, points))
    between = ", " if any(map(str.isdigit, names)) else " "  # “1 2” would read as 12
    text = between.join(names) if all(map(str.isalnum, names)) else listed(names)
    return Cell(text or "—", points=frozenset(points.tolist()))


def _role(recording: Recording, point: int, position: int) -> list[Cell]:
    """Its type and its cluster, once it has been visited."""
    found = recording.search
    if found.joined_at[point] >= min(position, recording.count):
        return [Cell(tr("noise"), Ink.MUTED), Cell("—", Ink.MUTED)]
    cluster, core = int(found.labels[point]), bool(found.core[point])
    kind = Cell(tr("core") if core else tr("border"), cluster, core)
    return [kind, Cell.of(cluster + 1, colour=cluster, bold=True)]


def visits(recording: Recording, position: int, brief: bool = False) -> Table:
    """Beside the canvas it is brief: a colour tells the cluster."""
    found, done = recording.search, min(position, recording.count)
    named = recording.count <= _MOST_NAMED
    titles = tr("Point"), tr("Neighbours"), "n", tr("Type"), tr("Cluster"), tr("Queue")
    kept = True, True, named and not brief, True, not brief, True

    def written(points: Integers) -> Cell:
        return _list(recording, points) if named else count_cell(len(points))

    def row(step: int) -> Row:
        visit = found.visit(step)
        kind, cluster = _role(recording, visit.point, position)
        if visit.cluster == NOISE and cluster.value:
            just_now = found.joined_at[visit.point] == position - 1
            text = f"→ {kind.text}" if brief else tr("noise → border")
            kind = kind._replace(text=text, mark="found" if just_now else None)
        near = written(visit.neighbours), count_cell(len(visit.neighbours))
        cells = _point(recording, visit.point), *near, kind, cluster, written(visit.queue)
        return Row(list(compress(cells, kept)), frozenset([visit.point]))

    def row_of(point: int) -> int | None:
        return int(found.visited_at[point]) if found.visited_at[point] < done else None

    current = position - 1 if 0 < position <= done else None
    return Table([headings(*compress(titles, kept))], done, row, current, row_of)


def visits_panel(recording: Recording, position: int) -> Panel:
    return Panel("table", tr("Visits"), visits(recording, position, brief=True))


def matrix(recording: Recording, position: int = 0, given: bool = False) -> Table:
    """The rows of the points visited so far have their neighbours in bold."""
    found = recording.search
    apart, within = recording.distances(recording.all)
    decimals = recording.decimals(apart, within)
    current = recording.visited(position)

    def cell(point: int, other: int) -> Cell:
        near = bool(within[point, other] and found.visited_at[point] < position)
        made = Cell.of(
            apart[point, other],
            0 if point == other else decimals,
            Ink.TEXT if near or found.visited_at[point] >= position else Ink.MUTED,
            near,
            "found" if near and point == current else None,
        )
        return made._replace(points=frozenset([point, other]), given=given)

    names = [_point(recording, point, given=True) for point in range(recording.count)]

    def row(point: int) -> Row:
        return Row([names[point], *(cell(point, other) for other in range(len(names)))])

    return Table([[heading(""), *names]], len(names), row, current)


def _nearest(recording: Recording, position: int) -> Panel:
    header, point = [headings(tr("Point"), tr("Distance"))], recording.visited(position) or 0
    apart, within = recording.distances_from(point)
    nearest = np.argpartition(apart, min(_MOST_MEASURED, len(apart)) - 1)[:_MOST_MEASURED]
    nearest = nearest[np.lexsort((nearest, apart[nearest]))].tolist()
    decimals = recording.decimals(apart[nearest], within[nearest])

    def row(index: int) -> Row:
        other = nearest[index]
        near = position and within[other]
        length = Cell.of(apart[other], decimals, mark="found" if near else None)
        return Row([_point(recording, other), length], frozenset([other]))

    title = tr("Nearest to {point}", point=recording.data.name(point))
    return Panel("table", title, Table(header, len(nearest), row))


def distances_panel(recording: Recording, position: int) -> Panel:
    nearest = _nearest(recording, position)
    if recording.count > FEW:
        return nearest
    return Panel(
        "table", tr("Distance matrix"), matrix(recording, position), weight=2.0, fallbacks=[nearest]
    )


def result(recording: Recording) -> Table:
    def row(point: int) -> Row:
        role = _role(recording, point, recording.count)
        return Row([_point(recording, point, given=True), *role])

    return Table([headings(tr("Point"), tr("Type"), tr("Cluster"))], recording.count, row)


def whole_run(recording: Recording, distances: bool, solved: bool) -> Iterator[tuple[str, Table]]:
    given = recording.data.distances is not None
    if recording.count <= _MOST_NAMED and (given or distances):
        yield tr("Distance matrix"), matrix(recording, (recording.count + 1) * solved, given)
    yield tr("Visits"), visits(recording, recording.count + 1)
    yield tr("Result"), result(recording)
