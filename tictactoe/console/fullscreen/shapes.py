"""Large marks, drawn in half blocks so that each dot is square."""

from __future__ import annotations

from functools import cache
from math import hypot


@cache
def enlarged(sign: str, height: int) -> tuple[str, ...]:
    """A cross for x, a full disc for ●, and otherwise a ring: `height` lines, twice as wide."""
    stroke = max(1.0, height / 3.5)

    def inked(down: int, across: int) -> bool:
        y, x = abs(down + 0.5 - height), abs(across + 0.5 - height)  # from the centre
        if sign == "x":
            return abs(y - x) < stroke
        return hypot(x, y) <= height and (sign == "●" or hypot(x, y) > height - stroke)

    return tuple(
        "".join(" ▀▄█"[inked(top, at) + 2 * inked(top + 1, at)] for at in range(2 * height))
        for top in range(0, 2 * height, 2)
    )
