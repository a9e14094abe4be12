from examples import classroom
from tictactoe import TicTacToe

from .helpers import TESTS


def test_the_example_prints_the_expected_results(capsys):
    classroom.main()
    printed = [line for line in capsys.readouterr().out.splitlines() if line]
    assert printed == (TESTS / "screens/classroom.txt").read_text().splitlines()


def test_make_move_keeps_the_turn(capsys):
    game = TicTacToe()
    assert all(game.make_move(0, col) for col in range(3))
    assert (game.get_xturn(), game.is_game_over()) == (True, "X")
    assert capsys.readouterr().out == ""


def test_refusals_after_a_win_come_in_order(capsys):
    game = TicTacToe()
    for cell in [(1, 0), (0, 0), (1, 1), (0, 1), (1, 2)]:
        game.play(*cell)
    assert [game.play(*cell) for cell in [(3, 0), (0.5, 0), (0, 0), (0, 2)]] == [True] * 4
    assert capsys.readouterr().out.splitlines() == [
        "Player X wins!!!",
        "The coordinate (3, 0) is out of the range.",
        "The coordinate (0.5, 0) is out of the range.",
        "The coordinate (0, 0) is already taken.",
        "The game is already over.",
    ]
    assert str(game) == "| O | O | - |\n| X | X | X |\n| - | - | - |"
