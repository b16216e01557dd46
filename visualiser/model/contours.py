"""Level lines and filled contours of heights on a grid."""

from typing import cast

import numpy as np

from algorithms.numeric import Floats
from visualiser.model.geometry import joined


class Contours:
    def __init__(self, x: Floats, y: Floats, heights: Floats) -> None:
        from contourpy import contour_generator

        self._generator = contour_generator(
            x, y, heights, line_type="Separate", fill_type="OuterOffset"
        )

    def at(self, level: float) -> Floats:
        return joined(cast(list[Floats], self._generator.lines(level)))

    def between(self, low: float, high: float = np.inf) -> Floats:
        """The rings around the part of the plane whose height is between two levels."""
        shapes, starts = cast(
            tuple[list[Floats], list[list[int]]], self._generator.filled(low, high)
        )
        cuts = zip(shapes, starts, strict=True)
        return joined(ring for shape, at in cuts for ring in np.split(shape, at[1:-1]))
