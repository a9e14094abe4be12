"""The count of a thread's nodes, which it reports to the budget now and then."""

from __future__ import annotations

from ...budget import Budget


class TurnOverError(Exception):
    """The nodes of a turn are spent."""


class Meter:
    def __init__(self, budget: Budget, stride: int) -> None:
        self.budget, self.stride, self.nodes = budget, stride, 0
        self.last = 0  # the count at which a turn is over, if there are turns

    def turn(self, nodes: int) -> Meter:
        """A block that is abandoned after so many nodes."""
        self.last = self.nodes + nodes
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, *_: object) -> bool:
        self.last = 0
        return kind is TurnOverError

    def tick(self) -> int:
        self.nodes += 1
        return self._spend() if self.nodes % self.stride == 0 else 0

    def _spend(self) -> int:
        self.budget.spend(self.stride)
        if 0 < self.last < self.nodes:
            raise TurnOverError
        return 0  # without the interpreter lock, only a result can show that nothing was raised
