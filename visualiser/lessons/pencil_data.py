"""Small data sets, with names that cannot be taken for a coordinate or for another point."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np
from numpy.typing import ArrayLike

from visualiser.model.dataset import Dataset
from visualiser.model.language import subscript


def lettered(points: ArrayLike, classes: ArrayLike | None = None) -> Dataset:
    """A, B, C…"""
    return Dataset.of(points, classes, names=ascii_uppercase[: np.shape(points)[0]])


def numbered(points: ArrayLike) -> Dataset:
    """P₁, P₂, P₃…, where letters name centres or windows."""
    return Dataset.of(points, names=[f"P{subscript(i + 1)}" for i in range(np.shape(points)[0])])


def five_numbers(columns: Sequence[str] | None = None) -> Dataset:
    """The course's example; each number is its own name."""
    numbers = [7, 10, 20, 28, 35]
    return Dataset.of(numbers, columns=columns, names=[str(number) for number in numbers])
