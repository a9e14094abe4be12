import json
import random
import signal
import subprocess
import time
from functools import cache
from itertools import islice

import pytest

from tictactoe import SearchLimitError, Verdict, analyse, solve, start
from tictactoe.arena import match
from tictactoe.engine.budget import Budget
from tictactoe.engine.proof import retrograde
from tictactoe.engine.proof.inarow import InARowSolver
from tictactoe.engine.search.alphabeta import Search
from tictactoe.engine.search.genericboard import GenericBoard
from tictactoe.engine.search.lookahead import Lookahead
from tictactoe.engine.search.transpositions import Table
from tictactoe.engine.verdict import Estimate, is_proven

from .. import reference
from ..helpers import COMMAND, ENV, TESTS, after, every_position, judge, run, survey

SHAPES = ["3x4k3", "4x4k3", "4x4k4", "2x8k3", "1x12k3", "5x4k4", "5x5k4", "6x5k4"]
EXACT = ["1x11k3-exact", "1x10k2-exact", "3x6k3-exact", "4x5k3-exact", "2x7k3-exact"]


def truth(position):
    name, grid = str(position.rules), reference.grid_of(position)
    return reference.value(grid, position.turn, position.rules.k, "misere" in name, "exact" in name)


@cache
def minimax(position):
    """For ultimate. It rests only on the rules, which are checked against OpenSpiel."""
    if position.outcome:
        return position.outcome.value(position.turn)
    best = -1
    for move in position.legal_moves:
        if (best := max(best, -minimax(position.play(move)))) == 1:
            break
    return best


def endings(rules, count, most_free=7):
    """Late positions with no win in one, from games in which nobody ends it early."""
    rng = random.Random(rules)
    for _ in range(100 * count):
        position, free = start(rules), rng.randint(4, most_free)
        while position and len(open_cells(position)) > free:
            moves = rng.sample(position.legal_moves, len(position.legal_moves))
            position = next((each for each in map(position.play, moves) if not each.outcome), None)
        if position and not any(wins_at_once(position, move) for move in position.legal_moves):
            yield position
            if not (count := count - 1):
                return
    pytest.fail(f"too few close endings of {rules}")


def open_cells(position):
    if not position.state:
        return position.legal_moves
    return position.rules.position(position.x, position.o, position.turn).legal_moves


def wins_at_once(position, move):
    outcome = position.play(move).outcome
    return outcome and outcome.winner == position.turn


def assert_true(position, verdict, truth=truth):
    assert isinstance(verdict, Verdict), position
    assert verdict.value == truth(position) == -truth(position.play(verdict.move)), position


def search(position):
    return Lookahead(position, Budget(None, 41), random.Random(0)).best()


@pytest.mark.parametrize("rules", [*SHAPES, *EXACT, "4x4k3-misere", "4x4k4-misere", "3x5k3-misere"])
def test_against_minimax(rules):
    for position in endings(rules, 15):
        assert_true(position, solve(position))
        assert_true(position, search(position))


@pytest.mark.parametrize("rules", EXACT)
def test_where_an_overline_changes_the_value(rules):
    def changed(position):
        grid = reference.grid_of(position)
        return truth(position) != reference.value(grid, position.turn, position.rules.k)

    for position in islice(filter(changed, endings(rules, 1000, 6)), 8):
        assert_true(position, solve(position))
        assert_true(position, search(position))


@pytest.mark.parametrize("rules", ["4x4k3", "3x4k3-misere", *EXACT])
def test_the_generic_board_against_minimax(rules):
    for position in endings(rules, 15):
        board = GenericBoard(position, random.Random(0))
        generic = Search(board, Budget(None), Table(1024))
        generic.deepen()
        value = (generic.score > 0) - (generic.score < 0)
        assert generic.proven
        assert_true(position, Verdict(value, board.cells[generic.move], None))


