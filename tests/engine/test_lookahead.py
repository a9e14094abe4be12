"""From the search's scores to verdicts, with the distances that those claim."""

import random

import pytest

from tictactoe import Verdict, computer, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.search.board import WIN
from tictactoe.engine.search.lookahead import Lookahead, board_for
from tictactoe.rules.variant import Property

from ..helpers import random_game
from .test_solver import minimax


def plies(position):
    """To the end of a decided game, under best play."""
    if position.outcome:
        return 0
    value = minimax(position)
    after = [plies(p) for p in map(position.play, position.legal_moves) if minimax(p) == -value]
    return 1 + (min(after) if value > 0 else max(after))


@pytest.mark.usefixtures("node_clock")
@pytest.mark.parametrize("rules", ["3x3", "misere", "3x4k3-gravity", "2x5k3-exact"])
def test_every_verdict_and_its_distance(rules):
    rng, distances = random.Random(0), set()
    for position in (each for _ in range(12) for each in random_game(rules, rng)[3:-1]):
        for nodes in 0, 5, 10**6:
            best = Lookahead(position, Budget(nodes, 41), rng).best()
            each = Lookahead(position, Budget(nodes, 41), rng).each_move(position.legal_moves)
            assert not isinstance(best, Verdict) or best.value == minimax(position)
            for verdict in (v for v in [best, *each.values()] if isinstance(v, Verdict)):
                after = position.play(verdict.move)
                assert verdict.value == -minimax(after)
                assert verdict.plies is None or (
                    verdict.value and verdict.plies == 1 + plies(after)
                )
                distances.add(verdict.plies)
    assert distances > {None}


@pytest.mark.parametrize(
    ("rules", "board", "needs"),
    [
        ("gomoku", "LineBoard", "MARKS_STAY ANY_FREE_CELL LINE_WINS"),
        ("gomoku-exact", "LineBoard", "MARKS_STAY ANY_FREE_CELL EXACT_LINE_WINS"),
        ("misere", "MisereBoard", "MARKS_STAY ANY_FREE_CELL LINE_LOSES"),
        ("renju", "FoulBoard", "MARKS_STAY STARTER_FOULS"),
        ("ultimate", "UltimateBoard", "MARKS_STAY SMALL_BOARDS"),
        ("connect4", "GravityBoard", "MARKS_STAY MARKS_FALL LINE_WINS"),
        ("4x4x4", "WindowBoard", "MARKS_STAY ANY_FREE_CELL LINE_WINS"),
    ],
)
def test_a_fast_board_serves_only_rules_with_all_that_it_needs(rules, board, needs, monkeypatch):
    rules = start(rules).rules
    declared = rules.properties
    assert board_for(rules).__name__ == board
    for need in needs.split():
        monkeypatch.setattr(rules, "properties", declared & ~Property[need])
        assert board_for(rules).__name__ == "GenericBoard"


def test_a_longer_win_claims_no_distance_since_a_shorter_may_exist():
    search = Lookahead(start("4x4k3"), Budget(0, 41), random.Random(0))
    distances = [search._opinion((0, 0), WIN - plies, True).plies for plies in (1, 2, 3, 4)]
    assert distances == [1, 2, None, None]


def test_in_a_drawn_ending_best_keeps_the_draw_and_leaves_the_most_ways_to_lose():
    def losing_share(position):
        values = [minimax(position.play(move)) for move in position.legal_moves]
        return values.count(1) / len(values) if values else -1

    rng, choices = random.Random(0), 0
    while choices < 2:
        position = random_game("ultimate", rng)[-6]
        free = sum(not position[cell] for cell in position.rules.cells)
        if free > 20 or len(position.legal_moves) > 9 or minimax(position):
            continue
        after = {move: position.play(move) for move in position.legal_moves}
        shares = {move: losing_share(each) for move, each in after.items() if not minimax(each)}
        assert shares[computer(seconds=60)(position)] == max(shares.values())
        choices += len(set(shares.values())) > 1


def test_threads_that_share_a_table_prove_what_one_does(monkeypatch):
    monkeypatch.setattr("tictactoe.engine.proof.team.HEAD_START", 0)
    rng = random.Random(0)
    for position in (each for _ in range(8) for each in random_game("3x4k3", rng)[3:-1]):
        best = Lookahead(position, Budget(None, 41), rng).best_in_threads(3)
        assert isinstance(best, Verdict)
        assert best.value == minimax(position) == -minimax(position.play(best.move))
