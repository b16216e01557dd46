"""Where neighbours are few, all their pairs are listed, and SciPy walks every cluster at once."""

import numpy as np

from algorithms.dbscan.events import NOISE
from algorithms.dbscan.neighbours import Neighbours
from algorithms.numeric import Booleans, Integers
from algorithms.progress import report, slices

_FEW = 22  # neighbours a point, on average
_SAMPLE = 400


def has_few_pairs(neighbours: Neighbours) -> bool:
    if neighbours.locator.tree is None:
        return False
    rows = np.random.default_rng(0).choice(neighbours.source.rows, _SAMPLE)
    total = 0
    for some in slices(_SAMPLE, 40):
        counts = neighbours.in_reach(rows[some], return_length=True)
        if (total := total + counts.sum()) > _FEW * _SAMPLE:
            return False
    return True


def grow_from_pairs(neighbours: Neighbours, least: int) -> tuple[Booleans, Integers, Integers]:
    """Which points are core, then what `unreached.grow` gives."""
    count, (these, those) = len(neighbours.source), _pairs(neighbours)
    core = 1 + np.bincount(these, minlength=count) + np.bincount(those, minlength=count) >= least
    this_core, that_core = core[these], core[those]
    both, one = this_core & that_core, np.flatnonzero(this_core != that_core)
    cores, reached_by = _walk(these[both], those[both], core)

    # A border point is reached by the first of its core neighbours to be visited.
    turn = np.full(count, count)
    turn[cores] = np.arange(len(cores))
    inner = np.where(this_core[one], these[one], those[one])
    reached_at = np.full(count, count)
    np.minimum.at(reached_at, these[one] + those[one] - inner, turn[inner])
    borders = np.flatnonzero(reached_at < count)
    reached_by[borders] = cores[reached_at[borders]]

    joined = np.flatnonzero(reached_by != NOISE)
    by = reached_by[joined]
    keys = (2 * turn[by] + (by != joined)) * count + joined
    return core, np.sort(keys) % count, reached_by


def _pairs(neighbours: Neighbours) -> tuple[Integers, Integers]:
    locator = neighbours.locator
    pairs = locator.tree.query_pairs(neighbours.tree_reach, locator.power, output_type="ndarray")
    these, those = pairs.T.copy()
    kept = np.empty(len(pairs), bool)
    for some in slices(len(pairs), 2**14):
        apart = neighbours.source.paired(these[some], those[some])
        kept[some] = neighbours.within(these[some], those[some], apart)
    return (these, those) if kept.all() else (these[kept], those[kept])


def _walk(these: Integers, those: Integers, core: Booleans) -> tuple[Integers, Integers]:
    """The core points in the order of their visits, and the point that reached each point."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order, connected_components

    count, bits = len(core), len(core).bit_length()
    edges = np.concatenate([these << bits | those, those << bits | these])
    edges.sort()
    starts = edges.searchsorted(np.arange(count + 1) << bits)
    ends = (edges & (2**bits - 1)).astype(np.int32)
    report()

    def graph(from_root: Integers) -> "csr_array[np.float64]":
        """With one more point, the root, from which a walk starts."""
        targets = np.concatenate([ends, from_root], dtype=np.int32)
        offsets = np.append(starts, len(targets)).astype(np.int32)
        return csr_array((np.ones(len(targets)), targets, offsets), shape=(count + 1, count + 1))

    _, parts = connected_components(graph(ends[:0]), connection="strong")
    lowest = np.full(count + 1, count)
    np.minimum.at(lowest, parts[:count], np.arange(count))
    first_of = lowest[parts[:count]]
    firsts = np.flatnonzero(core & (first_of == np.arange(count)))
    report()
    order, before = breadth_first_order(graph(firsts), count)
    reached_by = np.where(core, before[:count], NOISE).astype(int)
    reached_by[firsts] = firsts
    return order[1:][first_of[order[1:]].argsort(kind="stable")], reached_by
