"""Every step of the gravity solver and of its table, checked for itself."""

from functools import partial, reduce
from itertools import product
from random import Random

import pytest

from tictactoe import parse_position, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.proof import gravity
from tictactoe.engine.proof.bounds import BoundsTable
from tictactoe.engine.proof.gravity import GravitySolver

from .. import reference
from ..helpers import every_position, random_game
from .test_gravity import minimax, samples, wins_at_once

if not hasattr(BoundsTable, "store"):
    pytest.skip("needs the solver's source: compiled code hides its steps", allow_module_level=True)

SCORES = range(-31, 32)


class CheckedSolver(GravitySolver):
    def __init__(self, rules):
        super().__init__(start(rules), Budget(None))

    def state(self, position):
        own = sum(
            self.bit(move) for move in position.rules.cells if position[move] is position.turn
        )
        taken = sum(self.bit(move) for move in position.rules.cells if position[move])
        return own, taken, self.size - position.played

    def bit(self, cell):
        return 1 << (cell[1] * (self.rows + 1) + self.rows - 1 - cell[0])

    def falls_short(self, target, position):
        own, taken, left = self.state(position)
        danger = self._threats(own ^ taken, taken)
        return self._falls_short(target, own, taken, left, danger, self._safe(taken, danger))

    def _reaches(self, target, own, taken, left, safe):
        assert safe and safe == self._safe(taken, self._threats(own ^ taken, taken))
        assert left == self.size - taken.bit_count()
        return super()._reaches(target, own, taken, left, safe)


def games(rules, count):
    rng = Random(0)
    return list(dict.fromkeys(each for _ in range(count) for each in random_game(rules, rng)))


