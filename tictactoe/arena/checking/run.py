"""One run of a program: what was typed, and what came back. It knows nothing of the rules."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from ...system.terminal import BLOATED, EXITED, FLOODED, HUNG, WAITING, Terminal
from ..report import Finding
from . import reading
from .conventions import Keys
from .hints import Hints
from .layout import Sight

OVERRUNS = {HUNG: "hung", FLOODED: "printed without end", BLOATED: "took too much memory"}
SHOWN_LINES = 24
EMOJI_SIGNS = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3"))  # they take no room on a screen


@dataclass
class Habits:
    """What the runs so far have shown of a program."""

    launch: Callable[[int], Terminal]  # from a seed
    hints: Hints
    deadline: float = math.inf  # for this part of the check
    answers: Keys = ()  # to its opening questions
    sight: Sight | None = None
    solo: bool = False  # it plays the other side itself
    prompts: set[str] = field(default_factory=set)  # the templates of those for a move
    second_prompts: set[str] = field(default_factory=set)  # for the rest of a move of two lines
    usual: set[str] = field(default_factory=set)  # templates that come while a game goes on

    def __post_init__(self) -> None:
        self.vocabulary = reading.Vocabulary(self.hints.win, self.hints.draw)

    @property
    def overdue(self) -> bool:
        return time.monotonic() > self.deadline


class LostError(Exception):
    """The program did something that we do not understand."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class Run:
    def __init__(self, habits: Habits, seed: int = 0) -> None:
        self.habits, self.terminal = habits, habits.launch(seed)
        self.typed: list[str] = []
        self.transcript: list[str] = []
        self.lines: list[str] = []  # the answer to the latest keys
        self.state, self.status = WAITING, 0

    def close(self) -> None:
        self.terminal.close()

    def open(self, answers: Keys) -> None:
        self._hear(None)
        for answer in answers:
            if self.state == WAITING:
                self.type((answer,))

    def type(self, keys: Keys, mark: str = "X") -> None:
        """A move's second line is held back if the first was refused."""
        self.lines, asked = [], self.habits.second_prompts
        for at, key in enumerate(keys):
            if at and self.state != WAITING:
                break
            if at and asked and reading.prompt(self.lines) not in asked:
                break
            self._hear(key.replace("{mark}", mark))

    def move(self, keys: Keys) -> list[str]:
        """Type a legal move, and wait for what follows. Returns the answer to its first line."""
        self.type(keys[:1])
        halfway = self.lines
        if keys[1:] and self.state == WAITING:
            self.type(keys[1:])
        self.skip_pauses()
        return halfway

    def skip_pauses(self) -> None:
        for _ in range(2):  # before the computer's move, and after it
            paused = re.search(reading.PAUSE, self.prompt) and "again" not in self.prompt
            if self.state == WAITING and paused and not self.asks_for_move:
                self._hear("")

    def _hear(self, key: str | None) -> None:
        if key is not None:
            self.typed.append(key)
            self.transcript[-1:] = ["".join(self.transcript[-1:]) + key]
        lines, self.state, self.status = (
            self.terminal.read() if key is None else self.terminal.type(key)
        )
        lines = [self._legible(line) for line in lines]
        self.lines += lines
        self.transcript += lines

    def _legible(self, line: str) -> str:
        marks = dict(zip(self.habits.hints.symbols, "XO", strict=False))
        if marks:
            found = re.compile("|".join(map(re.escape, marks)))
            line = found.sub(lambda mark: marks[mark[0]].ljust(len(mark[0])), line)
        return line.translate(EMOJI_SIGNS)

    @property
    def boards(self) -> list[str]:
        return self.habits.sight.read(self.lines)[0] if self.habits.sight else []

    @property
    def said(self) -> list[str]:
        """The lines that are no part of a board."""
        lines = self.habits.sight.read(self.lines)[1] if self.habits.sight else self.lines
        return [" ".join(line.split()) for line in lines if re.search(r"\w", line)] + [
            line.strip() for line in lines[-1:] if re.fullmatch(r"\W*[>:?]\s*", line)
        ]

    @property
    def news(self) -> list[str]:
        return [line for line in self.said if reading.template(line) not in self.habits.usual]

    @property
    def prompt(self) -> str:
        return reading.prompt(self.said)

    @property
    def asks_for_move(self) -> bool:
        return self.state == WAITING and self.prompt in self.habits.prompts

    @property
    def crashed(self) -> bool:
        traced = any(re.search(reading.CRASH, line) for line in self.lines)
        return self.state == EXITED and (self.status < 0 or traced)

    @property
    def stopped(self) -> str:
        """What the program did instead of waiting for input."""
        return "crashed" if self.crashed else OVERRUNS.get(self.state, "ended")

    def finding(self, kind: str, text: str, group: str | None = None) -> Finding:
        return Finding(kind, text, group, keys=self.typed.copy(), screen=self._screen())

    def _screen(self) -> list[str]:
        """The end of the transcript, from no later than its last board."""
        lines = [line.rstrip() for line in self.transcript]
        spans = self.habits.sight.spans(lines) if self.habits.sight else []
        board = next((at for at, cells in reversed(spans) if cells.strip("-")), slice(0, 0))
        before, after = _squeezed(lines[: board.start]), _squeezed(lines[board.stop :])
        if len(after) > SHOWN_LINES:
            after[SHOWN_LINES // 2 : -SHOWN_LINES // 2] = ["..."]
        room = SHOWN_LINES - len(after) - len(lines[board])
        shown = (before[-room:] if room > 0 else []) + lines[board] + after
        return "\n".join(shown).strip("\n").splitlines()


def _squeezed(lines: list[str]) -> list[str]:
    """With no two blank lines together."""
    return [line for at, line in enumerate(lines) if line or not at or lines[at - 1]]
