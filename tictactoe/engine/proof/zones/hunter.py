"""A best-first search for a win, which follows the attack that leaves the fewest defences.

The depth-first prover has to refute one attack before it tries the next, and where that is dear
it never gets to the one that wins. This search refutes nothing. It keeps for each state a *cost*,
a guess at the work left in proving the win, as in proof-number search: the least over the
attacker's moves, and the sum over the defender's. Only a cost of 0 is certain.

Each step searches until its cost is 0 or reaches `limit`. The other names are those of prover.py.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ... import bits
from .forcing import Forcing
from .gaps import Windows
from .ordering import Ordering
from .zonetable import ZoneTable

if TYPE_CHECKING:
    from ..layout import Layout

HOPELESS = 1 << 22
UNSEEN = -1
WIDTH = 12  # attacks tried in a state, and any that rank as high as the last of them
LEAF = 80  # the first cost of an attack that threats do not win, if both can make as many
LAG = 10  # added to an attack's cost for each point that it ranks below the best
CALM = 4  # the first cost of each defence where nothing is threatened, and otherwise 1


class Hunter:
    def __init__(self, layout: Layout, forcing: Forcing, most_bytes: int) -> None:
        self.forcing, self.windows = forcing, Windows(layout)
        self.table = ZoneTable(layout, most_bytes, False)
        self.ordering = Ordering(layout, self.windows)
        self.costs = [layout.array([]) for _ in layout.array([])]  # of each ply's cells
        self.move = -1  # after a win with the attacker to move: its cell

    def wins(self, free: int, a: int, d: int, attacker_moves: bool) -> bool:
        """False proves nothing. The side to move must have no win in one."""
        a2, d2 = self.windows.lacking(2, a, free), self.windows.lacking(2, d, free)
        threats = self.windows.gaps(self.windows.lacking(1, d if attacker_moves else a, free), free)
        if attacker_moves:
            return not self._attack(free, a, a2, d, d2, threats, 0, HOPELESS)
        return not self._defend(free, a, a2, d, d2, threats, 0, HOPELESS)

    def _attack(
        self, free: int, a: int, a2: int, d: int, d2: int, threats: int, ply: int, limit: int
    ) -> int:
        if threats & (threats - 1) or not a:
            return HOPELESS
        if threats:
            return self._attack_at(bits.lowest(threats), free, a, a2, d, d2, ply, limit)
        self.forcing.meter.tick()
        cost = known = self.table.get(free, a, d, True, UNSEEN)
        if known == UNSEEN or not ply:  # at the root, a cost is no use without its move
            if a2 and self.forcing.win(free, a, a2, d, d2, free):
                self.move = self.forcing.move
                return 0
            cost = 1 + LEAF * (1 + bits.size(d2)) // (1 + bits.size(a2))
            if self.windows.can_be_blocked(a, free):
                cost = HOPELESS
        if cost and cost < limit:
            cost = self._cheapest_attack(free, a, a2, d, d2, ply, limit)
        if cost != known:
            self.table.put(free, a, d, True, cost)
        return cost

    def _cheapest_attack(
        self, free: int, a: int, a2: int, d: int, d2: int, ply: int, limit: int
    ) -> int:
        # Threats are left to forcing.py: one that is made too soon only gives the defence a mark.
        cells = self.windows.gaps(a | d, free) & ~self.windows.gaps(a2, free)
        cells = rest = self.ordering.shortlist(ply, cells, free, a, d, WIDTH)
        top = self.ordering.ranks[ply][self.ordering.best(ply, cells)]
        while rest:
            cell = bits.lowest(rest)
            rest &= rest - 1
            cost = self._attack_at(cell, free, a, a2, d, d2, ply, 0)
            if not cost:
                return 0
            self.costs[ply][cell] = cost + LAG * (top - self.ordering.ranks[ply][cell])
        while True:
            cell, least, second, rest = 0, HOPELESS, HOPELESS, cells
            while rest:
                cost = self.costs[ply][bits.lowest(rest)]
                if cost < least:
                    cell = bits.lowest(rest)
                least, second = min(least, cost), min(second, max(least, cost))
                rest &= rest - 1
            if least >= limit:
                return least
            # Going well past the runner-up saves switching back and forth.
            lag = LAG * (top - self.ordering.ranks[ply][cell])
            cost = self._attack_at(cell, free, a, a2, d, d2, ply, min(limit, 2 * second) - lag)
            if not cost:
                return 0
            self.costs[ply][cell] = cost + lag

    def _attack_at(
        self, cell: int, free: int, a: int, a2: int, d: int, d2: int, ply: int, limit: int
    ) -> int:
        hit = self.windows.through[cell]
        free ^= bits.UNIT << cell
        threats = self.windows.gaps(a2 & hit, free)
        a2 = a2 & ~hit | self.windows.lacking(2, a & hit & ~a2, free)
        cost = self._defend(free, a, a2, d & ~hit, d2 & ~hit, threats, ply + 1, limit)
        self.move = cell
        return cost

    def _defend(
        self, free: int, a: int, a2: int, d: int, d2: int, threats: int, ply: int, limit: int
    ) -> int:
        if threats & (threats - 1):
            return 0
        if threats:
            return self._defend_at(bits.lowest(threats), free, a, a2, d, d2, ply, limit)
        self.forcing.meter.tick()
        cost = self.table.get(free, a, d, False, UNSEEN)
        if cost != UNSEEN and (not cost or cost >= limit):
            return cost
        if not a or (cost == UNSEEN and d2 and self.forcing.win(free, d, d2, a, a2, free)):
            cost = HOPELESS
        else:
            cells, each = self.windows.gaps(a | d, free), CALM
            if a2 and (used := self.forcing.win(free, a, a2, d, d2, free)):
                cells, each = self.forcing.spoilers(used, free, d), 1
            cost = each * bits.size(cells)
            if cost < limit:
                cost = self._every_defence(cells, free, a, a2, d, d2, ply, limit)
        self.table.put(free, a, d, False, cost)
        return cost

    def _every_defence(
        self, cells: int, free: int, a: int, a2: int, d: int, d2: int, ply: int, limit: int
    ) -> int:
        total, rest = 0, cells
        while rest:
            cell = bits.lowest(rest)
            rest &= rest - 1
            self.costs[ply][cell] = self._defend_at(cell, free, a, a2, d, d2, ply, 0)
            total += self.costs[ply][cell]
        while 0 < total < limit:
            cell, rest = bits.lowest(cells), cells
            while rest:  # the dearest first, since it is the likeliest to hold
                if self.costs[ply][bits.lowest(rest)] > self.costs[ply][cell]:
                    cell = bits.lowest(rest)
                rest &= rest - 1
            total -= self.costs[ply][cell]
            self.costs[ply][cell] = self._defend_at(cell, free, a, a2, d, d2, ply, limit - total)
            total += self.costs[ply][cell]
        return min(total, HOPELESS)

    def _defend_at(
        self, cell: int, free: int, a: int, a2: int, d: int, d2: int, ply: int, limit: int
    ) -> int:
        hit = self.windows.through[cell]
        free ^= bits.UNIT << cell
        threats = self.windows.gaps(d2 & hit, free)
        d2 = d2 & ~hit | self.windows.lacking(2, d & hit & ~d2, free)
        return self._attack(free, a & ~hit, a2 & ~hit, d, d2, threats, ply + 1, limit)
