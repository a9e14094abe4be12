"""A game in progress: who sits where, and what has been played."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple
from unicodedata import normalize

from ..notation.cells import parse_move
from ..rules.errors import IllegalMoveError, NotationError, TicTacToeError
from ..rules.names import parse_mark, parse_rules
from ..rules.phrases import Phrase
from ..rules.position import OVER, Mark, Move, Position
from ..rules.svg import svg
from ..rules.variant import Rules
from ..system.text import harmless, visible
from .result import FORFEIT, REPETITION, RESIGNATION, Result
from .writing import write_game, write_text

HUMAN = "human"
OCCURRENCES = 3  # of one position, to draw the game
LONGEST_NAME = 40
TIMEOUT = 120.0  # for an outside bot: a plain minimax can take a minute over its first move


class Seat(NamedTuple):
    """`player` is "human", a level, or an outside bot. It is a label: nothing here runs it."""

    player: str = HUMAN
    name: str = ""


class ForfeitError(TicTacToeError):
    """A player failed to move. The message says how, in words that follow its name."""


def clean_name(text: str) -> str:
    name = visible(text)
    if min(len(name), len(normalize("NFC", name))) > LONGEST_NAME:  # é is one, however it is typed
        raise NotationError(f"a name can have at most {LONGEST_NAME} characters")
    return harmless(name)


def player_label(text: str) -> str:
    """A word such as " Best" in lower case; a bot's file or command as it is."""
    return text.strip().lower() if text.strip().isalpha() else text


