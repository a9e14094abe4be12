"""The way into the engine: the method is chosen here, once."""

from __future__ import annotations

from random import Random

from ..rules.position import Move, Position
from .budget import Budget
from .small import SmallGame
from .study import Study
from .verdict import Verdict


def open_study(root: Position, budget: Budget, rng: Random | None = None, jobs: int = 1) -> Study:
    """For questions about `root` and the positions that can follow it.

    Only compiled code uses more than one of the `jobs`: the prover of k in a row, and `judge`.
    """
    rng = rng or Random(0)
    if root.rules.small:
        return SmallGame(root.rules, budget, rng)
    from .large import LargeGame  # 3x3 starts faster without the search and the provers

    return LargeGame(root, budget, rng, jobs)


def solve(position: Position, *, seconds: float | None = None) -> Verdict:
    """The value for the side to move. Raises SearchLimitError if `seconds` is not enough.

    >>> from tictactoe import parse_position
    >>> solve(parse_position("XO-/---/---"))
    Verdict(value=1, move=Move(row=1, col=0), plies=5)
    """
    return prove(position, Budget(seconds))


def analyse(position: Position, *, seconds: float | None = None) -> dict[Move, Verdict]:
    """Every legal move's value for the side that plays it, all within `seconds`, or raises."""
    budget = Budget(seconds)
    return {} if position.outcome else open_study(position, budget).prove_moves(position)


def prove(position: Position, budget: Budget, jobs: int = 1) -> Verdict:
    return Verdict.final(position) or open_study(position, budget, jobs=jobs).prove(position)
