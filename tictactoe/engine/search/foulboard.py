"""Five in a row for the search, where whoever started is *barred* from fouls, as in renju.

The barred side's shapes count only exact fives, and an overline is filed as an open four. So each
foul is on a *suspect* cell, whose threat is a double three or more, and only those are tested.

A barred side with no legal move has a draw. The other's shortcuts count on its having one, so they
are taken only while the board is roomy.
"""

from __future__ import annotations

from array import array
from functools import cache

from ...rules.position import Position
from .. import bits
from . import board, patterns
from .board import zeros
from .lineboard import LineBoard

WIN = board.WIN
OPEN = board.OPEN
CELL = 1023  # as in board.py, which hides it once compiled
TAKEN = patterns.TAKEN
OPEN_THREE = patterns.OPEN_THREE
FOUR = patterns.FOUR
OPEN_FOUR = patterns.OPEN_FOUR
FIVE = patterns.FIVE
DOUBLE_THREE = patterns.DOUBLE_THREE
LONE_FOUR = patterns.LONE_FOUR
FOUR_THREE = patterns.FOUR_THREE
DOUBLE_FOUR = patterns.DOUBLE_FOUR
WINS = patterns.WINS

# What a mark of the barred side would be.
ALLOWED = 0
WINNING = 1
FOUL = 2
# The longest shortcut looks past three marks, and the barred side's can make 40 cells suspect.
ROOMY = 44


@cache
def _shape_cache(barred: int) -> array[int]:
    return zeros("B", 4**11)


