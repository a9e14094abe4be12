"""Any cells and winning lines for the search: each window's marks, counted move by move.

A *threat* is a free cell that would complete a line.
"""

from __future__ import annotations

from array import array
from itertools import accumulate, chain
from random import Random

from ...rules.grid import ones
from ...rules.position import Position
from . import board
from .board import Board, zeros

WIN = board.WIN
OPEN = board.OPEN
CALM = board.CALM
FORCED = board.FORCED

WORTH = {0: 80, 1: 80, 2: 60, 3: 20, 4: 5, 5: 2}  # of an unblocked window, by the marks it lacks
MOST_THREATS = 40  # tried in one look for a win by threats alone


def _packed(lists: list[list[int]]) -> tuple[array[int], array[int]]:
    """All the items, and where each list starts: list n is items[starts[n] : starts[n + 1]]."""
    return array("i", chain(*lists)), array("i", accumulate(map(len, lists), initial=0))


class WindowBoard(Board):
    def __init__(self, position: Position, rng: Random, worth: dict[int, int] = WORTH) -> None:
        rules = position.rules
        Board.__init__(self, position, rules.cells, rng)
        self.ended, self.tries = False, 0
        self.worth = array("i", [worth.get(lack, 1) for lack in range(self.size + 1)])
        self.lengths = array("i", [window.bit_count() for window in rules.windows])
        self.counts = zeros("i", 2 * len(rules.windows))  # of marks, for each window and side
        self.gaps = zeros("i", len(rules.windows))  # the sum of its free cells, so at last the one
        self.threats = zeros("i", 2 * self.size)  # the windows that each cell and side completes
        self.threatened = zeros("i", 2)  # how many cells are threats of each side
        self.promise = zeros("i", 2)  # the worth of each side's unblocked windows
        own, other = position.marks(position.turn), position.marks(position.turn.other)
        self.taken = array("i", [position[cell] is not None for cell in rules.cells])
        through: list[list[int]] = [[] for _ in rules.cells]
        for window in range(len(rules.windows)):
            cells = rules.windows[window]
            self.counts[2 * window] = (cells & own).bit_count()
            self.counts[2 * window + 1] = (cells & other).bit_count()
            self.gaps[window] = sum(ones(cells & ~(own | other)))
            self._tally(window, 1)
            for cell in ones(cells):
                through[cell].append(window)
        self.through, self.starts = _packed(through)
        self.members, self.firsts = _packed([list(ones(window)) for window in rules.windows])

    def play(self, cell: int) -> None:
        self.ended = self.threats[2 * cell + self.side] > 0
        self._change(cell, 1)
        self.side ^= 1
        self.played += 1

    def undo(self, cell: int) -> None:
        self.played -= 1
        self.side ^= 1
        self._change(cell, -1)
        self.ended = False

    def _change(self, cell: int, sign: int) -> None:
        self.flip(cell)
        self.taken[cell] += sign
        for at in range(self.starts[cell], self.starts[cell + 1]):
            window = self.through[at]
            self._tally(window, -1)
            self.counts[2 * window + self.side] += sign
            self.gaps[window] -= sign * cell
            self._tally(window, 1)

    def _tally(self, window: int, sign: int) -> None:
        """Add the window to the promise and the threats of those who can use it, or remove it."""
        for side in range(2):
            lack = self._lack(window, side)
            if lack >= 0:
                self.promise[side] += sign * self.worth[lack]
            if lack == 1:
                at = 2 * self.gaps[window] + side
                self.threatened[side] -= self.threats[at] > 0
                self.threats[at] += sign
                self.threatened[side] += self.threats[at] > 0

    def _lack(self, window: int, side: int) -> int:
        """The marks that the side needs to fill the window, or -1 if it is blocked."""
        if self.counts[2 * window + 1 - side]:
            return -1
        return self.lengths[window] - self.counts[2 * window + side]

    def _wins(self, side: int) -> int:
        """How many of the side's threats are playable."""
        return self.threatened[side]

    def settled(self) -> int:
        if self.ended:
            return self.played - WIN
        if self._wins(self.side):
            return WIN - self.played - 1
        if self._wins(1 - self.side) > 1:
            return self.played + 2 - WIN
        return OPEN if self.promise[0] or self.promise[1] else 0

    def guess(self) -> int:
        return max(-9000, min(self.promise[self.side] - self.promise[1 - self.side], 9000))

    def tension(self) -> int:
        return FORCED if self._wins(1 - self.side) else CALM

    def quick_win(self) -> int:
        self.tries = MOST_THREATS
        for cell in range(self.size):
            if score := self._win_by_threats(cell):
                return score
        return 0

    def _win_by_threats(self, cell: int) -> int:
        """The score of a win that starts here, where each threat builds on the last, or else 0."""
        reply = self._forced_reply(cell) if self.tries else -1
        if reply < 0:
            return 0
        self.tries -= 1
        self.play(cell)
        score = WIN - self.played - 2 if self._wins(1 - self.side) > 1 else 0
        if not score:
            self.play(reply)
            if not self._wins(1 - self.side):
                score = self._follow_up(cell)
            self.undo(reply)
        self.undo(cell)
        return score

    def _follow_up(self, last: int) -> int:
        for at in range(self.starts[last], self.starts[last + 1]):
            window = self.through[at]
            if self._lack(window, self.side) == 2:
                for member in range(self.firsts[window], self.firsts[window + 1]):
                    if score := self._win_by_threats(self.members[member]):
                        return score
        return 0

    def _forced_reply(self, cell: int) -> int:
        """A threat that the mover would make by taking the cell, or -1."""
        if not self.taken[cell]:
            for at in range(self.starts[cell], self.starts[cell + 1]):
                if self._lack(self.through[at], self.side) == 2:
                    return self.gaps[self.through[at]] - cell
        return -1

    def is_forcing(self, cell: int) -> bool:
        return self._forced_reply(cell) >= 0

    def generate(self, wary: bool) -> None:
        urgent = self.side if self._wins(self.side) else 1 - self.side
        forced = self._wins(urgent)
        for cell in range(self.size):
            if not self.taken[cell] and (not forced or self.threats[2 * cell + urgent]):
                rank = self._rank(cell)
                if rank:  # or the cell is of no use to either side
                    self.offer(cell, rank)

    def _rank(self, cell: int) -> int:
        """What the unblocked windows through the cell would be worth with one more mark."""
        rank = 0
        for at in range(self.starts[cell], self.starts[cell + 1]):
            window = self.through[at]
            lack = max(self._lack(window, 0), self._lack(window, 1))
            if lack > 0:
                rank += self.worth[lack - 1]
        return rank
