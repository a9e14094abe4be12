"""Spreading work over cores, and leaving nothing running afterwards."""

from __future__ import annotations

import os
import signal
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
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    jobs = min(jobs, 61) if os.name == "nt" else jobs  # the most that Windows can wait for
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _obey_parent) as pool:
        try:
            yield pool
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise


def _obey_parent() -> None:
    def leave(*_: object) -> None:
        stop_all()
        os._exit(1)

    signal.signal(signal.SIGINT, leave)
    signal.signal(signal.SIGTERM, leave)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, leave)
