"""The neuron: inputs, weights, sum, Heaviside and output."""

from collections.abc import Iterator

import numpy as np

from algorithms.perceptron import Presented
from visualiser.lessons.perceptron.notation import firing_signs, symbols
from visualiser.lessons.perceptron.record import Record
from visualiser.model.geometry import place
from visualiser.model.language import number, tr
from visualiser.model.panel import Panel
from visualiser.model.picture import (
    Area,
    Arrow,
    Axes,
    Chart,
    Circles,
    Colour,
    Ink,
    Layer,
    Lines,
    Mark,
    Text,
)

_MOST_ROWS = 6
_ROW = 40
# From left to right: the inputs, where their wires bend, the sum, the step and the output.
_INPUTS, _BEND, _SUM, _STEP, _OUTPUT = 92, 200, 268, 352, 432
_RADIUS = 22


def neuron_panel(record: Record, position: int) -> Panel:
    """It shows the weights that judged the current example, before any update."""
    training = record.training
    step = training.presented(position) if 0 < position <= training.end.steps else None
    weights = step.before if step else training.weights(position)
    rows = range(int(record.settings["threshold"]), len(weights))
    marks = [*_wires(rows, weights, step), *_body(record, weights, step)]
    half = max(66, _ROW * min(len(rows), _MOST_ROWS) / 2 + 8)
    axes = Axes(Area(0, -half, _OUTPUT + 36, half), equal=True, diagram=True)
    return Panel("chart", tr("Neuron"), Chart(axes, Layer(marks)), weight=0.3 + half / 75)


def _wires(rows: range, weights: tuple[float, ...], step: Presented | None) -> Iterator[Mark]:
    x_names, w_names = symbols("x", len(weights)), symbols("w", len(weights))
    drawn = [*rows] if len(rows) <= _MOST_ROWS else [*rows[: _MOST_ROWS - 2], None, rows[-1]]
    largest = max(abs(weights[i]) for i in rows) or 1.0
    for row, i in enumerate(drawn):
        y = _ROW * ((len(drawn) - 1) / 2 - row)
        if i is None:
            yield Text(((_INPUTS + _BEND) / 2, y + 8), "⋮", Ink.MUTED, "centre")
            continue
        value = step.inputs[i] if step else 1.0 if i == 0 else None
        label = x_names[i] if value is None else f"{x_names[i]} = {number(value)}"
        colour = Ink.ACCENT if step and value else Ink.MUTED
        inward = np.array([_SUM - _BEND, -y])
        rim = place(np.array([_SUM, 0]) - _RADIUS * inward / np.hypot(*inward))
        width = 1 + 2 * abs(weights[i]) / largest
        yield Lines(np.array([[_INPUTS, y], [_BEND, y], rim]), colour, width)
        yield Text((_INPUTS, y), label, side="left")
        yield Text(((_INPUTS + _BEND) / 2, y), f"{w_names[i]} = {number(weights[i])}", side="above")


def _body(record: Record, weights: tuple[float, ...], step: Presented | None) -> Iterator[Mark]:
    threshold = record.settings["threshold"]
    signs = firing_signs(record.settings["fires_at_zero"])
    yield Circles(np.array([[_SUM, 0.0], [_STEP, 0.0]]), _RADIUS, Ink.TEXT)
    yield Text((_SUM, 0), "Σ", side="centre", size=19)
    yield Lines(np.array([[-12, -8], [0, -8], [0, 8], [12, 8]]) + np.array([_STEP, 0.0]))
    yield Arrow((_SUM + _RADIUS, 0), (_STEP - _RADIUS, 0), Ink.MUTED, 1.5)
    yield Arrow((_STEP + _RADIUS, 0), (_OUTPUT - _RADIUS, 0), Ink.MUTED, 1.5)

    above, below = _RADIUS + 3, -_RADIUS - 3
    title = f"θ = {number(-weights[0])}" if threshold else tr("Heaviside")
    yield Text((_STEP, above), title, Ink.TEXT if threshold else Ink.MUTED, "above")
    total = "Σ" if threshold else "s"
    if step:
        total += f" = {number(step.sum_without_bias if threshold else step.sum)}"
    test = f"{total} {signs[step.output if step else 1]} {'θ' if threshold else '0'}"
    yield Text(((_SUM + _STEP) / 2, below), test, side="below", bold=bool(step))

    colour: Colour = step.output if step else Ink.MUTED
    yield Circles(np.array([[_OUTPUT, 0.0]]), _RADIUS, colour, 2, fill=0.18 if step else 0)
    yield Text((_OUTPUT, 0), str(step.output) if step else "o", side="centre", bold=True, size=19)
    yield Text((_OUTPUT, above), tr("Output"), Ink.MUTED, "above")
    if step:
        verdict = f"c = {step.target} {'✗' if step.error else '✓'}"
        yield Text((_OUTPUT, below), verdict, Ink.WARNING if step.error else Ink.MUTED, "below")
