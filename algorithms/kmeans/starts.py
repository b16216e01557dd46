"""Where the centres begin."""

from collections.abc import Iterator

import numpy as np

from algorithms.kmeans.events import Pick, Start, Weigh
from algorithms.kmeans.measuring import Ruler
from algorithms.kmeans.parameters import Parameters
from algorithms.numeric import Floats, frozen
from algorithms.refusal import Refused


def placed_centres(parameters: Parameters, width: int) -> Floats | None:
    """The centres that the user gave, if any."""
    if isinstance(parameters.start, str):
        return None
    centres = frozen(np.array(parameters.start))
    if centres.shape[1] != width:
        raise Refused.counted(
            "The data has {n} column, so each centre needs {n} coordinate, not {given}.",
            "The data has {n} columns, so each centre needs {n} coordinates, not {given}.",
            width,
            given=centres.shape[1],
        )
    return centres


def choose_centres(
    points: Floats, parameters: Parameters, ruler: Ruler
) -> Iterator[Start | Weigh | Pick]:
    """Put k centres on distinct data points."""
    rng = np.random.default_rng(parameters.seed)
    if parameters.start in ("first", "last"):
        turns = np.arange(len(points), dtype=float) * (1 if parameters.start == "first" else -1)
    else:
        # A ticket each, and not a draw among n: adding a point then seldom changes the start.
        turns = rng.random(len(points))
    if parameters.start in ("kmeans++", "farthest"):
        yield Start(frozen(points[:0].copy()))
        yield from _spread_out(points, int(turns.argmin()), parameters, ruler, rng)
    else:
        chosen = _first_distinct(points, turns, parameters.k, ruler)
        yield Start(frozen(points[chosen]), tuple(chosen))


def _first_distinct(points: Floats, turns: Floats, k: int, ruler: Ruler) -> list[int]:
    chosen: list[int] = []
    while len(chosen) < k:
        point = int(turns.argmin())
        if turns[point] == np.inf:
            raise _too_few(len(chosen), k)
        turns[point] = np.inf
        if (ruler.between(points[chosen], points[point]) > ruler.slack).all():
            chosen.append(point)
        else:
            turns[ruler.weights(points[[point]], points) == 0] = np.inf
    return chosen


def _spread_out(
    points: Floats, first: int, parameters: Parameters, ruler: Ruler, rng: np.random.Generator
) -> Iterator[Weigh | Pick]:
    """After the first, each centre is drawn in proportion to D², or is where D² is greatest."""
    centres = frozen(points[[first]])
    yield Pick(centres, first, None, 1 / len(points))
    weights = np.full(len(points), np.inf)
    while len(centres) < parameters.k:
        np.minimum(weights, ruler.weights(centres[-1:], points), out=weights)
        total, largest = float(weights.sum()), float(weights.max())
        if largest == 0:
            raise _too_few(len(centres), parameters.k)
        yield Weigh(centres, total, largest)
        if parameters.start == "farthest":
            point, *others = farthest(weights, ruler)
            chance, tie = 1.0, bool(ruler.weights(points[[point]], points[others]).any())
        else:
            running = weights.cumsum()
            point = int(running.searchsorted(rng.random() * running[-1], side="right"))
            chance, tie = float(weights[point]) / total, False
        centres = frozen(np.concatenate([centres, points[[point]]]))
        yield Pick(centres, point, float(weights[point]), chance, tie)


def farthest(weights: Floats, ruler: Ruler) -> list[int]:
    """The points whose D² is greatest on paper, in order."""
    lengths = np.sqrt(weights)
    points: list[int] = np.flatnonzero(ruler.tied_up_to(lengths) >= lengths.max()).tolist()
    return points


def _too_few(distinct: int, k: int) -> Refused:
    return Refused.counted(
        "k is {k}, but there is only {n} distinct point. Add points, or lower k.",
        "k is {k}, but there are only {n} distinct points. Add points, or lower k.",
        distinct,
        k=k,
    )
