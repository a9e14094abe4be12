"""How the lower levels move in a game too large to solve, much as a person does.

Some cells near the marks catch the eye. They are weighed at a glance, and `hard` reads on from the
best few. An ending within the horizon is seen sharply, and all else is blurred by whim.
"""

from __future__ import annotations

import math
from contextlib import suppress
from functools import partial
from heapq import nlargest
from random import Random

from ...rules.errors import SearchLimitError
from ...rules.position import Move, Position
from ...rules.variant import Property
from ..budget import Budget
from ..threats import safe_moves, threats, winning_moves
from .alphabeta import Search
from .board import PROVEN, SCALE, WIN, Board
from .foulboard import FoulBoard
from .lineboard import LineBoard
from .lookahead import board_for, new_table

NOTICED, READ = 30, 7  # how many moves are weighed, and how many of those are searched
PULL = 1.3  # towards the marks, in standard deviations of whim for each cell of distance
# For each horizon: the plies searched, the blur of k in a row's evaluation, and that of any other,
# where a loss is -1 and a win 1. They are set so that benchmarks/levels.py finds even steps.
SIGHT = {1: (0, 1.4, 8.0), 2: (0, 0.75, 2.0), 4: (0, 0.75, 0.25), 6: (1, 1.0, 0.25)}


def glance(position: Position, horizon: int, budget: Budget, rng: Random) -> Move:
    kind = board_for(position.rules)
    board = kind(position, rng)
    search = Search(board, budget, new_table(position, budget))
    depth, line_blur, other_blur = SIGHT[horizon]
    blur = line_blur if kind in (LineBoard, FoulBoard) else other_blur
    whims = {
        move: rng.gauss(0, 1) - PULL * distance
        for move, distance in _distances(position, _choices(position, board, horizon)).items()
    }

    def appeal(plies: int, move: Move) -> tuple[int, float]:
        score, _ = search.try_move(board.cells.index(move), plies)
        in_sight = abs(score) > PROVEN and WIN - abs(score) <= position.played + horizon
        return score if in_sight else 0, math.tanh(score / (2 * SCALE)) + blur * whims[move]

    moves = nlargest(NOTICED, whims, key=whims.__getitem__)
    with suppress(SearchLimitError):
        moves = nlargest(READ, moves, key=partial(appeal, 0))
        if depth:
            return max(moves, key=partial(appeal, depth))
    return moves[0]


def _choices(position: Position, board: Board, horizon: int) -> list[Move]:
    """The moves that take a win or meet a threat in plain sight, however little time there is."""
    if wins := winning_moves(position):
        return wins
    moves = list(position.legal_moves)
    if horizon > 1:  # facing two threats, a person still blocks one
        moves = safe_moves(position) or threats(position) or moves
    if horizon > 2:  # it answers an open three, or makes its own a four
        urgent = {board.cells[cell] for cell in board.candidates(True)}
        moves = [move for move in moves if move in urgent] or moves
    return moves


def _distances(position: Position, moves: list[Move]) -> dict[Move, float]:
    """From the nearest mark. On an empty board the centre draws the eye, and more strongly."""
    rules = position.rules
    if not rules.flat and rules.has(Property.PLAIN):
        return {move: _distance_by_lines(position, move) for move in moves}
    if marks := rules.cells_in(position.x | position.o):
        return {move: min(math.dist(move, mark) for mark in marks) for move in moves}
    centre = (rules.rows - 1) / 2, (rules.columns - 1) / 2
    return {move: math.dist(move, centre) ** 2 for move in moves}


def _distance_by_lines(position: Position, move: Move) -> float:
    """Where the drawing says nothing, a cell is near the marks that share a line with it."""
    windows = position.rules.windows_through[position.rules.number(move)]
    if not (taken := position.x | position.o):
        return -len(windows)
    return 1 if any(window & taken for window in windows) else 2
