r"""K in a row for the search: the pattern on each free cell, kept up to date move by move.

A cell's `shapes` are one number, with a hex digit for each side and direction, or *way*:

    side       1  1  1  1   0  0  0  0
    way        /  \  |  -   /  \  |  -
    ONE_WAY    0  0  0  F   0  0  0  F    moved left by 4 * way bits
    ONE_SIDE   0  0  0  0   F  F  F  F    moved left by 16 * side bits

A *track* is a row, column or diagonal. A side has a bit for each place along it that it holds or
could still take. The bits within `reach` of a cell, its *view*, decide its shapes along that way:

    track      O  -  X  X [-] -  O  -  -
    X's view   0  1  1  1  1  1  0  1  1
    O's view   1  1  0  0  1  1  1  1  1
"""

from __future__ import annotations

from array import array
from functools import lru_cache
from random import Random

from ...rules.grid import DIRECTIONS, ones
from ...rules.position import Position
from ...rules.variant import Property
from .. import bits
from . import board, patterns, weights
from .board import Board, zeros
from .evaluation import Network

WIN = board.WIN
OPEN = board.OPEN
LIVELY = board.LIVELY
PRESSED = board.PRESSED
FORCED = board.FORCED
TAKEN = patterns.TAKEN
ONE_SIDE = patterns.ONE_SIDE
ONE_WAY = 0x000F000F
OPEN_THREE = patterns.OPEN_THREE
DOUBLE_THREE = patterns.DOUBLE_THREE
LONE_FOUR = patterns.LONE_FOUR
BUILDING_FOUR = patterns.BUILDING_FOUR
FOUR_THREE = patterns.FOUR_THREE
DOUBLE_FOUR = patterns.DOUBLE_FOUR
WINS = patterns.WINS
KINDS = 16  # room for 2 * threat + side
PATTERNS = len(patterns.PATTERNS)

CACHED_REACH = 5
FOURS = 24  # the most that are tried at the horizon


@lru_cache(maxsize=2)
def _shape_cache(k: int, reach: int) -> array[int]:
    """For each pair of views: 1 more than `patterns.shapes`, or 0 until that is known."""
    return zeros("B", 4 ** (2 * reach + 1) if reach <= CACHED_REACH else 1)


