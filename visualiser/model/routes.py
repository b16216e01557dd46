"""Ways to draw a distance other than straight, each shaped (route, stop, 2)."""

import numpy as np

from algorithms.numeric import Floats


def arches(starts: Floats, ends: Floats, height: float, stops: int) -> Floats:
    """Over a number line, where straight lines would overlap. `height` is a share of the length."""
    along, lengths = np.linspace(0, 1, stops), (ends - starts)[:, :1]
    x = starts[:, :1] + lengths * along
    y = np.abs(lengths) * 4 * height * along * (1 - along)
    return np.stack([x, y], axis=2)


def right_angles(starts: Floats, ends: Floats) -> Floats:
    """Across, then up or down, as the Manhattan distance is measured."""
    return np.stack([starts, np.column_stack([ends[:, 0], starts[:, 1]]), ends], axis=1)
