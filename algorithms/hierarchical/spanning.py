"""Minimum spanning trees."""

import numpy as np

from algorithms.hierarchical.source import Source
from algorithms.numeric import Floats, Integers
from algorithms.progress import report

Edges = tuple[Integers, Integers, Floats]  # two ends and a length each


def spanning_tree(source: Source) -> Edges:
    """Edges such that those up to any length link the same points as all distances up to it do."""
    if source.metric and source.rows.shape[1] == 1:
        order = source.rows[:, 0].argsort()
        return order[:-1], order[1:], source.paired(order[:-1], order[1:])
    if source.metric == "euclidean" and source.rows.shape[1] == 2 and len(source) > 1_000:
        return _by_triangulation(source) or _by_prim(source)
    return _by_prim(source)


def _by_prim(source: Source) -> Edges:
    """Prim's algorithm. It finishes one cluster before the next, at every height, so each point
    can be linked to the one added before it (Müllner 2011, MST-linkage).
    """
    order = np.arange(len(source))  # those in the tree, then the rest
    gaps = np.full(len(source), np.inf)
    whole = source.between(order, order) if len(source) < 500 else None
    for done in range(1, len(source)):
        report()
        rest, rest_gaps = order[done:], gaps[done:]
        if whole is None:
            row = source.between(order[done - 1 : done], rest)[0]
        else:
            row = whole[order[done - 1]][rest]
        nearest = np.minimum(rest_gaps, row, out=rest_gaps).argmin()
        rest[0], rest[nearest] = rest[nearest], rest[0]
        rest_gaps[0], rest_gaps[nearest] = rest_gaps[nearest], rest_gaps[0]
    return order[:-1], order[1:], gaps[1:]


def _by_triangulation(source: Source) -> Edges | None:
    """The tree lies in the Delaunay triangulation. None where rounding puts that in doubt."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import minimum_spanning_tree
    from scipy.spatial import Delaunay, QhullError

    z = source.rows[:, 0] + 1j * source.rows[:, 1]
    _, distinct, copy_of = np.unique(z, return_index=True, return_inverse=True)
    places = source.rows[distinct] - source.rows[0]
    try:
        starts, ends = Delaunay(places).vertex_neighbor_vertices
    except QhullError:  # too few points, or all in line
        return None
    report()
    these, those = distinct.repeat(np.diff(starts)), distinct[ends]
    these, those = these[these < those], those[these < those]
    lengths = source.paired(these, those)
    if not np.diff(starts).all() or lengths.min() < 3e-7 * np.abs(places).max():
        return None
    graph = coo_array((lengths, (these, those)), shape=(len(source), len(source)))
    tree = minimum_spanning_tree(graph.tocsr()).tocoo()
    copies = np.flatnonzero(distinct[copy_of] != np.arange(len(source)))
    return (
        np.concatenate([tree.row, copies]),
        np.concatenate([tree.col, distinct[copy_of[copies]]]),
        np.concatenate([tree.data, np.zeros(len(copies))]),
    )
