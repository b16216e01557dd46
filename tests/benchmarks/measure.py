"""What every benchmark shares. A benchmark module has `rows()`, which yields `Row`s."""

import time
from typing import NamedTuple

import numpy as np


class Row(NamedTuple):
    job: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    unit: str = "s"  # or MB, where `seconds` holds a size


def timed(job, repeats=3):
    """The median time of a job, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def fresh_blobs(size, count=8, columns=2):
    """Unseeded on purpose, so that nothing can be tuned to the data."""
    rng = np.random.default_rng()
    centres = rng.uniform(-10, 10, (count, columns))
    return centres[rng.integers(count, size=size)] + rng.normal(size=(size, columns))
