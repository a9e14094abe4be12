"""Each service's names, a class or one project, the file to run, and notebooks."""

import os
import subprocess
import sys

import pytest

from tictactoe.arena.classroom.choosing import console_game, python_bot
from tictactoe.arena.classroom.downloads import submissions
from tictactoe.rules.errors import MissingExtraError

from .test_classroom import lay_out, notebook, read, zipped

BOARD, SPACE = "Project_1_{}_attempt_2026-09-{}-21-26-05{}".format, "{}-2557369 - {} - {}".format
FIFTY = "ai-hw-1_submissions_2026_09_24_T_21_26_05"
# The files, with "old" in those that must not be read; then student, id, late, and any trouble.
SERVICES = {
    "canvas": (
        {
            "anon_aB3xZ_4567_tictactoe.py": "a",
            "anon_aB3xZ_4568_helper.py": "old",
            "anon_Hh2Jj_4580_essay.pdf": "old",
            "LATE_anon_12345_4590_bot_1_2_final.py": "a",
            "doejane_LATE_123_4567_tictactoe.py": "a",
            "late_124_4569_tictactoe.py": "a",
            "_LATE_125_4570_tictactoe.py": "a",
        },
        [
            ("_125", "125", True, None),
            ("anon_12345", "12345", True, None),
            ("anon_Hh2Jj", "Hh2Jj", False, "no usable file, only essay.pdf"),
            ("anon_aB3xZ", "aB3xZ", False, None),
            ("doejane", "123", True, None),
            ("late", "124", False, None),
        ],
    ),
    "moodle": (
        {
            "Default group_assignsubmission_file/tictactoe.py": "a",
            "Team 2_7_assignsubmission_file_bot_1_2_x.py": "a",
        },
        [("Default group", None, None, None), ("Team 2", "7", None, None)],
    ),
    "blackboard": (
        {
            BOARD("j_doe", 24, ".txt"): "old",
            BOARD("j_doe", 24, "_tictactoe.py"): "old",
            BOARD("j_doe", 25, ".txt"): "old",
            BOARD("j_doe", 25, "_bot.py"): "a",
            BOARD("k_doe", 24, "_work.zip"): zipped({"tictactoe.py": "a"}),
            BOARD(1234, 24, "_tictactoe.py"): "a",
            BOARD("idle", 24, ".txt"): "old",
        },
        [
            ("1234", "1234", None, None),
            ("idle", "idle", None, f"no usable file, only {BOARD('idle', 24, '.txt')}"),
            (
                "j_doe",
                "j_doe",
                None,
                "handed in 2 times; only the latest, of 2026-09-25-21-26-05, was read",
            ),
            ("k_doe", "k_doe", None, None),
        ],
    ),
    "brightspace": (
        {
            SPACE(1, "Mary-Ann Li", "Sep 24, 2026 926 PM/tictactoe.py"): "old",
            SPACE(1, "Mary-Ann Li", "Oct 1, 2026 1230 PM/tictactoe.py"): "old",
            SPACE(1, "Mary-Ann Li", "Oct 1, 2026 126 PM/tictactoe.py"): "a",
            SPACE(2, "Al", "24 September, 2026 2126 - bot - final.py"): "a",
            SPACE(3, "Al", "24 sept. 2026 2126/bot.py"): "a",
            SPACE(4, "Léa", "1 août 2026 926/bot.py"): "old",
            SPACE(4, "Léa", "2 juin 2026 926/bot.py"): "old",
            "index.html": "old",
        },
        [
            ("Al_2", "2", None, None),
            ("Al_3", "3", None, None),
            (
                "Léa",
                "4",
                None,
                "it is not clear which hand-in is the latest: 1 août 2026 926; 2 juin 2026 926",
            ),
            (
                "Mary-Ann Li",
                "1",
                None,
                "handed in 3 times; only the latest, of Oct 1, 2026 126 PM, was read",
            ),
        ],
    ),
    "classroom 50": (
        {
            f"{FIFTY}/ai-hw-1-octo-cat/tictactoe.py": "a",
            f"{FIFTY}/ai-hw-1-bo/tictactoe.py": "a",
            f"{FIFTY}/ai-hw-1-cy/tictactoe.py": "a",
            f"{FIFTY}/scores.csv": "username,late\r\nOcto-Cat,true\r\nOcto-Cat,false\r\nbo,false",
        },
        [("bo", "bo", False, None), ("cy", "cy", None, None), ("octo-cat", "octo-cat", True, None)],
    ),
}


