import csv
import json
import shlex
import shutil

import pytest

from tictactoe.arena.auditing.report import POINTS, Audit
from tictactoe.arena.classroom import rubric
from tictactoe.arena.classroom.amending import Sheet
from tictactoe.cli import audit, parser
from tictactoe.cli.check import Checks
from tictactoe.cli.entrants import Entry
from tictactoe.rules.errors import TicTacToeError

from ..helpers import COMMAND, TESTS, WINDOWS, run
from .test_classroom import PROJECT, lay_out, table

CALL = "--call", "move(position)"
FIRST = "def move(p): return p.legal_moves[0]"
CRASHES = "def move(p): return p.legal_moves[0 if p.played < 2 else 9]"
GROUPS = "legal_moves_points", "never_loses_points", "takes_wins_points"


@pytest.fixture
def marked(tmp_path, monkeypatch, capsys):
    """Runs `audit` in this process, and gives its exit status and what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(parser.signal, "signal", lambda *_: None)

    def command(*words):
        return parser.run(["audit", *words, "--jobs", "1"]), *capsys.readouterr()

    return command


def cells(path, *columns):
    return [[row[column] for column in columns] for row in table(path)]


def test_what_was_not_checked_has_no_points(tmp_path, marked):
    files = {
        "ann_LATE_11_1_tictactoe.py": PROJECT + "def utility(board): return 7\ndel _value\n"
        "def minimax(b): return None if terminal(b) else min(actions(b))",
        "bob_12_2_tictactoe.py": "import a_package_that_the_teacher_lacks",
        "cy_13_3_a.py": "",
        "cy_13_4_b.py": "",
    }
    lay_out(tmp_path / "in", files)
    status, printed, _ = marked("in", "--csv", "m.csv", "--feedback", "out")
    added = ["points", "out_of", *GROUPS, "cs50_functions_points", "id", "late"]
    assert list(table(tmp_path / "m.csv")[0]) == audit.COLUMNS + added
    assert cells(tmp_path / "m.csv", "passed", *added) == [
        ["False", "2", "10", "2", "0", "0", "0", "11", "True"],
        ["False", "", "10", "", "", "", "", "12", "False"],
        ["False", "", "10", "", "", "", "", "13", "False"],
    ]
    assert status == 1 and "left for you to mark: bob, cy.\n0 of 3 bots passed.\n" in printed
    assert "Points: 2 of 10.\n  legal_moves: 2 of 2\n" in (tmp_path / "out/ann.txt").read_text()
    assert "Points: no total" in (tmp_path / "out/bob.txt").read_text()


def test_a_group_that_is_off_neither_costs_nor_fails(tmp_path, marked):
    text = "[points]\nlegal_moves = 0.1\nnever_loses = 0\ntakes_wins = 0"
    lay_out(tmp_path, {"first.py": FIRST, "r.toml": text})
    status, printed, _ = marked("first.py", *CALL, "--rubric", "r.toml", "--json")
    [report] = json.loads(printed)
    assert (status, report["passed"], report["never_loses"]) == (0, True, False)
    assert (report["points"], report["out_of"]) == (0.1, 0.1)
    assert report["groups"] == {"legal_moves": {"points": 0.1, "out_of": 0.1}}
    assert {finding["kind"] for finding in report["findings"]} <= {"note", "slower-win"}


def test_a_crash_costs_its_own_group_and_passes_nothing(tmp_path, marked):
    lay_out(tmp_path, {"bot.py": CRASHES, "r.toml": "[points]\nlegal_moves = 0"})
    marked("bot.py", *CALL, "--csv", "m.csv", "--gradescope", "r.json")
    assert cells(tmp_path / "m.csv", "points", "out_of", *GROUPS) == [["", "7", "0", "", ""]]
    results = json.loads((tmp_path / "r.json").read_text())
    assert [test.get("score") for test in results["tests"]] == [None, 0, None, None]
    assert results["output"].startswith("NOT A FINAL MARK")
    assert results["extra_data"] == {"not_checked": ["never_loses", "takes_wins"]}
    status, printed, _ = marked("bot.py", *CALL, "--rubric", "r.toml")
    assert status == 2 and printed.startswith("NO VERDICT")


def test_an_error_of_ours_fails_nobody(tmp_path, marked, monkeypatch):
    real = audit.run_audit
    monkeypatch.setattr(audit, "run_audit", lambda bot, *rest: real({"best": bot}[bot], *rest))
    assert marked("easy", "best", "--csv", "m.csv")[0] == 2
    assert cells(tmp_path / "m.csv", "passed", "never_loses", "points") == [
        ["", "", ""],
        ["True", "True", "7"],
    ]
    assert "KeyError: 'easy'" in table(tmp_path / "m.csv")[0]["findings"]


def test_a_rubric_as_people_write_it(tmp_path):
    text = '[Points]\r\n"Legal moves" = 0.1\r\nNever-Loses\xa0= 0.2\r\n'
    text += "takes_wins = 0.0\r\ncs50_functions = 0"
    score = rubric.Score(rubric.read(text, POINTS, ()).points, dict.fromkeys(POINTS, True))
    assert str(score.points) == "0.3" and list(score.earned) == ["legal_moves", "never_loses"]
    (tmp_path / "r.toml").write_text('[games]\nwin = "1"\n[students.Ann]\nx = 2', "utf-8-sig")
    args = parser.parser_for("check").parse_args(["a", "--rubric", str(tmp_path / "r.toml")])
    checks = Checks([Entry("a", "a", "a")], args)
    assert (checks.games, checks.students) == ({"win": "1"}, {"Ann": {"x": 2}})


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        ("[points]\nnever_looses = 1", "", "unknown group 'never_looses': choose from legal_moves"),
        *((f"[points]\ntakes_wins = {bad}", "", "must be a number") for bad in
          ["-1", "true", "nan", "inf", '"3"', "[1]", "10001"]),
        ("[points]\ntakes_wins = 1,5", "", "r.toml: not TOML.*line 2"),
        ("[points]\ntakes_wins = 1\nTakes-Wins = 2", "", "given twice"),
        ("takes_wins = 1", "", "in no table"),
        ("", "", "r.toml: it is empty"),
        ("[games]", "", "unknown table 'games'"),
        ("[points]\n" + "".join(f"{group} = 0\n" for group in POINTS), "", "switched off"),
        ("[points]\nlegal_moves = 0\nnever_loses = 0\ntakes_wins = 0", "best", "applies to best"),
        ("[points]", "--student bott", "no student 'bott'; the nearest: bot"),
        ("[points]", "best --gradescope r.json", "one submission"),
        ("[points]", "--gradescope bot.py", "a .json file"),
        ("[points]", "--gradescope no/r.json", "cannot write"),
        ("[points]", "--student bot --csv bot.py", "cannot read bot.py as an audit's table"),
        ("[points]", "--csv class.csv", "one row would replace all 2"),
    ],
)  # fmt: skip
def test_refusals_come_before_the_work(tmp_path, marked, monkeypatch, text, words, cause):
    files = {"r.toml": text, "bot.py": FIRST, "class.csv": "bot,passed,student\na,,a\nb,,b\n"}
    lay_out(tmp_path, files)
    monkeypatch.setattr(audit.Audits, "reports", lambda _: pytest.fail("it began"))
    with pytest.raises(TicTacToeError, match=cause):
        marked("bot.py", *words.split(), "--rubric", "r.toml")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_one_student_again(tmp_path, marked):
    lay_out(tmp_path / "in", {"al.py": "def (", "bo b.py": "def (", "zoë.py": "def ("})
    words = "in", *CALL, "--csv", "m.csv", "--feedback", "out"
    marked(*words)
    before = (tmp_path / "m.csv").read_bytes().splitlines()
    lay_out(tmp_path, {"in/zoë.py": FIRST, "in/al.py": FIRST, "out/al.txt": "Edited."})
    _, printed, said = marked(*words, "--student", " ZOE\u0308")
    assert (tmp_path / "m.csv").read_bytes().splitlines()[:3] == before[:3]
    assert said.count("\n") == 1  # about the sandbox
    assert cells(tmp_path / "m.csv", "points") == [[""], [""], ["2"]] and "al.py" not in printed
    assert (tmp_path / "out/al.txt").read_text() == "Edited."
    assert "Points: 2 of 7" in (tmp_path / "out/zoë.txt").read_text("utf-8")
    lay_out(tmp_path, {"in/new.py": "def (", "r.toml": "[points]\ntakes_wins = 5"})
    said = marked(*words, "--student", "new", "--student", "Bo B", "--rubric", "r.toml")[2]
    assert "no row for new" in said and "bo b was marked out of 7, and is now out of 10" in said
    assert cells(tmp_path / "m.csv", "out_of") == [["7"], ["10"], ["7"], ["10"]]


def test_a_stopped_rerun_keeps_the_earlier_result(tmp_path, marked, monkeypatch):
    lay_out(tmp_path / "in", {"al.py": "def (", "bo.py": "def ("})
    marked(*(words := ["in", "--csv", "m.csv", "--feedback", "out"]))

    def stopped(_):
        yield 0, Audit("al.py", complete=True)
        raise KeyboardInterrupt

    monkeypatch.setattr(audit.Audits, "reports", stopped)
    with pytest.raises(KeyboardInterrupt):
        marked(*words)
    assert cells(tmp_path / "m.csv", "passed") == [["True"], ["False"]]
    assert "SyntaxError" in (tmp_path / "out/bo.txt").read_text()


@pytest.mark.parametrize(
    ("encoding", "delimiter", "number"),
    [("utf-8", ",", "2.5"), ("cp1252", ";", "2,5"), ("utf-16", "\t", "2.5")],
)
def test_a_table_that_a_spreadsheet_saved(tmp_path, encoding, delimiter, number):
    lines = [
        ["Week 3"],
        ["Student ", "Out of", "bot", "notes"],
        ["Zoë", "=4+5", "old/z.py", 'two\nlines; "quoted", too'],
        [],
        ["7", "1", "old/007.py", "a number, its zeros lost"],
        ["-Al", "1", "old/al.py"],
    ]
    with open(path := tmp_path / "m.csv", "w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(lines)
    rows = [
        {"student": "-al", "bot": "new/al.py", "out_of": None, "id": "5"},
        {"student": "007", "bot": "old/007.py", "out_of": 2.5, "id": None},
    ]
    Sheet(str(path), "bot", "a table").amend(list(rows[0]), rows)
    lines[1].append("id")
    lines[4:] = ["007", number, *lines[4][2:], ""], ["'-al", "", "new/al.py", "", "5"]
    with open(path, encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file, delimiter=delimiter)) == lines


@pytest.mark.parametrize(
    ("delimiter", "cell", "number", "written"),
    [
        (",", "10.00", 10, "2.5"),
        (",", "1,000", 1000, "2.5"),
        (",", "7,5", 7.5, "2,5"),
        (";", "1.000", 1000, "2,5"),
        (";", "1\xa0004,5", 1004.5, "2,5"),
        (";", "0.125", 0.125, "2.5"),
        (";", "=4+5", None, "2,5"),
    ],
)
def test_numbers_as_a_spreadsheet_shows_them(tmp_path, delimiter, cell, number, written):
    text = f'bot|student|out_of\na|a|"{cell}"\n  \nb|b|'.replace("|", delimiter)
    (path := tmp_path / "m.csv").write_text(text, "utf-8")
    sheet = Sheet(str(path), "bot", "a table")
    assert [sheet.number(line, "out_of") for line in sheet.rows] == [number, None]
    sheet.amend(["out_of"], [{"bot": "b", "student": "b", "out_of": 2.5}])
    assert Sheet(str(path), "bot", "a table").rows[1] == ["b", "b", written]


def test_a_namesake_keeps_their_row(tmp_path):
    (tmp_path / "m.csv").write_text("bot,student,id\na,jo,1\nb,jo,2\n")
    sheet, jo = Sheet(str(tmp_path / "m.csv"), "bot", "a table"), {"bot": "c", "student": "Jo"}
    assert sheet.find([{**jo, "id": "2"}, {**jo, "id": "3"}]) == [["b", "jo", "2"], None]
    with pytest.raises(TicTacToeError, match="2 rows for Jo"):
        sheet.find([{**jo, "id": None}])


@pytest.mark.skipif(WINDOWS, reason="needs bash and a pseudo-terminal")
def test_the_autograder_in_its_folders(tmp_path):
    root = tmp_path / "autograder"
    source = shutil.copytree(TESTS.parent / "examples/gradescope", root / "source")
    script = shutil.copy(source / "run_autograder", root)
    files = {
        "submission/main.py": "import sys, setting\n"
        + (TESTS / "bots/console_game.py").read_text("utf-8"),
        "submission/setting.py": "import sys\nsys.argv += ['crashes']",
        "submission/draft.py": "note = 'In a class, this would be another student.'",
        "results/results.json": '{"score": 100}',
        "venv/bin/tictactoe": f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"',
    }
    lay_out(root, files)
    (root / "venv/bin/tictactoe").chmod(0o755)
    assert run(command=[script], cwd=tmp_path).returncode == 0
    results = json.loads((root / "results/results.json").read_text())
    lost = [test["name"] for test in results["tests"] if test["score"] < test["max_score"]]
    assert (results["score"], lost) == (95, ["text"]) and "z<Enter>" in results["output"]
    assert sum(test["max_score"] for test in results["tests"]) == 100


def test_marking_again_keeps_the_teachers_work(tmp_path, marked):
    lay_out(tmp_path / "in", {"al.py": "def (", "bo.py": "def ("})
    marked(*(words := ["in", *CALL, "--csv", "m.csv"]))
    rows = [{**row, "comment": "Seen."} for row in table(tmp_path / "m.csv")]
    rows[0]["points"] = "5"
    with (tmp_path / "m.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    lay_out(tmp_path / "in", {"bo.py": FIRST, "cy.py": "def ("})
    assert "al got no total, and keeps the earlier one" in marked(*words)[2]
    kept = [["5", "Seen."], ["2", "Seen."], ["", ""]]
    assert cells(tmp_path / "m.csv", "points", "comment") == kept
