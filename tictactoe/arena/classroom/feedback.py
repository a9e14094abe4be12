"""A folder with a text for each student."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from ...game.writing import write_text
from ...rules.errors import TicTacToeError
from ...system.files import try_writing
from ...system.text import distinct, harmless

MARKER = ".tictactoe-feedback"  # the folder is ours to write in, and no student's
WINDOWS_DEVICE = r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?"


def prepare(folder: str) -> None:
    """Make the folder, or refuse it, before the work starts."""
    path = Path(folder)
    try:
        path.mkdir(parents=True, exist_ok=True)
        if not (path / MARKER).exists() and any(path.glob("[!.]*")):
            raise TicTacToeError(f"{folder} holds files that are not feedback: choose another")
        try_writing(path / MARKER)
        (path / MARKER).touch()
    except OSError as error:
        raise TicTacToeError(f"cannot write in {folder}: {error.strerror}") from None


def write(folder: str, texts: Sequence[tuple[str, str | None]]) -> None:
    """Each (student, text) goes into STUDENT.txt. Namesakes are numbered.

    A text of None leaves that student's file as it is.
    """
    names = distinct((_file_name(student) for student, _ in texts), str.casefold)
    for name, (_, text) in zip(names, texts, strict=True):
        if text is not None:
            lines = (harmless(line, 1000) + "\n" for line in text.splitlines())
            write_text(str(Path(folder, f"{name}.txt")), "".join(lines))


def _file_name(student: str) -> str:
    """A name that any system can hold, and that is neither a path nor a flag."""
    name = harmless(unicodedata.normalize("NFC", student), 55)
    name = re.sub(r'[/\\:*?"<>|]', "_", name).strip(". -")
    return f"_{name}" if not name or re.fullmatch(WINDOWS_DEVICE, name) else name
