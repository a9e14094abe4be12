"""The one reader: a board, a list of moves, our record, .psq or SGF.

The last three are known by how they start. Other text is tried both as a list and as a board,
first as whichever it looks like.
"""

from __future__ import annotations

import re
from contextlib import suppress

from ..notation import psq, sgf
from ..notation.boards import parse_position
from ..notation.cells import CONVENTIONS
from ..notation.movelists import looks_like_moves
from ..notation.moves import tidy
from ..rules.errors import NotationError
from ..rules.names import parse_mark, parse_rules
from ..rules.phrases import Phrase, Setting, joined
from ..rules.position import Mark
from ..rules.registry import VARIANTS
from ..rules.variant import Rules
from ..system.text import quoted
from .foreign import replay
from .history import Game
from .record import content, read_record
from .writing import write_game

LONGEST_TEXT = 100_000
LONGEST_TRIAL = 2_500  # longer text is not read again under every named game, just for advice
SIGNATURES = {
    "record": r"\Atictactoe\s*record",
    ".psq": r"\Apiskvorky",
    ".sgf": r"\A\(\s*;|\(\s*;\s*\w+\s*\[",
}


def read_game(
    text: str,
    rules: str | Rules | None = None,
    *,
    first: str = "X",
    cells: str | None = "rowcol",
    number: int | None = None,
) -> Game:
    """Read a board, a list of moves, our record, .psq or SGF, or raise NotationError.

    `first` and `cells` serve where the text does not say; `number` picks one game of several.
    Whatever was assumed or left out is told in the game's `remarks`.

    >>> read_game("4453", "connect4").moves
    [Move(row=5, col=3), Move(row=4, col=3), Move(row=5, col=4), Move(row=5, col=2)]
    """
    if cells not in (None, *CONVENTIONS):
        raise NotationError(f"cells are {', '.join(CONVENTIONS)}, not {quoted(cells)}")
    given = None if rules is None else parse_rules(rules)
    return _read(text, given, None, parse_mark(first), cells, number)


def read_pasted(text: str, default: Rules | None, number: int | None) -> Game:
    """For a screen that shows some rules already. They serve if the text has none, and fits."""
    game = _read(text, None, default, Mark.X, None, number)
    if default and default != game.start.rules:
        game.remarks.append(f"this is a game of {game.start.rules.name}, not {default}")
    return game


def is_rewritable(text: str, game: Game) -> bool:
    """Whether saving over it loses nothing. Another program's file may hold times or variations."""
    kind = kind_of(text)
    if kind in ("record", None):
        return bool(kind or game.moves)  # a board is no saved game
    try:
        return write_game(read_game(text), f"game{kind}") == text
    except NotationError:
        return False


def kind_of(text: str) -> str | None:
    body = tidy("\n".join(line for _, line in content(text))).strip().lower()
    return next((kind for kind in SIGNATURES if re.search(SIGNATURES[kind], body)), None)


def _read(
    text: str,
    given: Rules | None,
    default: Rules | None,
    first: Mark,
    cells: str | None,
    number: int | None,
) -> Game:
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise NotationError(f"a game is text of at most {LONGEST_TEXT:,} characters")
    if not text.strip("\ufeff\r\n"):
        raise NotationError("it is empty")
    if number is not None and (not isinstance(number, int) or number < 1):
        raise NotationError(f"games are numbered from 1, so there is no game {quoted(number)}")
    kind = kind_of(text)
    if kind == ".sgf":
        usual = (default.rows, default.columns) if default else None
        game = replay(sgf.read(text, number, bool(given), usual), given, default)
    elif number not in (None, 1):
        raise NotationError(f"there is no game {quoted(number)}: only SGF holds more than one")
    elif kind == ".psq":
        game = replay(psq.read(text.lstrip("\ufeff")), given, default)
    elif kind:
        game = read_record(text, given or default)
        if given and given != game.start.rules:
            raise NotationError(f"this is a game of {game.start.rules.name}, not {given}")
    else:
        return _unsigned(text, given, default, first, cells)
    if first is Mark.O and game.start.first is Mark.X:
        game.remarks.append("the file says that X started, not O")
    return game


def _unsigned(
    text: str, given: Rules | None, default: Rules | None, first: Mark, cells: str | None
) -> Game:
    """If no rules were given, the game that the text would fit is named, and never assumed."""
    errors = []
    for rules in dict.fromkeys([given or default, given]):
        try:
            game = _list_or_board(text, rules, first, cells)
        except NotationError as error:
            errors.append(error.words)
            continue
        size = game.start.rules.rows, game.start.rules.columns
        if not rules and game.start.played:
            falling = [
                each for each in _named() if each.falls and (each.rows, each.columns) == size
            ]
            if advice := _fitting(text, falling, first, cells):
                game.remarks.append(Phrase("it is read as {}; {}", game.start.rules, advice))
        return game
    advice = None if given else _fitting(text, _named(), first, cells)
    raise NotationError(joined("; ", [errors[0], advice]) if advice else errors[0])


def _list_or_board(text: str, rules: Rules | None, first: Mark, cells: str | None) -> Game:
    if not looks_like_moves("\n".join(line for _, line in content(text))):
        try:
            return Game(parse_position(text, rules, first=first))
        except NotationError:
            with suppress(NotationError):
                if (game := read_record(text, rules, cells, first)).moves:
                    return game
            raise
    try:
        return read_record(text, rules, cells, first)
    except NotationError:
        with suppress(NotationError):
            board = parse_position(text, rules, first=first)
            if rules or min(board.rules.rows, board.rules.columns) > 2:  # not pairs, one to a row
                return Game(board)
        raise


def _named() -> list[Rules]:
    return [parse_rules(name) for variant in VARIANTS for name in variant.games]


def _fitting(text: str, games: list[Rules], first: Mark, cells: str | None) -> Phrase | None:
    """Advice that names, for each size of board, the first of the games that the text fits."""
    found: dict[tuple[int, int], Setting] = {}
    for rules in games if len(text) <= LONGEST_TRIAL else []:
        with suppress(NotationError):
            if (rules.rows, rules.columns) not in found:
                _list_or_board(text, rules, first, cells)
                found[rules.rows, rules.columns] = Setting("rules", rules)
    return Phrase("it fits {}", joined(" or ", found.values())) if found else None
