"""A round robin: a match between every two entrants."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import combinations, islice
from random import Random
from typing import Literal

from ...game.history import TIMEOUT, Game
from ...rules.errors import TicTacToeError
from ...rules.variant import Rules
from ...system.pool import as_done, in_order
from ...system.text import distinct, quoted
from ..bots.bot import BotError
from ..bots.naming import Entrant, name_of
from ..bots.python import PythonBot
from . import bench
from .match import Plan, Played, unforeseen
from .standings import Table
from .terms import Progress, Terms, unwatched

GROUP = bench.SEATS // 2  # any two groups fit on the bench together
BATCH = 2000  # games handed over at once, so that memory stays flat


def tournament(
    players: Iterable[Entrant] | Mapping[str, Entrant],
    games: int = 10,
    *,
    rules: str | Rules = "3x3",
    openings: int | Literal["balanced"] = 0,
    seed: int | None = None,
    seconds: float = 1.0,
    timeout: float = TIMEOUT,
    executor: Executor | None = None,
) -> Table:
    """Play a match of `games` between every two Players or named bots, and rate them.

    >>> table = tournament({"Ann": "random", "Bo": "best"}, seed=1)
    >>> [row.name for row in table.standings]
    ['Bo', 'Ann']
    """
    if isinstance(players, str):
        raise TicTacToeError(f"players is a list or a mapping of bots, not {quoted(players)}")
    entrants = list(players.values() if isinstance(players, Mapping) else players)
    names = distinct(map(name_of, players if isinstance(players, Mapping) else entrants))
    terms = Terms.checked(games, rules, openings, seed, seconds, timeout)
    table = Table(names)
    for _ in play_tournament(table, dict(zip(names, entrants, strict=True)), terms, executor):
        pass
    return table


def play_tournament(
    table: Table,
    bots: Mapping[str, Entrant],
    terms: Terms,
    executor: Executor | None,
    progress: Progress = unwatched,
) -> Generator[tuple[int, Game]]:
    """Enter each game in the table as soon as it ends, and give it with its place from 1."""
    if len(table.rows) < 2:
        raise TicTacToeError("a tournament needs at least two bots")
    if terms.games % 2:
        raise TicTacToeError("the number of games must be even, so that each bot starts as often")
    terms = terms.settled(bots.values(), executor, progress)
    event = os.urandom(8)  # the executor's workers may still hold another tournament's bots
    try:
        reasons = in_order(executor, partial(_why_absent, terms, event), bots.items())
        for name, why in zip(bots, progress(reasons, len(bots), "bots"), strict=True):
            if why:
                table.absent[name] = why
        bots = {name: bot for name, bot in bots.items() if name not in table.absent}
        table.planned = len(bots) * (len(bots) - 1) // 2 * terms.games
        games = _as_played(schedule(bots, terms, event), executor)
        for place, names, played in progress(games, table.planned, "games"):
            table.add(names, played)
            yield place, played.game
    finally:
        bench.clear()


def _why_absent(terms: Terms, event: bytes, entrant: tuple[str, Entrant]) -> str | None:
    """Why its file does not load, if so. Its losses would only flatter the rest."""
    name, given = entrant
    with bench.borrowed((event, name), terms.open(given)) as bot:
        try:
            if isinstance(bot, PythonBot):
                bot.load()
        except BotError as error:
            return str(error)
        except Exception as error:
            bot.close()
            return unforeseen(error)
    return None


def schedule(bots: Mapping[str, Entrant], terms: Terms, event: bytes) -> Iterator[tuple[Plan, int]]:
    """Each game as its match's plan and its number there.

    Two groups finish with each other before the next two begin, so that their bots stay
    loaded. Within that it goes two games at a time, so that an early stop is fair to all.
    """
    meetings: dict[tuple[int, int], list[Plan]] = {}
    for (i, a), (j, b) in combinations(enumerate(bots), 2):
        seed = Random(f"{terms.seed} {i} {j}").getrandbits(64)
        plan = Plan(replace(terms, seed=seed), (bots[a], bots[b]), (a, b), event)
        meetings.setdefault((i // GROUP, j // GROUP), []).append(plan)
    return (
        (plan, number)
        for plans in meetings.values()
        for first in range(0, terms.games, 2)
        for plan in plans
        for number in (first, first + 1)
    )


def _as_played(
    games: Iterator[tuple[Plan, int]], executor: Executor | None
) -> Iterator[tuple[int, tuple[str, str], Played]]:
    place = 1
    while batch := list(islice(games, BATCH)):
        for index, played in as_done(executor, _play, batch):
            yield place + index, batch[index][0].names, played
        place += len(batch)


def _play(game: tuple[Plan, int]) -> Played:
    plan, number = game
    return plan.play(number)
