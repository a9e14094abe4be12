"""A small network that judges a position from the patterns that each side has in it.

Each pattern adds its row of weights to its side's accumulator, so a move costs only the rows of
the patterns that it changes. The hidden layer is the first half of the mover's accumulator plus
the second half of the waiter's.
"""

from __future__ import annotations

from array import array

from . import board, patterns, weights
from .board import zeros

SCALE = board.SCALE
ONE_SIDE = patterns.ONE_SIDE
UNIT = weights.UNIT
HIDDEN = weights.HIDDEN  # a row is twice this. Its 32 is written out, so that C can unroll loops.


class Network:
    def __init__(
        self, fitted: weights.Weights, numbers: array[int], changes: array[int], slots: int
    ) -> None:
        """`changes` is the board's, in threes: a cell, its old shapes and its new ones.

        A side's half of the shapes has its pattern in `numbers`. A slot holds both accumulators, in
        lanes of 16 bits, so from 0x8000 they are negative.
        """
        self.rows, self.head, self.scratch = fitted.rows, fitted.head, [0] * 64
        self.numbers, self.changes, self.sums = numbers, changes, zeros("H", 64 * slots)

    def advance(self, before: int, after: int, start: int, end: int) -> None:
        """Fill the slot `after` from the slot `before` and a stretch of the changes."""
        sums = self.scratch
        for lane in range(64):
            sums[lane] = self.sums[64 * before + lane]
        for change in range(start, end):
            for side in range(2):
                old = 32 * self.numbers[self.changes[3 * change + 1] >> (16 * side) & ONE_SIDE]
                new = 32 * self.numbers[self.changes[3 * change + 2] >> (16 * side) & ONE_SIDE]
                for lane in range(32):
                    sums[32 * side + lane] += self.rows[new + lane] - self.rows[old + lane]
        for lane in range(64):
            self.sums[64 * after + lane] = sums[lane] & 0xFFFF

    def score(self, slot: int, side: int) -> int:
        """SCALE times the log-odds that `side`, which is to move, wins."""
        mover, waiter = 64 * slot + 32 * side, 64 * slot + 32 * (1 - side) + HIDDEN
        total = UNIT * self.head[32]
        for lane in range(HIDDEN):
            hidden = (self.sums[mover + lane] + self.sums[waiter + lane] + self.head[lane]) & 0xFFFF
            total += (hidden if hidden < 0x8000 else 0) * self.head[HIDDEN + lane]  # a rectifier
        score = ((total >> 8) * SCALE) >> 8  # each shift divides by UNIT
        return max(-9000, min(score, 9000))
