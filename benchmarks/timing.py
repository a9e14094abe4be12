"""What the benchmarks share."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROOT = Path(__file__).parents[1]


def run_python(build: str, *words: str) -> str:
    """Run Python on the "pure" checkout or on the installed, "compiled" package."""
    folder = ROOT if build == "pure" else tempfile.gettempdir()
    run = partial(subprocess.run, cwd=folder, stdout=subprocess.PIPE, text=True, check=True)
    if build not in run([sys.executable, "-m", "tictactoe", "--version"]).stdout:
        sys.exit(f"the {build} build is not at hand: use make bench, with a C compiler")
    return str(run([sys.executable, *words]).stdout)


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def race(*rivals: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each rival's best time. They take turns, so that a busy spell slows all alike."""
    times = [[seconds(rival) for rival in rivals] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def peak_megabytes(pid: int) -> float:
    """The most memory that a running process has held. Linux only."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
