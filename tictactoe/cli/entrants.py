"""From BOT words, which may be folders and zips, to bots with names."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..arena.bots import calls
from ..arena.bots.naming import PROGRAMS, existing, housed, parts
from ..arena.classroom.choosing import SOURCES, Wanted, console_game, python_bot
from ..arena.classroom.copies import Copier
from ..arena.classroom.downloads import submissions
from ..arena.classroom.services import student_of
from ..arena.classroom.unpacking import UnusableError
from ..engine.levels import LEVELS
from ..rules.errors import NotationError
from ..system import child, sandbox, scratch
from . import options, warn

UNCONFINED = "without --sandbox, these programs can read, change and send anything that you can"


class Entry(NamedTuple):
    bot: str  # the name that opens it, perhaps with a temporary path; empty if there is a problem
    shown: str  # its name as typed, or in the download
    student: str  # a shorter name, which two entries may share
    problem: str | None = None
    id: str | None = None  # these two as the service gives them
    late: bool | None = None
    home: scratch.Home | None = None  # its private copy


class _Listed(NamedTuple):
    """An entry, and what to copy for it: a file or a command. A level has neither."""

    entry: Entry
    file: Path | None = None
    own: Path | None = None  # if it is more than the file
    in_class: bool = False
    command: list[str] | None = None


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("bots", nargs="+", metavar="BOT", help="a bot, or a folder or zip of them")
    parser.add_argument("--call", metavar="CODE", help="run each Python file as FILE.py:CODE")
    options.add(parser, "sandbox")


@contextmanager
def entrants(args: Namespace) -> Iterator[list[Entry]]:
    """An entry for each bot and each student. Unpacked files last as long as the context."""
    if args.call is not None:
        calls.check(args.call)
    code = f":{args.call}" if args.call else ""
    listed: list[_Listed] = []
    with ExitStack() as stack:
        for word in _expanded(args.bots):
            if _is_download(word):
                listed += _download(word, python_bot, f"submission.py{code}", stack)
            elif word.lower().endswith(".py") and os.path.isfile(word):
                entry = Entry(f"submission.py{code}", word, student_of(Path(word)))
                listed.append(_Listed(entry, Path(word)))
            else:
                listed.append(_named(word))
        yield [
            entry._replace(bot=housed(entry.bot, entry.home)) if entry.home else entry
            for entry in _copied(listed, args.bots, args, stack)
        ]


@contextmanager
def games(args: Namespace) -> Iterator[list[Entry]]:
    """The same for console games, each of which is a file or a command in its `home`."""
    listed: list[_Listed] = []
    with ExitStack() as stack:
        for word in args.games:
            packed = word.lower().endswith((".zip", ".ipynb")) and os.path.exists(word)
            if packed or os.path.isdir(word):
                listed += _download(word, console_game, "", stack)
            elif not is_source(word):
                listed.append(_command(word, word))
            elif os.path.isfile(word):
                listed.append(_Listed(Entry("", word, student_of(Path(word))), Path(word)))
            else:
                missing = f"there is no file {word}"
                listed.append(_Listed(Entry("", word, student_of(Path(word)), missing)))
        yield list(_copied(listed, args.games, args, stack))


def is_source(word: str) -> bool:
    return word.lower().endswith(SOURCES) and (os.path.isfile(word) or " " not in word)


def _download(word: str, wanted: Wanted, bot: str, stack: ExitStack) -> Iterator[_Listed]:
    found = stack.enter_context(submissions(word, wanted))
    for work in found:
        if work.note:
            warn(f"{work.student}: {work.note}")
        name = bot if work.file else ""
        entry = Entry(name, work.shown, work.student, work.problem, work.id, work.late)
        yield _Listed(entry, work.file, work.own, in_class=len(found) > 1)


def _named(word: str) -> _Listed:
    """A name that is no good is left for open_bot to refuse."""
    kind, target, _ = parts(word)
    if kind in PROGRAMS:
        return _command(word, target)
    with suppress(NotationError):
        return _Listed(Entry(word, word, word), Path(existing(target)))
    return _Listed(Entry(word, word, word))


def _command(word: str, command: str) -> _Listed:
    try:
        return _Listed(Entry(word, word, word), command=child.words(command))
    except ValueError:
        return _Listed(Entry("", word, word, f"{command!r} is not a command: check its quotes"))


def _copied(
    listed: list[_Listed], words: list[str], args: Namespace, stack: ExitStack
) -> Iterator[Entry]:
    if confine := args.sandbox:
        sandbox.require()
    elif any(word.lower().endswith(".zip") or os.path.isdir(word) for word in words):
        warn(UNCONFINED)
    root = TemporaryDirectory(prefix=scratch.PREFIX, ignore_cleanup_errors=True)
    claimed = [own for each in listed if (own := each.own or each.file)]
    claimed += [Path(w) for each in listed for w in each.command or () if os.path.isfile(w)]
    ours = (getattr(args, flag, None) for flag in ("csv", "feedback", "rubric", "save"))
    claimed += [Path(path) for path in ours if isinstance(path, (str, Path))]
    copier = Copier(Path(stack.enter_context(root)).resolve(), claimed, confine)
    for entry, file, own, in_class, command in listed:
        try:
            if file:
                yield entry._replace(home=copier.of_file(file, own or file, in_class=in_class))
            else:
                yield entry._replace(home=copier.of_command(command) if command else None)
        except (UnusableError, OSError) as error:
            problem = getattr(error, "strerror", None) or str(error)
            yield entry._replace(bot="", problem=problem)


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
