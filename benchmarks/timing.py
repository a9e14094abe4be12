"""What the benchmarks share."""

import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).parents[1]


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
