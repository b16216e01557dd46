"""Shares independent pieces of work among the processor's cores, where numpy frees the GIL."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from threading import Lock
from typing import TypeVar

_T = TypeVar("_T")
_R = TypeVar("_R")
_CORES = min(os.cpu_count() or 1, 4)  # more would mostly wait for the GIL
_WORTH_SHARING = 2_000_000  # operations


def shared_out(work: Callable[[_T], _R], items: Iterable[_T], operations: int) -> list[_R]:
    """Like `map`. Each item is made only when a core is free for it."""
    if operations < _WORTH_SHARING or _CORES == 1:
        return list(map(work, items))
    waiting, lock, stopped = enumerate(items), Lock(), False
    results: dict[int, _R] = {}

    def serve() -> None:
        nonlocal stopped
        try:
            while not stopped:
                with lock:
                    numbered = next(waiting, None)
                if numbered is None:
                    return
                results[numbered[0]] = work(numbered[1])
        finally:
            stopped = True

    with ThreadPoolExecutor(_CORES - 1) as threads:
        helpers = [threads.submit(copy_context().run, serve) for _ in range(_CORES - 1)]
        serve()
    for helper in helpers:
        helper.result()
    return [results[index] for index in range(len(results))]
