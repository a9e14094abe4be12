"""Reading text as editors save it, and saving without ever losing a file."""

from __future__ import annotations

import codecs
import os
from contextlib import suppress
from typing import BinaryIO

from ..rules.errors import NotationError, TicTacToeError
from .history import Game
from .record import read_record, write_record

LARGEST_FILE = 100_000


def read_text(file: BinaryIO) -> str:
    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise NotationError(f"larger than the limit of {LARGEST_FILE:,} bytes")
    encodings = ["utf-8-sig", "cp1252"]  # the second is Windows's "ANSI"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise NotationError("not text in UTF-8 or UTF-16")


def may_overwrite(path: str, game: Game) -> bool:
    """Whether the path is free, or holds only an earlier stage of this game."""
    if not os.path.isfile(path):
        return not os.path.exists(path)
    try:
        with open(path, "rb") as file:
            text = read_text(file)
        old = read_record(text) if text else game
    except (OSError, TicTacToeError):
        return False
    earlier = game.start, game.seats, game.notes, game.moves[: len(old.moves)]
    return (old.start, old.seats, old.notes, old.moves) == earlier


def save(path: str, game: Game) -> None:
    write_text(path, write_record(game))


def write_text(path: str, text: str) -> None:
    """Replace the file in one step, so that a crash leaves the old text or the new."""
    draft = ""
    try:
        target = os.path.realpath(path)  # write through a link, not over it
        exists = os.path.exists(target)
        if exists and not (os.path.isfile(target) and os.access(target, os.W_OK)):
            raise OSError(0, "it is not a writable file")
        draft = f"{target}.{os.urandom(4).hex()}.tmp"
        with open(draft, "x", encoding="utf-8", errors="replace", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except (OSError, ValueError) as error:
        raise TicTacToeError(
            f"could not save {path}: {getattr(error, 'strerror', error)}"
        ) from None
    finally:
        with suppress(OSError):
            os.remove(draft)
