"""Games that the search plays against itself, as examples to learn from."""

import math
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from tictactoe import Position, SearchLimitError
from tictactoe.engine.budget import Budget
from tictactoe.engine.search.alphabeta import Search
from tictactoe.engine.search.board import PROVEN, SCALE, Board
from tictactoe.engine.search.lookahead import board_for
from tictactoe.engine.search.transpositions import Table
from tictactoe.engine.search.weights import Weights

EXPLORING = 0.1  # the share of moves that are not the best: a search mostly meets such positions
Example = tuple[Any, ...]


def think(board: Board, nodes: int, table: Table) -> Search:
    """For a number of nodes and not of seconds, so that every machine plays the same."""

    def count(_: int) -> None:
        if search.nodes >= nodes:
            raise SearchLimitError

    search = Search(board, Budget(None, progress=count), table)
    search.deepen()
    return search


def move_to_learn(search: Search) -> int:
    """The best, or -1 where all lose."""
    return search.move if search.score > -PROVEN // 2 else -1


def play(
    position: Position,
    rng: Random,
    nodes: int,
    foresight: float,
    describe: Callable[[Search], Example | None],
) -> list[Example]:
    """Each position that has a description, with the chance that its mover wins.

    `foresight` is the lambda of TD(lambda): how much of that chance comes from later in the game.
    """
    table, steps, new_board = Table(1 << 15), [], board_for(position.rules)
    while not position.outcome:
        board = new_board(position, rng)
        if not (moves := board.candidates(True)):
            break
        search = think(board, nodes if len(moves) > 1 else nodes // 8, table)
        example, chosen, exploring = describe(search), search.move, False
        if rng.random() < EXPLORING and len(moves) > 1:
            exploring, chosen = True, moves[min(int(rng.expovariate(1 / 5)), len(moves) - 1)]
        steps.append((example, 1 / (1 + math.exp(-search.score / SCALE)), exploring))
        if search.score > PROVEN and not example:
            break
        position = position.play(board.cells[chosen])
    examples, later = [], None
    for example, chance, exploring in reversed(steps):
        if later is not None and not exploring and 0.001 < chance < 0.999:
            chance += foresight * (1 - later - chance)
        later = chance
        examples += [(*example, np.float32(chance))] if example else []
    return examples


def adopt(packed: bytes, weights: Weights) -> None:
    """Write over the loaded weights: the search reads these very arrays."""
    numbers = np.frombuffer(packed, "<i2")
    for part in weights:
        np.asarray(part)[:], numbers = numbers[: len(part)], numbers[len(part) :]
