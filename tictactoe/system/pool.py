"""Spreading work over cores, in processes that never outlive their parent."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, as_completed
from contextlib import contextmanager
from threading import Thread
from typing import Any, TypeVar

from .programs import stop_all

T = TypeVar("T")
R = TypeVar("R")
MOST_WAITING = 256  # tasks handed over at once, so that memory stays flat


def start_pool(size: int, niceness: int = 0) -> Executor:
    """A `niceness` lowers the workers' priority."""
    import multiprocessing  # slow to load, and one job does without it
    from concurrent.futures import ProcessPoolExecutor

    class Pool(ProcessPoolExecutor):
        def submit(self, *arguments: Any, **keywords: Any) -> Future[Any]:
            # A worker may start here. Until _begin, Ctrl-C would give it a traceback.
            _hold_signals(True)
            try:
                return super().submit(*arguments, **keywords)
            except OSError as error:
                # With no number, a worker's death closed the pipes while another was starting.
                raise error if error.errno else BrokenExecutor(error) from None
            finally:
                _hold_signals(False)

    size = min(size, 61) if os.name == "nt" else size  # the most that Windows can wait for
    # Python's resource tracker starts here. If a hangup killed it, its successor would complain.
    _hold_signals(True)
    try:
        return Pool(size, multiprocessing.get_context("spawn"), _begin, (niceness,))
    finally:
        _hold_signals(False)


def stop_pool(pool: Executor) -> None:
    """End the work in hand too, which shutdown() alone would wait for."""
    import multiprocessing

    workers = multiprocessing.active_children()
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(2)
        worker.kill()  # it can miss the signal while it waits on a lock that a dead one holds
    pool.shutdown()


@contextmanager
def processes(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    pool = start_pool(jobs)
    try:
        yield pool
    except BaseException as error:
        stop_pool(pool)
        if isinstance(error, BrokenExecutor):
            raise ChildProcessError("a worker was killed, perhaps for lack of memory") from None
        raise
    pool.shutdown()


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


def as_done(
    executor: Executor | None, work: Callable[[T], R], tasks: Sequence[T]
) -> Iterator[tuple[int, R]]:
    """Each task's index and result as soon as it is ready, so that a stop loses none."""
    if executor is None:
        yield from enumerate(map(work, tasks))
        return
    indices = {executor.submit(work, task): index for index, task in enumerate(tasks)}
    for future in as_completed(indices):
        if not future.exception():
            yield indices[future], future.result()
    for future in indices:
        future.result()  # a failure comes last


def _hold_signals(hold: bool) -> None:
    if sys.platform != "win32":
        how = signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK
        signal.pthread_sigmask(how, [signal.SIGINT, signal.SIGHUP])


def _begin(niceness: int) -> None:
    import multiprocessing

    def leave(*_: object) -> None:
        stop_all()
        os._exit(1)

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            leave()

    for name in "SIGINT", "SIGTERM", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), leave)
    _hold_signals(False)
    Thread(target=leave_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(niceness)
