"""A program on a pseudo-terminal, typed at and read as a person would."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pexpect
import pyte

from .programs import MOST_MEMORY, memory, running, starting, stop

COLUMNS, ROWS = 200, 1000  # so tall that a game never scrolls
FLOOD = 100_000  # bytes in answer to one line
CLEAR = re.compile(rb"(?=\x1b\[[23]J|\x1b\[H\x1b\[J|\x1bc)")
JUMP = re.compile(rb"\x1b\[[\d;]+[Hf]")  # after which only a part of the screen may be drawn
CODE = re.compile(rb"(\x1b\[[0-?]*[ -/]*[@-~])")
# How long a program must be silent, by where Linux says that it sleeps, to be taken as waiting.
PATIENCE = {"wait_woken|n_tty_read|do_select": 0.0, "poll": 0.05, "^0$": 0.4}
WAITING, EXITED, HUNG, FLOODED, BLOATED = "waiting", "exited", "hung", "flooded", "bloated"


class Reply(NamedTuple):
    """What the program did after a line was typed."""

    lines: list[str]  # what it printed, even if it then cleared the screen
    state: str
    status: int = 0  # of its exit; minus the signal's number if it was killed


class Terminal:
    def __init__(
        self, command: list[str], folder: Path, environment: Mapping[str, str], timeout: float
    ) -> None:
        """Raises OSError if the program cannot be started."""
        program, *arguments = command
        try:
            with starting:
                self._child = pexpect.spawn(
                    program, arguments, cwd=folder, env=environment, dimensions=(50, COLUMNS)
                )
                running.add(self._child.pid)
        except pexpect.ExceptionPexpect:
            raise OSError(0, f"{program} was not found, or is not a program") from None
        self._child.delaybeforesend = None
        self._child.ptyproc.delayafterclose = 0
        self._timeout, self._screen = timeout, pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)

    def type(self, line: str) -> Reply:
        with suppress(OSError):  # if it has died, read() says how
            self._child.sendline(line)
        return self.read(echo=line)

    def read(self, echo: str | None = None, until_exit: bool = False) -> Reply:
        """Wait until the program wants input, or ends, or overruns a limit."""
        data, state = self._wait(until_exit)
        if echo is not None:
            typed = re.match(rb"(%b\r+\n)?" % re.escape(echo.encode()), data)
            assert typed
            self._stream.feed(typed[0])
            data = data[typed.end() :]
        lines = []
        for frame in CLEAR.split(data[: FLOOD // 50] if state == FLOODED else data):
            self._screen.dirty.clear()
            for piece in CODE.split(frame.replace(b"\0", b" ")):  # Windows shows NUL as a blank
                with suppress(Exception):  # pyte fails on a mistyped code, which a terminal skips
                    self._stream.feed(piece)
            changed = self._screen.buffer if JUMP.search(frame) else self._screen.dirty
            lines += self._rows({*changed, self._screen.cursor.y})
        if state != EXITED:
            return Reply(lines, state)
        status = self._child.exitstatus or -(self._child.signalstatus or 0)
        # A shell or a sandbox passes on a signal as 128 and its number.
        return Reply(lines, state, 128 - status if 128 < status < 160 else status)

    def close(self) -> None:
        stop(self._child.pid)
        with suppress(pexpect.ExceptionPexpect):
            self._child.wait()
        self._child.close()

    def _rows(self, numbers: set[int]) -> list[str]:
        buffer = self._screen.buffer
        written = [y for y in numbers if buffer.get(y)]
        return [
            "".join(buffer[y][x].data for x in range(max(buffer[y], default=-1) + 1))
            for y in range(min(written, default=0), max(written, default=-1) + 1)
        ]

    def _wait(self, until_exit: bool) -> tuple[bytes, str]:
        data, began = b"", time.monotonic()
        heard = began + 0.1  # until its echo comes, the line may not have reached the program
        while len(data) < FLOOD:
            patience, now = None if until_exit else _patience(self._child.pid), time.monotonic()
            try:
                data += self._child.read_nonblocking(FLOOD, 0 if patience == 0 and data else 0.002)
                heard = time.monotonic()
            except pexpect.TIMEOUT:
                if patience is not None and now >= heard + patience:
                    return data, WAITING
            except pexpect.EOF:
                if not self._child.isalive():
                    return data, EXITED
            if now > began + self._timeout:
                return data, HUNG
            if now > heard + 0.2 and memory(self._child.pid) > MOST_MEMORY:
                return data, BLOATED
        return data, FLOODED


def _patience(pid: int) -> float | None:
    """None if the program is plainly not waiting for input."""
    if not os.path.exists("/proc/self/wchan"):
        return max(PATIENCE.values())
    places, members = [], [str(pid)]
    for member in members:  # psutil does not say where a thread sleeps
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{member}/task"):
                place, stat, children = (
                    _proc(f"{member}/task/{thread}/{name}")
                    for name in ("wchan", "stat", "children")
                )
                members += children.split()
                if "(bwrap)" not in stat:  # a sandbox waits for the program, and not for input
                    places.append("running" if place == "0" and ") S" not in stat else place)
    found = [wait for key, wait in PATIENCE.items() if any(re.search(key, p) for p in places)]
    if not found or (found[0] and "running" in places):
        return None
    return found[0]


def _proc(path: str) -> str:
    with open(f"/proc/{path}", "rb", buffering=0) as file:
        return file.read().decode("latin-1")
