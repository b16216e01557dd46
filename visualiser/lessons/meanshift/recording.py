"""A recorded run, with what is worked out once so that each frame is cheap."""

import math
from collections.abc import Sequence
from string import ascii_uppercase
from typing import cast

import numpy as np

from algorithms.meanshift import (
    REMOTE,
    Join,
    KernelName,
    Label,
    Parameters,
    Shift,
    Start,
    automatic_bandwidth,
    climb,
    first_steps,
    kernel_for,
    modes_reached,
    narrowest,
    starting_places,
    steps,
)
from algorithms.numeric import LARGEST, Floats, Integers, ordinary, rounded
from visualiser.model.cache import cached
from visualiser.model.parameters.fields import InUse
from visualiser.model.space import Scaled

MOST_PATHS = 240
MOST_CIRCLES = 12
MOST_MODE_STEPS = 8  # more modes than this are kept in one step


@cached
def bandwidth_range(scaled: Scaled, kernel: KernelName) -> InUse:
    """The automatic bandwidth, in a range from far too small to far too large."""
    points = scaled.points
    automatic = automatic_bandwidth(points, kernel)
    across = math.hypot(*np.ptp(points[ordinary(points, REMOTE)], axis=0))
    high = max(2 * automatic, across * (0.6 if kernel == "flat" else 0.3))
    return InUse(
        automatic, max(rounded(automatic / 6), narrowest(points)), min(rounded(high), LARGEST)
    )


class Ascent:
    def __init__(self, scaled: Scaled, parameters: Parameters, whole: bool = True) -> None:
        self.scaled, self.data = scaled, scaled.data
        self.parameters = parameters
        events = list((steps if whole else first_steps)(scaled.points, parameters))
        self.starts = cast(Start, events[0]).positions
        self.shifts = cast(list[Shift], events[1:-2])
        self.join = cast(Join, events[-2])
        self.label = cast(Label, events[-1])
        self.kernel = kernel_for(scaled.points, parameters)
        self.bandwidth = self.kernel.bandwidth
        self.range = bandwidth_range(scaled, parameters.kernel)
        self.flat = parameters.kernel == "flat"
        self.modes = self.label.modes
        self.mode_of_window = self.join.mode_of_window
        self.mode_by_mode = 0 < len(self.modes) <= MOST_MODE_STEPS
        self.mode_steps = len(self.modes) if self.mode_by_mode else 1

        # Only some windows are drawn. They are chosen by their starts, which gives nothing away.
        self.drawn: Integers = np.arange(len(self.starts))
        if len(self.drawn) > MOST_PATHS:
            self.drawn = np.random.default_rng(0).choice(self.drawn, MOST_PATHS, replace=False)
        stops = [shift.positions_of(self.drawn) for shift in self.shifts]
        self.tracks = np.stack([self.starts[self.drawn], *stops], axis=1)  # window, stop, column
        every = 1 + len(self.drawn) // (3 * MOST_CIRCLES)  # or outliers would get all the circles
        self.circled = every * _spread_out(self.tracks[::every, 0], MOST_CIRCLES)

    def is_last(self, shift: Shift) -> bool:
        return not shift.unfinished or shift.number == self.parameters.max_shifts

    def window_name(self, window: int) -> str:
        """Its point's name, or else letters, which cannot be taken for a point."""
        if self.label.by_path:
            return self.data.name(window)
        lap, letter = divmod(window, len(ascii_uppercase))
        return ascii_uppercase[letter] + (str(lap + 1) if lap else "")

    def points_of(self, windows: Sequence[int] | Integers) -> frozenset[int]:
        """The points that these windows started on."""
        return frozenset(np.asarray(windows).tolist()) if self.label.by_path else frozenset()


class Trail:
    """One more window, which climbs among the same points without changing the result."""

    def __init__(self, ascent: Ascent, start: tuple[float, ...]) -> None:
        places = starting_places(ascent.scaled.points, Parameters(start=[start]))
        self.shifts = list(climb(ascent.kernel, places, ascent.parameters.max_shifts))
        self.stops = np.concatenate([places, *(shift.after for shift in self.shifts)])
        self.mode = int(modes_reached(ascent.kernel, ascent.join, self.stops[-1:])[0])


def farthest_window(shift: Shift) -> int:
    """The first of the windows that move the most."""
    return int(shift.windows[(shift.rows == shift.lengths.argmax()).argmax()])


def _spread_out(places: Floats, count: int) -> Integers:
    """The indices of some places: the most central, then each as far as can be from the rest."""
    chosen = [int(np.linalg.norm(places - places.mean(axis=0), axis=1).argmin())]
    gaps = np.linalg.norm(places - places[chosen[0]], axis=1)
    while len(chosen) < count and gaps.max() > 0:
        chosen.append(int(gaps.argmax()))
        gaps = np.minimum(gaps, np.linalg.norm(places - places[chosen[-1]], axis=1))
    return np.array(chosen)


ascent_of = cached(Ascent)
