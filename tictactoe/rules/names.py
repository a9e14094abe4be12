"""The names of the rules, and the position that a game starts from."""

from __future__ import annotations

import copyreg
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from ..system.text import quoted
from .errors import NotationError
from .grid import LONGEST_SIDE
from .position import Mark, Position
from .registry import VARIANTS, names
from .spoken import written
from .variant import Rules


def start(rules: str | Rules = "3x3", *, first: str = "X") -> Position:
    """The empty board of the named rules.

    >>> print(start("3x4k3", first="O"))
    ----/----/----:first=O
    """
    return parse_rules(rules).position(0, 0, parse_mark(first))


def parse_mark(text: str) -> Mark:
    if not isinstance(text, str) or text.strip().upper() not in ("X", "O"):
        raise NotationError(f"{quoted(text)} is not a mark: use X or O")
    return Mark(text.strip().upper())


def parse_rules(name: str | Rules) -> Rules:
    if isinstance(name, Rules):
        return name
    if isinstance(name, str) and ":" in name:
        from .custom import read_custom  # the plain game does without

        if custom := read_custom(name):
            return custom
    text = name.lower().replace("è", "e").replace("\u00d7", "x") if isinstance(name, str) else ""
    words = text.split()
    joins_digits = any((a[-1] + b[0]).isdecimal() for a, b in pairwise(words))  # 3x3 2 is not 3x32
    if not joins_digits and (rules := _named("".join(words))):
        return rules
    if words and (rules := _named(written(text))):
        return rules
    raise NotationError(f"unknown rules {quoted(name)}: try {', '.join(names())}")


def _named(text: str) -> Rules | None:
    for variant in VARIANTS:
        if (name := variant.aliases.get(text, text)) in variant.games:
            return _instance(variant, name, *variant.games[name])
    board, dash, suffix = text.partition("-")
    for variant in VARIANTS:
        if variant.suffix == dash + suffix and (size := _size(board)):
            full = "{}x{}k{}".format(*size) + dash + suffix
            alias = next((each for each in variant.games if variant.games[each] == size), full)
            return _instance(variant, alias, *size)
    return None


def _size(board: str) -> tuple[int, int, int] | None:
    """The rows, columns and k of 6x5k4, of 6x5, or of a plain game such as gomoku."""
    if named := VARIANTS[0].games.get(board):
        return named
    size, has_k, k = board.partition("k")
    numbers = [*size.split("x"), k] if has_k else size.split("x")
    if size.count("x") != 1 or not all(number.isdecimal() for number in numbers):
        return None
    rows, columns, *given = (int(number[:9]) for number in numbers)
    if not (1 <= rows <= LONGEST_SIDE and 1 <= columns <= LONGEST_SIDE):
        raise NotationError(f"a board has 1 to {LONGEST_SIDE} rows and columns, not {quoted(size)}")
    length = given[0] if given else min(rows, columns, 5)
    if not 1 <= length <= max(rows, columns):
        raise NotationError(f"on a {size} board, k must be from 1 to {max(rows, columns)}")
    return rows, columns, length


def _create(variant: type[Rules], name: str, rows: int, columns: int, k: int) -> Rules:
    copyreg.pickle(variant, lambda rules: (parse_rules, (rules.name,)))  # pickled as its name
    return variant(name, rows, columns, k)


_instance: Callable[..., Rules] = lru_cache(maxsize=32)(_create)
CLASSIC = parse_rules("3x3")
