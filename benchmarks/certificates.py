"""Writing certificates and checking them: their sizes, and the CPU time of each."""

import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from .timing import ROOT, run_python

BOARDS = {"5x5k4": "draw", "6x5k4": "win", "7x7k5": "draw", "4x8k4": "draw", "4x9k4": "win"}
BOARDS |= {"7x8k5": "draw", "8x8k5": "draw", "4x4x4": "win"}


def timed(tool: str, argument: str) -> tuple[bytes, float]:
    """What a tool prints, and its CPU time. As a script, it imports the installed package."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    printed = subprocess.check_output([sys.executable, ROOT / "tools" / tool, argument])
    return printed, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    run_python("compiled", "-c", "pass")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "certificate.txt")
        for rules, value in BOARDS.items():
            text, writing = timed("certify.py", rules)
            path.write_bytes(text)
            verdict, checking = timed("check_certificate.py", str(path))
            assert value in verdict.decode()
            counts = Counter(row[:4] for row in text.splitlines())
            print(
                f"{rules} {value:4} {counts[b'node']:9,} nodes {counts[b'play']:9,} answers "
                f"{len(text) / 1e6:7.2f} MB, write {writing:.1f} s, check {checking:.1f} s",
                flush=True,
            )
