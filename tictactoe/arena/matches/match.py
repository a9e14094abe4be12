"""Two bots, many games."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from random import Random
from typing import Literal, NamedTuple

from ...game.history import TIMEOUT, Game, Seat
from ...notation.voice import Voice
from ...rules.phrases import Phrase
from ...rules.position import Mark, Move
from ...rules.variant import Rules
from ...system.pool import in_order
from ...system.text import harmless
from ..bots.bot import Bot, BotError
from ..bots.naming import Entrant, name_of
from ..bots.program import ProgramBot
from . import bench, books
from .terms import Progress, Terms, unwatched


class Played(NamedTuple):
    game: Game
    value: int  # 1, 0 or -1 for the first bot
    seconds: tuple[list[float], list[float]]  # each bot's time for each move
    forfeit: str | None


@dataclass(frozen=True)
class Plan:
    """Game n depends only on the plan and on n, so games can be played anywhere, in any order."""

    terms: Terms
    bots: tuple[Entrant, Entrant]
    names: tuple[str, str]
    event: bytes = b""  # a tournament's identity, under which its bots wait on the bench

    def play_batch(self, numbers: range) -> list[Played]:
        return [self.play(number) for number in numbers]

    def _hold(self, side: int, number: int) -> AbstractContextManager[Bot]:
        seed = Random(f"{self.terms.seed} {number} {side}").getrandbits(64)
        bot = self.terms.open(self.bots[side], seed)
        return bench.borrowed((self.event, self.names[side]), bot) if self.event else closing(bot)

    def _move(self, bot: Bot, game: Game) -> Move:
        """In a tournament, our own trouble with one program costs it a game, and no more."""
        try:
            return bot.move(game)
        except Exception as error:
            if isinstance(error, BotError) or not (self.event and isinstance(bot, ProgramBot)):
                raise
            bot.close()
            raise BotError(unforeseen(error)) from error

    def play(self, number: int) -> Played:
        terms, marks = self.terms, [Mark.O, Mark.X] if number % 2 else [Mark.X, Mark.O]
        assert terms.openings is not None
        opening = books.opening(terms.openings, terms.empty, terms.seed, number // 2)
        seats = dict(zip(marks, map(Seat, self.names), strict=True))
        game = Game(terms.empty, moves=opening).seated(seats)
        seconds: tuple[list[float], list[float]] = [], []
        with self._hold(0, number) as a, self._hold(1, number) as b:
            forfeit = None
            try:
                while not game.result:
                    side, began = marks.index(game.position.turn), time.perf_counter()
                    game.take_turn(partial(self._move, (a, b)[side]))
                    seconds[side].append(time.perf_counter() - began)
            except BotError as error:
                loser = harmless(game.seats[game.position.turn].player, 1000)
                forfeit = Phrase("{} {}, on {}", loser, error.words, str(game.position))
                game.notes.append(f"# Forfeit: {harmless(forfeit, 2000)}")
        assert game.result
        return Played(game, game.result.value(marks[0]), seconds, forfeit)


def unforeseen(error: Exception) -> str:
    cause = getattr(error, "strerror", None) or type(error).__name__  # with no temporary path
    return f"could not be run, through no fault of its own ({cause})"


def play_match(
    a: Entrant, b: Entrant, terms: Terms, executor: Executor | None, progress: Progress = unwatched
) -> Iterable[Played]:
    """The games in order. Only a few are held at once."""
    plan = Plan(terms.settled((a, b), executor, progress), (a, b), (name_of(a), name_of(b)))
    size = 1 + min(terms.games // 50, 200) if terms.empty.rules.tiny else 1
    batches = (range(at, min(at + size, terms.games)) for at in range(0, terms.games, size))
    games = chain.from_iterable(in_order(executor, plan.play_batch, batches))
    return progress(games, terms.games, "games")


@dataclass(repr=False)
class Result:
    """A match's result. `wins`, `draws`, `losses` and `score` are the first bot's."""

    bots: list[str]
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: Counter[str] = field(default_factory=Counter)
    wins_as_x: list[int] = field(default_factory=lambda: [0, 0])  # each bot's
    wins_as_o: list[int] = field(default_factory=lambda: [0, 0])
    played: list[Game] = field(default_factory=list, compare=False)  # the command keeps none
    _seconds: list[float] = field(default_factory=lambda: [0.0, 0.0], compare=False)
    _moves: list[int] = field(default_factory=lambda: [0, 0])

    def add(self, played: Played) -> None:
        if played.value > 0:
            self.wins += 1
        elif played.value < 0:
            self.losses += 1
        else:
            self.draws += 1
        if played.game.result and (winner := played.game.result.winner):
            wins = self.wins_as_x if winner is Mark.X else self.wins_as_o
            wins[0 if played.value > 0 else 1] += 1
        self.forfeits.update([played.forfeit] if played.forfeit else [])
        for side, seconds in enumerate(played.seconds):
            self._seconds[side] += sum(seconds)
            self._moves[side] += len(seconds)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the score. Draws make it err on the wide side."""
        weight, score = 1.96**2 / self.games, self.score
        reach = math.sqrt(weight * score * (1 - score) + weight**2 / 4)
        low, high = ((score + weight / 2 + way * reach) / (1 + weight) for way in (-1, 1))
        return max(low, 0.0), min(high, 1.0)

    @property
    def seconds_per_move(self) -> list[float]:
        return [total / max(n, 1) for total, n in zip(self._seconds, self._moves, strict=True)]

    def as_data(self) -> dict[str, object]:
        names = "bots games wins draws losses score interval seconds_per_move forfeits"
        return {name: getattr(self, name) for name in [*names.split(), "wins_as_x", "wins_as_o"]}

    def text(self, voice: Voice) -> str:
        (a, b), (low, high), times = map(harmless, self.bots), self.interval, self.seconds_per_move
        lines = [
            f"{a} against {b}: won {self.wins}, drew {self.draws}, lost {self.losses}",
            f"Score: {self.score:.1%} (95% confidence: {low:.1%} to {high:.1%})",
            "Wins as X: {} against {}; as O: {} against {}".format(
                *self.wins_as_x, *self.wins_as_o
            ),
            f"Time a move: {times[0] * 1000:.2f} ms against {times[1] * 1000:.2f} ms",
        ]
        if self.forfeits:
            lines.append(f"Forfeits: {self.forfeits.total()}")
            for why, count in self.forfeits.most_common(3):
                lines.append(f"  {count} x {harmless(voice(why), 2000)}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self.text(Voice())


def match(
    a: Entrant,
    b: Entrant,
    games: int = 100,
    *,
    rules: str | Rules = "3x3",
    openings: int | Literal["balanced"] = 0,
    seed: int | None = None,
    seconds: float = 1.0,
    timeout: float = TIMEOUT,
    executor: Executor | None = None,
) -> Result:
    """Play two Players or named bots, swapping seats each game.

    Each pair of games starts with the same `openings` random moves, or a balanced opening.

    >>> match("best", "best", 10).draws
    10
    """
    terms = Terms.checked(games, rules, openings, seed, seconds, timeout)
    result = Result([name_of(a), name_of(b)])
    for played in play_match(a, b, terms, executor):
        result.add(played)
        result.played.append(played.game)
    return result
