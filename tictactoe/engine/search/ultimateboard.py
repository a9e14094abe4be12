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
from ...rules.variant import Rules, completed
from .. import bits
from . import board, ultimatepatterns, weights
from .board import Board, zeros
from .evaluation import Network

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

# A side's promise in a small board, for each unblocked line by the marks in it.
NO_MARKS, ONE_MARK, TWO_MARKS = 8, 19, 84
UNDECIDED = 160  # the promise that neither side wins the board

HOLDS = ultimatepatterns.HOLDS
WOULD_WIN = ultimatepatterns.WOULD_WIN
HAS_WON = ultimatepatterns.HAS_WON
HAS_NOT_WON = ultimatepatterns.HAS_NOT_WON
TARGET = ultimatepatterns.TARGET
BOARDS = ultimatepatterns.BOARDS
PROSPECTS = ultimatepatterns.PROSPECTS
PATTERNS = ultimatepatterns.PATTERNS
NUMBERS = array("H", range(PATTERNS))


def weights_for(rules: Rules) -> weights.Weights:
    return weights.load("ultimate-count" if rules.counts_blocks else "ultimate", PATTERNS)


class UltimateBoard(Board):
    def __init__(self, position: Position, rng: Random) -> None:
        Board.__init__(self, position, CELLS, rng)
        self.counted = position.rules.counts_blocks
        self.has_line, self.lines, self.line_places = HAS_LINE, LINES, LINE_PLACES
        self.marks = zeros("i", 18)  # for each side and small board
        self.chances = zeros("i", 18)  # likewise, of winning it, out of SURE
        self.won, self.closed = zeros("i", 2), 0
        self.targets = zeros("i", 82)  # the board to play in, by the number of marks so far
        boards = {CELLS.index(move) // 9 for move in position.legal_moves}
        self.targets[self.played] = min(boards) if len(boards) == 1 else ANYWHERE
        self.key ^= self.zobrist[AIMS + self.targets[self.played]]
        for at, mark in (0, position.turn), (9, position.turn.other):
            for cell in map(CELLS.index, position.rules.cells_in(position.marks(mark))):
                self.marks[at + cell // 9] |= 1 << (cell % 9)
        for small in range(9):
            self._reassess(small)
        # What the network has been shown: each small board's marks, and both sides' patterns.
        self.seen, self.patterns = zeros("i", 9), zeros("I", 81 + 3)
        self.changes = changes = zeros("I", 3 * (81 + 3))
        self.network = Network(weights_for(position.rules), NUMBERS, changes, 1)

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
            total = mine + theirs + UNDECIDED
            self.chances[small] = SURE * mine // total
            self.chances[9 + small] = SURE * theirs // total

    def _promise(self, own: int, other: int) -> int:
        promise = 0
        for number in range(8):
            line = self.lines[number]
            if not line & other:
                held = line & own
                promise += TWO_MARKS if held & (held - 1) else ONE_MARK if held else NO_MARKS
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
        change = 0
        for small in range(9):
            marks = self.marks[small] << 9 | self.marks[9 + small]
            if marks != self.seen[small]:
                self.seen[small] = marks
                for place in range(9):
                    first, second = self._pattern(small, place, 0), self._pattern(small, place, 1)
                    change += self._show(change, 9 * small + place, first, second)
        target = TARGET + self.targets[self.played]
        change += self._show(change, 81, target, target)
        change += self._show(change, 82, self._boards(0), self._boards(9))
        change += self._show(change, 83, self._prospects(0), self._prospects(9))
        self.network.advance(0, 0, 0, change)
        # Optimism is in step with the lines left to win by, so that the search keeps them open.
        hope = 300 + 20 * min(self._prospects(0) - PROSPECTS, 64) if self.optimistic else 0
        return self.network.score(0, self.side) + (-hope if self.side else hope)

    def shown(self) -> list[int]:
        """For the fitting: what the network is shown of this position."""
        self.guess()
        return list(self.patterns)

    def _show(self, change: int, cell: int, first: int, second: int) -> bool:
        """Note both sides' patterns as a change, and say whether they are one."""
        old, new = self.patterns[cell], first | second << 16
        self.changes[3 * change + 1], self.changes[3 * change + 2] = old, new
        self.patterns[cell] = new
        return new != old

    def _pattern(self, small: int, place: int, side: int) -> int:
        own, other = self.marks[9 * side + small], self.marks[9 - 9 * side + small]
        if self.closed >> small & 1:
            kind = (HAS_WON if self.has_line[own] else HAS_NOT_WON) * (place == 4)
        else:
            free = ~(own | other) >> place & 1
            kind = HOLDS * (own >> place & 1) + WOULD_WIN * free * self.has_line[own | 1 << place]
        return 4 * (9 * small + place) + kind if kind else 0

    def _boards(self, at: int) -> int:
        total = 0
        for small in range(9):
            total += self.chances[at + small]
        return BOARDS + (total >> 4)

    def _prospects(self, at: int) -> int:
        total = 0
        for line in range(8):
            total += (
                self.chances[at + self.line_places[3 * line]]
                * self.chances[at + self.line_places[3 * line + 1]]
                * self.chances[at + self.line_places[3 * line + 2]]
            )
        return min(PROSPECTS + (total >> 17), PATTERNS - 1)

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
