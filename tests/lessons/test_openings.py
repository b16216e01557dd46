"""What is shown while a run is computed is how that run begins."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from algorithms.hierarchical import DistanceSource, Parameters, first_step, tree_steps
from visualiser.lessons.api.run import Moment
from visualiser.lessons.catalogue import TABS
from visualiser.model.dataset import Dataset
from visualiser.model.picture.marks import Dots
from visualiser.scenes.runs import SceneRuns
from visualiser.scenes.work.editing import new_scene, with_rival

CASES = [
    *((tab, {"kernel": "gaussian"} if tab == "meanshift" else {}) for tab in TABS),
    ("kmeans", {"start": "kmeans++", "elbow": True, "table": True}),
    ("meanshift", {"bandwidth_chart": True}),
    ("perceptron", {"order": "shuffled", "errors": True}),
    ("dbscan", {"radius": 0.1, "min_points": 3, "table": True}),
    ("hierarchical", {"linkage": "ward"}),
    ("hierarchical", {"direction": "divisive"}),
    ("meanshift", {"max_shifts": 1}),
    ("meanshift", {"start": "random", "windows": 30}),
    ("network", {"batch": 50}),
]


def seen(side, position):
    moment = Moment(position)
    marks = side.canvas(moment, side.fitted()).marks
    colours = [np.asarray(mark.groups).tolist() for mark in marks if isinstance(mark, Dots)]
    rows = [
        [cell.text for cell in table.row(index).cells]
        for panel in side.panels(moment)
        for _, table in panel.tables()
        for index in range(table.length)[:3]
    ]
    told = side.narration(position)
    return told.caption, colours, rows, told.line, SceneRuns((side,)).rule(position)


@pytest.mark.parametrize(("tab", "changes"), CASES)
def test_an_opening_is_the_start_of_the_whole_run(tab, changes):
    rng = np.random.default_rng(1)
    points = rng.normal(size=(1100, 2)).round(1) + 3 * rng.integers(2, size=(1100, 1))
    quick = {"max_passes": 3} if tab == "network" else {}
    data = Dataset.of(points, points[:, 0] + rng.normal(size=1100) > 1.5)
    scene = new_scene(data, tab, changes | quick)
    (opening,), (whole,) = SceneRuns.opening_of(scene).sides, SceneRuns.of(scene).sides
    assert 1 < opening.last <= whole.last
    # Its panels need the whole tree, and so do its colours from the bottom up.
    compared = 1 + ("direction" in changes) if tab == "hierarchical" else 5
    for position in {*range(opening.last)[:12], opening.last - 1}:
        assert seen(opening, position)[:compared] == seen(whole, position)[:compared]
        assert seen(opening, position)[3:] == seen(whole, position)[3:]
    assert opening.narration(opening.last).caption == "Computing…"
    assert seen(opening, opening.last)[2] == seen(opening, opening.last - 1)[2]


@settings(max_examples=40, deadline=None)
@given(
    st.integers(0, 999),
    st.sampled_from(["single", "average", "complete", "centroid", "ward"]),
    st.sampled_from([(1, 3), (2, 1), (2, 2), (4, 1), (3, 9)]),
    st.sampled_from([0.0, 1e9]),
)
def test_the_first_merge_is_that_of_every_linkage(seed, linkage, shape, origin):
    columns, decimals = shape
    points = origin + np.random.default_rng(seed).normal(size=(60, columns)).round(decimals)
    metric = "manhattan" if linkage == "complete" else "euclidean"
    source = DistanceSource.of_points(points, metric)
    ours = first_step(source, Parameters())
    true = next(tree_steps(source, Parameters(linkage=linkage, metric=metric)))
    assert (ours.first, ours.second, ours.tie) == (true.first, true.second, true.tie)
    assert ours.height == pytest.approx(true.height, abs=1e-6)


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 999), st.integers(1, 4), st.integers(0, 3), st.booleans(), st.booleans())
def test_the_first_step_alone_is_that_of_the_tree(seed, columns, decimals, divisive, as_matrix):
    points = np.random.default_rng(seed).normal(size=(60, columns)).round(decimals)
    source = DistanceSource.of_input(
        cdist(points, points) if as_matrix else points, "euclidean", as_matrix
    )
    parameters = Parameters("divisive" if divisive else "agglomerative")
    ours, true = first_step(source, parameters), next(tree_steps(source, parameters))
    assert (ours.first, ours.second, ours.tie) == (true.first, true.second, true.tie)
    assert ours.height == pytest.approx(true.height)
    if divisive:
        assert (ours.ends, ours.splinter.tolist()) == (true.ends, true.splinter.tolist())


def test_a_comparison_opens_in_the_view_that_it_will_have():
    points = np.random.default_rng(1).normal(size=(1100, 2))
    scene = with_rival(new_scene(Dataset.of(points), "kmeans"), "meanshift", {})
    opening, whole = SceneRuns.opening_of(scene), SceneRuns.of(scene)
    assert opening.last == 2 < whole.last
    for early, late in zip(opening.sides, whole.sides, strict=True):
        assert early.fitted() == late.fitted()
        assert early.narration(1).caption == late.narration(1).caption
