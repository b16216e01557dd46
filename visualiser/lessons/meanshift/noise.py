"""Columns of pure noise, to show what many dimensions do to mean shift."""

from dataclasses import replace

import numpy as np

from visualiser.model.dataset import Dataset
from visualiser.model.language import subscript

MOST_NOISE = 12
_SPREAD = 0.35  # times that of the real columns


def _name(index: int) -> str:
    return f"ε{subscript(index + 1)}"


def noise_count(data: Dataset) -> int:
    """How many of the last columns are ε₁, ε₂…"""
    for count in range(1, min(MOST_NOISE + 1, len(data.columns))):
        if data.columns[-count:] == tuple(map(_name, range(count))):
            return count
    return 0


def with_noise(data: Dataset, count: int) -> Dataset:
    """The data with this many noise columns; each is the same whenever it is added."""
    present = noise_count(data)
    real = len(data.columns) - present
    spread = _SPREAD * (float(np.sqrt(data.points[:, :real].var(axis=0).mean())) or 1.0)
    decimals = 2 - int(np.floor(np.log10(spread)))
    added = [
        np.random.default_rng(index).normal(0, spread, len(data)).round(decimals)
        for index in range(present, count)
    ]
    return replace(
        data,
        points=np.column_stack([data.points[:, : real + count], *added]),
        columns=(*data.columns[:real], *map(_name, range(count))),
    )
