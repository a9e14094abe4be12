"""What a variant declares, and the plain rules that it starts from.

A set of cells is an integer in which bit `row * columns + col` is a cell. A *window* is a set of
cells that can become a line: k in a row, unless the variant gives other `runs`. Whatever a variant
keeps beyond the grid is its `state`: any hashable value, which no other code looks into.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar

from ..system.text import quoted
from .errors import IllegalMoveError, NotationError
from .grid import Grid, Move
from .phrases import Phrase, Who, listed
from .position import TAKEN, Mark, O, Outcome, Position, X
from .properties import Property as Property
from .properties import properties_of
from .svg import FORBIDDEN
from .tiny import TinyPosition

TINY = 9  # boards of this many cells have few enough positions to solve them all at once
WALKABLE = 12  # and of this many, few enough to visit them all


def completed(marks: int, windows: Iterable[int]) -> list[int]:
    """The windows that `marks` fills."""
    return [window for window in windows if marks & window == window]


class Rules(Grid):
    """One game. A variant subclasses this, and overrides only the steps in which it differs."""

    games: ClassVar[dict[str, tuple[int, int, int]]] = {}  # a name, and its rows, columns and k
    aliases: ClassVar[dict[str, str]] = {}  # another name, and the game that it means
    suffix: ClassVar[str | None] = None  # with one, it is played at any size, as 6x5k4-suffix
    summary: str  # for players; {k} stands for k
    claims: ClassVar[Property] = Property.NONE
    state_key: ClassVar[str | None] = None  # the state is written after the grid as :key=text
    block: ClassVar[int] = 0  # the side of the small boards that the grid is divided into
    layer_width: ClassVar[int] = 0  # if the grid is layers side by side, the columns of each
    counts_blocks = False  # whether, with no line, the side with more small boards wins

    def __init__(self, name: str, rows: int, columns: int, k: int) -> None:
        super().__init__(rows, columns, k)
        self.name, self.summary = name, self.summary.format(k=k)
        self.text = name  # what `start` takes
        self.properties = properties_of(type(self), Rules)
        self.small = len(self.cells) <= TINY
        self.tiny = self.small and self.has(Property.MARKS_STAY)  # some thousands of positions
        self.known: dict[object, Position] = {}  # see tiny.py
        self.falls = self.has(Property.MARKS_FALL)
        self.bars_cells = not (self.falls or self.has(Property.ANY_FREE_CELL))
        self.can_repeat = not self.has(Property.MARKS_STAY)
        self.actions = columns if self.falls else len(self.cells)
        self._free_placement = self.has(Property.FREE_PLACEMENT)

    # The steps of a move.

    def playable(self, x: int, o: int, turn: Mark, state: Any) -> int:
        """The free cells that may be played, unless the game is over."""
        return self.everywhere & ~(x | o)

    def refusal(self, position: Position, move: Move) -> Phrase:
        """Why a cell may not be played, though the game goes on."""
        if position[move]:
            return Phrase(TAKEN, move)
        return Phrase("{} cannot be played now. {}", move, self.summary.removesuffix("."))

    def place(self, position: Position, number: int) -> tuple[int, int]:
        """X's marks and O's marks after a legal move."""
        if position.turn is X:
            return position.x | 1 << number, position.o
        return position.x, position.o | 1 << number

    def next_state(self, position: Position, number: int) -> Any:
        return None

    def lines(self, marks: int, windows: Iterable[int]) -> list[int]:
        """Those of the windows in which `marks` has a line that ends the game."""
        return completed(marks, windows)

    def winner(self, maker: Mark) -> Mark:
        """Who wins when `maker` makes a line."""
        return maker

    def outcome(
        self, x: int, o: int, mover: Mark, windows: list[int], stuck: bool
    ) -> Outcome | None:
        """The result of `mover`'s move, which lies in `windows`. `stuck`: no cell is playable."""
        if lines := self.lines(x if mover is X else o, windows):
            return Outcome(self.winner(mover), self.cells_in(*lines))
        return Outcome(None) if stuck else None

    # The state, for those that have one. It is None on the empty board.

    def write_state(self, position: Position) -> str:
        """The state as text with no colon in it, or "" if the grid tells all."""
        return ""

    def read_state(self, text: str) -> Any:
        """What `write_state` wrote, for `reached`. By default, a list of cells."""
        if not re.fullmatch(r"([\s(\[/,;]*\d{1,4}[\s,;]+\d{1,4}\b[\s)\]]*)+", text):
            raise NotationError(f"{quoted(text)} after :{self.state_key}= is not row,col")
        numbers = map(int, re.findall(r"\d+", text))
        return [Move(*pair) for pair in zip(numbers, numbers, strict=True)]

    def mirrored(self, state: Any, images: list[int]) -> Any:
        """The state once the board is flipped, given the number of every cell's image."""
        return state

    def layers(self, position: Position, mark: Mark) -> list[int]:
        """The sets of cells that a learning agent sees, as `mark`."""
        return [position.marks(mark), position.marks(mark.other)]

    def reached(self, x: int, o: int, turn: Mark, state: Any) -> Position:
        """The position with these marks. Raises NotationError if it shows that no game did."""
        if self.state_key and state is None and x | o:
            raise NotationError(f"a board of {self} needs :{self.state_key}= after it")
        if self.lines(x if turn is X else o, self.windows):
            raise NotationError(f"play went on after a win: {turn.other} moved after {turn}'s line")
        position = self.position(x, o, turn, state)
        lines = self.lines(position.marks(turn.other), self.windows)
        if lines and not set.intersection(*(set(self.cells_in(line)) for line in lines)):
            raise NotationError(
                f"play went on after a win: no one move made all of {turn.other}'s lines"
            )
        return position

    # What screens show besides the marks.

    def leaving(self, position: Position) -> tuple[Move, ...]:
        """The marks that the next move removes."""
        return ()

    def won_blocks(self, position: Position) -> dict[Move, Mark]:
        """Who has won each small board, by its row and column among the boards."""
        return {}

    def open_blocks(self, position: Position) -> list[Move]:
        """The small boards that may be played in."""
        return []

    def strokes(self, position: Position) -> list[tuple[Move, Move]]:
        """The ends of each line that ended the game, where lines are straight on the grid."""
        lines = self.lines(position.marks(position.turn.other), self.windows if self.flat else [])
        return [(cells[0], cells[-1]) for cells in map(self.cells_in, lines)]

    def lit(self, position: Position) -> tuple[Move, ...]:
        """The cells of the lines that ended the game, where no stroke can show them."""
        return position.outcome.line if position.outcome and not self.strokes(position) else ()

    def forbidden(self, position: Position) -> tuple[Move, ...]:
        """The free cells that the side to move may not play, where the board does not show why."""
        if not self.bars_cells or self.block or position.outcome:
            return ()
        free = self.cells_in(self.everywhere & ~(position.x | position.o))
        return tuple(sorted({*free} - {*position.legal_moves}))

    def layer(self, cell: Move) -> int:
        """Counted from 1, as people are told it."""
        return cell.col // (self.layer_width or self.columns) + 1

    def whereabouts(self, line: Iterable[Move]) -> str:
        """Words to follow "line", with their space, if the board has layers."""
        first, *others = {self.layer(cell) for cell in line}
        return " across the layers" if others else f" in layer {first}" if self.layer_width else ""

    # What is said besides the moves: clauses with no full stop, or None if the marks tell all.

    def situation(self, position: Position) -> Phrase | None:
        """What the side to move should know, such as the board that it must play in."""
        if cells := self.forbidden(position):
            words = f"{{}} may not play at {{}} (marked {FORBIDDEN})"
            return Phrase(words, Who(position.turn), listed(cells, "or"))
        return None

    def effect(self, position: Position, move: Move) -> Phrase | None:
        """What else a legal move does, in words that can follow "which" or "it"."""
        return None

    # The rest follows from the above.

    def has(self, properties: Property) -> bool:
        return properties in self.properties

    def position(self, x: int, o: int, turn: Mark, state: Any = None) -> Position:
        """The position with these marks, whether or not a game can reach it."""
        legal = self.cells_in(self.playable(x, o, turn, state))
        return self._build(x, o, turn, state, legal, self.windows)

    def after(self, position: Position, move: Move) -> Position:
        """The position after a move on a free cell. Raises if the rules forbid it even so."""
        legal, number, turn = position.legal_moves, self.number(move), position.turn.other
        if not (self._free_placement or move in legal):
            raise IllegalMoveError(self.refusal(position, move))
        (x, o), state = self.place(position, number), self.next_state(position, number)
        if self._free_placement:  # quicker than listing the free cells afresh
            taken_before = (position.x | position.o) & ((1 << number) - 1)
            at = number - taken_before.bit_count()
            legal = legal[:at] + legal[at + 1 :]
        else:
            legal = self.cells_in(self.playable(x, o, turn, state))
        return self._build(x, o, turn, state, legal, self.windows_through[number])

    def _build(
        self, x: int, o: int, turn: Mark, state: Any, legal: tuple[Move, ...], windows: list[int]
    ) -> Position:
        outcome = self.outcome(x, o, O if turn is X else X, windows, not legal)
        make = TinyPosition.shared if self.tiny else Position
        return make(self, x, o, turn, state, legal, outcome)

    def action(self, move: Move) -> int:
        """A move as one number: its column if marks fall, and otherwise its cell's."""
        return move.col if self.falls else self.number(move)

    def move_for(self, position: Position, action: int) -> Move:
        """The cell that an action aims at. For a full column, that is its top."""
        if not self.falls:
            return self.cells[action]
        return next((move for move in position.legal_moves if move.col == action), Move(0, action))

    @cached_property
    def symmetries(self) -> list[list[int]]:
        """For each rearrangement that keeps the game the same, the number of each cell's image."""
        from . import symmetry  # the plain game does without

        if self.has(Property.PLAIN) and not self.state_key:
            return symmetry.automorphisms(self)
        ways = Property.FLIPS_SIDEWAYS, Property.FLIPS_UPSIDE_DOWN, Property.FLIPS_DIAGONALLY
        return symmetry.flips(self, *map(self.has, ways))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)