@pytest.mark.parametrize("service", SERVICES)
def test_each_service(tmp_path, service):
    files, expected = SERVICES[service]
    lay_out(tmp_path / "folder", files)
    lay_out(tmp_path, {"class_2026_09_24.zip": zipped(files)})
    for name in "folder", "class_2026_09_24.zip":
        with submissions(tmp_path / name, python_bot) as found:
            assert sorted((s.student, s.id, s.late, s.problem or s.note) for s in found) == expected
            ready = [each for each in found if each.file]
            assert all(s.file.read_text() == "a" and s.file.is_relative_to(s.own) for s in ready)
            assert not any(s.file.is_relative_to(t.own) for s in ready for t in ready if s != t)


def rows(folder, wanted):
    """Each student's chosen file, the names in that student's own work, and any note."""
    with submissions(folder, wanted) as found:
        return {
            each.student: each.problem
            or (each.file.name, sorted(path.name for path in each.own.rglob("*.*")), each.note)
            for each in found
        }


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ("tictactoe.py|tictactoe(1).py|morpion - Lea.py", "morpion - Lea|tictactoe|tictactoe(1)"),
        ("tictactoe.py|ann/tictactoe.py|bob.zip", "ann|bob|tictactoe"),
        ("tictactoe.py|ann.py:import tictactoe|bob.py:import tictactoe", "ann|bob|tictactoe"),
        ("tictactoe.py|runner.py:import tictactoe as ttt|font.ttf|tests/test_it.py", "hw"),
        ("tictactoe.py:from lib.a import b; import os, c|lib/a.py|c.py:import d|d.py", "hw"),
        ("tictactoe.py|tictactoe.ipynb|Screenshot_2026_09_24.png", "hw"),
        ("main.py:from board import *|board.py", "hw"),
        ("src/main/Game.java|src/test/GameTest.java|pom.xml", "hw"),
        ("Main.java:void main() { new Board(); }|Board.java", "hw"),
        ('main.cpp:#include "a.h"\nint main(){}|a.h:#include "b.h"|a.cpp|b.h|b.cpp', "hw"),
        ("ann/tictactoe.py|ann/Screenshot_2026_09_24.png|bob/tictactoe.py", "ann|bob"),
    ],
)
def test_a_class_or_one_project(tmp_path, files, students):
    lay_out(tmp_path / "hw", dict(each.partition(":")[::2] for each in files.split("|")))
    for wanted in [python_bot] * (".py" in files) + [console_game]:
        assert "|".join(sorted(rows(tmp_path / "hw", wanted))) == students


def test_what_is_left_out_or_lent_is_told(tmp_path):
    lay_out(tmp_path, {"a/tictactoe.py": "", "a/old/tictactoe.py": "", "b/board.py": ""})
    assert rows(tmp_path / "a", python_bot)["a"][2] == "taken for one project, with no row for old"
    lay_out(
        tmp_path, {"b/ann.py": "import board, bob", "b/bob.py": "def minimax(): 0", "b/cy.py": ""}
    )
    note = "run with a copy of board.py, from beside it"
    assert rows(tmp_path / "b", python_bot)["ann"] == ("ann.py", ["ann.py", "board.py"], note)
    lay_out(tmp_path / "autograder/submission", {"tictactoe.py": "", "scratch.py": ""})
    assert list(rows(tmp_path / "autograder/submission", python_bot)) == ["submission"]


