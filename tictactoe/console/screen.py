"""The board on standard output, in colour where that is wanted."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from textwrap import fill

from ..notation.picture import draw
from ..rules.names import CLASSIC
from ..rules.position import Mark, Move, Position
from ..rules.variant import Rules

COLOURS = {Mark.X: "1;31", Mark.O: "1;36"}
REVERSE = ";7"


def wants_colour() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console prints escape codes as text; these hosts obey them.
    return os.name != "nt" or any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM"))


def introduce(rules: Rules) -> None:
    """Say which game it is, unless it is the plain one."""
    if rules != CLASSIC:
        print(fill(f"{rules}: {rules.summary}", 80))


def show(
    position: Position,
    last: Move | None = None,
    labels: Mapping[Move, str] | None = None,
    convention: str | None = None,
) -> None:
    colour = wants_colour()
    line = position.outcome.line if position.outcome else ()

    def paint(cell: Move, text: str) -> str:
        mark = position[cell]
        if not (colour and mark):
            return text
        return f"\x1b[{COLOURS[mark]}{REVERSE * (cell in line)}m{text}\x1b[0m"

    print(draw(position, last, labels, paint, convention), end="\n\n")
