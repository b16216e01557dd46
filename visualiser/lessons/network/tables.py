"""A row for each example presented, and a row of weights for each update."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from visualiser.lessons.kit.classifying import MOST_WRITTEN
from visualiser.lessons.kit.tables import given_cells, grouped_header, with_fallbacks
from visualiser.lessons.network.notation import figure
from visualiser.lessons.network.recording import Recording
from visualiser.model.language import subscript, tr
from visualiser.model.picture.marks import Colour, Ink
from visualiser.model.picture.panel import Panel
from visualiser.model.picture.table import Cell, Row, Table

_MOST_UNITS = 8  # hidden ones, for each to have its columns
_MOST_WEIGHTS = 40


def whole_tables(recording: Recording) -> Iterator[tuple[str, Table]]:
    for panel in (steps_panel(recording, recording.last), weights_panel(recording, recording.last)):
        assert isinstance(panel.content, Table)
        yield panel.title, replace(panel.content, current=None)


def steps_panel(recording: Recording, position: int) -> Panel:
    """Where room is short the sums go, then the δs of the hidden units, then the rest of these."""
    details = (3, 2, 1, 0) if 0 < sum(recording.settings["hidden"]) <= _MOST_UNITS else (0,)
    return with_fallbacks(
        Panel("table", tr("Table of steps"), _steps(recording, position, detail), weight=1.6)
        for detail in details
    )


def _steps(recording: Recording, position: int, detail: int) -> Table:
    training, names, step = recording.training, recording.notation, recording.step(position)
    passes, batches = divmod(
        step.update + 1 if step else recording.updates(position), training.per_pass
    )
    length = passes * training.size + batches * training.batch
    inputs = names.inputs if len(names.inputs) < MOST_WRITTEN else []
    hidden = range(len(names.units) - 1)
    layers = [*(hidden if detail else ()), len(hidden)]
    forward = [
        (kind, layer, unit)
        for layer in layers
        for unit in range(len(names.units[layer]))
        for kind in (("sums", "units") if detail == 3 or not hidden else ("units",))
    ]
    backward = [
        (layer, unit)
        for layer in (layers[::-1] if detail > 1 else layers[-1:])
        for unit in range(len(names.units[layer]))
    ]
    header = grouped_header(
        ("", [tr("Example"), *inputs, "c"]),
        (tr("Forward"), [getattr(names, kind)[layer][unit] for kind, layer, unit in forward]),
        (tr("Backward"), [names.deltas[layer][unit] for layer, unit in backward]),
    )

    def row(index: int) -> Row:
        passes, rank = divmod(index, training.size)
        batches, column = divmod(rank, training.batch)
        working = training.working(passes * training.per_pass + batches)
        point, signals = int(working.indices[column]), working.signals
        c, found = int(training.c[point]), {"sums": signals.sums, "units": signals.values}
        given = given_cells(
            Cell(recording.space.data.name(point), Ink.MUTED),
            *(Cell.of(x, colour=c) for x in training.x[: len(inputs), point]),
            _cell(c, c, bold=True),
        )
        cells = [_cell(found[kind][layer][unit, column]) for kind, layer, unit in forward]
        if recording.network.answers(working.before, signals)[column] != c:
            cells[-1] = cells[-1]._replace(colour=Ink.WARNING, bold=True)
        waiting = step and step.kind == "forward" and index == length - 1
        cells += [
            Cell("") if waiting else _cell(working.deltas[layer][unit, column])
            for layer, unit in backward
        ]
        return Row([*given, *cells], frozenset({point}))

    return Table(header, length, row, length - 1 if length else None)


def weights_panel(recording: Recording, position: int) -> Panel:
    """A large network, or a narrow place, shows only those of the output unit."""
    count = len(recording.training.start)
    few = sum(w.size for w in recording.training.start) <= _MOST_WEIGHTS
    return with_fallbacks(
        Panel(
            "table",
            tr("Weights of the output unit") if layer else tr("Table of weights"),
            _weights(recording, recording.updates(position), layer),
            weight=1.6,
        )
        for layer in dict.fromkeys([0, count - 1] if few else [count - 1])
    )


def _weights(recording: Recording, updates: int, first_layer: int) -> Table:
    training = recording.training
    layers = zip(recording.notation.units[first_layer:], training.start[first_layer:], strict=True)
    header = grouped_header(
        ("", [tr("Update")]),
        *(
            (u, [f"w{subscript(i)}" for i in range(w.shape[1])])
            for units, w in layers
            for u in units
        ),
    )

    def row(index: int) -> Row:
        weights = np.concatenate(training.weights(index)[first_layer:], axis=None)
        cells = (_cell(w)._replace(given=index == 0) for w in weights)
        return Row([*given_cells(Cell.of(index, 0, Ink.MUTED)), *cells])

    return Table(header, updates + 1, row, updates)


def _cell(value: float, colour: Colour = Ink.TEXT, bold: bool = False) -> Cell:
    return Cell(figure(value, shorter=1), colour, bold, value=float(value) + 0.0)
