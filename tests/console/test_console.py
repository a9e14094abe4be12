import re
import signal
import subprocess
import sys

import pytest

from tictactoe import read_game
from tictactoe.console.screen import show

from ..helpers import COMMAND, ENV, TESTS, after, refusal, run, typed

X_WINS = "0,0 0,1 1,1 0,2 2,2"
INVALID = "Please enter a valid coordinate\n"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or a pseudo-terminal")


@pytest.mark.parametrize(
    ("name", "status"), [("x-wins", 0), ("o-wins", 0), ("draw", 0), ("invalid", 1), ("taken", 1)]
)
def test_sample_runs_byte_for_byte(name, status):
    screen = (TESTS / f"screens/{name}.txt").read_text()
    done = run(stdin=typed(" ".join(re.findall("mark: (.+)", screen))))
    assert (done.stdout, done.stderr, done.returncode) == (screen, "", status)


@pytest.mark.parametrize(
    "data",
    [
        *["1 2", "1, 2", " 1  2 ", "(1,2)", "1;2", "1\t2", "\uff11\uff0c\uff12", "1\n2"],
        *["\ufeff1,2\r\n", "1\r2\r", "1,2\r\n".encode("utf-16")],
    ],
)
def test_ways_to_type_a_move(data):
    assert "| 1,0 | 1,1 |  x  | " in run(stdin=data).stdout


def test_the_row_alone_asks_for_the_column():
    assert "mark: 1\nColumn for row 1: 9\n" + INVALID in run(stdin="1\n9\n").stdout


def test_bad_input_costs_no_turn():
    bad = [b"zz", b"0.5", b"-1,0", b"12", b"3", b"1,2,0", b"", b"\xff\xc3", b"\x1b[2J", b"\0"]
    bad += [b"9" * 5000 + b",1", b"1,1" + b" " * 5000 + b"x"]
    out = run(stdin=b"\n".join([*bad, b"1,1", b"1,1", b""])).stdout
    assert out.count(INVALID) == len(bad)
    assert "\x1b" not in out and "9" * 201 not in out
    assert "| 1,0 |  x  | 1,2 | " in out and out.splitlines()[-1].startswith("Player ' o '")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_a_huge_line_in_bounded_memory():
    limited = ["sh", "-c", 'ulimit -v 90000; exec "$@"', "sh", *COMMAND]
    done = run(stdin=b"1" * 100_000_000 + b"\n" + typed(X_WINS).encode(), command=limited)
    assert done.stdout.endswith("Player x wins the game!\n")


def test_names_and_first():
    out = run("--x-name", "Ford\x1b[0m", "--o-name", "Arthur", "--first", "O", stdin=typed(X_WINS))
    assert "\nArthur ' o ' input" in out.stdout and "\nFord?[0m ' x ' input" in out.stdout
    assert out.stdout.endswith("\nArthur wins the game!\n")


def test_a_pipe_gets_any_name():
    assert "\n李 Zoë ' x ' input" in run("--x-name", "李 Zoë").stdout
    assert "cannot read 李.txt" in refusal("--resume", "李.txt")


def test_the_null_device_is_no_full_screen():
    nowhere = dict.fromkeys(["stdin", "stdout"], subprocess.DEVNULL)
    done = subprocess.run([*COMMAND, "--full-screen"], env=ENV, stderr=subprocess.PIPE, **nowhere)
    assert done.returncode == 2 and b"needs a terminal" in done.stderr


def test_help_and_quit():
    done = run(stdin=" HELP \n1\nquit\n")
    assert done.returncode == 0 and "leave the game" in done.stdout


def test_flags():
    assert "examples:" in run("--help").stdout
    assert re.match(r"tictactoe \d", run("--version").stdout)
    assert "--fir" in refusal("--fir", "o")
    assert ": -o easy" in refusal("-o", "easy")
    assert "X or O" in refusal("--first", "z")
    assert "unknown command" in refusal("dance")
    assert "at most 40" in refusal("--x-name", "a" * 41)


@pytest.mark.parametrize("status", [pytest.param(130, marks=posix), 141])
def test_quiet_exits(status):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(COMMAND, env=ENV, cwd=TESTS, bufsize=0, **pipes) as game:
        seen = b""
        while not seen.endswith(b"mark: "):
            seen += game.stdout.read(1)
        if status == 130:
            game.send_signal(signal.SIGINT)
        else:
            game.stdout.close()
            game.stdin.write(b"1,1\n")
        assert (game.stderr.read(), game.wait()) == (b"", status)


def at_terminal(keys, **env):
    import pexpect

    game = pexpect.spawn(COMMAND[0], COMMAND[1:], env={**ENV, **env}, cwd=TESTS)
    screen = b""
    for key in keys:
        game.expect_exact("mark: ")
        screen += game.before
        game.send(key)
    screen += game.read()
    game.close()
    return screen.decode(errors="replace"), game.exitstatus


