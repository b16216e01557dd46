"""Problems for a pencil, and how they are worded."""

import numpy as np

from algorithms.meanshift import STILL
from visualiser.lessons.kit.worksheets import numbered, spare_notice
from visualiser.lessons.meanshift.notation import Writer
from visualiser.lessons.meanshift.recording import Ascent
from visualiser.model.dataset import Dataset
from visualiser.model.language import listed, tr
from visualiser.model.parameters.edit import Settings

_MOST_LISTED = 26
_MOST_ROWS = {1: 12, 2: 7, 3: 17}  # of all the shifts' tables together
_GRID = np.array([(x, y) for x in range(10) for y in range(9)])


def draft(rng: np.random.Generator, level: int) -> tuple[Dataset, Settings]:
    """Numbers on a line; two placed windows in the plane; a window on each point of the plane."""
    if level == 1:
        three, two = rng.choice(8, 3, replace=False), rng.choice(4, 2, replace=False)
        numbers = np.concatenate([three, two + rng.integers(11, 17)]) * rng.choice([-1, 1])
        numbers = np.sort(numbers - numbers.min() + rng.integers(1, 6))
        return numbered(numbers), {"bandwidth": float(rng.integers(3, 6))}
    centres = _GRID[rng.choice(len(_GRID), 2, replace=False)]
    while np.linalg.norm(centres[0] - centres[1]) < 6:
        centres = _GRID[rng.choice(len(_GRID), 2, replace=False)]
    groups, starts = [], []
    for centre, size in zip(centres, (4, 3), strict=True):
        near = rng.permutation(_GRID[np.linalg.norm(_GRID - centre, axis=1) < 2.5])
        groups.append(near[:size])
        starts.append(near[size].tolist())
    data = numbered(rng.permutation(np.concatenate(groups)))
    return data, {"bandwidth": 2.5, "start": starts if level == 2 else "points"}


def suits_pencil(ascent: Ascent, level: int) -> bool:
    join, kernel = ascent.join, ascent.kernel
    windows = sum(len(shift.windows) for shift in ascent.shifts)
    if not (ascent.flat and ascent.label.outcome == "converged" and windows <= _MOST_ROWS[level]):
        return False
    places = np.concatenate([shift.before for shift in ascent.shifts])
    # Lengths that are compared with the bandwidth must be clear of it, even when rounded.
    lengths = np.concatenate(
        [
            *(kernel.contents(place).distances for place in places),
            join.gaps,
            [join.clearance(mode) for mode in range(1, len(ascent.modes))],
        ]
    )
    return bool(
        2 <= len(ascent.modes) <= 3
        and (2 if level == 1 else 3) <= len(ascent.shifts) <= 4
        and (ascent.shifts[0].weights > 0).all()
        and np.abs(lengths - ascent.bandwidth).min() > 0.05
        and not (join.weight_ties.any() or join.gap_ties.any() or len(ascent.label.ties))
    )


def rule(ascent: Ascent) -> str:
    if ascent.flat:
        return tr(
            "Apply mean shift with a flat kernel and bandwidth {h}. A shift moves a window to the "
            "barycentre of the points at distance at most {h} from its centre. A window is "
            "finished when it moves less than {still} × {h}.",
            still=STILL,
            h=ascent.bandwidth,
        )
    return tr(
        "Apply mean shift with a Gaussian kernel and σ = {h}. A shift moves a window to the mean "
        "of all the points, each weighted by exp(−d² / 2σ²), where d is its distance to the "
        "centre. A window is finished when it moves less than {still} × {h}.",
        still=STILL,
        h=ascent.bandwidth,
    )


def statement(ascent: Ascent, write: Writer) -> list[str]:
    joining = tr(
        "Then take the end points, densest first: one within {h} of a mode joins the nearest "
        "such mode, and any other is a new mode.",
        h=ascent.bandwidth,
    )
    if ascent.label.by_path:
        start = tr("A window starts on each point.")
        labelling = tr("Give the clusters: a point belongs to the mode that its window reached.")
    else:
        places = [
            f"{ascent.window_name(window)} = {write.place(place)}"
            for window, place in enumerate(ascent.starts[:_MOST_LISTED])
        ]
        more = ["…"] if len(ascent.starts) > _MOST_LISTED else []
        start = tr("The windows start at {places}.", places=listed([*places, *more]))
        labelling = tr("Give the clusters: a point belongs to the nearest mode.")
    shifts = tr("Work out each shift until every window is finished.")
    return [rule(ascent), start, f"{shifts} {joining} {labelling} {spare_notice()}"]
