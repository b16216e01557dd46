"""The usual mistakes of a question whose answer is a place."""

from collections.abc import Iterable, Sequence

import numpy as np

from algorithms.numeric import Floats
from visualiser.model.question import Mistake


def wrong_places(
    slips: Iterable[tuple[Floats, str]], right: Floats, decimals: int
) -> list[Mistake[Sequence[float]]]:
    """A slip that gives the right answer, to the decimals asked for, is no mistake."""
    return [
        Mistake(place.tolist(), hint)
        for place, hint in slips
        if np.abs(place - right).max() > 10.0**-decimals
    ]
