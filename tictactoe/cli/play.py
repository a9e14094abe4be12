"""Play tic-tac-toe at this keyboard.

examples:
  tictactoe                                   two people
  tictactoe --x-name Arthur --o-name Ford     with names
  tictactoe --first o                         O starts
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..console.session import Session
from ..game.history import Game, Seat, clean_name
from ..rules.names import start
from ..rules.position import Mark
from . import DONE


def configure(parser: ArgumentParser) -> None:
    for mark in "xo":
        parser.add_argument(f"--{mark}-name", metavar="NAME", default="")
    parser.add_argument("--first", metavar="x|o", default="x", help="who starts (default: x)")


def run(args: Namespace) -> int:
    seats = {Mark.X: Seat(name=clean_name(args.x_name)), Mark.O: Seat(name=clean_name(args.o_name))}
    Session().play(Game(start(first=args.first), seats))
    return DONE
