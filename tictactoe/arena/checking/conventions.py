"""The ways in which console games take a move."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ...rules.errors import NotationError
from ...rules.grid import Move
from ...rules.names import CLASSIC
from ...system.text import quoted

Keys = tuple[str, ...]  # the lines to type
TEXT = "z"  # no game takes it for a cell, a mark or a command
USUAL = {"{}\n{}": "on two lines", "{} {}": "with a space", "{},{}": "with a comma"}
USUAL |= {"{}{}": "run together"}
RARE = {form: f"as in {form.format(1, 2)}" for form in ("{}, {}", "({},{})", "{}-{}", "{}.{}")}
NAMED = [  # ways to name each cell
    " ".join(f"{row}-{col}" for row in ("top", "mid", "low") for col in "LMR"),
    "q w e a s d z x c",
]


class Convention(NamedTuple):
    name: str
    keys: dict[Move, Keys]
    off_the_board: list[Keys]
    text: Keys

    @property
    def too_short(self) -> list[Keys]:
        """An empty line, and the start of a move."""
        typed = self.keys[CLASSIC.cells[4]]
        return [("",), (typed[0][0],)] if len(typed) == 1 and len(typed[0]) > 1 else [("",)]


def usual() -> Iterator[Convention]:
    """The likeliest first."""
    yield from _numbers("{}")
    for form, how in USUAL.items():
        yield from _pairs(form, how)
    yield from _squares("{}{}", USUAL["{}{}"])


def rare() -> Iterator[Convention]:
    yield _single("a letter from a to i", list("abcdefghi"), ["j"])
    yield _single("a letter from A to I", list("ABCDEFGHI"), ["J"])
    yield from _pairs("{}\n{}", USUAL["{}\n{}"])  # with no second prompt
    for form in "{} {}", "{}\n{}", "{},{}":
        yield from _squares(form, USUAL[form])
    for form, how in USUAL.items():
        yield _pair(
            _Axis("as T, M or B", "TMB", []), _Axis("as L, M or R", "LMR", []), False, form, how
        )
    for form, how in RARE.items():
        yield from _pairs(form, how)
    for names in NAMED:
        yield _single(f"one of {names}", names.split(), [])


def given(move: str) -> list[Convention]:
    r"""From a form such as "go {row}\n{col}" or "{cell}!", or the nine moves with | between."""
    move, how = move.replace("\\n", "\n"), f"as in {move}"
    fields = sorted(re.findall("{(.*?)}", move.replace("{mark}", "")))
    form = re.sub("{(cell|row|col)}", "{}", move)
    if fields == ["cell"]:
        return [each._replace(name=f"{each.name}, {how}") for each in _numbers(form)]
    if fields == ["col", "row"]:
        return [*_pairs(form, how), *_squares(form, how)]
    if not fields and len(set(names := [name.strip(" ") for name in move.split("|")])) == 9:
        return [_single(f"one of {', '.join(names)}", names, [])]
    raise NotationError(
        f"{quoted(move)} is no form of a move: it needs {{cell}}, or {{row}} and {{col}}, "
        "or the nine moves, row by row, with | between them"
    )


class _Axis(NamedTuple):
    name: str
    labels: str
    beyond: list[str]


def _numbers(form: str) -> Iterator[Convention]:
    yield _single("a number from 1 to 9", list("123456789"), ["0", "-1", "10"], form)
    yield _single("a number from 0 to 8", list("012345678"), ["-1", "9"], form)
    yield _single("a number as on a keypad", list("789456123"), ["0", "-1", "10"], form)
    down = "a number from 1 to 9, down the columns"
    yield _single(down, list("147258369"), ["0", "-1", "10"], form)


def _pairs(form: str, how: str) -> Iterator[Convention]:
    for axis in _Axis("from 0", "012", ["-1", "3"]), _Axis("from 1", "123", ["0", "-1", "4"]):
        for rows, swapped in product((axis, _upwards(axis)), (False, True)):
            yield _pair(rows, axis, swapped, form, how)


def _squares(form: str, how: str) -> Iterator[Convention]:
    axes = _Axis("from 1", "123", ["0", "4"]), _Axis("from 0", "012", ["3"])
    for numbers, abcd, swapped in product(axes, ("ABCD", "abcd"), (False, True)):
        letters = _Axis(f"from {abcd[0]}", abcd[:3], [abcd[3]])
        for rows, columns in (letters, numbers), (numbers, letters), (_upwards(numbers), letters):
            yield _pair(rows, columns, swapped, form, how)


def _upwards(axis: _Axis) -> _Axis:
    return axis._replace(name=f"{axis.name} at the bottom", labels=axis.labels[::-1])


def _filled(form: str, *parts: str) -> Keys:
    for part in parts:  # not format(), since a teacher's form may have other braces
        form = form.replace("{}", part, 1)
    return tuple(form.split("\n"))


def _single(name: str, labels: list[str], beyond: list[str], form: str = "{}") -> Convention:
    keys = {cell: _filled(form, labels[CLASSIC.number(cell)]) for cell in CLASSIC.cells}
    text = "?" if TEXT in labels else TEXT
    return Convention(name, keys, [_filled(form, each) for each in beyond], _filled(form, text))


def _pair(rows: _Axis, columns: _Axis, swapped: bool, form: str, how: str) -> Convention:
    def typed(row: str, col: str) -> Keys:
        return _filled(form, col, row) if swapped else _filled(form, row, col)

    parts = [f"the row {rows.name}", f"the column {columns.name}"]
    name = f"{', then '.join(parts[::-1] if swapped else parts)}, {how}"
    keys = {cell: typed(rows.labels[cell.row], columns.labels[cell.col]) for cell in CLASSIC.cells}
    off = [typed(each, columns.labels[1]) for each in rows.beyond]
    off += [typed(rows.labels[1], each) for each in columns.beyond]
    return Convention(name, keys, off, typed(TEXT, TEXT))
