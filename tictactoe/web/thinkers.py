"""Searches run in other processes, so that no game waits for another."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from copy import copy
from threading import Thread
from typing import TypeVar

from ..game.history import Game
from .limits import THINKERS

T = TypeVar("T")


class Thinkers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def think(self, work: Callable[[Game], T], game: Game) -> T:
        if game.start.rules.tiny:  # quicker than the trip to another process
            return work(game)
        game = copy(game)  # it is pickled later, in another thread
        game.moves = game.moves.copy()
        context = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(THINKERS, context, _begin)
        try:
            return await asyncio.wrap_future(pool.submit(work, game))
        except BrokenProcessPool:
            self._pool = None if self._pool is pool else self._pool
            raise

    def close(self) -> None:
        for process in multiprocessing.active_children():
            process.terminate()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _begin() -> None:
    def leave_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=leave_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)
