"""A game as text. docs/records.md describes the format."""

from __future__ import annotations

import re

from ..notation.boards import parse_position, trusted_position
from ..notation.cells import CONVENTIONS, Cells
from ..notation.movelists import counts_from_one, words
from ..notation.moves import tidy
from ..notation.voice import Voice
from ..rules.errors import NotationError, TicTacToeError
from ..rules.names import parse_mark, parse_rules, start
from ..rules.phrases import Phrase, joined
from ..rules.position import Mark
from ..rules.variant import Rules
from ..system.text import quoted
from .history import HUMAN, Game, Seat, clean_name, player_label
from .result import DECISION, Result
from .writing import CAUSES, CELLS_NOTE, VERSION

KEYS = ("rules", "first", "from", "x", "x-name", "o", "o-name", "result", "moves")
COMMENT = r"#(?![A-Z/0]+[!?]?[,;\t])"  # but not a move that a spreadsheet turned into #REF!


def _lines(text: str) -> list[str]:
    return [line.strip("\ufeff \t") for line in re.split("\r\n?|\n", text)]


def content(text: str) -> list[tuple[int, str]]:
    """The lines that are neither blank nor comments, each with its number."""
    lines = enumerate(_lines(text), 1)
    return [(at, line) for at, line in lines if line and not re.match(COMMENT, line)]


def read_record(
    text: str,
    rules: Rules | None = None,
    cells: str | None = "rowcol",
    first: Mark = Mark.X,
    *,
    trusted: bool = False,
) -> Game:
    """The whole game, or a NotationError with the line.

    `trusted`: we wrote it, and so checked its start then. The rest serves a bare list of moves.
    """
    if not (lines := content(text)):
        raise NotationError("line 1: the record is empty")
    reader, result_line = _Reader(rules, trusted), 0
    if not tidy(lines[0][1]).lower().startswith("tictactoe"):
        reader.game = Game(start(rules or "3x3", first=first))
        reader.cells = _cells_of("\n".join(line for _, line in lines), reader.game, cells)
        reader.advise = reader.cells == cells
    for at, line in lines:
        try:
            reader.read(line, first_line=at == lines[0][0])
            if "result" in reader.fields:
                result_line = result_line or at
        except TicTacToeError as error:
            raise NotationError(Phrase("line {}: {}", at, error.words)) from None
    if not reader.game:
        raise NotationError(f"line {lines[-1][0]}: the record ends before its 'moves:' line")
    for line in _lines(text):
        if re.match(COMMENT, line):
            _note(reader.game, line)
    if "result" in reader.fields:
        _end(reader.game, reader.fields["result"], result_line)
    return reader.game


def _note(game: Game, comment: str) -> None:
    convention = " ".join(comment.lower().split()).removeprefix(CELLS_NOTE)
    if convention in CONVENTIONS:
        game.cells = convention
    else:
        game.notes.append(comment)


def _cells_of(moves: str, game: Game, cells: str | None) -> str:
    """The convention of a bare list. If it is not the one asked for, the game says so."""
    rules = game.start.rules
    if cells in ("numbers", "keypad"):
        return cells
    if counts_from_one(moves, rules, cells):
        if cells and not rules.falls:
            game.remarks.append("the numbers are read as cells, from 1 at the top left")
        return "numbers"
    if rules.falls and len(moves) == 1 and moves.isdecimal():
        game.remarks.append("a digit alone counts columns from 0, unlike digits run together")
    return cells or "rowcol"


class _Reader:
    def __init__(self, rules: Rules | None, trusted: bool) -> None:
        self.rules, self.read_board = rules, trusted_position if trusted else parse_position
        self.cells, self.advise = "rowcol", False
        self.fields: dict[str, str] = {}
        self.game: Game | None = None  # set once the moves begin

    def read(self, line: str, first_line: bool) -> None:
        if self.game:
            play_line(self.game, line, self.cells, self.advise)
        elif first_line:
            _check_version(line)
        else:
            self._field(line)

    def _field(self, line: str) -> None:
        key, colon, value = (part.strip() for part in line.partition(":"))
        key = key.lower()
        if not colon or key not in KEYS:
            raise NotationError(f"{quoted(line)} does not start with one of {', '.join(KEYS)}")
        if key in self.fields:
            raise NotationError(f"'{key}' is given twice")
        self.fields[key] = value
        if key == "moves":
            self.game = self._new_game()
            play_line(self.game, value)
        else:
            self._new_game()  # so that a bad value is reported on its own line

    def _new_game(self) -> Game:
        field = self.fields.get
        rules = parse_rules(self.fields["rules"]) if "rules" in self.fields else self.rules
        first = parse_mark(field("first", "X"))
        if "from" in self.fields:
            position = self.read_board(self.fields["from"], rules, first=first)
        else:
            position = start(rules or "3x3", first=first)
        seats = {}
        for mark in Mark:
            player = player_label(field(mark.lower()) or HUMAN)
            seats[mark] = Seat(player, clean_name(field(f"{mark.lower()}-name", "")))
        return Game(position).seated(seats)


def _end(game: Game, result: str, line: int) -> None:
    """An ending off the board is taken on its word. Any other result must follow from play."""
    said = " ".join(result.lower().split())
    endings = [Result(mark, (), reason) for mark in Mark for reason in CAUSES.values()]
    for ending in *endings, Result(None, (), DECISION):
        if not game.result and said == str(ending).lower():
            game.result = ending
    if not game.result or said != str(game.result).lower():
        found = game.result or "an unfinished game"
        raise NotationError(f"line {line}: the moves give {found}, not {quoted(result)}")


def _check_version(line: str) -> None:
    match = re.fullmatch(r"tictactoe record (\d{1,9})", " ".join(tidy(line).lower().split()))
    if not match or int(match[1]) == 0:
        raise NotationError(f"a record starts with 'tictactoe record {VERSION}'")
    if int(match[1]) > VERSION:
        raise NotationError(f"record version {match[1]} needs a newer tictactoe than this one")


def _are_also_pairs(game: Game, found: list[str]) -> bool:
    trial = game.copy()
    try:
        for row, col in zip(found[::2], found[1::2], strict=True):
            trial.play((int(row), int(col)))
    except ValueError:
        return False
    return bool(found)


def play_line(game: Game, line: str, convention: str = "rowcol", advise: bool = False) -> None:
    """`advise`: the user chose the convention, so an error may suggest another."""
    cells = Cells(game.start.rules, convention)
    found = words(line, cells)
    if cells.column_move(0) and not cells.numbered and _are_also_pairs(game, found):
        raise NotationError("these could be columns or rows and columns: write row,col")
    for word in found:
        try:
            game.play(cells.parse(word, game.position))
        except TicTacToeError as error:
            where = f"move {len(game.moves) + 1}, {quoted(word)}"
            advice = None
            if advise and not game.moves and not word[0].isalpha():
                advice = cells.advice(word.split()[0]) or cells.advice(word)
            spoken = Cells(cells.rules, "letters") if word[0].isalpha() else cells
            cause = f"{Voice(spoken)(error.words)} ({where})"
            raise NotationError(joined("; ", [cause, advice]) if advice else cause) from None
