"""Loads what start-up left out, once the window is up, so that its first use needs no wait."""

import gc
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

from PySide6.QtCore import QTimer

from algorithms.progress import report
from visualiser.gui.state.job import Job
from visualiser.lessons.catalogue import LESSONS
from visualiser.model.language import read_catalogues

_WAIT_MS = 200
_MODULES = "visualiser.drawing.charts.batches", "scipy.spatial"
_thread = ThreadPoolExecutor(1, "stepscope-preload")


def preload() -> None:
    for _ in LESSONS.values():
        report()
    for name in _MODULES:
        import_module(name)
        report()
    read_catalogues()
    gc.freeze()  # what has been loaded is never looked through again


class Preloader:
    def __init__(self) -> None:
        self._job: Job[None] | None = None
        QTimer.singleShot(_WAIT_MS, self._start)

    def _start(self) -> None:
        self._job = Job(_thread, preload)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
