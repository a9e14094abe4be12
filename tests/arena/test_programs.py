"""Naming, starting and stopping programs: where Windows differs most."""

import _thread
import json
import os
import shlex
import socket
import subprocess
import sys
from threading import Timer

import pytest

from tictactoe import start
from tictactoe.system import programs
from tictactoe.system.child import Child, ChildError, ChildTimeoutError

from ..helpers import ENV, WINDOWS, refusal, run
from .test_bots import answer

# It keeps the bot's pipes open, and a connection to the test, which ends only when it does.
LINGERER = """
import socket, sys
line = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
print("ready", flush=True)
line.recv(1)
"""
windows_only = pytest.mark.skipif(not WINDOWS, reason="needs Windows")


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        yield server


def lingerer(listener):
    return [sys.executable, "-c", LINGERER, str(listener.getsockname()[1])]


def assert_ends(line):
    line.settimeout(30)
    with line:
        try:
            assert line.recv(1) == b""
        except ConnectionResetError:
            return


@pytest.mark.parametrize("quote", ['"', "'"])
def test_a_command_with_spaces_in_its_paths(tmp_path, quote):
    (bot := tmp_path / "my bot #é.py").write_text("print(1, 2)")
    command = " ".join(f"{quote}{path}{quote}" for path in (sys.executable, bot))
    assert answer(f"lines: {command}", start()) == (1, 2)


def test_a_bare_path_needs_no_quotes(tmp_path):
    (bot := tmp_path / "O'Neil's bot.bat").write_text("@echo 5" if WINDOWS else "#!/bin/sh\necho 5")
    bot.chmod(0o700)
    assert answer(f"lines:{bot}", start()) == (1, 2)


def test_a_command_is_found_on_the_path_and_keeps_its_backslashes(tmp_path, monkeypatch):
    script = f'@"{sys.executable}" %1' if WINDOWS else f'#!/bin/sh\n"{sys.executable}" $1'
    (launcher := tmp_path / ("launch.bat" if WINDOWS else "launch")).write_text(script)
    launcher.chmod(0o700)
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/a.py").write_text("print(1, 2)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert answer(f"lines:launch bots{os.sep}a.py", start()) == (1, 2)


def test_an_open_quote_is_refused():
    with pytest.raises(ChildError, match="could not be started: No closing quotation"):
        Child('bot "a', 1)


def test_wildcards_that_the_shell_left(tmp_path):
    (tmp_path / "[a]").mkdir()
    for name in "bo.py", "al.py", "notes.txt":
        (tmp_path / "[a]" / name).touch()
    done = run("audit", os.path.join("[a]", "*.py"), "--json", "--jobs", 1, cwd=tmp_path)
    assert [report["student"] for report in json.loads(done.stdout)] == ["al", "bo"]
    assert "*.py: there is no such file" in refusal("audit", "*.py", cwd=tmp_path)
    assert "no such file" in refusal("audit", tmp_path / "gone.zip")


def test_a_timeout_stops_what_the_bot_left_behind(listener):
    program = Child(
        [sys.executable, "-c", f"import subprocess as s; s.Popen({lingerer(listener)})"], 0.1
    )
    line, _ = listener.accept()
    assert program.receive() == "ready"
    program.send("?")
    with pytest.raises(ChildTimeoutError):
        program.receive()
    program.close()
    assert_ends(line)


def test_ctrl_c_does_not_wait_for_a_silent_bot():
    program = Child([sys.executable, "-c", "import sys; sys.stdin.read()"], 20)
    program.send("?")
    with pytest.raises(KeyboardInterrupt):
        Timer(0.1, _thread.interrupt_main).start()
        program.receive()
    assert program._process.pid in programs.running
    program.close()


@windows_only
def test_a_bot_ends_with_a_process_that_is_killed(listener):
    """A pool's workers are stopped so, with no signal to handle."""
    code = "import os, sys, tictactoe.system.child as c; c.Child(sys.argv[1], 1).receive(); "
    words = [sys.executable, "-c", code + "os._exit(0)", shlex.join(lingerer(listener))]
    subprocess.run(words, env=ENV, check=True)
    assert_ends(listener.accept()[0])


@windows_only
def test_check_says_where_it_can_run():
    assert "try it in WSL" in refusal("check", "game.py")
