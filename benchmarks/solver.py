"""Solving empty boards, in units of the CPU time that easyAI takes for 4x4k4."""

from time import process_time

from easyAI import Negamax, TranspositionTable

from .easyai_mnk import MNK
from .timing import run_python

# The published values, for the first player.
BOARDS = {"4x4k4": 0, "5x4k4": 0, "5x5k4": 0, "6x5k4": 1, "6x6k4": 1, "6x6k5": 0, "7x6k5": 0}
BOARDS |= {"7x7k5": 0, "4x8k4": 0, "8x4k4": 0}
LARGE = {"4x9k4": 1, "9x4k4": 1, "7x8k5": 0, "8x8k5": 0, "4x4x4": 1}  # too slow for pure Python
TIMED = """
import sys, time
from tictactoe import solve, start
began = time.process_time()
value = solve(start(sys.argv[1])).value
seconds = time.process_time() - began
print(value, seconds, int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024)
"""


def easyai_seconds() -> float:
    began = process_time()
    Negamax(16, win_score=100, tt=TranspositionTable())(MNK(4, 4, 4))
    return process_time() - began


def main() -> None:
    unit = min(easyai_seconds() for _ in range(3))
    print(f"one unit: {unit:.2f} s")
    for rules, published in (BOARDS | LARGE).items():
        for build in ["compiled"] if rules in LARGE else ["pure", "compiled"]:
            value, seconds, memory = map(float, run_python(build, "-c", TIMED, rules).split())
            assert value == published
            print(
                f"{rules} {build:8} {seconds:7.3f} s {seconds / unit:7.3f} units {memory:4.0f} MB",
                flush=True,
            )
