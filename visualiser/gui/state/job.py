"""Work done off the event loop, with progress, and stopped on request."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import Any, Generic, TypeVar

from algorithms.progress import reporting_to

POLL_MS = 10
REST_EVERY, LONGEST_REST = 0.005, 0.03  # seconds
_T = TypeVar("_T")


class Turns:
    """Jobs give way to the event loop: sharing the GIL would double a frame's time, or worse."""

    def __init__(self) -> None:
        self.loop_turned = Event()
        self.wake_loop: Callable[[], None] = self.loop_turned.set  # from any thread
        self._awaited = False

    def give_way(self) -> None:
        """Until the loop has done what it was busy with."""
        self.loop_turned.clear()
        if not self._awaited:
            self.wake_loop()
            self.loop_turned.wait(LONGEST_REST)

    def wait_for(self, future: Future[Any], seconds: float) -> None:
        self._awaited = True
        self.loop_turned.set()
        wait([future], seconds)
        self._awaited = False


TURNS = Turns()


class Cancelled(BaseException):
    """Raised inside a job when it next reports; no `except Exception` on the way may stop it."""


class Job(Generic[_T]):
    """The event loop polls it, so that no widget is ever touched from its thread."""

    def __init__(self, threads: ThreadPoolExecutor, work: Callable[[], _T]) -> None:
        self.progress: float | None = None
        self._cancelled = False
        self._started = time.monotonic()
        self._next_rest = self._started + REST_EVERY
        self._future = threads.submit(self._run, work)

    def _run(self, work: Callable[[], _T]) -> _T:
        try:
            with reporting_to(self._hear):
                self._hear(None)
                return work()
        except Cancelled as cancelled:
            cancelled.__traceback__ = None
        # Raised afresh: the first one's traceback would hold the work's arrays until a collection.
        del work
        raise Cancelled

    def _hear(self, done: float | None) -> None:
        if self._cancelled:
            raise Cancelled
        self.progress = self.progress if done is None else done
        if time.monotonic() > self._next_rest:
            TURNS.give_way()
            self._next_rest = time.monotonic() + REST_EVERY

    @property
    def age(self) -> float:
        return time.monotonic() - self._started

    def finished(self, within: float = 0.0) -> bool:
        if within:
            TURNS.wait_for(self._future, within)
        return self._future.done()

    def cancel(self) -> None:
        self._cancelled = True

    def result(self) -> _T:
        return self._future.result()
