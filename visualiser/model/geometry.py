"""Plane geometry for pictures."""

from collections.abc import Iterable

import numpy as np

from algorithms.numeric import Floats
from visualiser.model.picture import Place

_BREAK = np.full((1, 2), np.nan)


def place(xy: Floats) -> Place:
    return float(xy[0]), float(xy[1])


def between(start: Floats, end: Floats, fraction: float) -> Floats:
    """Exactly `end` when the fraction is 1, so that a picture at rest has no rounding in it."""
    return end if fraction >= 1 else start + (end - start) * fraction


def eased(fraction: float) -> float:
    return fraction * fraction * (3 - 2 * fraction)


def joined(pieces: Iterable[Floats]) -> Floats:
    """Several polylines or rings as one array, with a row of NaN between them."""
    return np.concatenate([part for piece in pieces for part in (piece, _BREAK)] or [_BREAK])[:-1]


def paths(stops: Floats) -> Floats:
    """Polylines of equal length, shaped (line, stop, 2), as one array with breaks."""
    breaks = np.full((len(stops), 1, 2), np.nan)
    return np.concatenate([stops, breaks], axis=1).reshape(-1, 2)


def segments(starts: Floats, ends: Floats) -> Floats:
    return paths(np.stack(np.broadcast_arrays(starts, ends), axis=1))


def closed(polygon: Floats) -> Floats:
    return np.concatenate([polygon, polygon[:1]])


def clipped(polygon: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """Cut a convex polygon by an affine function, given by its heights at the corners.

    Returns the part where the function is at least 0, and the ends of the cut, if any.
    """
    kept, cut = [], []
    for this in range(len(polygon)):
        after = (this + 1) % len(polygon)
        if heights[this] >= 0:
            kept.append(polygon[this])
        if (heights[this] >= 0) != (heights[after] >= 0):
            share = heights[this] / (heights[this] - heights[after])
            cut.append(polygon[this] + share * (polygon[after] - polygon[this]))
            kept.append(cut[-1])
    return np.array(kept).reshape(-1, 2), np.array(cut).reshape(-1, 2)


def convex_hull(xy: Floats) -> Floats:
    """The corners in order; one or two where the points are the same or in line."""
    if len(xy) < 3:
        return xy
    z = xy[:, 0] + 1j * xy[:, 1]  # complex numbers order by x, then y
    first, last = z.min(), z.max()
    corners = [first] if first == last else [*_chain(z, first, last), *_chain(z, last, first)]
    return np.column_stack([np.real(corners), np.imag(corners)])


def _chain(z: np.ndarray, start: complex, end: complex) -> list[complex]:
    """Quickhull: the corners to the right of start → end, with `start` and without `end`."""
    reach = ((z - start) * np.conj(start - end)).imag
    outside = reach > 1e-12 * abs(end - start) ** 2
    if not outside.any():
        return [start]
    farthest, z = z[reach.argmax()], z[outside]
    return _chain(z, start, farthest) + _chain(z, farthest, end)
