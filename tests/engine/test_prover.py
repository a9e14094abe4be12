"""The zone prover in the middle of a game, where its shortcuts come into play."""

import random
import threading
from fractions import Fraction
from functools import cache
from math import factorial

import pytest

from tictactoe import SearchLimitError, Verdict, parse_position, solve, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.proof import inarow, minimax, team
from tictactoe.engine.proof.inarow import InARowSolver, fits

from .. import reference
from ..helpers import every_position, random_game


def truth(position):
    return reference.midgame_value(reference.grid_of(position), position.turn, position.rules.k)


def proof(position):
    """The verdict, and the nodes searched for it."""
    solver = InARowSolver(position, Budget(None))
    return solver.verdict(position), solver.provers[0].meter.nodes


def middles(rules, free):
    rng = random.Random(rules)
    for _ in range(2000):
        position = start(rules, first=rng.choice("XO"))
        while len(position.legal_moves) > free:
            position = position.play(rng.choice(position.legal_moves))
        if not position.outcome:
            yield position


def test_a_counter_threat_does_not_save_the_draw():
    """A win, though a draw to a prover that leaves its zones unguarded."""
    position = parse_position("OX---/XO--O/-----/-----/---X-", "5x5k4")
    verdict, nodes = proof(position)
    assert verdict.value == 1 and nodes > 0
    assert truth(position.play(verdict.move)) == -1


@pytest.mark.parametrize(
    ("board", "value"),
    [("O----/-----/---O-/X---X/---XO", 0), ("-XOOO/---X-/-X---/--O--/--XX-", -1)],
)
def test_positions_that_a_wrong_shortcut_misjudges(board, value):
    position = parse_position(board, "5x5k4")
    assert proof(position)[0].value == value


@pytest.mark.parametrize(("rules", "free"), [("5x5k4", 14), ("6x5k4", 14), ("4x7k4", 14)])
def test_against_minimax(rules, free):
    searched = []
    for position in middles(rules, free):
        verdict, nodes = proof(position)
        if nodes >= 10:
            assert verdict.value == truth(position) == -truth(position.play(verdict.move)), position
            searched.append(verdict.value)
        if len(searched) == 25:
            break
    assert len(searched) == 25 and len(set(searched)) > 1


@pytest.mark.parametrize("rules", ["2x5k1", "3x3", "3x4k3", "3x4k4", "2x6k3"])
def test_one_solver_follows_whole_games(rules):
    solver, rng = InARowSolver(start(rules), Budget(None)), random.Random(0)
    for position in [each for _ in range(25) for each in random_game(rules, rng)]:
        for verdict in solver.verdict(position), solve(position):
            assert verdict.value == truth(position), position
            assert position.outcome or verdict.value == -truth(position.play(verdict.move))


@pytest.mark.parametrize("rules", ["1x2k2-exact", "2x3k2-misere", "3x3k3-gravity", "1x7k2-exact"])
def test_small_games_of_other_rules(rules):
    @cache
    def value(position):
        if position.outcome:
            return position.outcome.value(position.turn)
        return max(-value(position.play(move)) for move in position.legal_moves)

    for position in every_position(rules):
        assert solve(position).value == value(position), position


@pytest.mark.parametrize("rules", ["2x3k2", "2x3k2-misere"])
def test_the_chances_of_perfect_play_against_random_play(rules):
    def chance(position, mark):
        if position.outcome:
            return Fraction(position.outcome.winner == mark)
        moves = minimax.best_moves(position) if position.turn == mark else position.legal_moves
        return sum(chance(position.play(move), mark) for move in moves) / len(moves)

    position = start(rules)
    tree = minimax.Tree(position.rules)
    _, *chances = tree.node(0, 0)
    assert set(tree.nodes) == {
        (p.marks(p.turn), p.marks(p.turn.other)) for p in every_position(rules)
    }
    assert chances == [chance(position, mark) * factorial(6) for mark in "XO"]


@pytest.mark.parametrize(
    ("rules", "narrow"), [("8x16k8", True), ("10x13k10", False), ("9x9k5", False)]
)
def test_compiled_code_gets_only_what_its_sets_hold(rules, narrow, monkeypatch):
    """128 cells, 130 cells and 140 windows."""
    monkeypatch.setattr(inarow, "COMPILED", True)
    monkeypatch.setattr(inarow, "fixed_width", inarow.any_width)
    assert inarow.runs_compiled(start(rules)) == narrow


