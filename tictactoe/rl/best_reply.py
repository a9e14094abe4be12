"""How much a policy or a Player gives away to an opponent who knows its odds."""

from __future__ import annotations

import inspect
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from ..engine.levels import Computer
from ..game.history import Game
from ..rules.errors import IllegalMoveError, NotationError, TicTacToeError
from ..rules.position import Mark, Move, Position
from ..rules.variant import Rules
from .encoding import Array, mask, move_of, planes
from .truth import walkable

Policy = Callable[[Array, Array], Any]
AnyPlayer = Callable[[Position], Any]
ASKINGS, QUICK = 12, 0.1  # of a Player about one position; after so many seconds, twice will do


def exploitability(policy: Policy | AnyPlayer, rules: str | Rules = "3x3") -> float:
    """What the best reply to the policy wins on average, as X and as O: 0 only if it is perfect.

    `policy(observation, mask)` gives an action, or a probability for each. A Player will do too,
    if it is one of our levels or always answers a position alike.

    >>> round(exploitability(lambda observation, mask: mask / mask.sum()), 4)
    0.9598
    """
    empty = walkable(rules)
    if empty.rules.can_repeat:
        raise TicTacToeError(
            f"exploitability needs a game whose positions cannot repeat: {empty.rules.name}"
        )
    chances = _odds_of(policy)

    @cache
    def worth(position: Position, exploiter: Mark) -> float:
        if position.outcome:
            return position.outcome.value(exploiter)
        if position.turn is exploiter:
            return max(worth(position.play(move), exploiter) for move in position.legal_moves)
        odds = chances(position).items()
        return sum(chance * worth(position.play(move), exploiter) for move, chance in odds)

    return sum(worth(empty, mark) for mark in Mark) / 2


def _odds_of(agent: Any) -> Callable[[Position], dict[Move, float]]:
    if isinstance(agent, Computer):
        return agent.chances
    return partial(_player_odds if _is_player(agent) else _policy_odds, agent)


def _is_player(agent: Any) -> bool:
    """One that would take either one argument or two is a policy, unless it names a position."""
    try:
        signature = inspect.signature(agent)
    except ValueError:  # compiled code may have none
        return False

    def takes(count: int) -> bool:
        try:
            signature.bind(*range(count))
        except TypeError:
            return False
        return True

    return takes(1) and (not takes(2) or next(iter(signature.parameters)) == "position")


def _player_odds(player: AnyPlayer, position: Position) -> dict[Move, float]:
    """One sample of a player that varies would pass for its whole strategy, so ask again."""
    deadline = time.monotonic() + QUICK
    move = _answer(player, position)
    for _ in range(ASKINGS - 1):
        if (other := _answer(player, position)) != move:
            raise TicTacToeError(
                f"on {position}, the player answered both {move} and {other}: "
                "give its probabilities, as policy(observation, mask)"
            )
        if time.monotonic() > deadline:
            break
    return {move: 1.0}


def _answer(player: AnyPlayer, position: Position) -> Move:
    answer = player(position)
    try:
        return Game(position, moves=[answer]).moves[0]
    except (IllegalMoveError, NotationError) as error:
        raise IllegalMoveError(f"on {position}, the player's answer is illegal: {error}") from None


def _policy_odds(policy: Policy, position: Position) -> dict[Move, float]:
    rules = position.rules
    answer = policy(planes(position, position.turn), mask(position).view(bool))
    if np.ndim(answer) == 0:
        answer = np.arange(rules.actions) == rules.action(move_of(position, answer))
    chances = np.asarray(answer, float)
    if chances.shape != (rules.actions,):
        raise TicTacToeError(f"a policy gives {rules.actions} probabilities, not {chances.shape}")
    legal = {move: float(chances[rules.action(move)]) for move in position.legal_moves}
    total = sum(legal.values())
    if not (chances.min() >= 0 and max(abs(chances.sum() - 1), abs(total - 1)) < 1e-3):
        raise TicTacToeError(f"on {position}, the legal actions do not share a probability of 1")
    return {move: chance / total for move, chance in legal.items() if chance}
