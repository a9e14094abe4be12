"""The numbers behind the networks, and their games' move ordering. tools/fit_*.py fit them."""

from __future__ import annotations

import struct
from array import array
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .patterns import PATTERNS

UNIT = 256  # a weight of 1
HIDDEN = 16
SITUATIONS = 4  # see LineBoard.situation


class Weights(NamedTuple):
    """In the order of the file, where each is 16 bits, little-endian."""

    rows: array[int]  # 2 * HIDDEN for each pattern
    head: array[int]  # the hidden layer's biases, the output's weights, and its bias
    ranks: array[int]  # in k in a row, for each situation: the mover's patterns, then the waiter's


@cache
def load(name: str = "weights", patterns: int = len(PATTERNS)) -> Weights:
    data = Path(__file__).with_name(f"{name}.bin").read_bytes()
    numbers = array("h", struct.unpack(f"<{len(data) // 2}h", data))
    head = 2 * HIDDEN * patterns
    ranks = head + 2 * HIDDEN + 1
    return Weights(numbers[:head], numbers[head:ranks], numbers[ranks:])
