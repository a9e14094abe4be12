"""What each service writes into the names in its download."""

from __future__ import annotations

import csv
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ...system.text import decode
from .unpacking import Item

CANVAS_FILE = r"_(\d+_|(?=(text|link)\.html))(?P<name>[^/]+)"
CLONE = r"/(?P=slug)-(?P<id>(?P<student>.+))/"
# Each is matched against NAME for a file, NAME/ for a folder, and then PARENT/NAME/. The first
# that fits is taken. `name` is a file's own name, and `when` is the time of the hand-in.
SERVICES = {
    "Moodle": r"(?P<student>[^/]+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<name>[^/]*)/?",
    "Blackboard": r"(?P<title>[^/]+?)_attempt_(?P<when>\d{4}(-\d\d){5})(\.txt|_(?P<name>[^/]+))/?",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<student>[^/]+?) ?- "
    r"(?P<when>((?!- )[^/])*\d{4}[^/]*?)( - (?P<name>[^/]+)/?|/)",
    "Canvas, anonymous": r"(?P<late>LATE_|)(?P<student>anon)_(?P<id>[^\W_]{5})" + CANVAS_FILE,
    "Canvas": r"(?P<student>[^/]*?)(?P<late>(^|_)LATE|)_(?P<id>\d+)" + CANVAS_FILE,
    "GitHub Classroom": r"(?P<slug>.+)-submissions(\.zip)?" + CLONE,
    "Classroom 50": r"(?P<slug>.+)_submissions_[^/]+" + CLONE,
    "Gradescope": r"autograder/(?P<student>submission)/",
}
DAYS, HOURS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y"), ("%I%M %p", "%H%M")
TIMES = ["%Y-%m-%d-%H-%M-%S", *(f"{day} {hour}" for day in DAYS for hour in HOURS)]
NAMELESS = ("", "anon", "Participant")


class Label(NamedTuple):
    student: str
    id: str | None = None
    late: bool | None = None
    when: str = ""
    name: str = ""


def labels(items: Iterable[Item]) -> dict[Item, Label]:
    """For those of a folder's items that a service has named."""
    found = {item: fields for item in items if (fields := _fields(item))}
    # Blackboard writes ASSIGNMENT_USER, and either may hold underscores.
    titles = [fields["title"].split("_")[:-1] for fields in found.values() if "title" in fields]
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, zip(*titles, strict=False))))
    result = {}
    for item, fields in found.items():
        if "title" in fields:
            fields["student"] = fields["id"] = fields["title"].split("_", shared)[-1]
        student, number = fields["student"], fields.get("id")
        late = bool(fields["late"]) if "late" in fields else None
        result[item] = Label(
            f"{student}_{number}" if number and student in NAMELESS else student,
            number,
            _late_in_scores(item.path.parent, student) if "slug" in fields else late,
            fields.get("when", ""),
            fields.get("name", ""),
        )
    return result


def student_of(path: Path) -> str:
    """Whose a file or a folder is, to judge by its name."""
    path = Path(os.path.abspath(path))
    for label in labels([Item(path, str(path))]).values():
        return label.student
    if os.path.isdir(path):
        return path.name
    return student_of(path.parent) if path.stem.lower() == "tictactoe" else path.stem


def time_of(when: str) -> datetime | None:
    # Brightspace drops the colon, and strptime would take 126 PM for 12:06.
    when = re.sub(r" (\d{3})\b", r" 0\1", " ".join(when.replace(",", " ").split()))
    for form in TIMES:
        with suppress(ValueError):
            return datetime.strptime(when, form)
    return None


def _fields(item: Item) -> dict[str, str]:
    shown = Path(os.path.abspath(item.shown))
    name = shown.name + "/" * os.path.isdir(item.path)
    for pattern in SERVICES.values():
        if match := re.fullmatch(pattern, name) or re.fullmatch(
            pattern, f"{shown.parent.name}/{name}"
        ):
            return {key: text for key, text in match.groupdict().items() if text is not None}
    return {}


def _late_in_scores(folder: Path, login: str) -> bool | None:
    """Classroom 50 leaves a table beside the clones, with a student's latest hand-in first."""
    with suppress(OSError, ValueError, csv.Error):
        for row in csv.DictReader(decode((folder / "scores.csv").read_bytes()).splitlines()):
            if (row.get("username") or "").lower() == login.lower():
                return {"true": True, "false": False}.get((row.get("late") or "").lower())
    return None
