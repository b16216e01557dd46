"""Names, numbers and formulas as text."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

import numpy as np

from algorithms.network import Parameters
from algorithms.numeric import Floats
from visualiser.lessons.kit.classifying import MOST_WRITTEN, columns_named
from visualiser.lessons.kit.wording import sum_of, unbroken
from visualiser.model.language import listed, localised, number, subscript, tr, typed_number
from visualiser.model.picture.marks import Colour, Ink

FORMULAS = {"tanh": "tanh(s)", "sigmoid": "σ(s)", "relu": "max(0, s)", "linear": "s"}
_SLOPES = {"tanh": "(1 − {h}²)", "sigmoid": "{h}·(1 − {h})"}
_COLOURS = (2, 3, 5, 4, 7)  # groups that the two classes leave free, and that show on their tints


def decimals(value: float) -> int:
    size = abs(value)
    return 4 if size < 0.01 else 3 if size < 10 else 2 if size < 100 else 1 if size < 1000 else 0


def figure(value: float, shorter: int = 4) -> str:
    """In about six characters; exactly, where that takes fewer than `shorter` decimals."""
    value = float(value)  # numpy’s are far slower to round
    if value and not 5e-5 <= abs(value) < 1e5:
        digits, power = f"{value:.{int(abs(value) > 1)}e}".split("e")
        return localised(f"{digits.removesuffix('.0')}e{int(power)}")
    return number(value, _places(value, shorter))


@lru_cache(256)  # a step and the next write the same numbers
def _places(value: float, shorter: int) -> int:
    places = decimals(value)
    for fewer in reversed(range(min(shorter, places))):
        if abs(round(value, fewer) - value) > 1e-12 * abs(value):
            break
        places = fewer
    return places


def figures(values: Iterable[float]) -> str:
    written = list(map(figure, values))
    written = written if len(written) <= MOST_WRITTEN else [*written[:3], "…"]
    return written[0] if len(written) == 1 else f"({listed(written)})"


def as_written(values: Iterable[float]) -> Floats:
    """What a student reads."""
    return np.array([typed_number(figure(value)) for value in values])


def factor(value: float) -> str:
    return f"({figure(value)})" if value < 0 else figure(value)


def products(weights: Floats, inputs: Floats) -> str:
    """As in −0.3×0.5 + 2×(−1)."""
    return sum_of(f"{figure(w)}×{factor(x)}" for w, x in zip(weights, inputs, strict=True))


def weighted_sum(weights: Floats, inputs: Floats) -> str:
    """The bias stands alone."""
    return sum_of([figure(weights[0]), products(weights[1:], inputs[1:])])


def unit_colour(unit: int) -> Colour:
    """Of a unit of the first layer: its line and its map match."""
    return _COLOURS[unit] if unit < len(_COLOURS) else Ink.MUTED


class Notation:
    """Hidden units are numbered through all the layers. Each has its own w₀, w₁…"""

    def __init__(self, parameters: Parameters, columns: int) -> None:
        self._parameters, hidden = parameters, parameters.hidden
        firsts = accumulate(hidden, initial=1)
        marks = [
            [subscript(i + n) for n in range(size)] for i, size in zip(firsts, hidden, strict=False)
        ]
        self.inputs = columns_named(columns)
        self.units = [*([f"h{mark}" for mark in layer] for layer in marks), ["o"]]
        self.sums = [[f"s{mark}" for mark in layer] for layer in (*marks, "ₒ")]
        self.deltas = [[f"δ{mark}" for mark in layer] for layer in (*marks, "ₒ")]
        self.functions: list[str] = [*[parameters.activation] * len(hidden), parameters.output]
        self.squashed = parameters.loss == "squared" and parameters.output == "sigmoid"
        self.output_delta = "(c − o)·o·(1 − o)" if self.squashed else "c − o"
        self.loss = "½(c − o)²" if parameters.loss == "squared" else "−c·ln(o) − (1 − c)·ln(1 − o)"

    def weight(self, layer: int, unit: int, index: int) -> str:
        return tr("w{index} of {unit}", index=subscript(index), unit=self.units[layer][unit])

    def hidden_delta(self) -> str:
        if self._parameters.activation == "relu":
            return tr("δ = Σ w·δ if s > 0, and 0 otherwise")
        return f"δ = {_SLOPES[self._parameters.activation].format(h='h')}·Σ w·δ"

    def slope_worked(self, h: float) -> str:
        if self._parameters.activation == "relu":
            return "1" if h > 0 else "0"
        worked = _SLOPES[self._parameters.activation].format(h=factor(h))
        return unbroken(worked.replace("·", "×"))
