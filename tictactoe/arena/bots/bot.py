"""What every kind of bot looks like from outside."""

from __future__ import annotations

import os
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any

from ...engine.levels import Computer
from ...game.history import ForfeitError, Game
from ...notation.cells import parse_move
from ...rules.errors import IllegalMoveError, NotationError
from ...rules.phrases import Phrase
from ...rules.position import Move, Position
from ...system.scratch import unplaced
from ...system.text import harmless, quoted

Answering = Callable[[Position], Sequence[int] | int | str]  # a Player, and looser kinds


class BotError(ForfeitError):
    """A bot misbehaved."""

    position: Position | None = None  # where, if an audit has noted that


class BotTimeoutError(BotError):
    pass


class Bot(ABC):
    cannot_jump: str | None = None  # why it must play each game from the start, if it must
    remembers = False  # whether it has been seen to count on being shown each move of a game

    def move(self, game: Game) -> Move:
        """A legal move, or a BotError."""
        return legal_move(game.position, self.answer(game))

    @abstractmethod
    def answer(self, game: Game) -> Any:
        """What the bot says, legal or not."""

    def close(self) -> None:  # noqa: B027
        """Stop any process. A later move starts a new one."""


class FunctionBot(Bot):
    """A player that runs in this process, and so has no time limit."""

    def __init__(self, player: Answering) -> None:
        self.player = player

    def answer(self, game: Game) -> Any:
        if isinstance(self.player, Computer):  # a failure here, or being told to stop, is ours
            return self.player(game.position)
        try:
            return self.player(game.position)
        except (Exception, SystemExit) as error:
            raise BotError(describe(error)) from error


def legal_move(position: Position, answer: Any) -> Move:
    """An answer is a (row, col) pair, text, or an action's index from 0."""
    rules, how = position.rules, ""
    try:
        if isinstance(answer := plain(position, answer), int):
            how = f" (it answered {quoted(answer)}, taken as counting from 0)"
            if not 0 <= answer < rules.actions:
                raise IllegalMoveError(f"an index is from 0 to {rules.actions - 1}")
            move = rules.move_for(position, answer)
        else:
            move = parse_move(answer, position) if isinstance(answer, str) else answer
        position.play(move)
    except (IllegalMoveError, NotationError) as error:
        raise BotError(Phrase("gave an illegal answer: {}{}", error.words, how)) from None
    return move


def plain(position: Position, answer: Any) -> Move | int | str:
    """The answer as JSON can carry it. Raises IllegalMoveError if it is of no known kind."""
    if isinstance(answer, Integral) and not isinstance(answer, bool):
        return int(answer)
    return answer if isinstance(answer, str) else position.rules.cell(answer)


def describe(error: BaseException, path: str | None = None) -> str:
    """An exception in one line, with its place in the file at `path` if it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    frames[:] = [frame for frame in frames if path in (None, frame.filename)]
    place = (
        f" ({os.path.basename(frames[-1].filename)}, line {frames[-1].lineno})" if frames else ""
    )
    if isinstance(error, SystemExit):
        return f"called sys.exit{place}"
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return f"called input(), but nobody is at the keyboard{place}"
    if isinstance(error, ModuleNotFoundError) and error.name:
        where = "neither beside it nor installed where tictactoe is"
        return f"imports {quoted(error.name)}{place}, which is {where}"
    said = unplaced(str(error), os.path.dirname(path or ""))
    return f"raised {type(error).__name__}: {harmless(said)}".removesuffix(": ") + place
