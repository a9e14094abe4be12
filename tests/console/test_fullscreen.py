"""The full-screen game, played through a pseudo-terminal."""

import signal

import pytest

from tictactoe.game.record import read_record

from ..helpers import after, refusal
from .terminal import Terminal

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
# It takes the first free cell, but only once the test lets it.
GATED_BOT = """
import os, time
def move(position):
    open("asked", "w").close()
    while not os.path.exists("go"):
        time.sleep(0.01)
    return position.legal_moves[0]
"""


@pytest.fixture
def play(tmp_path):
    (tmp_path / "bot.py").write_text(GATED_BOT)
    terminals = []

    def start(*arguments, **options):
        terminals.append(Terminal(tmp_path, *arguments, **options))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.child.close(force=True)


def test_it_needs_a_terminal():
    assert "needs a terminal" in refusal("--full-screen")


def test_layers_and_forbidden_cells(play):
    game = play("--rules 4x4x4")
    game.press("f3\r", "Layer 1 ──┐ ┌─ Layer 2", "│ │ · [x] ·  · │ │", "f3, in layer 2")
    game = play("--rules renju --from h8a15i8c15g7e15g6g15", size=(30, 80))
    game.press("g8\r", "!  x  x", "g8 is forbidden to X: it makes two open threes")


def test_a_series_by_keys_and_mouse(play, tmp_path):
    game = play("--x-name <b>1,1 --cells letters --save game.txt --games 2 --review")
    game.press("\r\r", "b2 is already taken")
    assert "red" in game.colours()
    game.press(f"{UP} {LEFT}\r", "Last move: a3")
    game.press("jj\rvt", "Try c1", "win 1", "<b>1,1 (x) to move: cell c1")
    game.click(*game.find("win 1"), "* the line that ended", "<b>1,1 wins the game!")
    game.press("\r", "Mistakes: 1", "Score after 1 of 2", "next game?")
    game.press("\r", "Player o to move")
    game.press("r", "Resign for Player o?")
    game.press("nr", "Resign for Player o?")
    game.press("y", "Player o resigns")
    status, printed = game.leave("q")
    assert status == 0 and "| " in printed and "Player o resigns" in printed
    assert read_record((tmp_path / "game.txt").read_text()).result.winner == "X"
    assert "resignation" in (tmp_path / "game-2.txt").read_text()


def test_gravity_and_a_failed_save(play):
    game = play("--rules connect4 --save missing/game.txt")
    game.see("Not saved: could not save missing/game.txt")
    x, y = game.find("┌")
    game.click(x + 2, y + 16)  # below the board
    game.click(x + 11, y + 1, "Last move: column b")
    game.press("b\rB\rbb", "column b is full")
    assert game.text.count("Not saved") == 1
    assert game.text.count("▄██▄") == game.text.count("▄▀▀▄") == 3
    game.press("4", "Please type a column from a to g")
    game.press("q", "Quit, and lose this game?")
    status, printed = game.leave("y")
    assert status == 0 and "Not saved" in printed


def test_vanishing_without_colour_and_sigterm(play):
    game = play("--rules vanishing --cells keypad", size=(14, 80), NO_COLOR="1")
    game.press("547896", "(x)", "[o]", "The x at 5 vanishes with this move")
    assert game.colours() == {"default"}
    assert game.screen.buffer[game.screen.cursor.y][game.screen.cursor.x].reverse
    game.child.send("?")
    game.until(lambda: "each side keeps only three marks" in game.text)
    game.press("u", "(x)")  # closes the help, and undoes nothing
    game.press("n", "Drop this game")
    game.press("y", "│   5   │")
    game.child.kill(signal.SIGTERM)
    assert game.leave()[0] == 143


def test_ultimate_shows_open_and_won_boards(play):
    position = after("4,4 3,4 1,4 5,4 7,4 4,3 4,1 3,3 1,1 3,5", "ultimate")
    game = play(f"--rules ultimate --from={position}")
    game.see("o won", "open", "to move: cell g7")
    assert game.text.count("─ open ─") == 1 and game.text.count("·") == 9
    game.press("h\r", "f7 is outside the top right board")


def test_typing_cells_saving_a_review_and_a_rematch(play, tmp_path):
    (tmp_path / "other.txt").write_text("a letter")
    game = play("--rules 9x14k2 --seconds 0.01")
    game.press("h8", "h8_")  # though h alone moves the cursor
    game.press("\rn1\rz\r", "Please type a cell such as")
    game.press("sother.txt\r", "holds something else")
    game.press("ns\r", "Saved to game.txt")
    game.press("I77\x7f\r", "Player x wins", "*X*", "[X]", "m:rematch")
    game.press("r", "Review of", "Press Enter")
    game.press("\r", "m:rematch")
    game.press("m", "Player o to move")
    assert game.leave("q")[0] == 0 and "Score after 1 of 2: Player x 1" in game.output
    assert read_record((tmp_path / "game.txt").read_text()).moves == [(1, 7), (8, 13), (2, 8)]
    assert (tmp_path / "other.txt").read_text() == "a letter"


def test_scrolling_resizing_and_ctrl_c_during_a_hint(play):
    game = play("--rules 32x32 --cells rowcol --seconds 1000", size=(12, 40))
    game.press((DOWN + RIGHT) * 20 + "\r", "Last move: 31,31", "[x]", "30 31")
    assert game.find("x]") == (game.screen.cursor.x, game.screen.cursor.y)
    x, y = game.find("[x]")
    game.click(x - 3, y - 1, "Last move: 30,30")
    game.screen.resize(20, 60)
    game.child.setwinsize(20, 60)
    game.until(lambda: "?:help" in game.screen.display[-1])
    assert game.screen.display[1].split()[0] == "14" and "[o]" in game.text
    game.press("t", "Looking for a hint")
    game.press("k", "to move: cell 29,30")
    status, printed = game.leave("\x03")
    assert status == 130 and "unfinished" in printed


def test_an_answer_after_undo_is_dropped(play, tmp_path):
    game = play("--o bot.py:move")
    game.press("\r", "is thinking")
    game.until((tmp_path / "asked").exists)
    game.press("u", "Player x to move")
    game.press("hk\r", "is thinking", "Last move: 0,0")
    (tmp_path / "go").touch()
    game.see("Last move: 0,1")  # the late answer was 0,0
    (tmp_path / "go").unlink()
    game.press("j\rq", "Quit, and lose this game?")
    assert game.leave("y")[0] == 0


def test_a_forfeit_gives_the_terminal_back(play, tmp_path):
    status, printed = play("--o bot.py:missing --save game.txt").leave("\r")
    assert status == 1 and "Player o forfeits: on ---/-X-/--- it has no function" in printed
    assert "forfeit" in (tmp_path / "game.txt").read_text()