class Game:
    """A game with its history. Unlike a Position, it changes as it is played.

    >>> game = Game("connect4")
    >>> for move in "d", "d", (5, 4):
    ...     game.play(move)
    >>> game.undo()
    >>> game.moves
    [Move(row=5, col=3), Move(row=4, col=3)]
    """

    position: Position
    moves: list[Move]
    result: Result | None
    _undone: tuple[Move | Result, ...]  # the latest last

    def __init__(
        self, start: str | Rules | Position = "3x3", *, moves: Iterable[Sequence[int] | str] = ()
    ) -> None:
        if isinstance(moves, str):
            raise NotationError("moves is a list: for a text of several, use read_game")
        self.start = (
            start if isinstance(start, Position) else parse_rules(start).position(0, 0, Mark.X)
        )
        self.seats = dict.fromkeys(Mark, Seat())
        self.notes: list[str] = []  # a record's comments, kept so that saving loses none
        self.cells: str | None = None  # the names that its players chose for cells, if they did
        self.remarks: list[str] = []  # on how a text was read, for whoever gave it
        self._replay(moves)

    def play(self, move: Sequence[int] | str) -> None:
        """A (row, col) pair, or text as `parse_move` reads it. Raises if it is not legal."""
        rules = self.start.rules
        cell = parse_move(move, self.position) if isinstance(move, str) else rules.cell(move)
        if self.result:
            raise IllegalMoveError(Phrase(OVER, cell))
        before = self.position
        self._arrive(before.play(cell))
        self._before = before
        self.moves.append(cell)
        self._undone = ()

    def resign(self, mark: str) -> None:
        self.concede(parse_mark(mark), RESIGNATION)

    def concede(self, loser: Mark, reason: str) -> None:
        if self.result:
            raise IllegalMoveError("the game is over")
        self.result, self._undone = Result(loser.other, (), reason), ()

    def undo(self) -> None:
        """Take back the last move or, if someone has just given up, only that."""
        undone = self._undone
        if self.result and self.conceded:
            self._undone, self.result = (*undone, self.result), None
        elif self.moves:
            *earlier, last = self.moves
            self._replay(earlier)
            self._undone = (*undone, last)
        else:
            raise IllegalMoveError("there is no move to undo")

    def redo(self) -> None:
        """Put back what `undo` took. Any other change forgets that."""
        if not self._undone:
            raise IllegalMoveError("there is no move to redo")
        *rest, step = self._undone
        if isinstance(step, Result):
            self.result = step
        else:
            self.play(step)
        self._undone = tuple(rest)

    def take_back(self, mark: Mark | None = None) -> None:
        """Undo to before `mark`'s last move; by default, the last that a person made."""
        if self.conceded:
            return self.undo()
        for back, mover in enumerate([self.position.turn.other, self.position.turn], 1):
            theirs = mover is mark if mark else self.seats[mover].player == HUMAN
            if theirs and back <= len(self.moves):
                for _ in range(back):
                    self.undo()
                return None
        raise IllegalMoveError("there is no move to undo")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replace the file in one step: with our record, or as its name says, .psq or SGF."""
        write_text(path, write_game(self, path))

    def take_turn(self, player: Callable[[Game], Move]) -> Move:
        """Ask the player for its move, and make it. If it raises ForfeitError, it loses too."""
        try:
            move = player(self)
        except ForfeitError:
            self.concede(self.position.turn, FORFEIT)
            raise
        self.play(move)
        return move

    def seated(self, seats: Mapping[Mark, Seat]) -> Game:
        self.seats = dict(seats)
        return self

    def restarted(self) -> Game:
        return Game(self.start).seated(self.seats)

    def rematch(self) -> Game:
        """A new game in the same seats, which the other side starts."""
        return Game(self.start.rules.position(0, 0, self.start.first.other)).seated(self.seats)

    def copy(self) -> Game:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), remarks=self.remarks.copy())
        twin.seats, twin.notes = self.seats.copy(), self.notes.copy()
        twin.moves, twin._occurrences = self.moves.copy(), self._occurrences.copy()
        return twin

    __copy__ = copy

    @property
    def last(self) -> Move | None:
        return self.moves[-1] if self.moves else None

    @property
    def effect(self) -> Phrase | None:
        """What the last move did besides placing its mark."""
        return self.start.rules.effect(self._before, self.moves[-1]) if self.moves else None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return () if self.result else self.position.legal_moves

    @property
    def conceded(self) -> bool:
        """Whether it was ended by something other than a move."""
        return self.result is not None and self.result.reason not in (None, REPETITION)

    @property
    def computer_to_move(self) -> bool:
        return not self.result and self.seats[self.position.turn].player != HUMAN

    @property
    def names(self) -> dict[Mark, str]:
        """Empty for a side that was given none."""
        return {mark: seat.name for mark, seat in self.seats.items()}

    def name(self, mark: Mark) -> str:
        return self.seats[mark].name or f"Player {mark.lower()}"

    def positions(self) -> list[Position]:
        """Every position so far, from the start to the present one."""
        positions = [self.start]
        for move in self.moves:
            positions.append(positions[-1].play(move))
        return positions

    def as_data(self) -> dict[str, object]:
        """The position, with the game's result as its outcome."""
        result = self.result
        outcome = result and {"winner": result.winner, "line": result.line}
        return {**self.position.as_data(), "outcome": outcome, "ended_by": result and result.reason}

    def __repr__(self) -> str:
        ending = f": {self.result}" if self.result else ""
        return f"<Game {self.start.rules.name} {self.position}{ending}>"

    def _repr_svg_(self) -> str:
        return svg(self.position, self.last)

    def _replay(self, moves: Iterable[Sequence[int] | str]) -> None:
        self.moves, self._undone = [], ()
        self._occurrences: dict[Position, int] = {}  # counted only where positions can repeat
        self._arrive(self.start)
        for move in moves:
            self.play(move)

    def _arrive(self, position: Position) -> None:
        self.position, self.result = position, None
        if outcome := position.outcome:
            self.result = Result(outcome.winner, outcome.line)
        elif position.rules.can_repeat:
            self._occurrences[position] = self._occurrences.get(position, 0) + 1
            if self._occurrences[position] == OCCURRENCES:
                self.result = Result(None, (), REPETITION)
