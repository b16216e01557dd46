"""The shifts, the end points and the clusters as tables."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.meanshift import STILL, Shift
from visualiser.lessons.kit.tables import headings
from visualiser.lessons.kit.worksheets import with_spare
from visualiser.lessons.meanshift.edits import follow_from
from visualiser.lessons.meanshift.notation import MOST_NAMES, Writer, mode_name
from visualiser.lessons.meanshift.recording import Ascent, farthest_window
from visualiser.model.language import decimals_for, listed, tr
from visualiser.model.picture.marks import Ink
from visualiser.model.picture.panel import Panel
from visualiser.model.picture.table import Cell, Row, Table
from visualiser.model.space import Space

_FEW = 12  # among this many points, those in a window are named and not merely counted


def _weight_title(ascent: Ascent) -> str:
    return tr("Inside") if ascent.flat else tr("Weight")


def shift_titles(ascent: Ascent) -> list[str]:
    return [tr("From"), _weight_title(ascent), tr("Barycentre"), tr("Moved")]


def shift_cells(ascent: Ascent, write: Writer, shift: Shift, row: int, decimals: int) -> list[Cell]:
    """Where a window was, what it held, its barycentre, and how far that is."""
    before, weight = shift.before[row], shift.weights[row]
    held = Cell.of(weight, 2 if weight >= 1 and not ascent.flat else None)
    if ascent.flat and len(ascent.scaled.points) <= _FEW and weight <= MOST_NAMES:
        inside = ascent.kernel.contents(before).inside
        held = Cell(write.names(inside), points=frozenset(inside.tolist()))
    return [
        write.place_cell(before, decimals),
        held,
        write.place_cell(shift.after[row], decimals) if weight else Cell("—"),
        Cell.of(
            shift.lengths[row], write.move_decimals, Ink.MUTED if shift.finished[row] else Ink.TEXT
        ),
    ]


def shift_panel(space: Space, ascent: Ascent, write: Writer, position: int) -> Panel:
    """Only plain numbers leave room for "From", and not always."""
    short = _shift_panel(space, ascent, write, position, first=1)
    if not space.number_line:
        return short
    return replace(_shift_panel(space, ascent, write, position, first=0), fallbacks=[short])


def _shift_panel(space: Space, ascent: Ascent, write: Writer, position: int, first: int) -> Panel:
    """Every window keeps its row from shift to shift."""
    shift = ascent.shifts[position - 1] if position else None
    decimals = write.decimals(shift.after[:2000] if shift else ascent.starts[:2000])

    def row(window: int) -> Row:
        follow = partial(follow_from, space, ascent.starts[window])
        name = Cell(ascent.window_name(window), bold=True, click=follow)
        if shift is None:
            cells = [write.place_cell(ascent.starts[window], decimals)]
        elif (at := int(shift.rows_of(np.array([window]))[0])) >= 0:
            cells = shift_cells(ascent, write, shift, at, decimals)[first:]
        else:
            stop = write.place_cell(shift.positions_of(np.array([window]))[0], decimals)
            cells = [Cell(""), Cell(""), stop._replace(colour=Ink.MUTED), Cell("✓", Ink.MUTED)]
            cells = cells[first:]
        return Row([name, *cells], ascent.points_of([window]))

    row_of = (lambda point: point) if ascent.label.by_path else None
    if shift is None:
        table = Table([headings(tr("Window"), tr("Start"))], len(ascent.starts), row, None, row_of)
        return Panel("table", tr("Windows"), table, hint=tr("Click a window’s name to follow it."))
    farthest = farthest_window(shift)
    header = [headings(tr("Window"), *shift_titles(ascent)[first:])]
    table = Table(header, len(ascent.starts), row, farthest if shift.unfinished else None, row_of)
    note = tr(
        "A window is finished once it moves less than {least}.", least=STILL * ascent.bandwidth
    )
    return Panel("table", tr("Shift {i}", i=position), table, note)


def _shift_table(ascent: Ascent, write: Writer, shift: Shift) -> Table:
    decimals = write.decimals(np.concatenate([shift.before, shift.after]))

    def row(index: int) -> Row:
        before, *rest = shift_cells(ascent, write, shift, int(shift.rows[index]), decimals)
        name = Cell(ascent.window_name(int(shift.windows[index])), bold=True, given=True)
        return Row([name, before._replace(given=shift.number == 1), *rest])

    return Table([headings(tr("Window"), *shift_titles(ascent))], len(shift.windows), row)


def join_panel(ascent: Ascent, write: Writer, kept: int) -> Panel:
    note = tr("An end point within {h} of a mode joins it.", h=ascent.bandwidth)
    return Panel("table", tr("End points, densest first"), _join_table(ascent, write, kept), note)


def _join_table(ascent: Ascent, write: Writer, kept: int, marked: bool = True) -> Table:
    """With the fate of those end points that belong to the first `kept` modes."""
    join = ascent.join
    decimals = write.decimals(join.ends[:2000])
    weight_decimals = 0 if ascent.flat else decimals_for(join.weights[:1]) + 1

    def row(end: int) -> Row:
        mode = int(join.mode_of_end[end])
        fate = [Cell(""), Cell("")]
        if mode < kept and join.kept[mode] == end:
            latest = marked and mode == kept - 1 and ascent.mode_by_mode
            gap = Cell.of(join.clearance(mode)) if mode else Cell("—")
            fate = [gap, Cell(mode_name(mode), mode, True, "found" if latest else None)]
        elif mode < kept:
            fate = [Cell.of(join.gaps[end]), Cell(f"→ {mode_name(mode)}", mode)]
        cells = [
            write.place_cell(join.ends[end], decimals),
            Cell.of(join.weights[end], weight_decimals),
        ]
        return Row([*cells, *fate], ascent.points_of(np.flatnonzero(join.end_of_window == end)))

    current = int(join.kept[kept - 1]) if kept and ascent.mode_by_mode else None
    row_of = (lambda point: int(join.end_of_window[point])) if ascent.label.by_path else None
    header = [headings(tr("End point"), _weight_title(ascent), tr("Distance"), tr("Mode"))]
    return Table(header, len(join.ends), row, current, row_of)


def cluster_panel(ascent: Ascent, write: Writer) -> Panel:
    return Panel("table", tr("Clusters"), _cluster_table(ascent, write))


def _cluster_table(ascent: Ascent, write: Writer) -> Table:
    labels, data = ascent.label.labels, ascent.data
    decimals = write.decimals(ascent.modes[:2000])

    def row(mode: int) -> Row:
        members = np.flatnonzero(labels == mode).tolist()
        few = len(labels) <= _FEW and members
        points = Cell(f"{{{listed(map(data.name, members))}}}") if few else Cell.of(len(members))
        name = Cell(mode_name(mode), mode, bold=True, given=True)
        return Row(
            [name, write.place_cell(ascent.modes[mode], decimals), points], frozenset(members)
        )

    def row_of(point: int) -> int | None:
        return int(labels[point]) if labels[point] >= 0 else None

    header = [headings(tr("Mode"), tr("Position"), tr("Points"))]
    return Table(header, len(ascent.modes), row, None, row_of)


def whole_run(ascent: Ascent, write: Writer) -> Iterator[tuple[str, Table]]:
    for shift in ascent.shifts:
        yield tr("Shift {i}", i=shift.number), _shift_table(ascent, write, shift)
    joining = _join_table(ascent, write, len(ascent.modes), marked=False)
    yield tr("End points, densest first"), replace(joining, current=None)
    yield tr("Clusters"), _cluster_table(ascent, write)


def blank_run(ascent: Ascent, write: Writer) -> Iterator[tuple[str, Table]]:
    """Every window has a row in every shift, and there is room for more modes than are found."""
    windows, points = len(ascent.starts), ascent.scaled.points
    # Text that is not given only tells how wide its cell must be.
    place, length = Cell(write.place(points.max(axis=0), 2)), Cell.of(ascent.bandwidth, 3)
    names = Cell(write.names(np.arange(min(len(points), 4))))

    def shift_row(first: bool, window: int) -> Row:
        start = Cell(write.place(ascent.starts[window]), given=True) if first else place
        name = Cell(ascent.window_name(window), bold=True, given=True)
        return Row([name, start, names, place, length])

    header = [headings(tr("Window"), *shift_titles(ascent))]
    for i in range(1, with_spare(len(ascent.shifts)) + 1):
        yield tr("Shift {i}", i=i), Table(header, windows, partial(shift_row, i == 1))
    ends = [Row([place, length, length, length])] * windows
    yield tr("End points, densest first"), Table.of(_join_table(ascent, write, 0).header, ends)
    modes = range(min(with_spare(len(ascent.modes)), windows))
    clusters = [Row([Cell(mode_name(i), bold=True, given=True), place, names]) for i in modes]
    yield tr("Clusters"), Table.of(_cluster_table(ascent, write).header, clusters)
