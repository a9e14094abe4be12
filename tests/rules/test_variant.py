"""What every variant inherits, and what the screens ask of it."""

import pytest

from tictactoe import Mark, NotationError, TicTacToeError, start
from tictactoe.rules.errors import needing_extra
from tictactoe.rules.position import Outcome
from tictactoe.rules.registry import names

from .. import reference
from ..helpers import after


def flips(grid):
    return {tuple(row[::across] for row in grid[::down]) for down in (1, -1) for across in (1, -1)}


@pytest.mark.parametrize(
    ("rules", "grid"), [("3x3", ("abc", "def", "ghi")), ("3x4k3", ("abcd", "efgh", "ijkl"))]
)
def test_symmetries(rules, grid):
    expected, letters = flips(grid), "".join(grid)
    if len(grid) == len(grid[0]):
        expected |= flips(tuple(map("".join, zip(*grid, strict=True))))
    found = ["".join(letters[n] for n in images) for images in start(rules).rules.symmetries]
    assert found[0] == letters and sorted(found) == sorted(map("".join, expected))


@pytest.mark.parametrize(("rows", "columns", "k"), [(3, 3, 3), (6, 7, 4), (7, 2, 3), (2, 3, 1)])
def test_each_window_is_listed_once(rows, columns, k):
    runs = {frozenset(run) for run in reference.runs(rows, columns, k)}
    expected = sorted(sum(2 ** (r * columns + c) for r, c in run) for run in runs)
    assert sorted(start(f"{rows}x{columns}k{k}").rules.windows) == expected


def test_a_stroke_joins_the_ends_of_each_line():
    end = after("0,1 1,1 0,2 1,2 1,0 2,1 2,0 2,2 0,0")
    assert sorted(end.rules.strokes(end)) == [((0, 0), (0, 2)), ((0, 0), (2, 0))]


@pytest.mark.parametrize(
    ("winner", "words", "values"),
    [(Mark.X, "X wins", [1, -1]), (Mark.O, "O wins", [-1, 1]), (None, "a draw", [0, 0])],
)
def test_an_outcome_for_each_side(winner, words, values):
    assert (str(Outcome(winner)), [Outcome(winner).value(mark) for mark in Mark]) == (words, values)


def test_an_action_is_a_cell():
    position = start("2x3k2")
    rules, cells = position.rules, [(r, c) for r in range(2) for c in range(3)]
    assert [rules.move_for(position, action) for action in range(rules.actions)] == cells
    assert list(map(rules.action, position.legal_moves)) == list(range(6))


def test_only_the_same_game_is_equal():
    names = ["3x3", "misere", "3x3k2", "vanishing"]
    for one in names:
        for other in names:
            assert (start(one).rules == start(other).rules) == (one == other)
            assert (start(one) == start(other)) == (one == other)


def test_every_suggested_name_starts_a_game():
    assert {"connect4", "gomoku-exact", "6x5k4", "6x5k4-gravity"} <= set(names())
    assert [str(start(name).rules) for name in names()] == names()


@pytest.mark.parametrize("first", ["", "XO", "0", None])
def test_only_x_or_o_starts(first):
    with pytest.raises(NotationError, match="not a mark"):
        start(first=first)


def test_a_missing_package_names_its_extra():
    with pytest.raises(TicTacToeError, match=r"numpy is not.*\.\[rl\]"), needing_extra("rl"):
        raise ModuleNotFoundError(name="numpy")
