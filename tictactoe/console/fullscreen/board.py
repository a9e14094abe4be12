"""The whole board, as characters that know their style and their cell."""

from __future__ import annotations

from typing import NamedTuple

from ...engine.verdict import label, symbol
from ...notation.picture import has_boxes
from ...rules.position import Mark, Move
from ...rules.svg import FORBIDDEN
from ...rules.variant import Rules
from ..screen import sign
from .shapes import enlarged
from .state import State

GUTTER = 3  # characters, for the names of the rows
BOX = len("loss 12")
CURSOR = "class:cursor"


class Spot(NamedTuple):
    char: str
    style: str = ""
    cell: Move | None = None


Line = list[Spot]


def spots(text: str, style: str = "", cell: Move | None = None) -> Line:
    return [Spot(char, style, cell) for char in text]


def mark_style(mark: Mark, rules: Rules) -> str:
    return "class:yellow" if rules.falls and mark is Mark.O else f"class:{mark.lower()}"


class Board:
    """`lines` has the names of the columns first, and a gutter at the start of each."""

    def __init__(self, state: State, width: int, height: int) -> None:
        """As large as fits the room. If even the smallest does not, it is that."""
        self._state, self._position, rules = state, state.game.position, state.rules
        self._legal = set(state.game.legal_moves)
        self._leaving = rules.leaving(self._position)
        self._forbidden = rules.forbidden(self._position)
        self._winning = state.game.result.line if state.game.result else ()
        self._won = rules.won_blocks(self._position)
        self._values = state.values if state.wants_values else {}
        self._boxed = has_boxes(rules)
        # Lines go round each cell, each column under gravity, each small board or layer, or all.
        self._across = 1 if self._boxed else rules.block or rules.layer_width or rules.columns
        self._between = "│ │" if rules.layer_width else "│"
        self._down = 1 if self._boxed and not rules.falls else rules.block or rules.rows
        self._bands = [
            range(col, col + self._across) for col in range(0, rules.columns, self._across)
        ]
        for tall in range(max(1, height // rules.rows), 0, -1):
            self._scale(tall)
            wide = (
                GUTTER + self.cell_width * rules.columns + len(self._bands) * len(self._between) + 2
            )
            if wide <= width and tall * rules.rows + rules.rows // self._down + 2 <= height:
                break
        self.lines = [self._heading()]
        for row in range(rules.rows):
            if row % self._down == 0:
                self.lines.append(self._rule(row, "├┼┤" if row else "┌┬┐"))
            self.lines += self._row(row)
        self.lines.append(self._rule(rules.rows, "└┴┘"))

    def _scale(self, tall: int) -> None:
        rules, cells = self._state.rules, self._state.cells
        self.cell_height = tall
        # Discs rest on one another. Other marks need a gap, where no line parts them.
        self._mark_height = tall if self._boxed or rules.falls else max(1, tall - 1)
        longest = 1 if cells.on_edges else len(cells.name(rules.cells[-1]))
        needed = BOX if self._boxed else longest + 1
        if self._mark_height == 1:
            self.cell_width = max(needed, 2 * tall + 1)
        else:  # even, as a large mark is
            self.cell_width = max(needed + needed % 2, 2 * self._mark_height + 2 + 2 * self._boxed)

    def find_cursor(self) -> tuple[int, int]:
        """The middle of its cell, as (y, x), not counting the heading and the gutter."""
        return next(
            (y + (self.cell_height - 1) // 2, x + self.cell_width // 2)
            for y, line in enumerate(self.lines[1:])
            for x, spot in enumerate(line[GUTTER:])
            if CURSOR in spot.style
        )

    def _heading(self) -> Line:
        state, line = self._state, spots(" " * GUTTER)
        for band in self._bands:
            line += spots(" " * (len(self._between) if band.start else 1))
            for col in band:
                column = state.cells.column_move(col)
                name = state.cells.column(col) if state.cells.on_edges else ""
                style = CURSOR if column and col == state.cursor.col else ""
                line += spots(name.center(self.cell_width), style, column)
        return line

    def _rule(self, row: int, joints: str) -> Line:
        left, middle, right = tuple(joints)
        if self._state.rules.layer_width:
            middle = f"{right} {left}"
        line = spots(" " * GUTTER)
        for band in self._bands:
            line += spots(middle if band.start else left, "class:faint")
            title, style = self._title(Move(row // self._down, band.start // self._across))
            column = self._state.cells.column_move(band.start) if self._boxed else None
            line += spots(title.center(len(band) * self.cell_width, "─"), style, column)
        return line + spots(right, "class:faint")

    def _title(self, board: Move) -> tuple[str, str]:
        """The words above a small board or a layer, and their style."""
        if self._state.rules.layer_width and not board.row:
            return f" Layer {board.col + 1} ", ""
        if winner := self._won.get(board):
            return f" {winner.lower()} won ", f"class:{winner.lower()}"
        if self._legal and board in self._state.rules.open_blocks(self._position):
            return " open ", "class:open"
        return "", "class:faint"

    def _row(self, row: int) -> list[Line]:
        cells, bar = self._state.cells, spots("│", "class:faint")
        between = spots(self._between, "class:faint")
        names = self._padded(["" if cells.numbered else cells.row(row)])
        lines = [spots(f"{name} ".rjust(GUTTER), "") + bar for name in names]
        for band in self._bands:
            for cell in (Move(row, col) for col in band):
                if mark := self._position[cell]:
                    texts, style = self._mark(cell, mark)
                else:
                    text, style = self._free(cell)
                    texts = [text]
                if cell == self._state.cursor:
                    style += f" {CURSOR}"
                for line, text in zip(lines, self._padded(texts), strict=True):
                    line += spots(text.center(self.cell_width), style, cell)
            lines = [line + (bar if band is self._bands[-1] else between) for line in lines]
        return lines

    def _padded(self, texts: list[str]) -> list[str]:
        above, odd = divmod(self.cell_height - len(texts), 2)
        return [""] * above + texts + [""] * (above + odd)

    def _mark(self, cell: Move, mark: Mark) -> tuple[list[str], str]:
        rules = self._state.rules
        letter, style, brackets = sign(mark, rules), mark_style(mark, rules), "  "
        if cell in self._winning:
            letter, brackets = letter.upper(), "**"
        if cell in self._leaving:
            brackets = "()"
        if cell == self._state.game.last:
            brackets = "[]"
        if self._mark_height == 1:
            return [
                letter.join(brackets)
            ], f"{style} class:winning" if cell in self._winning else style
        return [line.join(brackets) for line in enlarged(letter.lower(), self._mark_height)], style

    def _free(self, cell: Move) -> tuple[str, str]:
        state = self._state
        if cell in self._forbidden:
            return FORBIDDEN, "class:alert"
        if opinion := self._values.get(cell):
            tone = "good" if opinion.value > 0 else "bad" if opinion.value < 0 else "even"
            return label(opinion) if self._boxed else symbol(opinion), f"class:{tone}"
        if state.rules.block and cell not in self._legal:
            return "", ""
        if not state.cells.on_edges and not self._values:  # a number would pass for an estimate
            return state.cells.name(cell), "class:faint"
        return "" if self._boxed else "·", "class:open" if state.rules.block else "class:faint"
