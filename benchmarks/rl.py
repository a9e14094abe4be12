"""Batches against pgx and OpenSpiel, and the PettingZoo loop against tictactoe_v3. One core."""

import os
import random
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # before JAX counts the cores

import jax  # noqa: E402
import jax.numpy as jnp  # noqa: E402
import numpy as np  # noqa: E402
import pgx  # noqa: E402
import pyspiel  # noqa: E402
from pettingzoo.classic import tictactoe_v3  # noqa: E402

from tictactoe import rl  # noqa: E402

SIZES = [1024, 4096, 16384, 65536]


def rate(work: Callable[[], int]) -> float:
    """Units of work a second: the best of three spells, after a warm-up."""
    work()
    rates = []
    for _ in range(3):
        began, units = time.perf_counter(), 0
        while (spent := time.perf_counter() - began) < 0.5:
            units += work()
        rates.append(units / spent)
    return max(rates)


def our_games(batch: rl.Batch, observe: bool = False) -> int:
    finished = 0
    for _ in range(len(batch.rules.cells)):
        if observe:
            batch.observations()
        finished += int(np.count_nonzero(batch.step(batch.random_actions())[1]))
    return finished


def pgx_games(size: int, observe: bool) -> Callable[[], int]:
    game = pgx.make("tic_tac_toe")

    def step(carry: Any) -> Any:
        state, key, seen = carry
        key, subkey = jax.random.split(key)
        counts = state.legal_action_mask.cumsum(axis=1)
        draws = jax.random.uniform(subkey, (size, 1)) * counts[:, -1:]
        seen = seen ^ state.observation if observe else seen  # or XLA would optimise it away
        return jax.vmap(game.step)(state, (counts <= draws).sum(axis=1)), key, seen

    def play(key: Any) -> Any:
        state = jax.vmap(game.init)(jax.random.split(key, size))
        carry = state, key, jnp.zeros_like(state.observation)
        state, _, seen = jax.lax.while_loop(lambda c: ~c[0].terminated.all(), step, carry)
        return state.terminated.sum(), seen

    compiled = jax.jit(play)
    return lambda: int(compiled(jax.random.key(random.getrandbits(30)))[0])


def agent_loop(env: Any) -> int:
    env.reset()
    steps = 0
    for _ in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        legal = observation["action_mask"].nonzero()[0]
        env.step(None if terminated or truncated else int(legal[random.randrange(len(legal))]))
        steps += 1
    return steps


def openspiel_game(game: Any) -> int:
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    return 1


def report(work: str, ours: float, peer: float) -> None:
    print(f"{work}: {ours:,.0f}/s against {peer:,.0f}/s: {ours / peer:.1f}x", flush=True)


def main() -> None:
    for observe in False, True:
        ours = max(rate(partial(our_games, rl.Batch(size), observe)) for size in SIZES)
        peer = max(rate(pgx_games(size, observe)) for size in SIZES)
        report(f"3x3 games{' with observations' * observe}, pgx", ours, peer)
    ours, peer = (rate(partial(agent_loop, env)) for env in (rl.env(), tictactoe_v3.env()))
    report("agent_iter steps, tictactoe_v3", ours, peer)
    for rules, name in ("gomoku", "gomoku"), ("ultimate", "ultimate_tic_tac_toe"):
        ours = max(rate(partial(our_games, rl.Batch(size, rules))) for size in SIZES[:3])
        report(
            f"{rules} games, OpenSpiel",
            ours,
            rate(partial(openspiel_game, pyspiel.load_game(name))),
        )
    for size in 10_000, 100_000, 1_000_000:
        speed = rate(partial(our_games, rl.Batch(size)))
        tracemalloc.start()
        our_games(rl.Batch(size))
        memory = tracemalloc.get_traced_memory()[1] / size
        tracemalloc.stop()
        print(f"a batch of {size:,}: {1e9 / speed:.0f} ns and {memory:.0f} bytes a game")
