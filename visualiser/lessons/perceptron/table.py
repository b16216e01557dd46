"""The course's table: a row for each example presented."""

from functools import lru_cache
from typing import NamedTuple

from algorithms.perceptron import Presented, Training
from visualiser.lessons.kit.classifying import MOST_WRITTEN
from visualiser.lessons.kit.tables import given_cells, grouped_header, with_fallbacks
from visualiser.lessons.kit.worksheets import with_spare
from visualiser.lessons.perceptron.notation import Digits, Notation
from visualiser.model.language import tr
from visualiser.model.picture.marks import Colour, Ink
from visualiser.model.picture.panel import Panel
from visualiser.model.picture.table import Cell, Row, Table


class _Columns(NamedTuple):
    """Which of the old weights, the inputs and the new weights have a column."""

    before: range
    inputs: range
    after: range


def class_cell(notation: Notation, of_class: int, tie: bool, colour: Colour, bold: bool) -> Cell:
    cell = Cell.of(notation.value(of_class, tie), 0, colour, bold)
    return cell._replace(text=notation.label(of_class, tie))


class StepsTable:
    def __init__(self, training: Training, digits: Digits, notation: Notation) -> None:
        self._training, self._digits, self._notation = training, digits, notation
        self._every = range(len(digits.input_lengths))
        self._in_full = _Columns(self._every, self._every[notation.bias_apart :], self._every)
        self._presented = lru_cache(maxsize=64)(training.presented)  # the rows in sight

    def whole(self) -> Table:
        return self._table(self._training.end.steps, None, self._in_full)

    def blank(self) -> Table:
        """Whole passes, which go on past the end with the examples that would come next."""
        training = self._training
        passes = min(with_spare(training.end.passes), training.max_passes)
        return self._table(passes * len(training.sample), None, self._in_full)

    def panel(self, position: int) -> Panel:
        """Where room is short, the old weights are read from the row above; then x₀ = 1 goes."""
        length, every, none = min(position, self._training.end.steps), self._every, range(0)
        forms = [
            (self._in_full, ""),
            (self._in_full._replace(before=none), ""),
            (_Columns(none, every[self._notation.has_bias :], every), ""),
            (_Columns(none, none, none), tr("The inputs and weights are left out.")),
        ]
        return with_fallbacks(
            Panel(
                "table",
                tr("Table of steps"),
                self._table(length, length - 1 if length else None, columns),
                note,
                2.2,
            )
            for columns, note in (
                dict.fromkeys(forms) if len(every) <= MOST_WRITTEN else forms[-1:]
            )
        )

    def _table(self, length: int, current: int | None, columns: _Columns) -> Table:
        notation, count = self._notation, len(self._every)
        w, x = notation.weight_names(count), notation.input_names(count)
        header = grouped_header(
            ("", [tr("Step") if len(columns.inputs) >= len(self._in_full.inputs) else tr("No.")]),
            (tr("Before"), [w[i] for i in columns.before]),
            (tr("Inputs"), [x[i] for i in columns.inputs]),
            ("", [notation.sum, notation.output, notation.target]),
            (tr("After"), [w[i] for i in columns.after]),
        )

        def row(index: int) -> Row:
            return self._row(self._presented(index + 1), columns)

        def row_of(point: int) -> int | None:
            step = self._training.last_presented(point, length)
            return step - 1 if step else None

        return Table(header if columns.after else header[1:], length, row, current, row_of)

    def _sum_decimals(self, total: float) -> int | None:
        """Aligned, except that a small sum is never rounded to a zero that hides its sign."""
        if self._digits.sum_decimals <= 3 and round(total, self._digits.sum_decimals) == total:
            return self._digits.sum_decimals
        return 2 if abs(total) >= 1 else None

    def _row(self, step: Presented, columns: _Columns) -> Row:
        digits, wrong = self._digits, bool(step.error)

        old = [Cell.of(step.before[i], digits.weight_decimals[i]) for i in columns.before]
        x = [Cell.of(step.inputs[i], digits.input_decimals[i], step.target) for i in columns.inputs]
        ink = Ink.TEXT if wrong else Ink.MUTED
        cells = [
            *given_cells(Cell.of(step.step, 0, Ink.MUTED)),
            *(given_cells(*old) if step.step == 1 else old),
            *given_cells(*x),
            Cell.of(step.sum, self._sum_decimals(step.sum)),
            class_cell(
                self._notation, step.output, step.tie, Ink.WARNING if wrong else Ink.TEXT, wrong
            ),
            *given_cells(class_cell(self._notation, step.target, False, step.target, bold=True)),
            *(
                Cell.of(step.weights[i], digits.weight_decimals[i], ink, wrong)
                for i in columns.after
            ),
        ]
        return Row(cells, frozenset({step.index}))
