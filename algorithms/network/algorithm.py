"""Gradient descent by back-propagation, as the books give it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from algorithms.network.events import Backward, End, Forward, Update
from algorithms.network.parameters import Parameters
from algorithms.network.training import MOST_UPDATES, Training


def descend(training: Training) -> None:
    """Until a pass ends with all examples right and a low loss, or a limit is reached."""
    network, weights, rate = training.network, training.start, training.rate
    for finished_passes in range(training.passes_allowed):
        for x, c in training.batches(finished_passes):
            signals = network.forward(weights, x)
            deltas = network.backward(weights, signals, c)
            weights = network.updated(weights, signals, deltas, rate)
            training.keep(weights)
            if training.over:
                return


def train(
    points: ArrayLike, classes: ArrayLike, parameters: Parameters, most_updates: int = MOST_UPDATES
) -> Training:
    """A whole run, without the cost of an event for each step."""
    training = Training(points, classes, parameters, most_updates)
    with np.errstate(over="ignore", invalid="ignore"):  # `keep` goes back to before an explosion
        descend(training)
    return training


def steps(
    points: ArrayLike, classes: ArrayLike, parameters: Parameters | None = None
) -> Iterator[Forward | Backward | Update | End]:
    """The events of each update, then one that says how the run ended."""
    training = train(points, classes, parameters or Parameters())
    for update in range(training.updates):
        yield from training.events(update)
    yield training.end
