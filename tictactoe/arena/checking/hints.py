"""What a teacher says of a game that cannot be followed unaided."""

from __future__ import annotations

from typing import NamedTuple

from ...rules.errors import NotationError
from ...system.text import quoted
from . import conventions


class Hints(NamedTuple):
    before: str = ""
    move: str = ""
    marks: str = ""
    win: str = ""
    draw: str = ""

    @property
    def symbols(self) -> list[str]:
        return self.marks.replace(",", " ").split()


def read_hints(*tables: object) -> Hints:
    """A later table overrides an earlier one."""
    hints = Hints()
    for table in tables:
        if not isinstance(table, dict):
            raise NotationError("a student's hints go below a line [students.NAME]")
        for key, text in table.items():
            if (name := key.strip().lower()) not in Hints._fields:
                names = ", ".join(Hints._fields)
                raise NotationError(f"unknown hint {quoted(key)}: choose from {names}")
            if not isinstance(text, str):
                raise NotationError(f"the hint {name} must be text in quotes, not {quoted(text)}")
            hints = hints._replace(**{name: text})
    if hints.marks and not len(set(hints.symbols)) == len(hints.symbols) == 2:
        raise NotationError(f"{quoted(hints.marks)} is not two marks with a space between them")
    if hints.move:
        conventions.given(hints.move)
    return hints
