"""Game, as a programmer uses it."""

import copy
import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictactoe import Game, IllegalMoveError, NotationError, read_game, start
from tictactoe.game.history import Seat

from ..helpers import after
from .test_results import REPEATING


@given(st.lists(st.sampled_from(["undo", "redo", "resign"]) | st.integers(0, 8), max_size=30))
def test_any_steps_against_two_stacks(steps):
    game, done, undone = Game(), [], []
    for step in steps:
        try:
            if step == "resign":
                game.resign("x")
                done, undone = [*done, step], []
            elif step in ("undo", "redo"):
                getattr(game, step)()
                source, target = (done, undone) if step == "undo" else (undone, done)
                target.append(source.pop())
            else:
                game.play(divmod(step, 3))
                done, undone = [*done, "{},{}".format(*divmod(step, 3))], []
        except IllegalMoveError:
            assert {"undo": not done, "redo": not undone}.get(step, True)
        moves = [each for each in done if each != "resign"]
        assert game.position == after(" ".join(moves)) and list(map(str, game.moves)) == moves
        assert (game.result == ("O", (), "resignation")) == ("resign" in done)


def test_vanishing_draws_through_the_public_api():
    game = Game("vanishing")
    for move in REPEATING:
        game.play(move)
    assert game.result == (None, (), "repetition")
    game.undo()
    assert game.result is None
    game.redo()
    assert game.result.reason == "repetition"


def test_taking_back_goes_to_a_persons_last_turn():
    seats = {"X": Seat(), "O": Seat("best")}
    for moves, kept in ("1,1 0,0 2,2", 2), ("1,1 0,0 2,2 0,2", 2), ("1,1", 0):
        game = Game(moves=moves.split()).seated(seats)
        game.take_back()
        assert len(game.moves) == kept
    game = Game(start(first="O"), moves=["1,1"]).seated(seats)
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.take_back()
    game.resign("X")
    game.take_back()
    assert (game.result, game.moves) == (None, [(1, 1)])


def test_moves_in_one_text_are_not_read_by_the_character():
    with pytest.raises(NotationError, match="read_game"):
        Game("connect4", moves="4453")


def test_a_copy_is_a_game_of_its_own():
    game = Game("vanishing", moves=["b2"])
    copy.copy(game).play("a1")
    assert (game.moves, game.position.played) == ([(1, 1)], 1)


def test_a_refused_move_changes_nothing():
    game = Game("connect4", moves=["d"] * 6)
    for move, cause in ("d", "column 3 is full"), ((0, 0), "in the air"), ("pass", "not a move"):
        with pytest.raises((IllegalMoveError, NotationError), match=cause):
            game.play(move)
    assert len(game.moves) == game.position.played == 6


@pytest.mark.parametrize("name", ["game.txt", "game.sgf"])
def test_saving_and_pickling(name, tmp_path):
    game = Game("gomoku", moves=["h8", "i9"])
    game.resign("O")
    game.save(tmp_path / name)
    for again in read_game((tmp_path / name).read_text()), pickle.loads(pickle.dumps(game)):
        assert (again.moves, again.result) == ([(7, 7), (6, 8)], ("X", (), "resignation"))


def test_the_picture_for_notebooks():
    game = Game(moves=["0,2", "0,0", "1,1", "0,1", "2,0"])
    drawing = ElementTree.fromstring(game._repr_svg_())
    marks = {g.get("transform"): g[0].tag.endswith("circle") for g in drawing.findall("{*}g")}
    crosses = {"translate(2 0)": False, "translate(1 1)": False, "translate(0 2)": False}
    assert marks == crosses | {"translate(0 0)": True, "translate(1 0)": True}
    assert [drawing.find("{*}line").get(end) for end in ("x1", "y1", "x2", "y2")] == list("2002")
    last = "M-0.5 1.5h1"
    assert last in game._repr_svg_() and last not in game.position._repr_svg_()
