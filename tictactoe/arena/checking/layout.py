"""Where a game draws its cells, learnt by comparing its screens after different first moves.

No style of board is assumed. A mark is whatever moves about from one screen to the next, and the
board's frame is whatever stays put around it.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations, islice, product
from typing import NamedTuple

from ...notation.symbols import plain
from ...rules.position import Mark

Screen = list[str]
Grid = tuple[str, ...]  # what the nine cells show
Places = tuple[tuple[int, int], ...]  # of each cell: its line, and its piece of that line
Cut = Callable[[str], list[str]]
WIDEST_GAP = 8  # lines from one row to the next
MOST_TRIED = 300  # layouts for one mark


def _by_column(line: str) -> list[str]:
    return [char.strip() for char in line]


def _at_bars(line: str) -> list[str]:
    """Or at commas or colons, where there is no bar."""
    cells = re.split("([|\u2502\u2503\u2551])", line)
    return [cell.strip(" '\"[]") for cell in (cells if cells[1:] else re.split("([,:])", line))]


def _at_spaces(line: str) -> list[str]:
    return re.findall(r"[^][\s|,'\"]+", line)


CUTS = _by_column, _at_bars, _at_spaces  # the later ones are for cells whose width varies


class Layout(NamedTuple):
    cut: Cut
    places: Places
    frame: tuple[tuple[str, ...], ...]  # the other pieces, up to the last cell

    def grids(self, screen: Screen) -> Iterator[tuple[int, Grid]]:
        """Each with its first line, from the bottom up, since a heading can look like a row."""
        pieces = [self.cut(line) for line in screen]
        for top in range(len(screen) - len(self.frame), -1, -1):
            frame, grid = _apart(pieces[top : top + len(self.frame)], self.places)
            if frame == self.frame:
                yield top, grid


class Sight(NamedTuple):
    """All that it takes to read one game's boards."""

    layout: Layout
    empties: set[str]
    marks: dict[str, Mark]

    def spans(self, screen: Screen) -> list[tuple[slice, str]]:
        """Every board, in order: its lines, and its cells as nine of X, O and "-"."""
        found: list[tuple[slice, str]] = []
        numbered, below = len(self.empties) > 6, len(screen)
        for top, grid in self.layout.grids(screen):
            unknown = set(grid) - self.empties - set(self.marks)
            end = top + len(self.layout.frame)
            if end <= below and all(numbered and each.isdigit() for each in unknown):
                found.insert(0, (slice(top, end), "".join(self.marks.get(c, "-") for c in grid)))
                below = top
        return found

    def read(self, screen: Screen) -> tuple[list[str], list[str]]:
        """The boards, and the lines that are no part of one."""
        spans, rest = self.spans(screen), screen.copy()
        for lines, _ in reversed(spans):
            del rest[lines]
        return [board for _, board in spans], rest

    def learn(self, symbol: str) -> None:
        """The first mark that is neither an X nor an O is taken for X."""
        free = [mark for mark in Mark if mark not in self.marks.values()]
        if free and symbol not in self.empties and symbol not in self.marks:
            like = {"x": Mark.X, "o": Mark.O, "0": Mark.O}.get(plain(symbol))
            self.marks[symbol] = like if like in free else free[0]

    def symbol(self, mark: Mark) -> str:
        return next((symbol for symbol, each in self.marks.items() if each is mark), mark)


def sights(screens: list[Screen]) -> Iterator[Sight]:
    """The ways to read these screens in which a mark visits nearly every cell."""
    for cut in CUTS:
        for symbol, columns in _wandering(screens, cut).items():
            for layout, sample in islice(
                _layouts(screens, cut, symbol, sorted(columns)), MOST_TRIED
            ):
                grids = [grid for each in screens for grid in _boards(layout, each, symbol, sample)]
                if sight := _sight(layout, grids, symbol):
                    yield sight


def differ(one: Screen, other: Screen) -> bool:
    """Whether a mark may have moved: the lines that differ are more than an echo of the keys."""
    return len({re.sub(r"\w*\d\w*", "#", line) for line in set(one) ^ set(other)}) > 1


def _kind(piece: str) -> str:
    """X and O are one, as a game may toss for who starts."""
    return "x" if len(piece) == 1 and plain(piece) in ("x", "o") else piece


