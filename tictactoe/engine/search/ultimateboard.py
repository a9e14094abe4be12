"""Ultimate for the search. Cell 9b + c is place c of small board b.

A set of places, or of small boards, is nine bits:    0 1 2
                                                      3 4 5
                                                      6 7 8
"""

from __future__ import annotations

from array import array
from random import Random

from ...rules.grid import Grid, ones
from ...rules.position import Move, Position
from ...rules.variant import completed
from .. import bits
from . import board
from .board import Board, zeros

WIN = board.WIN
OPEN = board.OPEN
ANYWHERE = 9
ALL_NINE = 0b111_111_111
AIMS = board.OWN_STATE  # where the Zobrist keys of the open board begin
SURE = 256  # the chance of a small board that is already won

GRID = Grid(3, 3, 3)
CELLS = tuple(Move(3 * b.row + c.row, 3 * b.col + c.col) for b in GRID.cells for c in GRID.cells)
HAS_LINE = array("i", [bool(completed(marks, GRID.windows)) for marks in range(ALL_NINE + 1)])
LINES = array("i", GRID.windows)
LINE_PLACES = array("i", [place for line in GRID.windows for place in ones(line)])


class Weights:
    """Of the evaluation. tools/tune_ultimate.py tunes them by self-play."""

    def __init__(self) -> None:
        # A side's promise in a small board, for each unblocked line by the marks in it.
        self.no_marks, self.one_mark, self.two_marks = 8, 19, 84
        self.undecided = 160  # the promise that neither side wins the board
        self.free_choice = 92  # the score for being free to play in any board
        # In 256ths, what is added to a side's prospects: for its chance of each board, and so on.
        self.board, self.counted_board, self.centre = 16, 128, 32
        self.turn, self.free_turn = 48, 256  # of the prospects themselves, for the side to move


class UltimateBoard(Board):
    def __init__(self, position: Position, rng: Random, weights: Weights | None = None) -> None:
        Board.__init__(self, position, CELLS, rng)
        self.counted, self.weights = position.rules.counts_blocks, weights or Weights()
        self.has_line, self.lines, self.line_places = HAS_LINE, LINES, LINE_PLACES
        self.marks = zeros("i", 18)  # for each side and small board
        self.chances = zeros("i", 18)  # likewise, of winning it, out of SURE
        self.won, self.closed = zeros("i", 2), 0
        self.targets = zeros("i", 82)  # the board to play in, by the number of marks so far
        boards = {CELLS.index(move) // 9 for move in position.legal_moves}
        self.targets[self.played] = min(boards) if len(boards) == 1 else ANYWHERE
        self.key ^= self.zobrist[AIMS + self.targets[self.played]]
        for cell in range(81):
            if mark := position[CELLS[cell]]:
                self.marks[(0 if mark is position.turn else 9) + cell // 9] |= 1 << (cell % 9)
        for small in range(9):
            self._reassess(small)

    def play(self, cell: int) -> None:
        self._toggle(cell)
        self.side ^= 1
        self._aim(cell % 9)
        self.played += 1

    def _aim(self, small: int) -> None:
        target = ANYWHERE if self.closed >> small & 1 else small
        self.targets[self.played + 1] = target
        self.key ^= self.zobrist[AIMS + self.targets[self.played]] ^ self.zobrist[AIMS + target]

    def undo(self, cell: int) -> None:
        self.played -= 1
        self._aim(cell % 9)
        self.side ^= 1
        self._toggle(cell)

    def _toggle(self, cell: int) -> None:
        self.flip(cell)
        self.marks[9 * self.side + cell // 9] ^= 1 << (cell % 9)
        self._reassess(cell // 9)

    def _reassess(self, small: int) -> None:
        first, second, bit = self.marks[small], self.marks[9 + small], 1 << small
        self.won[0] = self.won[0] & ~bit | self.has_line[first] << small
        self.won[1] = self.won[1] & ~bit | self.has_line[second] << small
        self.closed &= ~bit
        if (self.won[0] | self.won[1]) & bit or first | second == ALL_NINE:
            self.closed |= bit
            self.chances[small] = SURE * self.has_line[first]
            self.chances[9 + small] = SURE * self.has_line[second]
        else:
            mine, theirs = self._promise(first, second), self._promise(second, first)
            total = mine + theirs + self.weights.undecided
            self.chances[small] = SURE * mine // total
            self.chances[9 + small] = SURE * theirs // total

    def _promise(self, own: int, other: int) -> int:
        promise, none = 0, self.weights.no_marks
        one, two = self.weights.one_mark, self.weights.two_marks
        for number in range(8):
            line = self.lines[number]
            if not line & other:
                held = line & own
                promise += two if held & (held - 1) else one if held else none
        return promise

    def settled(self) -> int:
        if self.has_line[self.won[1 - self.side]]:
            return self.played - WIN
        if self.closed != ALL_NINE:
            return OPEN
        lead = bits.count(self.won[self.side]) - bits.count(self.won[1 - self.side])
        if not (lead and self.counted):
            return 0
        return WIN - self.played if lead > 0 else self.played - WIN

    def can_win(self, side: int) -> bool:
        possible = 0  # any unblocked line in a small board gives some chance of it
        for small in range(9):
            possible |= (self.chances[9 * side + small] > 0) << small
        return self.counted or self.has_line[possible] != 0

    def guess(self) -> int:
        own, other = self._prospects(9 * self.side), self._prospects(9 - 9 * self.side)
        if self.targets[self.played] == ANYWHERE:
            own += self.weights.free_turn * own // 256 + self.weights.free_choice
            return min(own - other, 9000)
        return own + self.weights.turn * own // 256 - other

    def _prospects(self, at: int) -> int:
        """Mostly the lines of boards that a side can expect, and a little for each board."""
        total = 0
        for line in range(8):
            total += (
                self.chances[at + self.line_places[3 * line]]
                * self.chances[at + self.line_places[3 * line + 1]]
                * self.chances[at + self.line_places[3 * line + 2]]
            )
        total = ((5 * total) >> 15) + ((self.weights.centre * self.chances[at + 4]) >> 8)
        each = self.weights.counted_board if self.counted else self.weights.board
        for small in range(9):
            total += (each * self.chances[at + small]) >> 8
        return total

    def generate(self, wary: bool) -> None:
        target, own, other = self.targets[self.played], 9 * self.side, 9 - 9 * self.side
        for small in range(9):
            if self.closed >> small & 1 or (target != ANYWHERE and target != small):
                continue
            mine, theirs = self.marks[own + small], self.marks[other + small]
            for place in range(9):
                if not (mine | theirs) >> place & 1:
                    rank = 100 * self.has_line[theirs | 1 << place]
                    if self.has_line[mine | 1 << place]:
                        rank += 300 + 9000 * self.has_line[self.won[self.side] | 1 << small]
                    rank -= 250 if self.closed >> place & 1 else self.chances[other + place]
                    self.offer(9 * small + place, rank)
