"""Every step of the zone prover, checked for itself: a wrong step seldom changes a verdict.

A *puzzle* is the windows of the attacker and of the defender, with a letter for each cell. Small
random ones use the shortcuts far more often than boards do.
"""

from itertools import combinations, islice, product
from random import Random

import pytest

from tictactoe import parse_position, start
from tictactoe.engine import bits
from tictactoe.engine.budget import Budget
from tictactoe.engine.proof.inarow import InARowSolver
from tictactoe.engine.proof.layout import Layout
from tictactoe.engine.proof.zones.forcing import Forcing
from tictactoe.engine.proof.zones.gaps import Windows
from tictactoe.engine.proof.zones.ordering import new_claims
from tictactoe.engine.proof.zones.pairing import Pairing
from tictactoe.engine.proof.zones.prover import UNKNOWN, WIN, Prover
from tictactoe.engine.proof.zones.zonetable import ZoneTable
from tictactoe.rules.grid import ones

from .. import reference
from ..helpers import after
from .test_prover import middles

CELLS = "abcdefghijklmnopqrstu"
SIZES = [1] + [2] * 8 + [3] * 24 + [4] * 8
RARE = [
    "/ cd",  # nothing to attack with
    "adh cgl bgl eh dgj / beij",  # a later reply in a forced win is part of a threat
    "aei fgi bek fhl / beh ef egh",  # the forced replies to a counter-attack guard nothing
    "ajl hik afik afi hkl fhj afj ijl /",  # the table is asked about the same state for each side
]


@pytest.fixture(autouse=True)
def no_lowest_of_nothing(monkeypatch):
    """Compiled, that is undefined. Here it raises."""
    monkeypatch.setattr(bits, "lowest", lambda members: next(ones(members)))


class Puzzle(Layout):
    flat = True

    def __init__(self, text):
        attacker, defender = (side.split() for side in text.split("/"))
        self.windows = [sum(1 << CELLS.index(c) for c in each) for each in attacker + defender]
        self.through = [
            sum(1 << at for at, window in enumerate(self.windows) if window >> cell & 1)
            for cell in range(len(CELLS))
        ]
        self.cells = CELLS
        self.lines = [1 << at for at in range(len(self.windows))]
        self.width = max(len(CELLS), len(self.windows))
        self.mirrors = [(list(range(len(CELLS))), list(range(len(self.windows))))]
        self.free = sum(1 << CELLS.index(cell) for cell in CELLS if cell in text)
        self.a = (1 << len(attacker)) - 1
        self.d = sum(self.lines) ^ self.a


def puzzles(seed, count):
    rng = Random(seed)
    for _ in range(count):
        cells = rng.sample(CELLS[:12], rng.randint(6, 11))
        sides = (
            ["".join(sorted(rng.sample(cells, rng.choice(SIZES)))) for _ in range(size)]
            for size in (rng.randint(3, 9), rng.randint(0, 6))
        )
        yield " / ".join(map(" ".join, sides))


def attacker_wins(layout, free, a, d, attacker_moves, kept=-1):
    """By minimax, if the attacker is given every free cell that is not `kept`."""
    attacker = frozenset(frozenset(ones(layout.windows[w] & free & kept)) for w in ones(a))
    gaps = [layout.windows[w] & free for w in ones(d)]
    defender = frozenset(frozenset(ones(gap)) for gap in gaps if not gap & ~kept)
    if frozenset() in attacker | defender:
        return frozenset() in attacker
    if attacker_moves:
        return reference.race(attacker, defender, True)
    return not reference.race(defender, attacker, False)


def attacker_wins_after(cell, layout, free, a, d, attacker_moves):
    hit = layout.through[cell]
    a, d = (a, d & ~hit) if attacker_moves else (a & ~hit, d)
    assert free >> cell & 1
    return attacker_wins(layout, free ^ (1 << cell), a, d, not attacker_moves)


def lacking(layout, size, windows, free):
    return sum(1 << w for w in ones(windows) if (layout.windows[w] & free).bit_count() == size)


def forces(mine, theirs, allowed):
    """Whether threats win, if each is in a window of the last or blocks a threat in return."""
    for cell in allowed:
        through = [gap - {cell} for gap in mine if cell in gap]
        replies = set().union(*(gap for gap in through if len(gap) == 1))
        if len(replies) > 1:
            return True
        if replies:
            my_rest = [gap - {cell} for gap in mine if not gap & replies]
            their_rest = [gap - replies for gap in theirs if cell not in gap]
            blocks = set().union(*(gap for gap in their_rest if len(gap) == 1))
            onward = set().union(*(gap for gap in through if len(gap) == 2 and not gap & replies))
            if len(blocks) < 2 and forces(my_rest, their_rest, blocks or onward):
                return True
    return False