def _wandering(screens: list[Screen], cut: Cut) -> dict[str, set[int]]:
    """The pieces that come and go, and how far along a line."""
    counts = [
        Counter((_kind(piece), x) for line in screen for x, piece in enumerate(cut(line)) if piece)
        for screen in screens
    ]
    usual = {place: Counter(each[place] for each in counts) for count in counts for place in count}
    columns = defaultdict(set)
    for (piece, x), numbers in usual.items():
        # Not on one screen alone, which may be an error's.
        if len(screens) - max(numbers.values()) > 1 or (piece == "x" and len(numbers) > 1):
            columns[piece].add(x)
    return {piece: columns[piece] for piece in sorted(columns, key=lambda each: each != "x")}


def _layouts(
    screens: list[Screen], cut: Cut, symbol: str, columns: list[int]
) -> Iterator[tuple[Layout, Grid]]:
    """Each that puts a cell where the symbol stands on some screen, and what it reads there."""
    if len(columns) > 12:
        return
    shapes = [tuple((0, x) for x in xs) for xs in combinations(columns, 9)]  # all on one line
    for gap, xs in product(range(1, WIDEST_GAP + 1), combinations(columns, 3)):
        if cut is not _by_column or abs(xs[0] + xs[2] - 2 * xs[1]) < 3:
            shapes.append(tuple(product((0, gap, 2 * gap), xs)))
    tried = set()
    for screen in screens[:3]:
        pieces = [cut(line) for line in screen]
        spots = {(y, x) for y, row in enumerate(pieces) for x in columns if _holds(row, x, symbol)}
        for places in shapes:
            for top in sorted({y - down for y, x in spots for down, at in places if at == x}):
                layout, grid = _anchored(cut, pieces, top, places)
                kinds = list(map(_kind, grid))
                # With no frame, one layout fits at several heights, and its pieces tell them apart.
                if 0 < kinds.count(symbol) <= 3 and (key := (layout, *sorted(kinds))) not in tried:
                    tried.add(key)
                    yield layout, grid


def _holds(row: list[str], x: int, symbol: str) -> bool:
    return x < len(row) and _kind(row[x]) == symbol


def _anchored(cut: Cut, pieces: list[list[str]], top: int, places: Places) -> tuple[Layout, Grid]:
    """A board that is all blanks is known by the line above it. The grid is () if it is cut off."""
    if top < 0 or top + places[-1][0] >= len(pieces):
        return Layout(cut, places, ()), ()
    frame, grid = _apart(pieces[top : top + places[-1][0] + 1], places)
    if "" in grid and not any(map(any, frame)):
        return _anchored(cut, pieces, top - 1, tuple((y + 1, x) for y, x in places))
    return Layout(cut, places, frame), grid


def _apart(pieces: list[list[str]], places: Places) -> tuple[tuple[tuple[str, ...], ...], Grid]:
    """The frame and the cells."""
    width = places[-1][1] + 1
    rows = [(line + [""] * width)[:width] for line in pieces]
    grid = tuple(rows[y][x] for y, x in places)
    for y, x in places:
        rows[y][x] = ""
    return tuple(map(tuple, rows)), grid


def _boards(layout: Layout, screen: Screen, symbol: str, sample: Grid) -> list[Grid]:
    """The grid on a screen that is most like the sample, and any with a computer's answer too."""
    grids = [grid for _, grid in layout.grids(screen) if symbol in map(_kind, grid)]
    closest = min(grids, key=lambda grid: _changes(grid, sample), default=sample)
    return [each for each in grids if _changes(each, closest) < 2 and _changes(each, sample) < 7]


def _changes(one: Grid, other: Grid) -> int:
    return sum(a != b for a, b in zip(one, other, strict=True))


def _sight(layout: Layout, grids: list[Grid], symbol: str) -> Sight | None:
    """A mark shows in different cells, but never thrice at once. The rest are empty cells."""
    cells = defaultdict(set)
    for grid in grids:
        for at, piece in enumerate(grid):
            cells[piece].add(at)
    rare = [piece for piece in cells if piece and all(grid.count(piece) < 3 for grid in grids)]
    marks = [piece for piece in rare if len(cells[piece]) > 1 or _kind(piece) == "x"]
    visited = {at for piece in marks if _kind(piece) == symbol for at in cells[piece]}
    empties = set(cells) - set(marks)
    # Empty cells are alike, or labelled. Underscores may give way to blanks in the last row.
    alike = len(empties) == 1 or (len(empties) == 2 and not any(map(str.isalnum, empties)))
    if len(visited) < 7 or len(marks) > 2 or not (alike or len(empties) > 6):
        return None
    sight = Sight(layout, empties, {})
    for piece in sorted(marks, key=lambda each: (_kind(each) != "x", _kind(each) != symbol)):
        sight.learn(piece)
    return sight
