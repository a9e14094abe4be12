"""A game with lines of the user's own. Its text tells all, so it goes wherever a name goes.

corner:2x2:0-1-2,1-3     a name, the size, and each line's cells, numbered row by row from 0
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from operator import index
from typing import TYPE_CHECKING

from ..system.text import quoted
from .errors import IllegalMoveError, NotationError
from .grid import LONGEST_SIDE, Grid
from .variant import Rules

if TYPE_CHECKING:
    Lines = tuple[tuple[int, ...], ...]

NAME = r"\w(?:[\w .'-]{0,38}\w)?"
TEXT = rf"({NAME}):(\d{{1,4}})x(\d{{1,4}}):([-,\d\s]*)"
LINES = r"(?:\d{1,4}[-,])*\d{1,4}"
MOST_CELLS = 15_000  # in all the lines together, so that a record of the game can be read back


class Custom(Rules):
    summary = "Take turns to mark a free cell. Whoever fills one of this game's lines wins."

    def __init__(self, name: str, rows: int, columns: int, lines: Lines) -> None:
        self._lines = lines
        super().__init__(name, rows, columns, max(map(len, lines)))
        self.text += f":{rows}x{columns}:" + ",".join("-".join(map(str, line)) for line in lines)

    def runs(self) -> Iterator[list[int]]:
        return map(list, self._lines)

    def __reduce__(self) -> tuple[object, ...]:
        return read_custom, (self.text,)


def custom_rules(
    rows: int, columns: int, lines: Iterable[Iterable[Sequence[int]]], *, name: str = "custom"
) -> Rules:
    """A game in which whoever fills one of the `lines`, each a set of (row, col), wins.

    >>> from tictactoe import solve, start
    >>> pairs = [{(0, 0), (0, 1)}, {(0, 1), (0, 2)}]
    >>> solve(start(custom_rules(1, 3, pairs))).move
    Move(row=0, col=1)
    """
    if not (isinstance(name, str) and re.fullmatch(NAME, name)):
        raise NotationError(
            f"{quoted(name)} is no name for a game: use up to 40 letters and digits"
        )
    grid = _board(rows, columns)
    if isinstance(lines, str) or not isinstance(lines, Iterable):
        raise NotationError(f"lines is a list of sets of (row, col), not {quoted(lines)}")
    found, room = set(), MOST_CELLS
    for number, line in enumerate(lines):
        if isinstance(line, str) or not isinstance(line, Iterable):
            raise NotationError(f"lines[{number}] is {quoted(line)}, not a set of (row, col)")
        try:
            cells = [grid.number(grid.cell(pair)) for pair in islice(line, room + 1)]
        except IllegalMoveError as error:
            raise NotationError(f"in lines[{number}], {error}") from None
        if not cells:
            raise NotationError(f"lines[{number}] is empty")
        if (room := room - len(cells)) < 0:
            raise NotationError(f"the lines can have at most {MOST_CELLS:,} cells in all")
        found.add(tuple(sorted(set(cells))))
    if not found:
        raise NotationError("a game needs at least one line")
    return _instance(name, grid.rows, grid.columns, tuple(sorted(found)))


def read_custom(text: str) -> Rules | None:
    """What `str` wrote, or None if the text is not of that form."""
    if not (parts := re.fullmatch(TEXT, text.strip())):
        return None
    if not re.fullmatch(LINES, parts[4]):
        raise NotationError(f"write a game's lines like 0-1-2,3-4-5, not {quoted(parts[4])}")
    rows, columns = int(parts[2]), int(parts[3])
    lines = ((divmod(int(n), columns) for n in line.split("-")) for line in parts[4].split(","))
    return custom_rules(rows, columns, lines, name=parts[1])


def _board(rows: int, columns: int) -> Grid:
    try:
        if 1 <= index(rows) <= LONGEST_SIDE and 1 <= index(columns) <= LONGEST_SIDE:
            return Grid(index(rows), index(columns), 1)
    except TypeError:
        pass
    size = f"{quoted(rows)} and {quoted(columns)}"
    raise NotationError(f"a board has 1 to {LONGEST_SIDE} rows and columns, not {size}")


_instance = lru_cache(maxsize=32)(Custom)  # as for named rules, so that their caches are shared
