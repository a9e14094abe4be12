"""Go through a game: the move that lost it, missed wins, and other mistakes.

examples:
  tictactoe review game.txt
  echo 0,0 0,1 1,1 0,2 2,2 | tictactoe review -
"""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ..coach.retrospect import Retrospect
from ..coach.review import Review, in_words
from ..coach.sides import coach_voice
from ..console.screen import introduce, say, show, sign
from ..engine.levels import LEVELS
from ..game.history import Game
from ..notation.cells import Cells
from ..rules.names import CLASSIC, start
from ..rules.phrases import Phrase, Who
from ..rules.position import Mark
from ..system.pool import processes
from . import DONE, options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="GAME", help="as text, in a file, or - for standard input")
    options.add(parser, "rules", "cells", "first", "number", "seconds", "jobs", "json")


def run(args: Namespace) -> int:
    game = options.read_game(args.file, args)
    if args.json:
        options.print_json({**game.as_data(), **_review(game, args).as_data()})
    else:
        print_review(game, args)
    return DONE


def print_review(game: Game, args: Namespace) -> None:
    rules, found = game.start.rules, _review(game, args)
    voice = coach_voice(game, Cells(rules, args.cells))
    names = {mark: game.name(mark) if voice(mark) == mark else voice(mark) for mark in Mark}
    x, o = (f"{names[mark]} ({sign(mark, rules)})" for mark in Mark)
    print(f"\nReview of {x} against {o}")
    introduce(rules)
    boards = _worth_a_board(found, game)
    for number, words in found.highlights.items():
        print()
        say(voice(words))
        if number in boards:
            step = found.moves[number - 1]
            show(step.position.play(step.move), step.move, convention=args.cells)
            if game.seats[step.turn].player not in LEVELS:
                print(_retry(game, number, args))
    print()
    say(f"{voice(_ending(game))} {voice(found.closing)}")


def _ending(game: Game) -> str:
    if not (result := game.result):
        return "The game is unfinished."
    manner = f" {result.manner}" if result.reason else ""
    return Phrase("{} won{}.", Who(result.winner), manner) if result.winner else f"A draw{manner}."


def _worth_a_board(found: Review, game: Game) -> list[int]:
    """The turning point, or else a person's last mistake; on a small board, every mistake."""
    mistakes = [number for number, step in enumerate(found.moves, 1) if step.mistake]
    if game.start.rules.small:
        return mistakes
    own = [at for at in mistakes if game.seats[found.moves[at - 1].turn].player not in LEVELS]
    point = [found.turning_point.number] if found.turning_point else []
    return point if {*point} & {*own} else point + own[-1:]


def _review(game: Game, args: Namespace) -> Review:
    jobs = 1 if game.start.rules.small else getattr(args, "jobs", options.CORES)
    with processes(jobs) as pool, options.progress_bar(100, "%") as bar:

        def advance(share: float) -> None:
            if bar is not None:
                bar.update(min(int(100 * share), 100) - bar.n)

        return in_words(Retrospect(game, args.seconds, pool, jobs, advance))


def _program() -> str:
    """The command as the user typed it, since a clone has no `tictactoe` on its path."""
    if os.path.basename(sys.argv[0]) != "__main__.py":
        return "tictactoe"
    return f"{'python' if os.name == 'nt' else 'python3'} -m tictactoe"


def _retry(game: Game, number: int, args: Namespace) -> str:
    position = game.positions()[number - 1]
    rules, rival = position.rules, position.turn.other
    name = rules.name if str(rules) == rules.name else f'"{rules}"'  # quotes that any shell takes
    flags = [f"--rules {name}"] if rules != CLASSIC else []
    flags += [min(_ways_back(game, number, args), key=len)] if position != start(rules) else []
    flags += [f"--cells {args.cells}"] if args.cells else []
    if (level := game.seats[rival].player) in LEVELS:
        flags.append(f"--{rival.lower()} {level}")
    return " ".join(["Retry:", _program(), "play", *flags])


def _ways_back(game: Game, number: int, args: Namespace) -> Iterator[str]:
    """Flags for the position before a move: its board, or the moves to it."""
    position = game.positions()[number - 1]
    first = " --first o" if game.start.first is Mark.O else ""
    yield f"--from={position}"
    if position.rules.small:  # a board this small is short, and easier to read
        return
    if number > 2 and not game.start.played:
        # Run together, digits count from 1. Only with --cells numbers do they so at the prompt.
        by_digits = args.cells == "numbers" and position.rules.falls and position.rules.columns < 10
        cells = Cells(position.rules, "numbers" if by_digits else "letters")
        yield f"--from={''.join(map(cells.name, game.moves[: number - 1]))}{first}"
