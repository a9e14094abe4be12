"""Go through a game: the move that lost it, and a comment on every other.

examples:
  tictactoe review game.txt
  echo 0,0 0,1 1,1 0,2 2,2 | tictactoe review -
"""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from textwrap import fill

from ..coach.retrospect import Retrospect
from ..coach.review import Review, Step, in_words
from ..console.screen import introduce, show
from ..engine.levels import LEVELS
from ..game.history import Game
from ..notation.cells import Cells
from ..notation.picture import has_boxes
from ..notation.voice import Voice
from ..rules.names import CLASSIC
from ..rules.phrases import Phrase, joined
from ..rules.position import Mark
from ..system.pool import processes
from . import DONE, options

INDENT = " " * 5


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
    voice, found = Voice(Cells(game.start.rules, args.cells), game.names), _review(game, args)
    point, boxed = found.turning_point, has_boxes(game.start.rules)

    def say(words: str, indent: str = "") -> None:
        print(fill(voice(words), 80, subsequent_indent=indent))

    def draw(step: Step) -> None:
        show(step.position.play(step.move), step.move, convention=args.cells)

    print(f"\nReview of {game.name(Mark.X)} (x) against {game.name(Mark.O)} (o)")
    introduce(game.start.rules)
    for number, step in enumerate(found.moves, 1):
        remark = "<- mistake" if step.mistake else step.comment
        say(Phrase("{} {}  {}", f"{number:3}. {step.turn}", step.move, remark), INDENT)
        if step.mistake:
            if boxed and step.proven:
                draw(step)
            say(Phrase("{}{}", INDENT, step.mistake), INDENT)
            if step.proven and not (point and point.number == number):
                print(_retry(game, step, args.cells))
    print()
    if point and not (boxed and point.proven):
        draw(point)
    ending = f"Result: {game.result}." if game.result else "The game is unfinished."
    *story, count = found.summary.parts
    say(joined(" ", [ending, *story]))
    print(count)
    if point:
        print(_retry(game, point, args.cells))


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


def _retry(game: Game, step: Step, convention: str | None) -> str:
    rules, opponent = step.position.rules, game.seats[step.turn.other].player
    flags = [f"--rules {rules}"] if rules != CLASSIC else []
    flags.append(f"--from={step.position}")
    flags += [f"--cells {convention}"] if convention else []
    flags += [f"--{step.turn.other.lower()} {opponent}"] if opponent in LEVELS else []
    return f"Retry: {_program()} play {' '.join(flags)}"
