"""Play at this keyboard. At the prompt, help lists hint, undo, save and the rest.

examples:
  tictactoe --o hard --games 5 --review
"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from itertools import count
from random import Random
from typing import TYPE_CHECKING

from ..console.saving import SaveFile
from ..console.session import Session
from ..console.sitting import Setup
from ..engine.levels import LEVELS, Player, computer
from ..game.formats import is_rewritable
from ..game.history import HUMAN, Game, Seat, clean_name, player_label
from ..game.result import FORFEIT
from ..game.writing import write_game
from ..notation.cells import Cells
from ..rules.errors import TicTacToeError, needing_extra
from ..rules.position import Mark, Move
from ..system.text import quoted
from . import DONE, options, report, warn

if TYPE_CHECKING:
    from ..console.fullscreen.app import FullScreen


def configure(parser: ArgumentParser) -> None:
    players = f"human, {', '.join(LEVELS)}, or a bot"
    for mark, text in ("x", players), ("o", "likewise; both are human by default"):
        parser.add_argument(f"--{mark}", metavar="PLAYER", type=player_label, help=text)
        parser.add_argument(f"--{mark}-name", metavar="NAME", type=options.checked(clean_name))
    options.add(parser, "first", "rules", "cells", "seconds", "timeout", "seed", "number")
    parser.add_argument("--from", dest="board", metavar="POSITION", help="a board, or a game's end")
    parser.add_argument("--games", type=options.whole(), default=1, metavar="N", help="a series")
    parser.add_argument("--review", action="store_true", help="go through each game as it ends")
    parser.add_argument("--save", metavar="FILE", help="write the game after every move")
    parser.add_argument("--resume", metavar="FILE", help="go on with a saved game")
    parser.add_argument("--full-screen", action="store_true", help="play by cursor keys and mouse")


def run(args: Namespace) -> int:
    game = _first_game(args)
    file = _first_file(game, args)
    score: Counter[Mark | None] = Counter()
    with ExitStack() as bots:
        session = _session(game, args, bots)
        for number in count(1):
            sitting = session.play(game, file)
            game, file = sitting.game, sitting.file and sitting.file.next_in_series()
            if args.review:
                from .review import print_review

                print_review(game, args)
            games = max(args.games, number + sitting.wants_rematch)
            if games > 1 and game.result:
                score[game.result.winner] += 1
                wins = ", ".join(f"{game.name(mark)} {score[mark]}" for mark in Mark)
                print(f"Score after {number} of {games}: {wins}, drawn {score[None]}\n")
            if number == games:
                break
            game = game.restarted() if game.start.played else game.rematch()
    return DONE


def _first_game(args: Namespace) -> Game:
    if args.resume:
        if args.board:
            raise TicTacToeError("--resume cannot go with --from: give one game")
        game = options.read_game(args.resume, args)
        if args.first not in (None, game.start.first):
            raise TicTacToeError(f"--first cannot change a game that {game.start.first} started")
    else:
        game = Game(options.read_position(args.board, args))
    for mark, player, name in (Mark.X, args.x, args.x_name), (Mark.O, args.o, args.o_name):
        saved = game.seats[mark]
        if not player and saved.player not in (HUMAN, *LEVELS):
            raise TicTacToeError(
                f"{mark} was the bot {quoted(saved.player)}, and a record never starts a program: "
                f"give it again with --{mark.lower()}"
            )
        if player and game.result == (mark.other, (), FORFEIT):
            game.undo()  # the side that failed has a player again
        game.seats[mark] = Seat(player or saved.player, name or saved.name)
    return game


def _first_file(game: Game, args: Namespace) -> SaveFile | None:
    resumed = args.resume and os.path.isfile(args.resume) and os.path.realpath(args.resume)
    if resumed and resumed == os.path.realpath(args.save or resumed):
        if options.read_file(args.resume, lambda text: is_rewritable(text, game)):
            return SaveFile(args.resume, overwrite=True)  # even if flags renamed a player
        warn(f"{args.resume} is left as another program wrote it: keep your moves with save FILE")
        return None
    if args.save:
        write_game(game, args.save)  # refuse now if that format cannot hold this game
    file = SaveFile(args.save) if args.save else None
    if file and not file.is_ours(game):
        raise TicTacToeError(f"{args.save} already exists: choose another file, or --resume it")
    return file


def _session(game: Game, args: Namespace, bots: ExitStack) -> Session | FullScreen:
    rng, no_undo = Random(args.seed), None
    computers: dict[Mark, Callable[[Game], Move]] = {}
    for mark, (player, _) in game.seats.items():
        seed = rng.getrandbits(64)
        if player in LEVELS:
            computers[mark] = partial(
                _level_move, computer(player, seed=seed, seconds=args.seconds)
            )
        elif player != HUMAN:
            from ..arena.bots.naming import open_bot  # slow to load, and levels do without it

            bot = open_bot(player, game.start.rules, seed, args.seconds, args.timeout)
            computers[mark] = bots.enter_context(closing(bot)).move
            no_undo = no_undo or bot.cannot_jump
    if no_undo and game.position.played:
        raise TicTacToeError(f"this game must start from an empty board: {no_undo}")
    setup = Setup(Cells(game.start.rules, args.cells), computers, args.seconds, no_undo)
    if not args.full_screen:
        return Session(setup, report)
    with needing_extra():
        from ..console.fullscreen.app import FullScreen
    return FullScreen(setup, report)


def _level_move(player: Player, game: Game) -> Move:
    return player(game.position)
