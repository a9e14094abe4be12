"""What the engine can be asked. `solver.open_study` gives the study that suits a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from ..rules.position import Mark, Move, Position
from .budget import Budget
from .verdict import Opinion, Verdict


class Study(ABC):
    """Questions about unfinished positions. Each may take all the time that the budget has left,
    and what it learns serves the next.
    """

    def __init__(self, budget: Budget, rng: Random) -> None:
        self.budget, self.rng = budget, rng

    @abstractmethod
    def prove(self, position: Position) -> Verdict:
        """Exact, or else it raises SearchLimitError."""

    @abstractmethod
    def judge(self, position: Position) -> Opinion:
        """The move to play and the position's worth: a proof if possible, or else an estimate."""

    @abstractmethod
    def compare(self, position: Position, moves: Sequence[Move]) -> dict[Move, Opinion]:
        """An opinion of each of the moves."""

    @abstractmethod
    def glance(self, position: Position, horizon: int) -> Move:
        """The move of someone who sees only `horizon` moves ahead."""

    def choose(self, position: Position) -> Move:
        """The move to play. It is as good as `judge`'s, but may come sooner or press harder."""
        move = self.judge(position).move
        assert move
        return move

    def prove_moves(self, position: Position) -> dict[Move, Verdict]:
        """Like `prove`, for every legal move."""
        verdicts = {}
        for move in position.legal_moves:
            after = position.play(move)
            verdicts[move] = (Verdict.final(after) or self.prove(after)).before(move)
        return verdicts

    def outright(self, position: Position, favourite: Mark) -> Verdict | None:
        """A proof by a method that is quicker than `judge`, but has no estimate to fall back on.

        It starts from the `favourite` to win. None if the time runs out, or the game has no such.
        """
        return None

    def likely_moves(self, position: Position, count: int) -> list[Move]:
        """The moves that are most worth a look."""
        return list(position.legal_moves)

    def is_in_reach(self, position: Position) -> bool:
        """Whether more time is likely to bring a proof."""
        return True
