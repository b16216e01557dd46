"""Mean shift as the course gives it."""

from collections.abc import Generator, Iterator

from numpy.typing import ArrayLike

from algorithms.events import Outcome
from algorithms.meanshift.events import Event, Shift, Start
from algorithms.meanshift.fast.kernels import Kernel
from algorithms.meanshift.fast.windows import Windows
from algorithms.meanshift.joining import join_ends, label_points
from algorithms.meanshift.parameters import Parameters
from algorithms.meanshift.starts import kernel_for, starting_places
from algorithms.numeric import Floats, as_points


def steps(points: ArrayLike, parameters: Parameters | None = None) -> Iterator[Event]:
    """`Start`, a `Shift` for each move of the windows, `Join`, then `Label`."""
    points, parameters = as_points(points), parameters or Parameters()
    kernel = kernel_for(points, parameters)
    starts = starting_places(points, parameters)
    yield Start(starts, kernel.bandwidth)
    windows = yield from climb(kernel, starts, parameters.max_shifts)
    joined = join_ends(kernel, windows.ends)
    yield joined
    outcome: Outcome = "converged" if windows.finished else "limit"
    yield label_points(kernel, joined, parameters.start == "points", outcome)


def first_steps(points: Floats, parameters: Parameters) -> Iterator[Event]:
    """A run that is broken off after one shift, so that no window has an end or a mode yet."""
    kernel, starts = kernel_for(points, parameters), starting_places(points, parameters)
    yield Start(starts, kernel.bandwidth)
    yield from climb(kernel, starts, max_shifts=1)
    yield (joined := join_ends(kernel, points[:0]))
    yield label_points(kernel, joined, parameters.start == "points", "limit")


def climb(kernel: Kernel, starts: Floats, max_shifts: int) -> Generator[Shift, None, Windows]:
    """Move each window to the weighted mean of the points, again and again, until none moves."""
    windows = Windows(kernel, starts)
    for _ in range(max_shifts):
        with windows.progress():
            barycentres, weights = kernel.barycentres(windows.places)
        yield windows.move_to(barycentres, weights)
        if windows.finished:
            break
    return windows
