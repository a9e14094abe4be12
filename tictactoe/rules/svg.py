"""A position as a picture, for notebooks. A cell is one unit wide, and centred on (col, row)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .grid import Move

if TYPE_CHECKING:
    from .position import Position

PAPER, LINE, INK, GLOW = "#f7f4ee", "#d6d0c4", "#59616b", "#f5dd8c"
COLOURS = {"X": "#c23a1f", "O": "#087280"}
SHAPES = {"X": '<path d="M-.27-.27l.54.54m0-.54l-.54.54"/>', "O": '<circle r=".29"/>'}
FORBIDDEN = "!"  # on every board
GAP = 0.5  # between layers


def svg(position: Position, last: Move | None = None) -> str:
    """With the rows and columns numbered, the last move lit, and any line struck through.

    A small board that is won takes its winner's colour, and dots show where play may go on.
    Layers stand apart, each above its name.
    """
    rules = position.rules
    rows, columns = rules.rows, rules.columns
    across = rules.layer_width or columns
    xs = [col + col // across * GAP for col in range(columns)]
    width, height = xs[-1] + 2, rows + 1 + GAP * (across < columns)
    pixels = min(max(360 // max(rows, across * 3 if across < columns else columns), 20), 56)
    parts = [f'<rect x="-1.2" y="-1.2" width="{width:g}" height="{height:g}" fill="{PAPER}"/>']
    for (row, col), owner in rules.won_blocks(position).items():
        side = rules.block
        area = f'x="{col * side - 0.5}" y="{row * side - 0.5}" width="{side}" height="{side}"'
        parts.append(f'<rect {area} fill="{COLOURS[owner]}" opacity=".2"/>')
    if last:
        parts.append(f'<path d="M{xs[last.col] - 0.5} {last.row - 0.5}h1v1h-1z" fill="{GLOW}"/>')
    for step, colour in (1, LINE), (rules.block or rows * columns, INK):
        for left in (x - 0.5 for x in xs[::across]):
            path = [f"M{left} {row - 0.5}h{across}" for row in [*range(0, rows, step), rows]]
            path += [f"M{left + col} -.5v{rows}" for col in [*range(0, across, step), across]]
            parts.append(f'<path d="{"".join(path)}" stroke="{colour}" stroke-width=".04"/>')
    labels = [(x, -0.7, str(col)) for col, x in enumerate(xs)]
    labels += [(-0.85, row + 0.12, str(row)) for row in range(rows)]
    for cell in rules.cells[:columns:across] if rules.layer_width else ():
        labels.append((xs[cell.col] + (across - 1) / 2, rows, f"Layer {rules.layer(cell)}"))
    parts += [f'<text x="{x:g}" y="{y}" fill="{INK}">{text}</text>' for x, y, text in labels]
    for row, col in rules.forbidden(position):
        style = f'font-size=".9" font-weight="bold" fill="{INK}"'
        parts.append(f'<text x="{xs[col]:g}" y="{row + 0.32}" {style}>{FORBIDDEN}</text>')
    for row, col in rules.lit(position):
        box = f"M{xs[col] - 0.45} {row - 0.45}h.9v.9h-.9z"
        parts.append(f'<path d="{box}" fill="{GLOW}" stroke="{INK}" stroke-width=".08"/>')
    for cell in rules.cells_in(position.x, position.o):
        mark, opacity = str(position[cell]), 0.4 if cell in rules.leaving(position) else 1
        place = f'transform="translate({xs[cell.col]:g} {cell.row})" opacity="{opacity}"'
        parts.append(f'<g {place} stroke="{COLOURS[mark]}">{SHAPES[mark]}</g>')
    for row, col in position.legal_moves if rules.block else ():
        parts.append(f'<circle cx="{col}" cy="{row}" r=".08" fill="{INK}"/>')
    for a, b in rules.strokes(position) if position.outcome else ():
        parts.append(f'<line x1="{a.col}" y1="{a.row}" x2="{b.col}" y2="{b.row}" stroke="{INK}"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1.2 -1.2 {width:g} {height:g}" '
        f'width="{pixels * width:g}" height="{pixels * height:g}" fill="none" '
        f'stroke-width=".11" stroke-linecap="round" font-family="sans-serif" text-anchor="middle" '
        f'font-size="{11 / pixels:.2f}"><title>{position}</title>{"".join(parts)}</svg>'
    )
