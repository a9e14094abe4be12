"""Positions drawn as text."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from .names import CLASSIC
from .position import Move, Position

Paint = Callable[[Move, str], str]


def draw(
    position: Position,
    last: Move | None = None,
    labels: Mapping[Move, str] | None = None,
    paint: Paint = lambda cell, text: text,
) -> str:
    """The board, with `labels` on free cells, and each mark passed through `paint`.

    The `last` move is put in brackets, except on the plain board, whose picture is fixed.
    """
    rules = position.rules
    return _boxes(position, None if rules == CLASSIC else last, labels, paint)


def _boxes(
    position: Position, last: Move | None, labels: Mapping[Move, str] | None, paint: Paint
) -> str:
    rules = position.rules
    width = max([3, *map(len, (labels or {}).values())])

    def box(cell: Move) -> str:
        if mark := position[cell]:
            text = f"[{mark.lower()}]" if cell == last else mark.lower()
            return paint(cell, text.center(width))
        return (str(cell) if labels is None else labels.get(cell, "")).center(width)

    rule = "-" * ((width + 3) * rules.columns + 1)
    lines = [rule]
    for row in range(rules.rows):
        boxes = (box(Move(row, col)) for col in range(rules.columns))
        lines += ["| " + " | ".join(boxes) + " | ", rule]
    return "\n".join(lines)
