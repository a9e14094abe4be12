"""The search, in terms of positions and opinions."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from ...rules.errors import SearchLimitError
from ...rules.position import Mark, Move, Position
from ...rules.variant import Property, Rules
from ..budget import Budget
from ..proof.team import race
from ..verdict import Estimate, Opinion, Verdict
from .alphabeta import Search
from .board import PROVEN, SCALE, WIN, Board
from .foulboard import FoulBoard
from .genericboard import GenericBoard
from .gravityboard import GravityBoard
from .lineboard import LineBoard
from .misereboard import MisereBoard
from .proofnumbers import ProofNumbers
from .transpositions import SLOT_BYTES, Table
from .ultimateboard import UltimateBoard
from .windowboard import WindowBoard

SLOTS_A_SECOND = 2_000_000


def board_for(rules: Rules) -> Callable[[Position, Random], Board]:
    """The fastest board that the rules' properties make sound."""
    free = Property.FREE_PLACEMENT
    if rules.flat and (rules.has(Property.PLAIN) or rules.has(free | Property.EXACT_LINE_WINS)):
        return LineBoard
    if rules.flat and rules.has(free | Property.LINE_LOSES):
        return MisereBoard
    if rules.flat and rules.has(Property.MARKS_STAY | Property.STARTER_FOULS):
        return FoulBoard
    if rules.has(Property.MARKS_STAY | Property.SMALL_BOARDS):
        return UltimateBoard
    if rules.has(Property.MARKS_STAY | Property.MARKS_FALL | Property.LINE_WINS):
        return GravityBoard
    return WindowBoard if rules.has(Property.PLAIN) else GenericBoard


def new_table(position: Position, budget: Budget) -> Table:
    """It takes at most a quarter of the memory, since a prover may run beside it."""
    free = len(position.rules.cells) - position.played
    slots = min(
        budget.bytes // 4 // SLOT_BYTES, budget.seconds * SLOTS_A_SECOND, 3 ** min(free, 20) * 81
    )
    return Table(int(max(slots, 1024)))


class Lookahead:
    def __init__(
        self, position: Position, budget: Budget, rng: Random, table: Table | None = None
    ) -> None:
        self.position, self._budget, self._rng = position, budget, rng
        board = board_for(position.rules)(position, rng)
        self.search = Search(board, budget, table or new_table(position, budget))
        self.cells = board.cells

    def best(self) -> Opinion:
        """Think until the time is up. A later call carries on from there."""
        search, cells = self.search, self.search.board.candidates(True)
        if not cells:  # no move matters, or every one loses at once
            move = self.position.legal_moves[0]
            return self._opinion(move, *search.try_move(self.cells.index(move), 1))
        # Take the quickest win by force, where the search would stop at the first that it met.
        with suppress(SearchLimitError):
            forcing = search.board.forcing_among(cells)
            score, cell = max(((search.try_move(c, 0)[0], c) for c in forcing), default=(0, 0))
            if score > PROVEN:
                return self._opinion(self.cells[cell], score, True)
        search.deepen()
        return self._opinion(self.cells[search.move], search.best_guess(), search.proven)

    def best_in_threads(self, jobs: int) -> Opinion:
        """Like `best`. The others search the same, and help by what they leave in the table."""
        if jobs > 1 and not isinstance(self.search.board, GenericBoard):  # which needs the lock
            tables = (self.search.table.shared() for _ in range(jobs - 1))
            others = [Lookahead(self.position, self._budget, self._rng, each) for each in tables]
            race(Lookahead.best, [self, *others], self._budget)
        return self.best()  # if another has found a proof, it is in the table

    def boldest(self) -> Opinion:
        """Like `best`, but ultimate steers away from a draw, so its estimate is too high."""
        self.search.board.optimistic = True
        return self.best()

    def outright(self, numbers: ProofNumbers, favourite: Mark) -> Verdict:
        """Whether the `favourite` wins, and if not, whether the other does. Raises if too slow."""
        move = self.position.legal_moves[0]
        for mark in favourite, favourite.other:
            own = mark is self.position.turn
            wins = numbers.wins(self.search.board, 0 if own else 1)
            if wins == own:
                move = self.cells[numbers.move]
            if wins:
                return Verdict(1 if own else -1, move, None)
        return Verdict(0, move, None)

    def only_move(self) -> Move | None:
        """The best move, if no other could be."""
        cells = self.search.board.candidates(True)
        return self.cells[cells[0]] if len(cells) == 1 else None

    def likely_moves(self, count: int) -> list[Move]:
        """The moves that look best before any search: first those that meet every threat."""
        cells = self.search.board.candidates(True) + self.search.board.candidates(False)
        return [self.cells[cell] for cell in dict.fromkeys(cells)][:count]

    def each_move(self, moves: Sequence[Move]) -> dict[Move, Opinion]:
        """An opinion of each, all searched to about the same depth, and the best first.

        Lost moves come in the order of the longest resistance that was seen.
        """
        numbers = {move: number for number, move in enumerate(self.cells)}
        scores, depth = dict.fromkeys(moves, (self.search.best_guess(), False)), 0
        with suppress(SearchLimitError):
            while unproven := [move for move, (_, proven) in scores.items() if not proven]:
                scores |= {move: self.search.try_move(numbers[move], depth) for move in unproven}
                depth += 1
        ranked = sorted(moves, key=lambda move: -scores[move][0])
        return {move: self._opinion(move, *scores[move]) for move in ranked}

    def _plies(self, score: int) -> int:
        return WIN - abs(score) - self.position.played

    def _opinion(self, move: Move, score: int, proven: bool) -> Opinion:
        if not proven:
            return Estimate(0.94 * math.tanh(score / (2 * SCALE)), move)
        # A longer win may have been found before a shorter one, so its length is not proven.
        plies = self._plies(score) if score and self._plies(score) <= 2 else None
        return Verdict((score > 0) - (score < 0), move, plies)
