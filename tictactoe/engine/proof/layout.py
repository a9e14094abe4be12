"""What is still in play on a board, renumbered so that it fits as few bits as possible."""

from __future__ import annotations

import math

from ...rules.grid import image, ones
from ...rules.position import Mark, Position


def live_windows(position: Position) -> list[int]:
    """The windows that one side or the other could still fill."""
    return [
        each for each in position.rules.windows if not (each & position.x and each & position.o)
    ]


def _lines(windows: list[int]) -> list[list[int]]:
    """Runs of windows, each of which is the one before with its first cell traded for a last.

    Only pairing.py asks, as a hint of which windows might share a pair. Any grouping is sound.
    """
    lines: list[list[int]] = []
    by_end: dict[int, list[int]] = {}
    for window in sorted(windows):
        if not (line := by_end.pop(window ^ (1 << window.bit_length() - 1), [])):
            lines.append(line)
        line.append(window)
        if window.bit_count() > 2:
            by_end[window & (window - 1)] = line
    return lines


class Layout:
    """The free cells and the unblocked windows of a position. It serves any later position too.

    Cells are numbered from the edge inwards. Windows are numbered in order along each line of
    the board, the central lines first. The prover's ties are broken by these numbers.
    """

    def __init__(self, position: Position) -> None:
        rules, taken = position.rules, position.x | position.o
        middle = (rules.rows - 1) / 2, (rules.columns - 1) / 2

        def remoteness(window: int) -> tuple[float, ...]:
            """As drawn: its distance from the middle, and what tells it from others as distant."""
            first, last = rules.cells[next(ones(window))], rules.cells[window.bit_length() - 1]
            down, right = last.row - first.row, last.col - first.col
            offset = (first.row - middle[0]) * right - (first.col - middle[1]) * down
            return abs(offset) / (math.hypot(down, right) or 1), down, right, offset

        self.cells = sorted(position.legal_moves, key=lambda cell: -math.dist(cell, middle))
        self._numbers = [rules.number(cell) for cell in self.cells]
        self.flat = rules.flat
        lines = sorted(_lines(live_windows(position)), key=lambda line: remoteness(line[0]))
        self._whole_windows = [window for line in lines for window in line]
        self.width = max(len(self.cells), len(self._whole_windows))
        index = {number: at for at, number in enumerate(self._numbers)}
        self.windows: list[int] = []  # each window's cells
        self.through = [0] * len(self.cells)  # each cell's windows
        for at, window in enumerate(self._whole_windows):
            members = [index[number] for number in ones(window & ~taken)]
            self.windows.append(sum(1 << cell for cell in members))
            for cell in members:
                self.through[cell] |= 1 << at
        self.lines: list[int] = []  # for each window, all those of its line
        for line in lines:
            self.lines += [((1 << len(line)) - 1) << len(self.lines)] * len(line)
        # Each symmetry of the position, as the images of the cells and of the windows.
        self.mirrors: list[tuple[list[int], list[int]]] = []
        window_index = {window: at for at, window in enumerate(self._whole_windows)}
        for images in rules.symmetries:
            if all(image(marks, images) == marks for marks in (position.x, position.o)):
                cells = [index[images[number]] for number in self._numbers]
                windows = [window_index[image(window, images)] for window in self._whole_windows]
                self.mirrors.append((cells, windows))

    def state(self, position: Position, attacker: Mark) -> tuple[int, int, int]:
        """The free cells, the attacker's live windows and the defender's."""
        taken = position.x | position.o
        free = sum(1 << at for at, number in enumerate(self._numbers) if not taken >> number & 1)
        a, d = (
            sum(1 << at for at, window in enumerate(self._whole_windows) if not window & blockers)
            for blockers in (position.marks(attacker.other), position.marks(attacker))
        )
        return free, a, d

    def board(self) -> int:
        """The set of all its cells."""
        return (1 << len(self.cells)) - 1

    def array(self, items: list[int]) -> list[int]:
        """Room for an item for each cell or window. Compiled, an array holds exactly 128."""
        return items + [0] * (max(self.width, 128) - len(items))
