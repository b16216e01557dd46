"""What keeps the window quick while other work goes on."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from algorithms.progress import report
from tests.gui.driver import wait_until
from visualiser.drawing.layout import laid_out
from visualiser.gui.state import job
from visualiser.gui.views import figure_view
from visualiser.model.dataset import Dataset
from visualiser.model.parameters.edit import Edit
from visualiser.scenes.work.editing import new_scene

STARTED = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from visualiser.cli.main import main
from visualiser.gui.shell import preloading
from visualiser.gui.views.canvas import Canvas

def loaded():
    print(*(name in sys.modules for name in ("pyqtgraph", "algorithms.dbscan", "scipy")))

def first_paint(canvas, painter):
    Canvas.paint = paint
    paint(canvas, painter)
    loaded()

def preload_and_quit():
    preload()
    loaded()
    QTimer.singleShot(0, QApplication.instance(), QApplication.quit)

paint, Canvas.paint = Canvas.paint, first_paint
preload, preloading.preload = preloading.preload, preload_and_quit
main([])
"""


def test_the_window_is_painted_before_the_rest_is_loaded(tmp_path, monkeypatch):
    for folder in "XDG_CONFIG_HOME", "XDG_DATA_HOME":
        monkeypatch.setenv(folder, str(tmp_path))
    said = subprocess.check_output([sys.executable, "-c", STARTED], text=True, timeout=60)
    assert said.splitlines() == ["False False False", "True True True"]


@pytest.fixture
def resting_job(monkeypatch):
    """It has given way to a loop that is busy, and would wait a minute for it."""
    turns, resting = job.Turns(), threading.Event()
    turns.wake_loop = resting.set
    monkeypatch.setattr(job, "TURNS", turns)
    monkeypatch.setattr(job, "LONGEST_REST", 60)

    def work():
        while not resting.is_set():
            report()

    with ThreadPoolExecutor(1) as thread:
        started = job.Job(thread, work)
        assert resting.wait(10)
        yield started
        turns.loop_turned.set()


def test_a_job_rests_until_the_loop_turns(resting_job):
    assert not resting_job.finished()
    job.TURNS.loop_turned.set()
    wait_until(resting_job.finished, 10)


def test_a_job_that_the_loop_waits_for_does_not_rest(resting_job):
    assert resting_job.finished(within=10)


def boxes(layout):
    return [{part: placed.box for part, placed in side.items()} for side in layout.parts]


def test_parts_are_measured_again_off_the_event_loop(open_window, monkeypatch):
    user = open_window("voronoi")
    view = user.figure_area.view
    monkeypatch.delattr(figure_view, "laid_out")
    user.session.apply(Edit({"k": 9}))
    wait_until(lambda: not (user.session.runner.busy or view.settling.isActive()))
    assert boxes(view.arrangement) == boxes(laid_out(view.figure, view.page))


def test_an_opening_gets_its_side_views_while_the_run_goes_on(open_window, held_runs):
    user = open_window()
    held_runs.clear()
    points = np.random.default_rng(0).normal(size=(3000, 2))
    user.session.commit_scene(new_scene(Dataset.of(points), "meanshift"))
    wait_until(lambda: any(view.panel.content for view in user.panels))
    assert user.session.runner.busy
    assert user.panels[0].panel.content.length == 3000
