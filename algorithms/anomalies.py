"""Points that fit their clustering badly: far from their centre, or in a tiny cluster."""

from typing import NamedTuple

import numpy as np

from algorithms.numeric import Booleans, Floats, Integers, Metric


class Anomalies(NamedTuple):
    far: Booleans
    isolated: Booleans  # in a tiny cluster, and not counted as far


def distances_to_centres(
    points: Floats, centres: Floats, labels: Integers, metric: Metric = "euclidean"
) -> Floats:
    gaps = points - centres[labels]
    lengths: Floats = np.linalg.norm(gaps, 1 if metric == "manhattan" else 2, axis=1)
    return lengths


def upper_fence(distances: Floats) -> float:
    """Tukey's rule, as in a box plot: the upper quartile plus 1.5 interquartile ranges."""
    lower, upper = np.quantile(distances, [0.25, 0.75])
    return float(upper + 1.5 * (upper - lower))


def tiny_size(count: int) -> int:
    """A cluster is tiny with one point, or with up to 2% of them."""
    return max(1, count // 50)


def find_anomalies(
    distances: Floats, labels: Integers, threshold: float, tiny: int, slack: float = 0.0
) -> Anomalies:
    """A distance within `slack` of the threshold is equal to it on paper, so not beyond it."""
    isolated = np.bincount(labels)[labels] <= tiny
    return Anomalies((distances > threshold + slack) & ~isolated, isolated)
