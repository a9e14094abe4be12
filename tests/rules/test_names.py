import pytest

from tictactoe import NotationError, start

from ..helpers import run


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("6x5, 4 in a row", "6x5k4"),
        ("6 by 5, four-in-a-row", "6x5k4"),
        ("3 in a row on a 4x4 board", "4x4k3"),
        ("5x5 k=4", "5x5k4"),
        ("3 X 3", "3x3"),
        ("Tic-Tac-Toe", "3x3"),
        ("Connect Four", "connect4"),
        ("7x6 connect four", "connect4"),
        ("connect-4", "connect4"),
        ("Connect Four 5x6", "5x6k4-gravity"),
        ("5x5, 4 in a row, gravity", "5x5k4-gravity"),
        ("five in a row", "gomoku"),
        ("exact gomoku", "gomoku-exact"),
        ("exactly 5 in a row", "gomoku-exact"),
        ("gomoku 19x19", "19x19k5"),
        ("4x4 misère", "4x4k4-misere"),
        ("Ultimate Tic Tac Toe", "ultimate"),
        ("vanishing marks", "vanishing"),
        ("Qubic", "4x4x4"),
        ("4 by 4 by 4 tic-tac-toe", "4x4x4"),
        ("3-D Tic Tac Toe", "4x4x4"),
    ],
)
def test_rules_as_people_say_them(said, name):
    assert str(start(said).rules) == name


@pytest.mark.parametrize(
    "said",
    [
        "3x3 2",
        "4 in a row",
        "4x4 5x5",
        "gravity",
        "ultimate 4x4",
        "gravity misere 4x4",
        "connect 5",
    ],
)
def test_words_that_leave_the_rules_in_doubt(said):
    with pytest.raises(NotationError, match="unknown rules"):
        start(said)


def test_the_first_screen_says_which_game_it_is():
    assert "1x9k1: Take turns to mark a free cell. 1 in a row" in run("--rules", "1x9").stdout
    assert run("analyse", "X---/----/----").stdout.startswith("3x4k3: ")
