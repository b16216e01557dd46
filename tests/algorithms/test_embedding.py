import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from algorithms.embedding import classical_scaling


@pytest.mark.parametrize("spread", [(3, 1), (1, 0), (0, 0)], ids=["plane", "line", "one place"])
@pytest.mark.parametrize("size", [2, 20, 400])
def test_scaling_finds_flat_points_again(size, spread):
    points = np.random.default_rng(0).normal(0, spread, (size, 2))
    layout = classical_scaling(cdist(points, points))
    np.testing.assert_allclose(cdist(layout, layout), cdist(points, points), atol=1e-6)


def test_scaling_makes_no_copy_of_a_large_matrix():
    points = np.random.default_rng(0).random((1000, 2))
    square = cdist(points, points)
    classical_scaling(square)  # so that imports are not counted
    tracemalloc.start()
    classical_scaling(square)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < square.nbytes / 4
