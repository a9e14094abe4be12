"""Reading a board as people paste it, by six rules.

1. What surrounds the board is dropped: quotes, comment signs, the code before a list, and prose
   above and below. Prose between the rows is an error. (`wrapping.unquoted`, `wrapping.body`)
2. A line or a first column that counts 1 2 3 or a b c may be labels. (`wrapping.unlabelled`)
3. The rest is cut into cells in every way that fits: as lists, at bars, at commas, at spaces, or
   by column. Each is a reading, and may or may not show where the board ends. (`layouts.readings`)
4. A reading has even rows, one pair of marks, and one kind of empty cell. (`symbols.marks_of`)
5. It has the size of the rules. With no rules it is 3x3, or else shows its edges. (`_fitting`)
6. The readings that are left must agree, or the text is refused. (`read_grid`)
"""

from __future__ import annotations

import re
from contextlib import suppress

from ..rules.errors import NotationError
from ..rules.names import parse_mark, parse_rules
from ..rules.phrases import Phrase, Setting
from ..rules.position import Mark, Position, X
from ..rules.registry import VARIANTS
from ..rules.svg import FORBIDDEN
from ..rules.variant import Rules
from ..system.text import quoted
from .layouts import cropped, readings
from .symbols import Grid, Tokens, marks_of, plain
from .wrapping import body, unquoted

LONGEST_TEXT = 20_000
# Up to four of :key=value, where a long list is no value but the board itself, or a bare :key.
SUFFIXES = r"((?::\s*[a-z]+\s*=(?!\s*\[[^:/]{8})[^:]*|(?<=[-.xo_]):[a-z]+\s*){1,4})$"
TO_MOVE = r"\b({0})\W{{1,4}}(?:to move|to play|s turn|s move|input)|(?:turn|to move): *({0})\b"
SIDES = {"X": "x|red", "O": "o|yellow"}


def parse_position(text: str, rules: str | Rules | None = None, *, first: str = "X") -> Position:
    """Read a board. Raises NotationError if it is unreadable or no game can reach it.

    >>> print(parse_position("xo. .x. ..."))
    XO-/-X-/---
    """
    if not isinstance(text, str):
        raise NotationError(f"a board is text, such as 'XO-/-X-/---', not {quoted(text)}")
    if len(text) > LONGEST_TEXT:
        raise NotationError(f"a board is text of at most {LONGEST_TEXT:,} characters")
    if re.search(r"\s{300}", text := plain(text)):
        raise NotationError("a board has at most 300 spaces in a row")
    game, starter, state = None if rules is None else parse_rules(rules), parse_mark(first), None
    if not game and re.search("layer 1 +layer 2", text):
        game = parse_rules(next(name for v in VARIANTS if v.layer_width for name in v.games))
    board, *suffixes = re.split(SUFFIXES, unquoted(text))
    for suffix in "".join(suffixes).split(":")[1:]:
        key, _, value = (part.strip() for part in suffix.partition("="))
        if key == "first":
            starter = parse_mark(value)
        else:
            game = _rules_with(key, game)
            state = game.read_state(value)
    rows = read_grid(_unmarked(board, game), game, starter)
    flat, size = "".join(rows), f"{len(rows)}x{len(rows[0])}"
    x, o = _bits(flat)
    game = game or parse_rules(size)
    if state and game.can_repeat:  # the counts do not tell whose turn it is, but the state does
        return game.reached(x, o, starter, state)
    turn = _turn(x.bit_count(), o.bit_count(), starter, text)
    try:
        return game.reached(x, o, turn, state)
    except NotationError as error:
        cause = error.words
    with suppress(NotationError):
        if x.bit_count() == o.bit_count() and game.reached(x, o, turn.other, state):
            hint = Setting("first", turn.other)
            cause = Phrase("{}; if {} started, try {}", cause, turn.other, hint)
    raise NotationError(cause)


def trusted_position(text: str, rules: Rules | None, *, first: str) -> Position:
    """A board that we wrote, without the search for a game that reaches it, which can be long."""
    own = re.fullmatch("([-XO]+)(?::first=([XO]))?", text.replace("/", ""))
    if not own or not rules or rules.state_key or len(own[1]) != len(rules.cells):
        return parse_position(text, rules, first=first)
    x, o = _bits(own[1])
    return rules.position(x, o, _turn(x.bit_count(), o.bit_count(), Mark(own[2] or first), ""))


