import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tictactoe.arena.classroom import feedback, gradebook, unpacking
from tictactoe.arena.classroom.choosing import python_bot
from tictactoe.arena.classroom.downloads import submissions
from tictactoe.system import child
from tictactoe.system.child import Child, ChildError, ChildTimeoutError

from ..helpers import COMMAND, ENV, TESTS, refusal, run

PROJECT = (TESTS / "bots/project.py").read_text()
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def notebook(*sources):
    cells = [new_markdown_cell("Hi!"), *map(new_code_cell, sources)]
    return nbformat.writes(new_notebook(cells=cells))


def read(path):
    """What each student's chosen file holds, or the problem."""
    with submissions(path, python_bot) as found:
        assert all(each.shown.startswith(str(path)) for each in found)
        return sorted((each.student, each.problem or each.file.read_text()) for each in found)


def table(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_a_class(tmp_path):
    lay_out(tmp_path, {"ann/tictactoe.py": PROJECT, "bob/tictactoe.py": "def ("})
    (tmp_path / "=f.py").write_text("def f(position): return position.legal_moves[0]")
    words = ["audit", "ann", "bob", "=f.py:f", "gone.py", "--json", "--csv", "all.csv", "--jobs", 2]
    done = run(*words, cwd=tmp_path)
    assert done.returncode == 1
    assert [report["passed"] for report in json.loads(done.stdout)] == [True, False, False, False]
    rows = table(tmp_path / "all.csv")
    assert rows[2]["bot"] == "'=f.py:f" and "no such file" in rows[3]["findings"]
    assert ",".join(rows[0]).startswith("bot,passed,never_loses,proven,games,lost,findings,stud")
    assert [rows[0][key] for key in ("student", "winner", "share")] == ["ann", "True", "1.0"]
    assert "not an audit's table" in refusal("audit", "--csv", "=f.py", "best", cwd=tmp_path)
    assert "unknown bot" in refusal("audit", "genius")
    assert "limit is 12 cells" in refusal("audit", "best", "--rules", "4x4")


def running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@linux
@pytest.mark.parametrize(("jobs", "stop"), [(1, "SIGINT"), (2, "SIGINT"), (2, "SIGTERM")])
def test_no_child_outlives_an_interruption(tmp_path, jobs, stop):
    bot = f"codingame:sh -c 'sleep 100 & touch {tmp_path}/$!; wait'"
    words = [*COMMAND, "audit", bot, bot, "--jobs", str(jobs)]
    with subprocess.Popen(words, cwd=tmp_path, env=ENV, stderr=subprocess.PIPE) as process:
        while len(pids := [path.name for path in tmp_path.iterdir()]) < jobs:
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(number := getattr(signal, stop))
        said = process.stderr.read().decode()
        assert said.startswith("tictactoe: 2 of 2 bots were not") and said.count("\n") == 1
        assert process.wait() == 128 + number
    time.sleep(0.2)
    assert not any(map(running, pids))


def test_a_folder_leaves_no_student_out(tmp_path):
    for name in (
        "ann/TicTacToe.py",
        "bob/a/tictactoe (1).py",
        "cy/x.py",
        ".venv/tictactoe.py",
        "di.py",
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    reports = json.loads(run("audit", ".", "--json", "--jobs", 1, cwd=tmp_path).stdout)
    assert [Path(report["bot"]).parts[0] for report in reports] == ["di.py", "ann", "bob", "cy"]


DOWNLOADS = {
    "canvas": {
        "doejane_1_11_tictactoe-1.py": ("doejane_1", "a"),
        "doejane_1_12_runner.py": None,
        "doejane_2_13_tictactoe.py": ("doejane_2", "a"),
        "müllerjörg_LATE_3_14_ai.py": ("müllerjörg", "a"),
        "müllerjörg_LATE_3_15_test_ai.py": None,
        "anon_4_16_essay.pdf": ("anon_4", "no usable file, only essay.pdf"),
        "lee_5_link.html": ("lee", "no usable file, only link.html"),
        "__MACOSX/._lee_5_17_tictactoe.py": None,
    },
    "moodle": {
        "Zoë Ng_1_assignsubmission_file/src/tictactoe.py": ("Zoë Ng", "a"),
        "Zoë Ng_1_assignsubmission_onlinetext/onlinetext.html": None,
        "李 明_2_assignsubmission_file_/tictactoe (1).py": None,
        "李 明_2_assignsubmission_file_/tictactoe.py": (
            "李 明",
            "several files could be the one: tictactoe (1).py, tictactoe.py",
        ),
        "Participant_3_assignsubmission_file_tictactoe.py": ("Participant_3", "a"),
        "Al_4_assignsubmission_file/work.zip": ("Al", "work.zip is damaged, or not a zip"),
        "Bo_5_assignsubmission_file/.DS_Store": ("Bo", "no file"),
    },
    "github": {
        "hw-1-submissions/hw-1-octo-cat/tictactoe.py": ("octo-cat", "a"),
        "hw-1-submissions/hw-1-octo-cat/old/tictactoe.py": None,
        "hw-1-submissions/hw-1-idle/.git/HEAD": ("idle", "no file"),
    },
    "sections": {
        "class/monday/ann/tictactoe.py": ("ann", "a"),
        "class/monday/bob/tictactoe_bob.py": ("bob", "a"),
        "class/monday/bob/pyvenv.cfg": None,
        "class/venv/pyvenv.cfg": None,
        "class/ cy.py": (" cy", "a"),
        "class/di.rar": ("di", "no usable file, only di.rar"),
        "class/README.md": None,
    },
}


@pytest.mark.parametrize("system", DOWNLOADS)
def test_nobody_vanishes_from_a_zip_or_its_folder(tmp_path, system):
    files = dict.fromkeys(DOWNLOADS[system], "a")
    lay_out(tmp_path / "folder", files)
    lay_out(tmp_path, {"one.zip": zipped(files), "two.zip": zipped({"in.zip": zipped(files)})})
    for name in "folder", "one.zip", "two.zip":
        assert read(tmp_path / name) == sorted(filter(None, DOWNLOADS[system].values()))


def test_a_mac_zip_keeps_its_accents(tmp_path):
    lay_out(tmp_path, {"mac.zip": zipped({"Zo__.py": "a"}).replace(b"Zo__", "Zoë".encode())})
    assert read(tmp_path / "mac.zip") == [("Zoë", "a")]


def test_names_that_windows_cannot_hold(tmp_path):
    files = dict.fromkeys(["Al Jr. /bot.py", "aux/bot.py", "nul.py", "b\to/a:b?.py"], "a")
    lay_out(tmp_path, {"all.zip": zipped(files)})
    assert read(tmp_path / "all.zip") == [(name, "a") for name in ("Al Jr", "_aux", "_nul", "b_o")]


def test_unpacking_is_contained(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(unpacking, "LARGEST_FILE", 5000)
    monkeypatch.setattr(unpacking.Allowance.__init__, "__defaults__", (10**6, 9, 0, 0))
    deep = {"tictactoe.py": "a"}
    for _ in range(4):
        deep = {"in.zip": zipped(deep)}
    files = {
        "../../ann.py": "a",
        "bob\\tictactoe.py": "b",
        "bob\\film.mp4": "x" * 5001,
        "cy.py": "x" * 5001,
        "di.py": "sound",
        "ed.zip": zipped({f"{number}.py": "" for number in range(10)}),
        "flo.zip": deep["in.zip"],
    }
    lay_out(tmp_path, {"all.zip": zipped(files).replace(b"sound", b"wrong")})
    found = dict(read(tmp_path / "all.zip"))
    assert (found["ann"], found["bob"]) == ("a", "b") and "damaged" in found["di"]
    assert all("too large" in found[student] for student in ("cy", "ed", "flo"))
    assert os.listdir(tmp_path) == ["all.zip"]


def test_from_a_zip_to_feedback(tmp_path):
    files = {
        "zoë_1_10_tictactoe.ipynb": notebook("%pip install x\nfrom helper import first"),
        "zoë_1_11_helper-2.py": "def first(cells): return cells.index(None)",
        "bob_2_12_tictactoe.py": "from helper import nothing",
        "bob_2_13_helper.py": "",
    }
    lay_out(tmp_path, {"all.zip": zipped(files)})
    words = "--call", "first(position.flat())", "--feedback", "out", "--csv", "all.csv"
    done = run("audit", "all.zip", *words, "--jobs", 1, cwd=tmp_path)
    bob, zoe = table(tmp_path / "all.csv")
    assert done.returncode == 1 and "(helper.py)" in bob["findings"]
    assert Path(zoe["bot"]) == Path("all.zip/zoë_1_10_tictactoe.ipynb")
    assert 0 < float(zoe["share"]) < 1
    letter = (tmp_path / "out/zoë.txt").read_text("utf-8")
    assert letter.index(f"1. Loss, in {zoe['lost']} games") < letter.index("2. Missed win, in")


def test_bad_paths_fail_before_the_work(tmp_path):
    lay_out(tmp_path, {"bot.py": "open('ran', 'w')", "bad.zip": "?"})
    for words in ["--csv", "no/a.csv"], ["--csv", "a" * 300], ["--feedback", "."], ["bad.zip"]:
        refusal("audit", "bot.py", *words, cwd=tmp_path)
    assert sorted(os.listdir(tmp_path)) == ["bad.zip", "bot.py"]


def test_text_stays_text(tmp_path):
    gradebook.write(tmp_path / "a.csv", ["a", "b"], [{"a": 'a;=6+6; "@b', "b": -1}])
    assert table(tmp_path / "a.csv") == [{"a": "a;'=6+6;' \"@b", "b": "-1"}]
    feedback.prepare(out := tmp_path / "out")
    feedback.write(out, [(name, "\x1b[2J") for name in ("../a", "Al", "al", "nul")])
    written = {path.stem: path.read_text() for path in out.glob("*.txt")}
    assert written == dict.fromkeys(["_a", "Al", "al (2)", "_nul"], "?[2J\n")


@linux
@pytest.mark.parametrize(("victim", "status"), [("command", 130), ("worker", 2)])
def test_a_stopped_run_keeps_the_rows_behind_a_slow_one(tmp_path, victim, status):
    # With two workers, cy starts only when bob is done.
    slow = "import os, psutil\nworker = psutil.Process().parents()[1].pid\n"
    slow += f"os.mkdir(f'{tmp_path}/{{worker}}.pid')\nwhile True: os.times()"
    lay_out(tmp_path, {"in/ann.py": slow, "in/bob.py": "def (", "in/cy.py": slow})
    words = [*COMMAND, "audit", "in", "--jobs", "2", "--csv", "all.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, cwd=tmp_path, env=ENV, **pipes) as process:
        while len(workers := list(tmp_path.glob("*.pid"))) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        if victim == "worker":
            os.kill(int(workers[0].stem), signal.SIGKILL)
        else:
            process.send_signal(signal.SIGINT)
        printed, said = process.communicate()
    assert process.returncode == status and "SyntaxError" in printed
    assert "2 of 3 bots were not audited: ann, cy" in said and "Traceback" not in said
    assert [row["passed"] for row in table(tmp_path / "all.csv")] == ["", "False", ""]


@linux
def test_a_match_survives_a_killed_worker_with_one_line():
    bot = "lines:sh -c 'kill -9 $PPID'"
    assert "worker was killed" in refusal("match", bot, "random", "--games", 2, "--jobs", 2)


@linux
def test_a_killed_worker_has_the_same_status_in_a_tournament(tmp_path):
    kill = "psutil.Process().parent().parent().kill()"  # past the shell that shields the worker
    (tmp_path / "bot.py").write_text(f"import psutil\ndef move(position):\n    {kill}\n")
    done = run("tournament", "bot.py:move", "random", "--games", 2, "--jobs", 2, cwd=tmp_path)
    assert done.returncode == 2 and "worker was killed" in done.stderr


@linux
@pytest.mark.parametrize("question", ["?", "?" * 200_000], ids=["reading", "writing"])
def test_the_timeout_holds_while_a_detached_child_has_the_pipes(question):
    code = "import subprocess as s; print(s.Popen(['sleep', '200'], start_new_session=True).pid)"
    program = Child([sys.executable, "-c", code], 0.1)
    detached = int(program.receive())
    try:
        program.send(question)
        with pytest.raises(ChildTimeoutError):
            program.receive()
    finally:
        os.kill(detached, signal.SIGKILL)
        program.close()


@linux
def test_memory_that_is_used_is_capped_and_memory_that_is_reserved_is_not(monkeypatch):
    monkeypatch.setattr(child, "MOST_MEMORY", 50_000_000)
    code = "import mmap, time; m = mmap.mmap(-1, 10**9); time.sleep(0.1); print(1); input(); "
    code += "a = b'x' * 10**8; input()"
    program = Child(["sh", "-c", '"$0" -c "$1"; :', sys.executable, code], 10)
    assert program.receive() == "1"
    program.send("go")
    with pytest.raises(ChildError, match="limit of 50 MB"):
        program.receive()
    program.close()
