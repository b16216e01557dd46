import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

from algorithms.agreement import adjusted_rand, matching

labellings = st.lists(st.tuples(st.integers(-1, 6), st.integers(-1, 9)), min_size=1, max_size=60)


@given(labellings)
def test_the_index_agrees_with_scikit_learn(pairs):
    a, b = zip(*pairs, strict=True)
    assert adjusted_rand(a, b) == pytest.approx(adjusted_rand_score(a, b))


@pytest.mark.parametrize("a", [[], [0], [4, 4, 4], [0, 1, 2], [0, 0, 1, 1]])
def test_a_partition_agrees_with_itself_under_other_names(a):
    assert adjusted_rand(a, [7 - label for label in a]) == 1


def test_the_index_does_not_overflow_on_many_points_with_narrow_labels():
    rng = np.random.default_rng(0)
    a = rng.integers(200, size=300_000).astype(np.uint8)
    b = np.where(rng.random(len(a)) < 0.8, a // 100, a).astype(np.uint8)
    assert adjusted_rand(a // 100, b) == pytest.approx(adjusted_rand_score(a // 100, b))
    assert adjusted_rand(a, b) == pytest.approx(adjusted_rand_score(a, b))


@pytest.mark.parametrize(("in_a", "in_b"), [(3, 3), (2, 9), (9, 2), (16, 16), (45, 50), (90, 300)])
def test_the_matching_is_one_to_one_with_the_greatest_overlap(in_a, in_b):
    rng = np.random.default_rng(0)
    for size in (in_b, 5 * in_b, 100 * in_b) * 4:
        a, b = rng.integers(in_a, size=size), rng.integers(in_b, size=size)
        matched, table = matching(a, b), contingency_matrix(a, b)
        assert len(set(matched)) == len(matched) == b.max() + 1
        assert (matched[b] == a).sum() == table[linear_sum_assignment(-table)].sum()


def test_the_largest_overlap_gives_way_to_a_better_total():
    a, b = np.repeat([(0, 0), (0, 1), (1, 0)], [5, 4, 4], axis=0).T
    assert matching(a, b).tolist() == [1, 0]


def test_leftovers_take_the_lowest_numbers_that_the_other_side_does_not_use():
    assert matching([0, 0, 0, 2, 2], [3, 3, 1, 0, 0]).tolist() == [2, 1, 3, 0]


def test_points_without_a_cluster_are_ignored():
    assert matching([-1, -1, 1, 0], [0, 0, 0, -1]).tolist() == [1]
    assert matching([-1, -1], [1, 0]).tolist() == [0, 1]
    assert matching([0, 1], [-1, -1]).tolist() == []
