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
DISCS, DISC_COLOURS = {Mark.X: "●", Mark.O: "○"}, {Mark.X: "1;31", Mark.O: "1;33"}
REVERSE = ";7"


def wants_colour() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console prints escape codes as text; these hosts obey them.
    return os.name != "nt" or any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM"))


def sign(mark: Mark, rules: Rules) -> str:
    """A disc where marks fall, if the output can hold one, and otherwise the letter."""
    discs = rules.falls and (sys.stdout.encoding or "").lower().startswith("utf")
    return DISCS[mark] if discs else mark.lower()


def say(text: str, indent: str = "") -> None:
    """Print, breaking lines between words, but not at a no-break space."""
    from shutil import get_terminal_size  # slow to load, and the first prompt does without it

    width = max(20, get_terminal_size().columns)
    for line in text.split("\n"):
        print(
            fill(line, width, subsequent_indent=indent, break_on_hyphens=False).replace("\xa0", " ")
        )


def introduce(rules: Rules) -> None:
    """Say which game it is, unless it is the plain one."""
    if rules != CLASSIC:
        say(f"{rules.name}: {rules.summary}")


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
        assert mark
        text = text.replace(mark.lower(), sign(mark, position.rules))
        code = (DISC_COLOURS if position.rules.falls else COLOURS)[mark] + REVERSE * (cell in line)
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    print(draw(position, last, labels, paint, convention), end="\n\n")
