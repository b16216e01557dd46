"""The real window at 1920×1080, from the event to the painted picture."""

import tempfile
import time
from functools import partial
from itertools import pairwise, product
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QSettings, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.measure import Row, fresh_blobs, timed
from tests.gui.driver import LEFT, Driver, three_groups, wait_until
from visualiser.gui.application import tune_threads
from visualiser.gui.shell import recovery
from visualiser.gui.shell.preloading import preload
from visualiser.lessons.catalogue import TABS
from visualiser.model.dataset import Dataset
from visualiser.model.document import Work
from visualiser.model.picture.theme import LIGHT
from visualiser.scenes.work.editing import new_scene

SCREEN = 1920, 1080
LARGE = [
    ("k-means", 100_000, "kmeans", {"k": 8}),
    ("k-means", 1_000_000, "kmeans", {"k": 8}),
    ("perceptron", 100_000, "perceptron", {}),
    ("network", 10_000, "network", {}),
    ("mixture", 100_000, "mixture", {"k": 8}),
    ("mean shift", 20_000, "meanshift", {}),
    ("DBSCAN", 100_000, "dbscan", {}),
    ("average linkage", 10_000, "hierarchical", {"linkage": "average"}),
    ("divisive", 5_000, "hierarchical", {"direction": "divisive"}),
]


def scene_of(size, tab, settings):
    points = fresh_blobs(size)
    classes = points[:, 0] + np.random.default_rng().normal(size=size) > points[:, 0].mean()
    return new_scene(Dataset.of(points, classes), tab, settings)


def paint():
    for _ in range(2):  # the first may only lay out
        QApplication.processEvents()


def stock_frame(size):
    """pyqtgraph at its best: one item a colour, every point moved and recoloured."""
    import pyqtgraph

    plot = pyqtgraph.PlotWidget(background="w")
    plot.resize(*SCREEN)
    items = [pyqtgraph.ScatterPlotItem(pen=None, brush=colour, size=3) for colour in LIGHT.groups]
    for item in items:
        plot.addItem(item)
    plot.setRange(xRange=(-14, 14), yRange=(-14, 14))
    plot.show()

    def frame():
        for item, xy in zip(items, np.array_split(points + rng.random(2), 8), strict=True):
            item.setData(xy[:, 0], xy[:, 1])
        paint()

    points, rng = fresh_blobs(size), np.random.default_rng()
    seconds = timed(frame, 9)
    plot.close()
    return seconds


def longest_pause(user, action, seconds=1.5):
    """During an action, and while its run is computed and the recovery copy is written."""
    beats, heart = [time.perf_counter()], QTimer(interval=1)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    action()
    wait_until(lambda: not user.session.runner.busy and beats[-1] > beats[0] + seconds, 120)
    return max(after - before for before, after in pairwise(beats))


def first_step(user, scene):
    """From new data on another tab, and a press, until the first step is painted."""

    def step():
        user.session.commit_scene(scene)
        user.context.player.step(1)
        wait_until(lambda: user.session.position == 1 < user.session.runs.last, 120)
        paint()
        assert user.session.runs.sides[0].source is scene.document.data

    return timed(step, 1)


def frame(user):
    """The median of frames in mid-motion, at ten places along the run."""
    player, times = user.context.player, []

    def advance():
        player.advance(0.05)
        paint()

    for position in np.linspace(0, user.run.last - 1, 10).astype(int):
        player.seek(int(position))
        player.step(1)
        player.stop()  # its own clock must add no frames
        paint()
        times.append(timed(advance, 5))
    return float(np.median(times))


def worst_seek(user):
    def seek(position):
        user.transport.scrubber.setValue(position)
        paint()

    positions = np.random.default_rng().permutation(np.linspace(0, user.run.last, 12).astype(int))
    return max(timed(lambda position=position: seek(int(position)), 1) for position in positions)


def drag(user):
    user.keys("End")
    xy, canvas = user.points, user.figure_area.canvas
    at = user.pixel(*xy[xy[:, 0].argmin()])
    QTest.mousePress(canvas, LEFT, pos=at)
    stops = (at + QPoint(4 * i, i) for i in range(1, 99))

    def move():
        QTest.mouseMove(canvas, next(stops))
        wait_until(lambda: not user.session.runner.busy)
        paint()

    seconds = timed(move, 31)
    QTest.mouseRelease(canvas, LEFT, pos=at)
    assert (user.points != xy).any()
    return seconds


def start_application(folder):
    """As the program does, but with its preferences and recovery copies in this folder."""
    app = QApplication([])
    app.collector = tune_threads()
    preload()
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    recovery.folder = lambda: Path(folder)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        start_application(folder)
        stock = stock_frame(100_000)
        for tab in TABS:
            brief = {"max_passes": 5} if tab == "network" else {}
            user = Driver(Work(scene_of(200, tab, brief)), size=SCREEN)
            yield Row(f"Drag a point among 200, {tab}", drag(user))
            yield Row(f"A frame at 200 points, {tab}", frame(user))
            user.dispose()
        for kernel, overlay in product(("flat", "gaussian"), ("basins", "bandwidth_chart")):
            scene = scene_of(200, "meanshift", {"kernel": kernel, overlay: True})
            user = Driver(Work(scene), size=SCREEN)
            yield Row(f"Drag a point among 200, {kernel} mean shift, {overlay}", drag(user))
            user.dispose()
        for name, size, tab, settings in LARGE:
            user, job = Driver(size=SCREEN), f"{name}, {size:,} points"
            user.session.commit_scene(
                three_groups().on_tab("dbscan" if tab == "kmeans" else "kmeans")
            )
            user.settle()
            yield Row(f"First step, {job}", first_step(user, scene_of(size, tab, settings)))
            user.settle()
            bring = partial(user.session.commit_scene, scene_of(size, tab, settings))
            yield Row(f"Longest pause, {job}", longest_pause(user, bring))
            peer = ("pyqtgraph", stock) if size == 100_000 else ()
            yield Row(f"A frame, {job}", frame(user), *peer)
            yield Row(f"Slowest seek, {job}", worst_seek(user))
            user.dispose()
