"""Pairing strategies: disjoint pairs of free cells, with a pair in each of the attacker's windows.

The defender holds by answering one cell of a pair with the other. Neighbouring windows of a line
can share a pair. Such a *group* needs two cells of its *room*, the gap that they have in common:

    - - - - - - - -     four windows of five: as one group,
          a a
      a a a a           or as two, which take more cells but leave more choice
          b b b b

Giving each group two cells is bipartite matching. Only the grouping takes a search, in which a
failed matching names the cells that are too few, and so the choices that are worth changing.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ... import bits

if TYPE_CHECKING:
    from ..layout import Layout

RETRIES = 30  # groupings changed before giving up


class Pairing:
    """A group is known by its first window. Every step returns whether it succeeded."""

    def __init__(self, layout: Layout) -> None:
        self.cells, self.lines = layout.array(layout.windows), layout.array(layout.lines)
        self.room, self.held, self.owner = layout.array([]), layout.array([]), layout.array([])
        self.queue, self.heir, self.gift = layout.array([]), layout.array([]), layout.array([])
        self.free = self.firsts = self.retries = 0
        self.spare = 0  # the free cells that are in no pair
        self.crowded = 0  # after a failure: the cells that are too few, where a mark might help

    def find(self, windows: int, free: int) -> bool:
        self.free = self.spare = free
        self.firsts, self.retries, rest = 0, RETRIES, windows
        while rest:  # every line needs a pair, whatever the grouping, so most failures show here
            window = bits.lowest(rest)
            rest &= ~self.lines[window]
            self.firsts |= bits.UNIT << window
            if not self._open(window):
                return False
        return self._cover(windows, 0)

    def listed(self) -> list[int]:
        """The cells of the pairing just found, two by two."""
        cells, rest = [], self.free ^ self.spare
        while rest:
            pair = self.held[self.owner[bits.lowest(rest)]]
            cells += [bits.lowest(pair), bits.lowest(pair & (pair - 1))]
            rest &= ~pair
        return cells

    def _cover(self, windows: int, group: int) -> bool:
        """Add each window to the group before it, or else open a group for it."""
        while True:
            if not windows:
                return True
            window = bits.lowest(windows)
            windows &= windows - 1
            if (self.firsts >> window) & 1:
                group = window
            elif self.room[group] & ~self.cells[window]:
                break
        room, blamed = self.room[group], 0
        if bits.size(shared := room & self.cells[window]) >= 2:
            covered = self._narrow(group, shared) and self._cover(windows, group)
            self.room[group] = room
            if covered or bits.size(self.crowded & shared) < 2 or not self.retries:
                return covered
            blamed = self.crowded
            self.retries -= 1
        if self._open(window) and self._cover(windows, window):
            return True
        self.spare |= self.held[window]
        if bits.size(self.crowded & self.cells[window]) >= 2:
            self.crowded |= blamed
        return False

    def _open(self, group: int) -> bool:
        self.room[group], self.held[group] = self.cells[group] & self.free, 0
        return self._take(group) and self._take(group)

    def _narrow(self, group: int, room: int) -> bool:
        self.room[group] = room
        while outside := self.held[group] & ~room:
            cell = bits.UNIT << bits.lowest(outside)
            self.held[group] ^= cell
            self.spare ^= cell
            if not self._take(group):
                self.held[group] ^= cell
                self.spare ^= cell
                return False
        return True

    def _take(self, group: int) -> bool:
        """One more cell for the group, by the shortest augmenting path."""
        seen, taker, head, tail = self.held[group], group, 0, 0
        while not self.room[taker] & self.spare:
            while wanted := self.room[taker] & ~seen:
                cell = bits.lowest(wanted)
                giver = self.owner[cell]
                self.queue[tail], self.gift[giver], self.heir[giver] = giver, cell, taker
                seen |= self.held[giver]
                tail += 1
            if head == tail:
                self.crowded = seen
                return False
            taker = self.queue[head]
            head += 1
        cell = bits.lowest(self.room[taker] & self.spare)
        self.spare ^= bits.UNIT << cell
        while taker != group:
            self.held[taker] ^= (bits.UNIT << cell) | (bits.UNIT << self.gift[taker])
            self.owner[cell] = taker
            cell, taker = self.gift[taker], self.heir[taker]
        self.held[group] |= bits.UNIT << cell
        self.owner[cell] = group
        return True
