"""Lets a slow study stay as it was while a point is dragged, so that the run keeps up."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

_T = TypeVar("_T")
_FEW = 30  # points


class Studies:
    """Those that a scene's runs hold. The `earlier` ones stand in, where they can."""

    def __init__(self, earlier: "Studies | None" = None) -> None:
        self._earlier = earlier._results if earlier else {}
        self._results: dict[object, Any] = {}

    @property
    def lagging(self) -> bool:
        return not self._earlier.keys().isdisjoint(self._results)

    def around(self, work: Callable[[], _T]) -> _T:
        token = _current.set(self)
        try:
            return work()
        finally:
            _current.reset(token)

    def get(self, key: object, make: Callable[[], _T]) -> _T:
        result: _T = self._earlier[key] if key in self._earlier else make()
        self._results[key] = result
        return result


_current: ContextVar[Studies | None] = ContextVar("studies", default=None)


def may_lag(settings: object, study: Callable[..., _T], *arguments: object) -> _T:
    """The study's result or, in a drag, its last one under these settings."""
    return (_current.get() or Studies()).get((study, repr(settings)), lambda: study(*arguments))


def may_lag_among(
    points: int, settings: object, study: Callable[..., _T], *arguments: object
) -> _T:
    """For a study that is worth the wait among a few points, where moving one reshapes it."""
    return study(*arguments) if points <= _FEW else may_lag(settings, study, *arguments)
