"""Play two bots against each other. `audit --help` lists the kinds.

examples:
  tictactoe match hard mybot.py:choose --games 1000
  tictactoe match best gomocup:./engine --rules gomoku --openings balanced
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ..arena.matches import books
from ..arena.matches.match import Result, play_match
from ..arena.matches.terms import Terms
from ..game.history import Game
from ..notation.cells import Cells
from ..notation.voice import Voice
from ..rules.errors import TicTacToeError
from ..system.pool import processes
from . import DONE, options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="a bot; the result is from its side")
    parser.add_argument("b", metavar="B", help="its opponent")
    parser.add_argument(
        "--games",
        type=options.whole(),
        default=100,
        metavar="N",
        help="swapping seats each game (default: 100)",
    )
    add_flags(parser)


def add_flags(parser: ArgumentParser) -> None:
    """Those that a tournament has too."""
    parser.add_argument(
        "--openings",
        type=_openings,
        nargs="?",
        const=2,
        default=0,
        metavar="HOW",
        help="a number of random moves (2), balanced, or a file",
    )
    parser.add_argument("--save", metavar="FOLDER", type=Path, help="keep each game as a record")
    options.add(parser, "rules", "cells", "seconds", "timeout", "seed", "jobs", "json")


def _openings(word: str) -> int | str:
    if word.strip().lower() == books.BALANCED:
        return books.BALANCED
    return options.whole(0, 100)(word) if word.strip(" +-.").isdecimal() else word


def terms_of(args: Namespace) -> Terms:
    rules, file = args.rules or "3x3", args.openings
    in_file = isinstance(file, str) and file != books.BALANCED
    openings = 0 if in_file else args.openings
    terms = Terms.checked(args.games, rules, openings, args.seed, args.seconds, args.timeout)
    if not in_file:
        return terms
    book = options.read_file(
        file, lambda text: books.read_book(text, terms.empty.rules, args.cells or "rowcol")
    )
    return replace(terms, openings=book)


def run(args: Namespace) -> int:
    terms, result = terms_of(args), Result([args.a, args.b])
    cells = Cells(terms.empty.rules, args.cells)
    prepare_folder(args.save)
    with processes(min(args.jobs, args.games)) as pool:
        for played in play_match(args.a, args.b, terms, pool, options.progress):
            result.add(played)
            keep(args.save, played.game, result.games, args.games)
    if args.json:
        options.print_json(result.as_data())
    else:
        print(result.text(Voice(cells)))
    return DONE


def prepare_folder(folder: Path | None) -> None:
    if folder:
        if any(folder.glob("game-*.txt")):
            raise TicTacToeError(f"{folder} already holds games: choose another folder")
        folder.mkdir(parents=True, exist_ok=True)


def keep(folder: Path | None, game: Game, number: int, total: int) -> None:
    if folder:
        game.save(folder / f"game-{number:0{len(str(total))}}.txt")
