"""A limit of time for work that reads no clock."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable
from typing import TypeVar

from ..rules.errors import TicTacToeError

T = TypeVar("T")


class OvertimeError(TicTacToeError):
    pass


class _Stop(BaseException):
    """Not an Exception, which a reader might take for a reason to try another way."""


def within(job: Callable[[], T], seconds: float) -> T:
    """For a worker's main thread. It counts the processor's time, so load refuses nothing."""
    if sys.platform == "win32":  # which has no such timer
        return job()

    def stop(*_: object) -> None:
        raise _Stop

    signal.signal(signal.SIGPROF, stop)
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds)
            return job()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except _Stop:
        raise OvertimeError(f"that takes longer than the limit of {seconds:g} s") from None
