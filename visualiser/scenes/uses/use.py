"""The clusters at a position of a run, and what a use adds to them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from algorithms.numeric import Floats, Integers, Metric, looked_up
from algorithms.progress import blocks
from visualiser.lessons.api.capabilities import HasCentres
from visualiser.lessons.api.fields import METRIC
from visualiser.lessons.api.run import Moment, Run
from visualiser.model.cache import cached
from visualiser.model.parameters.fields import InUse
from visualiser.model.picture.panel import Layer, Panel
from visualiser.model.picture.table import Cell

MOST_LINKED = 5000  # points, for a cell to light them up


class Grouping:
    """Get it from `grouping_at`. Arrays of clusters have a row for each of `groups`."""

    def __init__(self, run: Run, position: int) -> None:
        self.run, self.position, self.data = run, position, run.data
        self.own_centres = run.centres(position) if isinstance(run, HasCentres) else None
        self.of_points = run.groups(position)
        self.metric: Metric = METRIC.of(run.settings)
        counts = np.zeros(int(self.of_points.max(initial=0)) + 2, np.intp)
        for rows in blocks(len(self.of_points), 1):
            counts += np.bincount(self.of_points[rows] + 1, minlength=len(counts))
        self.complete = bool(counts[0] == 0)
        self.groups: Integers = np.flatnonzero(counts[1:])  # those that have a point
        self.sizes: Integers = counts[1:][self.groups]

    def __len__(self) -> int:
        return len(self.groups)

    @cached_property
    def members(self) -> Integers:
        """The points that are in a group."""
        return np.flatnonzero(self.of_points >= 0)

    @cached_property
    def labels(self) -> Integers:
        """For each of the `members`, its group's row."""
        rows = np.zeros(self.groups.max(initial=0) + 1, self.of_points.dtype)
        rows[self.groups] = np.arange(len(self))
        return looked_up(rows, self.among(self.of_points))

    def among(self, values: np.ndarray) -> np.ndarray:
        """Of a value or a row for each point, those of the `members`."""
        return values if self.complete else values[self.members]

    def means(self, points: Floats) -> Floats:
        sums = [np.bincount(self.labels, column, len(self)) for column in self.among(points).T]
        return np.column_stack(sums) / self.sizes[:, None]

    @cached_property
    def centres(self) -> Floats:
        """The algorithm's own, or else the means."""
        own = self.own_centres
        return self.means(self.run.space.points) if own is None else own[self.groups]

    @cached_property
    def numbers(self) -> Integers:
        """What each cluster is called, from 1: at the end, as in the exported data."""
        if self.position < self.run.last:
            return self.groups + 1
        numbers = np.zeros(len(self), int)
        numbers[self.labels] = self.among(self.run.labels()) + 1
        return numbers

    def largest(self, most: int) -> list[int]:
        """The rows of at most so many clusters, in the order of their numbers."""
        rows = np.argsort(-self.sizes, kind="stable")[:most]
        return sorted(rows.tolist(), key=self.numbers.__getitem__)

    def points_in(self, row: int) -> frozenset[int]:
        if len(self.of_points) > MOST_LINKED:
            return frozenset()
        return frozenset(self.members[self.labels == row].tolist())


grouping_at = cached(Grouping)


class Use(ABC):
    """It is made off the event loop, and works out the end of the run there."""

    def __init__(self, run: Run) -> None:
        self.run, self.space, self.settings = run, run.space, run.settings
        self.end = grouping_at(self.run, run.last)

    def over(self, layer: Layer, moment: Moment) -> Layer:
        """The run's canvas, with the use's own marks and handles."""
        return layer

    @abstractmethod
    def panels(self, moment: Moment) -> Sequence[Panel]:
        """The same number of them at every position."""

    @abstractmethod
    def result(self) -> dict[str, Any]:
        """What it finds at the end, as JSON values. Clusters come in the order of their labels."""

    def columns(self) -> Sequence[tuple[str, Integers]]:
        """Titled columns to export beside the data."""
        return ()

    def in_use(self) -> Mapping[str, InUse]:
        return {}


def cluster_cell(grouping: Grouping, row: int) -> Cell:
    text, colour = str(grouping.numbers[row]), int(grouping.groups[row])
    return Cell(text, colour, bold=True, points=grouping.points_in(row))
