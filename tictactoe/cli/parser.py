"""Choosing the subcommand and reading its flags."""

from __future__ import annotations

import argparse
import re
from importlib import import_module
from typing import NoReturn

from .. import __version__
from ..rules.errors import TicTacToeError, quoted

COMMANDS = {
    "play": "play at this keyboard (the default)",
    "analyse": "show what every free cell is worth",
    "review": "explain the mistakes in a game",
}
DASHED_BOARD = r"(?!--?$|--[xo]$)-[-xXoO._/,;|]+(:.*)?"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise TicTacToeError(f"{message} (see {self.prog} --help)")


def run(words: list[str]) -> int:
    if "--version" in words:
        print(f"tictactoe {__version__}")
        return 0
    name = "play" if words[0].startswith("-") else words.pop(0)
    if name not in COMMANDS:
        raise TicTacToeError(f"unknown command {quoted(name)}: try {', '.join(COMMANDS)}")
    # argparse would take a board such as ---/--X/OOX for a flag, but not with an invisible
    # byte-order mark in front, which our readers ignore.
    words = ["\ufeff" + word if re.fullmatch(DASHED_BOARD, word) else word for word in words]
    args = parser_for(name).parse_args(words)
    return int(args.run(args))


def parser_for(name: str) -> Parser:
    command = import_module(f"{__package__}.{name}")
    listing = "".join(f"\n  {other:9}{summary}" for other, summary in COMMANDS.items())
    parser = Parser(
        prog="tictactoe" if name == "play" else f"tictactoe {name}",
        description=command.__doc__,
        epilog=f"commands, each with its own --help:{listing}" if name == "play" else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.configure(parser)
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    parser.set_defaults(run=command.run)
    return parser
