"""The one place where a phrase is put into its reader's words."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ..rules.phrases import Column, Phrase, Play, Setting, Who, Whose
from ..rules.position import Mark, Move
from .cells import Cells

YOU, COMPUTER = "you", "the computer"


def as_flag(setting: Setting) -> str:
    return f"--{setting.name} {str(setting.value).lower()}".removesuffix(" ...")


class Voice:
    """Says cells in the reader's notation, sides by any names they have, and settings as flags."""

    def __init__(
        self,
        cells: Cells | None = None,
        names: Mapping[Mark, str] | None = None,
        setting: Callable[[Setting], str] = as_flag,
    ) -> None:
        self._cells, self._names, self._setting = cells, names or {}, setting

    def __call__(self, part: object) -> str:
        match part:
            case Phrase():
                return part.template.format(*map(self, part.parts))
            case Move() if self._cells and part in self._cells.rules.cells:
                bare_column = self._cells.by_column and self._cells.numbered
                return self._cells.said(part) if bare_column else self._cells.name(part)
            case Play(move, short) if self._cells and move in self._cells.rules.cells:
                return self._cells.typed(move)[1] if short else self._cells.said(move)
            case Column() if self._cells:
                return self._cells.column(part.col)
            case Mark():
                return self._names.get(part) or str(part)
            case Who(mark):
                return name.capitalize() if (name := self(mark)) in (YOU, COMPUTER) else name
            case Whose(mark):
                return "your" if (name := self(mark)) == YOU else f"{name}'s"
            case Setting():
                return self._setting(part)
        return str(part)
