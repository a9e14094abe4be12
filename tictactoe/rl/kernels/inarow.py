"""K in a row on any board: plain, misère, exact, or under gravity."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from ...rules.position import Position
from ...rules.variant import Property, Rules
from ..encoding import Array
from .marks import MarksKernel


class LineKernel(MarksKernel):
    """Each row, column and diagonal is a 32-bit set for each side, so a win is a few shifts."""

    STATE: ClassVar[tuple[str, ...]] = (*MarksKernel.STATE, "tracks")

    def __init__(self, size: int, rules: Rules) -> None:
        super().__init__(size, rules)
        rows, columns = np.divmod(np.arange(self.cells), rules.columns)
        span = rules.rows + rules.columns
        # For each direction and cell: the cell's track, and its bit there.
        self.track = np.array(
            [
                rows,
                rules.rows + columns,
                span + rules.rows - 1 + columns - rows,
                2 * span + rows + columns,
            ]
        )
        self.bit = (1 << np.array([columns, rows, rows, rows])).astype(np.uint32)
        self.tracks = np.zeros((size, 2, 3 * span), np.uint32)

    def load(self, positions: Sequence[Position]) -> None:
        super().load(positions)
        games, cells = self.marks.nonzero()
        places = games, self.marks[games, cells] - 1, self.track[:, cells]
        np.bitwise_or.at(self.tracks, places, self.bit[:, cells])

    def makes_line(self, games: Array, turns: Array, actions: Array) -> Array:
        at = self.track.take(actions, axis=1) + (2 * games + turns) * self.tracks.shape[2]
        runs = self.tracks.take(at) | self.bit.take(actions, axis=1)
        self.tracks.reshape(-1)[at] = runs
        exact = self.rules.has(Property.EXACT_LINE_WINS)
        overlines = runs << 1 | runs >> self.rules.k if exact else None
        length = 1
        while length < self.rules.k:  # each pass keeps the starts of runs twice as long
            shift = min(length, self.rules.k - length)
            runs &= runs >> shift
            length += shift
        if overlines is not None:
            runs &= ~overlines
        return runs.any(axis=0)


class GravityKernel(LineKernel):
    """An action is a column, which is also the number of its top cell."""

    STATE = (*LineKernel.STATE, "heights")

    def __init__(self, size: int, rules: Rules) -> None:
        super().__init__(size, rules)
        self.heights = np.zeros((size, rules.columns), np.int16)

    def load(self, positions: Sequence[Position]) -> None:
        super().load(positions)
        self.heights[:] = np.count_nonzero(self.marks.reshape(self.size, self.rules.rows, -1), 1)

    def play(self, actions: Array) -> tuple[Array, Array]:
        at = np.arange(self.size) * self.rules.columns + actions
        heights = self.heights.take(at) + 1
        self.heights.reshape(-1)[at] = heights
        return super().play((self.rules.rows - heights) * self.rules.columns + actions)
