"""All the tables in play: changing one, telling its watchers, and waking its computer."""

from __future__ import annotations

import asyncio
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import msgspec
from cachetools import LRUCache
from starlette.exceptions import HTTPException

from ..engine.levels import computer
from ..game.history import Game
from ..rules.position import Mark, Move
from . import faults, limits, views
from .load import Load
from .searches import Searches
from .store import CancelledGameError, DamagedGameError, Store
from .table import Table

CACHED_TABLES = limits.SOCKETS // 2
RETRY_SECONDS = 2
TICK = 0.2  # seconds between looks at the clocks
WAS_CANCELLED = "the invitation was cancelled"
PAUSE = 0.35  # before the computer replies, so that a person sees two separate moves


@dataclass(eq=False)
class Watcher:
    """Holds only the newest state, so a slow connection delays nobody and hoards nothing."""

    client: str
    marks: list[Mark] = field(default_factory=list)
    news: str = ""
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


class Hall:
    """A change has no await between loading and storing, so of two racing moves one is stale."""

    def __init__(self, store: Store, most_sockets: int = limits.SOCKETS) -> None:
        self.store, self.searches, self.load = store, Searches(), Load()
        self._tables: LRUCache[str, Table] = LRUCache(CACHED_TABLES)
        self._watchers: dict[str, set[Watcher]] = {}
        self._sockets: Counter[str] = Counter()
        self._all_sockets, self._most_sockets = 0, most_sockets
        self._thinking: dict[str, asyncio.Task[None]] = {}

    def table(self, id: str) -> Table:
        """As it is at this moment, so that nothing can be done after a flag has fallen."""
        table = self._tables.get(id) or self._load(id)
        if table.pass_time(self.store.now()):
            self.commit(table)
        return table

    def add(self, table: Table) -> None:
        if self.store.count >= limits.STORED_GAMES:
            raise OSError(f"this server holds its limit of {limits.STORED_GAMES} games")
        self.commit(table)
        self.store.count += 1

    def commit(self, table: Table) -> str:
        """Store a change, and only then let anyone hear of it. Returns the new state."""
        try:
            self.store.save(table)
        except Exception:
            self._tables.pop(table.id, None)
            raise
        if table.game.computer_to_move:
            self._wake_computer(table.id)
        return self.announce(table.id)

    def state(self, id: str) -> str:
        return msgspec.json.encode(views.state(self.table(id), self.online(id))).decode()

    def online(self, id: str) -> set[Mark]:
        return {mark for watcher in self._watchers.get(id, ()) for mark in watcher.marks}

    def cancel(self, id: str) -> None:
        self.store.cancel(id)
        self._tables.pop(id, None)
        for watcher in self._watchers.get(id, ()):
            watcher.news, watcher.marks = "", []
            watcher.has_news.set()

    def announce(self, id: str) -> str:
        news = self.state(id)
        for watcher in self._watchers.get(id, ()):
            watcher.news = news
            watcher.has_news.set()
        return news

    def remind(self, id: str, watcher: Watcher) -> None:
        """Send the state again. The last one will do, unless seconds are counting down in it."""
        table = self.table(id)
        if (table.clock and table.clock.running) or table.claim_in(self.online(id)) is not None:
            watcher.news = self.state(id)
        watcher.has_news.set()

    @contextmanager
    def watching(self, id: str, client: str) -> Iterator[Watcher]:
        watcher = Watcher(client, news=self.state(id))
        for count, limit, where in [
            (self._all_sockets, self._most_sockets, "this server"),
            (self._sockets[client], limits.SOCKETS_A_CLIENT, "one client"),
            (len(self._watchers.get(id, ())), limits.SOCKETS_A_GAME, "one game"),
        ]:
            if count >= limit:
                raise HTTPException(429, f"the limit is {limit} connections for {where}")
        watcher.has_news.set()
        self._watchers.setdefault(id, set()).add(watcher)
        self._sockets[client] += 1
        self._all_sockets += 1
        try:
            yield watcher
        finally:
            self._all_sockets -= 1
            self._sockets[client] -= 1
            if not self._sockets[client]:
                del self._sockets[client]
            self._watchers[id].remove(watcher)
            if table := self._tables.get(id):
                table.seen |= dict.fromkeys(watcher.marks, self.store.now())
            if not self._watchers[id]:
                del self._watchers[id]
            elif watcher.marks:
                self.announce(id)

    async def keep_house(self) -> None:
        """Take up the computer's unfinished moves and forget idle games, now and every hour."""
        while True:
            try:
                for id in self.store.waiting_for_computer():
                    self._wake_computer(id)
                while forgotten := self.store.forget_idle(limits.IDLE_DAYS):
                    for id in forgotten:
                        self._tables.pop(id, None)
                    await asyncio.sleep(0.01)  # moves go between the batches
                await asyncio.sleep(3600)
            except sqlite3.Error as error:
                faults.report(error)
                await asyncio.sleep(RETRY_SECONDS)

    def drop_flags(self) -> None:
        """End the games whose time is up, whether or not anyone is looking."""
        for id in self.store.out_of_time():
            try:
                self.table(id)
            except DamagedGameError as error:
                faults.report(error)

    async def keep_time(self) -> None:
        while True:
            try:
                self.drop_flags()
            except sqlite3.Error as error:
                faults.report(error)
            await asyncio.sleep(TICK)

    def close(self) -> None:
        for task in self._thinking.values():
            task.cancel()
        self.searches.close()

    def _load(self, id: str) -> Table:
        try:
            table = self.store.load(id)
        except CancelledGameError:
            raise HTTPException(404, WAS_CANCELLED) from None
        if not table:
            days = limits.IDLE_DAYS
            raise HTTPException(404, f"there is no such game; idle ones are kept for {days} days")
        self._tables[id] = table
        return table

    def _wake_computer(self, id: str) -> None:
        if id not in self._thinking:
            self._thinking[id] = asyncio.create_task(self._computer_moves(id))

    async def _computer_moves(self, id: str) -> None:
        try:
            while True:
                try:
                    if not (table := self.table(id)).game.computer_to_move:
                        return
                    await self._reply(table)
                except Exception as error:
                    if isinstance(error, HTTPException) and error.status_code == 404:
                        return  # the game was forgotten
                    faults.report(error)
                    if isinstance(error, DamagedGameError):
                        return
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            del self._thinking[id]

    async def _reply(self, table: Table) -> None:
        id, version = table.id, table.version
        thinking = self.searches.think(_computer_move, table.game, id, limits.THINKING_SECONDS)
        move, _ = await asyncio.gather(thinking, asyncio.sleep(PAUSE))
        table = self.table(id)
        if table.version == version and table.game.computer_to_move:  # nothing changed meanwhile
            table.play(move)
            self.commit(table)


def _computer_move(game: Game, seconds: float) -> Move:
    level = game.seats[game.position.turn].player
    return computer(level, seconds=seconds)(game.position)
