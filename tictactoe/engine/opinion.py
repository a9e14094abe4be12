"""The best answer that the time allows: a proof if possible, or else an estimate."""

from __future__ import annotations

from ..rules.position import Move, Position
from . import tiny
from .solver import analyse, solve
from .verdict import Opinion


def judge(position: Position, seconds: float) -> Opinion:
    verdict = solve(position)
    return verdict if position.outcome else verdict._replace(move=tiny.best_moves(position)[0])


def survey(position: Position, seconds: float) -> dict[Move, Opinion]:
    return dict(analyse(position))