MAIN, NODE = "int main() {}", "require('readline')"


@pytest.mark.parametrize(
    "files",
    [
        {
            "cli.js": NODE,
            "tictactoe.js": "document.body; prompt()",
            "node_modules/a/index.js": NODE,
        },
        {"play.js": "require('./game')", "game.js": NODE, "game.test.js": "require('./play')"},
        {"play.js": "import a from './lib/main.js'", "lib/main.js": NODE, "jest.config.js": ""},
        {"Play.java": MAIN, "TicTacToeCheck.java": f"import static org.junit.Assert.*; {MAIN}"},
        {"TicTacToeTest.java": MAIN, "TicTacToe.java": "class TicTacToe {}"},
        {"TicTacToe.java": MAIN, "TicTacToeTester.java": MAIN},
        {"play.cpp": f'#include "tictactoe.cpp"\n{MAIN}', "tictactoe.cpp": f"// {MAIN}"},
        {"play.cc": MAIN, "game.cxx": 'void f() {\nputs("");\n}'},
        {"tictactoe_latest.py": "play()", "tictactoe_test.py": "play()"},
    ],
)
def test_the_first_file_is_the_game(tmp_path, files):
    lay_out(tmp_path / "Al_1_assignsubmission_file", files)
    assert rows(tmp_path, console_game)["Al"][0] == next(iter(files))


def test_a_notebook_runs_as_in_jupyter_but_for_the_shell(tmp_path):
    cells = [
        "%time x = 1",
        "pwd",
        "?len",
        "pip install nothing",
        "!touch ran\nnames = !touch ran\nif x:\n    %time y = x + 1\n    %matplotlib inline",
        "%%bash\ntouch ran",
        "%prun -s time 1\nin_colab = 'google.colab' in str(get_ipython())",
        "%%capture\n%%time\nz = %time y + 1",
        "from __future__ import annotations\ntime = (7\n%z)",
        "time += 3",
        "  text = '''\n  !kept\n  '''",
        "%%writefile lib/more.py\nw = 5",
        "%%writefile -a lib/more.py\nw += 1",
        "%run lib/more.py",
        "%%writefile ../../out.txt\nnot Python",
        "import lib.more\ndef minimax(): 0\ndisplay([x, y, z, time, w, lib.more.w, text.strip()])",
    ]
    lay_out(tmp_path, {"ann.ipynb": notebook(*cells), "bob.ipynb": "[]"})
    with submissions(tmp_path, python_bot) as (ann, bob):
        done = subprocess.run([sys.executable, ann.file], cwd=ann.own, capture_output=True)
        assert done.stdout.strip() == b"[1, 2, 3, 4, 6, 6, '!kept']", done.stderr
        assert (ann.own / "out.txt").exists() and not (ann.own / "ran").exists()
        assert bob.problem == "bob.ipynb is damaged, or not a notebook"
    assert len(os.listdir(tmp_path)) == 2


def test_a_project_in_a_writefile_cell(tmp_path):
    cells = "%%writefile /content/tictactoe.py\na", "%%writefile runner.py\nb", "import tictactoe"
    lay_out(
        tmp_path,
        {"ann/TicTacToe.ipynb": notebook(*cells), "bob.ipynb": notebook("%%file b.py\na", "1")},
    )
    lay_out(tmp_path, {"cy.ipynb": notebook("%%writefile c.py\ndef f(): 0", "import c")})
    assert read(tmp_path) == [("ann", "a\n"), ("bob", "a\n"), ("cy", "def f(): 0\n")]


def test_nobody_is_marked_down_for_a_missing_extra(tmp_path, monkeypatch):
    lay_out(tmp_path, {"ann.py": "", "bob.ipynb": notebook("")})
    monkeypatch.setitem(sys.modules, "nbformat", None)
    with pytest.raises(MissingExtraError, match=r"pip install .*\[notebooks\]"):
        read(tmp_path)
