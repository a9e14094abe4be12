"""An exact solver for k in a row with gravity: null-window negamax on bitboards.

A bitboard runs up each column in turn. The spare bit on top keeps lines from wrapping round:

    .  .  .  .  .  .  .
    5 12 19 26 33 40 47
    4 11 18 25 32 39 46
    3 10 17 24 31 38 45
    2  9 16 23 30 37 44
    1  8 15 22 29 36 43
    0  7 14 21 28 35 42

A state is the mover's marks (`own`), all marks (`taken`) and the number of cells `left`. A
*threat* is a free cell that would complete a line, playable yet or not. A win scores the turns
that the winner had left, the winning one included; a loss is the negative, and a draw is 0.
"""

from __future__ import annotations

from array import array
from functools import lru_cache

from ...rules.errors import SearchLimitError
from ...rules.grid import ones
from ...rules.position import Move, Position
from ...rules.variant import Property, Rules
from .. import bits
from ..budget import Budget
from ..verdict import Verdict
from .bounds import BoundsTable

NEEDS = Property.MARKS_STAY | Property.MARKS_FALL | Property.LINE_WINS
MIRRORED_PLIES = 10  # later, a position's mirror image is too rarely met to repay the work
# States with fewer cells left are many and cheap, so their table is kept to a processor's cache.
ENDING, ENDINGS_BYTES = 20, 1 << 20
# A move's rank is the number of lines through its cell, with these for each...
THREAT = 12  # threat that the mover then has,
WASTED = -24  # threat that it lets the opponent block,
REPLY = -2  # safe reply,
OPEN_LINE = -1  # and line that stays open to the opponent.


def suits(rules: Rules) -> bool:
    return rules.has(NEEDS) and rules.flat and (rules.rows + 1) * rules.columns <= 64


@lru_cache(maxsize=8)
def _layout(rules: Rules) -> tuple[list[int], ...]:
    """Each cell's bit; the lines through a bit, by its length; and the columns, centre first."""
    rows, columns = rules.rows, rules.columns
    cells = [1 << (col * (rows + 1) + rows - 1 - row) for row, col in rules.cells]
    crossing = [0] * 64
    for window in rules.windows:
        for number in ones(window):
            crossing[cells[number].bit_length()] += 1
    order = sorted(range(columns), key=lambda col: abs(2 * col + 1 - columns))
    lists = cells, crossing, [sum(cells[col::columns]) for col in order]
    return tuple([each + [0] * (64 - len(each)) for each in lists])  # the size of a compiled array


def _next_target(low: int, high: int, left: int) -> int:
    """The score to test next, knowing that the true one is from `low` to `high`."""
    if low > 0 or high < 0:
        return low + (high - low + 1) // 2
    if high - low > left // 2:  # quick endings first: a test for one is a shallow search
        return high - high // 4 if high > -low else low + 1 + -low // 4
    return min(high, 1)


