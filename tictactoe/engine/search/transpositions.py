"""The search's transposition table.

A slot is two words: a position's key XOR its entry, and that entry. So threads need no lock, as
words from two writes fit no key.

    bits     39 ..... 24   23 .. 14   13 ... 2   1 .. 0
    field    score + WIN     move      depth     bounds
"""

from __future__ import annotations

from . import board
from .board import zeros

WIN = board.WIN
SLOT_BYTES = 16


class Table:
    """A new entry replaces the one in its slot. Scores do not depend on where a search began."""

    def __init__(self, most_slots: int) -> None:
        slots = 1 << (most_slots.bit_length() - 1)
        self.slots, self.mask = zeros("Q", 2 * slots), slots - 1
        self.score = self.move = self.depth = self.bounds = 0

    def find(self, key: int) -> bool:
        """If the position is known, set `score`, `move`, `depth` and `bounds` to its entry's."""
        at = 2 * (key & self.mask)
        entry = self.slots[at + 1]
        if self.slots[at] ^ entry != key:
            return False
        self.score, self.move = entry >> 24, entry >> 14 & 0x3FF
        self.depth, self.bounds = entry >> 2 & 0xFFF, entry & 3
        self.score -= WIN
        return True

    def store(self, key: int, score: int, move: int, depth: int, bounds: int) -> None:
        at, entry = 2 * (key & self.mask), score + WIN
        entry = entry << 24 | move << 14 | depth << 2 | bounds
        self.slots[at], self.slots[at + 1] = key ^ entry, entry

    def shared(self) -> Table:
        """The same slots, for another thread."""
        twin = Table(1)
        twin.slots, twin.mask = self.slots, self.mask
        return twin