class FoulBoard(LineBoard):
    def _set_up(self, position: Position) -> None:
        self.barred = int(position.turn is not position.first)
        self.cache = _shape_cache(self.barred)
        LineBoard._set_up(self, position)

    def _work_out(self, first: int, second: int) -> int:
        shift = 4 * self.barred
        exact = patterns.shapes(first, second, 5, 5) >> shift & 0xF
        loose = patterns.shapes(first >> 1 & 0x1FF, second >> 1 & 0x1FF, 5, 4)
        own = second & ~first if self.barred else first & ~second
        if "111111" in bin(own | 1 << 5):
            exact = OPEN_FOUR
        return loose & ~(0xF << shift) | exact << shift

    # Fouls. These read only the tracks, so `_bar` is enough to try a mark.

    def _forbidden(self, cell: int) -> bool:
        return self._threat(cell, self.barred) >= DOUBLE_THREE and self._judge(cell) == FOUL

    def _judge(self, cell: int) -> int:
        fours = threes = 0  # a count, and a bit for each way
        for way in range(4):
            shape = self._shape(cell, way)
            if shape == FIVE:
                return WINNING
            if shape >= FOUR:
                fours += 1 if shape == FOUR or self._is_straight_four(cell, way) else 2
            elif shape >= OPEN_THREE:
                threes |= 1 << way
        if fours > 1 or not threes & (threes - 1):
            return FOUL if fours > 1 else ALLOWED
        self._bar(cell, 1 - self.barred)
        true_threes = 0
        for way in range(4):
            if threes >> way & 1 and (self._grows(cell, way, -1) or self._grows(cell, way, 1)):
                true_threes += 1
        self._bar(cell, 1 - self.barred)
        return FOUL if true_threes > 1 else ALLOWED

    def _shape(self, cell: int, way: int) -> int:
        return self._shapes_along(cell, way) >> (16 * self.barred) & 0xF

    def _run(self, cell: int, way: int, step: int) -> int:
        """How many of the barred side's marks come next to the cell, on one side of it."""
        track, place = self.tracks[4 * cell + way], self.places[4 * cell + way] + step
        own = self.usable[track + self.barred] & ~self.usable[track + 1 - self.barred]
        count = 0
        while place >= 0 and own & (bits.ONE << place):
            count, place = count + 1, place + step
        return count

    def _is_straight_four(self, cell: int, way: int) -> bool:
        """The other open fours are two fours on one line, or an overline."""
        in_a_row = self._run(cell, way, -1) + 1 + self._run(cell, way, 1)
        return in_a_row == 4 and self._shape(cell, way) == OPEN_FOUR

    def _grows(self, cell: int, way: int, step: int) -> bool:
        """Whether the run through the cell may be made a straight four at this end."""
        distance = step * (self._run(cell, way, step) + 1)
        track, place = self.tracks[4 * cell + way], self.places[4 * cell + way] + distance
        if place < 0 or not self.usable[track + self.barred] & (bits.ONE << place):
            return False
        end = cell + distance * self.steps[way]
        return self._is_straight_four(end, way) and self._judge(end) == ALLOWED

    # The search's questions.

    def _spare(self) -> int:
        """The free cells that are not suspect."""
        spare = self.size - self.played
        for threat in range(DOUBLE_THREE, WINS):
            spare -= self._have(self.barred, threat)
        return spare

    def _any_move(self) -> int:
        """A cell that the barred side may play, or -1."""
        for cell in range(self.size):
            if self.shapes[cell] != TAKEN and not self._forbidden(cell):
                return cell
        return -1

    def _double_four(self, side: int) -> int:
        """A cell where the side would win by two fives, even after one more mark off its lines.

        That mark could make a false three true, so two threes of any kind rule a cell out.
        """
        if not self._have(side, DOUBLE_FOUR):
            return -1
        if side != self.barred:
            return self._find(side, DOUBLE_FOUR) if self._spare() >= ROOMY else -1
        for cell in range(self.size):
            if self._threat(cell, side) == DOUBLE_FOUR:
                lines = 0
                for way in range(4):
                    lines += self._shape(cell, way) >= OPEN_THREE
                if lines <= 2 and not self._forbidden(cell):
                    return cell
        return -1

    def _has_trap(self) -> bool:
        """Whether the mover has a four that only a foul would block."""
        side, near = self.side, False
        for cell in range(self.size):
            near |= (self._threat(cell, side) >= LONE_FOUR) & (
                self._threat(cell, self.barred) >= DOUBLE_THREE
            )
        if near:
            for cell in range(self.size):
                if self._threat(cell, side) >= LONE_FOUR:
                    self.play(cell)
                    trapped = self._forbidden(self._find(side, WINS))
                    self.undo(cell)
                    if trapped:
                        return True
        return False

    def settled(self) -> int:
        side, other = self.side, 1 - self.side
        if self.ended or self._have(side, WINS):
            return LineBoard.settled(self)
        spare = self._spare()
        if side == self.barred and not spare and self._any_move() < 0:
            return 0
        if self._have(other, WINS):
            if side == self.barred and self._forbidden(self._find(other, WINS)):
                return self.played + 2 - WIN
            return LineBoard.settled(self)
        if side != self.barred and spare >= ROOMY:
            if spare < self.size - self.played and self._has_trap():
                return WIN - self.played - 3
            return LineBoard.settled(self)
        if self._double_four(side) >= 0:
            return WIN - self.played - 3
        return 0 if self._dead() else OPEN

    def _continuous_fours(self, cell: int) -> int:
        if self._forbidden(cell) if self.side == self.barred else self._spare() < ROOMY:
            return 0
        # If the reply is a foul, the four has won already, so any win found past it is true.
        return LineBoard._continuous_fours(self, cell)

    def generate(self, wary: bool) -> None:
        side, other, start = self.side, 1 - self.side, self.end
        if self._have(side, WINS) or self._have(other, WINS) or not wary:
            LineBoard.generate(self, False)
        elif (cell := self._double_four(side)) >= 0:
            self.offer(cell, 0)
        elif (cell := self._double_four(other)) >= 0:
            self._offer_defences(cell)
        elif other == self.barred:  # whose double threes are no threat
            self._offer_all(2 if self._have(other, FOUR_THREE) else 0)
        else:
            self._offer_all(min(self._situation(), 2))
        if side == self.barred and self._spare() < self.size - self.played:
            self._drop_fouls(start)

    def _drop_fouls(self, start: int) -> None:
        end, self.end = self.end, start
        for at in range(start, end):
            self.moves[self.end] = self.moves[at]
            self.end += not self._forbidden(self.moves[at] & CELL)
        if self.end == start and (cell := self._any_move()) >= 0:  # it loses, as all do
            self.offer(cell, 0)
