"""The algorithm itself."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from algorithms.meanshift.bandwidth import automatic_bandwidth
from algorithms.meanshift.events import Event, Label, Shift, Start
from algorithms.meanshift.joining import join, nearest_modes
from algorithms.meanshift.kernels import KERNELS, Kernel
from algorithms.meanshift.pairs import distinct
from algorithms.meanshift.parameters import MOST_POINTS, STILL, Parameters
from algorithms.numeric import Floats, Integers, as_points
from algorithms.progress import part
from algorithms.refusal import Refused


def steps(points: ArrayLike, parameters: Parameters | None = None) -> Iterator[Event]:
    parameters = parameters or Parameters()
    data = as_points(points)
    kernel = kernel_for(data, parameters)
    starts = starting_places(data, parameters)
    yield Start(starts, kernel.bandwidth)

    for shift in climb(kernel, starts, parameters.max_shifts):
        yield shift

    joined = join(kernel, shift.positions)
    yield joined

    by_path = parameters.start == "points"
    labels, ties = (
        (joined.mode_of_window, np.empty(0, np.intp))
        if by_path
        else nearest_modes(data, joined.modes, kernel.slack)
    )
    yield Label(labels, joined.modes, kernel.bandwidth, by_path, ties, shift.outcome)


def climb(kernel: Kernel, starts: Floats, max_shifts: int) -> Iterator[Shift]:
    """Move each window to its barycentre, again and again, until it hardly moves."""
    still = STILL * kernel.bandwidth - kernel.slack / 8  # a whole slack would be felt near 1e9
    stops = starts.copy()
    windows: Integers = np.arange(len(starts), dtype=np.int32)
    places, rows = starts, windows
    for number in range(1, max_shifts + 1):
        firsts, row_of_place = distinct(places)  # windows that coincide move as one
        before, rows = places[firsts], row_of_place[rows]
        with part(len(starts) - len(windows), len(starts)):
            after, weights = kernel.barycentres(before)
        lengths = np.linalg.norm(after - before, axis=1)
        lengths[lengths <= kernel.slack] = 0.0
        finished = lengths < still
        done = finished[rows]
        stops[windows[done]] = after[rows[done]]
        yield Shift(number, windows, rows, before, after, weights, lengths, finished, stops.view())
        if done.all():
            return
        places, windows = after[~finished], windows[~done]
        rows = (np.cumsum(~finished, dtype=np.int32) - 1)[rows[~done]]


def kernel_for(points: Floats, parameters: Parameters) -> Kernel:
    if len(points) > MOST_POINTS:
        raise Refused("Mean shift takes at most {most} points. Use a sample.", most=MOST_POINTS)
    bandwidth = parameters.bandwidth
    if bandwidth == "auto":
        bandwidth = automatic_bandwidth(points, parameters.kernel)
    placed = None if isinstance(parameters.start, str) else starting_places(points, parameters)
    return KERNELS[parameters.kernel](points, float(bandwidth), placed)


def starting_places(points: Floats, parameters: Parameters) -> Floats:
    if parameters.start == "points":
        return points.copy()
    if parameters.start == "random":
        shape = parameters.windows, points.shape[1]
        rng = np.random.default_rng(parameters.seed)
        return rng.uniform(points.min(axis=0), points.max(axis=0), shape)
    places = as_points(parameters.start)
    if places.shape[1] != points.shape[1]:
        raise Refused.counted(
            "Each start needs {n} coordinate, as the points have.",
            "Each start needs {n} coordinates, as the points have.",
            points.shape[1],
        )
    return places
