"""How often a review proves the turning point, at the default settings, and how long it takes."""

import os
import time
from collections import Counter
from itertools import count
from random import Random

from tictactoe import Mark, SearchLimitError, computer, solve, start
from tictactoe.coach.retrospect import LONGEST, Retrospect
from tictactoe.coach.review import Step, in_words
from tictactoe.game.history import Game
from tictactoe.system.pool import processes

GAMES = 100
PAIRS = [("medium", "easy"), ("hard", "easy"), ("hard", "medium")]
JOBS = os.cpu_count() or 1


def played(rules: str, seed: int) -> Game:
    rng, game = Random(seed), Game(start(rules))
    levels = rng.sample(PAIRS[seed % 3], 2)
    players = {mark: computer(level, seed=seed) for mark, level in zip(Mark, levels, strict=True)}
    while not game.result:
        game.play(players[game.position.turn](game.position))
    return game


def checked(step: Step) -> str:
    """What fresh searches, each as long as a whole review, say of a mistake."""
    assert step.better
    after = (step.position.play(move) for move in (step.move, step.better))
    try:
        made, better = (solve(position, seconds=LONGEST) for position in after)
    except SearchLimitError:
        return "too slow to check"
    return "confirmed" if made.value > better.value else "refuted"


def main(variants: tuple[str, ...] = ("gomoku", "ultimate", "connect4")) -> None:
    for rules in variants:
        games = (played(rules, seed) for seed in count())
        decided = (game for game in games if game.result and game.result.winner)
        exact, slowest, claims = 0, 0.0, Counter[str]()
        for number, game in zip(range(1, GAMES + 1), decided, strict=False):
            began = time.perf_counter()
            with processes(JOBS) as pool:
                found = in_words(Retrospect(game, 1.0, pool, JOBS))
            steps, point = found.moves, found.turning_point
            slowest = max(slowest, time.perf_counter() - began)
            if point and game.result and point.turn is not game.result.winner:
                exact += point.proven
            claims.update(checked(step) for step in steps if step.mistake and step.proven)
            if number % 10 == 0:
                print(
                    f"{rules}, {number} games: {exact} turning points proven; "
                    f"proven mistakes: {dict(claims)}; slowest {slowest:.1f} s",
                    flush=True,
                )
