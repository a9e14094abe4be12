"""From BOT words, which may be folders and zips, to bots with names."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from glob import glob
from pathlib import Path
from typing import NamedTuple

from ..arena.bots import calls
from ..arena.classroom.downloads import (
    SOURCES,
    Submission,
    console_game,
    python_bot,
    student_of,
    submissions,
)
from ..engine.levels import LEVELS
from ..rules.errors import NotationError


class Entry(NamedTuple):
    bot: str  # the name that opens it, perhaps with a temporary path; empty if there is a problem
    shown: str  # its name as typed, or in the download
    student: str  # a shorter name, which two entries may share
    problem: str | None = None
    id: str | None = None  # these two as the service gives them
    late: bool | None = None
    folder: str | None = None  # where it lies, if that is not where `shown` says


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("bots", nargs="+", metavar="BOT", help="a bot, or a folder or zip of them")
    parser.add_argument("--call", metavar="CODE", help="run each Python file as FILE.py:CODE")


@contextmanager
def entrants(args: Namespace) -> Iterator[list[Entry]]:
    """An entry for each bot and each student. Unpacked files last as long as the context."""
    if args.call is not None:
        calls.check(args.call)
    code = f":{args.call}" if args.call else ""
    entries = []
    with ExitStack() as stack:
        for word in _expanded(args.bots):
            if _is_download(word):
                found = stack.enter_context(submissions(word, python_bot))
                entries += [_entry(each, code) for each in found]
            elif word.lower().endswith(".py") and os.path.isfile(word):
                entries.append(Entry(word + code, word, student_of(Path(word))))
            else:
                entries.append(Entry(word, word, word))
        yield entries


@contextmanager
def games(args: Namespace) -> Iterator[list[Entry]]:
    """The same for console games, each of which is a source file or a command."""
    entries: list[Entry] = []
    with ExitStack() as stack:
        for word in args.games:
            packed = word.lower().endswith((".zip", ".ipynb")) and os.path.exists(word)
            if packed or os.path.isdir(word):
                entries += map(_entry, stack.enter_context(submissions(word, console_game)))
            else:
                student = student_of(Path(word)) if is_source(word) else word
                entries.append(Entry(word, word, student))
        yield entries


def is_source(word: str) -> bool:
    return word.lower().endswith(SOURCES) and (os.path.isfile(word) or " " not in word)


def _entry(work: Submission, code: str = "") -> Entry:
    file = work.file
    moved = str(file.parent) if file and file != Path(work.shown) else None
    bot = f"{file}{code}" if file else ""
    return Entry(bot, work.shown, work.student, work.problem, work.id, work.late, moved)


def _expanded(words: list[str]) -> Iterator[str]:
    """Windows's shells leave * and ? to the program. A word that matches nothing stays."""
    for word in words:
        wild = ("*" in word or "?" in word) and not os.path.exists(word)
        yield from (wild and sorted(glob(word.replace("[", "[[]")))) or [word]


def _is_download(word: str) -> bool:
    if word.lower().endswith((".zip", ".ipynb")):
        in_command = ":" in os.path.splitdrive(word)[1]
        if not (os.path.exists(word) or in_command):
            raise NotationError(f"cannot read {word}: there is no such file")
        return os.path.exists(word)
    return word not in LEVELS and os.path.isdir(word)
