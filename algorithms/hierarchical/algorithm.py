"""Hierarchical clustering as the course gives it, bottom-up and top-down (DIANA)."""

from collections.abc import Iterator

from numpy.typing import ArrayLike

from algorithms.distance_source import DistanceSource
from algorithms.hierarchical.events import MOST_WORKED, Cut, Merge, Split
from algorithms.hierarchical.fast.first_step import Unsplit, first_merge
from algorithms.hierarchical.fast.head_start import HeadStart
from algorithms.hierarchical.fast.matrix import Matrix
from algorithms.hierarchical.fast.single_linkage import single_merges
from algorithms.hierarchical.fast.splitting import Clusters, Splinter
from algorithms.hierarchical.linkage import Linkage, new_row
from algorithms.hierarchical.parameters import Parameters
from algorithms.hierarchical.tree import Tree
from algorithms.progress import report


def merges(matrix: Matrix, linkage: Linkage) -> Iterator[Merge]:
    """Merge the closest pair and fill in its row, until one cluster is left."""
    while len(matrix.rows) > 1:
        a, b = matrix.closest_pair()
        to_a, to_b = matrix.rows_of(a, b)
        sizes = matrix.size(a), matrix.size(b), matrix.sizes()
        row = new_row(linkage, to_a, to_b, matrix.cell(a, b), *sizes)
        yield matrix.merge(a, b, row, can_invert=linkage in ("centroid", "median"))


def splits(clusters: Clusters) -> Iterator[Split]:
    """A splinter group leaves the widest cluster, a point at a time, until all are apart."""
    while clusters.members:
        splinter = Splinter(clusters, clusters.widest())
        while len(splinter.staying) > 1:
            to_staying, to_splinter = splinter.mean_distances()
            leaver = splinter.keenest(gains=to_staying - to_splinter)
            if leaver is None:
                break
            splinter.take(leaver)
        yield splinter.split_off()


def first_step(source: DistanceSource, parameters: Parameters) -> Merge | Split:
    """In a small part of the time that the whole tree takes."""
    divisive = parameters.direction == "divisive"
    return next(splits(Unsplit(source))) if divisive else first_merge(source)


def steps(
    points: ArrayLike, parameters: Parameters | None = None, *, matrix: bool = False
) -> Iterator[Merge | Split | Cut]:
    """Every merge or split, then the cut. With `matrix`, `points` is a square of distances."""
    parameters = parameters or Parameters()
    source = DistanceSource.of_input(points, parameters.metric, matrix)
    parameters.check_size(len(source))
    done = []
    for step in tree_steps(source, parameters):
        done.append(step)
        yield step
    yield Tree(source, done).cut(parameters.clusters, parameters.height)


def tree_steps(source: DistanceSource, parameters: Parameters) -> Iterator[Merge | Split]:
    """The merges or the splits, which do not depend on the cut."""
    for done, step in enumerate(_quickest_route(source, parameters)):
        if done % 16 == 0:
            report(done / len(source))
        yield step


def _quickest_route(source: DistanceSource, parameters: Parameters) -> Iterator[Merge | Split]:
    """Among many points, the same merges can be found with a smaller matrix, or with none."""
    linkage = parameters.linkage
    if parameters.direction == "divisive":
        return splits(Clusters(source))
    if linkage == "single" and len(source) > MOST_WORKED:
        return single_merges(source)
    if HeadStart.suits(source, linkage):
        early = HeadStart(source, linkage)
        return early.put_among(merges(early.remaining_matrix(), linkage))
    return merges(Matrix.of_points(source), linkage)
