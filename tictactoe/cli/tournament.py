"""Play every bot against every other, and rate them. See also `audit --help`.

examples:
  tictactoe tournament easy medium hard mybot.py:choose --games 100
  tictactoe tournament class.zip medium --openings --csv ranks.csv
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import closing

from ..arena.classroom import gradebook
from ..arena.matches.standings import COLUMNS, Table
from ..arena.matches.tournament import play_tournament
from ..notation.cells import Cells
from ..notation.voice import Voice
from ..system.pool import processes
from ..system.text import distinct
from . import BAD_INPUT, DONE, INTERRUPTED, NEGATIVE, entrants, match, options, warn
from .entrants import Entry


def configure(parser: ArgumentParser) -> None:
    entrants.configure(parser)
    parser.add_argument(
        "--games",
        type=options.whole(2),
        default=10,
        metavar="N",
        help="for each pairing, half as X (default: 10)",
    )
    parser.add_argument("--csv", metavar="FILE", help="also write a row for each bot")
    match.add_flags(parser)


def run(args: Namespace) -> int:
    terms = match.terms_of(args)
    cells = Cells(terms.empty.rules, args.cells)
    if args.csv:
        gradebook.prepare(args.csv, COLUMNS, "a tournament's table")
    with entrants.entrants(args) as entries:
        match.prepare_folder(args.save)
        named = _named(entries)
        table, status = Table(list(named)), DONE
        table.absent = {name: entry.problem for name, entry in named.items() if entry.problem}
        bots = {name: entry.bot for name, entry in named.items() if not entry.problem}
        try:
            with (
                processes(args.jobs) as pool,
                closing(play_tournament(table, bots, terms, pool, options.progress)) as games,
            ):
                for place, game in games:
                    match.keep(args.save, game, place, table.planned)
        except KeyboardInterrupt:
            status = INTERRUPTED
        except SystemExit as stop:  # the terminal was closed, or we were told to end
            status = int(stop.code or 0)
        except ChildProcessError as error:
            warn(error)
            status = BAD_INPUT
    if args.csv:
        gradebook.write(args.csv, *table.as_sheet())
    if args.json:
        options.print_json(table.as_data())
    else:
        print(table.text(Voice(cells)))
    return status or (DONE if table.games else NEGATIVE)


def _named(entries: list[Entry]) -> dict[str, Entry]:
    """Each under its short name, or its full one if that is shared, or else with a number."""
    uses = Counter(entry.student for entry in entries)
    names = distinct(each.student if uses[each.student] == 1 else each.shown for each in entries)
    return dict(zip(names, entries, strict=True))
