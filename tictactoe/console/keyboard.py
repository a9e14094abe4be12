"""Lines from a person at a terminal, or from a pipe."""

from __future__ import annotations

import codecs
import io
import sys
from contextlib import suppress

from ..rules.errors import harmless

LONGEST_LINE = 4096


class Keyboard:
    def __init__(self) -> None:
        self.at_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._prepared = False

    def ask(self, prompt: str) -> str:
        """The next line, or "" if it is too long to mean anything. Raises EOFError."""
        if self.at_terminal:
            self._prepare()
            line = input(prompt)
        else:
            print(prompt, end="", flush=True)
            self._prepare()
            line = self._read_piped()
            print(harmless(line))  # so that the output reads like a game at a terminal
        return line if len(line) < LONGEST_LINE else ""

    def _prepare(self) -> None:
        if self._prepared or not isinstance(sys.stdin, io.TextIOWrapper):
            return
        self._prepared = True
        if self.at_terminal:
            sys.stdin.reconfigure(errors="replace")
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives input() line editing)
        elif isinstance(sys.stdin.buffer, io.BufferedReader):
            wide = sys.stdin.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            encoding = "utf-16" if wide else "utf-8-sig"
            sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)

    def _read_piped(self) -> str:
        line = rest = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(1 << 16)
        return line.removesuffix("\n")
