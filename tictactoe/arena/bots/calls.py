"""FILE.py:CODE, which reaches a bot of any shape, and the CODE to suggest for a file."""

from __future__ import annotations

import ast
import os
import select
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ...notation.boards import parse_position
from ...rules.errors import NotationError
from ...rules.position import Position
from ...system.text import quoted
from . import guesses
from .bot import BotError, legal_move

SHOWN = 4
SECONDS, SECONDS_EACH = 1.5, 0.5  # for all trials, and for those of one function
# In each, one move is better than all others. A bot that is given the wrong symbols blocks where
# it should win. They are late in the game, so that even a plain minimax answers at once.
WINS = {
    "-XO/O--/XXO": (1, 1),
    "X-O/---/XXO": (1, 2),
    "XOX/XO-/---": (2, 1),
    "-OX/-OX/---": (2, 2),
    "O-O/X--/X-X": (0, 1),
    "X-X/---/O-O": (0, 1),
}
BLOCKS = {"XOO/-OX/-X-": (2, 0), "XX-/-OX/--O": (0, 2), "---/O-X/OX-": (0, 0)}
PLANS = {"--X/--O/OXX": (1, 0), "OXO/---/--X": (2, 1), "X--/--X/O--": (2, 2)}
TRIALS = {parse_position(board): move for board, move in (WINS | BLOCKS | PLANS).items()}
HOW = (
    "Name a function that takes a Position as FILE.py:function. For any other, write a call that "
    "hands it the board in the file's own symbols and ends in the move, a (row, col) or a cell "
    "from 0. position.flat(own='O', other='X', empty=' ') is a list of nine, with the bot as O, "
    "and position.grid(...) is three rows; give it as --call CODE"
)


def check(code: str) -> None:
    try:
        statements = ast.parse(code.strip()).body
    except (SyntaxError, ValueError) as error:
        raise NotationError(f"the call {quoted(code)} is not Python: {error.args[0]}") from None
    if not (statements and isinstance(statements[-1], ast.Expr)):
        raise NotationError(f"the call {quoted(code)} must end in an expression, the move")


def player(namespace: dict[str, Any], code: str, path: str) -> Callable[[Position], object]:
    """A bare name is a function of a Position. Other code finds `position` defined."""
    if code.isidentifier():
        if not callable(function := namespace.get(code)):
            raise BotError(f"has no function {code}. {advice(namespace, path)}")
        return function  # type: ignore[no-any-return]
    *statements, last = ast.parse(code.strip()).body
    assert isinstance(last, ast.Expr)
    preparation = compile(ast.Module(statements, []), "the call", "exec")
    move = compile(ast.Expression(last.value), "the call", "eval")

    def play(position: Position) -> object:
        namespace["position"] = position
        exec(preparation, namespace)
        return eval(move, namespace)

    return play


def advice(namespace: dict[str, Any], path: str) -> str:
    """The file's likeliest functions, and a call that was seen to play, or how to write one."""
    namespace = vars(sys.modules[namespace["__name__"]])  # not a copy: a call may set a global
    found = guesses.functions(namespace)
    if not found:
        return "It defines no function at all"
    listing = f"Likely functions: {', '.join(map(str, found[:SHOWN]))}."
    if code := _search(namespace, found, Path(path).read_bytes().decode("ascii", "ignore")):
        # Only double quotes hold it together in Windows's cmd.
        return f'{listing} Add --call "{code}" (it took the wins and blocks that it was tried on)'
    return f"{listing} {HOW}"


def _search(namespace: dict[str, Any], found: list[guesses.Function], source: str) -> str:
    if sys.platform == "win32":  # it has no fork
        return ""
    end, weaker = time.monotonic() + SECONDS, ""
    for function in found:
        if guesses.rank(function) == len(guesses.LIKELY):
            break
        code = _apart(partial(_first_that_plays, namespace, function, source), end)
        # Again from the start, in case an earlier guess left behind something that it needs.
        level = code and _apart(partial(_level, namespace, code), end)
        if level == "plans":
            return code
        if level == "blocks":
            weaker = weaker or code  # a file may have an easy player and a hard one
    return weaker


def _first_that_plays(namespace: dict[str, Any], function: guesses.Function, source: str) -> str:
    weaker = ""
    for call, filled in guesses.calls(function, source):
        with suppress(Exception, SystemExit):
            result = player(namespace, call, "")(next(iter(TRIALS)))  # most guesses end here
            for code in (call + ending for ending in [*guesses.endings(result), filled]):
                if (level := _level(namespace, code)) == "plans":
                    return code
                # With a depth of our choosing, the weakness could be ours.
                if level and not any("depth" in each.lower() for each in function.parameters):
                    weaker = weaker or code
    return weaker


def _level(namespace: dict[str, Any], code: str) -> str:
    """How well a call plays: it "plans", it only wins and "blocks", or neither."""
    play, right = player(namespace, code, ""), []
    with suppress(Exception, SystemExit):
        for position, best in TRIALS.items():
            right.append(legal_move(position, play(position)) == best)
            if not right[-1] and str(position) not in PLANS:
                return ""
        return "plans" if all(right) else "blocks"
    return ""


def _apart(work: Callable[[], str], end: float) -> str:
    """Its result from a copy of this process; nothing if it is slow, asks for input or exits."""
    assert sys.platform != "win32"
    if (seconds := min(SECONDS_EACH, end - time.monotonic())) <= 0:
        return ""
    reading, writing = os.pipe()
    if not (copy := os.fork()):
        try:
            sys.stdin = _Leave()
            os.write(writing, work().encode())
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb", buffering=0) as pipe:
        result = pipe.read(4096) if select.select([pipe], [], [], seconds)[0] else b""
    os.kill(copy, signal.SIGKILL)
    os.waitpid(copy, 0)
    return result.decode()


class _Leave:
    """As standard input. An exception would not do: a "try again" loop catches it."""

    def __getattr__(self, name: str) -> None:
        os._exit(0)
