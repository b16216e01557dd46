"""Distances from points to centres, and when two of them are equal on paper."""

from collections.abc import Iterator

import numpy as np

from algorithms.numeric import ROUNDING, Booleans, Floats, Metric, costs_by_column, distances, slack
from algorithms.progress import slices

_NARROW = 6  # columns; up to here, a pass over each is quicker than SciPy


def blocks(count: int, cost: int) -> Iterator[slice]:
    """Cut rows that cost so many numbers each into blocks that stay in the processor's cache."""
    return slices(count, max(64, 65_536 // cost))


class Ruler:
    """Measures among these points, in this metric."""

    def __init__(self, points: Floats, metric: Metric, placed: Floats | None = None) -> None:
        self.metric = metric
        by_column = np.asfortranarray(points) if points.shape[1] <= _NARROW else points
        self.low: Floats = by_column.min(axis=0)
        self.high: Floats = by_column.max(axis=0)
        self.reach: Floats = np.maximum(-self.low, self.high)
        self.slack = slack(np.array([self.low, self.high]), placed)

    def costs(self, centres: Floats, points: Floats) -> Floats:
        """What k-means compares, a row a centre: squared Euclidean or plain Manhattan distances."""
        if len(centres) * len(points) < points.shape[1] and len(centres) * points.size <= 200_000:
            return self._cost(centres[:, None] - points)  # few and long, as documents are
        if points.shape[1] > _NARROW:
            lengths = distances(centres, points, self.metric)
            return lengths * lengths if self.metric == "euclidean" else lengths
        return costs_by_column(centres, points, self.metric)

    def length(self, costs: Floats) -> Floats:
        return np.sqrt(costs) if self.metric == "euclidean" else costs

    def between(self, these: Floats, those: Floats) -> Floats:
        """The lengths from row to matching row."""
        return self.length(self._cost(these - those))

    def _cost(self, gaps: Floats) -> Floats:
        cost: Floats = (gaps * gaps if self.metric == "euclidean" else np.abs(gaps)).sum(axis=-1)
        return cost

    def tied_up_to(self, lengths: Floats) -> Floats:
        """The greatest lengths that equal these on paper."""
        return lengths * (1 + ROUNDING) + self.slack

    def compared(self, centres: Floats, points: Floats) -> tuple[Floats, Booleans]:
        """A row a point: its cost to each centre, and which of them are least on paper."""
        costs = self.costs(centres, points).T
        lengths = self.length(costs)
        least = lengths <= self.tied_up_to(lengths.min(axis=1, keepdims=True))
        return np.where(lengths > self.slack, costs, 0.0), least

    def weights(self, centres: Floats, points: Floats) -> Floats:
        """D²: each point's squared distance to the nearest centre, and 0 where it is on one."""
        squares = np.empty(len(points))
        for block in blocks(len(points), max(len(centres), points.shape[1])):
            least = self.costs(centres, points[block]).min(axis=0)
            squares[block] = least if self.metric == "euclidean" else least * least
        squares[squares <= self.slack**2] = 0.0
        return squares
