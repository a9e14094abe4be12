"""The full-screen game on a pseudo-terminal."""

import sys
import time

import pytest

from ..helpers import COMMAND, ENV

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

import pexpect
import pyte

NORMAL_SCREEN, MOUSE_OFF = "\x1b[?1049l", "\x1b[?1000l"
PATIENCE = 15  # seconds; only a failing test waits so long


class Terminal:
    def __init__(self, folder, words, size=(24, 80), **env):
        program, *arguments = [*COMMAND, "--full-screen", *words.split()]
        self.child = pexpect.spawn(
            program, arguments, cwd=folder, env={**ENV, **env}, dimensions=size, encoding="utf-8"
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(*reversed(size))
        self.stream, self.output = pyte.Stream(self.screen), ""
        self.see("q:quit")

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            try:
                data = self.child.read_nonblocking(1 << 16, 0.02)
            except pexpect.TIMEOUT:
                continue
            self.output += data
            self.stream.feed(data)

    def see(self, *texts):
        # The cursor is hidden while a frame is half drawn.
        self.until(lambda: not self.screen.cursor.hidden and all(t in self.text for t in texts))

    def press(self, keys, *texts):
        self.child.send(keys)
        self.see(*texts)

    def click(self, x, y, *texts):
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m", *texts)

    def find(self, text):
        lines = enumerate(self.screen.display)
        return next((line.index(text), y) for y, line in lines if text in line)

    def colours(self):
        return {char.fg for line in self.screen.buffer.values() for char in line.values()}

    def leave(self, keys=""):
        """The exit status, and what is printed once the terminal has been given back."""
        self.child.send(keys)
        self.child.expect(pexpect.EOF, PATIENCE)
        output = self.output + self.child.before
        assert self.child.getecho() and MOUSE_OFF in output and NORMAL_SCREEN in output
        return self.child.wait(), output.rpartition(NORMAL_SCREEN)[2]
