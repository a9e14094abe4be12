"""A game as the text of a file. docs/records.md describes our own format."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ..notation import psq, sgf
from ..notation.transcript import RULES, Ending, Transcript
from ..rules.errors import TicTacToeError
from ..rules.names import parse_rules
from ..rules.position import Mark
from ..rules.variant import Rules
from ..system.files import replace_text
from ..system.text import harmless
from .result import DECISION, FORFEIT, RESIGNATION, TIME

if TYPE_CHECKING:
    from .history import Game

VERSION = 1
MOVES_A_LINE = 12
CELLS_NOTE = "# cells: "  # a comment, since earlier releases refuse a key that they do not know
FORMATS = {".psq": psq, ".sgf": sgf}
SUFFIXES = {"freestyle": "", "standard": "-exact"}
CAUSES = {"R": RESIGNATION, "T": TIME, "F": FORFEIT, "": DECISION}


def five_in_a_row(size: tuple[int, int], rule: str) -> Rules | None:
    """Our rules for those that a file names, if we have them."""
    if rule == "renju":
        return parse_rules(rule) if size == (15, 15) else None
    return parse_rules("{}x{}k5{}".format(*size, SUFFIXES[rule])) if rule in SUFFIXES else None


def write_game(game: Game, path: str | os.PathLike[str]) -> str:
    """The text for a file of this name. Raises NotationError if its format cannot hold the game."""
    if not (foreign := FORMATS.get(os.path.splitext(path)[1].lower())):
        return write_record(game)
    start, result, rules = game.start, game.result, game.start.rules
    size = rules.rows, rules.columns
    known = (rule for rule in RULES if rules.k == 5 and rules == five_in_a_row(size, rule))
    endings = (Ending(result.winner, c) for c in CAUSES if result and result.reason == CAUSES[c])
    moves = [(move, "") for move in game.moves]
    stones = {mark: rules.cells_in(start.marks(mark)) for mark in Mark}
    name = rules.name if str(rules) == rules.name else f"the custom game {rules.name}"
    rule, ending = next(known, name), next(endings, None)
    return str(foreign.write(Transcript(size, rule, start.turn, moves, game.names, ending, stones)))


def write_record(game: Game) -> str:
    lines = [f"tictactoe record {VERSION}", *game.notes]
    if game.cells:
        lines.append(CELLS_NOTE + game.cells)
    lines.append(f"rules: {game.start.rules}")
    lines.append(f"from: {game.start}" if game.start.played else f"first: {game.start.turn}")
    for mark in Mark:
        player, name = game.seats[mark]
        lines.append(f"{mark.lower()}: {harmless(player, 1000)}")
        if name:
            lines.append(f"{mark.lower()}-name: {name}")
    if game.result and game.result.reason:
        lines.append(f"result: {game.result}")
    lines.append("moves:")
    for at in range(0, len(game.moves), MOVES_A_LINE):
        lines.append(" ".join(map(str, game.moves[at : at + MOVES_A_LINE])))
    return "\n".join(lines) + "\n"


def write_text(path: str | os.PathLike[str], text: str) -> None:
    try:
        replace_text(path, text)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise TicTacToeError(f"could not save {path}: {cause}") from None
