"""The PettingZoo environment."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..rules.errors import IllegalMoveError
from ..rules.names import start
from ..rules.position import Mark, Position, Rules
from . import rendering
from .encoding import Array, mask, move_of, planes, planes_space

AGENTS = {Mark.X: "player_1", Mark.O: "player_2"}
MARKS = {agent: mark for mark, agent in AGENTS.items()}


def env(rules: str | Rules = "3x3", render_mode: str | None = None) -> TwoAgentEnv:
    """Two agents in turn. On 3x3 it stands in for PettingZoo's `tictactoe_v3`."""
    return TwoAgentEnv(start(rules), render_mode)


def _arrays(position: Position, mark: Mark) -> tuple[Array, Array]:
    return planes(position, mark), mask(position)


_remembered_arrays = lru_cache(maxsize=1 << 14)(_arrays)


class TwoAgentEnv(AECEnv):  # type: ignore[misc]
    """It makes its own checks: PettingZoo's wrappers would cost more than the game."""

    metadata: ClassVar = {
        "name": "tictactoe_kit_v0",
        "render_modes": rendering.MODES,
        "render_fps": 1,
        "is_parallelizable": False,
    }

    def __init__(self, empty: Position, render_mode: str | None) -> None:
        self._empty, self.render_mode = empty, rendering.check_mode(render_mode)
        self.possible_agents = list(MARKS)
        cells = len(empty.rules.cells)
        self.action_spaces = {agent: spaces.Discrete(cells) for agent in MARKS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=planes_space(empty.rules),
                action_mask=spaces.Box(0, 1, (cells,), np.int8),
            )
            for agent in MARKS
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._position = self._empty
        self.agents, self.agent_selection = list(MARKS), AGENTS[Mark.X]
        self.rewards = dict.fromkeys(MARKS, 0)
        self._cumulative_rewards = dict.fromkeys(MARKS, 0)
        self.terminations = dict.fromkeys(MARKS, False)
        self.truncations = dict.fromkeys(MARKS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in MARKS}

    def observe(self, agent: str) -> dict[str, Array]:
        position = self._position
        rules = position.rules
        board, legal = (_remembered_arrays if rules.tiny else _arrays)(position, MARKS[agent])
        if agent != self.agent_selection:
            legal = np.zeros_like(legal)
        elif position.outcome:  # tictactoe_v3 goes on showing the free cells
            legal = 1 - (board[..., 0] | board[..., 1]).ravel()
        return {"observation": board.copy(), "action_mask": legal.copy()}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise IllegalMoveError("the game is over: call reset()")
        agent, position = self.agent_selection, self._position
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        move = move_of(position.rules, action)
        try:
            position = self._position = position.play(move)
        except IllegalMoveError:
            self.truncations = dict.fromkeys(MARKS, True)
            self._end({other: -(other == agent) for other in MARKS})
            self._deads_step_first()
            return
        self.agent_selection = AGENTS[position.turn]
        if position.outcome:
            self._end({other: position.outcome.value(mark) for other, mark in MARKS.items()})
        if self.render_mode == "human":
            self.render()

    def _end(self, rewards: dict[str, int]) -> None:
        self.rewards, self._cumulative_rewards = rewards, rewards.copy()
        self.terminations = dict.fromkeys(MARKS, True)

    def render(self) -> str | Array | None:
        return rendering.render(self._position, self.render_mode)

    def close(self) -> None:
        pass
