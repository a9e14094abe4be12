"""Spreading work over cores, and leaving nothing running afterwards."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import TypeVar

from .child import stop_all

T = TypeVar("T")
R = TypeVar("R")
MOST_WAITING = 256  # tasks handed over at once, so that memory stays flat


def in_order(executor: Executor | None, work: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
    if executor is None:
        yield from map(work, tasks)
        return
    waiting: deque[Future[R]] = deque()
    for task in tasks:
        waiting.append(executor.submit(work, task))
        if len(waiting) >= MOST_WAITING:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


@contextmanager
def processes(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    from ..workers import Workers  # slow to load, and one job does without it

    pool = Workers(jobs, last_act=stop_all)
    try:
        yield pool
    finally:
        pool.stop()