@pytest.mark.parametrize(
    ("rules", "narrow"), [("8x8k8", True), ("5x13k13", False), ("6x6k4", True), ("7x7k4", False)]
)
def test_play_turns_to_the_prover_only_on_narrow_boards(rules, narrow):
    """64 cells, 65 cells, 54 windows and 88 windows."""
    assert fits(start(rules)) == narrow


@pytest.mark.parametrize("rules", ["8x9k5", "8x16k8", "9x9k5"])
def test_endings_in_the_layout_of_a_wide_board(rules):
    """116 windows, 128 cells, 140 windows: more than one word, all of two, and more than two."""
    solver, rng, values = InARowSolver(start(rules), Budget(None)), random.Random(0), set()
    for _ in range(12):
        position = quiet_ending(rules, 10, rng)
        verdict = solver.verdict(position)
        assert verdict.value == truth(position) == -truth(position.play(verdict.move)), position
        values.add(verdict.value)
    assert len(values) > 1


def quiet_ending(rules, free, rng):
    """Both sides fill the board, and keep clear of one window each and of wins in one."""
    while True:
        position = start(rules)
        saved = dict(zip("XO", rng.sample(position.rules.windows, 2), strict=True))
        while len(position.legal_moves) > free:
            own, other = position.marks(position.turn), position.marks(position.turn.other)
            for move in rng.sample(position.legal_moves, len(position.legal_moves)):
                cell = 1 << position.rules.number(move)
                if not cell & saved[position.turn.other] and all(
                    window & other or (window & ~own).bit_count() > 2
                    for window in position.rules.windows_through[position.rules.number(move)]
                ):
                    position = position.play(move)
                    break
            else:
                break
        else:
            return position


@pytest.mark.parametrize(("rules", "value"), [("5x5k4", 0), ("6x5k4", 1), ("7x6k5", 0)])
def test_a_team_proves_the_published_values(rules, value, monkeypatch):
    monkeypatch.setattr(team, "HEAD_START", 0)
    position, budget, threads = start(rules), Budget(None), threading.active_count()
    solver = InARowSolver(position, budget)
    solver.provers = (inarow.fixed_width or inarow.any_width).team(solver.layout, budget, 3)
    verdict = solver.verdict(position)
    assert verdict.value == value == -solver.verdict(position.play(verdict.move)).value
    assert threading.active_count() == threads


def test_the_first_of_a_team_to_finish_stops_the_rest(monkeypatch):
    def search(member):
        while member != "quick":
            budget.spend(0)
        return member

    monkeypatch.setattr(team, "HEAD_START", 0)
    budget = Budget(None)
    assert team.race(search, ["slow", "quick", "slow"], budget) == "quick"
    budget.restart(0.01)
    with pytest.raises(SearchLimitError):
        team.race(search, ["slow", "slow"], budget)


def test_a_preferred_move_is_kept_only_if_it_holds_the_draw():
    kept = set()
    for position in middles("5x5k4", 11):
        if truth(position) == 0:
            solver = InARowSolver(position, Budget(None))
            for move in position.legal_moves:
                holds, verdict = truth(position.play(move)) == 0, solver.verdict(position, move)
                assert verdict.value == truth(position.play(verdict.move)) == 0
                assert (verdict.move == move) == holds
                kept.add((position, holds))
        if len(kept) > 25:
            break
    assert {holds for _, holds in kept} == {True, False}


def test_the_last_two_moves_are_counted():
    assert solve(parse_position("XX--/OO--/----", "3x4k3")) == Verdict(1, (0, 2), 1)
    assert solve(parse_position("-XX-/----/O---", "3x4k3")) in [(-1, (0, c), 2) for c in (0, 3)]


def test_the_quick_reference_is_plain_minimax():
    for position, _ in zip(middles("5x5k4", 7), range(30), strict=False):
        assert truth(position) == reference.value(reference.grid_of(position), position.turn, 4)


@pytest.mark.parametrize("rules", ["7x7k5", "5x5k4"])
def test_compiled_code_searches_the_same_nodes_as_its_source(rules, monkeypatch):
    """In C, a shift or a division can mean something else, and cost time but no answer."""
    if not inarow.COMPILED:
        pytest.skip("needs the compiled prover")
    compiled = proof(start(rules))
    monkeypatch.setattr(inarow, "COMPILED", False)
    assert proof(start(rules)) == compiled
