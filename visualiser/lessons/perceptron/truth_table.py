"""Boolean functions of two to four inputs, chosen and edited by clicking cells."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Literal

import numpy as np

from algorithms.numeric import Booleans, Integers
from visualiser.lessons.api.run import Moment
from visualiser.lessons.kit.classifying import columns_named
from visualiser.lessons.kit.tables import headings
from visualiser.lessons.perceptron.recording import Recording
from visualiser.lessons.perceptron.table import class_cell
from visualiser.model.dataset import Dataset
from visualiser.model.language import Message, shown, tr, tr_count
from visualiser.model.parameters.edit import Edit
from visualiser.model.picture.marks import Ink
from visualiser.model.picture.panel import Panel
from visualiser.model.picture.table import Cell, Row, Table

INPUT_COUNTS = (2, 3, 4)
# From how many inputs are 1, and how many there are.
FUNCTIONS: dict[str, Callable[[Integers, int], Booleans]] = {
    Message("AND"): lambda ones, count: ones == count,
    Message("OR"): lambda ones, count: ones > 0,
    Message("NAND"): lambda ones, count: ones < count,
    Message("XOR"): lambda ones, count: ones % 2 == 1,
    Message("Majority"): lambda ones, count: 2 * ones > count,
}


def boolean(name: str, count: int = 2) -> Dataset:
    rows = np.array(list(product((0, 1), repeat=count)))
    return Dataset.of(rows, FUNCTIONS[name](rows.sum(axis=1), count))


def is_truth_table(data: Dataset) -> bool:
    """Whether the points are all the combinations of 0 and 1, in any order."""
    size, count = data.points.shape
    if count not in INPUT_COUNTS or size != 2**count:
        return False
    return set(map(tuple, data.points.tolist())) == set(product((0, 1), repeat=count))


def truth_panels(recording: Recording, moment: Moment) -> Iterator[Panel]:
    data = recording.space.data
    title = tr("Boolean function")
    if not is_truth_table(data):
        hint = tr("Click a function to replace the points with its truth table.")
        yield Panel("buttons", title, Table.of([], [_functions(2, None)]), weight=0.7, hint=hint)
        return
    count, ones = data.points.shape[1], data.points.sum(axis=1).astype(int)
    matching = (name for name, f in FUNCTIONS.items() if (f(ones, count) == data.classes).all())
    name = next(matching, None)
    rows = [_functions(count, name), _input_counts(data, name)]
    yield Panel("buttons", title, Table.of([], rows), weight=0.6)
    table = _truth_table(recording, moment)
    hint = tr("Click a value of {c} to change it.", c=recording.notation.target)
    yield Panel("table", tr("Truth table"), table, weight=0.7 + 0.15 * len(data), hint=hint)


def _functions(count: int, current: str | None) -> Row:
    return Row(
        [_button(shown(name), name == current, partial(boolean, name, count)) for name in FUNCTIONS]
    )


def _input_counts(data: Dataset, name: str | None) -> Row:
    buttons = [
        _button(
            tr_count("{n} input", "{n} inputs", count),
            count == data.points.shape[1],
            partial(boolean, name, count) if name else partial(_resized, data, count),
        )
        for count in INPUT_COUNTS
    ]
    return Row([Cell(""), *buttons, Cell("")])


def _button(text: str, current: bool, make: Callable[[], Dataset]) -> Cell:
    mark: Literal["found"] | None = "found" if current else None
    return Cell(text, Ink.ACCENT, current, mark, click=lambda: Edit(data=make()))


def _resized(data: Dataset, count: int) -> Dataset:
    """The same function, with new inputs that it ignores, or with its last inputs held at 0."""
    width = data.points.shape[1]
    outputs = dict(zip(map(tuple, data.points.tolist()), data.classes, strict=True))
    rows = list(product((0, 1), repeat=count))
    return Dataset.of(rows, [outputs[(*row, 0, 0)[:width]] for row in rows])


def _truth_table(recording: Recording, moment: Moment) -> Table:
    data, training, position = recording.space.data, recording.training, moment.position
    outputs, ties, notation = (
        training.outputs(position),
        training.ties(position),
        recording.notation,
    )

    def flipped(index: int) -> Edit:
        return Edit(data=data.classed(index, 1 - data.classes[index]))

    def row(index: int) -> Row:
        target, output = int(data.classes[index]), int(outputs[index])
        wanted, wrong = class_cell(notation, target, False, target, bold=True), output != target
        cells = [
            *(Cell.of(value, 0) for value in data.points[index]),
            wanted._replace(mark="used", click=partial(flipped, index)),
            class_cell(notation, output, ties[index], Ink.WARNING if wrong else Ink.MUTED, wrong),
        ]
        if moment.secret:
            cells[-1] = Cell("?", Ink.MUTED)
        return Row(cells, frozenset({index}))

    names = [*columns_named(data.points.shape[1]), notation.target, tr("Output")]
    current = training.presented(position).index if 0 < position <= training.end.steps else None
    return Table([headings(*names)], len(data), row, current, int)
