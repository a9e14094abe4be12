"""Fit the weights of k in a row, on gomoku: make weights"""

import sys
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
from fitting import Array, factors, first_network, fit_network, fit_ranks, learn
from scipy import sparse
from self_play import Example, adopt, move_to_learn, play, think

from tictactoe import Position, start
from tictactoe.engine.openings import random_opening
from tictactoe.engine.search import weights
from tictactoe.engine.search.alphabeta import Search
from tictactoe.engine.search.board import SCALE
from tictactoe.engine.search.lineboard import LineBoard
from tictactoe.engine.search.patterns import BLOCKED, OPEN_ONE, PATTERNS, tables, threat
from tictactoe.engine.search.transpositions import Table
from tictactoe.engine.search.weights import SITUATIONS

EMPTY = start("gomoku")
CELLS = EMPTY.rules.cells
NUMBERS = np.array(tables()[0], np.int16)
LOPSIDED = 0.15  # the share of lopsided openings that are played: their games teach little
ROUNDS = (
    (1000, 500, 400),
    (2000, 1000, 800),
    (5000, 1500, 2000),
    (14000, 2000, 5000),
    (26000, 2500, 16000),
)
# A cell with no mark near it adds nothing to the network, so that any size of board will do.
# One that is blocked in two ways counts: such cells tell that the game is heading for a draw.
COUNTED = np.array([max(p, default=0) > OPEN_ONE or p.count(BLOCKED) > 1 for p in PATTERNS])
FACTORS = factors(
    [(part, 1) for part in (*combinations(p, 1), p[2:], p[1:], p, threat(p)) if p] for p in PATTERNS
)
# A pattern's rank, for the mover or the waiter, has one share for all situations and one for each.
SHARES = np.hstack([np.tile(np.eye(2), (SITUATIONS, 1)), np.eye(2 * SITUATIONS)])
RANK_FACTORS = sparse.kron(SHARES.astype(np.float32), FACTORS, "csr")


def _describe(search: Search) -> Example | None:
    board = search.board
    assert isinstance(board, LineBoard)
    if not board.quiet():
        return None
    listed = np.zeros(len(CELLS), bool)
    listed[board.candidates(True)] = True
    numbers = NUMBERS[np.asarray(board.shapes).view("<u2")].reshape(-1, 2)
    return numbers, listed, board.situation(), move_to_learn(search)


def _opening(rng: Random) -> Position:
    while True:
        position = EMPTY
        for move in random_opening(EMPTY, rng.randint(1, 7), rng, rng.choice(CELLS)):
            position = position.play(move)
        score = think(LineBoard(position, rng), 100, Table(256)).score
        if abs(score) < SCALE or rng.random() < LOPSIDED:
            return position


def game(packed: bytes, nodes: int, seed: str) -> list[Example]:
    adopt(packed, weights.load())
    return play(_opening(rng := Random(seed)), rng, nodes, 0.7, _describe)


def fit(columns: list[Array], steps: int, rng: np.random.Generator) -> Array:
    patterns, listed, situations, moves, chances = columns
    network = fit_network(patterns, chances, COUNTED, [FACTORS], steps, rng)
    first = len(PATTERNS) * (2 * situations[:, None, None] + np.arange(2))
    of_moves = patterns + first.astype(np.int16)
    return np.append(network, fit_ranks(of_moves, listed, moves, RANK_FACTORS, steps // 2, rng))


def main(folder: Path) -> None:
    # To begin with, the more marks a cell would line up, the better.
    worth = np.array([sum(max(shape - OPEN_ONE, 0) ** 1.5 for shape in p) for p in PATTERNS])
    first = np.concatenate([first_network(3 * worth), np.tile(12 * worth, 2 * SITUATIONS)])
    (folder / "weights.bin").write_bytes(learn(first, ROUNDS, game, fit))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
