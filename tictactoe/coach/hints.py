"""The best moves, and why."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ..engine.questions import SHOWN, advise
from ..engine.threats import safe_moves
from ..engine.verdict import Opinion, Verdict, as_data, is_proven, label
from ..rules.phrases import Phrase, Play
from ..rules.position import Move, Position
from .reasons import explain, played_out, points, tactic

# A second search could end otherwise, and a hint must agree with the values shown beside it.
_advice = lru_cache(maxsize=16)(advise)


@dataclass(frozen=True)
class Suggestion:
    """A move and its worth to the side that plays it, from -1 to 1: an estimate unless `proven`."""

    move: Move
    value: float
    proven: bool
    line: list[Move]  # it begins with the move itself
    opinion: Opinion = field(repr=False)
    position: Position = field(repr=False)

    @cached_property
    def reason(self) -> str:
        return explain(self.position, self.opinion)

    @property
    def told(self) -> Phrase:
        return Phrase("{}: {}.", Play(self.move), self.reason)

    @property
    def sequel(self) -> Phrase | None:
        """A few moves of the line, unless the reason has said it all."""
        if len(self.line) > 1 and safe_moves(self.position.play(self.move)):
            return played_out(self.position, self.line)
        return None

    def as_data(self) -> dict[str, object]:
        return {**as_data(self.opinion), "reason": self.reason, "line": self.line}


def hint(position: Position, *, seconds: float = 1.0) -> list[Suggestion]:
    """Every legal move, the best first. The first three have their lines of play.

    >>> from tictactoe import parse_position
    >>> best = hint(parse_position("XX-/-O-/---"))[0]
    >>> best.move, best.proven, best.reason
    (Move(row=0, col=2), True, "it blocks X's line, and keeps the draw")
    """
    return suggestions(position, seconds, 1)


def suggestions(position: Position, seconds: float, jobs: int) -> list[Suggestion]:
    return [
        Suggestion(line[0], each.value, isinstance(each, Verdict), [*line], each, position)
        for each, line in _advice(position, seconds, jobs)
    ]


def summed_up(found: list[Suggestion]) -> Phrase:
    """The hint, in one sentence."""
    best = found[0]
    if len(found) > 1 and all(is_proven(each.opinion, -1) for each in found):
        point = tactic(best.position, best.move)
        why = Phrase(": it {}", point) if point else ""
        return Phrase("Try {}, though every move loses to best play{}.", Play(best.move), why)
    aside = "" if best.position.rules.small else _aside(best, found[1:])
    return Phrase("Try {}: {}{}.", Play(best.move), best.reason, aside)


def _aside(best: Suggestion, others: list[Suggestion]) -> str:
    """How the win goes, that nothing else will do, or a move as good that has another point."""
    if is_proven(best.opinion, 1):
        return Phrase(", as in {}", best.sequel) if best.sequel else ""
    if others and best.value > -1 and all(is_proven(each.opinion, -1) for each in others):
        return "; every other move loses"
    for other in others[: SHOWN - 1]:
        if label(other.opinion) == label(best.opinion) and _kinds(other) - _kinds(best):
            return Phrase("; or {}, which {}", Play(other.move), tactic(best.position, other.move))
    return ""


def _kinds(each: Suggestion) -> set[str]:
    return {point.template for point in points(each.position, each.move)}


def listed(found: list[Suggestion]) -> list[Phrase]:
    """The few best moves, each with its line, and with its reason where that is a new one."""
    told, last = [], None
    for each in found[:SHOWN]:
        reason = "likewise" if each.reason == last else each.reason
        line = Phrase(" Line: {}.", each.sequel) if each.sequel else ""
        told.append(Phrase("{}: {}.{}", Play(each.move), reason, line))
        last = each.reason
    return told


def row_by_row(found: list[Suggestion]) -> dict[Move, Opinion]:
    return dict(sorted((each.move, each.opinion) for each in found))
