"""Games in which marks stay, and a line or a full board ends the game."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from itertools import zip_longest
from typing import ClassVar

import numpy as np
from numpy.random import Generator

from ...rules.position import Mark, Position
from ...rules.variant import Property, Rules
from ..encoding import Array
from .kernel import Kernel, marks_of, pick, sets_of, two_planes


class MarksKernel(Kernel):
    STATE: ClassVar[tuple[str, ...]] = "played", "marks"

    def __init__(self, size: int, rules: Rules) -> None:
        self.size, self.rules, self.cells = size, rules, len(rules.cells)
        self.played = np.zeros(size, np.intp)
        self.marks = np.zeros((size, self.cells), np.int8)  # 1 for X, 2 for O

    @abstractmethod
    def makes_line(self, games: Array, turns: Array, actions: Array) -> Array:
        """Whether each game's new mark, already in `marks`, completes a line."""

    def load(self, positions: Sequence[Position]) -> None:
        self.marks = marks_of(positions)
        self.played = np.count_nonzero(self.marks, axis=1)

    def positions(self) -> list[Position]:
        turns = [Mark.O if turn else Mark.X for turn in self.turns()]
        x, o = sets_of(self.marks == 1), sets_of(self.marks == 2)
        return list(map(self.rules.position, x, o, turns))

    def observations(self) -> Array:
        return two_planes(self.marks, self.turns())

    def masks(self) -> Array:
        return self.marks[:, : self.rules.actions] == 0

    def turns(self) -> Array:
        return self.played & 1

    def random_actions(self, rng: Generator) -> Array:
        actions = rng.integers(self.rules.actions, size=self.size)
        unlucky = np.flatnonzero(~self.legal(actions))
        while len(unlucky) > self.size // 200:  # try again while that is the cheaper way
            actions[unlucky] = again = rng.integers(self.rules.actions, size=len(unlucky))
            unlucky = unlucky[self.marks.take(unlucky * self.cells + again) != 0]
        actions[unlucky] = pick(self.marks[unlucky, : self.rules.actions] == 0, rng)
        return actions

    def legal(self, actions: Array) -> Array:
        return self.marks.take(np.arange(self.size) * self.cells + actions) == 0

    def play(self, actions: Array) -> tuple[Array, Array]:
        games, turns = np.arange(self.size), self.turns()
        self.marks.reshape(-1)[games * self.cells + actions] = turns + 1
        line = self.makes_line(games, turns, actions)
        self.played += 1
        done = line | (self.played == self.cells)
        return line.astype(np.int8) * (-1 if self.rules.has(Property.LINE_LOSES) else 1), done

    def restart(self, which: Array) -> None:
        rows = np.flatnonzero(which)
        for name in self.STATE:
            getattr(self, name)[rows] = 0


class WindowKernel(MarksKernel):
    """Lines of any shape. Each is a set of bits, in as many 64-bit words as the board needs."""

    def __init__(self, size: int, rules: Rules) -> None:
        super().__init__(size, rules)
        self.width = -(-self.cells // 64) * 8  # in bytes
        packed = b"".join(window.to_bytes(self.width, "little") for window in rules.windows)
        self.windows = np.frombuffer(packed, np.uint64).reshape(len(rules.windows), -1)
        numbers = {window: number for number, window in enumerate(rules.windows)}
        # Any window will do as padding, since none was full before the move.
        through = ([numbers[window] for window in each] for each in rules.windows_through)
        self.through = np.array(list(zip_longest(*through, fillvalue=0)))

    def makes_line(self, games: Array, turns: Array, actions: Array) -> Array:
        own = np.zeros((self.size, self.width), np.uint8)
        flags = self.marks == (turns + 1).astype(np.int8)[:, None]
        own[:, : -(-self.cells // 8)] = np.packbits(flags, 1, bitorder="little")
        lacking, line = ~own.view(np.uint64), np.zeros(self.size, bool)
        for numbers in self.through:
            line |= ~(self.windows[numbers[actions]] & lacking).any(axis=1)
        return line
