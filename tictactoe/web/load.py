"""Whether the event loop, which carries every move, is near what it holds."""

from __future__ import annotations

import asyncio
import time
from collections import deque

from . import limits

SPELL = 0.2  # seconds
SPELLS = 15  # most of which must be heavy, so that one pause turns nobody away


class Load:
    def __init__(self) -> None:
        self._heavy: deque[bool] = deque(maxlen=SPELLS)

    @property
    def too_high(self) -> bool:
        return sum(self._heavy) > SPELLS / 2

    def note(self, took: float, worked: float) -> None:
        """Work shows before any move is slow. Lateness shows when other programs have the core."""
        self._heavy.append(worked > limits.BUSY_SHARE * took or took > SPELL + limits.LATE_SECONDS)

    async def watch(self) -> None:
        while True:
            began, worked = time.monotonic(), time.thread_time()
            await asyncio.sleep(SPELL)
            self.note(time.monotonic() - began, time.thread_time() - worked)
