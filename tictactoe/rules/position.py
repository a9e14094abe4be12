"""A moment in a game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from .errors import IllegalMoveError, NotationError
from .grid import Move as Move  # pickles look for it here
from .phrases import Phrase
from .svg import svg

if TYPE_CHECKING:
    from .variant import Rules


class Mark(str, Enum):
    X = "X"
    O = "O"  # noqa: E741

    def __str__(self) -> str:
        return self.value

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise NotationError("a mark is X or O")

    @property
    def other(self) -> Mark:
        return O if self is X else X


X, O = Mark.X, Mark.O  # noqa: E741
OVER, TAKEN = "{} cannot be played: the game is over", "{} is already taken"
_UNSET: Any = object()  # since None is a symbol that a caller may want


class Outcome(NamedTuple):
    """How a game ended: the winner (None for a draw) and every cell in a completed line."""

    winner: Mark | None
    line: tuple[Move, ...] = ()

    def __str__(self) -> str:
        return f"{self.winner} wins" if self.winner else "a draw"

    def value(self, mark: Mark) -> int:
        """1, 0 or -1, as `mark` won, drew or lost."""
        return 0 if self.winner is None else 1 if self.winner == mark else -1


class Position:
    """A moment in a game: immutable, hashable and picklable. Get one from `start`.

    >>> from tictactoe import start
    >>> position = start().play((0, 2))
    >>> print(position, position[0, 2], position.turn, len(position.legal_moves))
    --X/---/--- X O 8
    """

    __slots__ = ("legal_moves", "o", "outcome", "played", "rules", "state", "turn", "x")
    __iter__ = None  # or Python would try to iterate through __getitem__

    rules: Rules
    x: int
    o: int
    played: int  # how many marks are on the board
    turn: Mark
    state: Any  # the variant's own
    legal_moves: tuple[Move, ...]
    outcome: Outcome | None

    def __init__(
        self,
        rules: Rules,
        x: int,
        o: int,
        turn: Mark,
        state: Any,
        legal_moves: tuple[Move, ...],
        outcome: Outcome | None,
    ) -> None:
        put = object.__setattr__
        put(self, "rules", rules)
        put(self, "x", x)
        put(self, "o", o)
        put(self, "played", (x | o).bit_count())
        put(self, "turn", turn)
        put(self, "state", state)
        put(self, "legal_moves", () if outcome else legal_moves)
        put(self, "outcome", outcome)

    def play(self, move: Sequence[int]) -> Position:
        """The position after `move`, a (row, col) pair. Raises IllegalMoveError."""
        cell = self.rules.cell(move)
        if self.outcome:
            raise IllegalMoveError(Phrase(OVER, cell))
        if (self.x | self.o) >> self.rules.number(cell) & 1:
            raise IllegalMoveError(self.rules.refusal(self, cell))
        return self.rules.after(self, cell)

    def marks(self, mark: Mark) -> int:
        return self.x if mark is X else self.o

    @property
    def first(self) -> Mark:
        return self.turn.other if self.played % 2 else self.turn

    def flat(
        self,
        *,
        x: Any = X,
        o: Any = O,
        own: Any = _UNSET,
        other: Any = _UNSET,
        empty: Any = None,
    ) -> list[Any]:
        """A fresh list of the cells, row by row. `own` is the side to move.

        >>> from tictactoe import start
        >>> start().play((0, 1)).flat(own=1, other=-1, empty=0)
        [0, -1, 0, 0, 0, 0, 0, 0, 0]
        """
        if own is not _UNSET or other is not _UNSET:
            if own is _UNSET or other is _UNSET or x is not X or o is not O:
                raise NotationError("give x and o, or else own and other")
            x, o = (own, other) if self.turn is X else (other, own)
        numbers = range(len(self.rules.cells))
        return [x if self.x >> at & 1 else o if self.o >> at & 1 else empty for at in numbers]

    def grid(self, **symbols: Any) -> list[list[Any]]:
        """The same as `flat`, as a fresh list of rows."""
        flat, columns = self.flat(**symbols), self.rules.columns
        return [flat[at : at + columns] for at in range(0, len(flat), columns)]

    def as_data(self) -> dict[str, object]:
        """The form that --json and the web API share."""
        outcome = self.outcome._asdict() if self.outcome else None
        return {
            "rules": str(self.rules),
            "position": str(self),
            "turn": self.turn,
            "outcome": outcome,
        }

    def __getitem__(self, cell: Sequence[int]) -> Mark | None:
        number = self.rules.number(self.rules.cell(cell))
        return X if self.x >> number & 1 else O if self.o >> number & 1 else None

    def __str__(self) -> str:
        grid = "/".join(["".join(row) for row in self.grid(empty="-")])
        state = self.rules.write_state(self)
        # Where marks can leave, their count does not tell who started, and the state must.
        if self.first is O and not (state and self.rules.can_repeat):
            grid += ":first=O"
        return f"{grid}:{self.rules.state_key}={state}" if state else grid

    def __repr__(self) -> str:
        return f"<Position {self.rules.name} {self}>"

    def _repr_svg_(self) -> str:
        return svg(self)

    def _key(self) -> tuple[object, ...]:
        return self.rules, self.x, self.o, self.turn, self.state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash((self.x, self.o, self.state))

    def __reduce__(self) -> tuple[object, ...]:
        return self.rules.position, (self.x, self.o, self.turn, self.state)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Position cannot be changed: play() returns a new one")

    __delattr__ = __setattr__


def reachable(position: Position) -> Iterator[Position]:
    """Every position that can follow from this one, itself included, nearest first."""
    queue, seen = [position], {position}
    for each in queue:
        yield each
        for child in map(each.play, each.legal_moves):
            if child not in seen:
                seen.add(child)
                queue.append(child)
