"""Wins in one and threats, for any rules. Each is found by playing it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..rules.grid import Move
from ..rules.position import Mark, Position
from ..rules.variant import Property, Rules


def gaps(position: Position, mark: Mark, size: int) -> set[int]:
    """The sets of `size` free cells that would fill a window for `mark`."""
    own, other = position.marks(mark), position.marks(mark.other)
    lacking = (window & ~own for window in position.rules.windows if not window & other)
    return {cells for cells in lacking if cells.bit_count() == size}


def wins(position: Position, move: Move) -> bool:
    outcome = position.play(move).outcome
    return outcome is not None and outcome.winner is position.turn


def _needs_a_full_window(rules: Rules) -> bool:
    lines_win = rules.has(Property.LINE_WINS) or rules.has(Property.EXACT_LINE_WINS)
    return lines_win and rules.has(Property.MARKS_STAY)


def _could_win(position: Position, mark: Mark) -> Sequence[Move]:
    """Every cell where `mark` might win, now or after the other side's move."""
    rules = position.rules
    if _needs_a_full_window(rules):
        return rules.cells_in(*gaps(position, mark, 1))
    return () if rules.has(Property.LINE_LOSES) else rules.cells


def _wins_among(position: Position, cells: Sequence[Move]) -> list[Move]:
    return [move for move in cells if move in position.legal_moves and wins(position, move)]


def winning_moves(position: Position) -> list[Move]:
    return _wins_among(position, _could_win(position, position.turn))


@lru_cache(maxsize=16)
def punishments(position: Position) -> dict[Move, list[Move]]:
    """For each legal move, the replies that would win at once."""
    cells, moves = _could_win(position, position.turn.other), position.legal_moves
    return {move: _wins_among(position.play(move), cells) if cells else [] for move in moves}


def threats(position: Position) -> list[Move]:
    """The cells that the side to move could take, and where the other side would win."""
    replies = {reply for each in punishments(position).values() for reply in each}
    return [move for move in position.legal_moves if move in replies]


def is_safe(position: Position, move: Move) -> bool:
    """Whether the move neither loses at once nor lets the other side win at once."""
    after = position.play(move)
    return after.outcome.value(position.turn) >= 0 if after.outcome else not winning_moves(after)


def safe_moves(position: Position) -> list[Move]:
    if not _needs_a_full_window(position.rules):  # a move might lose by itself
        return [move for move in position.legal_moves if is_safe(position, move)]
    return [move for move, replies in punishments(position).items() if not replies]


class OpenRow(NamedTuple):
    """Two marks short of k, where one more would threaten to win at both ends."""

    marks: tuple[Move, ...]
    blocks: tuple[Move, ...]  # any one of these stops that


def open_rows(position: Position, mark: Mark) -> list[OpenRow]:
    """Gomoku's open threes, and their like for any k above three."""
    rules = position.rules
    if rules.k < 4 or not rules.flat or rules.bars_cells or not _needs_a_full_window(rules):
        return []
    own = position.marks(mark)
    blocks: dict[int, int] = {}
    playable = sum(1 << rules.number(move) for move in position.legal_moves)
    for span, first, last in rules.spans:
        free, grown = span & ~own, own | span ^ first ^ last
        if free.bit_count() == 3 and free & playable == free and free & first and free & last:
            ends = (rules.lines(grown | end, [span ^ first ^ last | end]) for end in (first, last))
            if all(ends):
                blocks[span & own] = blocks.get(span & own, free) & free
    return [OpenRow(rules.cells_in(marks), rules.cells_in(blocks[marks])) for marks in blocks]
