"""Misère for the search. A line loses, so every shape is a burden and no threat forces a move."""

from __future__ import annotations

from array import array
from random import Random

from ...rules.position import Position
from . import board, patterns
from .lineboard import LineBoard

WIN = board.WIN
OPEN = board.OPEN
CALM = board.CALM
WINS = patterns.WINS
TAKEN_CELL = patterns.TAKEN
# Of each shape on a free cell, in the order of patterns.py: from blocked, by threes, up to five.
WORTH = array("i", [0, 1, 1, 5, 5, 5, 5, 0, 35, 45, 45, 150, 150, 240])
TEMPO = 100


class MisereBoard(LineBoard):
    def __init__(self, position: Position, rng: Random) -> None:
        LineBoard.__init__(self, position, rng)
        self.worth = WORTH

    def _worth(self, cell: int, side: int) -> int:
        total = 0
        for way in range(4):
            total += self.worth[self.shapes[cell] >> (16 * side + 4 * way) & 0xF]
        return total

    def settled(self) -> int:
        if self.ended:
            return WIN - self.played
        if self._dead():
            return 0
        if self._have(self.side, WINS) == self.size - self.played:
            return self.played + 1 - WIN
        return OPEN

    def guess(self) -> int:
        lead = TEMPO
        for cell in range(self.size):
            lead += self._worth(cell, self.side) - self._worth(cell, 1 - self.side)
        return -max(-9000, min(lead, 9000)) >> 1

    def tension(self) -> int:
        return CALM

    def quick_win(self) -> int:
        return 0

    def is_forcing(self, cell: int) -> bool:
        return False

    def generate(self, wary: bool) -> None:
        for cell in range(self.size):
            if self.shapes[cell] != TAKEN_CELL and self._threat(cell, self.side) != WINS:
                # A cell that the other side dare not take is best left standing.
                barred = 300 if self._threat(cell, 1 - self.side) == WINS else 0
                self.offer(cell, -barred - (self._worth(cell, 0) + self._worth(cell, 1)) // 2)
