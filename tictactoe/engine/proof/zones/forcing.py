"""Wins by continuous threats: every move threatens a line, and so every reply is forced."""

from __future__ import annotations

from ... import bits
from .gaps import Windows
from .meter import Meter


class Forcing:
    """The names are those of prover.py, with `a` for the side that makes the threats."""

    def __init__(self, windows: Windows, meter: Meter, thorough: bool = False) -> None:
        self.windows, self.meter, self.thorough = windows, meter, thorough
        self.move = self.replies = 0  # of the last win found

    def win(self, free: int, a: int, a2: int, d: int, d2: int, allowed: int) -> int:
        """The cells used by a win that starts on an allowed cell: none if there is no win."""
        self.meter.tick()
        cells = rest = self.windows.gaps(a2, free) & allowed
        while rest:
            cell = bits.lowest(rest)
            rest &= rest - 1
            made = a2 & self.windows.through[cell]
            if made & (made - 1) and bits.size(gap := self.windows.gaps(made, free)) > 2:
                self.move, self.replies = cell, 0
                return gap
        while cells:
            cell = bits.lowest(cells)
            cells &= cells - 1
            hit = self.windows.through[cell]
            gap = self.windows.cells[bits.lowest(a2 & hit)] & free
            reply, left = gap ^ (bits.UNIT << cell), free ^ gap
            blocked = self.windows.through[bits.lowest(reply)]
            made = self.windows.lacking(2, a & hit & ~blocked, left)
            threats = self.windows.gaps(d2 & blocked & ~hit, left)
            # Each threat must build on the last, or the orders to try would multiply. To be
            # thorough, it may also be one not yet tried here: so each set is tried in one order.
            others = cells if self.thorough else 0
            if (made or threats or others) and not threats & (threats - 1):
                next_d2 = self.windows.lacking(2, d & blocked & ~hit, left) | d2 & ~blocked & ~hit
                allowed = threats or self.windows.gaps(made, left) | others
                used = self.win(
                    left, a & ~blocked, a2 & ~blocked | made, d & ~hit, next_d2, allowed
                )
                if used:
                    self.move = cell
                    self.replies |= reply
                    return used | gap
        return 0

    def spoilers(self, used: int, free: int, d: int) -> int:
        """The only cells where one more mark of the other side could spoil the last win found."""
        while d:
            gap = self.windows.cells[bits.lowest(d)] & free & ~self.replies
            d &= d - 1
            if bits.size(gap) <= 2:  # one more mark here, and some reply is a threat
                used |= gap
        return used
