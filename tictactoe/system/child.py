"""A program on the other end of a pipe, which may hang, flood or die at any moment."""

from __future__ import annotations

import math
import os
import select
import shlex
import shutil
import subprocess
import sys
import time
from concurrent.futures import Future
from contextlib import suppress
from io import BufferedReader, RawIOBase
from threading import Thread
from typing import IO, Any

from . import job_objects
from .programs import MOST_MEMORY, memory, running, starting, stop
from .scratch import unplaced
from .text import harmless, read_lines

LONGEST_LINE = 10_000
TICK = 0.02
UNBUFFERED = {"PYTHONUNBUFFERED": "1"}


class ChildError(Exception):
    """The message says what the program did, in words that follow its name."""


class ChildTimeoutError(ChildError):
    pass


def words(command: str) -> list[str]:
    """As a shell would split it, unless it is just a program's path. Raises ValueError."""
    if program := shutil.which(command.strip()):
        return [program]
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # a backslash is part of a path
    program, *arguments = lexer
    # Windows's own search misses batch files, and looks beside Python before it looks on PATH.
    return [shutil.which(program) or program, *arguments]


def _spawn(command: str | list[str], folder: str | None) -> subprocess.Popen[bytes]:
    flags = 0
    if sys.platform == "win32":
        flags = job_objects.CREATION_FLAGS
    with starting:
        process = subprocess.Popen(
            words(command) if isinstance(command, str) else command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            cwd=folder,
            env={**os.environ, **UNBUFFERED},
            start_new_session=True,  # so that one signal reaches its own children too
            creationflags=flags,
        )
        if sys.platform == "win32":
            job_objects.confine(process)
        running.add(process.pid)
        return process


class _Pipe(RawIOBase):
    """Our end of a pipe. It ends with the program, even if a detached child holds the other."""

    def __init__(self, file: IO[bytes] | None, process: subprocess.Popen[bytes]) -> None:
        assert file
        self._file, self._process = file, process
        if sys.platform != "win32":
            os.set_blocking(file.fileno(), False)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while self._wait(writing=False):
            with suppress(BlockingIOError):
                data = os.read(self._file.fileno(), len(buffer))
                buffer[: len(data)] = data
                return len(data)
        return 0

    def write_all(self, data: bytes) -> None:
        while data and self._wait(writing=True):
            with suppress(BlockingIOError):
                data = data[os.write(self._file.fileno(), data) :]

    def close(self) -> None:
        self._file.close()
        super().close()

    def _wait(self, writing: bool) -> bool:
        """False once the program has been stopped."""
        began = time.perf_counter()
        while self._process.pid in running and not self._is_ready(writing, began):
            pass
        return self._process.pid in running

    def _is_ready(self, writing: bool, began: float) -> bool:
        if sys.platform == "win32":  # there, a write blocks until it fits or the program is stopped
            return writing or job_objects.can_read(self._file.fileno(), time.perf_counter() - began)
        poll = select.poll()
        poll.register(self._file, select.POLLOUT if writing else select.POLLIN)
        return bool(poll.poll(TICK * 1000))


class Child:
    def __init__(self, command: str | list[str], timeout: float, folder: str | None = None) -> None:
        self._timeout, self._deadline, self._folder = timeout, math.inf, folder or ""
        self._too_large = False
        started: Future[subprocess.Popen[bytes]] = Future()
        # In a thread, where Ctrl-C cannot fall between starting a program and noting it.
        Thread(target=self._supervise, args=(command, folder, started), daemon=True).start()
        try:
            self._process = started.result()
        except (OSError, ValueError) as error:
            raise ChildError(f"could not be started: {getattr(error, 'strerror', error)}") from None
        self._input = _Pipe(self._process.stdin, self._process)
        self._output = _Pipe(self._process.stdout, self._process)
        self._lines = read_lines(BufferedReader(self._output), LONGEST_LINE)
        self._stderr_tail = b""
        self._drain = Thread(target=self._keep_stderr_tail, daemon=True)
        self._drain.start()

    def send(self, *lines: str) -> None:
        """Write the lines, and start the clock on the answer."""
        self._deadline = time.monotonic() + self._timeout
        with suppress(OSError):  # if it has died, receive() says how
            self._input.write_all("".join(line + "\n" for line in lines).encode())

    def receive(self) -> str:
        """The next line that is not blank. It may end in LF, CR or both."""
        for line in self._lines:
            if len(line) == LONGEST_LINE:
                raise ChildError(f"flooded its output: a line of {LONGEST_LINE:,} characters")
            if line.strip() and time.monotonic() < self._deadline:
                return line.strip()
        if self._too_large:
            raise ChildError(f"used more than the limit of {MOST_MEMORY // 10**6:,} MB of memory")
        if time.monotonic() >= self._deadline:
            raise ChildTimeoutError(f"gave no answer within {self._timeout:g} s (the --timeout)")
        stop(self._process.pid)
        self._drain.join(1)
        last_words = self._stderr_tail.decode(errors="replace").strip().rpartition("\n")[2]
        last_words = unplaced(last_words, self._folder)
        ending = f"exited with status {self._process.wait()} before it answered"
        raise ChildError(f"{ending}: {harmless(last_words)}".removesuffix(": "))

    def was_signalled(self) -> bool:
        """Whether the process that we started has been killed, and not by us."""
        return (self._process.poll() or 0) < 0 and self._process.pid in running

    def stop_clock(self) -> None:
        self._deadline = math.inf

    def close(self) -> None:
        stop(self._process.pid)
        self._process.wait()
        self._input.close()
        self._output.close()

    def _supervise(
        self, command: str | list[str], folder: str | None, started: Future[subprocess.Popen[bytes]]
    ) -> None:
        """This lasts as long as the program: a sandbox dies with the thread that started it."""
        try:
            started.set_result(process := _spawn(command, folder))
        except Exception as error:
            started.set_exception(error)
            return
        # Killing the program is the one portable way to end a blocked read or write.
        time.sleep(TICK)
        while process.pid in running:
            self._too_large = memory(process.pid) > MOST_MEMORY
            if self._too_large or time.monotonic() >= self._deadline:
                stop(process.pid)
            time.sleep(TICK)

    def _keep_stderr_tail(self) -> None:
        assert self._process.stderr
        with self._process.stderr as stderr:
            # Unbuffered: a daemon thread must hold no lock when Python exits.
            while chunk := os.read(stderr.fileno(), 1 << 16):
                self._stderr_tail = (self._stderr_tail + chunk)[-1000:]
