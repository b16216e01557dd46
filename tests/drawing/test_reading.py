"""Text that must be read whole."""

import pytest

from visualiser.drawing.text import wrapped
from visualiser.model.dataset import Dataset
from visualiser.scenes.runs import SceneRuns
from visualiser.scenes.work.editing import new_scene


@pytest.mark.parametrize("width", range(90, 300, 15))
def test_a_short_set_stays_on_one_line(qapp, width):
    lines = wrapped("It splits into {1, 4, …} and {2, 3, …}, at 22.", width, 16)
    assert all(line.count("{") == line.count("}") for line in lines)


def test_large_cluster_sizes_can_be_told_apart():
    points = [[0]] * 1200 + [[9]] * 1100
    runs = SceneRuns.of(new_scene(Dataset.of(points), "kmeans", {"start": [[0], [9]]}))
    assert runs.narration(1).caption.endswith("Cluster sizes: 1200, 1100.")
