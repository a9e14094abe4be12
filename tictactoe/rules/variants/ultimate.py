"""Ultimate: nine small boards. A move's place in its board picks the board for the reply.

The state is that board, or None if it leaves the reply free to go wherever it could anyway.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import IllegalMoveError, NotationError
from ..grid import Grid, Move, ones
from ..phrases import Board, Phrase, joined
from ..position import Mark, O, Outcome, Position, X
from ..variant import Property, Rules, completed

GRID = Grid(3, 3, 3)  # the shape of a small board, and of the board of boards


def _spread(cells: int, board: Move) -> int:
    """The cells of one small board as cells of the whole."""
    corner = 27 * board.row + 3 * board.col
    return sum(1 << (corner + 9 * row + col) for row, col in GRID.cells_in(cells))


AREAS = [_spread(GRID.everywhere, board) for board in GRID.cells]
WINDOWS = [[_spread(window, board) for window in GRID.windows] for board in GRID.cells]


def _board_of(cell: Move) -> Move:
    return Move(cell.row // 3, cell.col // 3)


def _won(marks: int) -> int:
    """The set of the small boards in which `marks` has a line."""
    won = 0
    for board, windows in enumerate(WINDOWS):
        for window in windows:
            if marks & window == window:
                won |= 1 << board
    return won


def _at_once(marks: int, windows: list[int]) -> bool:
    """Whether one cell is in every line, and so one move could have made them all."""
    shared = -1
    for line in completed(marks, windows):
        shared &= line
    return shared != 0


class Ultimate(Rules):
    games = {"ultimate": (9, 9, 3), "ultimate-count": (9, 9, 3)}
    summary = (
        "Win three small boards in a row. Your place in a small board picks the board for the "
        "reply; if that one is won or full, the reply may go in any open board."
    )
    claims = Property.SMALL_BOARDS | Property.SYMMETRIC
    state_key = "board"
    block = 3

    def __init__(self, name: str, rows: int, columns: int, k: int) -> None:
        super().__init__(name, rows, columns, k)
        self.counts_blocks = name == "ultimate-count"
        if self.counts_blocks:
            self.summary += " With no such row, whoever has won more boards wins."

    def runs(self) -> Iterator[list[int]]:
        return (list(ones(window)) for windows in WINDOWS for window in windows)

    def position(self, x: int, o: int, turn: Mark, state: Move | None = None) -> Position:
        """Moves and result both hang on who has won which board, so they are found together."""
        won, outcome = {X: _won(x), O: _won(o)}, None
        free = sum(AREAS[board] for board in ones(GRID.everywhere & ~won[X] & ~won[O])) & ~(x | o)
        if rows := completed(won[turn.other], GRID.windows):
            windows = [window for row in rows for board in ones(row) for window in WINDOWS[board]]
            outcome = Outcome(turn.other, self.cells_in(*completed(o if turn is X else x, windows)))
        elif not free:
            lead = won[X].bit_count() - won[O].bit_count() if self.counts_blocks else 0
            outcome = Outcome(X if lead > 0 else O if lead < 0 else None)
        confined = free & AREAS[GRID.number(state)] if state else 0
        if outcome or confined in (0, free):
            state, confined = None, free
        return Position(self, x, o, turn, state, self.cells_in(confined), outcome)

    def after(self, position: Position, move: Move) -> Position:
        if move not in position.legal_moves:
            raise IllegalMoveError(self.refusal(position, move))
        x, o = self.place(position, self.number(move))
        return self.position(x, o, position.turn.other, Move(move.row % 3, move.col % 3))

    def refusal(self, position: Position, move: Move) -> Phrase:
        if position[move]:
            return super().refusal(position, move)
        board, *others = self.open_blocks(position)
        if others or _board_of(move) in self.won_blocks(position):
            return Phrase("{} is in {}, which is already won", move, Board(*_board_of(move)))
        return Phrase("{} is outside {}", move, self._area(board))

    def situation(self, position: Position) -> Phrase | None:
        if position.outcome:
            return None
        board, *others = self.open_blocks(position)
        if others:
            return Phrase("{} may play in any open board", position.turn)
        return Phrase("{} must play in {}", position.turn, self._area(board))

    def effect(self, position: Position, move: Move) -> Phrase | None:
        after, clauses = self.after(position, move), []
        if _board_of(move) in self.won_blocks(after):
            clauses.append(Phrase("wins {}", Board(*_board_of(move))))
        if len(boards := self.open_blocks(after)) > 1:
            clauses.append(Phrase("lets {} play in any open board", after.turn))
        elif boards:
            clauses.append(Phrase("sends {} to {}", after.turn, Board(*boards[0])))
        return joined(" and ", clauses) if clauses else None

    def _area(self, board: Move) -> Phrase:
        first, *_, last = self.cells_in(AREAS[GRID.number(board)])
        return Phrase("{} ({} to {})", Board(*board), first, last)

    def open_blocks(self, position: Position) -> list[Move]:
        return sorted(set(map(_board_of, position.legal_moves)))

    def write_state(self, position: Position) -> str:
        return str(position.state or "")

    def read_state(self, text: str) -> Move:
        board, *more = cells = super().read_state(text)
        if more or board not in GRID.cells:
            raise NotationError(f"there is no small board {cells[-1]}: they go from 0,0 to 2,2")
        return Move(*board)

    def mirrored(self, state: Move | None, images: list[int]) -> Move | None:
        if not state:
            return None
        centre = Move(3 * state.row + 1, 3 * state.col + 1)
        return _board_of(self.cells[images[self.number(centre)]])

    def won_blocks(self, position: Position) -> dict[Move, Mark]:
        return {board: mark for mark in Mark for board in GRID.cells_in(_won(position.marks(mark)))}

    def strokes(self, position: Position) -> list[tuple[Move, Move]]:
        rows = completed(_won(position.marks(position.turn.other)), GRID.windows)
        centres = ([Move(3 * r + 1, 3 * c + 1) for r, c in GRID.cells_in(row)] for row in rows)
        return [(cells[0], cells[-1]) for cells in centres]

    def reached(self, x: int, o: int, turn: Mark, state: Move | None) -> Position:
        """Checks every board and the last move, but not that the earlier moves can be ordered."""
        if _won(x) & _won(o) or not all(_at_once(m, each) for m in (x, o) for each in WINDOWS):
            raise NotationError("play went on in a small board after it was won")
        position = self.position(x, o, turn, state)
        if completed(_won(position.marks(turn)), GRID.windows):
            raise NotationError(f"play went on after a win: {turn.other} moved after {turn}'s line")
        if not _at_once(_won(position.marks(turn.other)), GRID.windows):
            raise NotationError(
                f"play went on after a win: no one move made all of {turn.other}'s lines"
            )
        for number in ones(position.marks(turn.other)):
            last = self.cells[number]
            before = self.position(x & ~(1 << number), o & ~(1 << number), turn.other)
            if last in before.legal_moves and before.play(last) == position:
                return position
        if position.played or state:
            choice = f"sends {turn} to board {state}" if state else f"gives {turn} a free choice"
            raise NotationError(f"no last move {choice}: name the open board, as in :board=1,1")
        return position
