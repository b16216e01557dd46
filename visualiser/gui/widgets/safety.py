"""Two ways in which PySide crashes the whole process, and their cures."""

import gc
import sys
from collections.abc import Callable
from functools import wraps
from operator import gt
from typing import ParamSpec

from PySide6.QtCore import QTimer

_P = ParamSpec("_P")


def contained(handler: Callable[_P, None]) -> Callable[_P, None]:
    """Report an event handler's exception, which can crash PySide if it is let out."""

    @wraps(handler)
    def reporting(*args: _P.args, **kwargs: _P.kwargs) -> None:
        try:
            handler(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return reporting


def collect_on_this_thread() -> object:
    """For as long as the result is kept. On a worker, collection would destroy widgets there."""
    gc.disable()
    timer = QTimer(interval=2000)
    timer.timeout.connect(_collect_what_is_due)
    timer.start()
    return timer


def _collect_what_is_due() -> None:
    young, middle, old = map(gt, gc.get_count(), gc.get_threshold())
    if young:
        gc.collect(2 if old else int(middle))
