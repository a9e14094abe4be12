"""Tactics, with a fixed number of nodes to think in, so that a slow machine plays the same."""

import random
import sys
import threading
from itertools import zip_longest

import pytest

from tictactoe import SearchLimitError, Verdict, parse_position, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.proof.inarow import COMPILED
from tictactoe.engine.search.lookahead import Lookahead

from ..helpers import after

BOTH = ["gomoku", "gomoku-exact"]
CORNERS = "0,0 0,14 14,0 14,14"


def think(position, nodes):
    def count(spent):
        nonlocal nodes
        if (nodes := nodes - spent) <= 0:
            raise SearchLimitError

    return Lookahead(position, Budget(None, 41, count), random.Random(0)).best()


def stones(rules, xs, os):
    pairs = zip_longest(xs.split(), os.split(), fillvalue="")
    return after(" ".join(map(" ".join, pairs)), rules)


def assert_wins(opinion, moves):
    assert isinstance(opinion, Verdict) and opinion.value == 1 and str(opinion.move) in moves


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize(
    ("xs", "os", "moves"),
    [
        pytest.param("7,5 7,6 7,7 5,8 6,8", "7,4 " + CORNERS, ["7,8"], id="four and three"),
        pytest.param(
            "7,6 7,7 5,8 6,8", CORNERS, ["7,8", "8,6", "5,9"], id="two threes, now or next"
        ),
        pytest.param(
            "7,5 7,6 7,7 4,8 5,8 6,8",
            "7,4 3,8 12,5 12,6 12,7 0,0",
            ["7,8"],
            id="two fours outrun an open three",
        ),
    ],
)
def test_gomoku_wins(rules, xs, os, moves):
    assert_wins(think(stones(rules, xs, os), 150), moves)


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize(
    ("xs", "os", "moves"),
    [
        pytest.param("7,6 7,7 7,8", "0,0 0,14", "7,5 7,9", id="open three"),
        pytest.param("7,5 7,7 7,8", "0,0 0,14", "7,4 7,6 7,9", id="split three"),
        pytest.param(
            "7,5 7,6 7,7 5,8 6,8", "7,4 0,0 0,14 14,0", "7,8 7,9 4,8 8,8", id="four and three"
        ),
    ],
)
def test_gomoku_defences(rules, xs, os, moves):
    assert str(think(stones(rules, xs, os), 200).move) in moves.split()


def test_an_overline_is_no_win():
    xs, os = "7,3 7,4 7,5 7,7 7,8 2,1", "2,2 2,3 2,4 2,5 14,14 14,0"
    assert_wins(think(stones("gomoku", xs, os), 100), ["7,6"])
    assert think(stones("gomoku-exact", xs, os), 100).move == (2, 6)


def test_an_overline_is_no_threat():
    xs, os = "7,3 7,4 7,5 7,7 7,8", "2,4 2,5 2,6 14,14"
    assert think(stones("gomoku", xs, os), 100).move == (7, 6)
    assert_wins(think(stones("gomoku-exact", xs, os), 100), ["2,3", "2,7"])


def wins_within(position, mark, plies):
    if position.outcome or not plies:
        return bool(position.outcome) and position.outcome.winner == mark
    wins = (wins_within(position.play(move), mark, plies - 1) for move in position.legal_moves)
    return any(wins) if position.turn == mark else all(wins)


@pytest.mark.parametrize(
    ("rules", "board"),
    [
        (
            "ultimate-count",
            "X----O--O/-OO-OOXXX/XO--XO--O/--OX---XX/-O--XOX-O/O-X--XXXX/OX-X-OOXX/XOO-X--OO/"
            "XOXOXOOOX",
        ),
        (
            "ultimate-count",
            "XXXOXXOOX/XOO-XX-OX/O-XO-XOO-/XXO-OOOOO/O-XXXOOXX/-OOOX-OXO/X-XOOX-O-/X-OX-X-XX/"
            "X----O-O-:board=2,2",
        ),
    ],
    ids=lambda text: text[:14],
)
def test_ultimate_finds_a_win(rules, board):
    position = parse_position(board, rules)
    opinion = think(position, 800)
    assert isinstance(opinion, Verdict) and opinion.value == 1
    assert any(wins_within(position.play(opinion.move), position.turn, n) for n in (4, 6, 8))


@pytest.mark.parametrize(
    ("rules", "board", "move"),  # `reference.value` finds that every other move loses or draws
    [
        ("5x5k3-misere", "X-O--/-X---/-XOX-/-OXOX/XOO--", "0,4"),
        ("5x5k3-misere", "--X--/X---O/O-OXX/X-XXO/--OO-", "4,0"),
        ("4x5k3-misere", "--XOX/-X---/---OX/-OO--", "3,4"),
    ],
)
def test_misere_finds_the_one_win(rules, board, move):
    assert_wins(think(parse_position(board, rules), 3000), [move])


@pytest.mark.parametrize("rules", ["ultimate", "6x6k4-misere"])
def test_a_few_nodes_beat_random_play(rules):
    """Too few to see the end from afar, so it is the guesses that win."""
    rng = random.Random(0)
    for mark in "XOXO":
        position = start(rules)
        while not position.outcome:
            safe = [move for move in position.legal_moves if not position.play(move).outcome]
            ours = position.turn == mark
            move = think(position, 60).move if ours else rng.choice(safe or position.legal_moves)
            position = position.play(move)
        assert position.outcome.winner == mark


@pytest.mark.skipif(not COMPILED, reason="needs the compiled search")
def test_other_threads_run_during_a_search():
    searching, seen = threading.Event(), []
    bystander = threading.Thread(target=lambda: seen.append(searching.wait()))
    bystander.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that the lock changes hands only where it is given up
    try:
        position = start("gomoku").play((7, 7)).play((6, 8))
        think(position, 1)  # loading the weights gives it up too
        searching.set()
        think(position, 100_000)
        assert seen
    finally:
        sys.setswitchinterval(interval)
