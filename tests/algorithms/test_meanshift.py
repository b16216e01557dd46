import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import MeanShift

from algorithms.meanshift import NO_MODE, Parameters, automatic_bandwidth, steps
from algorithms.meanshift.fast.kernels import Flat, Gaussian
from algorithms.meanshift.fast.series import Series, Terms
from algorithms.meanshift.fast.strips import Strips
from algorithms.meanshift.studies import attracting_modes, mode_counts
from algorithms.progress import reporting_to
from algorithms.refusal import Refused

FIVE = [7, 10, 20, 28, 35]  # the clustering course's example
KERNELS = ["flat", "gaussian"]


def run(points, bandwidth="auto", **more):
    start, *shifts, joined, label = steps(points, Parameters(bandwidth, **more))
    return start, shifts, joined, label


def blobs(size, columns=2, count=4, seed=0):
    rng = np.random.default_rng(seed)
    centres = 9.0 * np.arange(count)[:, None] + rng.uniform(-1, 1, (count, columns))
    return centres[np.arange(size) % count] + rng.normal(size=(size, columns))


def plain_weights(places, points, bandwidth, kernel):
    squares = ((places[:, None] - points) ** 2).sum(axis=2) / bandwidth**2
    return 1.0 * (squares <= 1 + 1e-12) if kernel == "flat" else np.exp(-squares / 2)


def plain_mean_shift(points, bandwidth, kernel):
    """The rules, with no short cut: the positions after each shift, the modes and the labels."""
    places, moving, history = points.copy(), np.ones(len(points), bool), []
    while moving.any():
        weights = plain_weights(places[moving], points, bandwidth, kernel)
        means = weights @ points / weights.sum(axis=1, keepdims=True)
        lengths = np.linalg.norm(means - places[moving], axis=1)
        places[moving] = means
        moving[moving] = lengths >= 0.001 * bandwidth
        history.append(places.copy())
    weights = plain_weights(places, points, bandwidth, kernel).sum(axis=1)
    modes, labels = [], [0] * len(points)
    for window in np.argsort(-weights.round(11), kind="stable"):
        gaps = [round(np.linalg.norm(places[window] - mode), 11) for mode in modes]
        if gaps and min(gaps) <= bandwidth:
            labels[window] = gaps.index(min(gaps))
        else:
            labels[window] = len(modes)
            modes.append(places[window])
    return history, modes, labels


def assert_follows_the_rules(points, bandwidth, kernel):
    history, modes, labels = plain_mean_shift(points, bandwidth, kernel)
    _, shifts, _, label = run(points, bandwidth, kernel=kernel)
    np.testing.assert_allclose([shift.positions for shift in shifts], history, rtol=0, atol=1e-10)
    np.testing.assert_allclose(label.modes, modes, rtol=0, atol=1e-10)
    assert label.labels.tolist() == labels


@pytest.mark.parametrize(("bandwidth", "count"), [(2, 5), (4, 4), (7.5, 3), (9, 2), (14, 1)])
def test_the_bandwidth_decides_the_courses_example(bandwidth, count):
    label = run(FIVE, bandwidth)[-1]
    assert (len(label.modes), label.outcome) == (count, "converged")


def test_a_shift_carries_its_operands():
    first = run(FIVE, 9)[1][0]
    assert first.positions.ravel() == pytest.approx([8.5, 8.5, 24, 83 / 3, 31.5])
    assert first.weights[first.rows].tolist() == [2, 2, 2, 3, 2]
    assert first.lengths[first.rows] == pytest.approx([1.5, 1.5, 4, 1 / 3, 3.5])


def test_a_point_follows_its_own_path_and_not_the_nearest_mode():
    label = run([2, 2, 2, 3, 3, 4, 6, 9], 2.6)[-1]
    assert label.modes.ravel() == pytest.approx([8 / 3, 9])
    assert label.labels.tolist() == [0, 0, 0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("size", "columns"), [(500, 1), (500, 2), (400, 3), (300, 5)])
def test_the_short_cuts_change_no_step(kernel, size, columns):
    assert_follows_the_rules(blobs(size, columns), 1.7, kernel)


@given(
    st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8)), min_size=1, max_size=14),
    st.sampled_from([1, 2, 2.5, 3, 5]),
)
def test_ties_on_a_grid_follow_the_rules(points, bandwidth):
    assert_follows_the_rules(np.array(points, float), bandwidth, "flat")


@pytest.mark.parametrize("strips", [True, False])
def test_many_duplicates_on_rims_follow_the_rules(strips, monkeypatch):
    monkeypatch.setattr(Strips, "pay", lambda _: strips)
    assert_follows_the_rules(blobs(700, 3).round(), 2, "flat")


