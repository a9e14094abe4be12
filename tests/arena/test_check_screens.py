"""Boards and opening questions of the kinds that students write."""

from functools import partial

import pytest

from tictactoe.arena.checking import layout
from tictactoe.arena.checking.check import check
from tictactoe.arena.checking.hints import Hints
from tictactoe.arena.checking.opening import asked, likely_answers
from tictactoe.arena.checking.reading import labels

from .pretend import checked, launch, posix

pytestmark = posix


@pytest.mark.parametrize(
    ("row", "empty", "rule"),
    [
        ("{}{}{}", "-", None),
        ("{} {} {} ", "-", None),
        ("| {} | {} | {} |", "", "-----------"),
        ("  {}     {}     {}", " ", ""),
        ("['{}', '{}', '{}']", "*", None),
    ],
)
@pytest.mark.parametrize("answered", [False, True])
def test_a_board_is_learnt_from_first_moves(row, empty, rule, answered):
    def drawn(board):
        cells = [empty if each == "-" else each for each in board]
        rows = [row.format(*cells[at : at + 3]) for at in (0, 3, 6)]
        between = [] if rule is None else [rule]
        return ["The board:", rows[0], *between, rows[1], *between, rows[2], "", "Player O plays"]

    def screen(at):
        board = ["-"] * 9
        board[at] = "O"
        ours = drawn(board)
        board[(at + 4) % 9] = "X"
        return ours + (drawn(board) if answered else [])

    sight = next(layout.sights([screen(at) for at in range(9)]))
    board = "O-X-XO--O" if answered else "O----O-O-"
    assert sight.read(drawn(board))[0] == [board]


@pytest.mark.parametrize(
    ("screen", "answers"),
    [
        ("X will play first. Enter a slot number: ", []),
        ("1, Start Game\n2, Quit Game\nYour choice: ", ["1"]),
        ("Press 1,for COMPUTER\nPress 2,for TWO PLAYER\nEnter your choice: ", ["2"]),
        ("if you want to play enter 7\nif not enter 0", ["7"]),
        ("(1) Spela\n(2) Sluta\nVal: ", ["1", "2"]),
    ],
)
def test_opening_questions(screen, answers):
    assert likely_answers(screen.splitlines(), ()) == answers


def test_two_menus_with_one_prompt_are_two_questions():
    first, second = ["(1) Spela", "(2) Sluta", "Val:"], ["(1) Kryss", "(2) Ring", "Val:"]
    assert not asked(second) <= asked(first) and asked(["Fel!", "Val:"]) <= asked(first)


@pytest.mark.parametrize(
    ("text", "named"),
    [("'X' wins", "X"), ("PlayerO won", "O"), ("O venceu", "O"), ("O vencedor: X", "X")],
)
def test_the_side_that_a_sentence_names(text, named):
    assert labels(text) & {"X", "O"} == {named}


def test_game_over_is_no_result():
    assert [(each.kind, each.group) for each in checked("draw=End").faults] == [
        ("no-result", "draws")
    ]


def test_a_game_that_takes_too_long_gets_no_points():
    report = check("game", partial(launch, ""), Hints(), seconds=-1)
    assert report.passed is None and set(report.groups().values()) == {None}


@pytest.mark.parametrize("opponent", ["", "computer random"])
def test_a_win_that_an_empty_line_hides(opponent):
    cases = {case for each in checked(f"blank-line {opponent}").faults for case in each.cases}
    assert {"X's middle row", "X's bottom row", "X's middle column", "X's right column"} <= cases


def test_a_fault_of_the_ninth_move_is_not_laid_to_the_lines():
    [finding] = checked("draw-first").faults
    assert "with the last free cell" in finding.text and finding.told == finding.text
