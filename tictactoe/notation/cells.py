"""The names that people give to cells: 1,1 or 5 or b2."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import islice, product

from ..rules.errors import IllegalMoveError, NotationError, TicTacToeError
from ..rules.grid import Move
from ..rules.names import CLASSIC
from ..rules.phrases import Phrase, Setting
from ..rules.position import Position
from ..rules.variant import Rules
from ..system.text import quoted
from .moves import parse_number, parse_pair, tidy

CONVENTIONS = {
    "rowcol": "row,column, counted from 0 at the top left",
    "numbers": "a number, counted row by row from 1 at the top left",
    "keypad": "a number as on a keypad, with 7 8 9 on top",
    "letters": "a column letter and a row number, with a1 at the bottom left",
}
LETTERS = [*"abcdefghijklmnopqrstuvwxyz", "aa", "ab", "ac", "ad", "ae", "af"]
LONGEST_ANSWER, MOST_NAMES = 20_000, 100
# The ways to name a cell in a sentence. A number is not part of 0.5, of -1 or of 1,2,0.
WHOLE = r"(-?\d{1,4})(?!\w|[.,]\d)"
ROW, COLUMN = rf"\brow\W{{0,4}}?{WHOLE}", rf"\bcol(?:umn)?\W{{0,4}}?{WHOLE}"
PAIR = r"(?<![\w.-])(?<!\d,)(?<!\d, )(-?\d{1,4}) ?, ?(-?\d{1,4})(?!\w|\.\d|, ?\d)"
SQUARE = r"(?<![\w'])[a-z]{1,2}\d{1,2}\b"
LETTERED_COLUMN = r"\bcol(?:umn)? \W{0,2}(?![ai] [a-z])([a-z])(?![\w'])"
# Signs that the cell which is named is counted in another way, or is not the one chosen.
DOUBT = (
    r"\bcol(umn)?\W{1,3}row\b|\b(1|one)\W?(indexed|based)|\bplayed\b"
    r"|(\bnot|n't|\bnever) (play|take|choose|pick|mark)|\bis (already )?(taken|full|occupied)"
)


def has_boxes(rules: Rules) -> bool:
    """Whether 80 columns leave each cell room for a label of more than one character."""
    return rules.rows <= 10 and rules.columns <= 8 and not (rules.block or rules.layer_width)


class Cells:
    """How the cells of one board are labelled, typed and spoken of.

    With None for a convention, it is the game's own: row,col where each cell can show that, and
    otherwise letters round the edge. Whichever is shown, row,col can then be typed.
    """

    def __init__(self, rules: Rules, convention: str | None = "rowcol") -> None:
        if convention == "keypad" and (rules.rows, rules.columns) != (3, 3):
            words = "a keypad has 3x3 keys: for {}, try {}"
            raise NotationError(Phrase(words, rules.name, Setting("cells", "numbers")))
        own = "rowcol" if has_boxes(rules) and not rules.falls else "letters"
        self.rules, self.chosen, self.convention = rules, convention, convention or own
        self._takes_pairs = convention in (None, "rowcol")
        self.numbered = convention in ("numbers", "keypad")
        self.by_column = rules.falls and convention != "keypad"
        self.on_edges = self.by_column or not self.numbered  # or only each cell can show its name

    def name(self, move: Move) -> str:
        if self.convention == "letters":
            return self.column(move.col) + self.row(move.row)
        if self.rules.falls and self.convention == "numbers":
            return self.column(move.col)
        if self.convention == "keypad":
            move = Move(2 - move.row, move.col)
        return str(self.rules.number(move) + 1 if self.numbered else move)

    def said(self, move: Move) -> str:
        """A move in a sentence."""
        return " ".join(self.typed(move)).removeprefix("cell ")

    def spelt(self, move: Move) -> str:
        if self.convention == "rowcol":
            return f"row {move.row}, column {move.col}"
        if width := self.rules.layer_width:  # the letters run on from one layer to the next
            return (
                f"{self.name(move)} (layer {self.rules.layer(move)}, column {move.col % width + 1})"
            )
        return self.name(move)

    def row(self, row: int) -> str:
        return str(self.rules.rows - row if self.convention == "letters" else row)

    def column(self, col: int) -> str:
        if self.convention == "letters":
            return LETTERS[col]
        return str(col + 1 if self.numbered else col)

    def column_move(self, col: int) -> Move | None:
        """The cell that a column alone aims at, in a game where that is a move."""
        return Move(0, col) if self.rules.falls else None

    def typed(self, move: Move) -> tuple[str, str]:
        """What kind of thing a person chooses to make this move, and its name."""
        return ("column", self.column(move.col)) if self.by_column else ("cell", self.name(move))

    @property
    def example(self) -> tuple[str, str]:
        return self.typed(Move(self.rules.rows // 2, self.rules.columns // 2))

    def wanted(self, position: Position) -> str:
        """What to type now, in words that follow "a"."""
        if self.by_column:
            return f"column from {self.column(0)} to {self.column(self.rules.columns - 1)}"
        moves = position.legal_moves
        return f"cell such as {self.name(moves[len(moves) // 2])}"

    def reading(self, text: str, move: Move) -> str | None:
        """How numbers were understood, where the board shows letters and so cannot tell."""
        if self.convention != "letters" or re.search("[a-z]", tidy(text).lower()):
            return None
        origin = "left" if self.by_column else "top left"
        return f"that is {self.said(move)}: numbers count from 0 at the {origin}"

    def lone_row(self, text: str) -> int | None:
        """The row, if the text is one and its column has yet to be given."""
        row = parse_number(text) if self._takes_pairs and not self.rules.falls else None
        return row if row in range(self.rules.rows) else None

    def parse(self, text: str, position: Position) -> Move:
        """The cell on the board that the text names. Where marks fall, a column will do."""
        rules, word = self.rules, tidy(text).strip().lower()
        columns = [str(c) if self._takes_pairs else self.column(c) for c in range(rules.columns)]
        if self.by_column:
            for names in columns, LETTERS[: rules.columns]:
                if word in names:
                    return rules.move_for(position, names.index(word))
        if (lettered := re.fullmatch(r"([a-z]+) ?(\d{1,4})", word)) and lettered[1] in LETTERS:
            row, col = rules.rows - int(lettered[2]), LETTERS.index(lettered[1])
            found = [cell for cell in rules.cells if cell == (row, col)]
        elif self.numbered and (number := parse_number(word)) is not None:
            found = [cell for cell in rules.cells if self.name(cell) == str(number)]
        elif self._takes_pairs:
            return rules.cell(parse_pair(text))
        else:
            raise NotationError(f"{quoted(text)} is not a move: write {self.description}")
        if not found:
            raise IllegalMoveError(f"{quoted(word)} is off the {rules.rows}x{rules.columns} board")
        return found[0]

    @property
    def description(self) -> str:
        return CONVENTIONS[self.convention]

    def advice(self, text: str) -> Phrase | None:
        """If the text names a cell in another convention, the setting that gives that one."""
        word, cells = tidy(text).strip(), self.rules.actions
        if not self.numbered and 1 <= (parse_number(word) or 0) <= cells:
            words = f"for {self.example[0]}s numbered 1 to {{}}, use {{}}"
            if self.rules.rows == self.rules.columns == 3:
                words += ", or {} for 7 8 9 on top"
            return Phrase(words, cells, Setting("cells", "numbers"), Setting("cells", "keypad"))
        if not self._takes_pairs and re.fullmatch(r"\W*\d+\W+\d+\W*", word):
            return Phrase("for row,column, use {}", Setting("cells", "rowcol"))
        if re.fullmatch(r"[a-z]\d+", word.lower()) and self.rules == CLASSIC:
            return Phrase(
                "for a larger board, name its rules, as in {}", Setting("rules", "gomoku")
            )
        return None


def parse_move(text: str, position: Position) -> Move:
    """The cell that a text names: 1,2 or h8, a column where marks fall, or the one in a sentence.

    >>> from tictactoe import start
    >>> parse_move("I will take row 0, column 2.", start())
    Move(row=0, col=2)
    """
    if not isinstance(text, str) or len(text) > LONGEST_ANSWER:
        raise NotationError(f"a move is text of at most {LONGEST_ANSWER:,} characters")
    cells, sentence = Cells(position.rules), " ".join(tidy(text).lower().split())
    with suppress(NotationError):
        return cells.parse(sentence.strip(" .!*`'\""), position)
    rows, columns = re.findall(ROW, sentence), re.findall(COLUMN, sentence)
    names = [",".join(pair) for pair in re.findall(PAIR, sentence)] + re.findall(SQUARE, sentence)
    if rows or (columns and not cells.column_move(0)):
        names += map(",".join, islice(product({*rows} or "?", {*columns} or "?"), 2))
    elif cells.column_move(0):
        names += columns + re.findall(LETTERED_COLUMN, sentence)
    named = {_or_text(cells, name, position) for name in set(names[:MOST_NAMES])}
    if len(named) != 1 or len(names) > MOST_NAMES or "?" in names[0] or re.search(DOUBT, sentence):
        kind, example = cells.example
        raise NotationError(
            f"{quoted(text)} is not a move: name just one {kind}, such as {example}"
        )
    return cells.parse(names[0], position)


def _or_text(cells: Cells, name: str, position: Position) -> Move | str:
    """What is off the board counts as named too, or we would pick among cells in silence."""
    try:
        return cells.parse(name, position)
    except TicTacToeError:
        return name
