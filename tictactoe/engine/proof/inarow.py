"""The exact solver of plain cells and lines: it asks the zone prover about each side in turn."""

from __future__ import annotations

from ...rules.errors import SearchLimitError
from ...rules.position import Mark, Move, Position
from ...rules.variant import Property, Rules
from ..budget import Budget
from ..threats import gaps
from ..verdict import Verdict
from .layout import Layout, live_windows
from .team import race
from .zones import prover as any_width
from .zones.ordering import new_claims

try:
    from ._zones import prover as fixed_width
except ImportError:  # installed without a compiler
    fixed_width = None

COMPILED = fixed_width is not None


def suits(rules: Rules) -> bool:
    return rules.has(Property.PLAIN)


def width(position: Position) -> int:
    """The number of free cells or of live windows, whichever is greater."""
    return max(len(position.legal_moves), len(live_windows(position)))


def fits(position: Position) -> bool:
    """Whether a proof is likely enough to deserve most of the time for a move."""
    hunted = not position.rules.flat and runs_compiled(position)
    return len(position.legal_moves) <= 64 and (hunted or width(position) <= 64)


def runs_compiled(position: Position) -> bool:
    return COMPILED and width(position) <= fixed_width.most_width()


class InARowSolver:
    def __init__(self, position: Position, budget: Budget, jobs: int = 1) -> None:
        """Only compiled code can use more than one of the `jobs`."""
        self.layout, self.budget = Layout(position), budget
        code, jobs = (fixed_width, jobs) if runs_compiled(position) else (any_width, 1)
        self.provers: list[any_width.Prover] = code.team(self.layout, budget, jobs)

    def verdict(self, position: Position, preferred: Move | None = None) -> Verdict:
        if final := Verdict.final(position):
            return final
        mover, move = position.turn, preferred or position.legal_moves[0]
        if wins := position.rules.cells_in(*gaps(position, mover, 1)):
            return Verdict(1, wins[0], 1)
        if len(threats := position.rules.cells_in(*gaps(position, mover.other, 1))) > 1:
            return Verdict(-1, threats[0], 2)
        if self._wins(position, mover):
            return Verdict(1, self._move(position), None)
        if not position.played:  # or the first player could steal the second's winning strategy
            return Verdict(0, move, None)
        if preferred and not threats and not self._wins(position.play(move), mover.other):
            return Verdict(0, move, None)
        if self._wins(position, mover.other):
            return Verdict(-1, threats[0] if threats else move, None)
        return Verdict(0, self._move(position), None)

    def _wins(self, position: Position, attacker: Mark) -> bool:
        state, claims = self.layout.state(position, attacker), new_claims()

        def search(prover: any_width.Prover) -> tuple[bool, int]:
            return prover.attacker_wins(*state, position.turn is attacker, claims), prover.move

        try:
            wins, self._cell = race(search, self.provers, self.budget)
        except RecursionError:
            raise SearchLimitError("unknown: the proof goes too deep") from None
        return wins

    def _move(self, position: Position) -> Move:
        return self.layout.cells[self._cell] if self._cell >= 0 else position.legal_moves[0]
