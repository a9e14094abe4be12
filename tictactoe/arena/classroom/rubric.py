"""What each group of checks is worth, and the points that a submission earns."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ...rules.errors import NotationError, needing_extra
from ...system.text import quoted

MOST_POINTS = 10_000


class Rubric(NamedTuple):
    points: dict[str, float]  # for every group; 0 switches one off
    tables: dict[str, dict[str, Any]]  # the file's other tables, as they were written


class Score(NamedTuple):
    worth: Mapping[str, float]  # for every group
    right: Mapping[str, bool | None]  # None, or absent, if it could not be checked

    @property
    def earned(self) -> dict[str, float | None]:
        """For each group that counts: all of its points, none, or None if it was not checked."""
        return {
            group: None if (right := self.right.get(group)) is None else worth if right else 0
            for group, worth in self.worth.items()
            if worth
        }

    @property
    def unchecked(self) -> list[str]:
        return [group for group, points in self.earned.items() if points is None]

    @property
    def so_far(self) -> float:
        return _total(filter(None, self.earned.values()))

    @property
    def points(self) -> float | None:
        """A part of a total would be taken for the whole, so there is all of it or none."""
        return None if self.unchecked else self.so_far

    @property
    def out_of(self) -> float:
        return _total(self.worth.values())

    def headline(self) -> str:
        if not self.unchecked:
            return f"Points: {self.points} of {self.out_of}."
        left = _total(self.worth[group] for group in self.unchecked)
        return f"Points: no total, with {left} of the {self.out_of} left for the teacher to mark."

    def __str__(self) -> str:
        lines = [self.headline()]
        for group, points in self.earned.items():
            mark = "not checked, worth" if points is None else f"{points} of"
            lines.append(f"  {group}: {mark} {self.worth[group]}")
        return "\n".join(lines)


def read(text: str, defaults: Mapping[str, float], others: Iterable[str]) -> Rubric:
    """A group that the text leaves out keeps its default. `others` may stand beside [points]."""
    document, tables = _toml(text), ["points", *others]
    if not document:
        raise NotationError("it is empty: points go below a line [points]")
    if loose := [name for name, value in document.items() if not isinstance(value, dict)]:
        raise NotationError(f"{quoted(loose[0])} is in no table: points go below a line [points]")
    document = _known(document, tables, "table")
    points = dict(defaults)
    for group, value in _known(document.pop("points", {}), list(defaults), "group").items():
        if type(value) not in (int, float) or not 0 <= value <= MOST_POINTS:
            wanted = f"a number from 0 to {MOST_POINTS:,}, without quotes"
            raise NotationError(f"{group} must be {wanted}, not {quoted(value)}")
        points[group] = _total([value])
    if not any(points.values()):
        raise NotationError("every group is switched off: give one some points")
    return Rubric(points, document)


def spelled(name: str) -> str:
    """A group's or a column's name as we spell it: Never-Loses is never_loses."""
    return re.sub(r"[-\s]+", "_", name.strip().lower())


def _toml(text: str) -> dict[str, Any]:
    with needing_extra():
        if sys.version_info >= (3, 11):
            import tomllib
        else:
            import tomli as tomllib
    try:
        return tomllib.loads(text.replace("\xa0", " "))  # as pasted from a web page
    except (ValueError, RecursionError) as error:
        raise NotationError(f"not TOML: {error}") from None


def _known(table: dict[str, Any], names: list[str], what: str) -> dict[str, Any]:
    found = {}
    for key, value in table.items():
        if (name := spelled(key)) not in names:
            raise NotationError(f"unknown {what} {quoted(key)}: choose from {', '.join(names)}")
        if name in found:
            raise NotationError(f"the {what} {name} is given twice")
        found[name] = value
    return found


def _total(points: Iterable[float]) -> float:
    """As a person adds: 0.1 and 0.2 make 0.3, and 1.5 and 1.5 make 3."""
    total = round(sum(points), 9)
    return int(total) if total == int(total) else total
