"""Can the attacker force a line? A depth-first proof search, for any cells and lines.

A state is five bit sets: the `free` cells; the windows that the attacker and the defender can
still fill (`a`, `d`); and those of them that lack just two cells (`a2`, `d2`).

A search ends in a win for the attacker, or in a *zone*: cells such that the defence would hold
even if the attacker owned every other free cell. Attacking moves outside the zone of one failed
attack fail as well, and need no search. That, like every shortcut here, rests on an extra mark
never hurting its owner. Compiled, a result has to be one integer:

    ...00000   WIN        no cell saves the defence
    ...10110   a zone     a bit for each of its cells
    ...00001   ANY_ZONE   the defence needs no cell; a zone may always be larger than it has to be
    ...11111   UNKNOWN    from the table or a quick test, never from a search
"""

from __future__ import annotations

from contextlib import nullcontext
from types import SimpleNamespace
from typing import TYPE_CHECKING

from ... import bits
from ...budget import Budget
from .forcing import Forcing
from .gaps import Windows
from .hunter import Hunter
from .meter import Meter
from .ordering import Ordering, new_claims
from .pairing import Pairing
from .zonetable import ZoneTable

if TYPE_CHECKING:
    import cython  # type: ignore[import-not-found, import-untyped, unused-ignore]

    from ..layout import Layout
else:  # the compiler reads the import above, and Python does without it
    cython = SimpleNamespace(nogil=nullcontext())

WIN = 0
ANY_ZONE = 1
UNKNOWN = -1
GLANCES = 4  # defences tried for a pairing before any is searched
FIRST_TURN = 1000  # nodes, where searches take turns
FAVOUR = 10  # the hunt for the likelier winner gets so many times as long a turn
TEMPO = 3  # what having the move is worth, in live windows


def most_width() -> int:
    """How many cells, and how many windows, the compiled prover holds."""
    return bits.MOST_WIDTH


def team(layout: Layout, budget: Budget, size: int) -> list[Prover]:
    # The alpha-beta search, which may run beside the prover, takes the other quarter.
    room = budget.bytes * 3 // (4 if layout.flat else 8)
    table = ZoneTable(layout, room)
    provers = [Prover(layout, table, budget, size > 1) for _ in range(size)]
    if not layout.flat:
        provers[0].add_hunter(layout, room)
    return provers


