"""Four in a row in a cube, whose four layers lie side by side: 4 rows and 16 columns."""

from collections.abc import Iterator
from itertools import product

from ..variant import Rules

SIDE = 4
RISING, FALLING = range(SIDE), range(SIDE)[::-1]


class Qubic(Rules):
    games = {"4x4x4": (SIDE, SIDE * SIDE, SIDE)}
    aliases = {"qubic": "4x4x4", "3d": "4x4x4"}
    summary = (
        "The four boards are the layers of a cube. Four in a straight line wins, within a layer "
        "or through all four."
    )
    layer_width = SIDE

    def runs(self) -> Iterator[list[int]]:
        """Along a line, each coordinate rises, falls or stays, and not all of them stay."""
        courses = [RISING, FALLING, *([at] * SIDE for at in RISING)]
        for rows, layers, cols in product(courses, repeat=3):
            places = zip(rows, layers, cols, strict=True)
            run = [row * self.columns + layer * SIDE + col for row, layer, col in places]
            if run[0] < run[-1]:  # and not the same line backwards
                yield run