class LineBoard(Board):
    def __init__(self, position: Position, rng: Random) -> None:
        rules = position.rules
        Board.__init__(self, position, rules.cells, rng)
        self.k, self.ended, self.fuel = rules.k, False, 0
        longest = max(rules.rows, rules.columns)
        self.exact = rules.has(Property.EXACT_LINE_WINS) and rules.k < longest
        self.exact |= rules.has(Property.STARTER_FOULS)
        self.reach = rules.k if self.exact else rules.k - 1
        self.view = (bits.ONE << (2 * self.reach + 1)) - 1
        self.cache = _shape_cache(self.k, self.reach)
        self.numbers, self.threat_of = patterns.tables()
        self.ranks = weights.load().ranks
        self.steps = array("i", [down * rules.columns + right for down, right in DIRECTIONS])
        # At 4 * cell + way: the cell's track, and its place along that.
        self.tracks, self.places = zeros("i", 4 * self.size), zeros("i", 4 * self.size)
        self.usable = zeros("Q", 2 * 4 * 64)  # at track + side; each way has up to 64 tracks
        self.shapes = array("I", [TAKEN]) * self.size
        # The changes along the line in hand, in threes: a cell, its old shapes and its new ones.
        plies = self.plies + 2 * FOURS + 2
        self.changes = changes = zeros("I", 3 * (self.size + plies * (8 * self.reach + 1)))
        self.starts = zeros("i", plies + 2)  # where each ply's changes begin
        # At KINDS * ply + 2 * threat + side: how many cells have it, and the one that got it last.
        self.census, self.latest = zeros("h", KINDS * (plies + 2)), zeros("h", KINDS * (plies + 2))
        self.network = Network(weights.load(), patterns.tables()[0], changes, plies + 2)
        self.ply = 0
        self.evaluated = 0  # the first ply whose changes the network has not seen
        self.alive = 0  # the cell that was last found with an unblocked line
        self._set_up(position)

    def _set_up(self, position: Position) -> None:
        rows, columns = position.rules.rows, position.rules.columns
        for cell in range(self.size):
            row, col = cell // columns, cell % columns
            remoteness = (abs(2 * row + 1 - rows) + abs(2 * col + 1 - columns)) // 2
            self.jitter[cell] -= remoteness
            for way in range(4):
                track = 2 * (64 * way + (row, col, 32 + col - row, row + col)[way])
                place = row if way else col
                self.tracks[4 * cell + way], self.places[4 * cell + way] = track, place
                self.usable[track] |= bits.ONE << place
                self.usable[track + 1] |= bits.ONE << place
        for side, mark in enumerate((position.turn, position.turn.other)):
            for cell in ones(position.marks(mark)):
                self._bar(cell, 1 - side)
        change = 0
        for cell in ones(position.rules.everywhere & ~(position.x | position.o)):
            shapes = 0
            for way in range(4):
                shapes |= self._shapes_along(cell, way) << (4 * way)
            self._change(change, cell, shapes)
            change += 1
        self.starts[1] = change
        self._count_threats()

    def play(self, cell: int) -> None:
        self.ended = self._threat(cell, self.side) == WINS
        self.flip(cell)
        self._bar(cell, 1 - self.side)
        change, reach, view = self.starts[self.ply + 1], self.reach, self.view
        self._change(change, cell, TAKEN)
        change += 1
        for way in range(4):
            track, place = self.tracks[4 * cell + way], self.places[4 * cell + way]
            first, second = self.usable[track], self.usable[track + 1]
            free = first & second & (view << max(place - reach, 0) >> max(reach - place, 0))
            first, second, step = first << reach, second << reach, self.steps[way]
            other_ways = ~(ONE_WAY << (4 * way))
            while free:
                near = bits.lowest(free)
                free &= free - 1
                along = self._look_up(first >> near & view, second >> near & view)
                other = cell + (near - place) * step
                old = self.shapes[other]
                new = old & other_ways | along << (4 * way)
                self._change(change, other, new)
                change += new != old  # faster than a branch
        self.side ^= 1
        self.played += 1
        self.ply += 1
        self.starts[self.ply + 1] = change
        for at in range(KINDS * self.ply, KINDS * self.ply + KINDS):
            self.census[at], self.latest[at] = self.census[at - KINDS], self.latest[at - KINDS]
        self._count_threats()

    def undo(self, cell: int) -> None:
        for change in range(self.starts[self.ply], self.starts[self.ply + 1]):
            self.shapes[self.changes[3 * change]] = self.changes[3 * change + 1]
        self.evaluated = min(self.evaluated, self.ply)
        self.ply -= 1
        self.played -= 1
        self.side ^= 1
        self.ended = False
        self.flip(cell)
        self._bar(cell, 1 - self.side)

    def _bar(self, cell: int, side: int) -> None:
        """Take the cell out of the places that the side could use, or put it back."""
        for way in range(4 * cell, 4 * cell + 4):
            self.usable[self.tracks[way] + side] ^= bits.ONE << self.places[way]

    def _change(self, change: int, cell: int, shapes: int) -> None:
        self.changes[3 * change], self.changes[3 * change + 1] = cell, self.shapes[cell]
        self.changes[3 * change + 2] = self.shapes[cell] = shapes

    def _count_threats(self) -> None:
        """Bring this ply's census up to date with its changes."""
        for change in range(self.starts[self.ply], self.starts[self.ply + 1]):
            for side in range(2):
                old = self.threat_of[self.changes[3 * change + 1] >> (16 * side) & ONE_SIDE]
                new = self.threat_of[self.changes[3 * change + 2] >> (16 * side) & ONE_SIDE]
                if new != old:
                    self.census[KINDS * self.ply + 2 * old + side] -= 1
                    self.census[KINDS * self.ply + 2 * new + side] += 1
                    self.latest[KINDS * self.ply + 2 * new + side] = self.changes[3 * change]

    def _threat(self, cell: int, side: int) -> int:
        return self.threat_of[self.shapes[cell] >> (16 * side) & ONE_SIDE]

    def _shapes_along(self, cell: int, way: int) -> int:
        track, place = self.tracks[4 * cell + way], self.places[4 * cell + way]
        first = self.usable[track] << self.reach >> place & self.view
        return self._look_up(first, self.usable[track + 1] << self.reach >> place & self.view)

    def _look_up(self, first: int, second: int) -> int:
        """Both sides' shapes in the digits of ONE_WAY, from their views."""
        if self.reach > CACHED_REACH:
            both = self._work_out(first, second)
        else:
            slot = first << (2 * self.reach + 1) | second
            if not self.cache[slot]:
                self.cache[slot] = self._work_out(first, second) + 1
            both = self.cache[slot] - 1
        return (both | both << 12) & ONE_WAY  # 0xBA becomes 0xB000A

    def _work_out(self, first: int, second: int) -> int:
        return patterns.shapes(first, second, self.k, self.reach)

    def is_forcing(self, cell: int) -> bool:
        best = 0
        for way in range(4):
            best = max(best, self.shapes[cell] >> (16 * self.side + 4 * way) & 0xF)
        return best >= OPEN_THREE

    def quiet(self) -> bool:
        """Whether the network would be asked about this position."""
        return self.settled() == OPEN and self.tension() != FORCED and not self.quick_win()

    def _have(self, side: int, threat: int) -> int:
        return self.census[KINDS * self.ply + 2 * threat + side]

    def _find(self, side: int, threat: int) -> int:
        cell = self.latest[KINDS * self.ply + 2 * threat + side]
        if self._threat(cell, side) != threat:
            cell = 0
            while self._threat(cell, side) != threat:
                cell += 1
        return cell

    def _dead(self) -> bool:
        """Whether every line is blocked."""
        for _ in range(self.size):
            if self.shapes[self.alive] not in (0, TAKEN):
                return False
            self.alive = (self.alive + 1) % self.size
        return True

    def settled(self) -> int:
        side, other = self.side, 1 - self.side
        if self.ended:
            return self.played - WIN
        if self._have(side, WINS):
            return WIN - self.played - 1
        if self._have(other, WINS):
            return self.played + 2 - WIN if self._have(other, WINS) > 1 else OPEN
        if self._have(side, DOUBLE_FOUR):
            return WIN - self.played - 3
        if self._have(side, DOUBLE_THREE):
            fours = 0
            for threat in range(LONE_FOUR, WINS):
                fours += self._have(other, threat)
            if not fours:  # so it can block only one of the two
                return WIN - self.played - 5
        return 0 if self._dead() else OPEN

    def guess(self) -> int:
        for ply in range(self.evaluated, self.ply + 1):
            self.network.advance(ply, ply + 1, self.starts[ply], self.starts[ply + 1])
        self.evaluated = self.ply + 1
        return self.network.score(self.ply + 1, self.side)

    def tension(self) -> int:
        if self._have(1 - self.side, WINS):
            return FORCED
        return PRESSED if self._have(1 - self.side, DOUBLE_FOUR) else LIVELY

    def quick_win(self) -> int:
        side = self.side
        left = self._have(side, BUILDING_FOUR) + self._have(side, FOUR_THREE)
        left += self._have(side, DOUBLE_FOUR)  # none, unless they are fouls
        self.fuel, cell = FOURS, 0
        while left:
            if self._threat(cell, side) >= BUILDING_FOUR:
                left -= 1
                if score := self._continuous_fours(cell):
                    return score
            cell += 1
        return 0

    def _continuous_fours(self, cell: int) -> int:
        """The score of a win that starts with this four and goes on with more, or 0."""
        if not self.fuel:
            return 0
        self.fuel -= 1
        side = self.side
        self.play(cell)
        change, end = self.starts[self.ply], self.starts[self.ply + 1]
        reply = self._find(side, WINS)
        self.play(reply)
        score = self.settled()
        if score == OPEN and self._have(1 - side, WINS):  # the reply is a four in its turn
            block = self._find(1 - side, WINS)
            if self._threat(block, side) >= LONE_FOUR:
                score = self._continuous_fours(block)
        elif score == OPEN:
            while change < end and score <= 0:  # only fours that build on this one
                near = self.changes[3 * change]
                if self._threat(near, side) >= BUILDING_FOUR:
                    score = self._continuous_fours(near)
                change += 1
        self.undo(reply)
        self.undo(cell)
        return max(score, 0)

    def situation(self) -> int:
        return self._situation()  # for the fitting: compiled, that is out of Python's reach

    def _situation(self) -> int:
        """How pressing the other side's best threat is, from 0 to 3. Each has its own ranks."""
        other = 1 - self.side
        if self._have(other, DOUBLE_FOUR):
            return 3
        return 2 if self._have(other, FOUR_THREE) else 1 if self._have(other, DOUBLE_THREE) else 0

    def generate(self, wary: bool) -> None:
        side, other = self.side, 1 - self.side
        if self._have(side, WINS) or self._have(other, WINS):
            self.offer(self._find(side if self._have(side, WINS) else other, WINS), 0)
        elif wary and self._have(side, DOUBLE_FOUR):
            self.offer(self._find(side, DOUBLE_FOUR), 0)
        elif wary and self._have(other, DOUBLE_FOUR):
            self._offer_defences(self._find(other, DOUBLE_FOUR))
        else:
            self._offer_all(self._situation() if wary else 0)

    def _offer_defences(self, danger: int) -> None:
        side, other = self.side, 1 - self.side
        for cell in range(self.size):
            if self._threat(cell, side) >= LONE_FOUR or (
                self._threat(cell, other) >= LONE_FOUR and self._defends(cell, danger)
            ):
                self.offer(cell, self._rank(cell, 3, side))

    def _offer_all(self, situation: int) -> None:
        # A cell that is dead for both is only a pass, which helps only under the exact rule.
        side, end, dead = self.side, self.end, TAKEN if self.exact else 0
        for cell in range(self.size):
            rank = self._rank(cell, situation, side) + self.jitter[cell]
            self.moves[end] = 1024 * rank + cell  # as `offer` does, but without a call or a branch
            end += (self.shapes[cell] != TAKEN) & (self.shapes[cell] != dead)
        self.end = end

    def _rank(self, cell: int, situation: int, side: int) -> int:
        shapes = self.shapes[cell]
        first = PATTERNS * (2 * situation + side) + self.numbers[shapes & ONE_SIDE]
        second = PATTERNS * (2 * situation + 1 - side) + self.numbers[shapes >> 16]
        return self.ranks[first] + self.ranks[second]

    def _defends(self, cell: int, danger: int) -> bool:
        """Whether a mark here would take away the other side's double four at `danger`."""
        if cell == danger:
            return True
        other = 1 - self.side
        for way in range(4):
            track = self.tracks[4 * cell + way]
            if track == self.tracks[4 * danger + way]:
                self._bar(cell, other)
                along = self._shapes_along(danger, way)
                self._bar(cell, other)
                shapes = self.shapes[danger] & ~(ONE_WAY << (4 * way)) | along << (4 * way)
                return self.threat_of[shapes >> (16 * other) & ONE_SIDE] < DOUBLE_FOUR
        return False
