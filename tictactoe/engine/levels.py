"""The computer as a player."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from ..rules.errors import IllegalMoveError, NotationError, TicTacToeError
from ..rules.position import Mark, Move, Position
from ..system.text import quoted
from .budget import MEGABYTES, OVERHEAD, Budget
from .small import SmallGame
from .solver import open_study

Player = Callable[[Position], Move]

# How many moves ahead a level may see, its own included. One is drawn for each move:
# on 3x3 any fixed depth is either hopeless or unbeatable.
HORIZONS = {"easy": (1, 1, 2), "medium": (2, 2, 4), "hard": (4, *[6] * 8)}
LEVELS = ("random", *HORIZONS, "best")
USABLE = 0.95  # of the time; the rest is for stopping and tidying up


def computer(level: str = "best", *, seed: int | None = None, seconds: float = 1.0) -> Player:
    """A player of any rules, at the level random, easy, medium, hard or best.

    >>> from tictactoe import parse_position
    >>> computer("best")(parse_position("---/--X/OOX"))
    Move(row=0, col=2)
    """
    name = level.strip().lower() if isinstance(level, str) else level
    if name not in LEVELS:
        raise NotationError(f"unknown level {quoted(level)}: try {', '.join(LEVELS)}")
    Budget(seconds)  # refuses a bad time now, not at the first move
    return Computer(name, Random(seed), seconds)


class Computer:
    """A class, not a closure, so that it can be pickled and sent to another process."""

    megabytes = MEGABYTES  # on the class, since an old pickle has none

    def __init__(self, level: str, rng: Random, seconds: float) -> None:
        self.level, self.rng, self.seconds = level, rng, seconds

    def __call__(self, position: Position) -> Move:
        if position.outcome:
            raise IllegalMoveError("there is no move to choose: the game is over")
        if self.level == "random":
            return self.rng.choice(position.legal_moves)
        if self.level == "best":
            return self._best(position)
        budget = Budget(self.seconds * USABLE, min(self.megabytes, OVERHEAD + 1))  # a small table
        horizon = self.rng.choice(HORIZONS[self.level])
        return open_study(position, budget, self.rng).glance(position, horizon)

    def chances(self, position: Position) -> dict[Move, float]:
        """The exact probability of each move that it may make. It draws no random number."""
        if self.level == "random":
            choices = [list(position.legal_moves)]
        elif not position.rules.small:
            raise TicTacToeError(
                f"on {position.rules.name}, {self} searches, so its odds are not known"
            )
        else:
            study = SmallGame(position.rules, Budget(None), self.rng)
            horizons = HORIZONS.get(self.level, ())
            choices = [study.seemingly_best(position, horizon) for horizon in horizons]
            choices = choices or [study.perfect_moves(position)]
        chances: dict[Move, float] = {}
        for moves in choices:
            for move in moves:
                chances[move] = chances.get(move, 0) + 1 / len(moves) / len(choices)
        return chances

    def _best(self, position: Position) -> Move:
        """What one search learnt serves the next. It is taken out meanwhile, in case of threads."""
        setting = position.rules, self.megabytes
        made_for, longest, study = vars(self).pop("_kept", (None, 0, None))
        if made_for != setting or self.seconds > longest:
            empty, longest = position.rules.position(0, 0, Mark.X), self.seconds
            study = open_study(empty, Budget(None, self.megabytes), self.rng)
        study.budget.restart(self.seconds * USABLE)
        move: Move = study.choose(position)
        self._kept = setting, longest, study
        return move

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_kept"}

    def __repr__(self) -> str:
        return f"computer({self.level!r})"