def score(position, left):
    value, plies = minimax(position)
    return value and value * ((left - plies) // 2 + 1)


@pytest.mark.parametrize("size", ["3x4k3", "2x5k3", "2x4k4", "4x5k4"])
def test_every_target_is_reached_or_not_as_by_minimax(size):
    rules = f"{size}-gravity"
    solver = CheckedSolver(rules)
    for position in samples(rules, 11) if size == "4x5k4" else games(rules, 20):
        if not ((position.outcome and position.outcome.winner) or wins_at_once(position)):
            own, taken, left = solver.state(position)
            safe = solver._safe(taken, solver._threats(own ^ taken, taken))
            for target in range(-7, 8):
                reached = not solver.falls_short(target, position)
                if reached and safe:
                    reached = solver._reaches(target, own, taken, left, safe)
                assert reached == (score(position, left) >= target), (position, target)


@pytest.mark.parametrize("size", ["6x7k4", "6x7k5", "5x7k4", "7x7k4", "6x3k3", "31x2k4", "2x21k21"])
def test_threats_and_lines(size, monkeypatch):
    def checked(shifter, k, marks, step):
        assert (k - 1) * step < 64  # compiled, a longer shift is undefined
        return shifter(k, marks, step)

    for name in "_gaps", "_runs":
        monkeypatch.setattr(gravity, name, partial(checked, getattr(gravity, name)))
    solver = CheckedSolver(f"{size}-gravity")
    runs = reference.runs(solver.rows, solver.columns, solver.k)
    for position in games(f"{size}-gravity", 3):
        grid, (own, taken, _) = reference.grid_of(position), solver.state(position)
        needs = reference.needs(grid, position.turn.other, solver.k)
        threats = {solver.bit(cell) for cells in needs if len(cells) == 1 for cell in cells}
        assert solver._threats(own ^ taken, taken) == sum(threats)
        open_runs = [run for run in runs if all(grid[r][c] != position.turn for r, c in run)]
        assert solver._lines(solver.board ^ own) == len(open_runs)


def pairings(cells):
    if not cells:
        yield []
    for other in cells[1:]:
        for rest in pairings([cell for cell in cells[1:] if cell != other]):
            yield [(cells[0], other), *rest]


def follow_up_bound(position):
    """The most that the mover can score against the best follow-up, played out on a grid."""
    grid, mover, k = reference.grid_of(position), position.turn, position.rules.k
    needs = reference.needs(grid, mover.other, k)
    threats = {cell for cells in needs if len(cells) == 1 for cell in cells}
    choices = []  # for each column, its free cells up to where play in it may end
    for _, col in position.legal_moves:
        free = sorted((cell for cell in reference.free(grid) if cell[1] == col), reverse=True)
        stops = [at for at, cell in enumerate(free) if at and cell in threats]
        last = min([at for at in stops if free[at][0] % 2 == 0], default=len(free) - 1)
        choices.append([free[: at + 1] for at in {last, *stops[:1]}])
    best = 99
    for columns in product(*choices):
        filled = grid
        for cells in columns:
            for at, cell in enumerate(cells[::-1]):
                filled = reference.put(filled, cell, mover if at % 2 else mover.other)
        spare = len(reference.free(filled))
        for pairs in pairings([cells[0] for cells in columns if len(cells) % 2]):
            scores = []
            for taken in product(*pairs):
                end = reduce(lambda board, cell: reference.put(board, cell, mover), taken, filled)
                wins, loses = (reference.lined_up(end, mark, k) for mark in (mover, mover.other))
                scores.append(99 if wins else -(spare // 2 + 1) if loses else 0)
            best = min(best, max(scores))
    return best


def quiet_games(rules, count):
    """Positions in which neither side has a win at once to take or to block."""
    rng = Random(0)
    for _ in range(count):
        position = start(rules)
        while options := [
            after
            for after in map(position.play, position.legal_moves)
            if not after.outcome and not wins_at_once(after)
        ]:
            yield position
            position = rng.choice(options)


@pytest.mark.parametrize("size", ["4x5k4", "6x4k4", "5x5k4", "5x4k3", "6x7k4"])
def test_the_follow_up_is_judged_by_the_board_that_it_leaves(size):
    solver, bounds = CheckedSolver(f"{size}-gravity"), set()
    for position in quiet_games(f"{size}-gravity", 8):
        left = solver.size - position.played
        if left <= 20:
            bound = min(follow_up_bound(position), (left - 1) // 2)
            for target in range(-7, 8):
                assert solver.falls_short(target, position) == (target > bound), position
            assert left > 8 or score(position, left) <= bound, position
            bounds.add(bound)
    assert min(bounds) < 0


@pytest.mark.parametrize(
    "board", ["--O--/--X-O/--O-X/XOO-X/OOXXX", "-O---/-X---/-O---/-XXX-/-OOX-"]
)
def test_the_follow_up_with_threats_in_rows_of_both_kinds(board):
    position, solver = parse_position(board, "5x5k4-gravity"), CheckedSolver("5x5k4-gravity")
    for target in range(-4, 3):
        assert solver.falls_short(target, position) == (target > follow_up_bound(position))


def test_only_mirror_images_share_a_key():
    solver, boards = CheckedSolver("3x3k3-gravity"), {}
    for position in every_position("3x3k3-gravity"):
        grid = reference.grid_of(position)
        least = min(grid, tuple(row[::-1] for row in grid))
        assert boards.setdefault(solver._key(*solver.state(position)), least) == least
    assert len(boards) == len(set(boards.values()))


class Unscrambled(BoundsTable):
    def _scramble(self, key):
        return key


def bounds(table, key):
    return (
        max((score for score in SCORES if table.at_least(key, score)), default=None),
        min((score for score in SCORES if table.at_most(key, score)), default=None),
    )


@pytest.mark.parametrize("key", [0, 4095, 2**64 - 1])
@pytest.mark.parametrize(("low", "high"), [(-30, -30), (-1, 4), (30, 30)])
@pytest.mark.parametrize("order", [1, -1])
def test_an_entry_keeps_both_bounds(key, low, high, order):
    table = Unscrambled(0)
    assert bounds(table, key) == (None, None)
    for target, reached in [(low - 1, True), *[(low, True), (high + 1, False)][::order]]:
        table.store(key, target, reached)
    assert bounds(table, key) == (low, high)


def test_an_entry_answers_for_no_other_key_as_the_table_grows():
    table = Unscrambled(1 << 17)
    table.store(1 << 40, 3, True)
    for key in range(1, 30_000):
        table.store(key << 20 | 7, 0, False)
    assert 1 << 16 < 8 * len(table.entries) <= 1 << 17
    assert bounds(table, 1 << 40) == (3, None)
    assert {bounds(table, (1 << 40) ^ (1 << bit)) for bit in range(64)} == {(None, None)}


def test_scrambling_keeps_keys_apart():
    """So many keys would collide about five times in 32 bits."""
    rng, table = Random(0), BoundsTable(0)
    keys = {rng.getrandbits(64) for _ in range(200_000)}
    scrambled = set(map(table._scramble, keys))
    assert len(scrambled) == len(keys) and max(scrambled) < 2**64
