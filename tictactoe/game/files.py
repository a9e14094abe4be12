"""Games in files."""

from __future__ import annotations

import os
from typing import BinaryIO

from ..rules.errors import NotationError, TicTacToeError
from ..system.text import decode
from .formats import LONGEST_TEXT, is_rewritable, read_game
from .history import Game
from .writing import write_game

LARGEST_FILE = LONGEST_TEXT


def read_text(file: BinaryIO) -> str:
    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise NotationError(f"larger than the limit of {LARGEST_FILE:,} bytes")
    try:
        return decode(data)
    except ValueError:
        raise NotationError("not text in UTF-8") from None


def may_overwrite(path: str, game: Game) -> bool:
    """Whether the path is free, or holds only an earlier stage of this game."""
    if not os.path.isfile(path):
        return not os.path.exists(path)
    try:
        with open(path, "rb") as file:
            text = read_text(file)
        if not text:
            return True
        old = read_game(text)
        earlier = Game(game.start, moves=game.moves[: len(old.moves)]).seated(game.seats)
        earlier.notes, earlier.result = game.notes, old.result and game.result
        earlier.cells = old.cells
        return is_rewritable(text, old) and write_game(earlier, path) == write_game(old, path)
    except (OSError, TicTacToeError):
        return False
