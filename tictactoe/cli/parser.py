"""Choosing the subcommand and reading its flags."""

from __future__ import annotations

import argparse
import re
import signal
import sys
import textwrap
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import NoReturn

from .. import __version__
from ..notation.cells import Cells
from ..notation.voice import Voice
from ..rules.errors import TicTacToeError
from ..rules.registry import names
from ..system.text import quoted
from .options import SHIELD

COMMANDS = {
    "play": "play at this keyboard (the default)",
    "analyse": "show what every free cell is worth",
    "review": "explain the mistakes in a game",
    "solve": "prove who wins a position or a game",
    "audit": "prove that a bot never loses, or show how to beat it",
    "check": "check a student's whole console game by playing it",
    "match": "play two bots against each other",
    "tournament": "play many bots against each other, and rate them",
    "bot": "be a bot for a CodinGame or Gomocup runner",
    "serve": "play in the browser, alone or with a friend by link",
}
OVERVIEW = """usage: tictactoe [COMMAND] [options]
examples:
  tictactoe                                two people at this keyboard
  tictactoe --x-name Arthur --o-name Ford  with names
  tictactoe --o easy --review              against the computer, with a review
  tictactoe --o hard --full-screen         with cursor keys and the mouse
  tictactoe --o medium --rules gomoku      five in a row
  tictactoe --save game.txt                later: tictactoe --resume game.txt
  tictactoe play --help                    every option of the game
  tictactoe --version
commands, each with its own --help:"""
DASHED_BOARD = r"(?!--?[xo]?$)-[-xXoO._/,;|]+(:.*)?"


class Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        """Short enough for a screen of 24 lines: no list of flags in the usage, and no headings."""
        forms: dict[object, str] = {"+": "{}...", "?": "[{}]", None: "{}"}
        positionals = [action for action in self._actions if not action.option_strings]
        words = [forms[action.nargs].format(action.metavar) for action in positionals]
        self.usage = " ".join(["%(prog)s", *words, "[options]"])
        text = re.sub(r"\n(positional arguments|options):\n", "", super().format_help())
        text = re.sub(r"\n\n+", "\n", text)
        listing = textwrap.fill(f"rules: {', '.join(names())}", 79, subsequent_indent="  ")
        return f"{text}{listing}\n" if "  --rules" in text else text

    def error(self, message: str) -> NoReturn:
        raise TicTacToeError(f"{message.replace(SHIELD, '')} (see {self.prog} --help)")


def run(words: list[str]) -> int:
    if "--version" in words:
        from ..engine.proof.inarow import COMPILED

        print(f"tictactoe {__version__} ({'compiled' if COMPILED else 'pure Python'} search)")
        return 0
    if words[0] in ("-h", "--help"):
        print(OVERVIEW + "".join(f"\n  {name:12}{text}" for name, text in COMMANDS.items()))
        return 0
    name = "play" if words[0].startswith("-") else words.pop(0)
    if name not in COMMANDS:
        raise TicTacToeError(f"unknown command {quoted(name)}: try {', '.join(COMMANDS)}")
    # Leave in order when told to stop, so that no bot's process outlives us.
    if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    shielded = [SHIELD + word if re.fullmatch(DASHED_BOARD, word) else word for word in words]
    args = parser_for(name).parse_args(shielded)
    try:
        return int(args.run(args))
    except TicTacToeError as error:
        if "cells" in args and args.rules:
            with suppress(TicTacToeError):  # it may be these very flags that do not go together
                error.args = (Voice(Cells(args.rules, args.cells))(error.words),)
        raise


def parser_for(name: str) -> Parser:
    command = import_module(f"{__package__}.{name}")
    description, heading, examples = (command.__doc__ or "").partition("examples:")
    parser = Parser(
        prog=f"tictactoe {name}",
        description=description,
        epilog=heading + examples,
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, max_help_position=22),
        allow_abbrev=False,
        add_help=False,
    )
    parser.register("type", None, lambda word: word.removeprefix(SHIELD))
    command.configure(parser)
    parser.add_argument("--version", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("-h", "--help", action="help", help=argparse.SUPPRESS)
    parser.set_defaults(run=command.run)
    return parser
