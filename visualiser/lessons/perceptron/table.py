"""The course's table: a row for each example presented."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from operator import add

import numpy as np

from algorithms.perceptron import Presented
from algorithms.perceptron.training import Training
from visualiser.lessons.perceptron.notation import MOST_WRITTEN, symbols
from visualiser.lessons.spare import with_spare
from visualiser.lessons.wording import heading
from visualiser.model.language import decimals_for, number, tr
from visualiser.model.picture import Ink
from visualiser.model.table import Cell, Row, Table

_ROOM = 27  # characters of weights and inputs that fit beside the canvas


class StepsTable:
    def __init__(self, training: Training) -> None:
        self._training = training
        # Decimals come from the data and the start, so that they tell nothing of later steps.
        some = training.sample.inputs[:: 1 + len(training.sample) // 200]
        changes = np.vstack([training.parameters.rate * some, training.weights(0)])
        self._input_decimals = [decimals_for(column) for column in some.T]
        self._weight_decimals = [decimals_for(column) for column in changes.T]
        self._product_decimals: int = max(map(add, self._input_decimals, self._weight_decimals))
        widest = zip(np.abs(changes).max(axis=0), self._weight_decimals, strict=True)
        self._cramped = 3 * sum(len(number(*cell)) for cell in widest) > _ROOM
        self._presented = lru_cache(maxsize=64)(training.presented)  # the rows in sight

    def whole(self) -> Table:
        return self._table(self._training.end.steps, None, before=True, vectors=True)

    def blank(self) -> Table:
        """Whole passes, which go on past the end with the examples that would come next."""
        training = self._training
        passes = min(with_spare(training.end.passes), training.max_passes)
        return self._table(passes * len(training.sample), None, before=True, vectors=True)

    def until(self, position: int) -> Table:
        """Where room is short, the weights before a step are read from the row above."""
        length = min(position, self._training.end.steps)
        current = length - 1 if length else None
        vectors = len(self._input_decimals) <= MOST_WRITTEN
        return self._table(length, current, before=vectors and not self._cramped, vectors=vectors)

    def _table(self, length: int, current: int | None, before: bool, vectors: bool) -> Table:
        count = len(self._input_decimals) if vectors else 0
        weights, inputs = symbols("w", count), symbols("x", count)
        groups = [
            ("", [tr("Step")]),
            (tr("Before"), weights if before else []),
            (tr("Inputs"), inputs),
            ("", ["s", "o", "c"]),
            (tr("After"), weights),
        ]
        header = [
            [Cell(title, Ink.MUTED, span=len(names)) for title, names in groups if names],
            [heading(name) for _, names in groups for name in names],
        ]

        def row(index: int) -> Row:
            return self._row(self._presented(index + 1), count if before else 0, count)

        def row_of(point: int) -> int | None:
            step = self._training.last_presented(point, length)
            return step - 1 if step else None

        return Table(header if vectors else header[1:], length, row, current, row_of)

    def _sum_decimals(self, total: float) -> int | None:
        """Aligned, except that a small sum is never rounded to a zero that hides its sign."""
        if self._product_decimals <= 3 and round(total, self._product_decimals) == total:
            return self._product_decimals
        return 2 if abs(total) >= 1 else None

    def _row(self, step: Presented, before: int, count: int) -> Row:
        """With the first `before` old weights, and the first `count` inputs and new weights."""

        def weights(values: Sequence[float], colour: Ink, bold: bool = False) -> list[Cell]:
            pairs = zip(values, self._weight_decimals, strict=False)
            return [Cell.of(value, decimals, colour, bold) for value, decimals in pairs]

        def given(cells: list[Cell]) -> list[Cell]:
            return [replace(cell, given=True) for cell in cells]

        old, wrong = weights(step.before[:before], Ink.TEXT), bool(step.error)
        inputs = zip(step.inputs[:count], self._input_decimals, strict=False)
        cells = [
            *given([Cell.of(step.step, 0, Ink.MUTED)]),
            *(given(old) if step.step == 1 else old),
            *given([Cell.of(value, decimals, step.target) for value, decimals in inputs]),
            Cell.of(step.sum, self._sum_decimals(step.sum)),
            Cell.of(step.output, 0, Ink.WARNING if wrong else Ink.TEXT, wrong),
            *given([Cell.of(step.target, 0, step.target, bold=True)]),
            *weights(step.weights[:count], Ink.TEXT if wrong else Ink.MUTED, wrong),
        ]
        return Row(cells, frozenset({step.index}))
