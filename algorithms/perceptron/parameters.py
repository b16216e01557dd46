"""What the user chooses, and the limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np

from algorithms.numeric import LARGEST
from algorithms.refusal import Refused

Order = Literal["fixed", "shuffled"]
ExtraInput = Literal["none", "product", "squares"]

MOST_POINTS = 100_000
MOST_NUMBERS = 4_000_000  # points times columns
MOST_PASSES = 100_000
# A run stops at the end of the pass in which it reaches either of these.
MOST_STEPS = 100_000_000
MOST_UPDATES = 2_000_000

PASSES_IF_SEPARABLE = 1000
PASSES_IF_NOT = 20


@dataclass(frozen=True)
class Parameters:
    weights: Sequence[float] | None = None  # w₀ first; None is all zeros
    rate: float = 1.0
    order: Order = "fixed"
    fires_at_zero: bool = False
    max_passes: int | None = None  # None depends on whether the classes are separable
    seed: int = 0
    extra_input: ExtraInput = "none"  # x₁·x₂, or the sum of the squares

    def __post_init__(self) -> None:
        if self.weights is not None:
            if not (np.iterable(self.weights) and all(map(_is_number, self.weights))):
                raise Refused("The weights must be a list of numbers, w₀ first.")
            object.__setattr__(self, "weights", tuple(map(float, self.weights)))
        if not (_is_number(self.rate) and 1e-30 <= self.rate <= 1e30):
            raise Refused("The rate must be a number between 1e−30 and 1e30.")
        if self.order not in get_args(Order):
            raise Refused("The order must be “fixed” or “shuffled”.")
        if self.fires_at_zero not in (False, True):
            raise Refused("fires_at_zero must be true or false.")
        if self.max_passes is not None and not _is_whole(self.max_passes, 1, MOST_PASSES):
            raise Refused("max_passes must be a whole number from 1 to {most}.", most=MOST_PASSES)
        if not _is_whole(self.seed, 0, LARGEST):
            raise Refused("The seed must be a whole number from 0 up.")
        if self.extra_input not in get_args(ExtraInput):
            raise Refused("The extra input must be “none”, “product” or “squares”.")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and abs(float(value)) <= LARGEST


def _is_whole(value: object, least: int, most: float) -> bool:
    return isinstance(value, Integral) and least <= int(value) <= most
