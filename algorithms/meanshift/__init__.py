"""Mean shift: windows climb to where the points are densest, and their end points make modes."""

from algorithms.meanshift.bandwidth import automatic_bandwidth
from algorithms.meanshift.climbing import steps
from algorithms.meanshift.events import NO_MODE, Event, Join, Label, Shift, Start
from algorithms.meanshift.parameters import Parameters

__all__ = [
    "NO_MODE",
    "Event",
    "Join",
    "Label",
    "Parameters",
    "Shift",
    "Start",
    "automatic_bandwidth",
    "steps",
]
