"""The gravity solver and the search's gravity board, against plain minimax."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest

from tictactoe import SearchLimitError, analyse, computer, solve, start
from tictactoe.engine.budget import OVERHEAD, Budget
from tictactoe.engine.proof.gravity import GravitySolver, suits
from tictactoe.engine.search.lookahead import Lookahead
from tictactoe.engine.verdict import Verdict

from ..helpers import random_game

# Rules, and the cells left free. 7x8 fills a word, and the wide ones are too big for one.
FITTING = [("connect4", 11), ("connect4", 12), ("4x5k4-gravity", 11), ("5x4k3-gravity", 11)]
FITTING += [("5x6k5-gravity", 9), ("7x8k4-gravity", 9), ("2x9k3-gravity", 9)]
WIDE = [("8x8k5-gravity", 9), ("6x10k5-gravity", 9)]

# Columns played, from 0; then the value and the plies, as bitbully 0.0.79 gives them.
KNOWN = [
    ("200332435111246", 1, 15),
    ("32436615166160523565", 1, 19),
    ("360331615063020004", -1, 22),
    ("0250061011411460", -1, 14),
    ("043006125140230566455422", 0, None),
    ("4133450015656441465566", 0, None),
]


@cache
def minimax(position):
    """The value for the side to move, and the plies to the end unless it is a draw."""
    if position.outcome:
        return (-1, 0) if position.outcome.winner else (0, None)
    if wins_at_once(position):
        return 1, 1
    results = [after(position, move) for move in position.legal_moves]
    return max(results, key=lambda result: (result[0], -result[0] * (result[1] or 0)))


def after(position, move):
    value, plies = minimax(position.play(move))
    return -value, plies + 1 if value else None


@cache
def samples(rules, free):
    """Positions that last five plies or more, with at least one win or loss among them."""
    rng, found = Random(free), []
    while len(found) < 4:
        position = start(rules, first=rng.choice("XO"))
        while len(position.rules.cells) - position.played > free:
            moves = rng.sample(position.legal_moves, len(position.legal_moves))
            children = map(position.play, moves)
            position = next((child for child in children if not wins_at_once(child)), None)
            if position is None:
                break
        else:
            value, plies = minimax(position)
            if plies >= 5 if value else len(found) < 3:
                found.append(position)
    return found


def wins_at_once(position):
    outcomes = (position.play(move).outcome for move in position.legal_moves)
    return any(outcome and outcome.winner for outcome in outcomes)


def played(columns):
    position = start("connect4")
    for col in columns:
        [move] = [move for move in position.legal_moves if move.col == int(col)]
        position = position.play(move)
    return position


class Rationed(Budget):
    """Runs out after so many nodes, whatever the machine's speed."""

    def __init__(self, nodes):
        super().__init__(None)
        self.nodes = nodes

    def spend(self, nodes):
        self.nodes -= nodes
        if self.nodes < 0:
            raise SearchLimitError("out of nodes")


@pytest.mark.parametrize(("rules", "free"), FITTING)
def test_solver_gives_every_moves_value_and_distance(rules, free):
    for position in samples(rules, free):
        verdict = solve(position)
        assert (verdict.value, verdict.plies) == minimax(position) == after(position, verdict.move)
        for move, verdict in analyse(position).items():
            assert (verdict.value, verdict.plies) == after(position, move)


@pytest.mark.parametrize("size", ["3x4k3", "4x3k3", "2x5k3", "5x2k3", "1x7k3", "3x3k2", "2x4k4"])
def test_one_solver_follows_whole_games(size):
    rules, rng = f"{size}-gravity", Random(0)
    solver = GravitySolver(start(rules), Budget(None))
    for position in [each for _ in range(20) for each in random_game(rules, rng)]:
        preferred = position.legal_moves and rng.choice(position.legal_moves)
        verdict, (value, plies) = solver.verdict(position, preferred), minimax(position)
        assert (verdict.value, verdict.plies) == (value, plies), position
        assert position.outcome or after(position, verdict.move) == (value, plies), position
        brief = solver.verdict(position, distance=False)
        assert brief.value == value and brief.plies in (None, plies), position
        assert position.outcome or after(position, brief.move)[0] == value, position


@pytest.mark.parametrize(("rules", "free"), FITTING + WIDE)
def test_search_proves_the_value(rules, free):
    for position in samples(rules, free):
        verdict = Lookahead(position, Budget(None), Random(0)).best()
        assert isinstance(verdict, Verdict)
        assert verdict.value == minimax(position)[0] == after(position, verdict.move)[0]


@pytest.mark.parametrize(("rules", "free"), WIDE)
def test_a_board_too_big_for_a_word_is_still_solved(rules, free):
    for position in samples(rules, free):
        assert solve(position).value == minimax(position)[0]


def test_preferred_move_is_taken_only_if_it_is_as_good():
    for position in [position for case in FITTING for position in samples(*case)]:
        solver, best = GravitySolver(position, Budget(None)), minimax(position)
        for move in position.legal_moves:
            chosen = solver.verdict(position, move).move
            assert after(position, chosen) == best
            if best[0] <= 0 and after(position, move) == best:
                assert chosen == move


@pytest.mark.parametrize("megabytes", [OVERHEAD, 512], ids=["smallest table", "growing table"])
@pytest.mark.parametrize(("columns", "value", "plies"), KNOWN)
def test_known_positions(columns, value, plies, megabytes):
    position = played(columns)
    verdict = GravitySolver(position, Budget(None, megabytes)).verdict(position)
    assert (verdict.value, verdict.plies) == (value, plies)


@pytest.mark.parametrize("rules", ["4x4k4-gravity", "4x5k4-gravity", "5x3k4-gravity"])
def test_known_draws(rules):
    assert solve(start(rules)).value == 0


@pytest.mark.parametrize(
    ("rules", "suited"), [("7x8k4-gravity", True), ("4x13k4-gravity", False), ("4x4k4", False)]
)
def test_solver_takes_only_falling_marks_that_fit_a_word(rules, suited):
    assert suits(start(rules).rules) == suited


def test_solver_out_of_time_tells_the_truth_or_nothing():
    rng = Random(0)
    for position in {each for _ in range(40) for each in random_game("3x4k3-gravity", rng)[4:-1]}:
        for nodes in range(12):
            with suppress(SearchLimitError):
                verdict = GravitySolver(position, Rationed(nodes)).verdict(position)
                assert verdict.value == minimax(position)[0] == after(position, verdict.move)[0]


def test_solver_resumes_and_gives_the_value_before_the_distance():
    columns, value, plies = KNOWN[0]
    position, budget = played(columns), Rationed(0)
    solver, seen = GravitySolver(position, budget), []
    while (value, plies) not in seen:
        budget.nodes = 200
        try:
            verdict = solver.verdict(position)
        except SearchLimitError:
            seen.append(None)
        else:
            seen.append((verdict.value, verdict.plies))
            assert solver_value(position.play(verdict.move)) == -value
        assert len(seen) < 500
    assert list(dict.fromkeys(seen)) == [None, (value, None), (value, plies)]


@cache
def solver_value(position):
    return solve(position).value


@pytest.mark.parametrize(("stronger", "weaker"), [("hard", "easy"), ("easy", "random")])
def test_a_level_beats_a_lower_one(stronger, weaker):
    wins = 0
    for seed in range(4):
        position = start("connect4", first="XO"[seed % 2])
        x, o = (computer(level, seed=seed, seconds=60) for level in (stronger, weaker))
        while not position.outcome:
            position = position.play((x if position.turn == "X" else o)(position))
        wins += position.outcome.winner == "X"
    assert wins == 4
