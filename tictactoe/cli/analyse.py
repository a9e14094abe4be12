"""Show what every move is worth or, on a large board, the few best.

examples:
  tictactoe analyse XO-/-X-/---
  tictactoe analyse --first o O--/---/---
  tictactoe analyse board.txt --json
  tictactoe analyse --rules connect4 4453
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from textwrap import fill

from ..coach.hints import Suggestion, hint, row_by_row
from ..console.screen import introduce, show
from ..engine.questions import SHOWN
from ..engine.verdict import Verdict, as_data, label
from ..notation.cells import Cells
from ..notation.picture import has_boxes
from ..notation.voice import Voice
from ..rules.position import Position
from . import DONE, options


def configure(parser: ArgumentParser) -> None:
    options.add_board(parser)
    options.add(parser, "rules", "cells", "first", "number", "seconds", "json")


def run(args: Namespace) -> int:
    position = options.read_position(args.position, args)
    if args.json:
        found = hint(position, seconds=args.seconds)
        moves, best = (
            map(as_data, row_by_row(found).values()),
            map(Suggestion.as_data, found[:SHOWN]),
        )
        options.print_json({**position.as_data(), "moves": list(moves), "best": list(best)})
    else:
        introduce(position.rules)
        print_values(position, args)
    return DONE


def print_values(position: Position, args: Namespace) -> None:
    voice, found = Voice(Cells(position.rules, args.cells)), hint(position, seconds=args.seconds)
    opinions, best = row_by_row(found), dict(zip("ABC", found[:SHOWN], strict=False))
    if not has_boxes(position.rules):
        show(position, None, {each.move: letter for letter, each in best.items()}, args.cells)
        opinions = {}
    else:
        show(position, None, {move: label(each) for move, each in opinions.items()}, args.cells)
    if position.outcome:
        print(f"The game is over: {position.outcome}.")
    elif position.rules.small:
        print(f"{position.turn} to move. Best is {voice(found[0].told(with_line=False))}")
    else:
        print(f"{position.turn} to move. The best moves:")
        for letter, each in best.items():
            print(fill(f"{letter}. {voice(each.told())}", 80, subsequent_indent="   "))
    if any(isinstance(opinion, Verdict) and opinion.plies for opinion in opinions.values()):
        print("The number after win or loss counts the moves left, of both sides.")
    if not all(isinstance(opinion, Verdict) for opinion in opinions.values()):
        print("~ marks an estimate, from -1 to +1. More --seconds may prove it.")
