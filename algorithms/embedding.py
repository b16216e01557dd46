"""Flat layouts of data that has more than two columns, or none."""

import numpy as np

from algorithms.numeric import Floats


def principal_components(points: Floats) -> tuple[Floats, Floats]:
    """The first two directions (as columns), and each one's share of the variance."""
    centred = points - points.mean(axis=0)
    scatter = centred.T @ centred
    variances, directions = _leading_pair(scatter)
    if np.abs(scatter - variances[0] * np.eye(len(scatter))).max() <= 1e-9 * variances[0]:
        directions = _oblique(len(scatter))
    return directions, variances / (np.trace(scatter) or 1.0)


def _oblique(columns: int) -> Floats:
    """Where every direction is principal, as for a cube: a view that keeps its corners apart."""
    angles = 0.6 + 1.6 * np.arange(columns - 2)
    receding = 0.55 * np.column_stack([np.cos(angles), np.sin(angles)])
    directions: Floats = np.linalg.qr(np.vstack([np.eye(2), receding]))[0]
    return directions * np.sign(np.diag(directions))


def classical_scaling(distances: Floats) -> Floats:
    """Points in the plane whose distances are close to the given ones."""
    if len(distances) < 2:
        return np.zeros((len(distances), 2))
    products = distances * distances
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    products *= -0.5
    variances, directions = _leading_pair(products)
    return directions * np.sqrt(variances)


def _leading_pair(symmetric: Floats) -> tuple[Floats, Floats]:
    if len(symmetric) > 300 and symmetric.any():
        from scipy.sparse.linalg import eigsh

        start = np.random.default_rng(0).random(len(symmetric))
        values, vectors = eigsh(symmetric, k=2, which="LA", v0=start)
    else:
        values, vectors = np.linalg.eigh(symmetric)
    values, vectors = values[:-3:-1], vectors[:, :-3:-1]
    # An eigenvector's sign is arbitrary; fixing it gives the same picture on every machine.
    largest = vectors[np.abs(vectors).round(9).argmax(axis=0), [0, 1]]
    return np.maximum(values, 0.0), vectors * np.where(largest < 0, -1.0, 1.0)
