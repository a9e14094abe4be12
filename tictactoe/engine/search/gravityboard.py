"""K in a row with gravity for the search.

A *threat* is a free cell that would complete a line, playable yet or not.
"""

from __future__ import annotations

from array import array
from random import Random

from ...rules.grid import Move
from ...rules.position import Position
from .windowboard import WindowBoard

WORTH = {0: 30, 1: 30, 2: 20, 3: 6}  # of an unblocked window, by the marks it lacks; else 1
THREAT = 60
ZUGZWANG = 300  # a threat in a row that falls to its owner when the rest of the board is full
STACKED = 500  # one threat on another: blocking the first makes the second playable


class GravityBoard(WindowBoard):
    def __init__(self, position: Position, rng: Random) -> None:
        rules = position.rules
        WindowBoard.__init__(self, position, rng, WORTH)
        self.columns = rules.columns
        # Each column's playable cell, which is negative when the column is full.
        rows = {move.col: move.row for move in position.legal_moves}
        tops = [rules.number(Move(rows.get(col, -1), col)) for col in range(rules.columns)]
        self.tops = array("i", tops)

    def _change(self, cell: int, sign: int) -> None:
        self.tops[cell % self.columns] -= sign * self.columns
        WindowBoard._change(self, cell, sign)

    def _wins(self, side: int) -> int:
        wins = 0
        for col in range(self.columns):
            if self.tops[col] >= 0 and self.threats[2 * self.tops[col] + side]:
                wins += 1
        return wins

    def guess(self) -> int:
        score = self.promise[self.side] - self.promise[1 - self.side]
        for col in range(self.columns):
            score += self._pressure(col, self.side) - self._pressure(col, 1 - self.side)
        return max(-9000, min(score, 9000))

    def _pressure(self, col: int, side: int) -> int:
        """What the side's threats in a column are worth, short of those that are playable."""
        worth, below = 0, self.tops[col]
        while below >= self.columns:
            cell = below - self.columns
            # A threat just above the opponent's comes too late.
            if self.threats[2 * cell + side] and not self.threats[2 * below + 1 - side]:
                if self.threats[2 * below + side]:
                    return worth + STACKED
                moves_before = self.size - self.played - cell // self.columns - 1
                in_turn = (self.side + moves_before) % 2 == side
                worth = max(worth, ZUGZWANG if in_turn else THREAT)
            below = cell
        return worth

    def quick_win(self) -> int:
        return 0  # a threat may not be playable

    def is_forcing(self, cell: int) -> bool:
        return False

    def generate(self, wary: bool) -> None:
        urgent = self.side if self._wins(self.side) else 1 - self.side
        forced = self._wins(urgent)
        for col in range(self.columns):
            cell = self.tops[col]
            if cell >= 0 and (not forced or self.threats[2 * cell + urgent]):
                self.offer(cell, self._rank(cell))

    def _rank(self, cell: int) -> int:
        rank, above = 0, cell - self.columns
        if above >= 0 and self.threats[2 * above + 1 - self.side]:
            return -2 * ZUGZWANG  # it loses at once
        if above >= 0 and self.threats[2 * above + self.side]:
            rank -= ZUGZWANG  # it lets the opponent block
        return rank + WindowBoard._rank(self, cell)
