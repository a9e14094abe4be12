"""The child's side of PythonBot: load a user's file, and answer requests in JSON lines."""

from __future__ import annotations

import ast
import io
import json
import os
import pickle
import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread
from time import sleep
from types import ModuleType
from typing import Any, NoReturn

from ...rules.errors import IllegalMoveError
from ...rules.position import Position
from ...system.chance import Generators
from . import calls, cs50, kaggle
from .bot import BotError, describe, plain

LONGEST_ANSWER = 9000  # so that the reply fits in a line of the pipe
OURS = sys.modules["tictactoe"]


class _Keyboard(io.StringIO):
    """Standard input, which calls `on_read` the first time that it is read."""

    on_read: Callable[[], object] | None = None

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        on_read, self.on_read = self.on_read, None
        if on_read:
            on_read()
        return ""

    read = readline


class Host:
    def __init__(self, path: str, convention: str, code: str) -> None:
        self.path, self.convention, self.code = path, convention, code
        self.module = _empty_module(path)
        self.checker = cs50.Checker(self.module)
        self.checking: object = None
        self.drew_entropy = False
        self.lock = Lock()
        # The pipes move aside, so that the bot's print() and input() cannot touch them.
        self.requests, self.replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
        for descriptor in 0, 1:
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        sys.stdout = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
        sys.stdin = self.keyboard = _Keyboard()
        sys.argv = [path]
        sys.path.insert(0, os.path.dirname(path))
        time.sleep = lambda seconds: None  # a pause for effect
        self.lines: SimpleQueue[str] = SimpleQueue()

    def run(self) -> NoReturn:
        Thread(target=self._listen, daemon=True).start()
        Thread(target=self._report_progress, daemon=True).start()
        self._yield_our_name()
        # A file that starts its game is served from inside its first input(). An exception
        # would not do: the usual "try again" loop catches it, and asks for ever.
        self.keyboard.on_read = partial(self._serve, "its first input()")
        try:
            self.compiled = compile(
                Path(self.path).read_bytes(), self.path, "exec", dont_inherit=True
            )
            exec(self.compiled, vars(self.module))
        except SystemExit:
            self._serve("its call of exit()")
        except BaseException as error:
            self._refuse(describe(error, self.path))
        self._serve(None)

    def _yield_our_name(self) -> None:
        """A student's `import tictactoe` means the student's file."""
        path = Path(self.path)
        if self.convention == "cs50" or path.stem.lower() == "tictactoe":
            sys.modules["tictactoe"] = self.module
            vars(self.module)["__getattr__"] = partial(getattr, OURS)  # for what the file lacks
        elif path.with_name("tictactoe.py").exists():
            del sys.modules["tictactoe"]
        if path.stem != "tictactoe":
            sys.modules.setdefault(path.stem, self.module)

    def _serve(self, stopped_at: str | None) -> NoReturn:
        self.keyboard.on_read, self.stopped_at = None, stopped_at
        if stopped_at:
            self._define_the_rest()
        try:
            self.player = self._player()
        except BotError as error:
            self._refuse(error)
        self.as_loaded = kaggle.memory(self.module) if self.convention == "kaggle" else None
        while True:
            try:
                reply = "answer", self._answer(*json.loads(self.lines.get()))
            except BotError as error:
                reply = "error", str(error)
            except IllegalMoveError as error:
                reply = "error", f"gave an illegal answer: {error}"
            except BaseException as error:
                reply = "error", describe(error, self.path)
            self._send(*reply)

    def _define_the_rest(self) -> None:
        """The functions and classes below the place where loading stopped."""
        for node in ast.parse(Path(self.path).read_bytes()).body:
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name not in vars(
                self.module
            ):
                with suppress(Exception):
                    exec(compile(ast.Module([node], []), self.path, "exec"), vars(self.module))

    def _refuse(self, cause: object) -> NoReturn:
        while True:
            self.lines.get()
            self._send("error", str(cause))

    def _player(self) -> Callable[[Position], object]:
        namespace = {key: value for key, value in vars(self.module).items() if key != "__getattr__"}
        if self.convention == "kaggle":
            return kaggle.player(namespace)
        if self.convention == "call":
            return calls.player(vars(self.module), self.code, self.path)
        if cs50.fits(namespace):
            return self.checker.move
        advice = calls.advice(namespace, self.path)
        game = " For a whole console game, use tictactoe check." if self.stopped_at else ""
        raise BotError(f"has no function minimax that takes a CS50 board.{game} {advice}")

    def _answer(self, request: str, argument: str = "") -> object:
        match request:
            case "move":
                position = _unpickled(argument)
                answer = plain(position, self.player(position))
                if len(json.dumps(answer)) > LONGEST_ANSWER:
                    raise IllegalMoveError(f"it is longer than {LONGEST_ANSWER:,} characters")
                return answer
            case "check":
                for position in cs50.positions():
                    self.checking = position
                    self.checker.check(argument, position)
                return self.checker.flaws(argument)
            case "reload":
                if not self.stopped_at:  # Kaggle could not load such a file at all
                    self._reload()
                return None
            case "remembers":
                return kaggle.memory(self.module) != self.as_loaded
            case "drew":
                return self.drew_entropy or self.generators.have_moved()
            case _:
                self._watch_chance()
                return self.stopped_at

    def _reload(self) -> None:
        self.module = _empty_module(self.path)
        exec(self.compiled, vars(self.module))
        self.player, self.as_loaded = self._player(), kaggle.memory(self.module)

    def _watch_chance(self) -> None:
        """Generators that exist show it in their state. New ones must get a seed from somewhere."""

        def urandom(size: int) -> bytes:
            self.drew_entropy = True
            return os.urandom(size)

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            self.drew_entropy |= a is None
            plain_seed(generator, a, version)

        self.generators, plain_seed = Generators(), random.Random.seed
        random.Random.seed = seed  # type: ignore[method-assign, assignment]
        vars(random)["_urandom"] = urandom  # it is under secrets, and NumPy's default_rng

    def _listen(self) -> None:
        for line in self.requests:
            self.lines.put(line)
        os._exit(0)  # the parent is gone, so even a bot in an endless loop must go

    def _report_progress(self) -> None:
        reported = None
        while True:
            sleep(0.02)
            if self.checking is not reported:
                reported = self.checking
                self._send("reached", str(reported))

    def _send(self, kind: str, value: object) -> None:
        with self.lock:
            print(json.dumps([kind, value]), file=self.replies, flush=True)


def _empty_module(path: str) -> ModuleType:
    module = sys.modules["__bot__"] = ModuleType("__bot__")
    module.__file__ = path
    return module


def _unpickled(text: str) -> Position:
    """For this moment, the name `tictactoe` is ours again."""
    theirs = sys.modules.pop("tictactoe", None)
    sys.modules["tictactoe"] = OURS
    position: Position = pickle.loads(bytes.fromhex(text))
    del sys.modules["tictactoe"]
    if theirs:
        sys.modules["tictactoe"] = theirs
    return position
