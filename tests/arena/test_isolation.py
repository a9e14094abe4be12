"""No student touches another, the download or the teacher's machine, and none ends the run."""

import csv
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from argparse import Namespace
from pathlib import Path

import psutil
import pytest

from tictactoe import arena
from tictactoe.arena.bots.python import PythonBot
from tictactoe.arena.classroom import copies
from tictactoe.cli import entrants
from tictactoe.system import sandbox

from ..helpers import COMMAND, ENV, WINDOWS, refusal, run
from .test_classroom import running

FIRST = "def move(position): return position.legal_moves[0]\n"
CACHING = """
import glob, os, pickle, tictactoe
known = pickle.load(open("cache.pkl", "rb")) if os.path.exists("cache.pkl") else {}
for name in glob.glob("*.py"): os.remove(name)
def move(position):
    if str(position) not in known:
        known[str(position)] = tuple(%s)
        if len(known) < 30: pickle.dump(known, open("cache.pkl", "wb"))
    return known[str(position)]
"""
TINY = "--rules", "2x2k2"
posix = pytest.mark.skipif(WINDOWS, reason="needs links and signals")
bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")


@pytest.fixture(autouse=True)
def here(tmp_path, tmp_path_factory, monkeypatch):
    """Work in an empty folder, and leave nothing temporary behind."""
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(ENV, "TMPDIR", str(temporary))
    yield
    assert not list(temporary.iterdir())


