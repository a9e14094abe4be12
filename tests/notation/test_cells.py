import json

import pytest

from tictactoe import TicTacToeError, parse_move, start
from tictactoe.notation.cells import Cells

from ..helpers import refusal, run, typed


@pytest.mark.parametrize(
    ("rules", "convention", "name", "cell"),
    [
        ("3x3", "numbers", "3", (0, 2)),
        ("3x4", "numbers", "9", (2, 0)),
        ("3x3", "keypad", "3", (2, 2)),
        ("3x3", "keypad", "7", (0, 0)),
        ("3x3", "letters", "a1", (2, 0)),
        ("gomoku", "letters", "h8", (7, 7)),
        ("gomoku", "letters", "i9", (6, 8)),
        ("32x32", "letters", "af32", (0, 31)),
    ],
)
def test_names(rules, convention, name, cell):
    position = start(rules)
    cells = Cells(position.rules, convention)
    assert cells.parse(f" {name.upper()} ", position) == cell
    assert cells.name(position.rules.cell(cell)) == name


@pytest.mark.parametrize("text", ["0", "10", "d1", "a4", "a0", "1,1", "", "5.0", "zz1"])
def test_what_names_no_cell(text):
    with pytest.raises(TicTacToeError):
        Cells(start().rules, "numbers").parse(text, start())


@pytest.mark.parametrize(
    ("convention", "text"), [("rowcol", "3"), ("numbers", "4"), ("letters", "d")]
)
def test_a_column_alone(convention, text):
    position = start("connect4").play((5, 3))
    assert Cells(position.rules, convention).parse(text, position) == (4, 3)


@pytest.mark.parametrize("rules", ["connect4", "gomoku", "ultimate", "6x5k4", "3x12k3-gravity"])
def test_a_games_own_names_take_all_that_rowcol_does_and_all_that_they_show(rules):
    position = start(rules)
    own = Cells(position.rules, None)
    for move in position.legal_moves:
        numbers = str(move.col) if position.rules.falls else f"({move.row} {move.col})"
        for text in f"{move.row},{move.col}", numbers, own.typed(move)[1], own.name(move):
            assert own.parse(text, position) == move


def test_a_game_is_labelled_typed_and_spoken_of_in_one_convention():
    out = run("--cells", "keypad", "--o", "best", stdin=typed("7 hint")).stdout
    assert out.startswith("-------------------\n|  7  |  8  |  9  | ")
    assert (
        "|  x  |  8  |  9  |" in out
        and "places o at 5." in out
        and "," not in out.split("Try")[1][:4]
    )
    out = run("--cells", "letters", "--rules", "ultimate", stdin=typed("e5 a1")).stdout
    assert "a1 is outside the centre board (d6 to f4)" in out


def test_every_command_speaks_it_and_json_does_not():
    assert "Best is c3" in run("analyse", "---/--X/OOX", "--cells", "letters").stdout
    assert "X plays 3" in run("solve", "---/--X/OOX", "--cells", "numbers").stdout
    assert "Better was 5" in run("review", "-", "--cells", "numbers", stdin="1 2").stdout.replace(
        "\n", " "
    )
    out = run("audit", "../examples/bot.py:move", "--cells", "letters").stdout
    assert "O b2" in out and "1,1" not in out
    data = json.loads(run("solve", "---/--X/OOX", "--cells", "numbers", "--json").stdout)
    assert data["move"] == [0, 2]
    assert "3x3 keys" in refusal("--cells", "keypad", "--rules", "4x4")


def test_a_first_input_in_another_convention_gets_the_flag():
    out = run(stdin=typed("5 B2 5")).stdout
    assert out.count("use --cells numbers") == 1 and "| 1,0 |  x  | 1,2 |" in out
    assert "use --cells rowcol" in run("--cells", "numbers", stdin="1,1\n").stdout


@pytest.mark.parametrize(
    ("rules", "text", "cell"),
    [
        ("3x3", "1,2", (1, 2)),
        ("3x3", " (1 2). ", (1, 2)),
        ("3x3", "**B3**", (0, 1)),
        ("3x3", "I'll play (0, 2), because it blocks O in this 3x3 game.", (0, 2)),
        ("3x3", "Column 2, row 0", (0, 2)),
        ("3x3", '{"row": 2, "col": 1}', (2, 1)),
        ("3x3", "The centre, b2 (1,1), is best: 1,1!", (1, 1)),
        ("gomoku", "My move is H8.", (7, 7)),
        ("connect4", "d", (5, 3)),
        ("connect4", "I drop it in column 6.", (5, 6)),
        ("connect4", "Column **a**, please", (5, 0)),
    ],
)
def test_the_one_cell_in_an_answer(rules, text, cell):
    assert parse_move(text, start(rules)) == cell


@pytest.mark.parametrize(
    "text",
    [
        *["", "4", "the centre", "0.5,1", "1,2,0", "-1,0", "I play -1,0", "row -1, column 0"],
        *["row 1", "1,1 or 0,0", "not 5,5 but 1,1", "row 0 or row 1, column 2", "1,1 " * 9000],
        *["(col, row) = (2, 0)", "row 1, column 2 (1-indexed)", "I would not play 1,1."],
        *["O played 0,0 so I take the centre", "0,0 is taken, so row two, column two"],
    ],
    ids=lambda text: text[:30],
)
def test_an_answer_that_names_no_one_cell(text):
    with pytest.raises(TicTacToeError):
        parse_move(text, start())


@pytest.mark.parametrize("text", ["the column a bit to the left", "Column 3 is full, so 4", "7"])
def test_an_answer_that_names_no_column(text):
    with pytest.raises(TicTacToeError, match="just one column, such as 3"):
        parse_move(text, start("connect4"))


def test_half_a_cell():
    with pytest.raises(TicTacToeError, match="just one cell, such as 1,1"):
        parse_move("I take column 1", start())


def test_a_name_that_looks_like_a_cell_stays_as_it_is():
    words = "--cells", "numbers", "--x-name", "Agent 0,0 {}", "--review"
    out = " ".join(run(*words, stdin=typed("1 2 5 hint 3 9")).stdout.split())
    assert "play: it blocks Agent 0,0 {}'s line" in out and "Agent 0,0 {} can then force" in out


@pytest.mark.parametrize("command", ["audit", "match --games 2 best", "tournament --games 2 best"])
def test_a_bots_fault_is_told_in_the_readers_cells(command, tmp_path):
    (tmp_path / "bot.py").write_text("def move(position): return 'I play 1,1'")
    out = run(
        *command.split(), "bot.py:move", "--cells", "letters", "--jobs", 2, cwd=tmp_path
    ).stdout
    assert "b2 is already taken" in " ".join(out.split())
