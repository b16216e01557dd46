"""Arrays of points, and the numbers that they may hold."""

from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algorithms.progress import blocks
from algorithms.refusal import Refused

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Wholes = NDArray[Any]  # of Python integers, which never overflow
Booleans = NDArray[np.bool_]
Metric = Literal["euclidean", "manhattan"]

ROUNDING = 16 * float(np.finfo(np.float64).eps)  # what a short computation can lose, relatively
LARGEST = 1e100  # sums of squares stay finite below it
SMALLEST = 1e-300  # for a length that the user chooses; numbers lose digits soon below it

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
        at = tuple(np.argwhere(~(np.abs(array) <= LARGEST))[0])
        raise Refused(
            "Point {point} holds {value}, but a coordinate must be between −1e100 and 1e100.",
            point=int(at[0]) + 1,
            value=format(array[at], ".15g"),
        )
    return array.reshape(len(array), -1)


def rounded(value: float, digits: int = 2) -> float:
    """Short enough to be shown in full, so that a pencil works with the very same number."""
    return float(f"{value:.{digits}g}")


def usable_length(length: float) -> float:
    return min(max(length, SMALLEST), LARGEST)


def thinned(count: int, most: int) -> Integers:
    """At most so many of these indices, evenly spread."""
    return np.arange(count) if count <= most else np.linspace(0, count - 1, most).astype(int)


def looked_up(table: _Array, indices: Integers) -> _Array:
    """`table.take(indices)`, which would first copy short indices into eight bytes each."""
    found: _Array = np.empty_like(table, shape=indices.shape)
    for rows in blocks(len(indices), 1):
        found[rows] = table.take(indices[rows])
    return found


def middle(values: Floats) -> Floats:
    """Each column's median; of an even number of rows, the lower one."""
    row = (len(values) - 1) // 2
    found: Floats = np.partition(values, row, axis=0)[row]
    return found


def usual_sizes(points: Floats) -> Floats:
    """The size of each column's ordinary values, whatever remote ones it holds."""
    some = np.abs(points[:: 1 + len(points) // 200].T)
    return np.array([middle(sizes[sizes > 0]) if sizes.any() else 1.0 for sizes in some]).clip(
        1 / LARGEST
    )


def ordinary(points: Floats, factor: float) -> Booleans:
    """The points that are not remote: within so many times the usual distance from the middle."""
    offsets = np.abs(points - middle(points)).max(axis=1)
    usual = middle(offsets[offsets > 0]) if offsets.any() else 0.0
    near: Booleans = offsets <= factor * usual
    return near