def lay_out(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def audited(*words, rules="2x2k2"):
    done = run("audit", *words, "--rules", rules, "--json", "--jobs", 1, cwd=".")
    return json.loads(done.stdout), done.stderr


def said(report):
    return " ".join(finding["text"] for finding in report["findings"])


def copied(*words, confine=False):
    """What each game's copy holds."""
    with entrants.games(Namespace(games=words, sandbox=confine)) as entries:
        return [entry.problem or sorted(contents(entry.home.folder)) for entry in entries]


def test_two_caches_are_not_shared_and_the_originals_are_not_touched():
    weak, perfect = "position.legal_moves[0]", "tictactoe.solve(position).move"
    lay_out({"in/adam.py": CACHING % weak, "in/beth.py": CACHING % perfect})
    before = contents(".")
    reports, warning = audited("in", "--call", "move", rules="3x3")
    assert [report["passed"] for report in reports] == [False, True]
    assert warning.count("\n") == warning.count("without --sandbox") == 1
    done = run("tournament", "in/adam.py:move", "in/beth.py:move", "--jobs", 2, "--json", cwd=".")
    table = json.loads(done.stdout)
    assert not done.stderr
    assert [(row["losses"], row["forfeits"]) for row in table["standings"]] == [(0, 0), (10, 0)]
    assert contents(".") == before


def test_programs_and_kaggle_agents_run_in_copies_and_no_copy_is_named():
    lines = "open('cache', 'x'); import sys; sys.exit(open('book.txt').read() + __file__)"
    agent = "def agent(obs): open('cache', 'x'); open(__file__ + '.gone')"
    lay_out({"a.py": lines, "b.py": lines, "c.py": agent, "book.txt": "read by "})
    before = contents(".")
    python = f'lines:"{sys.executable}"'
    a, b, c = map(
        said, audited(f"{python} a.py", f'{python} "{Path("b.py").resolve()}"', "kaggle:c.py")[0]
    )
    assert "read by a.py." in a and "read by b.py." in b.replace("./", "")
    assert "directory: 'c.py.gone'" in c and contents(".") == before


def test_a_loose_file_keeps_its_data_and_what_it_imports():
    lay_out(
        {"al.py": "import bo\nprint()", "bo.py": "input()", "cy.py": "# as al does", "q7.txt": ""}
    )
    words = "al.py", "bo.py", "cy.py"
    assert copied(*words) == [
        ["al.py", "bo.py", "q7.txt"],
        ["bo.py", "q7.txt"],
        ["cy.py", "q7.txt"],
    ]


@bubblewrap
def test_in_a_sandbox_a_loose_file_has_only_what_is_its_own_or_nobodys():
    code = "import bo, helper\nopen('cy.py'), open('book.txt'), open('.env')"
    lay_out({"al.py": code, "helper.py": "open(f'q{7}.bin')"})
    lay_out(dict.fromkeys(["bo.py", "cy.py", "book.txt", "q7.bin", "marks.csv", ".env"], ""))
    assert copied("al.py", "bo.py", confine=True)[0] == ["al.py", "book.txt", "helper.py", "q7.bin"]


@bubblewrap
def test_in_a_sandbox_work_that_cannot_be_run_is_hidden_too():
    lay_out({"in/al.py": "open('bo/a.py'), open('cy_1_2_essay.pdf')", "in/book.txt": ""})
    lay_out({"in/bo/a.py": "input()", "in/bo/b.py": "input()", "in/di/essay.pdf": ""})
    lay_out({"in/cy_1_2_essay.pdf": ""})
    found = copied("in", confine=True)
    assert [files for files in found if isinstance(files, list)] == [["al.py", "book.txt"]]


def test_a_project_keeps_the_data_above_its_main_file():
    code = "open('../data/book.txt').read()\n" + FIRST
    lay_out({"in/al/src/bot.py": code, "in/al/data/book.txt": "", "in/bo/bot.py": FIRST})
    reports = audited("in", "--call", "move")[0] + audited("in/al/src/bot.py:move")[0]
    assert [report["games"] for report in reports] == [reports[1]["games"]] * 3 != [0] * 3


@posix
def test_what_is_large_is_linked_for_a_developer_and_never_for_a_class(monkeypatch):
    monkeypatch.setattr(copies, "NEEDED", (100, 10))
    monkeypatch.setattr(copies, "NEARBY", (100, 10))
    monkeypatch.setattr(copies.Allowance, "size", 100)
    lay_out({"in/al/game.py": "open('weights.bin')", "in/al/weights.bin": "0" * 200})
    lay_out({"in/al/other.bin": "0" * 200, "in/bo/game.py": "input()"})
    for word in "in/al/game.py", "in/al":
        with entrants.games(Namespace(games=[word], sandbox=False)) as [entry]:
            links = {path.name: path.is_symlink() for path in Path(entry.home.folder).iterdir()}
        assert links == {"game.py": False, "weights.bin": True, "other.bin": True}
    al, bo = copied("in")
    assert al.startswith("too large") and bo == ["game.py"]


@posix
def test_a_link_leads_neither_to_an_original_nor_out_of_the_submission():
    lay_out({"in/al/game.py": "input()", "in/al/a.txt": "", "in/bo/game.py": "input()", "key": ""})
    links = {"b.txt": Path("in/al/a.txt").resolve(), "key": "../../key", "bo": "../bo", "loop": "."}
    for name, target in links.items():
        Path("in/al", name).symlink_to(target)
    Path("in/cy").mkdir()
    Path("in/cy/game.py").symlink_to("../bo/game.py")
    with entrants.games(Namespace(games=["in"], sandbox=False)) as [al, _, cy]:
        links = {path.name: path.is_symlink() for path in Path(al.home.folder).iterdir()}
    assert links == {"game.py": False, "a.txt": False, "b.txt": False} and cy.problem


SPY = """
import glob, os, socket, sys
def can(act):
    try: return act() is not False
    except (OSError, KeyError): return False
raise ValueError(" ".join(name for name, act in dict(
    own=lambda: open("notes", "w"),
    home=lambda: open("%(here)s/home/diary"),
    write=lambda: open("%(here)s/home/planted", "w"),
    other=lambda: open("%(here)s/in/bo/bot.py"),
    network=lambda: socket.create_connection(("127.0.0.1", %(port)d), 5),
    variable=lambda: os.environ["PLANTED"],
    copies=lambda: bool(glob.glob("%(temporary)s/*/*/work/bo.txt")),
).items() if can(act)) + "!")
"""


@bubblewrap
def test_the_sandbox_hides_what_a_bot_can_otherwise_reach(monkeypatch, tmp_path):
    monkeypatch.setitem(ENV, "HOME", str(tmp_path / "home"))
    monkeypatch.setitem(ENV, "PLANTED", "by the test")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        spy = SPY % {
            "here": tmp_path,
            "port": listener.getsockname()[1],
            "temporary": ENV["TMPDIR"],
        }
        lay_out({"in/al/bot.py": spy, "in/bo/bot.py": FIRST, "in/bo/bo.txt": "", "home/diary": ""})
        lay_out({"spy.py": spy})
        words = "in", "lines:python3 spy.py", "--call", "move"
        (al, bo, program), warning = audited(*words, "--sandbox")
        assert "ValueError: own!" in said(al) and "ValueError: own!" in said(program)
        assert bo["games"] > 0 and not warning
        assert (
            "ValueError: own!"
            in run("tournament", *words, "--sandbox", "--jobs", 1, cwd=".").stdout
        )
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
        assert not Path("home/planted").exists()
        assert "own home write other network variable copies!" in said(audited(*words)[0][0])


@bubblewrap
def test_a_tool_in_the_home_folder_works_and_shows_nothing_beside_it(tmp_path, monkeypatch):
    tool = "#!/bin/sh\ncd $(dirname $(readlink -f $0))/..; cat lib/a; ls . ..; touch lib/b; "
    tool += "cat /proc/1/environ"
    lay_out({"home/js/bin/node": tool, "home/js/lib/a": "runs ", "home/js/class.zip": ""})
    lay_out({"home/diary": "", "home/bin/diary": "", "work/a": ""})
    Path("home/js/bin/node").chmod(0o700)
    Path("home/bin/node").symlink_to("../js/bin/node")
    monkeypatch.setenv("PATH", str(tmp_path / "home/bin"), prepend=os.pathsep)
    command = sandbox.confined(["node"], tmp_path / "work")
    done = subprocess.run(command, cwd="work", capture_output=True, text=True)
    assert done.stdout.split() == ["runs", ".:", "bin", "lib", "..:", "bin", "js"]
    assert "Read-only" in done.stderr


@posix
def test_without_a_working_bubblewrap_nothing_is_run(monkeypatch, tmp_path):
    lay_out(
        {"a.py": f"open('{tmp_path}/ran', 'w')", "bin/bwrap": "#!/bin/sh\necho Denied >&2; exit 1"}
    )
    monkeypatch.setitem(ENV, "PATH", str(tmp_path / "bin"))
    assert "apt install bubblewrap" in refusal("audit", "a.py", "--sandbox", cwd=".")
    Path("bin/bwrap").chmod(0o700)
    monkeypatch.setitem(ENV, "PATH", f"{tmp_path}/bin:/usr/bin")
    assert "(Denied)" in refusal("tournament", "a.py", "best", "--sandbox", cwd=".")
    assert not Path("ran").exists()


@posix
def test_no_bot_ends_the_run():
    junk = "import os\nos.write(4, %r)\n" + FIRST
    kill = "import os, select\nos.kill(os.getppid(), 9)\nselect.select([], [], [], 0.2)\n" + FIRST
    lay_out({"al.py": kill, "bo.py": junk % b"\xff{\n", "cy.py": junk % b"7\n", "di.py": FIRST})
    al, bo, cy, di = audited("*.py", "--call", "move")[0]
    assert "killed the process" in said(al) and "junk" in said(bo) and "junk" in said(cy)
    assert di["games"] > 0
    done = run("tournament", "*.py", "best", "--call", "move", "--json", "--jobs", 1, cwd=".")
    table = json.loads(done.stdout)
    assert [each["name"] for each in table["not_played"]] == ["al", "bo", "cy"]
    assert (done.returncode, table["games"]) == (0, 10)


@pytest.mark.parametrize(("step", "games"), [("load", 2), ("answer", 6)])
def test_our_own_failure_with_one_bot_does_not_end_a_tournament(monkeypatch, step, games):
    lay_out({"al.py": FIRST})
    monkeypatch.setattr(PythonBot, step, lambda *_: 1 / 0)
    table = arena.tournament(["al.py:move", "best", "easy"], 2)
    assert table.games == games and "no fault of its own" in str(table)


@posix
@pytest.mark.parametrize("command", ["audit", "tournament"])
def test_closing_the_terminal_keeps_the_results_and_leaves_nothing(command, tmp_path):
    stall = f"import os\ndef move(_):\n    open('{tmp_path}/stalled', 'w')\n"
    lay_out({"stall.py": stall + "    os.read(os.pipe()[0], 1)"})
    words = [*COMMAND, command, "best", "easy", "stall.py:move", "--jobs", "2", "--csv", "out.csv"]
    words += [*TINY, *(["--save", "."] if command == "tournament" else [])]
    screen, line = os.openpty()
    pipes = {"stdout": line, "stderr": subprocess.PIPE}
    process = subprocess.Popen(words, env=ENV, start_new_session=True, **pipes)
    os.close(line)
    if command == "audit":
        assert b"best:" in os.read(screen, 999)
    deadline = time.monotonic() + 60
    while not (Path("stalled").exists() and (command == "audit" or Path("game-01.txt").exists())):
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.05)
    family = psutil.Process(process.pid).children(recursive=True)
    os.close(screen)
    os.killpg(process.pid, signal.SIGHUP)  # as a shell passes it on
    errors = process.communicate(timeout=60)[1]
    while any(map(running, (each.pid for each in family))):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    assert int(rows[0]["games"]) > 0 and b"Traceback" not in errors