class GravitySolver:
    def __init__(self, position: Position, budget: Budget) -> None:
        rules = position.rules
        self.rows, self.columns, self.k, self.budget = rules.rows, rules.columns, rules.k, budget
        cells, crossing, centre_first = _layout(rules)
        self.cells = cells  # one at a time, as Cython needs for arrays
        self.crossing = crossing
        self.centre_first = centre_first
        self.size = len(rules.cells)
        self.board = self._bits(rules.everywhere)
        self.bottom = self.board & ~(self.board << 1)
        self.even_rows = self.bottom * ((2 << rules.rows) // 3)  # the top one, and every other
        # For each number of cells left: the moves, best first, and the safe replies to each.
        room = array("Q", [0]) * (rules.columns * (self.size + 1))
        self.storage = memoryview(room), memoryview(room[:])
        self.moves, self.replies = bits.words(self.storage[0]), bits.words(self.storage[1])
        self.ranks = [0] * 64
        # The other half is for the table's growth, and for the search beside it.
        half, early = budget.bytes // 2, self.size - position.played >= ENDING
        self.endings = BoundsTable(min(half, ENDINGS_BYTES))
        self.openings = BoundsTable(half) if early else self.endings
        self.nodes = 0

    def verdict(
        self, position: Position, preferred: Move | None = None, distance: bool = True
    ) -> Verdict:
        """It has no `plies` if time runs out with only the value proven, or if the end is far
        off and no `distance` is wanted.
        """
        if final := Verdict.final(position):
            return final
        own, taken = self._bits(position.marks(position.turn)), self._bits(position.x | position.o)
        left = self.size - position.played
        playable = (taken + self.bottom) & self.board
        if wins := playable & self._threats(own, taken):
            return Verdict(1, self._move(wins), 1)
        danger = self._threats(own ^ taken, taken)
        safe = self._safe(taken, danger)
        if not safe:
            return Verdict(-1, self._move(playable & danger or playable), 2)
        low, high, best = min(1 - left // 2, 0), (left - 1) // 2, safe
        try:
            while low < high and (distance or (low != 1 and high != -1)):
                target = _next_target(low, high, left)
                if move := self._achieving(target, own, taken, left, safe):
                    low, best = target, move
                else:
                    high = target - 1
            if low <= 0 and preferred:
                liked = safe & self.cells[position.rules.number(preferred)]
                best = self._achieving(low, own, taken, left, liked) or best
        except SearchLimitError:
            if low < high and low <= 0 <= high:
                raise
        value = (low > 0) - (high < 0)
        if not value or low < high:
            return Verdict(value, self._move(best), None)
        plies = 2 * ((left + 1) // 2 - low) + 1 if value > 0 else 2 * (left // 2 + low) + 2
        return Verdict(value, self._move(best), plies)

    def _bits(self, marks: int) -> int:
        cells = 0
        for number in range(self.size):
            if marks >> number & 1:
                cells |= self.cells[number]
        return cells

    def _move(self, cells: int) -> Move:
        col, height = divmod(bits.length(cells) - 1, self.rows + 1)
        return Move(self.rows - 1 - height, col)

    def _reaches(self, target: int, own: int, taken: int, left: int, safe: int) -> bool:
        """Whether the mover, who has `safe` moves and cannot win at once, scores `target`."""
        self.nodes += 1
        if self.nodes % bits.STRIDE == 0:
            self.budget.spend(bits.STRIDE)
        if target <= min(1 - left // 2, 0):  # a safe move puts any loss off by a turn
            return True
        if not safe & (safe - 1):  # a forced move is not worth a place in the table
            return self._achieving(target, own, taken, left, safe) != 0
        key, table = self._key(own, taken, left), self._table(left)
        if table.at_least(key, target):
            return True
        if table.at_most(key, target - 1):
            return False
        reached = self._achieving(target, own, taken, left, safe) != 0
        table.store(key, target, reached)
        return reached

    def _achieving(self, target: int, own: int, taken: int, left: int, safe: int) -> int:
        """One of the `safe` moves that scores at least `target`, or 0.

        Before any is searched, each gets the chance to succeed at sight or by the table.
        """
        other, first, count = own ^ taken, left * self.columns, 0
        held, table = self._threats(own, taken), self._table(left - 1)
        for column in range(self.columns):
            move = safe & self.centre_first[column]
            if not move:
                continue
            threats = self._threats(own | move, taken | move)
            replies = self._safe(taken | move, threats)
            if self._falls_short(1 - target, other, taken | move, left - 1, threats, replies):
                return move
            if table.at_most(self._key(other, taken | move, left - 1), -target):
                return move
            rank = (
                self.crossing[bits.length(move)]
                + THREAT * bits.count(threats)
                + WASTED * bits.count(held & (move << 1))
                + REPLY * bits.count(replies)
                + OPEN_LINE * self._lines(self.board ^ (own | move))
            )
            place = count
            while place and self.ranks[place - 1] < rank:
                self.ranks[place] = self.ranks[place - 1]
                self.moves[first + place] = self.moves[first + place - 1]
                self.replies[first + place] = self.replies[first + place - 1]
                place -= 1
            self.ranks[place] = rank
            self.moves[first + place], self.replies[first + place] = move, replies
            count += 1
        for at in range(first, first + count):
            move = self.moves[at]
            if not self._reaches(1 - target, other, taken | move, left - 1, self.replies[at]):
                return move
        return 0

    def _safe(self, taken: int, danger: int) -> int:
        """The moves after which the opponent, whose threats are `danger`, cannot win at once."""
        playable = (taken + self.bottom) & self.board
        forced = playable & danger
        if forced & (forced - 1):
            return 0
        return (forced or playable) & ~(danger >> 1)

    def _falls_short(
        self, target: int, own: int, taken: int, left: int, danger: int, safe: int
    ) -> bool:
        """Whether it is plain without a search that the mover scores less than `target`."""
        if not safe:  # a loss, or on a full board a draw
            return target > -(left // 2)
        if target > (left - 1) // 2:
            return True
        waiting = danger & ~(taken + self.bottom)
        reach = self._up_to(waiting & self.even_rows)
        odd_threats = waiting & reach & ~self.even_rows
        if left % 2 and not odd_threats:
            return False
        return self._follow_up_holds(target, own, taken, self.even_rows, reach, odd_threats)

    def _follow_up_holds(
        self, target: int, own: int, taken: int, claims: int, reach: int, odd_threats: int
    ) -> bool:
        """Whether the opponent keeps the mover below `target` by answering each move just above it.

        That gets it the `claims`: every other cell of a column, from the top down (Allis's
        claimeven). Play in a column ends at a threat among them, so only cells in `reach` count.
        A claim that is playable now has no cell below to answer, so those must pair off. Where
        the opponent has one of the `odd_threats`, it may claim the column's other cells instead.
        """
        free, loose = reach & ~taken, (taken + self.bottom) & claims
        if bits.count(loose) % 2 == 0:
            mine, theirs = own | (free & ~claims), (own ^ taken) | (free & claims & ~loose)
            spare = bits.count(self.board ^ reach)  # the cells that stay free to the end
            if target > (-(spare // 2) - 1) and self._pairs_hold(target, mine, theirs, loose):
                return True
        while odd_threats:
            threat = odd_threats & ~(odd_threats - 1)
            column = self._column(threat)
            odd_threats &= ~column
            cut = reach & self._up_to(threat)
            if self._follow_up_holds(target, own, taken, claims ^ column, cut, odd_threats):
                return True
        return False

    def _pairs_hold(self, target: int, mine: int, theirs: int, loose: int) -> bool:
        """Whether the `loose` cells pair off so that, whichever of each pair the mover takes, it
        ends with no line; and, unless a draw is short of `target`, the opponent with one.
        """
        if self._lines(mine):
            return False
        if not self._lines(mine | loose) and (target > 0 or self._lines(theirs)):
            return True
        one = loose & ~(loose - 1)
        partners = loose ^ one
        while partners:
            two = partners & ~(partners - 1)
            partners ^= two
            rest = loose ^ one ^ two
            if self._pairs_hold(target, mine | one, theirs | two, rest) and self._pairs_hold(
                target, mine | two, theirs | one, rest
            ):
                return True
        return False

    def _up_to(self, cells: int) -> int:
        """The board, less whatever is above any of the `cells`."""
        stops = cells | (self.bottom << self.rows)
        return (stops ^ (stops - self.bottom)) & self.board

    def _column(self, cell: int) -> int:
        height = self.rows + 1
        return ((bits.ONE << self.rows) - 1) << (bits.length(cell) // height * height)

    def _table(self, left: int) -> BoundsTable:
        return self.endings if left < ENDING else self.openings

    def _key(self, own: int, taken: int, left: int) -> int:
        """One number for each state, since a column's sum tells both its height and its marks."""
        key = own + taken
        if self.size - left > MIRRORED_PLIES:
            return key
        mirrored, height = 0, self.rows + 1
        for col in range(self.columns):
            mirrored = (mirrored << height) | ((key >> (col * height)) & ((bits.ONE << height) - 1))
        return min(key, mirrored)

    # Connect Four's size is spelt out, since constants let the C compiler unroll the loops.

    def _threats(self, marks: int, taken: int) -> int:
        if self.k == 4 and self.rows == 6 and self.columns == 7:
            return _threats_on(6, 7, 4, marks) & self.board & ~taken
        return _threats_on(self.rows, self.columns, self.k, marks) & self.board & ~taken

    def _lines(self, marks: int) -> int:
        if self.k == 4 and self.rows == 6 and self.columns == 7:
            return _lines_on(6, 7, 4, marks)
        return _lines_on(self.rows, self.columns, self.k, marks)


# A direction with no room for a line is skipped, as its shifts could exceed a word.


def _threats_on(rows: int, columns: int, k: int, marks: int) -> int:
    cells = _gaps(k, marks, 1) if k <= rows else 0
    if k <= columns:
        cells |= _gaps(k, marks, rows + 1)
        if k <= rows:
            cells |= _gaps(k, marks, rows) | _gaps(k, marks, rows + 2)
    return cells


def _lines_on(rows: int, columns: int, k: int, marks: int) -> int:
    count = _runs(k, marks, 1) if k <= rows else 0
    if k <= columns:
        count += _runs(k, marks, rows + 1)
        if k <= rows:
            count += _runs(k, marks, rows) + _runs(k, marks, rows + 2)
    return count


def _gaps(k: int, marks: int, step: int) -> int:
    """The cells with some marks in a row ahead of them, and the rest of k - 1 behind."""
    gaps = run = bits.WORD
    for ahead in range(1, k):
        run &= marks >> (ahead * step)
        gaps = (gaps & (marks << ((k - ahead) * step))) | run
    return gaps


def _runs(k: int, marks: int, step: int) -> int:
    """How many lines the marks fill in one direction."""
    for _ in range(1, k):
        marks &= marks >> step
    return bits.count(marks)
