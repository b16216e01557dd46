"""Arrays, distances, and what counts as equal on paper."""

from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algorithms.refusal import Refused

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Booleans = NDArray[np.bool_]
Metric = Literal["euclidean", "manhattan"]

ROUNDING = 16 * float(np.finfo(np.float64).eps)  # what a short computation can lose, relatively
LARGEST = 1e100  # sums of squares stay finite below it

_Array = TypeVar("_Array", bound=np.ndarray[Any, Any])


def frozen(array: _Array) -> _Array:
    """Make an array read-only, since a frozen dataclass does not."""
    array.flags.writeable = False
    return array


def as_points(points: ArrayLike) -> Floats:
    """One row a point; a flat list is one column."""
    try:
        array = np.asarray(points, dtype=np.float64)
    except (TypeError, ValueError):
        raise Refused("The points must be rows of numbers, all of the same length.") from None
    if array.size == 0:
        raise Refused("There are no points.")
    if array.ndim not in (1, 2):
        raise Refused("The points must be rows of numbers, all of the same length.")
    if not -LARGEST <= array.min() <= array.max() <= LARGEST:
        raise Refused("Every coordinate must be a number between −1e100 and 1e100.")
    return array.reshape(len(array), -1)


def slack(points: Floats, placed: Floats | None = None) -> float:
    """How far two lengths among these points, or to those `placed`, can differ and be equal.

    A coordinate is rounded in proportion to its size, so lengths far from the origin get more.
    """
    columns = np.ascontiguousarray(points.T)
    low, high = columns.min(axis=1), columns.max(axis=1)
    varies = high > low  # a column in which nothing differs adds no rounding, however large
    if placed is not None:
        varies |= (placed != low).any(axis=0)
    return ROUNDING * float(np.maximum(-low, high)[varies].sum())


def remote_origin(points: Floats) -> Floats:
    """A whole number near each column that holds short decimals far from zero, and 0 elsewhere.

    Measured from there (see `seen_from`), such data needs no more `slack` than any other.
    """
    first = points[0]
    spread = np.ptp(points[:: 1 + len(points) // 100], axis=0)
    origin = np.where((np.abs(first) > 1e4 + 100 * spread) & (np.abs(first) < 1e14), first // 1, 0)
    for column in np.flatnonzero(origin):
        values = points[:, column]
        if (values.round(_places(origin[column])) != values).any():
            origin[column] = 0.0
    return origin


def seen_from(origin: Floats, points: Floats) -> Floats:
    """Subtract as on paper: 1,000,000,000.1 − 1e9 is 0.1, and not 0.100000024."""
    moved = points - origin
    for column in np.flatnonzero(origin):
        moved[:, column] = moved[:, column].round(_places(origin[column]))
    return moved


def _places(value: float) -> int:
    """How many of a number's 15 significant digits come after the point."""
    return 14 - int(np.log10(abs(value)))


def distances(these: Floats, those: Floats, metric: Metric = "euclidean") -> Floats:
    """From each of `these` (rows) to each of `those` (columns), taken from differences."""
    if these.size * len(those) > 200_000:  # below this, importing SciPy costs more than it saves
        from scipy.spatial.distance import cdist

        return cdist(these, those, "cityblock" if metric == "manhattan" else "euclidean")
    total = costs_by_column(these, those, metric)
    return total if metric == "manhattan" else np.sqrt(total)


def costs_by_column(these: Floats, those: Floats, metric: Metric = "euclidean") -> Floats:
    """Squared Euclidean or plain Manhattan distances; in few columns, as quick as SciPy."""
    magnitude = np.abs if metric == "manhattan" else np.square
    gaps = (here[:, None] - there for here, there in zip(these.T, those.T.copy(), strict=True))
    terms = (magnitude(gap, out=gap) for gap in gaps)
    total: Floats = next(terms)
    for term in terms:
        total += term
    return total
