"""Gaussian sums over every pair, by matrix products.

With a window at u and a point at q, in bandwidths from a centre, the point weighs
exp(−u²/2)·exp(u·q)·exp(−q²/2). That loses digits as u grows, so each group has a centre of its own.
"""

import numpy as np

from algorithms.distances import costs, squared_lengths
from algorithms.meanshift.fast.sifting import BLOCK, ONE_THREAD, Group
from algorithms.numeric import Floats
from algorithms.progress import slices

REACH = 10  # bandwidths; farther off, a point weighs under 1e-21, and cannot change a digit
_STRAY = 8  # bandwidths from the centre, where a weight is still right to 14 digits


def weighted_sums(group: Group, bandwidth: float) -> Floats:
    """Of the loads within `REACH`, for each window."""
    sums, centre = np.zeros((len(group.places), group.loads.shape[1])), group.places.mean(axis=0)
    stray = float(np.sqrt(squared_lengths(group.places - centre).max()))
    if stray > _STRAY * bandwidth:
        for rows in group.rows():
            squares = costs(group.places[rows], group.points, long_run=len(group.points) > 1000)
            sums[rows] = bell_of(squares, bandwidth) @ group.loads
        return sums
    offsets, loads = group.points - centre, group.loads
    near = squared_lengths(offsets) <= (stray + REACH * bandwidth) ** 2
    if not near.all():
        offsets, loads = offsets.compress(near, axis=0), loads.compress(near, axis=0)
    u, q = (group.places - centre) / bandwidth, offsets / bandwidth
    loads = loads * bell(q)[:, None]
    for rows in slices(len(q), max(min(BLOCK, ONE_THREAD // loads.shape[1]) // len(u), 16)):
        table = u @ q[rows].T
        sums += np.exp(table, out=table) @ loads[rows]
        del table  # so that the next one reuses its memory
    return sums * bell(u)[:, None]


def bell(offsets: Floats) -> Floats:
    return np.exp(-squared_lengths(offsets) / 2)


def bell_of(squares: Floats, radius: float) -> Floats:
    """Overwrites `squares`. Underflow is slow, so it stops at 1e-300: no point is that remote."""
    np.minimum(squares, 1380 * radius**2, out=squares)
    squares *= -0.5 / radius**2
    return np.exp(squares, out=squares)
