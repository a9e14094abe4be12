import pickle
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from tictactoe import IllegalMoveError, NotationError, computer, parse_position, start
from tictactoe.engine.levels import LEVELS
from tictactoe.engine.proof.minimax import best_moves

from .. import reference
from ..helpers import TESTS, after, every_position, random_game


def truth(position):
    return reference.minimax(
        reference.grid_of(position), position.turn, 3, str(position.rules) == "misere"
    )


def winners(x, o, games, rules="3x3", **options):
    players = {"X": computer(x, seed=1, **options), "O": computer(o, seed=2, **options)}
    found = Counter()
    for _ in range(games):
        position = start(rules)
        while not position.outcome:
            position = position.play(players[position.turn](position))
        found[position.outcome.winner] += 1
    return found


@pytest.mark.parametrize(("rules", "first"), [("3x3", "X"), ("misere", "O")])
def test_best_keeps_the_value_and_the_distance(rules, first):
    player = computer("best", seed=0)
    for position in every_position(rules, first):
        if not position.outcome:
            value, plies = truth(position)
            for move in {player(position), *best_moves(position)}:
                assert truth(position.play(move)) == (-value, plies and plies - 1)


def test_best_is_perfect_in_a_small_game_of_other_rules():
    player = computer("best", seed=0)
    for position in every_position("1x7k2-exact"):
        if not position.outcome:
            value, reply = (
                reference.value(reference.grid_of(each), each.turn, 2, exact=True)
                for each in (position, position.play(player(position)))
            )
            assert value == -reply


@pytest.mark.parametrize(("mark", "limit"), [("X", Fraction(191, 192)), ("O", Fraction(866, 945))])
def test_best_wins_the_most_against_random_play(mark, limit):
    @cache
    def chance(position):
        if position.outcome:
            return Fraction(position.outcome.winner == mark)
        if position.turn == mark:
            return min(chance(position.play(move)) for move in best_moves(position))
        chances = [chance(position.play(move)) for move in position.legal_moves]
        return sum(chances) / len(chances)

    assert chance(start()) == limit


@pytest.mark.parametrize(
    ("board", "moves"),
    [
        ("---/--X/OOX", {(0, 2)}),
        ("--X/-O-/X--", {(0, 1), (1, 0), (1, 2), (2, 1)}),
        ("X--/---/---", {(1, 1)}),
    ],
)
def test_positions_that_trip_other_programs(board, moves):
    assert {computer(seed=seed)(parse_position(board)) for seed in range(40)} == moves


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_wins_and_blocks_in_one(level):
    player = computer(level, seed=0)
    for position in every_position():
        grid, turn = reference.grid_of(position), position.turn
        wins, blocks = (
            [m for m in position.legal_moves if reference.lined_up(reference.put(grid, m, by), by)]
            for by in (turn, turn.other)
        )
        if len(blocks) > 1 and not wins:
            assert player(position) in blocks
        elif wins or blocks:
            assert player(position) in (wins or blocks)


def test_each_level_outscores_the_one_below():
    for weak, strong in pairwise(LEVELS):
        as_x, as_o = winners(strong, weak, 200), winners(weak, strong, 200)
        assert as_x["X"] + as_o["O"] > as_x["O"] + as_o["X"]


def test_hard_sometimes_loses():
    assert 0.05 < winners("best", "hard", 1000)["X"] / 1000 < 0.15


def test_a_player_is_picklable_and_checks_its_arguments():
    player = computer(" Easy", seed=3)
    assert pickle.loads(pickle.dumps(player))(start()) == player(start())
    with pytest.raises(NotationError, match="unknown level"):
        computer("genius")
    with pytest.raises(IllegalMoveError, match="over"):
        player(parse_position("XXX/OO-/---"))


def played(rules, x, o, length):
    position, moves = start(rules), []
    while not position.outcome and len(moves) < length:
        moves.append((x if position.turn == "X" else o)(position))
        position = position.play(moves[-1])
    return moves


def test_seeded_small_games_are_those_of_1_1_0():
    games = (TESTS / "frozen/seeded-games-1.txt").read_text("utf-8").splitlines()[1:]
    assert len(games) == 28
    for rules, x, x_seed, o, o_seed, *moves in map(str.split, games):
        players = computer(x, seed=int(x_seed)), computer(o, seed=int(o_seed))
        assert list(map(str, played(rules, *players, 12))) == moves


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("gomoku", "7,8 7,9 6,8 5,8 6,6 4,8 6,5 6,7 6,9 7,6"),
        ("ultimate", "5,4 6,5 2,6 6,2 1,6 5,0 6,0 2,0 8,1 7,5"),
        ("connect4", "5,3 5,2 4,3 4,2 3,3 2,3 5,1 4,1 3,2 3,1"),
        ("6x6k4-misere", "2,2 1,2 3,2 4,1 1,3 5,1 2,1 4,0 3,3 0,0"),
    ],
    ids=lambda text: text.split()[0],
)
def test_a_seeded_large_game_is_the_same_with_or_without_a_compiler(rules, moves):
    """CI runs this on both builds. Record the games again if the levels are meant to change."""
    players = computer("hard", seed=1, seconds=60), computer("medium", seed=2, seconds=60)
    assert " ".join(map(str, played(rules, *players, 10))) == moves


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_game_opens_in_the_middle_and_is_answered_nearby(level):
    player = computer(level, seed=0, seconds=60)
    for position, (row, col) in (start("gomoku"), (7, 7)), (after("3,11", "gomoku"), (3, 11)):
        moves = {player(position) for _ in range(5)}
        assert len(moves) > 1
        assert all(abs(move.row - row) <= 2 and abs(move.col - col) <= 2 for move in moves)
    assert sum(player(start("connect4")).col in (2, 3, 4) for _ in range(20)) >= 14


def worth(position, move):
    """1 if the move wins, -1 if it loses at once or to a reply, and else 0."""
    mark, position = position.turn, position.play(move)
    if position.outcome:
        return position.outcome.value(mark)
    replies = (position.play(reply).outcome for reply in position.legal_moves)
    return -any(outcome and outcome.winner == mark.other for outcome in replies)


@pytest.mark.parametrize("seconds", [0, 60])
@pytest.mark.parametrize("rules", ["6x5k4", "6x6k4-exact", "4x4k3-misere", "connect4", "ultimate"])
def test_on_a_large_board_a_win_or_a_loss_in_one_is_never_overlooked(rules, seconds):
    rng, tests = Random(0), 0
    for _ in range(4):
        for position in random_game(rules, rng)[-4:-1]:
            worths = {move: worth(position, move) for move in position.legal_moves}
            tests += len(set(worths.values())) > 1
            for level in "medium", "hard":
                move = computer(level, seed=tests, seconds=seconds)(position)
                assert worths[move] == max(worths.values())
    assert tests >= 3


@pytest.mark.parametrize(
    ("rules", "moves", "answers"),
    [
        ("gomoku", "7,6 6,6 7,7 8,8 7,8", "7,5 7,9"),
        ("gomoku", "7,6 6,6 7,7 8,8 7,8 5,8", "7,5 7,9"),
        ("renju", "7,6 6,6 7,7 8,8 7,8", "7,4 7,5 7,9 7,10"),
        ("connect4", "5,3 4,3 5,4", "5,2 5,5"),
    ],
)
def test_hard_stops_an_open_three_or_makes_it_a_four(rules, moves, answers):
    seconds = 60 if rules == "connect4" else 0  # only with gravity does that take a search
    player, position = computer("hard", seed=0, seconds=seconds), after(moves, rules)
    assert {str(player(position)) for _ in range(3)} <= set(answers.split())
