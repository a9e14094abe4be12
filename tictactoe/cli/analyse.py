"""Show what every move is worth or, on a large board, the few best.

examples:
  tictactoe analyse XO-/-X-/---
  tictactoe analyse --first o O--/---/---
  tictactoe analyse board.txt --json
  tictactoe analyse --rules connect4 4453
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..coach.hints import Suggestion, listed, row_by_row, suggestions
from ..coach.sides import coach_voice
from ..console.screen import introduce, say, show
from ..engine.questions import SHOWN
from ..engine.verdict import Verdict, as_data, label
from ..game.history import Game
from ..notation.cells import Cells
from ..notation.picture import has_boxes
from ..rules.phrases import Phrase, Who
from . import DONE, options


def configure(parser: ArgumentParser) -> None:
    options.add_board(parser)
    options.add(parser, "rules", "cells", "first", "number", "seconds", "jobs", "json")


def run(args: Namespace) -> int:
    position = options.read_position(args.position, args)
    args.jobs = min(args.jobs, options.CORES)
    if args.json:
        found = suggestions(position, args.seconds, args.jobs)
        moves, best = (
            map(as_data, row_by_row(found).values()),
            map(Suggestion.as_data, found[:SHOWN]),
        )
        options.print_json({**position.as_data(), "moves": list(moves), "best": list(best)})
    else:
        introduce(position.rules)
        print_values(Game(position), args)
    return DONE


def print_values(game: Game, args: Namespace) -> None:
    position, voice = game.position, coach_voice(game, Cells(game.start.rules, args.cells))
    found = suggestions(position, args.seconds, args.jobs)
    opinions, best = row_by_row(found), dict(zip("ABC", found, strict=False))
    if not has_boxes(position.rules):
        show(position, None, {each.move: letter for letter, each in best.items()}, args.cells)
        opinions = {}
    else:
        show(position, None, {move: label(each) for move, each in opinions.items()}, args.cells)
    if position.outcome:
        say(f"The game is over: {position.outcome}.")
    elif position.rules.small:
        say(voice(Phrase("{} to move. Best is {}", Who(position.turn), found[0].told)))
    else:
        say(voice(Phrase("{} to move. The best moves:", Who(position.turn))))
        for letter, words in zip(best, listed(found), strict=True):
            say(f"{letter}. {voice(words)}", indent="   ")
    if any(isinstance(opinion, Verdict) and opinion.plies for opinion in opinions.values()):
        say("The number after win or loss counts the moves left, of both sides.")
    if not all(isinstance(opinion, Verdict) for opinion in opinions.values()):
        say("~ marks an estimate: awful, bad, even, good or great. More --seconds may prove it.")
