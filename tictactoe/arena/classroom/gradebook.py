"""A table of marks that a spreadsheet opens safely."""

from __future__ import annotations

import codecs
import csv
import io
import os
import re
from collections.abc import Iterable, Mapping, Sequence

from ...game.writing import write_text
from ...rules.errors import TicTacToeError
from ...system.files import try_writing
from ...system.text import harmless

LONGEST_CELL = 32_000  # Excel holds 32,767 characters
# Where a cell starts, or would start in a spreadsheet that splits on semicolons.
FORMULA = r"""(^|;)(?=[\s"]*[-=+@])"""


def prepare(path: str, columns: Sequence[str], kind: str) -> None:
    """Refuse before the work, and never let `--csv *.py` overwrite a student's file.

    A table is known by its first two columns. `kind` names it: "an audit's table".
    """
    try:
        try_writing(path)
        if os.path.exists(path) and not _may_overwrite(path, ",".join(columns[:2]).encode()):
            raise TicTacToeError(f"{path} already exists and is not {kind}: choose another")
    except OSError as error:
        raise TicTacToeError(f"cannot write {path}: {error.strerror}") from None


def write(path: str, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """A column that a row lacks is left empty."""
    lines = [[cell(row.get(column)) for column in columns] for row in rows]
    save(path, [map(cell, columns), *lines])


def save(path: str, lines: Iterable[Iterable[object]], delimiter: str = ",") -> None:
    text = io.StringIO()
    text.write("\ufeff")  # tells Excel that this is UTF-8
    csv.writer(text, delimiter=delimiter).writerows(lines)
    write_text(path, text.getvalue())


def _may_overwrite(path: str, header: bytes) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "r+b") as file:  # fails if it is read-only, or open in Excel
        start = file.read(100).removeprefix(codecs.BOM_UTF8)
    return not start or start.startswith(header)


def cell(value: object) -> object:
    """An apostrophe keeps text from being taken for a formula."""
    if not isinstance(value, str):
        return value
    return re.sub(FORMULA, r"\1'", harmless(value, LONGEST_CELL))