@pytest.mark.parametrize("length", [200, 400])
@pytest.mark.parametrize("offset", [0, 77.7, 1e9])
def test_decimals_on_the_rim_are_held_however_far_from_the_middle(length, offset):
    grid = np.mgrid[:length, :5].reshape(2, -1).T
    expected = (((grid[:, None] - grid) ** 2).sum(axis=2) <= 25).sum(axis=1)
    first = run((grid / 10 + offset).round(1), 0.5, max_shifts=1)[1][0]
    assert first.weights[first.rows].tolist() == expected.tolist()


@pytest.mark.parametrize("seed", range(3))
def test_the_modes_agree_with_scikit_learn(seed):
    points = blobs(90, seed=seed)
    theirs = MeanShift(bandwidth=2.5).fit(points).cluster_centers_
    ours = run(points, 2.5)[-1].modes
    np.testing.assert_allclose(sorted(ours.tolist()), sorted(theirs.tolist()), atol=1e-9)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("scale", "offset"), [(0.1, 0), (1e-9, 0), (1e9, 0), (1, 1e9), (0.1, 1e9)])
def test_equal_on_paper_is_equal_at_any_scale(scale, offset, kernel):
    points = np.array([1, 2, 3, 11, 12, 13, 21, 22])
    expected = run(points, 1, kernel=kernel)
    _, shifts, _, label = run(points * scale + offset, scale, kernel=kernel)
    assert len(shifts) == len(expected[1])
    assert label.labels.tolist() == expected[-1].labels.tolist()
    np.testing.assert_allclose((label.modes - offset) / scale, expected[-1].modes, atol=2e-3)


def test_a_placed_window_holds_its_rim_across_a_constant_column():
    *_, label = steps([[0, 1000.1], [5, 1000.1]], Parameters(0.1, start=[[0, 1000.2]]))
    assert label.modes.tolist() == [[0, 1000.1]]


def test_identical_end_points_share_a_mode_whatever_their_numbers():
    points = np.random.default_rng(0).integers(-5, 6, (210, 3))
    *_, label = steps(np.vstack([points, points[::-1]]), Parameters(3))
    assert label.labels.tolist() == label.labels[::-1].tolist()


def test_a_remote_point_does_not_widen_the_windows():
    assert len(run([0, 1.5, 1e15], 1)[-1].modes) == 3


def test_equally_dense_end_points_go_by_their_start():
    joined = run([10, 11, 0, 1], 2)[2]
    assert joined.modes.ravel().tolist() == [10.5, 0.5]
    assert joined.weight_ties.tolist() == [True, False]


def test_an_empty_window_stays_and_makes_no_mode():
    _, shifts, joined, label = run([0, 0.5, 10, 10.5], 1, start=[[5], [0], [10]])
    assert shifts[-1].positions.ravel().tolist() == [5, 0.25, 10.25]
    assert joined.mode_of_window.tolist() == [NO_MODE, 0, 1]
    assert label.labels.tolist() == [0, 0, 1, 1]
    assert run([0, 1], 1, start=[50])[-1].labels.tolist() == [NO_MODE] * 2


def test_a_point_between_two_modes_takes_the_lower_numbered():
    label = run([0.1, 0.2, 0.3], 0.01, start=[0.3, 0.1])[-1]
    assert (label.labels.tolist(), label.ties.tolist()) == ([1, 0, 0], [1])


def test_a_remote_gaussian_window_is_not_empty():
    assert run([0, 1], 0.1, kernel="gaussian", start=[1000])[1][0].positions.tolist() == [[1]]


@pytest.mark.parametrize("columns", [1, 2, 3, 4, 5, 8])
def test_a_series_keeps_its_digits_to_its_rim_with_a_heap_of_points_at_any_distance(columns):
    terms, rng = Terms(columns), np.random.default_rng(columns)
    directions = np.vstack([np.eye(columns), rng.normal(size=(20, columns))])
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    places = np.vstack([directions, -directions]) * terms.radius
    for distance in range(16):
        points, counts = np.vstack([places, directions[-1] * distance]), np.ones(len(places) + 1)
        counts[-1] = 500
        weights = plain_weights(places, points, 1, "gaussian") * counts
        sums = Series(terms, 1, np.zeros(columns), points, counts).sums(*terms.at(places))
        np.testing.assert_allclose(sums[:, -1], weights.sum(axis=1), rtol=5e-14)
        errors = (sums[:, :-1] - weights @ points) / sums[:, -1:]
        assert np.abs(errors).max() < 1e-12


@pytest.mark.parametrize(("columns", "spread"), [(1, 3), (2, 1), (3, 0.1), (5, 0.005), (12, 1)])
@pytest.mark.parametrize("offset", [0, 1200])
def test_gaussian_windows_are_exact_in_a_crowd_and_out_of_it(columns, spread, offset):
    rng = np.random.default_rng(1)
    points = blobs(1100, columns)
    points[:500] += offset
    crowd = points[0] + rng.normal(0, spread, (600, columns))
    places = np.vstack([crowd, rng.uniform(-4, 30, (200, columns)), points[::5]])
    kernel = Gaussian(points, 1.5)
    assert (kernel._crowds.barycentres(crowd)[1] > 0).any() == (columns < 12)
    means, totals = kernel.barycentres(places)
    weights = plain_weights(places, points, 1.5, "gaussian")
    np.testing.assert_allclose(totals, weights.sum(axis=1), rtol=5e-14, atol=1e-20)
    np.testing.assert_allclose(means, weights @ points / totals[:, None], rtol=0, atol=1e-11)


