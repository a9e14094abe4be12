"""The hunt for wins, and the prover that takes turns with it, on lines of any shape."""

from random import Random

import pytest

from tictactoe import custom_rules, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.proof.layout import Layout
from tictactoe.engine.proof.zones import hunter, prover
from tictactoe.engine.proof.zones.forcing import Forcing
from tictactoe.engine.proof.zones.gaps import Windows
from tictactoe.engine.proof.zones.meter import Meter
from tictactoe.engine.proof.zones.ordering import new_claims
from tictactoe.engine.proof.zones.pairing import Pairing
from tictactoe.engine.proof.zones.zonetable import ZoneTable
from tictactoe.rules.grid import image, ones

from .test_zones import RARE, Puzzle, attacker_wins, attacker_wins_after, lacking, puzzles


class CheckedHunter(hunter.Hunter):
    def __init__(self, layout):
        forcing = Forcing(Windows(layout), Meter(Budget(None), 1), True)
        super().__init__(layout, forcing, 10**5)
        self.layout = layout

    def _attack(self, *state):
        return self.checked(super()._attack(*state), True, *state)

    def _defend(self, *state):
        return self.checked(super()._defend(*state), False, *state)

    def _every_defence(self, cells, *state):
        total, costs = super()._every_defence(cells, *state), self.costs[state[-2]]
        assert total == min(sum(costs[cell] for cell in ones(cells)), hunter.HOPELESS)
        return total

    def checked(self, cost, attacker_moves, free, a, a2, d, d2, threats, ply, limit):
        assert (a2, d2) == (lacking(self.layout, 2, a, free), lacking(self.layout, 2, d, free))
        near = lacking(self.layout, 1, d if attacker_moves else a, free)
        assert threats == self.windows.gaps(near, free)
        assert cost >= limit if cost else attacker_wins(self.layout, free, a, d, attacker_moves)
        if free and not self.table.get(free, a, d, not attacker_moves, -1):
            assert attacker_wins(self.layout, free, a, d, not attacker_moves)
        return cost


def questions(texts):
    for puzzle in map(Puzzle, texts):
        for attacker_moves in True, False:
            if not lacking(puzzle, 1, puzzle.a if attacker_moves else puzzle.d, puzzle.free):
                yield puzzle, (puzzle.free, puzzle.a, puzzle.d, attacker_moves)


def test_every_win_of_the_hunter_is_real_and_it_misses_few():
    found = real = 0
    for puzzle, state in questions([*RARE, *puzzles(5, 200)]):
        hunt = CheckedHunter(puzzle)
        real += attacker_wins(puzzle, *state)
        if wins := hunt.wins(*state):
            assert not state[-1] or attacker_wins_after(hunt.move, puzzle, *state)
            found += 1
        assert hunt.wins(*state) == wins  # now from the table
    assert found > 0.95 * real > 50


@pytest.mark.parametrize(
    "text",
    [
        "ab ac / d e",  # two threats to meet
        "ab ac / a",  # the block wins
        "a / bc bd",  # the defender has to block first
        "abc abd aef aeg /",  # a quiet move wins
        "abc abd aef aeg / bh",  # the defence can come with a threat
        "abc abd aef aeg hij hik hlm hln / op",
    ],
)
def test_the_hunter_is_exact_in_plain_puzzles(text):
    for puzzle, state in questions([text]):
        hunt = CheckedHunter(puzzle)
        for _ in range(2):
            hunt.move = -1
            assert (wins := hunt.wins(*state)) == attacker_wins(puzzle, *state)
            assert not (wins and state[-1]) or attacker_wins_after(hunt.move, puzzle, *state)


@pytest.mark.parametrize("order", [(True, False), (False, True)])
@pytest.mark.parametrize("text", ["abc abd aef aeg /", "abc abd aef aeg hij hik hlm hln / op"])
def test_the_table_keeps_the_sides_to_move_apart_in_plain_puzzles(text, order):
    hunt = CheckedHunter(puzzle := Puzzle(text))
    for attacker_moves in order:
        state = puzzle.free, puzzle.a, puzzle.d, attacker_moves
        assert hunt.wins(*state) == attacker_wins(puzzle, *state) == (not hunt.table.get(*state, 1))


def test_searches_that_keep_interrupting_each_other_are_exact(monkeypatch):
    monkeypatch.setattr(prover, "FIRST_TURN", 1)
    monkeypatch.setattr(prover, "FAVOUR", 1)
    for puzzle, state in questions([*RARE, *puzzles(6, 150)]):
        puzzle.flat = False
        [alone] = prover.team(puzzle, Budget(None, 41), 1)
        wins = alone.attacker_wins(*state, new_claims())
        assert wins == attacker_wins(puzzle, *state)
        if wins == state[-1]:
            for cell in [alone.move] if alone.move >= 0 else ones(puzzle.free):
                assert attacker_wins_after(cell, puzzle, *state) == wins


@pytest.mark.parametrize("thorough", [False, True])
def test_only_a_thorough_search_joins_threats_that_have_nothing_in_common(thorough):
    """After a and c, which each force a reply, e threatens both f and g."""
    puzzle = Puzzle("ab cd acef aceg /")
    forcing = Forcing(Windows(puzzle), Meter(Budget(None), 1), thorough)
    a2 = lacking(puzzle, 2, puzzle.a, puzzle.free)
    assert bool(forcing.win(puzzle.free, puzzle.a, a2, 0, 0, puzzle.free)) == thorough


def test_all_192_images_of_a_cube_share_an_entry():
    empty = start("4x4x4")
    rules, layout = empty.rules, Layout(empty)
    zones, numbers = ZoneTable(layout, 10**5), ZoneTable(layout, 10**5, False)
    assert len(rules.symmetries) == 192
    for at, images in enumerate(rules.symmetries):
        x, o = image(1 << 1 | 1 << 22, images), image(1 << 7 | 1 << 40, images)
        state = layout.state(rules.position(x, o, empty.turn), empty.turn)
        zone = 1 << layout.cells.index(rules.cells[images[9]])
        if not at:
            zones.put(*state, True, zone)
            numbers.put(*state, True, 37)
        assert (zones.get(*state, True, -1), numbers.get(*state, True, -1)) == (zone, 37)


def test_a_pairing_of_any_lines_has_a_pair_in_each():
    rng, paired, shared = Random(0), 0, 0
    for _ in range(200):
        runs = (sorted(rng.sample(range(12), rng.randint(3, 6))) for _ in range(3))
        lines = [run[at : at + 3] for run in runs for at in range(len(run) - 2)]
        empty = start(custom_rules(1, 12, [[(0, col) for col in line] for line in lines]))
        layout = Layout(empty)
        pairing, (free, a, _) = Pairing(layout), layout.state(empty, empty.turn)
        if pairing.find(a, free):
            pairs = {pairing.held[pairing.owner[cell]] for cell in ones(free ^ pairing.spare)}
            assert {pair.bit_count() for pair in pairs} == {2}
            assert sum(pairs) == free ^ pairing.spare
            assert all(any(not pair & ~window for pair in pairs) for window in layout.windows)
            paired, shared = paired + 1, shared + (len(pairs) < len(layout.windows))
    assert paired > 30 and shared > 20
