"""Naive rules and minimax on strings. They share nothing with the package."""

from functools import cache


def other(mark):
    return "O" if mark == "X" else "X"


def grid_of(position):
    return tuple(str(position).split(":")[0].split("/"))


def free(grid):
    return [(r, c) for r, row in enumerate(grid) for c, held in enumerate(row) if held == "-"]


def put(grid, cell, mark):
    r, c = cell
    return (*grid[:r], grid[r][:c] + mark + grid[r][c + 1 :], *grid[r + 1 :])


@cache
def runs(rows, columns, k):
    candidates = (
        [(r + dr * i, c + dc * i) for i in range(k)]
        for r in range(rows)
        for c in range(columns)
        for dr, dc in [(0, 1), (1, 0), (1, 1), (-1, 1)]
    )
    return [run for run in candidates if all(0 <= r < rows and c < columns for r, c in run)]


def lined_up(grid, mark, k=3):
    full = (
        run for run in runs(len(grid), len(grid[0]), k) if all(grid[r][c] == mark for r, c in run)
    )
    return {cell for run in full for cell in run}


def result(grid, k=3, misere=False):
    """X, O, "draw", or None while the game goes on."""
    for mark in "XO":
        if lined_up(grid, mark, k):
            return other(mark) if misere else mark
    return None if free(grid) else "draw"


@cache
def minimax(grid, turn, k=3, misere=False):
    """The value for `turn`, and the moves until the end (None for a draw)."""
    if ended := result(grid, k, misere):
        return (0, None) if ended == "draw" else (1 if ended == turn else -1, 0)
    replies = [minimax(put(grid, cell, turn), other(turn), k, misere) for cell in free(grid)]
    if wins := [plies for value, plies in replies if value < 0]:
        return 1, min(wins) + 1
    if any(value == 0 for value, _ in replies):
        return 0, None
    return -1, max(plies for _, plies in replies) + 1
