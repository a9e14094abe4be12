"""The opening book: its file, and the doors that it serves."""

from pathlib import Path
from random import Random

import pytest

from tictactoe import Game, TicTacToeError, analyse, computer, hint, review, solve, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.proof import book
from tictactoe.engine.solver import open_study

from .test_gravity import played

FIRST_MOVES = [-1, -1, 0, 1, 0, -1, -1]  # by column (Allen and Allis, 1988)


def layers(empty, marks):
    found = [{empty}]
    for _ in range(marks):
        found.append({each.play(move) for each in found[-1] for move in each.legal_moves})
    return found


@pytest.mark.parametrize("first", "XO")
def test_the_first_moves_are_proven_with_no_time(first):
    verdicts = analyse(start("connect4", first=first), seconds=0)
    assert [verdict.value for verdict in verdicts.values()] == FIRST_MOVES
    assert solve(start("connect4", first=first), seconds=0) == (1, (5, 3), None)


def test_every_position_of_up_to_four_marks_is_there():
    """The losses, draws and wins for each number of marks, as bitbully 0.0.79 counts them."""
    values = [[book.look_up(each).value for each in layer] for layer in layers(played(""), 4)]
    counts = [[layer.count(value) for value in (-1, 0, 1)] for layer in values]
    assert counts == [[0, 0, 1], [1, 2, 4], [10, 12, 27], [35, 58, 145], [230, 200, 690]]


def test_so_are_those_of_six():
    rng = Random(0)
    for _ in range(200):
        assert book.look_up(played(rng.choices("0123456", k=6)))


def test_each_move_keeps_its_value():
    for position in set.union(*layers(played(""), 3)):
        verdict = book.look_up(position)
        assert book.look_up(position.play(verdict.move)).value == -verdict.value


def test_a_quick_ending_keeps_its_distance():
    assert solve(played("2233"), seconds=0)[::2] == (1, 3)


def test_hint_and_review_are_proven():
    assert [(each.move, each.proven) for each in hint(played(""), seconds=0.01)[:1]] == [
        ((5, 3), True)
    ]
    game = Game("connect4")
    for move in (5, 2), (5, 0), (5, 3):
        game.play(move)
    steps = review(game, seconds=0.01).moves
    assert [(bool(step.mistake), step.proven) for step in steps[:2]] == [(True, True)] * 2


def test_best_keeps_every_value_with_no_time():
    best = computer(seconds=0)
    for position in set.union(*layers(played(""), 2)):
        assert solve(position.play(best(position))).value == -solve(position).value


def test_the_search_chooses_among_moves_as_good():
    for columns, col, taken in [("3", 6, True), ("2", 0, False), ("2", 2, True), ("2", 3, True)]:
        position = played(columns)
        move, known = position.rules.move_for(position, col), book.look_up(position)
        assert book.preferring(move, position, known).move == (move if taken else known.move)


@pytest.mark.parametrize("moves", ["333332", "3333322"])
def test_moves_beyond_the_book_are_compared_too(moves):
    position = played(moves)
    opinions = open_study(position, Budget(0), Random(0)).compare(position, position.legal_moves)
    assert set(opinions) == set(position.legal_moves)


@pytest.mark.parametrize("rules", ["6x7k5-gravity", "6x7k4", "5x7k4-gravity"])
def test_other_games_have_no_book(rules):
    assert book.look_up(start(rules)) is None


def test_the_file_is_small_and_as_it_would_be_written():
    text = book.PATH.read_text()
    assert len(text) < 1_000_000 and str(book.Book(text)) == text


def test_version_1_still_opens():
    frozen = book.Book((Path(__file__).parents[1] / "frozen/book-1.txt").read_text())
    assert frozen.get(played("")) == (1, (5, 3), None)
    assert frozen.get(played("2233")) == (1, (5, 4), 3)
    assert frozen.get(played("4433")) == (1, (5, 2), 3)
    assert frozen.get(played("3")) is None


@pytest.mark.parametrize("text", ["", "Connect Four book, version 2\n"])
def test_another_version_is_refused(text):
    with pytest.raises(TicTacToeError, match="version 1"):
        book.Book(text)
