"""Principal variation search over any Board, deeper and deeper until the time is up.

It guesses at its horizon and skips unlikely moves, yet never mistakes a guess for a proof:
a score past PROVEN is certain, and so is any score from a search that made no guess.
"""

from __future__ import annotations

import math
from array import array
from contextlib import nullcontext
from types import SimpleNamespace
from typing import TYPE_CHECKING

from ...rules.errors import SearchLimitError
from .. import bits
from ..budget import Budget
from . import board
from .board import Board
from .transpositions import Table

if TYPE_CHECKING:
    import cython  # type: ignore[import-not-found, import-untyped, unused-ignore]
else:  # the compiler reads the import above, and Python does without it
    cython = SimpleNamespace(nogil=nullcontext())

WIN = board.WIN
PROVEN = board.PROVEN
OPEN = board.OPEN
LIVELY = board.LIVELY
PRESSED = board.PRESSED
FORCED = board.FORCED
DOUBT = 10000  # added to a loss where some moves were not tried, so that it proves nothing
LIKELY = PROVEN - DOUBT  # past this, a score is a win that the search has seen
AT_LEAST = 1  # what a stored score says of the true one; both together, that it is exact
AT_MOST = 2

# Depth is counted in fractions of a move, so that forcing lines can be followed further.
PLY = 40
STEP = 48  # from one iteration to the next
FORCED_GAIN = 8  # a forced move costs no depth, and gives this much back
BEYOND = 80  # how far past the horizon threats are still made and met
WHOLE = 4095  # the depth of a result with no guess under it
LOG = array("i", [round(16 * math.log2(count or 1)) for count in range(1025)])
# A move is skipped if its reduction passes the depth left by this much.
SLACK = 60
SLACK_WHEN_LOSING = 120
ASPIRATION = 110  # how far from the last score the next is expected


