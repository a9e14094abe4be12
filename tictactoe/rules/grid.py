"""Cells, sets of cells, and the windows of k cells in a row."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import index
from typing import NamedTuple

from ..system.text import quoted
from .errors import IllegalMoveError

LONGEST_SIDE = 32
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


class Move(NamedTuple):
    """A cell, counted from 0 at the top left."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"{self.row},{self.col}"


def ones(bits: int) -> Iterator[int]:
    """The numbers of the bits that are set, lowest first."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def image(bits: int, images: list[int]) -> int:
    """A set with each member replaced by its image."""
    return sum(1 << images[member] for member in ones(bits))


class Grid:
    def __init__(self, rows: int, columns: int, k: int) -> None:
        self.rows, self.columns, self.k = rows, columns, k
        self.cells = tuple(Move(row, col) for row in range(rows) for col in range(columns))
        self.everywhere = (1 << len(self.cells)) - 1
        self.windows: list[int] = []
        self.windows_through: list[list[int]] = [[] for _ in self.cells]
        for run in self.runs():
            self.windows.append(sum(1 << number for number in run))
            for number in run:
                self.windows_through[number].append(self.windows[-1])

    def runs(self) -> Iterator[list[int]]:
        """The numbers of the cells of each window."""
        k, columns = self.k, self.columns
        for row, col in self.cells:
            for down, right in DIRECTIONS if k > 1 else DIRECTIONS[:1]:
                if row + down * (k - 1) < self.rows and 0 <= col + right * (k - 1) < columns:
                    yield [(row + down * i) * columns + col + right * i for i in range(k)]

    @cached_property
    def flat(self) -> bool:
        """Whether the windows are all the straight rows of k on this rectangle, and no others."""
        return sorted(map(sorted, self.runs())) == sorted(Grid.runs(self))

    @cached_property
    def spans(self) -> list[tuple[int, int, int]]:
        """Each straight row of k + 1 cells, and its two ends."""
        runs = Grid(self.rows, self.columns, self.k + 1).runs()
        return [(sum(1 << cell for cell in run), 1 << run[0], 1 << run[-1]) for run in runs]

    def number(self, move: Move) -> int:
        return move.row * self.columns + move.col

    def cells_in(self, *sets: int) -> tuple[Move, ...]:
        """The cells that are in any of the sets, row by row."""
        union, cells = 0, self.cells
        for bits in sets:
            union |= bits
        return tuple([cells[number] for number in ones(union)])

    def cell(self, pair: Sequence[int]) -> Move:
        """The cell that a caller's (row, col) names."""
        try:
            row, col = pair
            if isinstance(pair, (set, frozenset, dict, bytes)) or bool in (type(row), type(col)):
                raise TypeError
            row, col = index(row), index(col)
        except (TypeError, ValueError):
            raise IllegalMoveError(f"{quoted(pair)} is not a pair of integers") from None
        if row < 0 or col < 0:
            raise IllegalMoveError(f"{quoted((row, col))} is negative: cells count from 0")
        if row >= self.rows or col >= self.columns:
            size = f"{self.rows}x{self.columns}"
            raise IllegalMoveError(f"{quoted((row, col))} is off the {size} board")
        return self.cells[row * self.columns + col]
