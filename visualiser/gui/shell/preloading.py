"""Loads what start-up left out, once the window is up, so that its first use needs no wait."""

import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module

from PySide6.QtCore import QTimer

from algorithms.progress import report
from visualiser.gui.state.job import Job
from visualiser.gui.state.session import Session
from visualiser.lessons.catalogue import LESSONS
from visualiser.model.language import read_catalogues

_WAIT_MS = 200
_MANY = 500  # points, among which the algorithms turn to SciPy
_thread = ThreadPoolExecutor(1, "stepscope-preload")


def preload() -> None:
    for _ in LESSONS.values():
        report()
    import_module("visualiser.drawing.charts.batches")
    read_catalogues()
    gc.freeze()  # what has been loaded is never looked through again


def preload_scipy() -> None:
    import_module("scipy.spatial")


class Preloader:
    def __init__(self) -> None:
        self._jobs: dict[Callable[[], None], Job[None]] = {}

    def follow(self, session: Session) -> None:
        QTimer.singleShot(_WAIT_MS, partial(self._start, preload))
        QTimer.singleShot(_WAIT_MS, partial(self._foresee, session))
        session.edited.connect(partial(self._foresee, session))

    def _foresee(self, session: Session) -> None:
        """SciPy takes 35 MB, which a few points or a picture's k-means have no use for."""
        if len(session.data) >= _MANY and not session.data.photo:
            self._start(preload_scipy)

    def _start(self, load: Callable[[], None]) -> None:
        if load not in self._jobs:
            self._jobs[load] = Job(_thread, load)

    def stop(self) -> None:
        for job in self._jobs.values():
            job.cancel()