class Prover:
    """One thread's search. Those of a team share the table and the claims."""

    def __init__(self, layout: Layout, table: ZoneTable, budget: Budget, in_team: bool) -> None:
        # To report its nodes, a thread has to take the interpreter lock from the others.
        self.meter = Meter(budget, bits.STRIDE * (64 if in_team else 1))
        self.table, self.in_team = table, in_team
        self.windows, self.pairing = Windows(layout), Pairing(layout)
        self.forcing = Forcing(self.windows, self.meter, not layout.flat)
        self.ordering = Ordering(layout, self.windows)
        self.move = -1  # after a search: the cell that wins the attack or holds the defence
        self.hunter: Hunter | None = None

    def add_hunter(self, layout: Layout, most_bytes: int) -> None:
        self.hunter = Hunter(layout, self.forcing, most_bytes)

    def attacker_wins(
        self, free: int, a: int, d: int, attacker_moves: bool, claims: memoryview
    ) -> bool:
        """The side to move must have no win in one."""
        self.ordering.share(claims)
        if not self.hunter:
            return self._settle(free, a, d, attacker_moves)
        lead = bits.size(a) - bits.size(d) + (TEMPO if attacker_moves else -TEMPO)
        turn = FIRST_TURN
        while True:
            with self.meter.turn(turn * (FAVOUR if lead > 0 else 1)):
                if self._hunt(free, a, d, attacker_moves):
                    return True
            with self.meter.turn(turn * (1 if lead > 0 else FAVOUR)):
                if self._hunt(free, d, a, not attacker_moves):
                    return False
            with self.meter.turn(turn):
                return self._settle(free, a, d, attacker_moves)
            claims[:] = new_claims()  # or the next turn would put off what this one began
            turn *= 2

    def _hunt(self, free: int, a: int, d: int, attacker_moves: bool) -> bool:
        assert self.hunter
        if self.in_team:
            with cython.nogil:
                wins = self.hunter.wins(free, a, d, attacker_moves)
        else:
            wins = self.hunter.wins(free, a, d, attacker_moves)
        self.move = self.hunter.move
        return wins

    def _settle(self, free: int, a: int, d: int, attacker_moves: bool) -> bool:
        if not self.in_team:
            return self._search(free, a, d, attacker_moves) == WIN
        with cython.nogil:
            return self._search(free, a, d, attacker_moves) == WIN

    # Three steps of the search by themselves, from which tools/certify.py writes out a proof.

    def first_threat(self, free: int, a: int, d: int) -> int:
        """The cell that starts a win by continuous threats, or -1."""
        a2, d2 = self.windows.lacking(2, a, free), self.windows.lacking(2, d, free)
        allowed = self.windows.gaps(self.windows.lacking(1, d, free), free) or free
        return self.forcing.move if self.forcing.win(free, a, a2, d, d2, allowed) else -1

    def first_attack(self, free: int, a: int, untried: int) -> int:
        self.ordering.rank_attacks(0, free, a, self.windows.lacking(2, a, free))
        return self.ordering.best(0, untried)

    def pairs(self, free: int, a: int) -> list[int] | None:
        return self.pairing.listed() if self.pairing.find(a, free) else None

    def _search(self, free: int, a: int, d: int, attacker_moves: bool) -> int:
        self.move = -1
        a2, d2 = self.windows.lacking(2, a, free), self.windows.lacking(2, d, free)
        threats = self.windows.gaps(self.windows.lacking(1, d if attacker_moves else a, free), free)
        if attacker_moves:
            return self._attack(free, a, a2, d, d2, threats, 0)
        return self._defend(free, a, a2, d, d2, threats, 0)

    def _attack(self, free: int, a: int, a2: int, d: int, d2: int, threats: int, ply: int) -> int:
        if threats:
            zone = threats
            if not threats & (threats - 1):
                zone = self._attack_at(bits.lowest(threats), free, a, a2, d, d2, ply)
            return WIN if zone == WIN else self.windows.guarded(zone | threats, a, free)
        if self.windows.can_be_blocked(a, free):
            return self.windows.gaps(a, free) if a else ANY_ZONE
        if a2 and self.forcing.win(free, a, a2, d, d2, free):
            self.move = self.forcing.move
            return WIN
        free = self.windows.gaps(a | d, free)
        if ply and (zone := self.table.get(free, a, d, True, UNKNOWN)) != UNKNOWN:
            return zone
        zone = self._every_attack(free, a, a2, d, d2, ply)
        self.table.put(free, a, d, True, zone)
        return zone

    def _every_attack(self, free: int, a: int, a2: int, d: int, d2: int, ply: int) -> int:
        self.ordering.rank_attacks(ply, free, a, a2)
        zone, untried = 0, free
        while untried:
            cell = self.ordering.claim(ply, untried, free, a, untried == free)
            held = self._attack_at(cell, free, a, a2, d, d2, ply)
            self.ordering.release(cell, free, a)
            if held == WIN:
                return WIN
            zone |= held
            untried &= held & ~(bits.UNIT << cell)
        return zone

    def _attack_at(self, cell: int, free: int, a: int, a2: int, d: int, d2: int, ply: int) -> int:
        hit = self.windows.through[cell]
        free ^= bits.UNIT << cell
        threats = self.windows.gaps(a2 & hit, free)
        a2 = a2 & ~hit | self.windows.lacking(2, a & hit & ~a2, free)
        zone = self._defend(free, a, a2, d & ~hit, d2 & ~hit, threats, ply + 1)
        self.move = cell
        return zone

    def _defend(self, free: int, a: int, a2: int, d: int, d2: int, threats: int, ply: int) -> int:
        if threats & (threats - 1):
            return WIN
        if threats:
            cell = bits.lowest(threats)
            if (zone := self._pair_at(cell, free, a)) != UNKNOWN:
                return zone
            return self._defend_at(cell, free, a, a2, d, d2, ply)
        if not a:
            return ANY_ZONE
        if d2 and (used := self.forcing.win(free, d, d2, a, a2, free)):
            self.move = self.forcing.move
            return self.windows.guarded(used, a, free & ~self.forcing.replies)
        cells = free = self.windows.gaps(a | d, free)
        if a2 and (used := self.forcing.win(free, a, a2, d, d2, free)):
            cells = self.forcing.spoilers(used, free, d)
        self.ordering.rank_defences(ply, cells, free, a, a2, d, d2)
        if (zone := self._glance(cells, free, a, ply)) != UNKNOWN:
            return zone
        if ply and (zone := self.table.get(free, a, d, False, UNKNOWN)) != UNKNOWN:
            return zone
        zone = self._any_defence(cells, free, a, a2, d, d2, ply)
        self.table.put(free, a, d, False, zone)
        return zone

    def _glance(self, cells: int, free: int, a: int, ply: int) -> int:
        """Look for a move that leaves a pairing. Each failure shows where else to look."""
        for _ in range(GLANCES):
            if not cells:
                break
            cell = self.ordering.best(ply, cells)
            if (zone := self._pair_at(cell, free, a)) != UNKNOWN:
                return zone
            cells &= self.pairing.crowded
        return UNKNOWN

    def _any_defence(
        self, cells: int, free: int, a: int, a2: int, d: int, d2: int, ply: int
    ) -> int:
        untried = cells
        while untried:
            cell = self.ordering.claim(ply, untried, free, a, untried == cells)
            zone = self._defend_at(cell, free, a, a2, d, d2, ply)
            self.ordering.release(cell, free, a)
            if zone != WIN:
                return zone
            untried ^= bits.UNIT << cell
        return WIN

    def _pair_at(self, cell: int, free: int, a: int) -> int:
        self.meter.tick()
        self.move = cell
        if self.pairing.find(a & ~self.windows.through[cell], free ^ (bits.UNIT << cell)):
            return free ^ self.pairing.spare
        return UNKNOWN

    def _defend_at(self, cell: int, free: int, a: int, a2: int, d: int, d2: int, ply: int) -> int:
        hit = self.windows.through[cell]
        free ^= bits.UNIT << cell
        threats = self.windows.gaps(d2 & hit, free)
        d2 = d2 & ~hit | self.windows.lacking(2, d & hit & ~d2, free)
        zone = self._attack(free, a & ~hit, a2 & ~hit, d, d2, threats, ply + 1)
        self.move = cell
        return WIN if zone == WIN else zone | (bits.UNIT << cell)
