"""Prove who wins, by search alone.

examples:
  tictactoe solve --rules 5x5k4
  tictactoe solve --rules 4x4k3 X---/-O--/----/----
  tictactoe solve --rules 8x8k5 --seconds 60 --jobs 2
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..engine.budget import MEGABYTES, Budget
from ..engine.solver import prove
from ..engine.verdict import as_data
from ..notation.cells import Cells
from ..rules.errors import SearchLimitError
from ..system.text import counted
from . import DONE, NEGATIVE, options


def configure(parser: ArgumentParser) -> None:
    options.add_board(parser)
    options.add(parser, "rules", "cells", "first", "number", "jobs", "json")
    parser.add_argument(
        "--seconds", metavar="S", type=options.duration, help="the time to think (no limit)"
    )
    parser.add_argument(
        "--memory",
        type=options.whole(64),
        default=MEGABYTES,
        metavar="MB",
        help=f"the most memory to use (default: {MEGABYTES})",
    )


def run(args: Namespace) -> int:
    position = options.read_position(args.position, args)
    cells = Cells(position.rules, args.cells)
    # More threads than cores would only be slow to stop, and each needs some memory of its own.
    jobs = min(args.jobs, options.CORES, args.memory // 2)
    try:
        with options.progress_bar(None, "positions") as bar:
            advance = None if bar is None else bar.update
            verdict = prove(position, Budget(args.seconds, args.memory, advance), jobs)
    except SearchLimitError as error:
        data: dict[str, object] = {"move": None, "value": None, "plies": None, "proven": False}
        text, status = str(error), NEGATIVE
    else:
        winner = position.turn if verdict.value > 0 else position.turn.other
        text = f"{winner} wins" if verdict.value else "a draw"
        if verdict.move:
            text += f" in {counted(verdict.plies, 'move')}" if verdict.plies else ""
            text += f" with best play; {position.turn} plays {cells.said(verdict.move)}"
        data, status = as_data(verdict), DONE
    if args.json:
        options.print_json({**position.as_data(), **data})
    else:
        print(f"{position.rules.name}: {text}.")
    return status
