"""Renju: five in a row, in which whoever starts is barred from some moves.

A *four* is marks that one more would make exactly five; it is *straight* if two cells would.
A *three* is marks that one more would make a straight four, by a move that is itself allowed.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ..errors import NotationError
from ..grid import Move, ones
from ..phrases import Phrase
from ..position import Mark, Position, X
from ..variant import Property, Rules, completed
from .exact import Exact


class Renju(Exact):
    games = {"renju": (15, 15, 5)}
    suffix = None
    summary = (
        "Five in a row wins. Unless it makes exactly five, whoever starts may not make a longer "
        "line, two fours or two open threes."
    )
    claims = Property.STARTER_FOULS | Property.SYMMETRIC
    lines = Rules.lines  # only the second player can get a longer line

    def playable(self, x: int, o: int, turn: Mark, state: Any) -> int:
        free = super().playable(x, o, turn, state)
        if x.bit_count() != o.bit_count():
            return free
        own, other = (x, o) if turn is X else (o, x)
        if self.lines(other, self.windows):  # the game is over, and fouls are slow to find
            return free
        return free - sum(1 << n for n in self._crossings(own, other) if self._foul(own, other, n))

    def refusal(self, position: Position, move: Move) -> Phrase:
        if position[move]:
            return super().refusal(position, move)
        own, other = position.marks(position.turn), position.marks(position.turn.other)
        foul = self._foul(own, other, self.number(move))
        return Phrase("{} is forbidden to {}: it makes {}", move, position.turn, foul)

    def reached(self, x: int, o: int, turn: Mark, state: Any) -> Position:
        position = super().reached(x, o, turn, state)
        marks = position.marks(position.first)
        if self.lines(marks, self.windows) and not super().lines(marks, self.windows):
            raise NotationError(f"{position.first} started, and so may not make six in a row")
        return position

    def _crossings(self, own: int, other: int) -> Iterable[int]:
        """The free cells that would add to two different rows, as every foul does."""
        gaps: dict[int, int] = defaultdict(int)
        for window in self.windows:
            if not window & other and (window & own).bit_count() > 1:
                gaps[window & own] |= window & ~own
        once = twice = 0
        for cells in gaps.values():
            once, twice = once | cells, twice | (once & cells)
        return ones(twice)

    def _foul(self, own: int, other: int, number: int) -> str | None:
        marks, windows = own | (1 << number), self.windows_through[number]
        if completed(marks, windows):
            return None if super().lines(marks, windows) else "more than five in a row"
        if len(self._rows(marks, other, number, 4)) > 1:
            return "two fours"
        threes = [row for row, ways in self._rows(marks, other, number, 3).items() if ways > 1]
        if len(threes) > 1 and sum(self._is_three(row, marks, other) for row in threes) > 1:
            return "two open threes"
        return None

    def _rows(self, marks: int, other: int, number: int, size: int) -> dict[int, int]:
        """Each `size` marks, this cell's among them, and how many exact fives they could become."""
        rows: dict[int, int] = {}
        for window in self.windows_through[number]:
            row = window & marks
            if not window & other and row.bit_count() == size and not marks & self._flanks[window]:
                rows[row] = rows.get(row, 0) + 1
        return rows

    def _is_three(self, row: int, marks: int, other: int) -> bool:
        near = {w for w in self.windows_through[next(ones(row))] if w & marks == row}
        return any(
            self._rows(marks | (1 << n), other, n, 4).get(row | (1 << n), 0) > 1
            and not completed(marks | (1 << n), self.windows_through[n])
            and not self._foul(marks, other, n)
            for n in {n for window in near if not window & other for n in ones(window & ~row)}
        )
