"""Hierarchical clustering at its limits, beside SciPy and fastcluster."""

from functools import partial

import fastcluster
from scipy.cluster import hierarchy

from algorithms.hierarchical import Parameters, steps
from tests.benchmarks.measure import Row, fresh_blobs, timed


def run(points, **parameters):
    return list(steps(points, Parameters(**parameters)))


def rows():
    points = fresh_blobs(10_000)
    run(points[:1_100])  # SciPy is imported on first use
    for linkage in "single", "average", "complete", "ward":
        job = f"{linkage.capitalize()} linkage, 10,000 points"
        ours = timed(partial(run, points, linkage=linkage))
        # fastcluster's quickest routine for each linkage
        quickest = (
            fastcluster.linkage_vector if linkage in ("single", "ward") else fastcluster.linkage
        )
        for name, peer in ("SciPy", hierarchy.linkage), ("fastcluster", quickest):
            yield Row(job, ours, name, timed(partial(peer, points, linkage), 1))
    for job, data, linkage in [
        ("Centroid linkage, 10,000 points", points, "centroid"),
        (
            "Average linkage, 10,000 points in 10 columns",
            fresh_blobs(10_000, columns=10),
            "average",
        ),
    ]:
        ours = timed(partial(run, data, linkage=linkage), 1)
        yield Row(job, ours, "SciPy", timed(partial(hierarchy.linkage, data, linkage), 1))
    yield Row(
        "Divisive, 5,000 points", timed(partial(run, points[:5_000], direction="divisive"), 1)
    )
