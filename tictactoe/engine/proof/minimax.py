"""Plain minimax over the whole game, for boards of up to nine cells."""

from __future__ import annotations

from functools import lru_cache
from math import factorial

from ...rules.position import Move, Position
from ...rules.variant import Property, Rules, completed
from ..verdict import Verdict


@lru_cache(maxsize=8)
def suits(rules: Rules) -> bool:
    lines_decide = rules.has(Property.LINE_WINS) or rules.has(Property.LINE_LOSES)
    return lines_decide and rules.has(Property.FREE_PLACEMENT)


def verdicts(position: Position) -> list[Verdict]:
    """A verdict on each legal move."""
    free = len(position.legal_moves)
    return [
        Verdict((score > 0) - (score < 0), move, free + 1 - abs(score) if score else None)
        for move, (score, _) in _merits(position).items()
    ]


def best_moves(position: Position) -> list[Move]:
    """The perfect moves with the greatest chance of beating an opponent who plays at random."""
    merits = _merits(position)
    return [move for move, merit in merits.items() if merit == max(merits.values())]


@lru_cache(maxsize=1 << 14)
def _merits(position: Position) -> dict[Move, tuple[int, int]]:
    rules, turn = position.rules, position.turn
    own, other = position.marks(turn), position.marks(turn.other)
    merits = {}
    for move in position.legal_moves:
        score, _, chance = _tree(rules).node(other, own | 1 << rules.number(move))
        merits[move] = -score, chance
    return merits


class Tree:
    """Works on bare bit sets, one of each group of mirror images, so that it takes milliseconds."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.line_loses = rules, rules.has(Property.LINE_LOSES)
        self.bits = [1 << number for number in range(len(rules.cells))]
        self.nodes: dict[tuple[int, int], tuple[int, int, int]] = {}
        self.mirrors = []  # for each symmetry, the image of every set of cells
        for images in rules.symmetries:
            table = [0]
            for image in images:
                table += [cells | 1 << image for cells in table]
            self.mirrors.append(table)

    def node(self, own: int, other: int) -> tuple[int, int, int]:
        """The mover's score, the mover's chance, and the other side's chance.

        A win scores one more than the cells it leaves free. A side's chance is that of winning
        by perfect play against random play, times the factorial of the free cells: a whole
        number, so that ties are exact.
        """
        if known := self.nodes.get((own, other)):
            return known
        free = [bit for bit in self.bits if not (own | other) & bit]
        if completed(other, self.rules.windows):
            score, certain = len(free) + 1, factorial(len(free))
            node = (score, certain, 0) if self.line_loses else (-score, 0, certain)
        elif free:
            children = [self.node(other, own | bit) for bit in free]
            score, chance = max([(-score, chance) for score, _, chance in children])
            node = score, chance * len(free), sum([child[1] for child in children])
        else:
            node = 0, 0, 0
        for mirror in self.mirrors:
            self.nodes[mirror[own], mirror[other]] = node
        return node


_tree = lru_cache(maxsize=8)(Tree)
