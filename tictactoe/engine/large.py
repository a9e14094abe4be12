"""Games too large to solve whole: a search, and an exact solver where the rules have one."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from ..rules.errors import SearchLimitError
from ..rules.position import Mark, Move, Position
from ..rules.variant import Property
from .budget import Budget
from .proof import book, gravity, inarow
from .study import Study
from .threats import is_safe, safe_moves, winning_moves
from .verdict import Opinion, Verdict

if TYPE_CHECKING:
    from .search.lookahead import Lookahead
    from .search.proofnumbers import ProofNumbers
    from .search.transpositions import Table

Solver = inarow.InARowSolver | gravity.GravitySolver
SEARCH_SHARE = 0.75  # of the time, where search and prover take turns
# Where the prover runs compiled, the search gives way once it has looked for the quick wins.
FIRST_TURN, EARLY_TURN, LATE_SEARCH_SHARE = 0.05, 0.2, 0.05


class LargeGame(Study):
    def __init__(self, root: Position, budget: Budget, rng: Random, jobs: int) -> None:
        super().__init__(budget, rng)
        self._root, self._jobs = root, jobs
        self._table: Table | None = None
        self._by_zones, self._by_gravity = inarow.suits(root.rules), gravity.suits(root.rules)

    def prove(self, position: Position) -> Verdict:
        if self.is_in_reach(position):
            return book.look_up(position) or self._solver(position).verdict(position)
        # On a wide board the search finds the wins and the prover the draws, so they take turns.
        lookahead, prover, turn = self._lookahead(position), None, FIRST_TURN
        quick = self._by_zones and inarow.runs_compiled(position)
        while True:
            share = LATE_SEARCH_SHARE if quick and turn > EARLY_TURN else SEARCH_SHARE
            with self.budget.at_most(turn * share):
                if isinstance(opinion := lookahead.best(), Verdict):
                    return opinion
            self.budget.spend(0)
            if self._by_zones and self.budget.left() > EARLY_TURN:
                prover = prover or self._solver(position)
                with self.budget.at_most(turn * (1 - share)), suppress(SearchLimitError):
                    return prover.verdict(position)
            turn *= 2

    def judge(self, position: Position) -> Opinion:
        if (known := book.look_up(position)) and (known.value > 0 or known.plies):
            return known
        lookahead = self._lookahead(position)
        if self.is_in_reach(position):
            # Search first: it finds the quick wins, and the most testing way to keep a draw.
            with self.budget.share(0.1):
                if isinstance(opinion := lookahead.best(), Verdict):
                    return opinion
            if known:
                return book.preferring(_checked(position, opinion).move, position, known)
            with self.budget.share(0.7), suppress(SearchLimitError):
                return self._solver(position).verdict(position, opinion.move)
        return _checked(position, lookahead.best_in_threads(self._jobs if inarow.COMPILED else 1))

    def choose(self, position: Position) -> Move:
        if book.look_up(position):
            return super().choose(position)
        lookahead = self._lookahead(position)
        if only := lookahead.only_move():
            return only
        if self.is_in_reach(position):
            return super().choose(position)
        opinion = _checked(position, lookahead.boldest())
        assert opinion.move
        if isinstance(opinion, Verdict) and opinion.value == 0:
            moves = dict.fromkeys([opinion.move, *lookahead.likely_moves(9)])
            return max(moves, key=lambda move: self._traps(position.play(move)))
        return opinion.move

    def _traps(self, position: Position) -> float:
        """The share of moves that lose, if it is proven that none wins. Or else -1."""
        if position.outcome or not self.budget.left():
            return -1
        moves = self.compare(position, position.legal_moves).values()
        if all(isinstance(move, Verdict) and move.value <= 0 for move in moves):
            return sum(move.value < 0 for move in moves) / len(moves)
        return -1

    def compare(self, position: Position, moves: Sequence[Move]) -> dict[Move, Opinion]:
        if not self.is_in_reach(position):
            return self._lookahead(position).each_move(moves)
        replies = {move: book.look_up(position.play(move)) for move in moves}
        known = {move: reply.before(move) for move, reply in replies.items() if reply}
        if not (unknown := [move for move in moves if move not in known]):
            return {**known}
        with self.budget.share(0.25):
            opinions, solver = self._lookahead(position).each_move(unknown), self._solver(position)
        order = sorted(opinions, key=lambda move: -abs(opinions[move].value))
        with suppress(SearchLimitError):
            if isinstance(solver, gravity.GravitySolver):  # every value comes before any distance
                for move in order:
                    reply = solver.verdict(position.play(move), distance=False)
                    opinions[move] = reply.before(move)
            for move in order:
                opinions[move] = solver.verdict(position.play(move)).before(move)
        return opinions | known

    def glance(self, position: Position, horizon: int) -> Move:
        from .search.glance import glance  # late, as the search is

        return glance(position, horizon, self.budget, self.rng)

    def outright(self, position: Position, favourite: Mark) -> Verdict | None:
        if position.rules.has(Property.MARKS_STAY | Property.SMALL_BOARDS):
            with suppress(SearchLimitError):
                return self._lookahead(position).outright(self._numbers, favourite)
        return None

    def likely_moves(self, position: Position, count: int) -> list[Move]:
        if len(position.legal_moves) <= count:
            return list(position.legal_moves)
        return self._lookahead(position).likely_moves(count)

    def is_in_reach(self, position: Position) -> bool:
        return self._by_gravity or (self._by_zones and inarow.fits(position))

    def _lookahead(self, position: Position) -> Lookahead:
        from .search.lookahead import Lookahead, new_table  # many proofs take less than loading it

        self._table = self._table or new_table(self._root, self.budget)
        return Lookahead(position, self.budget, self.rng, self._table)

    @cached_property
    def _numbers(self) -> ProofNumbers:
        from .search.proofnumbers import ProofNumbers

        return ProofNumbers(self.budget)

    def _solver(self, position: Position) -> Solver:
        """One for the whole study if its root is in reach, or else one for each position."""
        return self._root_solver or self._new_solver(position)

    @cached_property
    def _root_solver(self) -> Solver | None:
        return self._new_solver(self._root) if self.is_in_reach(self._root) else None

    def _new_solver(self, position: Position) -> Solver:
        if self._by_gravity:
            return gravity.GravitySolver(position, self.budget)
        return inarow.InARowSolver(position, self.budget, self._jobs)


def _checked(position: Position, opinion: Opinion) -> Opinion:
    """However short the search was, an estimate neither misses a win at once nor gives one."""
    if isinstance(opinion, Verdict):
        return opinion
    if wins := winning_moves(position):
        return Verdict(1, wins[0], 1)
    if is_safe(position, opinion.move):
        return opinion
    safe = safe_moves(position)
    return opinion._replace(move=safe[0]) if safe else Verdict(-1, opinion.move, None)
