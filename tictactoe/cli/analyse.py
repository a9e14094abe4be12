"""Show what every free cell is worth.

examples:
  tictactoe analyse XO-/-X-/---
  tictactoe analyse --first o O--/---/---
  tictactoe analyse board.txt --json
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..console.screen import show
from ..engine.coach import explain
from ..engine.opinion import survey
from ..engine.verdict import Verdict, as_data, label
from . import DONE, options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("position", help="a board, a file that holds one, or - for standard input")
    options.add(parser, "rules", "first", "seconds", "json")


def run(args: Namespace) -> int:
    position = options.read_position(args.position, args)
    opinions = survey(position, args.seconds)
    if args.json:
        options.print_json({**position.as_data(), "moves": list(map(as_data, opinions.values()))})
        return DONE
    show(position, labels={move: label(opinion) for move, opinion in opinions.items()})
    if position.outcome:
        print(f"The game is over: {position.outcome}.")
        return DONE
    best = max(opinions.values(), key=lambda opinion: opinion.rank())
    print(f"{position.turn} to move. Best is {best.move}: {explain(position, best)}.")
    if any(isinstance(opinion, Verdict) and opinion.plies for opinion in opinions.values()):
        print("A number counts the moves left, of both sides, with best play.")
    return DONE
