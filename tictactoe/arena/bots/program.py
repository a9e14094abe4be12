"""A bot that is a program of its own."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...game.history import Game
from ...rules.position import Move
from ...system.child import UNBUFFERED, Child, ChildError, ChildTimeoutError
from ...system.scratch import Home
from .bot import Bot, BotError, BotTimeoutError


class ProgramBot(Bot):
    """A bot in a child process, which is started when needed and stopped after any fault."""

    reuses_its_copy = True  # some are started for each game of thousands

    def __init__(self, command: str, timeout: float, home: Home | None) -> None:
        """With a `home`, it runs in a copy of that. With none, it runs where it is."""
        self._command, self._timeout, self._home = command, timeout, home
        self._child: Child | None = None
        self._copy: Path | None = None
        self.expected: list[Move] | None = None  # the game's moves, as far as the program knows

    @property
    def child(self) -> Child:
        self._child = self._child or self._start()
        return self._child

    def launch(self, copy: Path | None) -> tuple[str | list[str], str | None]:
        """The command, and the folder to start it in."""
        if not (copy and self._home):
            return self._command, None
        program, *arguments = self._home.command
        return [str(copy / program) if os.path.dirname(program) else program, *arguments], str(copy)

    def _start(self) -> Child:
        self._copy = self._home and self._home.lend()
        command, folder = self.launch(self._copy)
        if self._home and self._copy:
            assert isinstance(command, list)
            command = self._home.guarded(command, self._copy, UNBUFFERED)
        return Child(command, self._timeout, folder)

    def move(self, game: Game) -> Move:
        with self.talking():
            move = super().move(game)
        self.expected = [*game.moves, move]
        return move

    def follows(self, game: Game) -> bool:
        """Whether the game is the one that the program last moved in, one move on."""
        return game.moves[:-1] == self.expected

    @contextmanager
    def talking(self) -> Iterator[None]:
        try:
            yield
            if self._home and self.child.was_signalled():
                raise BotError("killed the process that started it")
        except ChildError as error:
            self.close()
            late = isinstance(error, ChildTimeoutError)
            raise (BotTimeoutError if late else BotError)(str(error)) from None
        except BotError:
            self.close()
            raise
        self.child.stop_clock()

    def close(self) -> None:
        if self._child:
            self._child.close()
        copy, self._copy, self._child, self.expected = self._copy, None, None, None
        if self._home and copy:
            self._home.take_back(copy, reuse=self.reuses_its_copy)
