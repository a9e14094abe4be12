"""Words that keep their cells, sides and settings as data, for a `Voice` to name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .grid import Move
    from .position import Mark


class Phrase(str):
    """A template and its parts. As a plain string it speaks of row,col and of X and O.

    An f-string or a `+` would drop the data, so build on a phrase only with another.
    """

    template: str
    parts: tuple[object, ...]

    def __new__(cls, template: str, *parts: object) -> Phrase:
        phrase = super().__new__(cls, template.format(*parts))
        phrase.template, phrase.parts = template, parts
        return phrase

    def __reduce__(self) -> tuple[type[Phrase], tuple[object, ...]]:
        return Phrase, (self.template, *self.parts)


class Column(NamedTuple):
    col: int

    def __str__(self) -> str:
        return str(self.col)


class Play(NamedTuple):
    """A move as a person chooses it: "column d" where marks fall, or just "d" if `short`.

    A bare Move in a phrase is a cell.
    """

    move: Move
    short: bool = False

    def __str__(self) -> str:
        return str(self.move)


class Board(NamedTuple):
    """One of nine small boards, by its row and column among them."""

    row: int
    col: int

    def __str__(self) -> str:
        words = ("top", "middle", "bottom")[self.row], ("left", "middle", "right")[self.col]
        return f"the {'centre' if self == (1, 1) else ' '.join(words)} board"


class Who(NamedTuple):
    """A side at the start of a sentence."""

    mark: Mark

    def __str__(self) -> str:
        return str(self.mark)


class Whose(NamedTuple):
    mark: Mark

    def __str__(self) -> str:
        return f"{self.mark}'s"


class Setting(NamedTuple):
    """What the user could set: a keyword in Python, a flag in a command, a field on the page."""

    name: str
    value: object = "..."

    def __str__(self) -> str:
        return f"{self.name}={self.value if isinstance(self.value, int) else str(self.value)!r}"


def joined(separator: str, parts: Iterable[object]) -> Phrase:
    parts = tuple(parts)
    return Phrase(separator.join(["{}"] * len(parts)), *parts)


def listed(parts: Iterable[object], conjunction: str) -> Phrase:
    *others, last = parts
    return joined(f" {conjunction} ", [joined(", ", others), last] if others else [last])
