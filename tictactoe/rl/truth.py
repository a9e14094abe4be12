"""Every position of a small board, with its exact value and best moves."""

from __future__ import annotations

import csv
import os
from dataclasses import dataclass

import numpy as np

from ..engine.budget import Budget
from ..engine.proof.retrograde import key, solve_all
from ..rules.errors import TicTacToeError
from ..rules.names import start
from ..rules.position import Position, reachable
from ..rules.variant import WALKABLE, Rules
from .encoding import Array, mask, planes


@dataclass(frozen=True)
class GroundTruth:
    """A row for each position, finished ones too, as the side to move sees it."""

    positions: list[str]
    observations: Array
    masks: Array  # the legal actions
    values: Array  # 1, 0 or -1
    best: Array  # the actions that keep the value

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        with open(path, "w", encoding="utf-8", newline="") as file:
            table = csv.writer(file)
            table.writerow(["position", "value", "best_actions"])
            for position, value, best in zip(self.positions, self.values, self.best, strict=True):
                # Dots for empty cells: a spreadsheet takes a leading dash for a formula.
                actions = " ".join(map(str, np.flatnonzero(best)))
                table.writerow([position.replace("-", "."), value, actions])


def ground_truth(rules: str | Rules = "3x3") -> GroundTruth:
    """
    >>> truth = ground_truth()
    >>> truth.observations.shape, truth.positions[1], truth.best[1].nonzero()[0].tolist()
    ((5478, 3, 3, 2), 'X--/---/---', [4])
    """
    empty = walkable(rules)
    positions = list(reachable(empty))
    solved = solve_all(empty.rules, [empty], Budget(None))
    values = {position: solved[key(position)].value for position in positions}
    best = np.zeros((len(positions), empty.rules.actions), bool)
    for row, position in enumerate(positions):
        for move in position.legal_moves:
            best[row, empty.rules.action(move)] = values[position.play(move)] == -values[position]
    return GroundTruth(
        [str(position) for position in positions],
        np.array([planes(position, position.turn) for position in positions]),
        np.array([mask(position) for position in positions], bool),
        np.array([values[position] for position in positions], np.int8),
        best,
    )


def walkable(rules: str | Rules) -> Position:
    """The empty board, if every position that follows it can be visited."""
    empty = start(rules)
    if len(empty.rules.cells) > WALKABLE:
        raise TicTacToeError(
            f"{empty.rules.name} has too many positions: the limit is {WALKABLE} cells"
        )
    return empty
