"""However little time there is, hints and reviews say only what is so."""

import random
from functools import cache
from itertools import pairwise

import pytest

from tictactoe import Verdict, hint, start
from tictactoe.coach.retrospect import LONGEST, STRETCH, Retrospect
from tictactoe.coach.review import review
from tictactoe.engine.budget import Budget
from tictactoe.engine.large import LargeGame
from tictactoe.engine.questions import advise, defence
from tictactoe.engine.solver import open_study
from tictactoe.engine.verdict import Estimate
from tictactoe.game.history import Game
from tictactoe.game.record import read_record

from ..helpers import after
from . import test_reasons
from .test_review import value

pytestmark = pytest.mark.usefixtures("node_clock")
safe, wins = cache(test_reasons.safe), cache(test_reasons.wins)
BUDGETS = [*range(6), 10, 25, 100]  # nodes
RULES = ["3x4k3", "4x4k4", "4x5k4-gravity", "4x4k3-misere", "3x5k3-exact", "ultimate"]
ONLY_SAFE_MOVE = (
    "5,5 5,1 5,4 5,6 5,3 5,2 5,0 4,4 4,5 3,5 4,2 4,1 4,3 3,2 3,4 3,1 2,1 2,2 3,3 2,3 4,6 1,3 4,0 "
    "2,4 2,5 1,4"
)


def ending(rules, rng):
    """The last moves of a game in which each side takes a win, and blocks most threats."""
    game = Game(start(rules))
    while not game.result:
        careful = rules != "ultimate" and rng.random() < 0.8 and safe(game.position)
        game.play(rng.choice(careful or game.legal_moves))
    return Game(game.positions()[-8:][0], moves=game.moves[-7:])


def open_cells(position):
    return len(position.rules.position(position.x, position.o, position.turn).legal_moves)


@cache
def endings(rules):
    rng, found = random.Random(rules), []
    while len(found) < (1 if rules == "ultimate" else 4):
        if open_cells((game := ending(rules, rng)).start) <= 11:
            found.append(game)
    return found


def assert_true(position, opinion):
    if isinstance(opinion, Verdict) and not position.outcome:
        assert opinion.value == value(position) == -value(position.play(opinion.move)), position
    elif not position.outcome:
        assert opinion.move in safe(position) and not wins(position), position


@pytest.mark.parametrize("rules", RULES)
def test_a_review_on_every_small_budget(rules):
    for game in endings(rules):
        for nodes in BUDGETS:
            for at, opinion in Retrospect(game, nodes).opinions.items():
                assert_true(game.positions()[at], opinion)
            found = review(game, seconds=nodes)
            for step in (step for step in found.moves if step.mistake):
                position, better = step.position, step.better
                assert better != step.move and better in safe(position)
                if step.proven:
                    assert value(position.play(better)) < value(position.play(step.move))
            if point := found.turning_point:
                assert point.mistake and value(point.position.play(point.move)) == 1


@pytest.mark.parametrize("rules", RULES)
def test_advice_on_every_small_budget(rules):
    for position in endings(rules)[0].positions()[1:-1:2]:
        for nodes in BUDGETS:
            found = hint(position, seconds=nodes)
            assert tuple(sorted(each.move for each in found)) == position.legal_moves
            assert all(a.value >= b.value for a, b in pairwise(found))
            for each in found:
                assert not each.proven or each.value == -value(position.play(each.move))
            assert found[0].move in (wins(position) or safe(position) or position.legal_moves)


@pytest.mark.parametrize("nodes", [0, 1, 3, 10, 30])
def test_a_proof_goes_back_through_the_only_safe_move(nodes):
    point = review(
        read_record(ONLY_SAFE_MOVE, start("connect4").rules), seconds=nodes
    ).turning_point
    assert not point or point.better in set(safe(point.position)) - {point.move}


def test_a_long_game_is_looked_at_only_as_far_as_the_time_goes(node_clock):
    rng, game = random.Random(0), Game(start("12x12k7"))
    while not game.result:
        game.play(rng.choice(game.legal_moves))
    steps, _, summary, leads, *_ = vars(review(game, seconds=1)).values()
    assert len(steps) > 4 * STRETCH and node_clock[0] < 2 * LONGEST + 128 * STRETCH
    assert (steps[0].comment, leads[0]) == ("There was no time to look at it.", None)
    assert leads[-1] is not None and "There was no time for the first" in summary


def guessing(position):
    """A study that has only a guess for this position, so a defence must try each move."""
    study = open_study(position, Budget(10**9))
    judge = study.judge
    study.judge = lambda each: Estimate(0, safe(each)[-1]) if each == position else judge(each)
    return study


def test_no_guess_outranks_a_proof_of_the_position(monkeypatch):
    def hopeful(_, position, moves):
        return {move: Estimate(0.5, move) for move in moves}

    monkeypatch.setattr(LargeGame, "compare", hopeful)
    for moves, worth in ("1,1 0,0 1,2", -1), ("0,0 1,1 0,1 0,2 2,0 1,0 1,2 2,2 0,3", 0):
        position = after(moves, "3x4k3" if worth else "3x4k4")
        opinions = [opinion for opinion, _ in advise(position, 10**6)]
        assert value(position) == worth == max(each.value for each in opinions)
        assert all(isinstance(each, Verdict) for each in opinions[: None if worth else 1])


def test_a_defence_with_no_time_does_not_call_the_position_hopeless():
    position = start("ultimate")
    assert defence(open_study(position, Budget(0)), position).value > -0.3


def test_a_defence_move_by_move():
    proven = set()
    games = (game for rules in RULES[:-1] for game in endings(rules))
    for position in (each for game in games for each in game.positions()[:-1]):
        if safe(position) and not wins(position):
            assert_true(position, opinion := defence(guessing(position), position))
            assert value(position.play(opinion.move)) < 1 or value(position) == -1
            proven.add(opinion.value if isinstance(opinion, Verdict) else None)
    assert proven == {1, -1, None}