@pytest.mark.parametrize(("columns", "bandwidth"), [(1, 0.5), (3, 2.5)])
def test_the_series_change_no_step(columns, bandwidth):
    assert_follows_the_rules(blobs(1050, columns, 2), bandwidth, "gaussian")


def test_equally_dense_gaussian_modes_tie_among_many_points():
    half = blobs(1500, 2, 1).round(3) + 20
    joined = run(np.vstack([half, -half]), 1, kernel="gaussian")[2]
    assert joined.weight_ties[0] and joined.modes[0, 0] > 0


def test_the_flat_kernel_climbs_the_epanechnikov_density():
    points, places = blobs(600), blobs(300, seed=1)
    expected = (1 - ((places[:, None] - points) ** 2).sum(axis=2) / 4).clip(min=0).sum(axis=1)
    np.testing.assert_allclose(Flat(points, 2).density(places), expected, atol=1e-8)


@pytest.mark.parametrize("kind", [Flat, Gaussian])
def test_no_shift_goes_downhill(kind):
    points = blobs(80)
    kernel = kind(points, 1.2)
    for shift in run(points, 1.2, kernel=kind.__name__.lower())[1]:
        assert (kernel.density(shift.after) >= kernel.density(shift.before) - 1e-9).all()


def test_random_starts_come_from_the_seed():
    first, again, other = (run(FIVE, 4, start="random", seed=s)[0].positions for s in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()
    assert 7 <= first.min() <= first.max() <= 35


def test_a_run_that_is_cut_short_says_so():
    assert run(FIVE, 9, max_shifts=1)[-1].outcome == "limit"


def test_events_are_read_only_and_leave_the_input_alone():
    points = np.array(FIVE, float)
    start, shifts, joined, label = run(points, 9)
    for array in start.positions, shifts[0].after, shifts[0].positions, joined.ends, label.labels:
        assert not array.flags.writeable
    assert points.flags.writeable


def test_long_work_reports_its_progress():
    shares = []
    with reporting_to(shares.append):
        run(blobs(600), 2)
    known = [share for share in shares if share is not None]
    assert known == sorted(known) and known[-1] > 0


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("size", "columns", "count"), [(30, 2, 3), (300, 2, 6), (900, 5, 8)])
def test_the_automatic_bandwidth_finds_the_blobs(kernel, size, columns, count):
    assert len(run(blobs(size, columns, count), kernel=kernel)[-1].modes) == count


@pytest.mark.parametrize(
    ("points", "count"), [([5], 1), ([5, 5, 5], 1), ([1, 2, 90, 91], 2), ([0, 9] * 4, 2)]
)
def test_the_automatic_bandwidth_on_very_little(points, count):
    assert len(run(points)[-1].modes) == count


@given(st.lists(st.floats(-1e100, 1e100), min_size=1, max_size=20), st.sampled_from(KERNELS))
@pytest.mark.filterwarnings("error")
def test_any_numbers_get_a_bandwidth_and_clusters(values, kernel):
    assert 0 < automatic_bandwidth(np.array(values)[:, None], kernel) < np.inf
    assert run(values, kernel=kernel)[-1].labels.min() == 0


@pytest.mark.parametrize(
    "bad",
    [
        {"bandwidth": 0},
        {"bandwidth": -1},
        {"bandwidth": float("nan")},
        {"bandwidth": float("inf")},
        {"bandwidth": True},
        {"bandwidth": "wide"},
        {"kernel": "square"},
        {"start": "grid"},
        {"start": []},
        {"start": [[1, 2]]},
        {"seed": -1},
        {"windows": 0},
        {"max_shifts": 0},
    ],
)
def test_bad_parameters_are_refused(bad):
    with pytest.raises(Refused):
        next(steps(FIVE, Parameters(**bad)))


def test_too_many_points_are_refused():
    with pytest.raises(Refused, match="at most 20000 points"):
        next(steps(np.zeros(20_001)))


def test_the_studies_agree_with_single_runs():
    points = np.array(FIVE, float)[:, None]
    assert mode_counts([(points, Parameters(h)) for h in (2, 9)]).tolist() == [5, 2]
    places = np.array([[5.0], [15.0], [22.0], [60.0]])
    basins = attracting_modes(Flat(points, 4), run(points, 4)[2], places, 50)
    assert basins.tolist() == [0, NO_MODE, 1, NO_MODE]
