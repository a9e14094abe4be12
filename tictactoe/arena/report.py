"""What an audit and a check both give: findings, each of which may cost its group's points."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from textwrap import fill
from typing import TypeVar

from ..game.history import Game
from ..notation.cells import Cells
from ..notation.picture import draw
from ..notation.voice import Voice
from ..rules.names import CLASSIC
from ..rules.position import Position
from ..system.text import harmless

R = TypeVar("R", bound="Report")
ROW_COL = Cells(CLASSIC)  # which names a cell in the same way on any board


@dataclass
class Finding:
    kind: str
    text: str
    group: str | None = None  # None if it can never cost points
    count: int = 1  # of the games or positions in which it occurs
    cases: list[str] = field(default_factory=list)  # such as each line that was missed
    # The evidence. Of a bot, a position and perhaps its game; of a program, its keys and screen.
    position: Position | None = None
    game: Game | None = None
    keys: list[str] = field(default_factory=list)  # every line typed, from the program's start
    screen: list[str] = field(default_factory=list)

    @property
    def told(self) -> str:
        others = "; ".join(case for case in self.cases if case not in self.text)
        return f"{self.text} The same happens with: {others}." if others else self.text

    def as_data(self, names: str) -> dict[str, object]:
        data = {**vars(self), "text": self.told, "screen": "\n".join(self.screen)}
        data["position"] = self.position and str(self.position)
        data["moves"] = self.game and self.game.moves
        return {name: data[name] for name in names.split()}

    def illustrated(self, cells: Cells = ROW_COL) -> str:
        text = harmless(Voice(cells)(self.told), 2000)
        text += f" (Seen in {self.count} games.)" if self.keys and self.count > 1 else ""
        # A bot's fault may hold a call that is to be pasted, so its line is not broken.
        lines = [text if self.kind == "fault" else fill(text, 78, break_on_hyphens=False)]
        if self.game:
            lines.append(_filmstrip(self.game, self.position, cells))
        elif self.position and self.group:
            lines.append(draw(self.position, convention=cells.convention))
        if self.keys:
            lines.append("Typed: " + harmless(" ".join(f"{key}<Enter>" for key in self.keys), 999))
        return "\n".join(lines + [f"  | {harmless(line)}".rstrip() for line in self.screen])


@dataclass(repr=False)
class Report(ABC):
    name: str
    findings: list[Finding] = field(default_factory=list)
    games: int = 0
    points: Mapping[str, float] = field(default_factory=dict)  # what each group is worth

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether every game was played to its end."""

    @abstractmethod
    def has_shown(self, group: str) -> bool:
        """Whether the group is right, if there is no finding against it."""

    @property
    def faults(self) -> list[Finding]:
        return [each for each in self.findings if each.group and self.points[each.group]]

    @property
    def notes(self) -> list[Finding]:
        """The findings that cost nothing."""
        return [each for each in self.findings if each not in self.faults]

    @property
    def passed(self) -> bool | None:
        """None if there is no verdict."""
        return False if self.faults else self.finished or None

    def groups(self) -> dict[str, bool | None]:
        """Whether each is right; None if it could not be checked."""
        right = {group: self.has_shown(group) or None for group in self.points}
        return {**right, **{each.group: False for each in self.faults if each.group}}

    def under(self: R, points: Mapping[str, float]) -> R:
        return replace(self, points=points)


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
