"""Side views on the run as a whole: its errors, why it fails, and how long it may take."""

from dataclasses import replace

import numpy as np

from algorithms.perceptron import Contradiction
from visualiser.lessons.api.run import Moment
from visualiser.lessons.kit.classifying import MOST_WRITTEN
from visualiser.lessons.kit.questions import hidden
from visualiser.lessons.kit.tables import headings
from visualiser.lessons.perceptron.recording import Recording
from visualiser.model.geometry import Area, paths
from visualiser.model.language import number, tr
from visualiser.model.picture.marks import Ink, Lines, Mark, Region
from visualiser.model.picture.panel import Axes, Axis, Chart, Layer, Panel
from visualiser.model.picture.table import Cell, Row, Table

_MOST_BARS = 60
_MOST_STOPS = 500


def errors_panel(recording: Recording, moment: Moment) -> Panel:
    training = recording.training
    errors = training.errors_per_pass(min(moment.position, training.end.steps))
    frame = errors if moment.secret else training.errors_per_pass(training.end.steps)
    passes = np.arange(1.0, len(errors) + 1)
    marks: list[Mark] = []
    if len(errors) and len(frame) <= _MOST_BARS:
        x = passes[:, None] + [-0.35, -0.35, 0.35, 0.35]
        bars = np.stack([x, np.outer(errors, [0, 1, 1, 0])], axis=-1)
        marks.append(Region(paths(bars)[:-1], Ink.ACCENT, 0.75))
    elif len(errors):
        stride = 1 + len(frame) // _MOST_STOPS
        stops = np.column_stack([passes[::stride], errors[::stride]])
        marks.append(Lines(np.vstack([stops, [passes[-1], errors[-1]]]), Ink.ACCENT, 1.5))
    area = Area(0.4, 0, max(len(frame), 4) + 0.6, 1.1 * frame.max(initial=1))
    axes = Axes(area, Axis(tr("Pass"), whole=True, grid=False), Axis(whole=True))
    return Panel("chart", tr("Errors per pass"), Chart(axes, Layer(marks)), weight=1.3)


def proof_panel(recording: Recording, moment: Moment) -> Panel:
    title, proof = tr("Separability"), recording.training.contradiction
    if moment.secret:
        return hidden(_remark(title, ""))
    if proof is None:
        return _remark(title, tr("The classes are linearly separable: some weights suit them all."))
    if len(proof.total) > MOST_WRITTEN and not recording.settings["bias"]:
        return _remark(title, tr("Without a bias, no weights suit every example."))
    if len(proof.total) > MOST_WRITTEN:
        return _remark(title, tr("No weights suit every example: the classes’ convex hulls meet."))
    table = _inequalities(recording, proof)
    note = tr("The same sum cannot be on both sides of 0, so no weights suit every example.")
    if not any(proof.total):
        note = tr("A sum of 0 is neither above nor below 0, so no weights suit every example.")
    if not all(multiplier.is_integer() for multiplier in proof.multipliers):
        note += " " + tr("The numbers shown are rounded.")
    panel = Panel("table", tr("Why it cannot converge"), table, note, 0.9 + 0.15 * table.length)
    bare = replace(panel, title=tr("Contradiction"), note="")
    narrow = replace(
        bare,
        content=_inequalities(recording, proof, worked=False),
        note=tr("Each Σ adds up multiples of the rows in its colour."),
    )
    return replace(panel, fallbacks=[bare, narrow])


def _inequalities(recording: Recording, proof: Contradiction, worked: bool = True) -> Table:
    """An inequality for each example that is needed, then their sum in each class."""
    sample, data = recording.training.sample, recording.space.data
    signs, combination = recording.notation.signs, recording.notation.combination

    def row(label: str, left: str, of_class: int, points: list[int], total: bool) -> Row:
        inequality = Cell(
            f"{left} {signs[of_class]} 0", bold=total, mark="found" if total else None
        )
        return Row([Cell(label, of_class, bold=True), inequality], frozenset(points))

    rows = [
        row(f"({data.name(i)})", combination(sample.inputs[i]), int(sample.classes[i]), [i], False)
        for i in proof.examples
    ]
    times = dict(zip(proof.examples, proof.multipliers, strict=True))
    # Without a bias, one class can contradict itself, and even one example.
    classes = {int(sample.classes[i]) for i in proof.examples} if len(rows) > 1 else ()
    for of_class in sorted(classes):
        used = [i for i in proof.examples if sample.classes[i] == of_class]
        terms = (f"{'' if times[i] == 1 else f'{number(times[i])}×'}({data.name(i)})" for i in used)
        label = " + ".join(terms) if worked else "Σ"
        rows.append(row(label, combination(proof.total), of_class, used, True))
    return Table.of([headings(tr("Example"), tr("Condition"))], rows)


def margin_panel(recording: Recording, moment: Moment) -> Panel:
    title, training, margin = tr("Margin and bound"), recording.training, recording.margin
    if moment.secret:
        return hidden(_remark(title, ""))
    if recording.needs_bias:
        return _remark(title, tr("Without a bias, no weights suit every example."))
    if not training.end.separable:
        return _remark(title, tr("The classes are not separable: there is no margin or bound."))
    if not recording.has_margin:
        return _remark(
            title, tr("An example must lie on the boundary: there is no margin or bound.")
        )
    if margin is None:
        return _remark(title, tr("The margin is too thin, beside the examples, to be computed."))
    figures = [(tr("Margin γ"), margin.gamma), (tr("Longest example R"), margin.radius)]
    if any(training.weights(0)):
        note = tr("Novikoff’s bound (R/γ)² applies only to a start from zero weights.")
    else:
        figures.append((tr("Novikoff’s bound (R/γ)²"), margin.bound))
        note = tr("The updates can never outnumber the bound.")
        if recording.notation.bias_apart:
            note += " " + tr("R and γ count b as the weight of an input that is always 1.")
        elif recording.notation.has_bias:
            note += " " + tr("R and γ count x₀ = 1.")
    figures.append((tr("Updates so far"), training.updates_until(moment.position)))
    rows = [Row([Cell(label), Cell.of(value, bold=True)]) for label, value in figures]
    return Panel("table", title, Table.of([], rows), note, 1.2)


def _remark(title: str, note: str) -> Panel:
    return Panel("table", title, None, note, 0.55)
