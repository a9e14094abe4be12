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
LINES, SETS = GRID.windows, range(ALL_NINE + 1)
# For each set of marks: whether it has a line, the places that would complete one, and the lines
# (as bits) where it has at least one mark and at least two.
HAS_LINE = array("i", [bool(completed(own, LINES)) for own in SETS])
COMPLETING = array("i", [sum(HAS_LINE[own | 1 << at] << at for at in range(9)) for own in SETS])
BEGUN, DOUBLED = (
    array("i", [sum(((own & LINES[n]).bit_count() >= few) << n for n in range(8)) for own in SETS])
    for few in (1, 2)
)
LINE_PLACES = array("i", [place for line in LINES for place in ones(line)])

# A side's promise in a small board, for each unblocked line by the marks in it.
NO_MARKS, ONE_MARK, TWO_MARKS = 8, 19, 84
UNDECIDED = 160  # the promise that neither side wins the board

HOLDS = ultimatepatterns.HOLDS
WOULD_WIN = ultimatepatterns.WOULD_WIN
HAS_WON = ultimatepatterns.HAS_WON
HAS_NOT_WON = ultimatepatterns.HAS_NOT_WON
TARGET = ultimatepatterns.TARGET
STANDING = ultimatepatterns.STANDING
OPTIONS = ultimatepatterns.OPTIONS
BOARDS = ultimatepatterns.BOARDS
PROSPECTS = ultimatepatterns.PROSPECTS
PATTERNS = ultimatepatterns.PATTERNS
EFFECTS = ultimatepatterns.EFFECTS
STAGES = ultimatepatterns.STAGES
ROOM = ultimatepatterns.ROOM
TIMING = ultimatepatterns.TIMING
NUMBERS = array("H", range(PATTERNS))


def weights_for(rules: Rules) -> weights.Weights:
    return weights.load("ultimate-count" if rules.counts_blocks else "ultimate", PATTERNS)


