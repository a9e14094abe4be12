"""Depth-first proof-number search: whether one side, the attacker, can force a win.

A position has two numbers, for the side to move: the work that it may take to prove that it gets
its way (`phi`), and that it does not (`delta`). The defender's way is a draw or better. The search
always goes where the least work is left, and 0 is a proof. Guesses only steer it.

It gives no estimate and no distance, but in ultimate it proves more than alpha-beta does.
"""

from __future__ import annotations

import math
from array import array

from .. import bits
from ..budget import Budget
from . import board
from .board import Board, zeros

OPEN = board.OPEN
NEVER = 1 << 30  # the work of proving what is false
SLOT_BYTES, SLOTS_A_SECOND = 20, 400_000
BURDEN = 250  # the score by which a win is harder to get than a draw
# The first `delta` of a position, by its score in steps of 16, from -REACH steps to +REACH.
REACH = 256
WORK = array(
    "i", [round(64 * math.exp(at / (30 + abs(at) / 6))) for at in range(-REACH, REACH + 1)]
)


class ProofNumbers:
    """What it learns serves later questions. Marks must stay, so that no position recurs."""

    def __init__(self, budget: Budget) -> None:
        most = min(budget.bytes // 2 // SLOT_BYTES, max(budget.seconds * SLOTS_A_SECOND, 1024))
        slots = 1 << (int(most).bit_length() - 1)
        self.budget, self.work, self.mask = budget, WORK, slots - 2  # slots go in pairs
        self.keys, self.entries = zeros("Q", slots), zeros("i", 3 * slots)  # phi, delta and nodes
        self.phi = self.delta = self.move = self.nodes = 0

    def wins(self, board: Board, attacker: int) -> bool:
        """The `attacker` is 0 for the side to move. If that side gets its way, `move` is how."""
        self.board, self.attacker = board, attacker
        listed = self.board.size * self.board.plies
        self.cells = zeros("i", listed)  # the moves along the line in hand, and their numbers
        self.phis, self.deltas = zeros("i", listed), zeros("i", listed)
        self._search(0, NEVER, NEVER)
        return (self.phi == 0) == (attacker == 0)

    def _search(self, start: int, most_phi: int, most_delta: int) -> None:
        """Work on the position until one of its numbers reaches its limit."""
        board, nodes = self.board, self.nodes
        self.nodes += 1
        if self.nodes % bits.STRIDE == 0:
            self.budget.spend(bits.STRIDE)
        end = self._expand(start)
        while True:
            # One good move is enough, but to fail, every move must.
            phi, second, delta, best = NEVER, NEVER, 0, start
            for at in range(start, end):
                delta = min(delta + self.phis[at], NEVER - 1)
                second = min(second, max(phi, self.deltas[at]))
                if self.deltas[at] < phi:
                    phi, best = self.deltas[at], at
            delta, cell = delta if phi else NEVER, self.cells[best]
            if phi >= most_phi or delta >= most_delta:
                break
            # Stay with the best move until it looks twice as hard as the next, to switch less.
            board.play(cell)
            try:
                limit = min(most_phi, 2 * min(second, NEVER // 2))
                self._search(end, most_delta - delta + self.phis[best], limit)
            finally:
                board.undo(cell)
            self.phis[best], self.deltas[best] = self.phi, self.delta
        self.phi, self.delta, self.move = phi, delta, cell
        self._store(self.nodes - nodes)

    def _expand(self, start: int) -> int:
        """List the moves and their numbers, up to any that is proven good. Returns the end."""
        board = self.board
        end = board.list_moves(start, True)
        for at in range(start, end):
            self.cells[at] = cell = board.next_move(at, end)
            board.play(cell)
            self._assess()
            board.undo(cell)
            self.phis[at], self.deltas[at] = self.phi, self.delta
            if self.phi == NEVER:
                return at + 1
        return end

    def _assess(self) -> None:
        """Set `phi` and `delta` with no search."""
        board = self.board
        score, attacks = board.settled(), board.side == self.attacker
        if score == OPEN and not board.can_win(self.attacker):
            score = 0
        if score != OPEN:
            self.phi = 0 if score > 0 or (score == 0 and not attacks) else NEVER
            self.delta = NEVER - self.phi
            return
        slot = self._slot()
        if self.keys[slot] == self._key():
            self.phi, self.delta = self.entries[3 * slot], self.entries[3 * slot + 1]
        else:
            step = (board.guess() + (-BURDEN if attacks else BURDEN)) >> 4
            step = max(-REACH, min(step, REACH))
            self.phi, self.delta = self.work[REACH - step], self.work[REACH + step]

    def _key(self) -> int:
        """The position's, turned over if O attacks."""
        return self.board.key ^ bits.WORD if self.attacker ^ self.board.colour else self.board.key

    def _slot(self) -> int:
        """The position's own or, if it has none, the one of its pair that took less work."""
        key = self._key()
        slot = key & self.mask
        if self.keys[slot] == key:
            return slot
        cheaper = self.entries[3 * slot + 5] < self.entries[3 * slot + 2]
        return slot + 1 if cheaper or self.keys[slot + 1] == key else slot

    def _store(self, nodes: int) -> None:
        slot = self._slot()
        nodes += self.entries[3 * slot + 2] if self.keys[slot] == self._key() else 0
        self.keys[slot], self.entries[3 * slot + 2] = self._key(), min(nodes, NEVER)
        self.entries[3 * slot], self.entries[3 * slot + 1] = self.phi, self.delta
