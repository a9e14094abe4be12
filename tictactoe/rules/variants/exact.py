"""Exactly k in a row: an overline does not win."""

from collections.abc import Iterable
from typing import ClassVar

from ..variant import Property, Rules, completed


class Exact(Rules):
    games = {"gomoku-exact": (15, 15, 5)}
    suffix: ClassVar[str | None] = "-exact"
    summary = "Take turns to mark a free cell. Exactly {k} in a row wins; a longer line does not."
    claims = Property.EXACT_LINE_WINS | Property.SYMMETRIC

    def __init__(self, name: str, rows: int, columns: int, k: int) -> None:
        super().__init__(name, rows, columns, k)
        self._flanks = dict.fromkeys(self.windows, 0)  # the cell beyond each end of a window
        for span, *ends in self.spans:
            for end in ends:
                self._flanks[span ^ end] |= end

    def lines(self, marks: int, windows: Iterable[int]) -> list[int]:
        return [line for line in completed(marks, windows) if not marks & self._flanks[line]]
