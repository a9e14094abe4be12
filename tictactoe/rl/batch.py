"""Many games at once, on NumPy arrays."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..engine.budget import Budget
from ..rules.errors import IllegalMoveError, NotationError, TicTacToeError
from ..rules.names import parse_rules
from ..rules.position import Mark, Position
from ..rules.variant import Property, Rules
from ..system.text import quoted
from .encoding import Array, position_of
from .kernels.generic import GenericKernel
from .kernels.inarow import GravityKernel, LineKernel
from .kernels.kernel import Kernel
from .kernels.lookup import TableKernel
from .kernels.loops import COMPILED, LoopKernel
from .kernels.marks import WindowKernel
from .kernels.ultimate import UltimateKernel

MOST_CELLS = 1 << 30  # in all the games together


def _kernel_for(rules: Rules) -> Callable[[int, Rules], Kernel]:
    """The fastest kernel that the rules' properties make sound."""
    line_rules = Property.LINE_WINS, Property.LINE_LOSES, Property.EXACT_LINE_WINS
    if any(map(rules.has, line_rules)):
        if rules.has(Property.FREE_PLACEMENT) and rules.tiny:
            return LoopKernel if COMPILED else TableKernel
        if rules.has(Property.FREE_PLACEMENT) and rules.flat:
            return LineKernel
        if rules.has(Property.MARKS_STAY | Property.MARKS_FALL) and rules.flat:
            return GravityKernel
        if rules.has(Property.FREE_PLACEMENT) and not rules.has(Property.EXACT_LINE_WINS):
            return WindowKernel
    if rules.has(Property.MARKS_STAY | Property.SMALL_BOARDS):
        return UltimateKernel
    return GenericKernel


def _play(kernel: Kernel, actions: Array, games: range | Array) -> tuple[Array, Array]:
    legal = kernel.legal(actions)
    if not legal.all():
        at = int(legal.argmin())
        raise IllegalMoveError(f"game {games[at]}: action {actions[at]} is not legal there")
    return kernel.play(actions)


