"""Learn tic-tac-toe by tabular self-play, grade the agent exactly, and audit it.

Run it from the repository's root: python3 -m examples.self_play [PLOT.png]
It needs the extra `rl`.
"""

import sys
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from tqdm import trange

from tictactoe.arena import audit
from tictactoe.rl import Batch, as_player, ground_truth

Array = NDArray[Any]
GAMES, STEPS, EXPLORATION, DISCOUNT = 1024, 1500, 0.7, 0.9

q = np.zeros((3**9, 9))  # for each board and action, the mover's expected reward


def states(observations: Array) -> Any:
    """Boards as numbers in base 3."""
    return (observations @ [1, 2]).reshape(-1, 9) @ 3 ** np.arange(9)


def scores(observations: Array, masks: Array) -> Array:
    return np.where(masks, q[states(observations)], -np.inf)


def policy(observation: Array, mask: Array) -> int:
    return int(scores(observation, mask).argmax())


def train() -> list[float]:
    """Q-learning. Returns the share of positions played perfectly, every ten steps."""
    batch, rng, truth, shares = Batch(GAMES, seed=0), np.random.default_rng(0), ground_truth(), []
    playable = truth.masks.any(axis=1)
    for step in trange(STEPS, disable=None):
        if step % 10 == 0:
            chosen = scores(truth.observations, truth.masks).argmax(axis=1)
            shares.append(truth.best[playable, chosen[playable]].mean())
        seen = batch.observations()
        greedy = scores(seen, batch.masks()).argmax(axis=1)
        actions = np.where(rng.random(GAMES) < EXPLORATION, batch.random_actions(), greedy)
        rewards, done = batch.step(actions)
        reply = scores(batch.observations(), batch.masks()).max(axis=1)
        q[states(seen), actions] = np.where(done, rewards, -DISCOUNT * reply)
    return shares


def main(plot: str = "self_play.png") -> None:
    shares = 100 * np.array(train())
    figure = Figure(figsize=(6, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.plot(np.arange(len(shares)) * 10 * GAMES / 1000, shares, color="#087280")
    axes.set(xlabel="Thousands of moves of self-play", ylabel="Positions played perfectly (%)")
    axes.grid(alpha=0.3)
    figure.savefig(plot, dpi=120)
    print(f"It plays {shares[-1]:.1f}% of positions perfectly. The plot is in {plot}.")
    print(audit(as_player(policy)))


if __name__ == "__main__":
    main(*sys.argv[1:2])
