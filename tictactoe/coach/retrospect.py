"""What every position of a game was worth, worked out from the end backwards.

The end of a decided game is cheap to prove, and each proof helps with the position before it.
Most of the time goes to where the proofs run out, since that is where the game turned.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial
from typing import TypeVar

from ..engine.budget import Budget
from ..engine.questions import defence, judge, line_after
from ..engine.solver import open_study
from ..engine.study import Study
from ..engine.threats import safe_moves
from ..engine.verdict import Estimate, Opinion, Verdict, is_proven
from ..game.history import Game
from ..game.result import REPETITION
from ..rules.position import Mark, Move, Position
from ..system.pool import in_order

T = TypeVar("T")
LONGEST = 12  # the most that it takes in all, in times the time for a position
FIRST_LOOK = 0.2  # of the time, spread over all the positions
STRETCH = 12  # positions that get their first look together
SHORT_TRY = 0.1  # of the time left, for the first try at a turning point
SHOWING = 0.1  # of the time, for playing out the win
HOPELESS = -0.9  # at or below this, an estimate says that every move tried was lost
MEGABYTES = 168  # for each process


@lru_cache(maxsize=1)
def _study(start: Position) -> Study:
    """One for each process, so that it lasts from task to task."""
    return open_study(start, Budget(None, MEGABYTES))


class Retrospect:
    """`opinions[n]` is for the side to move after n moves. `jobs` is the executor's size.

    Where the time is too short even for a glance at each position, the earliest have none.
    """

    def __init__(
        self,
        game: Game,
        seconds: float,
        executor: Executor | None = None,
        jobs: int = 1,
        progress: Callable[[float], object] = lambda share: None,
    ) -> None:
        self.game, self.positions = game, game.positions()
        self.opinions: dict[int, Opinion] = {}
        self.lines: dict[int, list[Move]] = {}  # after the turning point, and of each missed win
        Budget(seconds)  # refuses a bad time as it was given
        self._budget = Budget(seconds * min(len(self.positions), LONGEST))
        self._executor, self._jobs, self._progress = executor, jobs, progress
        try:
            with self._budget.share(1 - SHOWING):
                self._first_look()
                self._find_the_turn()
                self._second_look()
            self._show_wins()
        finally:
            _study.cache_clear()

    @property
    def last(self) -> Opinion:
        return self.opinions[len(self.game.moves)]

    @property
    def loser(self) -> Mark | None:
        """The side that is proven lost in the last position."""
        last, turn = self.last, self.game.position.turn
        return turn if is_proven(last, -1) else turn.other if is_proven(last, 1) else None

    def lead(self, at: int) -> float | None:
        """What a position is worth to X."""
        opinion, sign = self.opinions.get(at), 1 if self.positions[at].turn is Mark.X else -1
        return sign * opinion.value if opinion else None

    def last_chance(self) -> int | None:
        """The last position in which the loser was to move, and is not proven lost."""
        for at in reversed(range(min(self.opinions), len(self.game.moves))):
            if self.positions[at].turn is self.loser and not is_proven(self.opinions[at], -1):
                return at
        return None

    def _first_look(self) -> None:
        backwards, budget = range(len(self.positions))[::-1], self._budget
        each = FIRST_LOOK * budget.seconds * self._jobs / len(backwards)
        with budget.share(3 * FIRST_LOOK):  # setting up a search takes time too
            for at in range(0, len(backwards), STRETCH):
                if not at or budget.left() or self.game.start.rules.small:
                    self._ask(judge, backwards[at : at + STRETCH], each)
        if self.game.result and self.game.result.reason == REPETITION:
            self.opinions[backwards[0]] = Verdict(0, None, None)
        elif not isinstance(self.opinions[backwards[0]], Verdict):
            self._ask(defence, backwards[: self._jobs], budget.left() / 5)

    def _find_the_turn(self) -> None:
        budget, survived = self._budget, set[int]()
        while (at := self.last_chance()) is not None and budget.left() > budget.seconds / 20:
            if isinstance(self.opinions[at], Verdict):
                break
            # The other cores try the loser's earlier turns, in case this one falls too.
            turns = range(at, min(self.opinions) - 1, -2)[: self._jobs]
            # A short try first, so that a quick proof does not wait for those.
            self._ask(defence, turns, budget.left() * (1 if at in survived else SHORT_TRY))
            survived.update(turns)

    def _second_look(self) -> None:
        """Any time left goes to the positions that a solver might yet prove."""
        unproven = [at for at, each in self.opinions.items() if not isinstance(each, Verdict)]
        in_reach = _study(self.game.start).is_in_reach
        if solvable := [at for at in unproven if in_reach(self.positions[at])]:
            each = self._budget.left() * min(self._jobs / len(solvable), 1)
            if each > FIRST_LOOK * self._budget.seconds * self._jobs / len(self.positions):
                self._ask(judge, solvable, each)

    def _show_wins(self) -> None:
        turn, known = self.last_chance(), self.opinions
        wins = [] if turn is None or not known[turn + 1].move else [turn + 1]
        for at in reversed(range(min(known), len(self.game.moves))):
            if is_proven(known[at], 1) and not is_proven(known[at + 1], -1):
                wins.append(at)
        with self._budget.at_most(SHOWING * self._budget.seconds):
            for at in dict.fromkeys(wins):
                show = partial(line_after, opinion=known[at])
                [self.lines[at]] = self._answers(show, [at], self._budget.left() * 0.7)

    def _answers(
        self, question: Callable[[Study, Position], T], numbers: Sequence[int], seconds: float
    ) -> Iterator[T]:
        work = partial(_answer, question, self.game.start, self._budget.seconds, seconds)
        return in_order(self._executor, work, [self.positions[at] for at in numbers])

    def _ask(
        self, question: Callable[[Study, Position], Opinion], numbers: Sequence[int], seconds: float
    ) -> None:
        for at, opinion in zip(numbers, self._answers(question, numbers, seconds), strict=True):
            if not isinstance(self.opinions.get(at), Verdict):
                self.opinions[at] = opinion
            self._progress(self._budget.used())
        for at in reversed(range(min(self.opinions), len(self.game.moves))):
            guess, reply = self.opinions[at], self.opinions[at + 1]
            if isinstance(guess, Estimate) and isinstance(reply, Verdict):
                played = reply.before(self.game.moves[at])
                self.opinions[at] = _in_hindsight(self.positions[at], guess, played)


def _answer(
    question: Callable[[Study, Position], T],
    start: Position,
    total: float,
    seconds: float,
    position: Position,
) -> T:
    study = _study(start)
    study.budget.restart(total)  # which sizes its table
    with study.budget.at_most(seconds):
        return question(study, position)


def _in_hindsight(position: Position, guess: Estimate, played: Verdict) -> Opinion:
    """What a position is worth, now that the move played in it is proven."""
    if played.value <= 0 and (others := [m for m in safe_moves(position) if m != played.move]):
        refuted = played.value < 0 and guess.move == played.move
        return Estimate(HOPELESS, others[0]) if refuted else guess
    return played._replace(plies=None)  # it wins, or every other move loses at once
