"""Positions and moves as the arrays and numbers that agents use."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import index
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ..engine.levels import Player
from ..notation.boards import parse_position
from ..rules.errors import IllegalMoveError, NotationError
from ..rules.names import parse_rules, start
from ..rules.position import Mark, Move, Position
from ..rules.variant import Rules
from ..system.text import quoted

Array = NDArray[Any]


def planes(position: Position, mark: Mark) -> Array:
    """Rows x columns x planes: `mark`'s marks, the opponent's, and any that the rules add."""
    rules, joined = position.rules, 0
    layers, cells = rules.layers(position, mark), len(rules.cells)
    for layer in reversed(layers):
        joined = joined << cells | layer
    packed = np.frombuffer(joined.to_bytes(len(layers) * cells // 8 + 1, "little"), np.uint8)
    flat = np.unpackbits(packed, count=len(layers) * cells, bitorder="little").view(np.int8)
    return flat.reshape(-1, rules.rows, rules.columns).transpose(1, 2, 0).copy()


def mask(position: Position) -> Array:
    legal = np.zeros(position.rules.actions, np.int8)
    legal[list(map(position.rules.action, position.legal_moves))] = 1
    return legal


def planes_space(empty: Position) -> spaces.Box:
    return spaces.Box(0, 1, planes(empty, empty.turn).shape, np.int8)


def move_of(position: Position, action: Any) -> Move:
    rules = position.rules
    try:
        if not isinstance(action, bool) and 0 <= (number := index(action)) < rules.actions:
            return rules.move_for(position, number)
    except TypeError:
        pass
    last = rules.actions - 1
    raise IllegalMoveError(f"an action is an integer from 0 to {last}, not {quoted(action)}")


def position_of(given: object, rules: str | Rules | None) -> Position:
    """A position, or a board as text."""
    if isinstance(given, str):
        return parse_position(given, rules)
    if not isinstance(given, Position):
        raise NotationError(f"{quoted(given)} is neither a position nor a board")
    if rules and given.rules != parse_rules(rules):
        raise NotationError(f"the position is of {given.rules.name}, not {parse_rules(rules).name}")
    return given


def first_position(empty: Position, options: Mapping[str, Any] | None) -> Position:
    """Where an environment's `reset` starts. PettingZoo's API needs other options let through."""
    position = position_of((options or {}).get("position", empty), empty.rules)
    if position.outcome:
        raise NotationError(f"an episode cannot start from {position}: the game is over")
    return position


def symmetries(
    observations: ArrayLike, policies: ArrayLike, rules: str | Rules = "3x3"
) -> tuple[Array, Array]:
    """Both under each known symmetry, which leaves the game the same, along a new first axis.

    `policies` has a number for each action, so masks will do too. The first image is the original.

    >>> boards, policies = symmetries(np.zeros((6, 7, 2)), np.arange(7), "connect4")
    >>> boards.shape, policies[1].tolist()
    ((2, 6, 7, 2), [6, 5, 4, 3, 2, 1, 0])
    """
    empty, boards, numbers = start(rules), np.asarray(observations), np.asarray(policies)
    shape, actions = planes(empty, empty.turn).shape, empty.rules.actions
    if boards.shape[-3:] != shape or numbers.shape != (*boards.shape[:-3], actions):
        raise NotationError(
            f"{empty.rules.name} needs shapes that end in {shape} and ({actions},), "
            f"not {boards.shape} and {numbers.shape}"
        )
    cells = boards.reshape(*boards.shape[:-3], -1, shape[2])
    sources = np.argsort(empty.rules.symmetries)  # where marks fall, an action is a top cell
    return (
        np.stack([cells[..., source, :].reshape(boards.shape) for source in sources]),
        np.stack([numbers[..., source[:actions]] for source in sources]),
    )


def as_player(policy: Callable[[Array, Array], SupportsIndex]) -> Player:
    """A Player for audit, match and the console, from `policy(observation, mask) -> action`.

    >>> from tictactoe import start
    >>> as_player(lambda observation, mask: mask.argmax())(start().play((0, 0)))
    Move(row=0, col=1)
    """
    return _PolicyPlayer(policy)


class _PolicyPlayer:
    def __init__(self, policy: Callable[[Array, Array], SupportsIndex]) -> None:
        self.policy = policy
        self.__name__ = getattr(policy, "__name__", "policy")

    def __call__(self, position: Position) -> Move:
        action = self.policy(planes(position, position.turn), mask(position).view(bool))
        return move_of(position, action)
