"""Flags and arguments that mean the same in every command."""

from __future__ import annotations

import json
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec
from typing import Any, TypeVar

from ..game import formats
from ..game.files import read_text
from ..game.history import TIMEOUT, Game
from ..notation.cells import CONVENTIONS, Cells
from ..notation.voice import Voice
from ..rules.errors import NotationError, TicTacToeError
from ..rules.names import parse_mark, parse_rules, start
from ..rules.phrases import joined
from ..rules.position import Position
from ..system.text import quoted
from . import warn

T = TypeVar("T")
LONGEST_TIME = 1_000_000
CORES = os.cpu_count() or 1
LARGEST_COUNT = 1_000_000
SHIELD = "\0"  # hides a board's leading dash from argparse; no real argument can hold it
FILE_NAME = r"(?i).*\.(?![xo]+$)[a-z]{2,6}|(?=.*[a-nq-wyz]{2})[\w./\\~-]+"


def checked(parse: Callable[[str], T]) -> Callable[[str], T]:
    """An argparse type that keeps our own message."""

    def convert(text: str) -> T:
        try:
            return parse(text.removeprefix(SHIELD))
        except TicTacToeError as error:
            raise ArgumentTypeError(error) from None

    return convert


def duration(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) <= LONGEST_TIME:
            return seconds
    except ValueError:
        pass
    raise ArgumentTypeError(f"{quoted(text)} is not a time above 0 and up to {LONGEST_TIME:,} s")


def whole(low: int = 1, high: int = LARGEST_COUNT) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if len(text) < 20 and text.strip().isdecimal() and low <= int(text) <= high:
            return int(text)
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number from {low} to {high:,}")

    return convert


SHARED: dict[str, dict[str, Any]] = {
    "rules": {
        "type": checked(parse_rules),
        "help": "the game, from the list below (default: 3x3)",
    },
    "cells": {
        "type": str.lower,
        "choices": CONVENTIONS,
        "metavar": "NAMES",
        "help": "rowcol, numbers, keypad or letters (default: by the game)",
    },
    "first": {"type": checked(parse_mark), "metavar": "x|o", "help": "who starts (default: x)"},
    "seconds": {
        "type": duration,
        "metavar": "S",
        "default": 1.0,
        "help": "the time to think (default: 1)",
    },
    "timeout": {
        "type": duration,
        "default": TIMEOUT,
        "metavar": "S",
        "help": f"the time after which a bot forfeits (default: {TIMEOUT:g})",
    },
    "jobs": {
        "type": whole(1, 256),
        "default": CORES,
        "metavar": "N",
        "help": "how many cores to use",
    },
    "number": {"type": whole(), "metavar": "N", "help": "which game of an SGF file"},
    "seed": {"type": int, "metavar": "N", "help": "repeat a run"},
    "sandbox": {"action": "store_true", "help": "keep each from your files and the network"},
    "json": {"action": "store_true", "help": "print the result as JSON"},
}


def add(parser: ArgumentParser, *flags: str) -> None:
    for name in flags:
        parser.add_argument(f"--{name}", **SHARED[name])


def add_board(parser: ArgumentParser) -> None:
    what = "or a game: as text, in a file, or - for standard input"
    parser.add_argument("position", nargs="?", metavar="BOARD", help=what)


def read_file(path: str, parse: Callable[[str], T]) -> T:
    """Parse a file, or standard input for "-"."""
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            return parse(read_text(file))
    except OSError as error:
        raise NotationError(f"cannot read {path}: {error.strerror}") from None
    except NotationError as error:
        raise NotationError(
            joined(": ", ["standard input" if path == "-" else path, error.words])
        ) from None


def read_game(word: str, args: Namespace) -> Game:
    """A board or a game: written out, in a file, or on standard input."""

    def parse(text: str) -> Game:
        first = getattr(args, "first", None) or "X"
        return formats.read_game(
            text, args.rules, first=first, cells=args.cells or "rowcol", number=args.number
        )

    if word == "-" or (os.path.exists(word) and not os.path.isdir(word)):
        game = read_file(word, parse)
    else:
        try:
            game = parse(word)
        except NotationError:
            if re.fullmatch(FILE_NAME, word):
                raise NotationError(f"cannot read {word}: there is no such file") from None
            raise
    args.cells = args.cells or game.cells
    for remark in game.remarks:
        warn(Voice(Cells(game.start.rules, args.cells))(remark))
    return game


def read_position(word: str | None, args: Namespace) -> Position:
    """Where a board or a game stands. With neither, the empty board."""
    if word is None:
        return start(args.rules or "3x3", first=args.first or "X")
    game = read_game(word, args)
    if game.result and game.result.reason:
        warn(f"this is the last position of a game that is over: {game.result}")
    return game.position


def print_json(data: object) -> None:
    print(json.dumps(data))


def progress(items: Iterable[T], total: int, unit: str) -> Iterator[T]:
    """The items, behind a bar that makes way for whatever is printed between them."""
    with progress_bar(total, unit) as bar:
        for item in items:
            with nullcontext() if bar is None else bar.external_write_mode():
                yield item
            if bar is not None:
                bar.update()


def progress_bar(total: int | None, unit: str) -> AbstractContextManager[Any]:
    """A tqdm bar, or None if there is no terminal or no tqdm to draw one."""
    if total == 1 or not sys.stderr.isatty() or not find_spec("tqdm"):
        return nullcontext()
    from tqdm import tqdm

    return tqdm(total=total, unit=f" {unit}", unit_scale=not total, leave=False)
