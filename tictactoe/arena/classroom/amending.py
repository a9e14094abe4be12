"""Replacing some students' rows in a gradebook, which a spreadsheet may have saved since."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from ...rules.errors import TicTacToeError
from ...system.text import decode
from . import gradebook
from .rubric import spelled

Row = Mapping[str, object]
LARGEST = 50_000_000  # bytes


def folded(name: str) -> str:
    """The same for every way to type a name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Sheet:
    """A table's cells as text. `file` is the column that names each row's submission."""

    def __init__(self, path: str, file: str, kind: str) -> None:
        self.path, self.file = path, file
        text = _text(path)
        for delimiter in ",;\t":
            try:
                lines = io.StringIO(text, newline="")
                self.lines = list(csv.reader(lines, delimiter=delimiter, strict=True))
            except csv.Error:
                continue
            for at, line in enumerate(self.lines):
                if {file, "student"} <= set(map(spelled, line)):
                    self.header, self.delimiter = line, delimiter
                    self.rows = [row for row in self.lines[at + 1 :] if "".join(row).strip()]
                    return
        raise TicTacToeError(f"cannot read {path} as {kind}, with the columns {file} and student")

    def get(self, line: list[str], column: str) -> str:
        """A cell, folded, without the apostrophe that a spreadsheet may or may not have kept."""
        cells = (
            cell for name, cell in zip(self.header, line, strict=False) if spelled(name) == column
        )
        return _key(next(cells, ""))

    def number(self, line: list[str], column: str) -> float | None:
        """None if the cell is empty, or holds anything else."""
        point = self._decimal_mark()
        text = re.sub("[ ,]" if point == "." else "[ .]", "", self.get(line, column))
        return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None

    def find(self, rows: Sequence[Row]) -> list[list[str] | None]:
        """The line for each row: that of its file, or else its student's, if it has one."""
        free, found = list(self.rows), {}
        for column in self.file, "student":
            for at, row in enumerate(rows):
                if at in found:
                    continue
                lines = [line for line in free if self.get(line, column) == _key(row[column])]
                if column == "student" and row["id"]:  # a namesake has another
                    lines = [
                        line for line in lines if self.get(line, "id") in ("", _key(row["id"]))
                    ]
                if column == "student" and len(lines) > 1:
                    whose = f"{len(lines)} rows for {row['student']}"
                    raise TicTacToeError(
                        f"{self.path} has {whose}: rename all but the one to replace"
                    )
                if lines:
                    found[at] = free.pop(free.index(lines[0]))
        return [found.get(at) for at in range(len(rows))]

    def amend(self, columns: Sequence[str], rows: Sequence[Row]) -> None:
        """Other rows and the teacher's own columns stay. Missing ones are added at the end."""
        if missing := [each for each in columns if each not in map(spelled, self.header)]:
            self.header += [""] * (max(map(len, self.lines)) - len(self.header)) + missing
        point = self._decimal_mark()
        for row, line in zip(rows, self.find(rows), strict=True):
            if line is None:
                self.lines.append(line := [])
            line += [""] * (len(self.header) - len(line))
            for at, name in enumerate(map(spelled, self.header)):
                if name in row:
                    value = gradebook.cell(row[name])
                    text = "" if value is None else str(value)
                    line[at] = text.replace(".", point) if isinstance(value, float) else text
        gradebook.save(self.path, self.lines, self.delimiter)

    def _decimal_mark(self) -> str:
        """Where 7,5 is the number, a spreadsheet takes 7.5 for a date. 1,000 tells nothing."""
        fraction = r"(?![1-9]\d?\d?[.,]\d{3}$)\d+([.,])\d+"
        numbers = (re.fullmatch(fraction, cell) for row in self.rows for cell in row)
        return next((each[1] for each in numbers if each), "," if self.delimiter == ";" else ".")


def _text(path: str) -> str:
    try:
        with Path(path).open("r+b") as file:  # fails if it is read-only, or open in Excel
            data = file.read(LARGEST + 1)
        if len(data) > LARGEST:
            raise TicTacToeError(f"{path} is larger than the limit of {LARGEST:,} bytes")
        return decode(data)
    except OSError as error:
        raise TicTacToeError(f"cannot write {path}: {error.strerror}") from None
    except ValueError:
        raise TicTacToeError(f"{path} is not text: save it as CSV, in UTF-8") from None


def _key(value: object) -> str:
    return folded(str(gradebook.cell(value))).removeprefix("'")
