"""The server's own time, and the players' clocks, which run on it."""

from __future__ import annotations

from collections.abc import Callable

import msgspec

from ..rules.position import Mark

LONGEST_GAP = 2.0  # a running server reads its time far more often than this


class Uptime:
    """The seconds for which a server has run, over all its starts.

    They stand still while it is down, suspended or asleep, so that is charged to nobody.
    """

    def __init__(self, so_far: float, source: Callable[[], float]) -> None:
        self._seconds, self._source, self._last = so_far, source, source()

    def __call__(self) -> float:
        before, self._last = self._last, self._source()
        self._seconds += min(self._last - before, LONGEST_GAP)
        return self._seconds


class Clock(msgspec.Struct):
    minutes: int
    increment: int
    left: dict[Mark, float]  # as of `since`
    running: Mark | None = None
    since: float = 0

    @staticmethod
    def full(minutes: int, increment: int) -> Clock:
        return Clock(minutes, increment, dict.fromkeys(Mark, 60.0 * minutes))

    @property
    def flag_at(self) -> float | None:
        return self.since + self.left[self.running] if self.running else None

    def read(self, mark: Mark, now: float) -> float:
        # A restart can put the time a moment before `since`.
        spent = max(now - self.since, 0) if mark is self.running else 0
        return max(self.left[mark] - spent, 0)

    def switch(self, to: Mark | None, now: float, moved: bool) -> None:
        if mark := self.running:
            self.left[mark] = self.read(mark, now) + (self.increment if moved else 0)
        self.running, self.since = to, now
