"""The order in which the prover tries cells, alone or as one of several threads."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ... import bits
from .gaps import Windows

if TYPE_CHECKING:
    from ..layout import Layout

CLAIMS = 4093  # a prime
# What a window through a cell adds to its rank, and how much more if it lacks 4, 3 or 2 cells.
WEIGHTS = {
    "attack": [1, 1, 3, 18],  # the attacker's windows, to the attacker
    "block": [10, 4, 7, 23],  # the attacker's, to the defender
    "build": [2, 3, 24, 89],  # the defender's own: it does best to make threats
}


def new_claims() -> memoryview:
    return memoryview(bytearray(8 * CLAIMS)).cast("Q")


def _weigh(weights: list[int], hit: int, live: int, four: int, three: int, two: int) -> int:
    return (
        weights[0] * bits.size(hit & live)
        + weights[1] * bits.size(hit & four)
        + weights[2] * bits.size(hit & three)
        + weights[3] * bits.size(hit & two)
    )


class Ordering:
    """A cell's rank adds up the windows through it. tools/tune_ordering.py tunes the weights.

    Threads spread out as in ABDADA: each claims the move that it is trying, and the others put
    that move off. Claims are only hints, so races and collisions among them do no harm.
    """

    def __init__(self, layout: Layout, windows: Windows) -> None:
        self.windows = windows
        self.attack, self.block, self.build = WEIGHTS["attack"], WEIGHTS["block"], WEIGHTS["build"]
        self.ranks = [layout.array([]) for _ in layout.array([])]

    def share(self, claims: memoryview) -> None:
        self.storage, self.claims = claims, bits.words(claims)

    def rank_attacks(self, ply: int, free: int, a: int, a2: int) -> None:
        a3 = self.windows.lacking(3, a & ~a2, free)
        a4 = self.windows.lacking(4, a & ~a2 & ~a3, free)
        while free:
            cell = bits.lowest(free)
            free &= free - 1
            hit = self.windows.through[cell]
            self.ranks[ply][cell] = _weigh(self.attack, hit, a, a4, a3, a2)

    def rank_defences(
        self, ply: int, cells: int, free: int, a: int, a2: int, d: int, d2: int
    ) -> None:
        a3 = self.windows.lacking(3, a & ~a2, free)
        a4 = self.windows.lacking(4, a & ~a2 & ~a3, free)
        d3 = self.windows.lacking(3, d & ~d2, free)
        d4 = self.windows.lacking(4, d & ~d2 & ~d3, free)
        while cells:
            cell = bits.lowest(cells)
            cells &= cells - 1
            hit = self.windows.through[cell]
            blocking = _weigh(self.block, hit, a, a4, a3, a2)
            self.ranks[ply][cell] = blocking + _weigh(self.build, hit, d, d4, d3, d2)

    def shortlist(self, ply: int, cells: int, free: int, a: int, d: int, count: int) -> int:
        """The best attacks for hunter.py. Ties stay, so that mirror images agree."""
        a3, a4, rest = self.windows.lacking(3, a, free), self.windows.lacking(4, a, free), cells
        while rest:
            cell = bits.lowest(rest)
            rest &= rest - 1
            hit = self.windows.through[cell]
            self.ranks[ply][cell] = _weigh(self.attack, hit, a, a4, a3, 0) + bits.size(hit & d)
        kept = last = 0
        while cells:
            cell = self.best(ply, cells)
            if bits.size(kept) >= count and self.ranks[ply][cell] < last:
                break
            cells ^= bits.UNIT << cell
            kept, last = kept | (bits.UNIT << cell), self.ranks[ply][cell]
        return kept

    def best(self, ply: int, cells: int) -> int:
        top = 0
        while cells:
            cell = bits.lowest(cells)
            cells &= cells - 1
            top = max(top, (self.ranks[ply][cell] << 10) | cell)
        return top & 1023

    def claim(self, ply: int, cells: int, free: int, a: int, first: bool) -> int:
        """The best cell that no other thread is trying. All work together on the first."""
        cell = best = self.best(ply, cells)
        while not first and self.claims[self._slot(cell, free, a)]:
            cells ^= bits.UNIT << cell
            if not cells:
                return best
            cell = self.best(ply, cells)
        self.claims[self._slot(cell, free, a)] = True
        return cell

    def release(self, cell: int, free: int, a: int) -> None:
        self.claims[self._slot(cell, free, a)] = False

    def _slot(self, cell: int, free: int, a: int) -> int:
        key = ((free ^ a) + cell) & bits.WORD
        return key % CLAIMS
