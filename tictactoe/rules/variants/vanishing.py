"""Vanishing marks: each side keeps only its last three.

The state is the numbers of the marked cells, oldest first, as bytes.
"""

from __future__ import annotations

from itertools import zip_longest

from ..errors import IllegalMoveError, NotationError
from ..grid import Move
from ..phrases import Phrase
from ..position import Mark, Position
from ..variant import Property, Rules

KEPT = 3


class Vanishing(Rules):
    games = {"vanishing": (3, 3, 3)}
    summary = (
        "Three in a row wins, but each side keeps only three marks: a fourth removes your oldest. "
        "The third time that a position comes up, the game is drawn."
    )
    claims = Property.SYMMETRIC
    state_key = "order"

    def place(self, position: Position, number: int) -> tuple[int, int]:
        x, o = super().place(position, number)
        oldest = 1 << position.state[0] if position.played == 2 * KEPT else 0
        return x & ~oldest, o & ~oldest

    def next_state(self, position: Position, number: int) -> bytes:
        return bytes([*(position.state or b""), number][-2 * KEPT :])

    def leaving(self, position: Position) -> tuple[Move, ...]:
        full = position.played == 2 * KEPT and not position.outcome
        return (self.cells[position.state[0]],) if full else ()

    def situation(self, position: Position) -> Phrase | None:
        return self._of_the_oldest("The {} at {} vanishes with this move", position)

    def effect(self, position: Position, move: Move) -> Phrase | None:
        return self._of_the_oldest("removes the {} at {}", position)

    def _of_the_oldest(self, words: str, position: Position) -> Phrase | None:
        oldest = self.leaving(position)
        return Phrase(words, position.turn.lower(), *oldest) if oldest else None

    def mirrored(self, state: bytes | None, images: list[int]) -> bytes | None:
        return state and bytes([images[number] for number in state])

    def layers(self, position: Position, mark: Mark) -> list[int]:
        """After the marks: each side's newest, and then each side's second newest."""
        recent = [1 << number for number in reversed(position.state or b"")] + [0] * 4
        own = 1 if mark is position.turn else 0
        return super().layers(position, mark) + [recent[age ^ own] for age in range(4)]

    def write_state(self, position: Position) -> str:
        known = position.played <= 2  # with one mark each, the order follows from who started
        return "" if known else "/".join(str(self.cells[number]) for number in position.state)

    def reached(self, x: int, o: int, turn: Mark, order: list[Move] | None) -> Position:
        """Every position can also be reached with no mark removed, so replay the order."""
        if max(x.bit_count(), o.bit_count()) > KEPT:
            raise NotationError(f"a side has at most {KEPT} marks in {self}")
        if not order and (x | o).bit_count() > 2:
            raise NotationError("give the marks' order, oldest first, as in :order=0,0/1,1/0,2")
        if order:
            first = Mark.X if order[0] in self.cells_in(x) else Mark.O
        else:
            first = turn if x.bit_count() == o.bit_count() else turn.other
            sides = map(self.cells_in, (x, o) if first is Mark.X else (o, x))
            order = [cell for pair in zip_longest(*sides) for cell in pair if cell]
        position = self.position(0, 0, first)
        try:
            for move in order:
                position = position.play(move)
        except IllegalMoveError as error:
            raise NotationError(f"in the order of the marks, {error}") from None
        if (position.x, position.o) != (x, o):
            raise NotationError("the order must name the marks on the board, X's and O's in turn")
        return position
