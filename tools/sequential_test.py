"""Is a changed engine stronger? Plays pairs of games until the evidence decides.

python tools/sequential_test.py gomoku 0.05 gomocup:{new,old}/bin/pbrain-tictactoe

Give both through the protocol, which keeps back a tenth of the time.
"""

import sys
from statistics import fmean, variance

from tictactoe.arena import match

GAIN = 0.535  # the score of an engine that is 25 Elo stronger
BOUND = 2.2  # of the log-likelihood ratio, for errors of 10% each way


def log_likelihood_ratio(scores: list[float]) -> float:
    """Of GAIN against no gain, if the pairs' scores are normally distributed."""
    spread = variance(scores) + 1e-4
    return len(scores) * (GAIN - 0.5) * (2 * fmean(scores) - 0.5 - GAIN) / (2 * spread)


def main(rules: str, seconds: str, new: str, old: str) -> None:
    scores: list[float] = []
    while len(scores) < 30 or abs(log_likelihood_ratio(scores)) < BOUND:
        pair = match(new, old, 2, rules=rules, openings="balanced", seconds=float(seconds))
        scores.append(pair.score)
    verdict = "A gain" if log_likelihood_ratio(scores) > 0 else "No gain"
    print(f"{verdict}: {fmean(scores):.1%} in {2 * len(scores)} games")


if __name__ == "__main__":
    main(*sys.argv[1:])