@posix
def test_a_terminal_has_colour_and_line_editing():
    left = b"\x1b[D"
    keys = [b"\xff\n", b",0" + left * 2 + b"0\n", b"0,1\n", b"1,1\n", b"0,2\n", b"2,2\n"]
    screen, status = at_terminal(keys)
    assert status == 0 and "help" in screen and "Player x wins" in screen
    assert screen.count("\x1b[1;31;7m x \x1b[0m") == 3 and "\x1b[1;36m o " in screen


@posix
@pytest.mark.parametrize(("key", "expected"), [("\x04", 1), ("\x03", 130), ("quit\n", 0)])
def test_leaving_a_terminal_without_colour(key, expected):
    screen, status = at_terminal(["1,1\n", key], NO_COLOR="1")
    assert status == expected and "|  x  |" in screen and "Traceback" not in screen


def test_a_column_alone_drops_a_mark_and_a_full_one_costs_no_turn():
    out = run("--rules", "connect4", stdin=typed("3 3 3 3 3 3 3 7 0,0")).stdout
    assert "    a  b  c  d  e  f  g\n 6  .  .  . [○] .  .  .\n 5  .  .  .  ●  .  .  .\n" in out
    assert "column d is full" in out and "Please enter a column from a to g\n" in out
    assert "3\n(that is column d: numbers count from 0 at the left)\n" in out
    assert "a6 is in the air: a mark falls to a1" in out
    assert out.endswith("Player x (●), choose a column from a to g: \n")


@pytest.mark.parametrize("convention", [None, "rowcol", "numbers"])
@pytest.mark.parametrize("moves", ["5,3", "5,3 4,3", "5,3 4,3 5,0"])
def test_a_picture_of_discs_can_be_read_back(moves, convention, capsys):
    position = after(moves, "connect4")
    last = position.rules.cell(tuple(map(int, moves[-3:].split(","))))
    for labels in None, dict.fromkeys(position.legal_moves, "loss 12"):
        show(position, last, labels, convention)
        picture = capsys.readouterr().out
        assert "●" in picture and read_game(picture, "connect4").position == position


def test_discs_are_letters_where_the_output_cannot_hold_them(monkeypatch):
    monkeypatch.setitem(ENV, "PYTHONIOENCODING", "ascii")
    assert " 1  x [o] .  ." in run("--rules", "connect4", stdin=typed("a b")).stdout


def test_what_a_move_does_besides_is_said():
    out = run("--rules", "vanishing", stdin=typed("0,0 0,1 0,2 1,0 1,1 1,2 2,2")).stdout
    assert "The x at 0,0 vanishes with this move.\nPlayer ' x '" in out
    assert "column 2, which removes the x at 0,0.\n" in out
    out = run("--rules", "ultimate", "--o-name", "Ford", stdin=typed("f6")).stdout
    assert "Player x plays f6, which sends Ford to the top right board.\n" in out
    assert "Ford must play in the top right board (g9 to i7).\nFord (o), choose a cell" in out


def test_redo_moves_values_and_review():
    lines = typed("moves redo 0,0 0,1 undo undo redo redo moves values review")
    out = run(stdin=lines).stdout
    assert "No move has been played yet." in out and "Cannot redo: there is no move" in out
    assert "moves\n1. 0,0  2. 0,1\n" in out
    values, review = out.split("mark: values")[1].split("mark: review")
    assert "win 5" in values and "Review of" in review and "--from=X--/---/---" in review


def test_redo_brings_back_the_computers_own_answer():
    lines = typed("h8 moves undo redo moves")
    out = run("--rules", "gomoku", "--o", "random", "--seed", 1, stdin=lines).stdout
    before, again = re.findall(r"moves\n(1\. h8  2\. \w+)\n", out)
    assert before == again and out.count("The computer plays") == 1


def test_text_wraps_between_words(monkeypatch):
    monkeypatch.setitem(ENV, "COLUMNS", "30")
    out = run("--rules", "gomoku", stdin=typed("a1 b2 c3 d4 e10 moves")).stdout
    assert out.startswith("gomoku: Take turns to mark a\nfree cell.")
    assert "\n1. a1  2. b2  3. c3  4. d4\n5. e10\n" in out


def test_resuming_keeps_the_names_of_cells(tmp_path):
    def moves_after(line, *flags):
        run(*flags, stdin=line, cwd=tmp_path)
        return (tmp_path / "g.txt").read_text().split("moves:")[1].split()

    moves_after("4\n", "--rules", "connect4", "--cells", "numbers", "--save", "g.txt")
    assert moves_after("4\n", "--resume", "g.txt") == ["5,3", "4,3"]
    assert moves_after("4\n", "--resume", "g.txt", "--cells", "rowcol")[-1] == "5,4"
    assert re.findall("#.*", (tmp_path / "g.txt").read_text()) == ["# cells: rowcol"]


def test_an_argument_that_starts_with_a_dash():
    assert "| 2,0 | 2,1 |  x  |" in run("--from", "---/---/--X").stdout
    assert "\n--- ' x '" in run("--x-name", "---").stdout
    assert "arguments: ---/---/--X (" in refusal("---/---/--X")
