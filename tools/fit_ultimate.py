"""Fit the weights of both kinds of ultimate: make ultimate-weights"""

import sys
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from fitting import Array, factors, first_network, fit_network, learn
from self_play import Example, adopt, play

from tictactoe import start
from tictactoe.engine.openings import random_opening
from tictactoe.engine.search.alphabeta import Search
from tictactoe.engine.search.ultimateboard import UltimateBoard, weights_for
from tictactoe.engine.search.ultimatepatterns import BOARDS, PATTERNS, PROSPECTS, TARGET

ROUNDS = {
    "ultimate": ((1000, 1000, 1500), (2000, 1500, 2500), (4000, 2000, 4000), (10000, 3000, 10000)),
    "ultimate-count": ((1000, 1000, 1500), (2000, 1500, 2500), (4000, 2000, 5000)),
}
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
    return np.concatenate([[0], of_cells, TARGET + places, range(TARGET + 9, PATTERNS)])


FACTORS, SQUARE = factors(map(_parts, range(PATTERNS))), np.arange(9).reshape(3, 3)
IMAGES = [
    FACTORS[_mirrored(np.rot90(square, turns).ravel())]
    for square in (SQUARE, SQUARE.T)
    for turns in range(4)
]


def _describe(search: Search) -> Example:
    assert isinstance(search.board, UltimateBoard)
    return (np.array(search.board.shown(), "<u4").view("<u2").reshape(-1, 2),)


def game(rules: str, packed: bytes, nodes: int, seed: str) -> list[Example]:
    position, rng = start(rules), Random(seed)
    adopt(packed, weights_for(position.rules))
    for move in random_opening(position, rng.randint(1, 8), rng):
        position = position.play(move)
    return play(position, rng, nodes, 0.85, _describe)


def fit(columns: list[Array], steps: int, rng: np.random.Generator) -> Array:
    patterns, chances = columns
    return fit_network(patterns, chances, COUNTED, IMAGES, steps, rng)


def main(folder: Path) -> None:
    # To begin with, only the boards and the lines of them that a side can expect matter.
    worth = np.concatenate([np.zeros(BOARDS), range(PROSPECTS - BOARDS), range(0, 16 * 256, 16)])
    for rules, rounds in ROUNDS.items():
        weights = learn(first_network(worth), rounds, partial(game, rules), fit)
        (folder / f"{rules}.bin").write_bytes(weights)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
