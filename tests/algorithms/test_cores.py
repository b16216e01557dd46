import threading

import numpy as np
import pytest

from algorithms import cores
from algorithms.cores import shared_out
from algorithms.meanshift import Parameters, steps
from algorithms.progress import report, reporting_to

MUCH = 10**9


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(cores, "_CORES", 3)


def test_all_cores_work_at_once_and_the_results_keep_their_order():
    together = threading.Barrier(3, timeout=10)

    def square(item):
        together.wait()
        return item * item

    assert shared_out(square, iter(range(9)), MUCH) == [item * item for item in range(9)]


def test_a_listener_stops_the_work_from_any_thread():
    begun, together, caller = [], threading.Barrier(3, timeout=10), threading.current_thread()

    def work(item):
        begun.append(item)
        if item < 3:
            together.wait()
        report()

    def stop_the_helpers(done):
        if threading.current_thread() is not caller:
            raise InterruptedError

    with reporting_to(stop_the_helpers), pytest.raises(InterruptedError):
        shared_out(work, range(10**8), MUCH)
    assert len(begun) < 10**7


@pytest.mark.parametrize(("columns", "bandwidth"), [(2, 0.3), (6, 2.0)])
def test_a_run_is_the_same_to_the_last_bit_on_any_number_of_cores(monkeypatch, columns, bandwidth):
    points = np.random.default_rng(0).normal(size=(2500, columns))
    parameters = Parameters(bandwidth, "gaussian", max_shifts=4)
    monkeypatch.setattr(cores, "_WORTH_SHARING", 0)
    *_, shared, _ = steps(points, parameters)
    monkeypatch.setattr(cores, "_CORES", 1)
    *_, alone, _ = steps(points, parameters)
    assert shared.ends.tolist() == alone.ends.tolist()