class Batch:
    """`size` games, each started by X. With `auto_reset`, one that ends restarts at once.

    >>> batch = Batch(2)
    >>> for actions in [3, 0], [0, 1], [4, 2], [1, 3], [5, 4]:
    ...     rewards, done = batch.step(actions)
    >>> rewards.tolist(), done.tolist(), batch.masks().sum(axis=1).tolist()
    ([1, 0], [True, False], [9, 4])
    """

    def __init__(
        self,
        size: int,
        rules: str | Rules = "3x3",
        seed: int | None = None,
        *,
        auto_reset: bool = True,
    ) -> None:
        if isinstance(seed, (int, np.integer)) and seed < 0:
            raise NotationError(f"a seed is 0 or more, not {quoted(seed)}")
        self.rules, self._auto_reset = parse_rules(rules), auto_reset
        self.size, self._rng = self._checked_size(size), np.random.Generator(np.random.SFC64(seed))
        self.reset()

    @classmethod
    def from_positions(
        cls,
        positions: Iterable[Position | str] | Position | str,
        rules: str | Rules | None = None,
        seed: int | None = None,
        *,
        auto_reset: bool = True,
    ) -> Batch:
        """A game at each position or board. Without `rules`, the first one gives them."""
        loaded: list[Position] = []
        if isinstance(positions, (Position, str)):
            positions = [positions]
        for game, each in enumerate(positions):
            try:
                loaded.append(position := position_of(each, rules))
                if position.rules.has(Property.MARKS_STAY) and position.first is not Mark.X:
                    raise NotationError("O started it, and X starts every game of a batch")
                if position.outcome and auto_reset:
                    raise NotationError("it is over, which needs auto_reset=False")
            except NotationError as error:
                raise NotationError(f"game {game}: {error}") from None
            rules = position.rules
        batch = cls(len(loaded), rules or "3x3", seed, auto_reset=auto_reset)
        batch._kernel.load(loaded)
        batch._done[:] = [bool(position.outcome) for position in loaded]
        return batch

    def __len__(self) -> int:
        return self.size

    __iter__ = None  # or Python would make a batch of each game

    def __getitem__(self, rows: ArrayLike | slice) -> Batch:
        """A new batch of these games, picked as NumPy picks rows. A game can be picked twice."""
        numbers, chosen = self._numbers(rows), copy.copy(self)
        chosen.size = self._checked_size(len(numbers))
        chosen._kernel, chosen._done = self._kernel.select(numbers), self._done[numbers]
        return chosen

    def reset(self, rows: ArrayLike | slice | None = None) -> None:
        """Start these games again, or all."""
        if rows is None:
            self._kernel = _kernel_for(self.rules)(self.size, self.rules)
            self._done = np.zeros(self.size, bool)
            return
        which = np.zeros(self.size, bool)
        which[self._numbers(rows)] = True
        self._kernel.restart(which)
        self._done[which] = False

    def positions(self) -> list[Position]:
        return self._kernel.positions()

    def done(self) -> Array:
        """bool: the games that are over. There are none with `auto_reset`."""
        return self._done.copy()

    def values(self, *, seconds: float | None = None) -> Array:
        """int8: 1, 0 or -1 for the side to move. Exact, or it raises as `solve` does."""
        return self._kernel.values(Budget(seconds))

    def observations(self) -> Array:
        """int8, size x rows x columns x planes: the mover's marks, then the opponent's."""
        shape = self.size, self.rules.rows, self.rules.columns, -1
        return self._kernel.observations().reshape(shape)

    def masks(self) -> Array:
        """bool, size x actions: the legal actions."""
        masks = self._kernel.masks()
        return masks & ~self._done[:, None] if self._any_done() else masks

    def turns(self) -> Array:
        """int8: 0 where X is to move, and 1 where O is."""
        return self._kernel.turns().astype(np.int8)

    def random_actions(self) -> Array:
        """int16: a legal action for each game, all equally likely; 0 where it is over."""
        if not self._any_done():
            return self._kernel.random_actions(self._rng).astype(np.int16, copy=False)
        actions, rows = np.zeros(self.size, np.int16), np.flatnonzero(~self._done)
        if len(rows):
            actions[rows] = self._kernel.select(rows).random_actions(self._rng)
        return actions

    def step(self, actions: ArrayLike) -> tuple[Array, Array]:
        """Play an action in each game. Returns the movers' rewards, and which games are over.

        The other side's reward is the opposite. A bad action raises and changes nothing.
        A game that was over already ignores its action, and has a reward of 0.
        """
        checked = self._checked(actions)
        if not self._any_done():
            rewards, done = _play(self._kernel, checked, range(self.size))
        else:
            rewards, done = np.zeros(self.size, np.int8), self.done()
            if len(rows := np.flatnonzero(~done)):
                going = self._kernel.select(rows)
                rewards[rows], done[rows] = _play(going, checked[rows], rows)
                self._kernel.replace(rows, going)
        if self._auto_reset:
            self._kernel.restart(done)
        else:
            self._done = done.copy()
        return rewards, done

    def _any_done(self) -> bool:
        return not self._auto_reset and bool(self._done.any())

    def _checked_size(self, size: object) -> int:
        most = MOST_CELLS // len(self.rules.cells)
        if not isinstance(size, (int, np.integer)) or not 1 <= size <= most:
            raise TicTacToeError(
                f"a batch of {self.rules.name} has 1 to {most:,} games, not {quoted(size)}"
            )
        return int(size)

    def _numbers(self, rows: Any) -> Array:
        try:
            return np.ravel(np.arange(self.size)[rows])
        except (IndexError, TypeError, ValueError) as error:
            raise TicTacToeError(f"these are not rows of {self.size} games: {error}") from None

    def _checked(self, actions: ArrayLike) -> Array:
        try:
            array = np.asarray(actions)
        except ValueError:
            array = np.asarray(actions, dtype=object)
        if array.shape != (self.size,):
            raise IllegalMoveError(
                f"{self.size} games need shape ({self.size},), not {array.shape}"
            )
        if array.dtype.kind not in "iu":
            items = np.asarray(actions, dtype=object)
            game = next((at for at, item in enumerate(items) if type(item) is not int), 0)
            raise IllegalMoveError(f"game {game}: action {quoted(items[game])} is not an integer")
        count = self.rules.actions
        if array.min() < 0 or array.max() >= count:
            game = int(((array < 0) | (array >= count)).argmax())
            raise IllegalMoveError(
                f"game {game}: action {array[game]} is not from 0 to {count - 1}"
            )
        return array.astype(np.int16, copy=False)
