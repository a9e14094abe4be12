"""Exact answers."""

from __future__ import annotations

from ..rules.position import Move, Position
from . import tiny
from .verdict import Verdict


def solve(position: Position, *, seconds: float | None = None) -> Verdict:
    if outcome := position.outcome:
        return Verdict(outcome.value(position.turn), None, 0 if outcome.winner else None)
    return max(tiny.verdicts(position), key=Verdict.rank)


def analyse(position: Position, *, seconds: float | None = None) -> dict[Move, Verdict]:
    return dict(zip(position.legal_moves, tiny.verdicts(position), strict=True))
