"""Gravity: a mark falls to the bottom of its column. Connect Four is the 6x7 case."""

from __future__ import annotations

from typing import Any

from ..errors import NotationError
from ..grid import Move, ones
from ..phrases import Column, Phrase
from ..position import Mark, Position
from ..variant import Property, Rules

MOST_ORDERS = 50_000  # part-built boards looked at before a written one is taken on trust


class Gravity(Rules):
    games = {"connect4": (6, 7, 4)}
    suffix = "-gravity"
    summary = "Take turns to drop a mark down a column. {k} in a row, in any direction, wins."
    claims = Property.MARKS_FALL | Property.FLIPS_SIDEWAYS

    def playable(self, x: int, o: int, turn: Mark, state: Any) -> int:
        free = self.everywhere & ~(x | o)
        return free & ~(free >> self.columns)

    def refusal(self, position: Position, move: Move) -> Phrase:
        if position[0, move.col]:
            return Phrase("column {} is full", Column(move.col))
        if position[move]:
            return super().refusal(position, move)
        return Phrase(
            "{} is in the air: a mark falls to {}", move, self.move_for(position, move.col)
        )

    def reached(self, x: int, o: int, turn: Mark, state: Any) -> Position:
        if floating := (x | o) & (self.everywhere & ~(x | o)) >> self.columns:
            raise NotationError(Phrase("the mark at {} is in the air", self.cells_in(floating)[0]))
        position = super().reached(x, o, turn, state)
        if not self._can_unstack(position):
            raise NotationError("no order of turns stacks the marks like this")
        return position

    def _can_unstack(self, position: Position) -> bool:
        """Whether the sides can take turns to lift their marks off, the line going first."""
        stack = [(position.x | position.o, position.turn.other)]
        seen: set[int] = set()
        while stack and len(seen) < MOST_ORDERS:
            taken, mover = stack.pop()
            if not taken:
                return True
            own = position.marks(mover) & taken
            tops = own & ~(taken << self.columns)
            if not seen:
                for line in self.lines(own, self.windows):
                    tops &= line
            rests = {taken ^ 1 << number for number in ones(tops)} - seen
            seen |= rests
            stack += [(rest, mover.other) for rest in sorted(rests, reverse=True)]
        return bool(stack)
