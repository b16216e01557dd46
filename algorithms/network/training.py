"""A run's record. It keeps the weights every few updates, and works out the others again."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algorithms.network import start
from algorithms.network.events import Backward, End, Forward, Update
from algorithms.network.layers import Layers, Network, Signals
from algorithms.network.parameters import MOST_COLUMNS, MOST_POINTS, MOST_VALUE, Parameters
from algorithms.numeric import Floats, Integers, as_points
from algorithms.progress import report
from algorithms.refusal import Refused

MOST_UPDATES = 1_000_000
MOST_KEPT = 8_000_000  # weights, over the whole run
EXPLOSION = 1e6  # times the largest coordinate or starting weight


class Working(NamedTuple):
    """All the arithmetic of one update."""

    pass_number: int
    indices: Integers
    before: Layers
    signals: Signals
    deltas: Layers
    after: Layers


class Training:
    def __init__(
        self, points: ArrayLike, classes: ArrayLike, parameters: Parameters, most_updates: int
    ) -> None:
        points, classes = _checked(as_points(points), np.asarray(classes))
        self.parameters, self.network = parameters, Network(parameters)
        self.x, self.c = np.ascontiguousarray(points.T), classes.astype(np.float64)
        self.size = size = len(points)
        self.batch = size if parameters.batch == "all" else min(parameters.batch, size)
        self.per_pass = math.ceil(size / self.batch)  # updates
        self.rate = parameters.rate or start.usual_rate(points)
        self.start = start.starting_weights(points, parameters)
        usual = start.usual_passes(size, self.per_pass, bool(parameters.hidden))
        self.max_passes = parameters.max_passes or usual
        self._stride = min(max(1000 // self.batch, 1), 32)
        room = min(MOST_UPDATES, self._stride * MOST_KEPT // sum(w.size for w in self.start))
        self.passes_allowed = min(self.max_passes, room // self.per_pass)
        self._bound = EXPLOSION * max(1.0, _largest([self.x, *self.start]))
        self.updates, self.converged, self.diverged = 0, False, False
        self._most_updates = most_updates
        self._kept = [self.start]
        self.order = lru_cache(2)(self._order)
        self.working = lru_cache(96)(self._working)  # the rows in sight, and those that lead there
        self.events = lru_cache(1)(self._events)
        self.losses = [self.mean_loss(self.start)]  # at the start, then after each pass

    def _order(self, finished_passes: int) -> Integers:
        if self.parameters.order == "fixed":
            return np.arange(self.size)
        rng = np.random.default_rng([self.parameters.seed, finished_passes + 1])
        return rng.permutation(self.size)

    def batches(self, finished_passes: int) -> Iterator[tuple[Floats, Floats]]:
        order = self.order(finished_passes)
        x, c, batch = self.x[:, order], self.c[order], self.batch
        return ((x[:, i : i + batch], c[i : i + batch]) for i in range(0, self.size, batch))

    def keep(self, weights: Layers) -> None:
        """Count an update, and judge each pass. The weights are looked at now and then."""
        self.updates += 1
        kept, ends_pass = self.updates % self._stride == 0, self.updates % self.per_pass == 0
        if (kept or ends_pass) and self._exploded(weights):
            since = range((len(self._kept) - 1) * self._stride, self.updates)
            self.updates = next(u for u in since if self._exploded(self.working(u).after))
            self.diverged = True
            return
        if kept:
            self._kept.append(weights)
        if self.updates % 8 == 0:
            report(self.updates / (self.passes_allowed * self.per_pass))
        if ends_pass:
            self.losses.append(loss := self.mean_loss(weights))
            self.converged = loss < self.parameters.tolerance and not len(self.mistakes(weights))

    @property
    def over(self) -> bool:
        return self.converged or self.diverged or self.updates == self._most_updates

    def _exploded(self, weights: Layers) -> bool:
        return not _largest(weights) <= self._bound

    def mean_loss(self, weights: Layers) -> float:
        losses = self.network.losses(self.network.forward(weights, self.x), self.c)
        return float(losses.sum()) / self.size

    def labels(self, weights: Layers) -> Integers:
        return self.network.answers(weights, self.network.forward(weights, self.x)).astype(np.int8)

    def mistakes(self, weights: Layers) -> Integers:
        return np.flatnonzero(self.labels(weights) != self.c)

    def weights(self, updates: int) -> Layers:
        """After so many updates."""
        stretch, more = divmod(updates, self._stride)
        return self.working(updates - 1).after if more else self._kept[stretch]

    def _working(self, update: int) -> Working:
        """Of an update, counted from 0."""
        passes, batches = divmod(update, self.per_pass)
        indices = self.order(passes)[batches * self.batch :][: self.batch]
        network, before = self.network, self.weights(update)
        signals = network.forward(before, self.x[:, indices])
        deltas = network.backward(before, signals, self.c[indices])
        after = network.updated(before, signals, deltas, self.rate)
        return Working(passes + 1, indices, before, signals, deltas, after)

    def _events(self, update: int) -> list[Forward | Backward | Update]:
        """Three for an example alone, and only the last of them for a batch."""
        pass_number, indices, before, signals, deltas, after = self.working(update)
        last = Update(pass_number, tuple(indices.tolist()), _matrices(after))
        if self.batch > 1:
            return [last]
        sums, values, errors = (
            tuple([tuple((layer[:, 0] + 0.0).tolist()) for layer in layers])
            for layers in (signals.sums, signals.values, deltas)
        )
        index, c = last.indices[0], self.c[indices]
        loss = self.network.losses(signals, c).item()
        tie = self.network.ties(before, signals).item()
        forward = Forward(index, sums, values, values[-1][0], int(c[0]), loss, tie)
        return [forward, Backward(index, errors), last]

    @cached_property
    def end(self) -> End:
        weights = self.weights(self.updates)
        return End(
            "converged" if self.converged else "limit",
            self.diverged,
            _matrices(weights),
            tuple(self.labels(weights).tolist()),
            len(self.mistakes(weights)),
            self.mean_loss(weights),
            self.rate,
            self.updates,
            math.ceil(self.updates / self.per_pass),
        )


def _checked(points: Floats, classes: Integers) -> tuple[Floats, Integers]:
    if len(points) > MOST_POINTS or points.shape[1] > MOST_COLUMNS:
        raise Refused(
            "The network takes at most {points} points and {columns} columns. Use fewer.",
            points=MOST_POINTS,
            columns=MOST_COLUMNS,
        )
    if np.abs(points).max() > MOST_VALUE:
        raise Refused("The network takes coordinates up to 1e30. Rescale the columns.")
    if classes.shape != (len(points),) or not ((classes == 0) | (classes == 1)).all():
        raise Refused("Every point needs one class, 0 or 1.")
    return points, classes


def _largest(arrays: Layers) -> float:
    """NaN if any number is."""
    return float(np.abs(np.concatenate(arrays, axis=None)).max())


def _matrices(weights: Layers) -> tuple[tuple[tuple[float, ...], ...], ...]:
    """With no negative zero."""
    return tuple([tuple(map(tuple, (layer + 0.0).tolist())) for layer in weights])
