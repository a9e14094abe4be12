"""Positions drawn as text."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ..rules.names import CLASSIC
from ..rules.position import Move, Position
from ..rules.svg import FORBIDDEN
from .cells import Cells
from .cells import has_boxes as has_boxes

Paint = Callable[[Move, str], str]
WIDEST = 25  # columns that have room for brackets round every mark


def picture(position: Position) -> str:
    """The board as text, with x, o and row,col."""
    return draw(position)


def draw(
    position: Position,
    last: Move | None = None,
    labels: Mapping[Move, str] | None = None,
    paint: Paint = lambda cell, text: text,
    convention: str | None = "rowcol",
) -> str:
    """The board, with `labels` on free cells, and each mark passed through `paint`.

    The `last` move is put in brackets, except on the plain board, whose picture is fixed.
    A mark that is about to leave is put in parentheses, and a line that is hard to see in stars.
    """
    rules, cells = position.rules, Cells(position.rules, convention)
    brackets = dict.fromkeys(rules.leaving(position), "()")
    if rules.columns <= WIDEST:
        brackets |= dict.fromkeys(rules.lit(position), "**")
    if last and rules != CLASSIC:
        brackets[last] = "[]"
    thin = min(rules.rows, rules.columns) < 3  # names on its edges could be read as its cells
    headed = cells.by_column and not thin
    boxed = has_boxes(rules) and bool(labels or not headed)
    if labels is None and (boxed or not cells.on_edges):
        shown = position.legal_moves if rules.block else rules.cells
        labels = {cell: cells.name(cell) for cell in shown}
    labels = {**(labels or {}), **dict.fromkeys(rules.forbidden(position), FORBIDDEN)}
    if boxed:
        lines = _boxes(position, brackets, labels, paint)
        return "\n".join(_headed(lines, cells) if headed else lines)
    return _dots(position, brackets, labels, paint, cells)


def _boxes(
    position: Position, brackets: Mapping[Move, str], labels: Mapping[Move, str], paint: Paint
) -> list[str]:
    rules, lit = position.rules, position.rules.lit(position)
    width = max([3, *map(len, labels.values())])

    def box(cell: Move) -> str:
        if mark := position[cell]:
            return paint(
                cell,
                (mark if cell in lit else mark.lower())
                .join(brackets.get(cell, "  "))
                .center(width),
            )
        return labels.get(cell, "").center(width)

    rule = "-" * ((width + 3) * rules.columns + 1)
    lines = [rule]
    for row in range(rules.rows):
        boxes = (box(Move(row, col)) for col in range(rules.columns))
        lines += ["| " + " | ".join(boxes) + " | ", rule]
    return lines


def _headed(boxes: list[str], cells: Cells) -> list[str]:
    """The boxes, with the names of their columns above and of their rows beside."""
    columns = range(cells.rules.columns)
    heading = "".join(cells.column(col).center(len(boxes[0]) // len(columns)) for col in columns)
    rows = (cells.row(at // 2) if at % 2 and not cells.numbered else "" for at in range(len(boxes)))
    return [f"    {heading.rstrip()}", *map("{:>2} {}".format, rows, boxes)]


def _dots(
    position: Position,
    brackets: Mapping[Move, str],
    labels: Mapping[Move, str],
    paint: Paint,
    cells: Cells,
) -> str:
    rules, playable = position.rules, set(position.legal_moves)
    step = max(
        [3 if rules.columns <= WIDEST else 2, *(len(label) + 1 for label in labels.values())]
    )
    side, lit = rules.block or rules.layer_width or rules.columns, rules.lit(position)
    bands = [range(at, at + side) for at in range(0, rules.columns, side)]
    bar = "|" if rules.block else ""
    between = "   " if rules.layer_width else bar

    def stretch(row: int, columns: range) -> str:
        text, closing = "", " "
        for cell in (Move(row, col) for col in columns):
            if mark := position[cell]:
                opening, after = tuple(brackets.get(cell, "  "))
                gap = closing.ljust(step - 1)
                text += gap[:-1] + opening if cell in brackets else gap
                text, closing = (
                    text + paint(cell, str(mark) if cell in lit else mark.lower()),
                    after,
                )
            else:
                closed = rules.block and cell not in playable and not position.outcome
                text += closing + labels.get(cell, " " if closed else ".").rjust(step - 1)
                closing = " "
        return text + closing

    def heading(part: slice) -> str:
        names = [cells.column(col).rjust(2)[part].rjust(step) for col in range(rules.columns)]
        gap = " " * (len(between) + 1)
        return "  " + " " * len(bar) + gap.join("".join(names[c] for c in band) for band in bands)

    lines = [
        ("" if cells.numbered else cells.row(row)).rjust(2 - len(bar)).ljust(2)
        + bar
        + "".join(stretch(row, band) + between for band in bands)
        for row in range(rules.rows)
    ]
    if rules.block:
        lines = _ruled(position, lines, "  +" + ("-" * (step * side + 1) + "+") * len(bands))
    parts = [slice(2)] if step > 2 else [slice(1), slice(1, 2)]  # tens above units
    heads = [heading(part) for part in parts] if cells.on_edges else []
    if cells.convention == "letters" and rules.rows > 10 and step > 2:
        lines += heads  # the top of a tall board soon scrolls away
    if rules.layer_width:
        titles = (f"Layer {rules.layer(Move(0, band.start))}" for band in bands)
        heads.insert(0, "  " + between.join(title.center(step * side + 1) for title in titles))
    return "\n".join(line.rstrip() for line in heads + lines)


def _ruled(position: Position, rows: list[str], rule: str) -> list[str]:
    """The rows with a rule between small boards, and a map of those boards beside them."""
    side = position.rules.block
    lines = [f"{rule}    Boards (* is open)"]
    for at in range(0, len(rows), side):
        lines += [*rows[at : at + side], rule]
    states = dict.fromkeys(position.rules.open_blocks(position), "*")
    states |= position.rules.won_blocks(position)
    boards = range(len(rows) // side)
    for row in boards:
        lines[1 + row] += "    " + " ".join(states.get(Move(row, col), "-") for col in boards)
    return lines