class Search:
    def __init__(self, board: Board, budget: Budget, table: Table) -> None:
        self.board, self.budget, self.table, self.log = board, budget, table, LOG
        self.killers = array("i", [-1]) * self.board.plies
        self.nodes = self.guesses = self.depth = self.score = 0
        self.reported, self.stride = 0, bits.STRIDE
        self.move, self.proven = -1, False

    def deepen(self) -> None:
        """Improve `move`, `score` and `proven` until the budget pauses or the result is proven."""
        if self.move < 0:
            moves = self.board.candidates(True)
            self.move = moves[0] if moves else -1
        try:
            while not self.proven and self.depth + STEP < WHOLE:
                guesses = self.guesses
                with cython.nogil:
                    self.score = self._aspire(self.depth + STEP)
                self.proven = guesses == self.guesses or abs(self.score) > PROVEN
                self.depth += STEP
        except SearchLimitError:
            pass

    def best_guess(self) -> int:
        """The score of the deepest search that ended, or by rule of thumb if none did."""
        return self.score if self.depth else self.board.guess()

    def try_move(self, cell: int, plies: int) -> tuple[int, bool]:
        """The score of one move and of about `plies` more, and whether it is proven."""
        guesses, depth = self.guesses, min(plies * PLY, WHOLE - 1) if plies else -BEYOND
        with cython.nogil:
            score = self._after(cell, depth, -WIN, WIN, 0)
        return score, guesses == self.guesses or abs(score) > PROVEN

    def _aspire(self, depth: int) -> int:
        """Try a narrow window first: it is much quicker, and the score is mostly in it."""
        if depth > 5 * PLY:
            alpha, beta = self.score - ASPIRATION, self.score + ASPIRATION
            score = self._branch(depth, alpha, beta, 0, self.move)
            if alpha < score < beta:
                return score
        return self._branch(depth, -WIN, WIN, 0, self.move)

    def _after(self, cell: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        self.board.play(cell)
        try:
            return -self._search(depth, -beta, -alpha, ply + 1)
        finally:
            self.board.undo(cell)

    def _search(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        """Try the cheap ways to a score, and branch only if all fail."""
        score = self.board.settled()
        if score != OPEN:
            return score
        self.nodes += 1
        if self.nodes >= self.reported + self.stride:
            self._report()
        if ply >= self.board.plies:  # where marks can leave, a line of play need never end
            self.guesses += 1
            return self.board.guess()
        if depth > 0 and self.table.find(self.board.key):
            if self._remembered(depth, alpha, beta):
                return self.table.score
            return self._branch(depth, alpha, beta, ply, self.table.move)
        if (tension := self.board.tension()) == FORCED:
            return self._branch(depth, alpha, beta, ply, -1)
        guess = self.board.guess()
        enough = depth <= 0 or self._futile(guess, depth, alpha, beta)
        if tension == PRESSED or guess < beta or not enough:  # or a win would change nothing
            score = self.board.quick_win()
            if score:
                return score
        if not enough or (tension == PRESSED and -BEYOND < depth <= 0):
            return self._branch(depth, alpha, beta, ply, -1)
        self.guesses += 1
        if tension == LIVELY and -BEYOND < depth <= 0 and alpha - 400 < guess < beta:
            return self._threaten(guess, depth, alpha, beta, ply)
        return guess

    def _report(self) -> None:
        """This takes the interpreter lock, which a busy program gives up only every 5 ms.

        So it grows rarer, though the wait for it stays a small part of the search so far.
        """
        nodes, self.reported = self.nodes - self.reported, self.nodes
        self.stride = bits.STRIDE * min(1 + self.nodes // 4096, 32)
        self.budget.spend(nodes)

    def _remembered(self, depth: int, alpha: int, beta: int) -> bool:
        """Whether the entry just found in the table answers the question."""
        score, bounds = self.table.score, self.table.bounds
        high, low = bounds & AT_LEAST and score >= beta, bounds & AT_MOST and score <= alpha
        if (high and score > PROVEN) or (low and score < -PROVEN):
            return True
        if self.table.depth < depth or not (high or low or bounds == AT_LEAST | AT_MOST):
            return False
        if self.table.depth != WHOLE:
            self.guesses += 1
        return True

    def _futile(self, guess: int, depth: int, alpha: int, beta: int) -> bool:
        """Whether the guess is too far outside a null window for the depth left to matter."""
        if beta > alpha + 1:
            return False
        return guess - 120 - 6 * depth >= beta or guess + 640 + 26 * depth <= alpha < LIKELY

    def _threaten(self, best: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        """Past the horizon, try to better a guess by those of the likeliest moves that threaten."""
        start = ply * self.board.size
        end = self.board.shortlist(start, self.board.list_moves(start, True), -1, -1, 110)
        for at in range(start, min(end, start + 4)):
            cell = self.board.next_move(at, end)
            if best < beta and self.board.is_forcing(cell):
                best = max(best, self._after(cell, depth - PLY, max(alpha, best), beta, ply))
        return best

    def _cost(self, start: int, end: int) -> int:
        """The depth that a move takes: 18 for a clear choice, and 16 more as it doubles."""
        return min(self.log[min(self.board.breadth(start, end), 1024)] - 46, 64)

    def _reduction(self, earlier: int, lag: int, left: int) -> int:
        """The depth that a move loses for its lag and for the moves before it. More, far up."""
        reduction = 3 * lag // 10 + 5 * self.log[earlier + 1] // 8
        return reduction * (900 + min(left, 12 * PLY)) // 1024

    def _branch(self, depth: int, alpha: int, beta: int, ply: int, first: int) -> int:
        """Search the moves in turn, `first` first."""
        guesses = self.guesses
        start = ply * self.board.size
        listed = self.board.list_moves(start, True)
        if depth > PLY:
            self.board.recall(start, listed)
        most_lag = 10 * (max(depth - PLY // 2, 0) + SLACK_WHEN_LOSING) // 3
        end = self.board.shortlist(start, listed, first, self.killers[ply], most_lag)
        deeper = depth - self._cost(start, end) if listed > start + 1 else depth + FORCED_GAIN
        left = max(deeper, 0)
        best, bounds, skipped = -WIN, AT_MOST, end < listed
        for at in range(start, end):
            cell = self.board.next_move(at, end)
            if at == start:
                first, score = cell, self._after(cell, deeper, alpha, beta, ply)
            else:
                # Late and unlikely moves get a cheap look, and a full one only if they pass it.
                reduction = self._reduction(at - start, self.board.lag(at), left)
                if reduction > left + (SLACK_WHEN_LOSING if best < -LIKELY else SLACK):
                    skipped = True
                    break
                score = self._after(cell, deeper - reduction, alpha, alpha + 1, ply)
                if score > alpha and deeper > 0:
                    score = self._after(cell, deeper, alpha, alpha + 1, ply)
                if alpha < score < beta:
                    score = self._after(cell, deeper, alpha, beta, ply)
            best = max(best, score)
            if score > alpha:
                alpha, bounds, first = score, AT_LEAST | AT_MOST, cell
                if not ply:
                    self.move = cell
                if score >= beta:
                    bounds, skipped = AT_LEAST, False
                    if listed > start + 1:
                        self.killers[ply] = cell
                        if depth > PLY:
                            self.board.credit(start, at, min(depth // 8, 64))
                    break
        if skipped:
            self.guesses += 1
            if best < -PROVEN:
                best += DOUBT
        known = WHOLE if guesses == self.guesses else min(max(depth, 0), WHOLE - 1)
        self.table.store(self.board.key, best, first, known, bounds)
        return best
