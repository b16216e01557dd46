"""A small multilayer network, trained by back-propagation."""

from algorithms.network.algorithm import steps, train
from algorithms.network.events import Backward, End, Forward, Update
from algorithms.network.layers import FUNCTIONS, Layers, Network, Signals
from algorithms.network.parameters import (
    MOST_LAYERS,
    MOST_PASSES,
    MOST_POINTS,
    MOST_UNITS,
    Parameters,
    checked_weights,
)
from algorithms.network.training import MOST_UPDATES, Training, Working
