"""What an audit found."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from textwrap import fill, indent

from ...game.history import Game
from ...notation.cells import Cells
from ...notation.picture import draw
from ...notation.voice import Voice
from ...rules.names import CLASSIC
from ...rules.phrases import Phrase
from ...rules.position import Position
from ...system.text import harmless

HARMLESS = ("note", "slower-win")
KINDS = ("fault", "loss", "rules", "missed-win", *HARMLESS)  # the most serious first
GROUPS = {
    "fault": "legal_moves",
    "loss": "never_loses",
    "missed-win": "takes_wins",
    "rules": "cs50_functions",
}
POINTS: dict[str, float] = dict(zip(GROUPS.values(), [2, 3, 2, 3], strict=True))


@dataclass
class Finding:
    kind: str  # one of KINDS
    text: str
    position: Position | None = None
    game: Game | None = None  # the whole of a lost game
    count: int = 1  # of the games or positions in which it occurs

    def as_data(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "text": self.text,
            "position": str(self.position) if self.position else None,
            "count": self.count,
            "moves": self.game.moves if self.game else None,
        }

    def illustrated(self, cells: Cells) -> str:
        text = fill(Voice(cells)(self.text), 78, break_on_hyphens=False)
        if call := re.search('--call ".*"', self.text):  # it is for pasting, so on one line
            text = f"{fill(self.text[: call.start()], 78)}\n{call[0]}"
        if self.game:
            return f"{text}\n{_filmstrip(self.game, self.position, cells)}"
        if self.position and self.kind not in HARMLESS:
            return f"{text}\n{draw(self.position, convention=cells.convention)}"
        return text


@dataclass(repr=False)
class Report:
    """An audit's result. Print it, or look at `passed`."""

    bot: str
    findings: list[Finding] = field(default_factory=list)
    games: int = 0
    lost: int = 0
    complete: bool = False  # every line was played to its end
    proven: bool = False  # and there was no sign of chance in the bot's answers
    doubt: str = "its answers vary"  # that sign, if there was one
    functions: dict[str, bool] = field(default_factory=dict)  # each one checked, and if it is right
    share: float | None = None  # of the positions that it met, those in which it kept the value

    @property
    def passed(self) -> bool | None:
        """None only in a class, where an audit can be cut short by something that is no fault."""
        if any(finding.kind not in HARMLESS for finding in self.findings):
            return False
        return self.complete or None

    @property
    def verdict(self) -> str:
        return {True: "PASSED", False: "FAILED", None: "NO VERDICT"}[self.passed]

    @property
    def never_loses(self) -> bool:
        return self.complete and not self.lost

    def __bool__(self) -> bool:
        return bool(self.passed)

    def groups(self) -> dict[str, bool | None]:
        """Whether each is right; None if it could not be checked."""
        wrong = {GROUPS.get(finding.kind) for finding in self.findings}
        if self.share is None:  # it never moved: a wrong call or a missing package may be why
            wrong.discard("legal_moves")
        right = {group: False if group in wrong else self.complete or None for group in POINTS}
        if not self.functions:
            right["cs50_functions"] = None
        return right

    def under(self, points: Mapping[str, float]) -> Report:
        """What is worth no points is a note."""
        findings = [
            replace(each, kind="note", text=Phrase("Note, not marked: {}", each.text))
            if each.kind in GROUPS and not points[GROUPS[each.kind]]
            else each
            for each in self.findings
        ]
        return replace(self, findings=sorted(findings, key=lambda each: KINDS.index(each.kind)))

    def summary(self) -> str:
        if self.lost:
            return f"loses {self.lost:,} of {self.games:,} games"
        if not self.complete:
            began = any(finding.position for finding in self.findings)
            return "could not finish its games" if began else "could not be run"
        but = "it has the faults below, but it " * (self.passed is False)
        if self.proven:
            return f"{but}never loses, in all {self.games:,} games as X and as O"
        return f"{but}never loses in {self.games:,} games, but {self.doubt}: evidence, not proof"

    def as_data(self) -> dict[str, object]:
        names = "bot", "passed", "never_loses", "proven", "games", "lost"
        findings = [finding.as_data() for finding in self.findings]
        return {**{name: getattr(self, name) for name in names}, "findings": findings}

    def text(self, cells: Cells) -> str:
        head = f"{self.verdict} {harmless(self.bot)}: {self.summary()}."
        return "\n\n".join(
            [head, *(indent(each.illustrated(cells), "  ") for each in self.findings)]
        )

    def __str__(self) -> str:
        return self.text(Cells(CLASSIC))  # row,col names a cell in the same way on any board

    __repr__ = __str__


def _filmstrip(game: Game, marked: Position | None, cells: Cells) -> str:
    """The board after each move, side by side, with a ? on the move made from `marked`."""
    frames = []
    for before, move in zip(game.positions(), game.moves, strict=False):
        rows = [" ".join(mark or "." for mark in row) for row in before.play(move).grid()]
        frames.append([f"{before.turn} {cells.name(move)}{'?' if before == marked else ''}", *rows])
    width = max(len(line) for frame in frames for line in frame) + 2
    across = 78 // width
    strips = (zip(*frames[at : at + across], strict=True) for at in range(0, len(frames), across))
    return "\n\n".join(
        "\n".join("".join(part.ljust(width) for part in line).rstrip() for line in strip)
        for strip in strips
    )
