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


def slack(points: Floats) -> float:
    """The difference under which two lengths among these points are equal on paper.

    A coordinate is rounded in proportion to its size, so lengths far from the origin get more.
    """
    columns = np.ascontiguousarray(points.T)
    low, high = columns.min(axis=1), columns.max(axis=1)
    return ROUNDING * float(np.maximum(-low, high)[high > low].sum())


def distances(these: Floats, those: Floats, metric: Metric = "euclidean") -> Floats:
    """From each of `these` (rows) to each of `those` (columns), taken from differences."""
    if these.size * len(those) > 200_000:  # below this, importing SciPy costs more than it saves
        from scipy.spatial.distance import cdist

        return cdist(these, those, "cityblock" if metric == "manhattan" else "euclidean")
    total = np.zeros((len(these), len(those)))
    for here, there in zip(these.T, those.T, strict=True):
        gap = here[:, None] - there
        total += np.abs(gap) if metric == "manhattan" else gap * gap
    return total if metric == "manhattan" else np.sqrt(total)
