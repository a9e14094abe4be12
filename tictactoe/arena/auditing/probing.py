"""Finding out what a bot answers in every position that an opponent can lead it to."""

from __future__ import annotations

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

from ...game.history import Game
from ...rules.position import Mark, Move, Position
from ..bots.bot import Bot, BotError

RECHECKS = 12  # askings of a position, to notice a bot that varies
TRIES = 20  # askings of a position, once the bot is known to vary
SECONDS_A_POSITION = 1.0  # a position that has cost this much is not asked again
SECONDS_OF_REPEATS = 10.0
QUICK = 0.05  # seconds


class Probe:
    """`bots` are copies of one bot, which play a game each at the same time."""

    def __init__(
        self, bots: list[Bot], start: Position, rng: Random, progress: Callable[[], object]
    ) -> None:
        self.bot, self.start, self.rng = bots[0], start, rng
        self._bots, self._progress = bots, progress
        self.answers: dict[Position, set[Move]] = defaultdict(set)
        self._lines: dict[Position, list[Move]] = {}
        self._tries: Counter[Position] = Counter()
        self._seconds: dict[Position, float] = defaultdict(float)

    @property
    def varies(self) -> bool:
        return any(len(moves) > 1 for moves in self.answers.values())

    @property
    def _replays(self) -> bool:
        """Whether the bot must be asked for every move of every game."""
        return bool(self.bot.cannot_jump) or self.bot.remembers

    def sweep(self, mark: Mark, tries: int = 1) -> None:
        """Play one game for every sequence of choices that the opponent of `mark` has.

        Where positions can repeat, there is no end of those, so each position is left only once.
        """
        plans: list[list[int]] = [[]]
        left: set[Position] = set()
        while plans:
            wave, plans = deque(plans), []
            play = partial(self._play_all, wave, plans, left, mark, tries)
            if len(self._bots) == 1:
                play(self.bot)
                continue
            # Threads will do, as the bots are processes. On Ctrl-C, closing those ends these.
            threads = ThreadPoolExecutor(len(self._bots))
            try:
                list(threads.map(play, self._bots))
            except BaseException as error:
                wave.clear()
                threads.shutdown(wait=isinstance(error, BotError))
                raise
            threads.shutdown()

    def _play_all(
        self,
        wave: deque[list[int]],
        later: list[list[int]],
        left: set[Position],
        mark: Mark,
        tries: int,
        bot: Bot,
    ) -> None:
        """A plan is the place, among the legal moves, of each of the opponent's first choices."""
        while True:
            try:
                plan = wave.popleft()
            except IndexError:  # tested this way, since another thread may take the last
                return
            game = Game(self.start)
            while moves := game.legal_moves:
                if game.position.turn is mark:
                    game.play(self._move(bot, tries, game))
                    continue
                if (turn := len(game.moves) // 2) == len(plan):  # take the first, plan the others
                    if game.position in left:
                        break
                    if self.start.rules.can_repeat:
                        left.add(game.position)
                    later.extend([[*plan, other] for other in range(1, len(moves))])
                    plan.append(0)
                game.play(moves[plan[turn] % len(moves)])  # a bot that varies may have left fewer
            self._progress()

    def ask_again(self, *, briefly: bool) -> None:
        """Find out whether the bot varies and, if it does, what else it may answer."""
        # One that cannot jump has already replayed its early moves in every game.
        if not self.varies and not self._replays:
            self._recheck(briefly)
        if self.varies:
            self._repeat()

    def _recheck(self, briefly: bool) -> None:
        """Ask again about the openings, where bots vary most, and then as time allows."""
        seconds = self._seconds
        deadline = time.monotonic() + max(0.1, sum(seconds.values()) / (20 if briefly else 4))
        choices = [each for each in self._lines if len(each.legal_moves) > 1]
        choices.sort(key=lambda each: (max(seconds[each], QUICK), each.played))
        replies = [each for each in choices if each.played == 1 and seconds[each] <= QUICK]
        openings = [self.start] if briefly else [self.start, *replies]
        for position in dict.fromkeys(openings + choices):
            game = Game(self.start, moves=self._lines[position])
            while self._tries[position] < RECHECKS and seconds[position] < SECONDS_A_POSITION:
                self._ask(self.bot, game)
                late = position not in openings and time.monotonic() > deadline
                if late or len(self.answers[position]) > 1:
                    return

    def _repeat(self) -> None:
        deadline = time.monotonic() + SECONDS_OF_REPEATS
        for _ in range(TRIES // 2):
            for mark in Mark:
                self.sweep(mark, TRIES)
            if time.monotonic() > deadline:
                return

    def _move(self, bot: Bot, tries: int, game: Game) -> Move:
        position = game.position
        enough = self._tries[position] >= tries or self._seconds[position] > SECONDS_A_POSITION
        if enough and self.answers[position] and not self._replays:
            return self.rng.choice(sorted(self.answers[position]))
        return self._ask(bot, game)

    def _ask(self, bot: Bot, game: Game) -> Move:
        position = game.position
        began = time.monotonic()
        try:
            move = bot.move(game)
        except BotError as error:
            error.position = position
            raise
        self._seconds[position] += time.monotonic() - began
        self._tries[position] += 1
        self._lines.setdefault(position, game.moves.copy())
        self.answers[position].add(move)
        return move
