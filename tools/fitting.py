"""Fitting a network from nothing, by rounds of self-play."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, softmax
from self_play import Example

from tictactoe.engine.search.weights import HIDDEN, UNIT

Array = NDArray[Any]
Game = Callable[[bytes, int, str], list[Example]]  # from the weights, the nodes a move and a seed
RANK_UNIT = 64 / np.log(2)


def factors(parts_of: Iterable[Iterable[tuple[object, float]]]) -> Any:
    """Each pattern as a sum of parts, so that a rare one learns from those like it."""
    numbers: dict[object, int] = {}
    rows, columns, shares = [], [], []
    for row, parts in enumerate(parts_of):
        for part, share in parts:
            rows.append(row)
            columns.append(numbers.setdefault(part, len(numbers)))
            shares.append(share)
    return sparse.csr_array((shares, (rows, columns)), (row + 1, len(numbers)), np.float32)


class Adam:
    """With a weight decay, and a rate that falls to 0."""

    def __init__(self, weights: list[Array], steps: int, rate: float) -> None:
        self.steps, self.rate, self.step = steps, rate, 0
        self.state = [(each, np.zeros_like(each), np.zeros_like(each)) for each in weights]

    def descend(self, *gradients: Array) -> None:
        self.step += 1
        rate = self.rate * min(self.step / 50, 1 - self.step / self.steps)
        for (weights, mean, square), gradient in zip(self.state, gradients, strict=True):
            gradient = gradient + 0.2 / self.steps * weights
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights -= rate * mean / (np.sqrt(square / (1 - 0.99**self.step)) + 1e-5)


def _histograms(patterns: Array, counted: Array) -> Any:
    """How many cells have each pattern."""
    rows, cells = np.nonzero(counted[patterns])
    ones = np.ones(len(rows), np.float32)
    return sparse.csr_array((ones, (rows, patterns[rows, cells])), (len(patterns), len(counted)))


def fit_network(
    patterns: Array, chances: Array, counted: Array, images: list[Any], steps: int, rng: Any
) -> Array:
    """By the cross-entropy of the chance to win.

    `patterns` has the mover's and the waiter's for each position and cell. `images` has the
    patterns' factors, once for each mirror image that a position should be seen in.
    """
    mover, waiter = (_histograms(patterns[..., side], counted) for side in (0, 1))
    parts = rng.normal(0, 0.002, (images[0].shape[1], 2 * HIDDEN)).astype(np.float32)
    bias, tempo = np.full(HIDDEN, 0.5, np.float32), np.zeros(1, np.float32)
    output = np.resize(np.array([0.3, -0.3], np.float32), HIDDEN)
    adam = Adam([parts, bias, output, tempo], steps, 0.004)
    for step in range(steps):
        batch, image = rng.integers(len(chances), size=2048), images[step % len(images)]
        rows, own, other = image @ parts, mover[batch], waiter[batch]
        hidden = np.maximum(own @ rows[:, :HIDDEN] + other @ rows[:, HIDDEN:] + bias, 0)
        error = (expit((hidden * output).sum(1) + tempo) - chances[batch]) / len(batch)
        back = np.outer(error, output) * (hidden > 0)
        by_part = image.T @ np.hstack([own.T @ back, other.T @ back])
        adam.descend(by_part, back.sum(0), (hidden.T * error).sum(1), error.sum(keepdims=True))
    rows = images[0] @ parts * counted[:, None]
    return UNIT * np.concatenate([rows.ravel(), bias, output, tempo])


def fit_ranks(
    patterns: Array, listed: Array, moves: Array, parts: Any, steps: int, rng: Any
) -> Array:
    """By the cross-entropy of the best move, in a softmax of the listed cells.

    `patterns` has those whose ranks add up, for each position and cell, and `parts` their factors.
    A move of -1 teaches nothing.
    """
    weights, known = np.zeros(parts.shape[1], np.float32), np.flatnonzero(moves >= 0)
    adam = Adam([weights], steps, 0.01)
    for _ in range(steps):
        batch = rng.choice(known, 512)
        seen = patterns[batch]
        error = softmax(np.where(listed[batch], (parts @ weights)[seen].sum(2), -1e9), axis=1)
        error[np.arange(len(batch)), moves[batch]] -= 1
        by_pattern = np.bincount(seen.ravel(), error.repeat(seen.shape[2]), parts.shape[0])
        adam.descend(parts.T @ (by_pattern / len(batch)).astype(np.float32))
    return np.asarray(RANK_UNIT * (parts @ weights))


def first_network(worth: Array) -> Array:
    """A beginner's: the worth of its own patterns, less that of the other side's."""
    rows, head = np.zeros((len(worth), 2 * HIDDEN)), np.zeros(2 * HIDDEN + 1)
    rows[:, 0] = rows[:, HIDDEN + 1] = worth
    head[HIDDEN : HIDDEN + 2] = UNIT, -UNIT
    return np.concatenate([rows.ravel(), head])


def _packed(weights: Array) -> bytes:
    return weights.round().astype("<i2").tobytes()


def _play(game: Game, weights: bytes, nodes: int, seeds: list[str]) -> list[Array]:
    examples = (example for seed in seeds for example in game(weights, nodes, seed))
    return [np.array(column) for column in zip(*examples, strict=True)]


def learn(
    weights: Array, rounds: Sequence[tuple[int, int, int]], game: Game, fit: Callable[..., Array]
) -> bytes:
    """A round has its games, nodes a move and steps of descent. It learns from the last three."""
    rng, played = np.random.default_rng(0), []
    for number, (games, nodes, steps) in enumerate(rounds, 1):
        seeds = [[f"{number} {n}" for n in range(at, at + 100)] for at in range(0, games, 100)]
        with ProcessPoolExecutor() as pool:
            played.append(list(pool.map(partial(_play, game, _packed(weights), nodes), seeds)))
        recent = (part for each in played[-3:] for part in each)
        columns = [np.concatenate(column) for column in zip(*recent, strict=True)]
        weights = fit(columns, steps, rng)
        print(f"Round {number} of {len(rounds)}: {len(columns[0]):,} positions", flush=True)
    return _packed(weights)
