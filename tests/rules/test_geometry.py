"""Games of other lines than k in a row, against a minimax that knows only sets of cells."""

import pickle
import random
import subprocess
import sys
from functools import cache
from itertools import combinations, permutations, product

import pytest

from tictactoe import Game, Mark, NotationError, analyse, custom_rules, read_game, rl, solve, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.search.lookahead import Lookahead
from tictactoe.game.writing import write_record
from tictactoe.rules.variant import Property
from tictactoe.rules.variants.gravity import Gravity
from tictactoe.rules.variants.inarow import InARow

from ..helpers import ENV

FANO = [{(0, (at + step) % 7) for step in (0, 1, 3)} for at in range(7)]


def torus(side, k):
    return [
        {((row + down * i) % side, (col + right * i) % side) for i in range(k)}
        for row, col in product(range(side), repeat=2)
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    ]


class Torus(InARow):
    def runs(self):
        for line in torus(self.rows, self.k):
            yield [row * self.columns + col for row, col in line]


def minimax(lines, position):
    @cache
    def value(own, other, free):
        if any(line <= other for line in lines):
            return -1
        best = -1 if free else 0
        for cell in free:
            if (best := max(best, -value(other, own | {cell}, free - {cell}))) == 1:
                break
        return best

    sides = position.turn, position.turn.other, None
    return value(*(frozenset(c for c in position.rules.cells if position[c] is s) for s in sides))


def ending(rules, free, rng):
    """A position with so many free cells, or more where every move would end the game."""
    position = start(rules)
    while len(position.legal_moves) > free:
        if not (open_ := [p for p in map(position.play, position.legal_moves) if not p.outcome]):
            break
        position = rng.choice(open_)
    return position


def assert_solved_rightly(lines, position):
    value = minimax(lines, position)
    verdict = solve(position)
    assert verdict.value == value == -minimax(lines, position.play(verdict.move))
    assert Lookahead(position, Budget(None), random.Random(0)).best().value == value


@pytest.mark.parametrize("seed", range(60))
def test_random_lines(seed):
    rng = random.Random(seed)
    rows, columns = rng.choice([(1, 7), (2, 4), (3, 3), (2, 5), (3, 4), (5, 5)])
    cells, sizes = list(product(range(rows), range(columns))), rng.choice([(1, 5), (2, 4), (3, 4)])
    lines = [set(rng.sample(cells, rng.randint(*sizes))) for _ in range(rng.randint(1, len(cells)))]
    lines += [{(r, columns - 1 - c) for r, c in line} for line in lines] * (seed % 2)
    position = ending(custom_rules(rows, columns, lines), 7, rng)
    assert_solved_rightly(lines, position)
    for move, verdict in analyse(position).items():
        assert verdict.value == -minimax(lines, position.play(move))


@pytest.mark.parametrize("rules", [Torus("torus", 5, 5, 4), custom_rules(5, 5, torus(5, 4))])
def test_a_torus_is_not_taken_for_a_flat_board(rules):
    rng, lines = random.Random(1), torus(5, 4)
    for _ in range(10):
        assert_solved_rightly(lines, ending(rules, 7, rng))
    batch, positions = rl.Batch(30, rules, seed=1), [start(rules)] * 30
    for _ in range(25):
        actions = batch.random_actions()
        positions = [p.play(divmod(int(a), 5)) for p, a in zip(positions, actions, strict=True)]
        assert batch.step(actions)[1].tolist() == [bool(p.outcome) for p in positions]
        positions = [start(rules) if p.outcome else p for p in positions]


def test_flat_is_a_fact_about_the_lines():
    plain = start("4x5k3").rules
    lines = [plain.cells_in(window) for window in plain.windows]
    assert custom_rules(4, 5, lines[::-1]).flat
    assert not custom_rules(4, 5, lines[1:]).flat
    assert not start("4x4x4").rules.flat and not start("ultimate").rules.flat


def test_a_property_goes_with_the_step_that_it_describes():
    class Boaster(Gravity):
        claims = Property.PLAIN

        def winner(self, maker):
            return Mark.X

    class Heir(Gravity):
        def playable(self, x, o, turn, state):
            return super().playable(x, o, turn, state) & ~1

    assert Boaster("boaster", 4, 4, 3).properties == Property.MARKS_STAY
    assert Heir("heir", 4, 4, 3).properties == Property.MARKS_STAY | Property.LINE_WINS
    assert len(Heir("heir", 4, 4, 3).symmetries) == 1


@pytest.mark.parametrize("seed", range(20))
def test_symmetries_are_the_orders_that_keep_the_lines(seed):
    rng = random.Random(seed)
    lines = {frozenset(rng.sample(range(6), rng.randint(2, 3))) for _ in range(rng.randint(1, 5))}
    rules = custom_rules(2, 3, [[divmod(cell, 3) for cell in line] for line in lines])
    orders = permutations(range(6))
    keeping = [list(o) for o in orders if {frozenset(o[c] for c in ln) for ln in lines} == lines]
    assert sorted(rules.symmetries) == keeping and rules.symmetries[0] == keeping[0]


def test_published_counts_of_lines_and_symmetries():
    cube = start("Qubic").rules
    assert (str(cube), len(cube.windows), len(cube.symmetries)) == ("4x4x4", 76, 192)
    places = lambda line: [(r, c // 4, c % 4) for r, c in cube.cells_in(line)]  # noqa: E731
    for a, b, c, d in map(places, set(cube.windows)):
        assert all(q - p == r - q == s - r for p, q, r, s in zip(a, b, c, d, strict=True))
    assert len(custom_rules(1, 7, FANO).symmetries) == 168


def test_custom_rules_go_wherever_a_name_goes():
    rules = custom_rules(1, 7, FANO, name="Fano plane")
    game = Game(rules, moves=[(0, 0), (0, 2), (0, 1), (0, 4), (0, 3)])
    assert (game.result.winner, game.result.line) == ("X", ((0, 0), (0, 1), (0, 3)))
    assert start(str(rules)) == game.start and read_game(write_record(game)).result == game.result
    assert rules != custom_rules(1, 7, FANO[1:], name="Fano plane")
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).play((0, 3)).outcome)"
    data = pickle.dumps(game.positions()[-2])
    said = subprocess.check_output([sys.executable, "-c", code], input=data, env=ENV)
    assert said.strip() == b"X wins"


@pytest.mark.parametrize(
    ("size", "lines", "cause"),
    [
        ((3, 3), [], "at least one line"),
        ((3, 3), [[(0, 0)], []], r"lines\[1\] is empty"),
        ((3, 3), [[(0, 3)]], r"in lines\[0\], .* off the 3x3 board"),
        ((3, 3), [[(0, -1)]], "negative"),
        ((3, 3), [[0, 1, 2]], "0 is not a pair"),
        ((3, 3), [4], "not a set of"),
        ((3, 3), None, "a list of sets"),
        ((0, 3), FANO, "1 to 32 rows"),
        ((3.0, 3), FANO, "1 to 32 rows"),
        ((9, 9), combinations(product(range(9), repeat=2), 9), "at most 15,000 cells"),
    ],
)
def test_bad_lines_are_refused(size, lines, cause):
    with pytest.raises(NotationError, match=cause):
        custom_rules(*size, lines)


@pytest.mark.parametrize("lines", ["", "0--1", "0-1, 2-3", "0-1,"])
def test_badly_written_lines_are_refused(lines):
    with pytest.raises(NotationError, match="lines like 0-1-2"):
        start(f"a:3x3:{lines}")
