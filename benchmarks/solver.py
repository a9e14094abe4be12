"""Solving empty boards, in units of the time that easyAI takes for 4x4k4."""

from easyAI import Negamax, TranspositionTable

from .easyai_mnk import MNK
from .timing import race, run_python

# The published values, for the first player.
BOARDS = {"4x4k4": 0, "5x4k4": 0, "5x5k4": 0, "6x5k4": 1, "6x6k4": 1, "6x6k5": 0, "7x6k5": 0}
BOARDS |= {"7x7k5": 0, "8x4k4": 0, "9x4k4": 1}
TIMED = """
import sys, time
from tictactoe import solve, start
began = time.perf_counter()
value = solve(start(sys.argv[1])).value
seconds = time.perf_counter() - began
print(value, seconds, int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024)
"""


def main() -> None:
    [unit] = race(
        lambda: Negamax(16, win_score=100, tt=TranspositionTable())(MNK(4, 4, 4)), rounds=3
    )
    print(f"one unit: {unit:.2f} s")
    for rules, published in BOARDS.items():
        for build in ["compiled"] if rules == "9x4k4" else ["pure", "compiled"]:
            value, seconds, memory = map(float, run_python(build, "-c", TIMED, rules).split())
            assert value == published
            print(
                f"{rules} {build:8} {seconds:7.3f} s {seconds / unit:7.3f} units {memory:4.0f} MB",
                flush=True,
            )
