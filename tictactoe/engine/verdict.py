"""What the engine concludes about a position."""

from __future__ import annotations

from typing import NamedTuple

from ..rules.position import Move, Position


class Verdict(NamedTuple):
    """A proven result for the side to move."""

    value: int  # 1, 0 or -1
    move: Move | None  # keeps the value; None when the game is over
    plies: int | None  # moves until the end; None for a draw, or if only the value is proven

    @staticmethod
    def final(position: Position) -> Verdict | None:
        """The result, if the game is over."""
        if not (outcome := position.outcome):
            return None
        return Verdict(outcome.value(position.turn), None, 0 if outcome.winner else None)

    def before(self, move: Move) -> Verdict:
        """The verdict on the `move` that led here, for the side that played it."""
        return Verdict(-self.value, move, None if self.plies is None else self.plies + 1)

    def rank(self) -> tuple[int, int]:
        """Higher is better: the quickest win, the slowest loss."""
        return self.value, -self.value * (9999 if self.plies is None else self.plies)


class Estimate(NamedTuple):
    """A guess where there was no time for a proof."""

    value: float  # strictly between -1 and 1
    move: Move

    def rank(self) -> tuple[float, int]:
        return self.value, 0


Opinion = Verdict | Estimate


def as_data(opinion: Opinion) -> dict[str, object]:
    """The form that --json and the web API share."""
    return {
        "move": opinion.move,
        "value": round(opinion.value, 2),
        "plies": opinion.plies if isinstance(opinion, Verdict) else None,
        "proven": isinstance(opinion, Verdict),
    }


def outlook(value: float) -> str:
    """An estimate in a word."""
    side = ("good", "great") if value > 0 else ("bad", "awful")
    return "even" if abs(value) <= 0.3 else side[abs(value) > 0.7]


def label(opinion: Opinion) -> str:
    """A few characters for a cell: "win 3", "draw", or an estimate such as "~good"."""
    if isinstance(opinion, Estimate):
        return f"~{outlook(opinion.value)}"
    return f"{('draw', 'win', 'loss')[opinion.value]} {opinion.plies or ''}".strip()


def symbol(opinion: Opinion) -> str:
    """One character for a cell: W, D or L if proven, or an estimate from 0 (bad) to 9 (good)."""
    return "DWL"[opinion.value] if isinstance(opinion, Verdict) else str(int(5 + 5 * opinion.value))


def is_proven(opinion: Opinion, value: int) -> bool:
    return isinstance(opinion, Verdict) and opinion.value == value
