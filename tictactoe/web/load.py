"""Whether the event loop, which carries every move, is near what it holds."""

from __future__ import annotations

import asyncio
import time
from collections import deque

from . import limits

SPELL = 0.2  # seconds
SPELLS = 15  # most of which must be heavy, so that one pause turns nobody away
IDLE_SHARE = 0.1  # of a core: below it, lateness is not our doing, and refusing would not help


class Load:
    def __init__(self) -> None:
        self._heavy: deque[bool] = deque(maxlen=SPELLS)

    @property
    def too_high(self) -> bool:
        return sum(self._heavy) > SPELLS / 2

    def note(self, took: float, worked: float) -> None:
        """Work shows before any move is slow. Lateness shows when other programs have the core."""
        late = took > SPELL + limits.LATE_SECONDS
        self._heavy.append(worked / took > (IDLE_SHARE if late else limits.BUSY_SHARE))

    async def watch(self) -> None:
        while True:
            began, worked = time.monotonic(), time.thread_time()
            await asyncio.sleep(SPELL)
            self.note(time.monotonic() - began, time.thread_time() - worked)