class CheckedForcing(Forcing):
    def __init__(self, layout, prover):
        super().__init__(prover.windows, prover.meter)
        self.layout = layout

    def win(self, free, a, a2, d, d2, allowed):
        assert (a2, d2) == (lacking(self.layout, 2, a, free), lacking(self.layout, 2, d, free))
        used = super().win(free, a, a2, d, d2, allowed)
        mine, theirs = ([set(ones(self.layout.windows[w] & free)) for w in ones(s)] for s in (a, d))
        assert bool(used) == forces(mine, theirs, ones(allowed))
        if used:
            assert allowed >> self.move & 1
            assert attacker_wins_after(self.move, self.layout, free, a, d, True)
            for cell in ones(free & ~self.spoilers(used, free, d)):
                assert attacker_wins_after(cell, self.layout, free, a, d, False)
        return used


class CheckedProver(Prover):
    def __init__(self, layout):
        super().__init__(layout, ZoneTable(layout, 10**5), Budget(None), False)
        self.layout, self.forcing = layout, CheckedForcing(layout, self)

    def attacker_wins(self, free, a, d, attacker_moves, claims):
        wins, state = super().attacker_wins(free, a, d, attacker_moves, claims), (free, a, d)
        assert wins == attacker_wins(self.layout, *state, attacker_moves)
        if wins == attacker_moves:
            for cell in [self.move] if self.move >= 0 else ones(free):
                assert attacker_wins_after(cell, self.layout, *state, attacker_moves) == wins
        return wins

    def _attack(self, *state):
        return self.checked(super()._attack(*state), True, *state)

    def _defend(self, *state):
        return self.checked(super()._defend(*state), False, *state)

    def checked(self, zone, attacker_moves, free, a, a2, d, d2, threats, ply):
        """A result is a real win, or a defence that needs no cell outside its zone."""
        state = self.layout, free, a, d, attacker_moves
        assert (a2, d2) == (lacking(self.layout, 2, a, free), lacking(self.layout, 2, d, free))
        assert zone != UNKNOWN
        assert attacker_wins(*state) if zone == WIN else not attacker_wins(*state, zone)
        return zone


def check_puzzle(text):
    puzzle = Puzzle(text)
    prover, free, a, d = CheckedProver(puzzle), puzzle.free, puzzle.a, puzzle.d
    movers = [mover for mover in (True, False) if not lacking(puzzle, 1, a if mover else d, free)]
    for prover.in_team in False, True:  # the second time, the table knows the answer
        for attacker_moves in movers:
            prover.attacker_wins(free, a, d, attacker_moves, new_claims())
    if len(movers) == 2:  # and further down a search, it is asked
        for step in prover._attack, prover._defend:
            step(free, a, lacking(puzzle, 2, a, free), d, lacking(puzzle, 2, d, free), 0, 1)


def check_position(position):
    solver = InARowSolver(position, Budget(None))
    solver.provers = [CheckedProver(solver.layout)]
    solver.verdict(position)
    return solver.provers[0].table.stores


@pytest.mark.parametrize("seed", range(4))
def test_every_step_holds_in_random_puzzles(seed):
    for text in puzzles(seed, 60):
        check_puzzle(text)


@pytest.mark.parametrize("text", RARE)
def test_every_step_holds_in_rare_puzzles(text):
    check_puzzle(text)


def test_a_zone_that_rests_on_a_counter_threat_holds():
    assert check_position(parse_position("X---X/---O-/---OO/--X-X/--OXO", "5x5k4")) > 0


@pytest.mark.parametrize(("rules", "free"), [("5x5k4", 14), ("6x5k4", 15)])
def test_every_zone_holds(rules, free):
    entries = 0
    for position in middles(rules, free):
        if (entries := entries + check_position(position)) > 25:
            break
    assert entries > 25


