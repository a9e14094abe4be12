"""Real programs on a real terminal: how they are built, seeded and confined, and how they fail."""

import json
import shlex
import shutil
import socket
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tictactoe.arena.checking.building import Workshop
from tictactoe.cli import parser
from tictactoe.system.scratch import Home

from ..helpers import TESTS
from .pretend import posix
from .test_classroom import lay_out, notebook, table, zipped
from .test_isolation import SPY

pytestmark = posix


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `check` in this process, and gives its exit status and what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(parser.signal, "signal", lambda *_: None)

    def run(files, *words):
        lay_out(tmp_path, files)
        return parser.run(["check", *words, "--jobs", "1"]), capsys.readouterr().out

    return run


@needs("cc")
@needs("bwrap")
def test_a_class_gets_the_same_marks_each_time(command, tmp_path):
    """Ann's game misses the right column, mistypes a colour code, and writes a file."""
    game = (TESTS / "bots/console_game.c").read_text().replace('"258", ', "")
    habits = r'puts("\033[1;31X goes second"); fopen("scores", "w"); srand('
    download = {
        "ann_1_2_game.c": "#include <conio.h>\n" + game.replace("srand(", habits),
        "bob_3_4_game.c": "int main() { return oops; }",
        "cy_5_6_text.html": "I ran out of time",
    }
    words = "class.zip", "--csv", "marks.csv", "--feedback", "out"
    status, printed = command({"class.zip": zipped(download)}, *words)
    assert status == 1 and printed.splitlines()[-1].startswith("0 of 3 games passed; 2 ")
    ann, bob, cy = table(tmp_path / "marks.csv")
    assert [(row["student"], row["passed"], row["points"]) for row in (ann, bob, cy)] == [
        ("ann", "False", "7"),
        ("bob", "", ""),
        ("cy", "", ""),
    ]
    assert "O's right column" in ann["findings"] and "X's right column" in ann["findings"]
    assert "does not compile" in bob["findings"] and "no usable file" in cy["findings"]
    assert "<Enter>" in (tmp_path / "out/ann.txt").read_text()
    assert command({}, *words, "--sandbox") == (status, printed)
    assert not list(tmp_path.rglob("scores"))


# Each prints a number from each usual source of chance, after a pause that must be skipped.
PYTHON = """
import random, secrets, time
time.sleep(99)
print(random.random(), random.Random().random(), secrets.randbits(50), hash("a"), end=" ")
random.seed(time.time())
print(random.random())
"""
C = """
#include <conio.h>
#include <time.h>
#include <windows.h>
int main() { Sleep(99000); srand(time(0)); printf("%d", rand()); }
"""
CPP = """
#include <stdio.h>
#include <unistd.h>
#include "helper.cpp"
int sides();
int main() { sleep(99); printf("%d", roll() + sides()); }
"""
HELPER = "#include <stdlib.h>\n#include <time.h>\nint roll() { srand(time(0)); return rand(); }"
JAVA = """
package school.games;
import java.util.*;
public class Game {
    public static void main(String[] words) throws Exception {
        Thread.sleep(99000);
        System.out.println(Math.random() + " " + new Random().nextInt() + " " + Dice.roll());
    }
}
"""
DICE = """
package school.games;
class Dice {
    static int roll() { return new java.util.Random(System.nanoTime()).nextInt(); }
}
"""
JUNIT = "import org.junit.Test;\npublic class GameTest { @Test public void wins() {} }"
NODE = "setTimeout(() => console.log(Math.random()), 99000);"


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"game.py": PYTHON}),
        pytest.param({"game.c": C, "draft.c": "int main() {"}, marks=needs("cc")),
        pytest.param(
            {"game.cpp": CPP, "helper.cpp": HELPER, "dice.cpp": "int sides() { return 6; }"},
            marks=needs("c++"),
        ),
        pytest.param(
            {"Game-1.java": JAVA, "Dice.java": DICE, "GameTest.java": JUNIT}, marks=needs("javac")
        ),
        pytest.param({"game.js": NODE}, marks=needs("node")),
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_game_is_built_and_its_chance_follows_from_the_seed(tmp_path, files):
    lay_out(tmp_path, files)
    workshop = Workshop(Home(tmp_path, Path(next(iter(files))), [], [], False), 30)
    words = workshop.build()

    def numbers(seed):
        with closing(workshop.launch(words, seed)) as terminal:
            return list(map(float, " ".join(terminal.read(until_exit=True).lines).split()))

    first, again, other = map(numbers, [1, 1, 2])
    assert first and first == again and all(a != b for a, b in zip(first, other, strict=True))


