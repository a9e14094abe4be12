"""A tablebase of a whole small game, by retrograde analysis. It needs no property of the rules.

Results spread backwards from the finished positions, nearest first. What they never reach is a
draw, be it by a full board or by going round in a cycle.
"""

from __future__ import annotations

from collections import deque
from functools import lru_cache

from ...rules.grid import image
from ...rules.position import Mark, Position
from ...rules.variant import Rules
from ..budget import Budget
from ..verdict import Verdict

DRAW = Verdict(0, None, None)
Key = tuple[int, int, Mark, object]


def key(position: Position) -> Key:
    return position.x, position.o, position.turn, position.state


def look_up(position: Position, budget: Budget) -> Verdict:
    """The value and the distance to the end, with no move. The first call solves the game."""
    rules, table = position.rules, _tablebase(position.rules)
    if key(position) not in table:
        table |= solve_all(rules, [position, *(rules.position(0, 0, m) for m in Mark)], budget)
    return table[key(position)]


@lru_cache(maxsize=4)
def _tablebase(rules: Rules) -> dict[Key, Verdict]:
    return {}


def solve_all(rules: Rules, roots: list[Position], budget: Budget) -> dict[Key, Verdict]:
    """Every position that can follow from the roots."""
    mirrors = [  # for each symmetry, the image of every cell and of every set of cells
        (images, [image(cells, images) for cells in range(rules.everywhere + 1)])
        for images in rules.symmetries
    ]
    positions: list[Position] = []  # one of each group of mirror images
    numbers: dict[Key, int] = {}
    parents: list[list[int]] = []

    def number_of(position: Position) -> int:
        x, o, turn, state = own = key(position)
        if own not in numbers:
            for images, sets in mirrors:
                twin = sets[x], sets[o], turn, rules.mirrored(state, images)
                numbers[twin] = len(positions)
            positions.append(position)
            parents.append([])
        return numbers[own]

    for root in roots:
        number_of(root)
    for number, position in enumerate(positions):  # the list grows as it is read
        budget.spend(1)
        for move in position.legal_moves:
            parents[number_of(position.play(move))].append(number)

    verdicts = [Verdict.final(position) or DRAW for position in positions]
    escapes = [len(position.legal_moves) for position in positions]
    decided = deque(number for number, verdict in enumerate(verdicts) if verdict.value)
    while decided:
        value, _, plies = verdicts[child := decided.popleft()]
        for parent in parents[child]:
            escapes[parent] -= 1
            if not verdicts[parent].value and (value < 0 or escapes[parent] == 0):
                verdicts[parent] = Verdict(-value, None, (plies or 0) + 1)
                decided.append(parent)
    return {each: verdicts[number] for each, number in numbers.items()}
