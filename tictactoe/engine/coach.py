"""Hints and reviews."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..rules.position import Move, Position
from .opinion import judge
from .reasons import tactic
from .verdict import Opinion, Verdict

SERIOUS = 0.6  # the fall in an estimate that is worth calling a mistake


def explain(position: Position, opinion: Opinion) -> str:
    """Why to play the opinion's move, as a phrase that starts with "it"."""
    assert opinion.move
    point = tactic(position, opinion.move)
    if not isinstance(opinion, Verdict):
        return f"it {point or 'looks strongest'} (an estimate, not proven)"
    if opinion.value > 0 and opinion.plies == 1:
        return f"it {point}"
    within = f" in {opinion.plies} move{'s' * (opinion.plies > 1)}" if opinion.plies else ""
    if opinion.value < 0:
        point = point or ("holds out longest" if opinion.plies else "is as good as any")
        return f"it {point}, but {position.turn.other} can force a win{within}"
    outlook = f"leads to a forced win{within}" if opinion.value else "keeps the draw"
    return f"it {point}, and {outlook}" if point else f"it {outlook}"


def hint(position: Position, seconds: float) -> tuple[Opinion, str]:
    opinion = judge(position, seconds)
    return opinion, f"Try {opinion.move}: {explain(position, opinion)}."


class Step(NamedTuple):
    """One move of a reviewed game."""

    position: Position  # before the move
    move: Move
    best: Opinion
    proven: bool
    mistake: str | None  # what was thrown away, what was better, and why

    def as_data(self) -> dict[str, object]:
        return {
            "position": str(self.position),
            "turn": self.position.turn,
            "move": self.move,
            "mistake": self.mistake,
            "better": self.best.move if self.mistake else None,
            "proven": self.proven,
        }


def review(start: Position, moves: Sequence[Move], seconds: float) -> Iterator[Step]:
    def judged() -> Iterator[tuple[Position, Opinion]]:
        position = start
        yield position, judge(position, seconds)
        for move in moves:
            position = position.play(move)
            yield position, judge(position, seconds)

    for move, ((position, best), (after, reply)) in zip(moves, pairwise(judged()), strict=True):
        proven = isinstance(best, Verdict) and isinstance(reply, Verdict)
        mistake = None
        if move != best.move and best.value + reply.value >= SERIOUS:
            lost = "a win" if best.value > 0 else "a draw"
            mistake = f"threw away {lost}." if proven else "looks like a mistake (not proven)."
            if isinstance(reply, Verdict) and reply.value > 0 and reply.move:
                mistake += f" {after.turn} can answer {reply.move}: {explain(after, reply)}."
            mistake = f"{move} {mistake} Better was {best.move}: {explain(position, best)}."
        yield Step(position, move, best, proven, mistake)


def retry_command(position: Position) -> str:
    rules = "" if str(position.rules) == "3x3" else f" --rules {position.rules}"
    return f"play{rules} --from={position}"