@needs("node")
def test_a_node_game_is_seen_to_wait_for_each_move(tmp_path):
    code = 'const io = require("readline").createInterface(process.stdin, process.stdout);\n'
    code += 'io.question("Move: ", (cell) => io.question(`X is on ${cell}. Move: `, process.exit));'
    lay_out(tmp_path, {"game.js": code})
    workshop = Workshop(Home(tmp_path, Path("game.js"), [], [], False), 30)
    with closing(workshop.launch(workshop.build(), 0)) as terminal:
        replies = [terminal.read(), terminal.type("5"), terminal.type("0")]
    assert [reply.state for reply in replies] == ["waiting", "waiting", "exited"]
    assert replies[1].lines[-1].strip() == "X is on 5. Move:"


@pytest.mark.parametrize(
    ("code", "outcome", "text"),
    [
        ("def show()", "broken", "It crashed before it took a move (SyntaxError: expected ':')."),
        ("{}[1]", "broken", "It crashed before it took a move (KeyError: 1)."),
        ("def main(): input()", "broken", "It ended before it took a move, and printed nothing."),
        ("while True: print('spam')", "broken", "It printed without end before it took a move."),
        ("import tkinter\ntkinter.Tk().mainloop()", "window", "It opens a window"),
        ("import colours_galore", "not-run", "It needs 'colours_galore', which is not here."),
    ],
)
def test_a_game_that_does_not_start_gets_its_cause_and_no_mark(command, code, outcome, text):
    status, printed = command({"game.py": code + "\n"}, "game.py", "--json")
    [report] = json.loads(printed)
    assert (status, report["outcome"]) == (2, outcome) and "--" not in report["not_followed"][
        "text"
    ]
    assert report["not_followed"]["text"].startswith(text)
    assert report["passed"] is report["points"] is None and "/game.py" not in printed


def test_a_game_that_hangs_is_stopped(command):
    hang = shlex.join([sys.executable, "-c", "import os; os.fork(); exec('while True: pass')"])
    status, printed = command({}, hang, "--timeout", "0.2")
    assert status == 2 and "It hung before it took a move" in printed


def test_what_this_machine_lacks_is_not_the_students_fault(command, monkeypatch):
    monkeypatch.setenv("PATH", "")
    status, printed = command({"Game.java": JAVA}, "Game.java", "gone.py")
    assert status == 2 and printed.count("NOT RUN") == 2
    assert "javac is not installed" in printed and "there is no file gone.py" in printed


@pytest.mark.parametrize(
    ("name", "code"),
    [
        pytest.param("game.c", "int main() {\nreturn oops; }", marks=needs("cc")),
        pytest.param("Game.java", "class Game {\nint a = oops }", marks=needs("javac")),
    ],
)
def test_the_compiler_is_quoted_with_no_temporary_path(command, name, code):
    [report] = json.loads(command({name: code}, name, "--json")[1])
    text, screen = report["not_followed"]["text"], report["not_followed"]["screen"]
    assert report["outcome"] == "broken" and text.startswith(f"It does not compile: {name}:2:")
    assert "oops" in screen and "/" not in text + screen


@pytest.mark.parametrize("word", [".", "ann", "ann/hw.ipynb"])
def test_a_notebook_is_run_and_not_its_helper(command, word):
    files = {"ann/hw.ipynb": notebook("!pip list\nimport game\ngame.fail()")}
    files["ann/game.py"] = "def fail(): raise KeyError(7)"
    assert "(KeyError: 7)" in command(files, word)[1]


def test_a_notebook_with_no_version_is_not_taken_for_an_empty_one(command):
    cells = [{"cell_type": "code", "source": ["{}[7]"]}]
    printed = command({"hw.ipynb": json.dumps({"cells": cells})}, "hw.ipynb")[1]
    assert "(KeyError: 7)" in printed


@needs("bwrap")
def test_the_sandbox_hides_what_a_game_can_otherwise_reach(command, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PLANTED", "by the test")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        files = {"in/bo/bot.py": "", "in/bo/bo.txt": "", "home/diary": "", "temporary/a": ""}
        files["in/al/game.py"] = SPY % {
            "here": tmp_path,
            "port": port,
            "temporary": tempfile.tempdir,
        }
        assert "(ValueError: own!)" in command(files, "in", "--sandbox")[1]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
        assert not (tmp_path / "home/planted").exists()
        assert "own home write other network variable copies!" in command({}, "in")[1]


@needs("bwrap")
@needs("cc")
def test_the_compiler_is_in_the_sandbox_too(command, tmp_path):
    files = {"al/game.c": f'#include "{tmp_path}/home/diary"', "home/diary": "#error Dear diary"}
    assert "Dear diary" not in command(files, "al/game.c", "--sandbox")[1]
    assert "Dear diary" in command({}, "al/game.c")[1]
