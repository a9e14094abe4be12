"""The ways to rearrange a board's cells that take every line to a line."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from .grid import Grid, image

# A solver is right with any number of them, so the search stops where it would get slow.
MOST_CELLS, MOST_STEPS, MOST_FOUND = 128, 2_000_000, 200


def flips(grid: Grid, sideways: bool, upside_down: bool, diagonally: bool) -> list[list[int]]:
    """Those flips and turns of the rectangle that keep the lines. The first changes nothing."""
    rows, columns = grid.rows, grid.columns
    found = [
        [abs(bottom - row) * columns + abs(right - col) for row, col in grid.cells]
        for bottom in ((0, rows - 1) if upside_down else (0,))
        for right in ((0, columns - 1) if sideways else (0,))
    ]
    if diagonally and rows == columns:
        found += [[flip[col * rows + row] for row, col in grid.cells] for flip in found]
    return found if grid.flat else [each for each in found if _keeps_lines(grid, each)]


def automorphisms(grid: Grid) -> list[list[int]]:
    """The flips, and then others: a torus slides, and a cube turns inside out."""
    plain = flips(grid, True, True, True)
    if grid.flat or len(grid.cells) > MOST_CELLS:
        return plain
    others = islice(filter(partial(_keeps_lines, grid), _candidates(grid)), MOST_FOUND)
    return list(map(list, dict.fromkeys(map(tuple, [*plain, *others]))))


def _keeps_lines(grid: Grid, images: list[int]) -> bool:
    lines = set(grid.windows)
    return all(image(line, images) in lines for line in lines)


def _candidates(grid: Grid) -> Iterator[list[int]]:
    """Rearrangements after which any two cells share as many lines as they did."""
    cells = range(len(grid.cells))
    through = [set(windows) for windows in grid.windows_through]
    shared = [[len(a & b) for b in through] for a in through]
    steps = MOST_STEPS

    def complete(choices: list[list[int]]) -> Iterator[list[int]]:
        """`choices` has, for each cell, where it may still go."""
        nonlocal steps
        if not (undecided := [cell for cell in cells if len(choices[cell]) > 1]):
            if len(set(images := [place for [place] in choices])) == len(cells):
                yield images
            return
        cell = min(undecided, key=lambda cell: len(choices[cell]))
        for to in choices[cell]:
            if (steps := steps - sum(map(len, choices))) < 0:
                return
            left = [
                [at for at in places if at != to and shared[to][at] == count]
                for places, count in zip(choices, shared[cell], strict=True)
            ]
            left[cell] = [to]
            if all(left):
                yield from complete(left)

    return complete([[b for b in cells if shared[a][a] == shared[b][b]] for a in cells])
