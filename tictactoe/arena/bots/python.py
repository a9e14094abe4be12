"""A bot in a Python file, which python_host.py runs in a child process."""

from __future__ import annotations

import json
import os
import pickle
import sys
from pathlib import Path
from typing import Any

from ...game.history import Game
from ...system.scratch import Home
from .bot import BotError, BotTimeoutError
from .cs50 import Flaw
from .program import ProgramBot

# Not "-m": a student's tictactoe.py in the folder would be imported in place of this package.
LAUNCH = """
import sys
sys.path = [path for path in sys.path if path]
sys.path.insert(0, sys.argv[1])
import tictactoe
del sys.path[0]
from tictactoe.arena.bots.python_host import Host
Host(*sys.argv[2:]).run()
"""
MOST_BOARDS = 6000  # that a check can get on to
JUNK = "wrote junk to the pipe that carries its answers"


class PythonBot(ProgramBot):
    """The `convention` is "cs50", "kaggle", or "call" with its `code`."""

    reuses_its_copy = False  # it restarts after a fault, which may have left its files half written

    def __init__(
        self, path: str, convention: str, code: str, timeout: float, home: Home | None
    ) -> None:
        super().__init__(path if home else os.path.abspath(path), timeout, home)
        self._arguments = convention, code
        self.is_cs50 = convention == "cs50"
        self._board: str | None = None  # where the running check has got to

    def launch(self, copy: Path | None) -> tuple[list[str], str]:
        path, ours = os.path.join(copy or "", self._command), str(Path(__file__).parents[3])
        command = [sys.executable, "-B", "-c", LAUNCH, ours, path, *self._arguments]
        return command, os.path.dirname(path)

    def answer(self, game: Game) -> Any:
        return self._ask("move", pickle.dumps(game.position).hex())

    def load(self) -> str | None:
        """Start to watch it for chance. Returns where the file stopped loading, if it did."""
        with self.talking():
            stopped_at: str | None = self._ask("load")
        return stopped_at

    def drew_random_numbers(self) -> bool:
        with self.talking():
            return bool(self._ask("drew"))

    def check(self, function: str) -> list[Flaw]:
        """What a CS50 function gets wrong."""
        self._board = None
        try:
            with self.talking():
                return [Flaw(*each) for each in self._ask("check", function)]
        except BotError as error:
            board = self._board if isinstance(error, BotTimeoutError) else None
            return [Flaw("rules", str(error), board, 1)]

    def _ask(self, *request: str) -> Any:
        self.child.send(json.dumps(request))
        for _ in range(MOST_BOARDS):
            match _decoded(self.child.receive()):
                case ["error", str(cause)]:
                    raise BotError(cause)
                case ["answer", value]:
                    return value
                case ["reached", str(board)]:
                    self._board = board
                    self.child.send()  # each board has its own time limit
                case _:
                    break
        raise BotError(JUNK)


class KaggleBot(PythonBot):
    """It is loaded afresh for each game, as on Kaggle."""

    def answer(self, game: Game) -> Any:
        # An audit jumps into thousands of games, which one that stores nothing cannot tell.
        if self.expected and not self.follows(game) and (self.remembers or len(game.moves) < 2):
            self._ask("reload")
        answer = super().answer(game)
        self.remembers = self.remembers or bool(self._ask("remembers"))
        return answer


def _decoded(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
