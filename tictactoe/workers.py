"""Pools of worker processes that never outlive their parent."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from threading import Thread


class Workers(ProcessPoolExecutor):
    """`last_act` runs in a worker that is stopped. A `niceness` lowers the workers' priority."""

    def __init__(
        self, size: int, last_act: Callable[[], None] | None = None, niceness: int = 0
    ) -> None:
        size = min(size, 61) if os.name == "nt" else size  # the most that Windows can wait for
        super().__init__(size, multiprocessing.get_context("spawn"), _begin, (last_act, niceness))

    def stop(self) -> None:
        """End the work in hand too, which shutdown() alone would wait for."""
        for worker in multiprocessing.active_children():
            worker.terminate()
        self.shutdown()


def _begin(last_act: Callable[[], None] | None, niceness: int) -> None:
    def leave(*_: object) -> None:
        if last_act:
            last_act()
        os._exit(1)

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            leave()

    for name in "SIGINT", "SIGTERM", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), leave)
    Thread(target=leave_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(niceness)
