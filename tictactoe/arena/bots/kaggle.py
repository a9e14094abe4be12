"""Calling an agent as Kaggle's tictactoe and connectx do."""

from __future__ import annotations

import io
import pickle
import random
from collections.abc import Callable
from functools import partial
from types import FunctionType, GetSetDescriptorType, ModuleType
from typing import Any

from ...rules.position import Position
from .bot import BotError

SECONDS_SPARE = 60
# What an agent is told. --timeout is what binds.
LIMITS = dict(actTimeout=2, timeout=2, agentTimeout=60, runTimeout=1200, episodeSteps=1000)  # noqa: C408


class Struct(dict[str, Any]):
    """Agents read and write both observation.board and observation["board"]."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def player(namespace: dict[str, Any]) -> Callable[[Position], object]:
    """The agent is the last thing that the file defines and that can be called."""
    if not (agents := [value for value in namespace.values() if callable(value)]):
        raise BotError("defines no agent")
    return partial(_act, agents[-1], namespace["__file__"])


def _act(agent: Any, path: str, position: Position) -> object:
    rules, own = position.rules, 1 if position.turn is position.first else 2
    board = position.flat(own=own, other=3 - own, empty=0)
    observation = Struct(board=board, mark=own, step=position.played)
    observation["remainingOverageTime"] = SECONDS_SPARE
    configuration = Struct(LIMITS, rows=rules.rows, columns=rules.columns, inarow=rules.k)
    configuration["__raw_path__"] = path
    wanted = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
    return agent(*(observation, configuration)[:wanted])


def memory(module: ModuleType) -> object:
    """All that a file has stored, to compare with what it had before. If in doubt, it differs."""
    try:
        _Snapshot(file := io.BytesIO(), module.__name__).dump(vars(module))
    except Exception:
        return object()
    return file.getvalue()


class _Snapshot(pickle.Pickler):
    """It looks inside the file's own functions and classes, and nobody else's."""

    def __init__(self, file: io.BytesIO, name: str) -> None:
        super().__init__(file)
        self._name, self._seen = name, set[int]()
        self._shared = vars(random)["_inst"], vars(pickle)["__builtins__"]

    def persistent_id(self, thing: Any) -> object:
        kinds = FunctionType, type, ModuleType, GetSetDescriptorType
        if not (isinstance(thing, kinds) or any(thing is each for each in self._shared)):
            return None
        if id(thing) in self._seen or getattr(thing, "__module__", None) != self._name:
            return id(thing)
        self._seen.add(id(thing))
        cells = [cell.cell_contents for cell in getattr(thing, "__closure__", None) or ()]
        defaults = [getattr(thing, name, None) for name in ("__defaults__", "__kwdefaults__")]
        return [list(vars(thing).values()), cells, defaults]
