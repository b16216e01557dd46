"""Mean shift: windows climb to where the points are densest, and their end points make modes."""

from algorithms.meanshift.algorithm import climb, first_steps, steps
from algorithms.meanshift.bandwidth import automatic_bandwidth, narrowest, sample
from algorithms.meanshift.events import NO_MODE, Event, Join, Label, Shift, Start
from algorithms.meanshift.fast.kernels import Contents
from algorithms.meanshift.parameters import (
    MOST_POINTS,
    MOST_SHIFTS,
    REMOTE,
    STILL,
    KernelName,
    Parameters,
)
from algorithms.meanshift.starts import kernel_for, starting_places
from algorithms.meanshift.studies import attracting_modes, mode_counts, modes_reached