@pytest.mark.parametrize("rules", ["ultimate", "ultimate-count"])
def test_ultimate_endings_against_minimax(rules):
    for position in endings(rules, 12, 10):
        assert_true(position, solve(position), minimax)
    minimax.cache_clear()


@pytest.mark.parametrize("rules", ["4x4k3", "5x4k4", "3x4k3-misere", "3x6k3-exact"])
def test_every_move_against_minimax(rules):
    for position in endings(rules, 8):
        values = {move: -truth(position.play(move)) for move in position.legal_moves}
        assert {move: each.value for move, each in analyse(position).items()} == values
        assert {move: each.value for move, each in survey(position, 60).items()} == values
        assert_true(position, judge(position, 60))


@pytest.mark.parametrize("rules", ["3x3", "misere"])
def test_both_small_solvers_find_the_value_and_the_distance(rules):
    for position in random.Random(0).sample(every_position(rules), 400):
        grid, misere = reference.grid_of(position), rules == "misere"
        for verdict in solve(position), retrograde.look_up(position, Budget(None)):
            assert verdict[::2] == reference.minimax(grid, position.turn, 3, misere)
        assert position.outcome or survey(position, 1) == analyse(position)


@pytest.mark.parametrize(
    ("rules", "value"),
    [(rules, 0) for rules in ["4x4k4", "5x4k4", "5x5k4", "5x5k5", "6x6k5", "7x6k5", "misere"]]
    + [(rules, 1) for rules in ["4x3k3", "4x4k3", "6x5k4", "6x6k4", "9x9k4"]],
)
def test_published_values(rules, value):
    assert solve(start(rules)).value == value


def test_a_wide_board_is_proven_drawn():
    position = start("9x9k9")  # 20 lines of 9 cells: a potential far below 1/2
    verdict = solve(position)
    assert (verdict.value, verdict.plies) == (0, None) and verdict.move in position.legal_moves


@pytest.mark.parametrize(("reply", "value"), [("8,8", 1), ("4,5", 1), ("", -1)])
def test_a_wide_board_is_not_drawn_by_default(reply, value):
    """Over 128 windows, and two open pairs, of which O can stop only one."""
    position = after(f"4,3 0,0 4,4 0,8 5,4 {reply}", "9x9k4")
    assert InARowSolver(position, Budget(None)).verdict(position).value == value


def test_a_full_table_loses_entries_and_the_answer_stays():
    position, budget = start("5x5k4"), Budget(None)
    budget.bytes = 3_000
    assert InARowSolver(position, budget).verdict(position).value == 0


def test_gomoku_threats():
    open_three = after("7,7 0,0 7,8 0,14 7,6", "gomoku")
    assert solve(open_three.play((14, 0))).value == 1
    assert not isinstance(judge(start("gomoku"), 0.05), Verdict)


def test_unknown_rather_than_a_guess():
    with pytest.raises(SearchLimitError):
        analyse(start("8x8k5"), seconds=0.05)
    done = run("solve", "--rules", "ultimate", "--seconds", 0.1, "--json")
    assert done.returncode == 1 and json.loads(done.stdout)["value"] is None
    assert "X wins with best play" in run("solve", "--rules", "4x4k3").stdout


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="needs POSIX signals")
@pytest.mark.parametrize("rules", ["7x7k4-misere", "8x9k5"])
def test_ctrl_c_stops_the_solver(rules):
    words = [*COMMAND, "solve", "--rules", rules, "--jobs", "3"]
    with subprocess.Popen(words, env=ENV, cwd=TESTS, stderr=subprocess.PIPE) as process:
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_levels_stay_in_order_on_a_larger_board():
    for strong, weak in [("easy", "random"), ("hard", "easy")]:
        assert match(strong, weak, 8, rules="7x7k4", seed=1, seconds=2).score > 0.5


def test_an_even_estimate_is_no_proven_draw():
    assert is_proven(Verdict(0, None, None), 0) and not is_proven(Estimate(0.0, (0, 0)), 0)
