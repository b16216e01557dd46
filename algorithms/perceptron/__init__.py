"""The linear threshold perceptron, trained by error correction."""

from algorithms.perceptron.events import End, Presented
from algorithms.perceptron.parameters import Parameters
from algorithms.perceptron.training import steps

__all__ = ["End", "Parameters", "Presented", "steps"]