def _unmarked(board: str, rules: Rules | None) -> str:
    """Less the signs that our picture of these rules adds."""
    if rules and rules.bars_cells:
        board = re.sub(rf"(?<![^\s\]]){FORBIDDEN}(?![^\s[])", ".", board)
    if rules and not rules.flat and "\n" in board and " " in board:
        board = re.sub(r"\*([xo])\*", r" \1 ", board)
    return board


def _bits(flat: str) -> list[int]:
    return [sum(1 << at for at, held in enumerate(flat) if held == mark) for mark in Mark]


def read_grid(text: str, rules: Rules | None, first: Mark = X) -> Grid:
    """The one grid of X, O and "-" that a `plain` text can mean."""
    grid, *others = sorted(_fitting(text, rules, first))
    if others:
        shown = f"{quoted('/'.join(grid))} or as {quoted('/'.join(others[0]))}"
        raise NotationError(f"the board can be read as {shown}: write - in the empty cells")
    return grid


def _fitting(text: str, rules: Rules | None, first: Mark) -> set[Grid]:
    """The grids of the right size. If there are none, it raises the likeliest cause."""
    size = (rules.rows, rules.columns) if rules else (3, 3)
    found, misfits, faults = set(), [], []
    for rows, shows_edges in readings(body(text), size):
        if list(map(len, rows)) == [size[0] * size[1]]:  # all the cells in one run
            rows = [rows[0][at : at + size[1]] for at in range(0, len(rows[0]), size[1])]
        try:
            grid = marks_of(rows, first)
        except NotationError as error:
            faults.append(error)
            continue
        shape = len(grid), len(grid[0])
        cut_short = sorted(shape) in ([1, 3], [2, 3]) and "/" not in text  # part of a 3x3 board
        if shape == size or (shows_edges and not rules and not cut_short):
            found.add(grid)
        else:
            misfits.append(rows)
    if rules and not found:
        found = {marks_of(part, first) for rows in misfits for part in cropped(rows, size)}
    if found:
        return found
    cause = "no one grid of even rows is in the text" if text.strip() else "the board is blank"
    fault = faults[0] if faults else NotationError(cause)
    raise _wrong_size(misfits[0], rules) if misfits else fault


def _wrong_size(rows: Tokens, rules: Rules | None) -> NotationError:
    size, expected = f"{len(rows)}x{len(rows[0])}", len(rules.cells) if rules else 9
    if len(rows) == 1:
        return NotationError(f"the board has {len(rows[0])} cells, not {expected}")
    if rules:
        played_on = f"{rules.rows}x{rules.columns}"
        return NotationError(f"the board is {size}, but {rules.name} is played on {played_on}")
    words = "the text could be one {} board, but its edges are in doubt: if it is, give {}"
    return NotationError(Phrase(words, size, Setting("rules", size)))


def _rules_with(key: str, given: Rules | None) -> Rules:
    """The rules whose state is written under this key."""
    if given and given.state_key == key:
        return given
    if not (owner := next((each for each in VARIANTS if each.state_key == key), None)):
        raise NotationError(f"unknown suffix {quoted(key)} after the board")
    name = next(iter(owner.games))
    if given:
        raise NotationError(
            Phrase("{} has no :{}=, so try {}", given.name, key, Setting("rules", name))
        )
    return parse_rules(name)


def _turn(xs: int, os: int, first: Mark, text: str) -> Mark:
    lead, other = xs - os if first is X else os - xs, first.other
    named = [mark for mark, names in SIDES.items() if re.search(TO_MOVE.format(names), text)]
    if lead == -1 or (lead == 0 and named == [other]):
        cause = "{0} has more marks, so {0} started" if lead else "the text has {0} to move"
        raise NotationError(Phrase("{}: try {}", cause.format(other), Setting("first", other)))
    if lead not in (0, 1):
        raise NotationError(f"the counts are off: X has {xs} marks and O has {os}")
    return other if lead else first
