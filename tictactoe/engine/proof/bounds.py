"""A transposition table of bounds on scores, in one word for each position.

A key is scrambled one to one. Its low 12 bits are then implied by the slot, so an entry keeps
only the other 52 and still tells every key from every other:

    scrambled key, 52 bits | lower bound + LIMIT, 6 | LIMIT - upper bound, 6
"""

from __future__ import annotations

from array import array

from .. import bits

LIMIT = 32  # beyond any score, so that an entry of 0 says nothing
BOUNDS = (1 << 12) - 1
GOLDEN = 0x9E3779B97F4A7C15  # odd, so that multiplying by it loses nothing


class BoundsTable:
    """It starts small and doubles as it fills. A new entry replaces the one in its slot."""

    def __init__(self, most_bytes: int) -> None:
        self.most_slots, self.stores = most_bytes // 8, 0
        self._hold(array("Q", [0]) * (BOUNDS + 1))

    def at_least(self, key: int, score: int) -> bool:
        return (self._bounds(key) >> 6) - LIMIT >= score

    def at_most(self, key: int, score: int) -> bool:
        return LIMIT - (self._bounds(key) & 63) <= score

    def store(self, key: int, target: int, reached: bool) -> None:
        """Record whether the score reaches `target`, and keep the bound on the other side."""
        known, scrambled = self._bounds(key), self._scramble(key)
        lower = target + LIMIT if reached else known >> 6
        upper = known & 63 if reached else LIMIT - (target - 1)
        self.entries[scrambled & self.mask] = (scrambled & ~BOUNDS) | (lower << 6) | upper
        self.stores += 1
        if self.stores > self.mask and 2 * self.mask < self.most_slots:
            # Each entry lands in both of the slots that it might now belong to.
            self._hold(self.storage * 2)

    def _hold(self, storage: array[int]) -> None:
        self.storage, self.view, self.mask = storage, memoryview(storage), len(storage) - 1
        self.entries = bits.words(self.view)

    def _bounds(self, key: int) -> int:
        scrambled = self._scramble(key)
        entry = self.entries[scrambled & self.mask]
        return entry & BOUNDS if (entry ^ scrambled) <= BOUNDS else 0

    def _scramble(self, key: int) -> int:
        key = ((key ^ (key >> 32)) * GOLDEN) & bits.WORD
        return key ^ (key >> 32)