class UltimateBoard(Board):
    def __init__(self, position: Position, rng: Random) -> None:
        Board.__init__(self, position, CELLS, rng)
        self.counted = position.rules.counts_blocks
        self.has_line, self.completing, self.line_places = HAS_LINE, COMPLETING, LINE_PLACES
        self.begun, self.doubled = BEGUN, DOUBLED
        self.marks = zeros("i", 18)  # for each side and small board
        self.chances = zeros("i", 18)  # likewise, of winning it, out of SURE
        self.free = zeros("i", 9)  # the places left in each small board, unless it is won
        self.won, self.closed = zeros("i", 2), 0
        self.ripe = zeros("i", 2)  # the boards that each side could take with one mark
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
        self.seen, self.patterns = zeros("i", 9), zeros("I", 81 + 9 + 4)
        self.changes = changes = zeros("I", 3 * len(self.patterns))
        fitted = weights_for(position.rules)
        self.network, self.ranks = Network(fitted, NUMBERS, changes, 1), fitted.ranks
        self.of_move = zeros("i", 3)  # the patterns of the move last classified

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
        decided = self.has_line[first] | self.has_line[second]
        self.free[small] = free = 0 if decided else ALL_NINE & ~(first | second)
        self.closed = self.closed & ~bit | (free == 0) << small
        for side in range(2):
            own = self.marks[9 * side + small]
            self.won[side] = self.won[side] & ~bit | self.has_line[own] << small
            self.ripe[side] = self.ripe[side] & ~bit | (self.completing[own] & free != 0) << small
            self.chances[9 * side + small] = SURE * self.has_line[own]
        if free:
            mine, theirs = self._promise(first, second), self._promise(second, first)
            total = mine + theirs + UNDECIDED
            self.chances[small] = SURE * mine // total
            self.chances[9 + small] = SURE * theirs // total

    def _promise(self, own: int, other: int) -> int:
        unblocked = 0xFF & ~self.begun[other]
        return (
            NO_MARKS * bits.count(unblocked)
            + (ONE_MARK - NO_MARKS) * bits.count(unblocked & self.begun[own])
            + (TWO_MARKS - ONE_MARK) * bits.count(unblocked & self.doubled[own])
        )

    def _allowed(self) -> int:
        """The boards that the mover may play in."""
        target = self.targets[self.played]
        return ALL_NINE & ~self.closed if target == ANYWHERE else 1 << target

    def _decisive(self, side: int) -> int:
        """The boards where one mark would win the game for the side."""
        return self.ripe[side] & self.completing[self.won[side]]

    def _sound(self, small: int) -> int:
        """The board's free places, less those that send the other side where it wins the game."""
        danger = self._decisive(1 - self.side) & ~(1 << small)
        return self.free[small] & ~(danger | self.closed) if danger else self.free[small]

    def settled(self) -> int:
        if self.has_line[self.won[1 - self.side]]:
            return self.played - WIN
        if self._decisive(self.side) & self._allowed():
            return WIN - self.played - 1
        target = self.targets[self.played]
        if target != ANYWHERE and not self._sound(target):
            return self.played + 2 - WIN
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
            first, second = self._standing(small, 0), self._standing(small, 1)
            change += self._show(change, 81 + small, first, second)
        target = TARGET + self.targets[self.played]
        change += self._show(change, 90, target, target)
        change += self._show(change, 91, self._options(0), self._options(1))
        change += self._show(change, 92, self._boards(0), self._boards(9))
        prospects = self._prospects(0)
        change += self._show(change, 93, prospects, self._prospects(9))
        self.network.advance(0, 0, 0, change)
        # Optimism is in step with the lines left to win by, so that the search keeps them open.
        hope = 400 + 8 * min(prospects - PROSPECTS, 64) if self.optimistic else 0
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
        own = self.marks[9 * side + small]
        if self.closed >> small & 1:
            kind = (HAS_WON if self.has_line[own] else HAS_NOT_WON) * (place == 4)
        else:
            taking = self.completing[own] & self.free[small]
            kind = HOLDS * (own >> place & 1) + WOULD_WIN * (taking >> place & 1)
        return 4 * (9 * small + place) + kind if kind else 0

    def _safe_moves(self, small: int, side: int) -> int:
        """How many, up to 4, give the other side neither a free choice nor a board to take."""
        return min(bits.count(self.free[small] & ~(self.closed | self.ripe[1 - side])), 4)

    def _standing(self, small: int, side: int) -> int:
        if self.closed >> small & 1:
            return 0
        ripe, vital = self.ripe[side] >> small & 1, self.completing[self.won[side]] >> small & 1
        return STANDING + 20 * small + 4 * self._safe_moves(small, side) + 2 * ripe + vital

    def _options(self, side: int) -> int:
        target = self.targets[self.played]
        safe = 5 if target == ANYWHERE else self._safe_moves(target, side)
        takes, endangered = self.ripe[side] & self._allowed() != 0, self._decisive(1 - side) != 0
        return OPTIONS + 4 * safe + 2 * takes + endangered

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
        start, allowed = self.end, self._allowed()
        winning = self._decisive(self.side) & allowed
        for small in range(9):
            if winning >> small & 1:
                self._offer_places(small, self.completing[self.marks[9 * self.side + small]])
            elif allowed >> small & 1 and not winning:
                self._offer_places(small, self._sound(small))
        if allowed and self.end == start:  # every move loses at once
            self._offer_places(bits.lowest(allowed), ALL_NINE)

    def _offer_places(self, small: int, places: int) -> None:
        for place in range(9):
            if (places & self.free[small]) >> place & 1:
                self._classify(small, place)
                rank = 0
                for part in range(3):
                    rank += self.ranks[self.of_move[part]]
                self.offer(9 * small + place, rank)

    def _classify(self, small: int, place: int) -> None:
        side, other, bit = self.side, 1 - self.side, 1 << place
        own, theirs = self.marks[9 * side + small], self.marks[9 * other + small]
        threatens = self.completing[own | bit] & ~self.completing[own] & self.free[small] != 0
        effect = 4 if self.has_line[own | bit] else threatens + 2 * self.has_line[theirs | bit]
        ripe = (self.ripe[side] >> place & 1) + 2 * (self.ripe[other] >> place & 1)
        state, stage = 4 if self.closed & bit else ripe, min(bits.count(self.closed), STAGES - 1)
        chance = min(self.chances[9 * other + place] >> 5, 7)
        self.of_move[0] = (9 * small + place) * EFFECTS + effect
        self.of_move[1] = ROOM + (state * 10 + bits.count(self.free[place])) * EFFECTS + effect
        self.of_move[2] = TIMING + ((state * STAGES + stage) * 9 + place) * 8 + chance

    def move_patterns(self, cell: int) -> list[int]:
        """For the fitting."""
        self._classify(cell // 9, cell % 9)
        return list(self.of_move)
