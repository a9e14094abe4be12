"""Fit the weights of both kinds of ultimate: make ultimate-weights"""

import sys
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from fitting import Array, factors, first_network, fit_network, fit_ranks, learn
from self_play import Example, adopt, move_to_learn, play

from tictactoe import start
from tictactoe.engine.openings import random_opening
from tictactoe.engine.search.alphabeta import Search
from tictactoe.engine.search.ultimateboard import UltimateBoard, weights_for
from tictactoe.engine.search.ultimatepatterns import (
    BOARDS,
    MOVE_PATTERNS,
    OPTIONS,
    PATTERNS,
    PROSPECTS,
    STANDING,
    TARGET,
)

EARLY = (1000, 1000, 1500), (2000, 1500, 2500), (4000, 2000, 5000)
ROUNDS = {"ultimate": (*EARLY, (12000, 2500, 12000), (36000, 3000, 40000)), "ultimate-count": EARLY}
COUNTED = np.arange(PATTERNS) > 0


def _parts(pattern: int) -> list[tuple[object, float]]:
    """A quantity is seen as a number, and by how far it passes each of some steps."""
    if pattern < BOARDS:
        return [(pattern, 0.5)]
    first, step = (BOARDS, 24) if pattern < PROSPECTS else (PROSPECTS, 32)
    return [((first, at), (pattern - at) / 16) for at in range(first, pattern, step)]


def _mirrored(places: Array) -> Array:
    """Where each pattern goes, if both the boards and the places in them go to `places`."""
    cells = (9 * places[:, None] + places).ravel()
    of_cells = (1 + 4 * cells[:, None] + np.arange(4)).ravel()
    of_boards = (STANDING + 20 * places[:, None] + np.arange(20)).ravel()
    return np.hstack(
        [0, of_cells, TARGET + places, TARGET + 9, of_boards, range(OPTIONS, PATTERNS)]
    )


FACTORS, SQUARE = factors(map(_parts, range(PATTERNS))), np.arange(9).reshape(3, 3)
IMAGES = [
    FACTORS[_mirrored(np.rot90(square, turns).ravel())]
    for square in (SQUARE, SQUARE.T)
    for turns in range(4)
]
RANK_FACTORS = factors([(pattern, 1)] for pattern in range(MOVE_PATTERNS))


def _describe(search: Search) -> Example:
    board, listed, of_moves = search.board, np.zeros(81, bool), np.zeros((81, 3), np.int16)
    assert isinstance(board, UltimateBoard)
    for cell in board.candidates(True):
        listed[cell], of_moves[cell] = True, board.move_patterns(cell)
    patterns = np.array(board.shown(), "<u4").view("<u2").reshape(-1, 2)
    return patterns, of_moves, listed, move_to_learn(search)


def game(rules: str, packed: bytes, nodes: int, seed: str) -> list[Example]:
    position, rng = start(rules), Random(seed)
    adopt(packed, weights_for(position.rules))
    for move in random_opening(position, rng.randint(1, 8), rng):
        position = position.play(move)
    return play(position, rng, nodes, 0.85, _describe)


def fit(columns: list[Array], steps: int, rng: np.random.Generator) -> Array:
    patterns, of_moves, listed, moves, chances = columns
    network = fit_network(patterns, chances, COUNTED, IMAGES, steps, rng)
    return np.append(network, fit_ranks(of_moves, listed, moves, RANK_FACTORS, steps // 2, rng))


def main(folder: Path) -> None:
    # To begin with, only the boards and the lines of them that a side can expect matter.
    worth = np.concatenate([np.zeros(BOARDS), range(PROSPECTS - BOARDS), range(0, 16 * 256, 16)])
    first = np.append(first_network(worth), np.zeros(MOVE_PATTERNS))
    for rules, rounds in ROUNDS.items():
        weights = learn(first, rounds, partial(game, rules), fit)
        (folder / f"{rules}.bin").write_bytes(weights)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
