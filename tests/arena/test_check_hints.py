"""A game that is not followed gets advice that fits it, and the teacher's hints rescue it."""

import json
from pathlib import Path

import pytest

from tictactoe.arena.checking.building import Workshop
from tictactoe.cli import parser
from tictactoe.rules.errors import TicTacToeError

from .pretend import checked, launch, posix
from .test_classroom import lay_out, table

pytestmark = posix


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `check` in this process, on files that hold only the options of a pretend game."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(parser.signal, "signal", lambda *_: None)
    monkeypatch.setattr(
        Workshop, "launch", lambda _, words, seed: launch(Path(words[-1]).read_text("utf-8"), seed)
    )

    def run(files, *words):
        lay_out(tmp_path, files)
        return parser.run(["check", *words, "--jobs", "1"]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("options", "shown", "flag", "hint", "outcome"),
    [
        ("password", "Password:", "--before", "sesame", "passed"),
        ("slash", "your move:", "--move", "{row}/{col}", "passed"),
        ("win=vyhrává wrong-winner", "O vyhrává", "--win", "vann | VYHRÁVÁ", "failed"),
    ],
)
def test_the_advice_is_the_hint_that_works(command, options, shown, flag, hint, outcome):
    status, printed, _ = command({"game.py": options}, "game.py")
    assert status == 2 and printed.startswith("COULD NOT FOLLOW") and shown in printed
    assert [each for each in ("--before", "--move", "--marks", "--win") if each in printed] == [
        flag
    ]
    [report] = json.loads(command({}, "game.py", flag, hint, "--json")[1])
    assert (report["outcome"], report["not_checked"]) == (outcome, [])


@pytest.mark.parametrize(
    ("options", "move"),
    [
        ("keypad", "7|8|9 | 4|5|6 | 1|2|3"),
        ("two-lines column-first", r"{col}\n{row}"),
    ],
)
def test_each_form_of_a_move(options, move):
    report = checked(options, move=move)
    assert report.passed and (move in report.convention or "7, 8, 9, 4" in report.convention)


def test_marks_that_cannot_be_made_out(command):
    assert command({"game.py": "marks=X|X,O|O"}, "game.py", "--marks", "X|X, O|O")[0] == 0


def test_the_word_for_a_draw(command):
    """It gives that word for a ninth move that wins, too."""
    words = "game.py", "--json", "--win", "vann", "--draw", "oavgjort"
    [report] = json.loads(command({"game.py": "win=oavgjort draw=oavgjort"}, *words)[1])
    assert report["groups"]["draws"]["points"] == 2 and report["groups"]["wins"]["points"] == 0
    assert "it says 'Player X oavgjort!'" in report["findings"][0]["text"]


def test_a_rubric_has_hints_for_the_class_and_for_one_student(command, tmp_path):
    rubric = '[games]\nbefore = "sesame"\nmove = "{cell}"\n[students."BO B"]\nMove = "{row}/{col}"'
    files = {"in/al.py": "password", "in/bo b.py": "password slash", "in/cy.py": "password comma"}
    words = "in", "--rubric", "r.toml", "--csv", "m.csv"
    status, _, said = command({**files, "r.toml": rubric + "\n[students.Di]"}, *words)
    assert [row["points"] for row in table(tmp_path / "m.csv")] == ["10", "10", ""]
    assert status == 2 and "hints for 'di', who is not in this class" in said.lower()
    assert command({}, *words, "--student", "cy", "--move", "{row},{col}")[0] == 0
    assert [row["points"] for row in table(tmp_path / "m.csv")] == ["10", "10", "10"]


def test_a_rubric_can_ask_that_the_computer_never_loses(command):
    """This one slips in one position alone."""
    files = {"game.py": "computer perfect slips starts=O", "r.toml": "[points]\nnever_loses = 5"}
    status, printed, _ = command(files, "game.py", "--rubric", "r.toml")
    assert status == 1 and "Points: 10 of 15." in printed and "never_loses: 0 of 5" in printed


@pytest.mark.parametrize(
    ("rubric", "words", "cause"),
    [
        *(("", ["--move", bad], "is no form of a move") for bad in
          ["1", "{row}", "{cell}{cell}", "{row} {column}", "a|b|c", "a|a|c|d|e|f|g|h|i"]),
        *(("", ["--marks", bad], "is not two marks") for bad in ["XO", "X X", "X O Y"]),
        ('[games]\nmoves = "{cell}"', [], "unknown hint 'moves': choose from before, move"),
        ("[games]\nbefore = 2", [], "before must be text in quotes"),
        ('[students.game]\nmarks = "X"', [], "is not two marks"),
        ('[students]\ngame = "{cell}"', [], r"below a line \[students.NAME\]"),
    ],
)  # fmt: skip
def test_a_bad_hint_is_refused_before_the_work(command, monkeypatch, rubric, words, cause):
    monkeypatch.setattr(Workshop, "launch", lambda *_: pytest.fail("it began"))
    with pytest.raises(TicTacToeError, match=cause):
        command(
            {"game.py": "", "r.toml": f"[points]\n{rubric}"},
            "game.py",
            "--rubric",
            "r.toml",
            *words,
        )
