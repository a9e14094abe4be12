"""Elo ratings that fit all the games at once: Bradley-Terry, with a draw as half a win."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

ELO = 400 / math.log(10)  # for one unit of the natural logarithm of the odds
# Before any game, a rating is taken to be 0 give or take this. It keeps a perfect score finite.
PRIOR = 1000 / ELO

Matrix = Sequence[Sequence[float]]


class Rating(NamedTuple):
    elo: float  # above the average of the field
    margin: float  # half of the 95% interval


def ratings(points: Matrix) -> list[Rating]:
    """The likeliest ratings, by Newton's method. `points[a][b]` is what a scored against b."""
    strengths = [0.0] * len(points)
    while True:
        slope, curvature = _derivatives(points, strengths)
        covariance = _inverse(curvature)
        steps = [sum(c * s for c, s in zip(row, slope, strict=True)) for row in covariance]
        if (longest := max(map(abs, steps), default=0)) < 1e-6:
            break
        # Far from the answer a full step can overshoot.
        strengths = [s + step / max(longest, 1) for s, step in zip(strengths, steps, strict=True)]
    # No game tells where the whole field stands, so that part of the doubt is left out.
    variances = [row[a] - PRIOR**2 / len(points) for a, row in enumerate(covariance)]
    return [
        Rating(strength * ELO, 1.96 * math.sqrt(max(variance, 0)) * ELO)
        for strength, variance in zip(strengths, variances, strict=True)
    ]


def _derivatives(points: Matrix, strengths: list[float]) -> tuple[list[float], Matrix]:
    """Of the logarithm of the posterior: the first, and the second with its sign turned."""
    slope = [-strength / PRIOR**2 for strength in strengths]
    curvature = [[0.0] * len(points) for _ in points]
    for a, row in enumerate(curvature):
        for b in range(len(points)):
            games = points[a][b] + points[b][a]
            expected = 1 / (1 + math.exp(strengths[b] - strengths[a]))
            slope[a] += points[a][b] - games * expected
            row[b] = -games * expected * (1 - expected)
        row[a] = 1 / PRIOR**2 - sum(row)
    return slope, curvature


def _inverse(matrix: Matrix) -> Matrix:
    """Gauss-Jordan in place. The matrix is positive definite, so no rows need swapping.

    Not NumPy's, since a tournament needs no extra. The diagonal alone will not do: where a field
    splits into strong and weak, it gives intervals several times too narrow.
    """
    rows = [list(row) for row in matrix]
    for at in range(len(rows)):
        pivot, rows[at][at] = rows[at][at], 1.0
        lead = rows[at] = [value / pivot for value in rows[at]]
        for row in rows:
            if row is not lead:
                factor, row[at] = row[at], 0.0
                row[:] = [value - factor * led for value, led in zip(row, lead, strict=True)]
    return rows
