"""The Gymnasium environment."""

from __future__ import annotations

from typing import Any

import gymnasium

from ..engine.levels import Player, computer
from ..rules.errors import IllegalMoveError
from ..rules.names import parse_mark, start
from . import rendering
from .encoding import Array, mask, move_of, planes, planes_space

Info = dict[str, Any]


class OneAgentEnv(gymnasium.Env[Array, Any]):
    """One agent, as `side` "X", "O" or "random", against a level or any Player. X starts."""

    metadata = {"render_modes": rendering.MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: str = "3x3",
        opponent: str | Player = "random",
        side: str = "X",
        seconds: float = 1.0,
        render_mode: str | None = None,
    ) -> None:
        self._position = self._empty = start(rules)
        self._level, self._seconds = opponent if isinstance(opponent, str) else None, seconds
        self._opponent = computer(opponent) if isinstance(opponent, str) else opponent
        self._side = None if side == "random" else parse_mark(side)
        self._mark, self._over = self._empty.turn, True
        self.render_mode = rendering.check_mode(render_mode)
        self.observation_space = planes_space(self._empty.rules)
        self.action_space = gymnasium.spaces.Discrete(len(self._empty.rules.cells))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        if self._level:
            level_seed = int(self.np_random.integers(1 << 62))
            self._opponent = computer(self._level, seed=level_seed, seconds=self._seconds)
        self._mark = self._side or parse_mark("XO"[self.np_random.integers(2)])
        self._position, self._over = self._empty, False
        self._reply()
        return planes(self._position, self._mark), {"action_mask": mask(self._position)}

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        """An illegal move loses, as in the PettingZoo environment."""
        if self._over:
            raise IllegalMoveError("the game is over: call reset()")
        move, reward = move_of(self._empty.rules, action), -1
        if legal := move in self._position.legal_moves:
            self._position = self._position.play(move)
            self._reply()
            reward = self._position.outcome.value(self._mark) if self._position.outcome else 0
        self._over = not legal or bool(self._position.outcome)
        info = {"action_mask": mask(self._position)}
        return planes(self._position, self._mark), float(reward), self._over, False, info

    def action_masks(self) -> Array:
        """The legal actions, where sb3-contrib's MaskablePPO looks for them."""
        return mask(self._position).astype(bool)

    def render(self) -> Any:
        return rendering.render(self._position, self.render_mode)

    def _reply(self) -> None:
        if not self._position.outcome and self._position.turn is not self._mark:
            self._position = self._position.play(self._opponent(self._position))
        if self.render_mode == "human":
            self.render()
