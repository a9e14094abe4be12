"""Connect Four's opening book: verdicts that take the solver too long. `make book` computes it.

After its heading, the file has a line for each position and its mirror image:

    //o/x/// 1 3 -

First come the columns, each from the top down, with x for the side to move. Then its value, a
column that keeps the value (from 0), and the plies to the end if they are known.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

from ...rules.errors import TicTacToeError
from ...rules.position import Move, Position
from ..verdict import Verdict

PATH = Path(__file__).with_name("book.txt")
HEADING = "Connect Four book, version 1"
RULES = "connect4"
MOST_MARKS = 20  # nothing later is slow


class Book:
    def __init__(self, text: str = HEADING) -> None:
        heading, *lines = text.splitlines() or [""]
        if heading != HEADING:
            raise TicTacToeError(f'the opening book must begin with "{HEADING}"')
        self._entries = dict(line.split(" ", 1) for line in lines)

    def __str__(self) -> str:
        return "\n".join([HEADING, *map(" ".join, sorted(self._entries.items())), ""])

    def get(self, position: Position) -> Verdict | None:
        key, columns = name(position)
        if key not in self._entries:
            return None
        value, column, plies = self._entries[key].split()
        move = position.rules.move_for(position, columns[int(column)])
        return Verdict(int(value), move, None if plies == "-" else int(plies))

    def add(self, position: Position, verdict: Verdict) -> None:
        assert verdict.move
        key, columns = name(position)
        self._entries[key] = f"{verdict.value} {columns[verdict.move.col]} {verdict.plies or '-'}"


def look_up(position: Position) -> Verdict | None:
    if position.played > MOST_MARKS or str(position.rules) != RULES:
        return None
    return _installed().get(position)


def preferring(move: Move | None, position: Position, known: Verdict) -> Verdict:
    """The verdict with this move in place of its own, if the book can tell that it is as good."""
    reply = move and look_up(position.play(move))
    as_good = known.value < 0 or (reply and reply.value == -known.value)
    return known._replace(move=move) if as_good else known


@cache
def _installed() -> Book:
    return Book(PATH.read_text(encoding="ascii"))


def name(position: Position) -> tuple[str, range]:
    """The name that a position shares with its mirror image, and its columns in that order."""
    cells, width = position.flat(own="x", other="o", empty=""), position.rules.columns
    stacks = ["".join(cells[col::width]) for col in range(width)]
    columns = range(width) if stacks <= stacks[::-1] else range(width)[::-1]
    return "/".join(stacks[col] for col in columns), columns
