"""Searches and reading run in other processes. Games take turns, and think less when many wait."""

from __future__ import annotations

import asyncio
import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from typing import TypeVar

from starlette.exceptions import HTTPException

from ..game.history import Game
from ..rules.registry import names
from ..system.pool import start_pool, stop_pool
from . import faults, limits
from .overtime import OvertimeError, within

T = TypeVar("T")
S = TypeVar("S")
Work = Callable[[S, float], T]
WORKERS = min(max(os.cpu_count() or 0, 2), limits.SEARCHES)


def instant(game: Game) -> bool:
    """Whether its search is quicker than the trip to another process.

    A tiny game's first search can take 0.15 s, and a visitor can make up new ones without end.
    So only the few with names count, whose answers are soon remembered.
    """
    return game.start.rules.tiny and str(game.start.rules) in names()


class Searches:
    def __init__(self) -> None:
        # Any nicer, and a busy browser on the same computer would starve the moves.
        self._quick, self._slow = _Lane(niceness=1), _Lane(niceness=10)
        self._glances, self._readings = _Lane(1, shares_time=False), _Lane(10, shares_time=False)

    async def think(self, work: Work[Game, T], game: Game, key: str, seconds: float) -> T:
        if instant(game):
            return work(game, seconds)
        return await self.search(work, game.copy(), key, seconds)  # the game may move on meanwhile

    async def search(self, work: Work[S, T], subject: S, key: str, seconds: float) -> T:
        """Run `work(subject, seconds)`, with fewer seconds under load. Each `key` gets equal turns.

        `seconds` is for the whole of the work. What asks for longer than a move gets, as a
        review does, has processes of its own, and so holds up no move or hint.
        """
        lane = self._slow if seconds > limits.THINKING_SECONDS else self._quick
        return await lane.think(work, subject, key, seconds)

    async def read(self, job: Callable[[], T], client: str) -> T:
        """Run what parses a visitor's text, such as `partial(read_game, text, rules)`.

        It waits behind no search. A text that a glance does not finish starts again in
        another line, so that it holds up no ordinary one, and past the limit it is refused.
        """
        with suppress(OvertimeError):
            return await self._glances.think(within, job, client, limits.GLANCE_SECONDS)
        return await self._readings.think(within, job, client, limits.READING_SECONDS)

    def close(self) -> None:
        for lane in self._quick, self._slow, self._glances, self._readings:
            lane.close()


class _Lane:
    """Processes, and the line for them. A key has one search in the line at a time."""

    def __init__(self, niceness: int, shares_time: bool = True) -> None:
        self._niceness, self._shares_time = niceness, shares_time
        self._pool: Executor | None = None
        self._line = asyncio.Semaphore(WORKERS)
        self._turns: dict[str, asyncio.Lock] = {}
        self._unfinished: Counter[str] = Counter()

    async def think(self, work: Work[S, T], subject: S, key: str, seconds: float) -> T:
        if self._unfinished[key] >= limits.WAITING_SEARCHES:
            raise HTTPException(429, f"the limit is {limits.WAITING_SEARCHES} analyses at once")
        self._unfinished[key] += 1
        ahead = self._unfinished.total()
        try:
            async with self._turns.setdefault(key, asyncio.Lock()), self._line:
                # The last of a rush has nobody behind it, so those who were ahead count too.
                crowd = max(ahead, self._unfinished.total())
                if crowd > WORKERS and self._shares_time:
                    # They share half the time of one search: putting it in words takes time too.
                    seconds *= WORKERS / crowd / 2
                try:
                    return await self._run(work, subject, seconds)
                except BrokenExecutor:  # perhaps long ago, while it was idle
                    faults.report(ChildProcessError("a search process died, and was replaced"))
                    return await self._run(work, subject, seconds)
        finally:
            self._unfinished[key] -= 1
            if not self._unfinished[key]:
                del self._unfinished[key], self._turns[key]

    async def _run(self, work: Work[S, T], subject: S, seconds: float) -> T:
        pool = self._pool = self._pool or start_pool(WORKERS, self._niceness)
        try:
            return await asyncio.wrap_future(pool.submit(work, subject, seconds))
        except BrokenExecutor:
            self._pool = None if self._pool is pool else self._pool
            raise

    def close(self) -> None:
        if self._pool:
            stop_pool(self._pool)
