"""What the coach calls each side."""

from __future__ import annotations

from ..engine.levels import LEVELS
from ..game.history import HUMAN, Game
from ..notation.cells import Cells
from ..notation.voice import COMPUTER, YOU, Voice
from ..rules.position import Mark


def coach_voice(game: Game, cells: Cells) -> Voice:
    """Players go by their names. With none, a lone person is "you", facing "the computer"."""
    names = game.names
    for mark in Mark:
        if game.seats[mark].player == HUMAN != (rival := game.seats[mark.other].player):
            names[mark] = names[mark] or YOU
            names[mark.other] = names[mark.other] or (COMPUTER if rival in LEVELS else "")
    return Voice(cells, names)
