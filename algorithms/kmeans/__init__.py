"""k-means: assign each point to the nearest centre, move each centre to its mean, and repeat."""

from algorithms.kmeans.events import Assign, End, Event, Pick, Start, Tie, Update, Weigh
from algorithms.kmeans.lloyd import steps
from algorithms.kmeans.parameters import Parameters

__all__ = [
    "Assign",
    "End",
    "Event",
    "Parameters",
    "Pick",
    "Start",
    "Tie",
    "Update",
    "Weigh",
    "steps",
]
