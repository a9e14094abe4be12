"""Lines from a person at a terminal, or from a pipe."""

from __future__ import annotations

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import suppress

from ..rules.errors import harmless

LONGEST_LINE = 4096


class Keyboard:
    def __init__(self) -> None:
        self.at_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._piped = piped_lines()
        if self.at_terminal and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives input() line editing)

    def ask(self, prompt: str) -> str:
        """The next line, or "" if it is too long to mean anything. Raises EOFError."""
        line: str | None
        if self.at_terminal:
            line = input(prompt)
        else:
            print(prompt, end="", flush=True)
            if (line := next(self._piped, None)) is None:
                raise EOFError
            print(harmless(line))  # so that the output reads like a game at a terminal
        return line if len(line) < LONGEST_LINE else ""


def piped_lines() -> Iterator[str]:
    """The lines of standard input, however they are encoded and ended, each cut at the limit."""
    if sys.stdin is None:
        return
    data = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    wide = data.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    decoder = codecs.getincrementaldecoder("utf-16" if wide else "utf-8-sig")("replace")
    # Not a text file's readline, which would sit on a lone CR in case an LF follows.
    line, after_return = "", False
    while chunk := data.read1():
        text = decoder.decode(chunk)
        text, after_return = text.removeprefix("\n" * after_return), text.endswith("\r")
        *whole, line = (line + text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
        yield from (each[:LONGEST_LINE] for each in whole)
        line = line[:LONGEST_LINE]
    if line := line + decoder.decode(b"", final=True):
        yield line
