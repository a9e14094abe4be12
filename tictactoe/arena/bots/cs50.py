"""Holding the functions of a CS50 AI project to the rules."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

from ...rules.names import start
from ...rules.position import Mark, Move, Position, reachable
from ...system.text import quoted
from .bot import BotError, describe

FUNCTIONS = (
    "initial_state",
    "player",
    "actions",
    "result",
    "winner",
    "terminal",
    "utility",
    "minimax",
)
CHECK50 = "where CS50's check50 wants"
OFF_THE_BOARD = [("off", Move(-1, 0)), ("off", Move(0, -1)), ("off", Move(3, 0))]
Faults = Iterator[tuple[str, str]]


@cache
def positions() -> list[Position]:
    return list(reachable(start()))


@cache
def _rows(position: Position) -> list[list[str | None]]:
    return position.grid(x="X", o="O")


def fits(namespace: dict[str, Any]) -> bool:
    """Whether the file's minimax takes three rows and nothing else, as many others' do not."""
    try:
        [parameter] = inspect.signature(namespace["minimax"]).bind("board").arguments
    except (KeyError, TypeError, ValueError):
        return False
    if "actions" in namespace:
        return True
    return not re.search("max|depth|turn|player", parameter.lower()) and _takes_rows(namespace)


def _takes_rows(namespace: dict[str, Any]) -> bool:
    try:
        namespace["minimax"]([["X", "O", "X"], ["X", "O", "O"], ["O", None, None]])
    except BaseException as error:  # any other kind is the audit's to report
        return not isinstance(error, (TypeError, LookupError, AttributeError, ValueError))
    return True


class Flaw(NamedTuple):
    kind: str  # "rules" for a wrong answer, "note" for a right one that CS50's check50 refuses
    text: str
    board: str | None  # the simplest that shows it
    positions: int


class Checker:
    """Collects each distinct flaw of a project, with its first example and how often it occurs."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module
        self._flaws: dict[str, dict[str, Flaw]] = {name: {} for name in FUNCTIONS}

    def flaws(self, name: str) -> list[Flaw]:
        return list(self._flaws[name].values())

    def move(self, position: Position) -> Move:
        answer = _call(self.module.minimax, position)
        if isinstance(answer, list):
            self._add("minimax", "type", "note", f"returned a list, {CHECK50} a tuple", position)
        return position.rules.cell(answer)

    def check(self, name: str, position: Position) -> None:
        if not (function := vars(self.module).get(name)):
            self._flaws[name] = {"missing": Flaw("rules", "is missing", None, 1)}
            return
        found: dict[str, str] = {}
        try:
            for key, text in _faults(name, function, position):
                found.setdefault(key, text)
        except BotError as error:
            found["changed"] = str(error)
        except BaseException as error:
            key = type(error).__name__
            found[key] = "" if key in self._flaws[name] else describe(error, self.module.__file__)
        for key, text in found.items():
            self._add(name, key, "note" if key == "type" else "rules", text, position)

    def _add(self, name: str, key: str, kind: str, text: str, position: Position) -> None:
        flaw = self._flaws[name].get(key) or Flaw(kind, text, str(position), 0)
        self._flaws[name][key] = flaw._replace(positions=flaw.positions + 1)


def _call(function: Callable[..., Any], position: Position, *arguments: object) -> Any:
    rows = _rows(position)
    board = [row.copy() for row in rows]
    answer = function(board, *arguments)
    if board != rows:
        raise BotError("changed the board that it was given")
    return answer


def _faults(name: str, function: Callable[..., Any], position: Position) -> Faults:
    """What the named function gets wrong on this position, each with a key for its kind."""
    outcome = position.outcome
    match name:
        case "initial_state" if not position.played:
            yield from _compare_boards(function(), position, "")
        case "player" if not outcome:
            yield from _compare(_call(function, position), str(position.turn))
        case "actions" if not outcome:
            answer = _call(function, position)
            moves = _lists(answer)
            yield from _compare(sorted(moves) if moves else moves, _lists(position.legal_moves))
            if not isinstance(answer, (set, frozenset)):
                yield "type", f"returned a {type(answer).__name__}, {CHECK50} a set"
        case "result" if not outcome:
            yield from _result_faults(function, position)
        case "winner":
            winner = str(outcome.winner) if outcome and outcome.winner else None
            yield from _compare(_call(function, position), winner)
        case "terminal":
            answer = _call(function, position)
            yield from _compare(bool(answer), bool(outcome))
            if answer != bool(answer):
                yield "type", f"returned {quoted(answer)}, {CHECK50} {bool(answer)}"
        case "utility" if outcome:
            yield from _compare(_call(function, position), outcome.value(Mark.X))
        case "minimax" if outcome:
            yield from _compare(_call(function, position), None)


def _result_faults(result: Callable[..., Any], position: Position) -> Faults:
    taken = [("taken", cell) for cell in position.rules.cells_in(position.x | position.o)]
    for key, cell in [*taken, *OFF_THE_BOARD]:
        try:
            result([row.copy() for row in _rows(position)], tuple(cell))
        except Exception:
            continue
        what = "a taken cell" if key == "taken" else "off the board"
        yield key, f"accepted the illegal move {tuple(cell)}, {what}, and should raise an exception"
    for move in position.legal_moves:
        board = _call(result, position, tuple(move))
        yield from _compare_boards(board, position.play(move), f" for {tuple(move)}")


def _compare_boards(board: object, position: Position, where: str) -> Faults:
    expected = _rows(position)
    if board != expected:
        if _lists(board) == expected:
            yield "type", f"returned a board with tuples in it, {CHECK50} lists"
        else:
            yield "wrong", f"returned {quoted(board)}{where}, not {expected}"


def _compare(got: object, expected: object) -> Faults:
    if got != expected:
        yield "wrong", f"returned {quoted(got)}, not {expected!r}"


def _lists(pairs: Any) -> Any:
    """Real files use lists, tuples and sets for one another."""
    try:
        return [list(pair) for pair in pairs]
    except TypeError:
        return pairs
