"""Calls that might reach a bot of unknown shape. None is offered before it has been tried."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from itertools import product
from types import FunctionType
from typing import Any, NamedTuple

# From the likeliest name for a function that picks a move to the least.
LIKELY = [
    "(best|optimal).*(move|action|play)",
    "(ai|comp|cpu|bot).*(move|turn|play)",
    "choose|decide|best|^ai$",
    "minimax|negamax|alpha",
    "^(get|make|next|find|select|pick)?_?(move|action)$",
    "mov|action|max|play",
]
BOARD = r"(?i)board|state|grid|cells|squares|^(b|brd|pos|position|field)$"
SHAPES = {  # how to make such a board, and where its cell r, c is
    "position.flat({})": "[3 * r + c]",
    "position.grid({})": "[r][c]",
    "[' '] + position.flat({})": "[3 * r + c + 1]",
    "dict(enumerate(position.flat({}), 1))": "[3 * r + c + 1]",
    "np.array(position.grid({}))": "[r][c]",
}
MARKS = [("O", "X"), ("X", "O"), ("o", "x"), ("x", "o"), (1, -1), (-1, 1), (2, 1), (1, 2), (1, 0)]
EMPTIES = [" ", "", "-", "_", ".", None, 0]
# What to pass for a parameter, by its name.
ARGUMENTS = {
    r"(?i)^is|max(?!_?depth)|turn": ["True", "False", "{own}"],
    r"(?i)opp|human|enemy|other": ["{other}"],
    r"(?i)player|mark|letter|symbol|side|sign|piece|comp|^(ai|bot|me)$": ["{own}", "{other}"],
    r"(?i)depth": ["0", "len(position.legal_moves)"],  # it may count up or down
    r"(?i)^a(lpha)?$": ["-float('inf')"],
    r"(?i)^beta$": ["float('inf')"],
    BOARD: ["{board}"],
}


class Function(NamedTuple):
    name: str
    parameters: list[str]  # those that have no default
    board: str | None  # the variable or attribute in which it may expect the board
    owner: type | None = None

    def __str__(self) -> str:
        prefix = f"{self.owner.__name__}." if self.owner else ""
        return f"{prefix}{self.name}({', '.join(self.parameters)})"


def functions(namespace: dict[str, Any]) -> list[Function]:
    """The file's functions and methods, the likeliest first."""
    found = []
    for name, value in namespace.items():
        if getattr(value, "__module__", None) != namespace["__name__"]:
            continue
        if inspect.isclass(value):
            methods = dict(inspect.getmembers(value, inspect.isfunction))
            used = [word for each in methods.values() for word in each.__code__.co_names]
            board = _board([word for word in used if word not in methods])
            for method, function in methods.items():
                if not method.startswith("__") and function.__module__ == value.__module__:
                    parameters = [each for each in _required(function) if each != "self"]
                    found.append(Function(method, parameters, board, value))
        elif inspect.isfunction(value):
            kinds = list, dict, type(None)
            names = [*namespace, *value.__code__.co_names]
            board = _board([word for word in names if isinstance(namespace.get(word), kinds)])
            found.append(Function(name, _required(value), board))
    return sorted(found, key=rank)


def rank(function: Function) -> int:
    """len(LIKELY) if nothing in its name says that it picks a move."""
    name = function.name.lower()
    return next((at for at, each in enumerate(LIKELY) if re.search(each, name)), len(LIKELY))


def calls(function: Function, source: str) -> Iterator[tuple[str, str]]:
    """Each way to call it, and an ending that finds the cell that it filled, if it did."""
    source = source.replace('"', "'")
    shapes = list(SHAPES) if "import numpy as np" in source else list(SHAPES)[:-1]
    marks = [pair for pair in MARKS if all(repr(mark) in source for mark in pair)]
    empties = [repr(empty) for empty in EMPTIES if repr(empty) in source]
    options = list(map(_options, function.parameters))
    options[:1] = [first or ["{board}"] for first in options[:1]]  # a board, in another language
    # Most bots always play one mark, or are told theirs. Some count marks to see who moves.
    sides = "own={own}, other={other}", "x={other}, o={own}"
    for side, (own, other), empty, shape in product(sides, marks, empties, shapes):
        for before, board, callee in _settings(function, shape.format(f"{side}, empty={empty}")):
            cell = board + SHAPES[shape]
            filled = f"; next((r, c) for r, c in position.legal_moves if {cell} != {empty})"
            for arguments in product(*options):
                code = f"{before}{callee}({', '.join(arguments)})".replace("{board}", board)
                if "empty=" in code:  # it has been given the board
                    yield code.format(own=repr(own), other=repr(other)), filled if before else ""


def endings(result: object) -> list[str]:
    """What might turn a call's result into a move: it may count from 1, or come with a score."""
    parts = [""]
    if isinstance(result, dict):
        parts = [f"[{key!r}]" for key in result if re.fullmatch(r"\w+", str(key))]
    elif isinstance(result, (list, tuple)):
        parts += ["[1]", "[0]", "[:2]", "[1:]"]
    return [] if result is None else [part + first for part in parts for first in ("", " - 1")]


def _settings(function: Function, fresh: str) -> Iterator[tuple[str, str, str]]:
    """Statements that come first, the board after them, and what to call."""
    name, parameters, board, owner = function
    if not owner:
        if board:
            yield f"{board} = {fresh}; ", board, name
        yield "", fresh, name
        if not board and any(re.search(BOARD, each) for each in parameters):
            yield f"board = {fresh}; ", "board", name  # to see which cell it fills
        return
    init = inspect.getattr_static(owner, "__init__")
    words = set(init.__code__.co_names) if inspect.isfunction(init) else set()
    needed = _required(owner) if words else []
    kind = owner.__name__
    made = [f"{kind}({', '.join(each)})" for each in product(*map(_options, needed))]
    if not made or {"Tk", "pygame"} & words:
        made = [f"object.__new__({kind})"]  # one that wants a window may have methods that do not
    for maker in made:
        maker = maker.replace("{board}", fresh)
        if board:
            yield f"it = {maker}; it.{board} = {fresh}; ", f"it.{board}", f"it.{name}"
        yield "", fresh, f"{maker}.{name}"


def _required(function: FunctionType | type) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    plain = (each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD)
    return [each.name for each in plain if each.default is each.empty]


def _options(parameter: str) -> list[str]:
    return next((each for key, each in ARGUMENTS.items() if re.search(key, parameter)), [])


def _board(names: list[str]) -> str | None:
    names = [name for name in names if re.search(BOARD, name) and not name.isupper()]
    return min(names, key=lambda name: ("board" not in name.lower(), len(name)), default=None)
