"""How often one client may ask."""

from __future__ import annotations

import time

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from . import limits

COACHING = RateLimitItemPerMinute(limits.COACHING_A_MINUTE)


class Rates:
    def __init__(self) -> None:
        self._windows = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, request: HTTPConnection, rate: RateLimitItem, what: str) -> None:
        if not self._windows.hit(rate, what, client := client_of(request)):
            wait = self._windows.get_window_stats(rate, what, client).reset_time - time.time()
            retry = {"Retry-After": str(int(wait) + 1)}
            raise HTTPException(429, f"the limit is {rate.amount} {what}", retry)


def client_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