@pytest.mark.parametrize("sizes", [[], [2], [2, 2], [2, 3, 4], [2, 3, 3], [1], [*range(2, 22), 21]])
def test_the_bound_of_erdos_and_selfridge(sizes):
    puzzle = Puzzle(" ".join(CELLS[:size] for size in sizes) + " /")
    blockable = sum(2**-size for size in sizes) < 1 / 2
    assert Windows(puzzle).can_be_blocked(puzzle.a, puzzle.free) == blockable


@pytest.mark.parametrize("rules", ["5x5k4", "9x9k5"])
def test_a_layout_knows_the_windows_through_each_cell(rules):
    layout = Layout(after("0,1 2,2", rules))
    pairs = {(cell, w) for w, window in enumerate(layout.windows) for cell in ones(window)}
    assert pairs == {(cell, w) for cell, each in enumerate(layout.through) for w in ones(each)}
    assert len(layout.array(layout.through)) == max(layout.width, 128)


def can_pair(gaps, used=frozenset()):
    if not gaps:
        return True
    pairs = map(set, combinations(min(gaps, key=lambda gap: len(gap - used)) - used, 2))
    return any(can_pair([gap for gap in gaps if not pair <= gap], used | pair) for pair in pairs)


@pytest.mark.parametrize(("rules", "free"), [("4x7k4", 16), ("7x7k5", 28), ("2x16k4", 22)])
def test_pairings_against_brute_force(rules, free):
    layout, found = Layout(start(rules)), []
    for position in islice(middles(rules, free), 150):
        cells, a, _ = layout.state(position, position.turn)
        gaps = [set(ones(layout.windows[w] & cells)) for w in ones(a)]
        if gaps and min(map(len, gaps)) > 1:
            pairing = Pairing(layout)
            zone = set(ones(cells ^ pairing.spare)) if pairing.find(a, cells) else set()
            assert can_pair([gap & zone for gap in gaps]) == bool(zone) == can_pair(gaps), position
            found.append(bool(zone))
    assert min(found.count(True), found.count(False)) > 5


def test_mirror_images_share_an_entry():
    layout = Layout(start("9x9k6"))  # two words to a set
    table = ZoneTable(layout, 10**6)

    def state_and_zone(turn):
        moves = [turn(*cell) for cell in [(0, 1), (3, 4), (2, 2), (5, 3)]]
        position = after(" ".join(f"{row},{col}" for row, col in moves), "9x9k6")
        return layout.state(position, position.turn), 1 << layout.cells.index(turn(1, 5))

    state, zone = state_and_zone(lambda row, col: (row, col))
    table.put(*state, True, zone)
    assert table.get(*state, False, UNKNOWN) == UNKNOWN
    for turn in (lambda r, c: (c, r)), (lambda r, c: (c, 8 - r)), (lambda r, c: (8 - r, c)):
        state, zone = state_and_zone(turn)
        assert table.get(*state, True, UNKNOWN) == zone


@pytest.mark.parametrize(("room", "kept"), [(10**6, 1350), (10**4, 100)])
def test_the_table_keeps_its_entries_as_it_spreads(room, kept):
    table = ZoneTable(Layout(after("0,1", "6x6k4")), room)
    states = [(free, 2 * free, 3 * free) for free in range(1, 1500)]
    for state in states:
        table.put(*state, True, state[0])
    assert sum(table.get(*state, True, UNKNOWN) == state[0] for state in states) > kept


@pytest.mark.parametrize("width", [21, 65, 129])
def test_the_table_tells_states_apart_even_if_their_hashes_collide(width):
    class Colliding(ZoneTable):
        def _digest(self, free, a, d):
            return 1

    table, state = Colliding(Puzzle("ab " * width + "/"), 10**5), [(1 << width) - 1] * 3
    table.put(*state, True, 5)
    assert table.get(*state, True, UNKNOWN) == 5
    for field, bit in product(range(3), range(width)):
        other = [each ^ ((at == field) << bit) for at, each in enumerate(state)]
        assert table.get(*other, True, UNKNOWN) == UNKNOWN


def test_the_table_drops_an_entry_that_is_half_written():
    table, state = ZoneTable(Puzzle("ab " * 128 + "/"), 0), [3, 5, 7]
    table.put(*state, True, 9)
    for field, bit in product(range(4), range(128)):
        changed = [each ^ ((at == field) << bit) for at, each in enumerate([*state, 9])]
        table._write(0, field, changed[field])
        assert table.get(*changed[:3], True, UNKNOWN) == UNKNOWN
        table._write(0, field, [*state, 9][field])
    assert table.get(*state, True, UNKNOWN) == 9
