"""The openings of a match: random, balanced by the search, or read from a file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from random import Random

from ...engine.openings import balanced_opening, random_opening
from ...game.history import Game
from ...game.record import COMMENT, play_line
from ...notation.cells import Cells
from ...notation.moves import tidy
from ...rules.errors import NotationError
from ...rules.names import start
from ...rules.phrases import Phrase
from ...rules.position import Move, Position
from ...rules.variant import Rules
from ...system.pool import in_order
from ...system.text import quoted

Book = Sequence[Sequence[Move]]
BALANCED = "balanced"
LENGTHS = 3, 4, 5, 6  # of balanced openings in turn, so that neither side always moves next
EFFORT = 5  # the search for one takes the time of this many moves


def opening(openings: int | Book, empty: Position, seed: int, pair: int) -> Sequence[Move]:
    """The first moves of a pair of games. A number asks for that many random ones."""
    if isinstance(openings, int):
        return random_opening(empty, openings, Random(f"{seed} opening {pair}"))
    return openings[pair % len(openings)]


def balanced_book(
    empty: Position, games: int, seed: int, seconds: float, executor: Executor | None
) -> Iterator[list[Move]]:
    """An opening for each pair of games."""
    return in_order(executor, partial(_balanced, empty, seed, seconds), range((games + 1) // 2))


def _balanced(empty: Position, seed: int, seconds: float, pair: int) -> list[Move]:
    length = min(LENGTHS[pair % len(LENGTHS)], len(empty.rules.cells) // 3)
    return balanced_opening(empty, length, EFFORT * seconds, Random(f"{seed} opening {pair}"))


def read_book(text: str, rules: Rules, convention: str) -> Book:
    """A list of moves on each line. Negative numbers show that they count from the centre."""
    text = tidy(text).replace('"', "").replace("\N{MINUS SIGN}", "-")
    lines = [
        (number, line)
        for number, line in enumerate(map(str.strip, text.splitlines()), 1)
        if line.strip(",;") and not re.match(COMMENT, line)
    ]
    if not lines:
        raise NotationError("it holds no opening")
    if any(re.search(r"(?<!\w)-\d", line) for _, line in lines):
        lines = [(number, _from_centre(number, line, rules)) for number, line in lines]
        convention = "rowcol"
    elif _could_be_gomocups([line for _, line in lines], Cells(rules, convention)):
        raise NotationError("these could count from the centre: write row,col row,col")
    book, empty = [], start(rules)
    for number, line in lines:
        try:
            play_line(game := Game(empty), line, convention, advise=True)
        except NotationError as error:
            raise NotationError(Phrase("line {}: {}", number, error.words)) from None
        if game.result:
            raise NotationError(f"line {number}: the game is over after these moves")
        book.append(game.moves)
    return book


def _could_be_gomocups(lines: list[str], cells: Cells) -> bool:
    """Its files put the same separator between the pairs as within them."""
    if cells.numbered:  # 5,1,9,3 is four cells, so only Gomocup's own spacing is in doubt
        return all(re.fullmatch(r"\d+,\d+(, \d+,\d+)+", line) for line in lines)
    only_numbers = all(re.fullmatch(r"[\d\s,;]+", line) for line in lines)
    return only_numbers and any(re.match(r"\d+ *([,;]) *\d+ *\1 *\d", line) for line in lines)


def _from_centre(number: int, line: str, rules: Rules) -> str:
    """Gomocup's openings are pairs of x,y."""
    words = re.findall(r"[^\s,;]+", line)
    if len(words) % 2 or not all(re.fullmatch(r"-?\d{1,3}", word) for word in words):
        raise NotationError(f"line {number}: {quoted(line)} is not pairs of x,y from the centre")
    pairs = zip(map(int, words[::2]), map(int, words[1::2]), strict=True)
    moves = [Move(rules.rows // 2 + y, rules.columns // 2 + x) for x, y in pairs]
    if not all(0 <= row < rules.rows and 0 <= col < rules.columns for row, col in moves):
        raise NotationError(f"line {number}: the opening does not fit on the board of {rules.name}")
    return " ".join(map(str, moves))
