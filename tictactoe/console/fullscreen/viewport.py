"""The part of the board that fits the window, and the mouse over it."""

from __future__ import annotations

from prompt_toolkit.application import get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import UIContent, UIControl
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from .board import GUTTER, Board, Line, Spot, spots
from .keys import click
from .state import State

AROUND = 6  # lines for the title, the status, the legend and the keys
WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


def scrolled(offset: int, at: int, margin: int, room: int, size: int) -> int:
    """The nearest offset that shows `at` with a margin on each side, and wastes no room."""
    margin = min(margin, (room - 1) // 2)
    offset = min(max(offset, at + margin + 1 - room), at - margin)
    return max(0, min(offset, size - room))


class Viewport(UIControl):
    """Not a window's own scrolling, which would carry off the names of rows and columns."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._top = self._left = 0
        self._shown: list[Line] = []

    def create_content(self, width: int, height: int) -> UIContent:
        # Not `height`, or the board would change its size whenever a message took another line.
        room = get_app().output.get_size().rows - AROUND
        board = Board(self._state, width, room)
        heading, *body = board.lines
        y, x = board.find_cursor()
        cells = [spot.cell for spot in body[y][GUTTER:]]
        rows, columns = max(1, height - 1), max(1, width - GUTTER - 1)
        top = self._top = scrolled(self._top, y, board.cell_height, rows, len(body))
        self._left = scrolled(self._left, x, board.cell_width, columns, len(cells))
        # Cut between cells where there is room, since half of column 13 would read as 3.
        cuts = [
            at
            for at in range(self._left, self._left + columns + 1)
            if at in (0, x) or at >= len(cells) or cells[at - 1] != cells[at]
        ]
        left, right = cuts[0], cuts[-1]
        # A click beyond the text counts as one on its edge, so the edges are kept blank.
        lines = [
            [*line[:GUTTER], *line[GUTTER:][left:right], Spot(" ")]
            for line in [heading, *body[top : top + rows], []]
        ]
        above = max(0, min((room - len(board.lines)) // 2, height - len(board.lines)))
        beside = max(0, (width - GUTTER - len(body[0])) // 2)
        shown = self._shown = [spots(" ")] * above + [spots(" " * beside) + line for line in lines]
        return UIContent(
            lambda number: [(spot.style, spot.char) for spot in shown[number]],
            line_count=len(shown),
            cursor_position=Point(beside + GUTTER + x - left, above + 1 + y - top),
        )

    def is_focusable(self) -> bool:
        return True

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        kind, (x, y) = mouse_event.event_type, mouse_event.position
        if kind in WHEEL:
            self._state.step(WHEEL[kind], 0)
        elif kind is MouseEventType.MOUSE_DOWN and mouse_event.button is MouseButton.LEFT:
            cell = self._shown[y][x].cell if x < len(self._shown[y]) else None
            if cell:
                click(self._state, cell)
