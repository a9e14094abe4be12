"""Any rules at all for the search, by way of `Position`. It is slow, but assumes nothing."""

from __future__ import annotations

import pickle
from hashlib import blake2b
from random import Random

from ...rules.position import Position
from . import board
from .board import Board

WIN = board.WIN
OPEN = board.OPEN


def _weight(position: Position, own: int, other: int, windows: list[int]) -> int:
    """What the unblocked windows are worth: each mark in one multiplies that by four."""
    total = 0
    for window in windows:
        if not window & other:
            total += 256 >> (2 * max((window & ~own).bit_count() - 1, 0))
    return total if position.rules.winner(position.turn) is position.turn else -total


def _key(position: Position, ply: int) -> int:
    """With the ply in it, a position that comes round again is not taken for the earlier one."""
    data = pickle.dumps((position.x, position.o, str(position.turn), position.state, ply))
    return int.from_bytes(blake2b(data, digest_size=8).digest(), "little")


class GenericBoard(Board):
    def __init__(self, position: Position, rng: Random) -> None:
        Board.__init__(self, position, position.rules.cells, rng)
        self.start, self.key = self.played, _key(position, self.played)
        self.path = [(position, self.key)]  # each position since the start

    def _position(self) -> Position:
        return self.path[self.played - self.start][0]

    def play(self, cell: int) -> None:
        position = self._position().play(self.cells[cell])
        self.played += 1
        self.key = _key(position, self.played)
        self.path.append((position, self.key))

    def undo(self, cell: int) -> None:
        self.path.pop()
        self.played -= 1
        self.key = self.path[self.played - self.start][1]

    def settled(self) -> int:
        position = self._position()
        if not position.outcome:
            return OPEN
        return position.outcome.value(position.turn) * (WIN - self.played)

    def guess(self) -> int:
        position = self._position()
        own, other = position.marks(position.turn), position.marks(position.turn.other)
        windows = position.rules.windows
        score = _weight(position, own, other, windows) - _weight(position, other, own, windows)
        return max(-9000, min(score, 9000))

    def generate(self, wary: bool) -> None:
        position = self._position()
        own, other = position.marks(position.turn), position.marks(position.turn.other)
        for move in position.legal_moves:
            cell = position.rules.number(move)
            windows = position.rules.windows_through[cell]
            attack = _weight(position, own, other, windows)
            self.offer(cell, 3 * attack + 2 * _weight(position, other, own, windows))
