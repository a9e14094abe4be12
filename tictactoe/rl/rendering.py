"""The render modes that both environments share."""

from __future__ import annotations

import numpy as np

from ..notation.picture import draw
from ..rules.errors import NotationError
from ..rules.position import Mark, Position
from ..rules.variant import Rules
from ..system.text import quoted
from .encoding import Array

MODES = ["ansi", "human", "rgb_array"]
Size = tuple[int, int]  # height and width, in pixels
TALLEST = 4096
SCALED = 86, 99  # the size of connect_four_v3's picture at a screen_scaling of 1
PAPER, LINE, INK, GLOW = (247, 244, 238), (214, 208, 196), (89, 97, 107), (245, 221, 140)
COLOURS = {Mark.X: (194, 58, 31), Mark.O: (8, 114, 128)}


def check_mode(mode: str | None) -> str | None:
    if mode not in (None, *MODES):
        raise NotationError(f"unknown render mode {quoted(mode)}: try {', '.join(MODES)}")
    return mode


def picture_size(rules: Rules, height: int | None, scaling: int | None) -> Size | None:
    """From PettingZoo's `screen_height` or `screen_scaling`."""
    if scaling is not None:
        if height is not None or (rules.rows, rules.columns) != (6, 7):
            raise NotationError("screen_scaling is for 6x7 boards, in place of screen_height")
        _check_range("screen_scaling", scaling, TALLEST // SCALED[0])
        return SCALED[0] * scaling, SCALED[1] * scaling
    if height is not None:
        _check_range("screen_height", height, TALLEST)
        return height, max(height * rules.columns // rules.rows, 1)
    return None


def _check_range(name: str, number: object, most: int) -> None:
    if not isinstance(number, (int, np.integer)) or not 0 < number <= most:
        raise NotationError(f"{name} is a whole number from 1 to {most}, not {quoted(number)}")


def render(position: Position, mode: str | None, size: Size | None = None) -> str | Array | None:
    if mode == "human":
        print(draw(position), end="\n\n")
    if mode == "rgb_array":
        return _image(position, size)
    return draw(position) if mode == "ansi" else None


def _image(position: Position, size: Size | None) -> Array:
    rules = position.rules
    side = max(16, 192 // max(rules.rows, rules.columns) * 2)
    side = max(size[0] // rules.rows, 2) if size else side
    y, x = np.meshgrid(*[abs(np.linspace(-1, 1, side))] * 2)
    shapes = {
        Mark.X: (abs(x - y) < 0.17) & (x + y < 1.15),
        Mark.O: abs(np.hypot(x, y) - 0.55) < 0.12,
    }
    image = np.full((rules.rows * side, rules.columns * side, 3), PAPER, np.uint8)
    lit = rules.lit(position)
    for row, col in rules.cells:
        if mark := position[row, col]:
            tile = image[row * side : (row + 1) * side, col * side : (col + 1) * side]
            tile[:] = GLOW if (row, col) in lit else PAPER
            leaving = (row, col) in rules.leaving(position)
            tile[shapes[mark]] = np.mean([COLOURS[mark], PAPER], 0) if leaving else COLOURS[mark]
    image[side::side] = image[:, side::side] = LINE
    if step := rules.block * side:
        image[step::step] = image[:, step::step] = INK
    if step := rules.layer_width * side:
        image = np.insert(image, np.arange(step, image.shape[1], step).repeat(side // 2), INK, 1)
    if not size:
        return image
    # Cells are whole pixels wide, so stretch them by what is left over.
    down, across = (np.arange(n) * old // n for n, old in zip(size, image.shape, strict=False))
    return image[down][:, across]
