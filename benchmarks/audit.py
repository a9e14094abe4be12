"""The audit's own cost, for a bot that answers at once and for a class of them."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from .timing import ROOT

INSTANT = "from tictactoe import solve\ndef move(position): return solve(position).move\n"


def measure(bots: list[str]) -> tuple[float, float]:
    began = time.perf_counter()
    command = [sys.executable, "-m", "tictactoe", "audit", *bots]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bots = [f"{folder}/{number}.py:move" for number in range(100)]
        for bot in bots:
            Path(bot.removesuffix(":move")).write_text(INSTANT)
        one, memory = min(measure(bots[:1]) for _ in range(5))
        print(f"one instant bot, the whole command: {one:.2f} s, {memory:.0f} MB")
        hundred, memory = measure(bots)
        print(f"100 of them: {hundred:.1f} s, {hundred / one:.0f} times one, {memory:.0f} MB")
    project = min(measure([str(ROOT / "tests/bots/project.py")])[0] for _ in range(5))
    print(f"a CS50 project, with its own time and the checks on its functions: {project:.2f} s")
