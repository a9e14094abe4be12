r"""Check a whole console game, in any language, by playing it.

examples:
  tictactoe check game.py
  tictactoe check "java TicTacToe.java" --before "Ann\nBob\n"
  tictactoe check submissions.zip --sandbox --csv marks.csv --feedback out
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Generator
from functools import partial

from ..arena.checking.hints import Hints, read_hints
from ..arena.checking.report import POINTS, Check
from ..arena.classroom.amending import folded
from ..arena.report import Finding
from ..rules.errors import TicTacToeError, needing_extra
from ..system.pool import as_done, processes
from ..system.text import harmless, quoted
from . import BAD_INPUT, DONE, NEGATIVE, entrants, marking, options, warn
from .entrants import Entry

TIMEOUT = 10.0
HINTS = {  # for a game that is not followed without them
    "before": ("TEXT", "answers to its opening questions, split by \\n"),
    "move": ("FORM", "how it takes a move, such as {row}/{col}"),
    "marks": ("'A B'", "its two marks"),
    "win": ("WORDS", "its words for a win"),
    "draw": ("WORDS", "its words for a draw"),
}
UNFINISHED = "Not checked: the run was stopped."


def configure(parser: ArgumentParser) -> None:
    what = "a source file, a command, or a class's folder or zip"
    parser.add_argument("games", nargs="+", metavar="GAME", help=what)
    for name, (metavar, text) in HINTS.items():
        parser.add_argument(f"--{name}", metavar=metavar, help=text)
    parser.add_argument(
        "--timeout",
        type=options.duration,
        default=TIMEOUT,
        metavar="S",
        help=f"the time after which a silent game has hung (default: {TIMEOUT:g})",
    )
    options.add(parser, "sandbox", "jobs", "json")
    marking.configure(parser)


def run(args: Namespace) -> int:
    if sys.platform == "win32":
        raise TicTacToeError("check needs a pseudo-terminal, which Windows lacks: try it in WSL")
    with needing_extra():
        from ..arena.checking import check  # noqa: F401  (so that a missing package shows at once)
    with entrants.games(args) as entries:
        passed = Checks(entries, args).run()
    return NEGATIVE if False in passed else BAD_INPUT if None in passed else DONE


def _check(task: tuple[Entry, Hints], timeout: float, thorough: bool) -> Check:
    from ..arena.checking.programs import examine

    entry, hints = task
    try:
        if not entry.home:
            raise TicTacToeError(entry.problem)
        return examine(entry.shown, entry.home, timeout, hints, thorough)
    except (TicTacToeError, OSError) as error:
        text = f"Not run: {getattr(error, 'strerror', None) or error}."
    except Exception as error:  # it must neither end the class's run nor fail the student
        text = f"Not checked, through an error in tictactoe itself ({error!r})."
    return Check(entry.shown, lost=Finding("not-run", harmless(text, 500)))


class Checks(marking.Marking[Check]):
    columns = ["program", "passed", "student", "convention", "games", "findings", "not_checked"]  # noqa: RUF012
    last = ("id", "late", "outcome")
    table, things, verb = "a check's table", "games", "checked"
    defaults, hints = POINTS, ("games", "students")

    def __init__(self, entries: list[Entry], args: Namespace) -> None:
        super().__init__(entries, args)
        named = {folded(name): table for name, table in self.students.items()}
        if len(named) < len(self.students):
            raise TicTacToeError(f"{args.rubric} has hints for one student twice, in two spellings")
        for name in named.keys() - {folded(entry.student) for entry in entries}:
            warn(f"{args.rubric} has hints for {quoted(name)}, who is not in this class")
        flags = {name: text for name in HINTS if (text := getattr(args, name)) is not None}
        self.tasks = [
            (entry, read_hints(self.games, named.get(folded(entry.student), {}), flags))
            for entry in self.entries
        ]

    def reports(self) -> Generator[tuple[int, Check], None, None]:
        args, thorough = self.args, bool(self.points["never_loses"])
        work = partial(_check, timeout=args.timeout, thorough=thorough)
        with processes(min(args.jobs, len(self.tasks))) as pool:
            yield from options.progress(as_done(pool, work, self.tasks), len(self.tasks), "games")

    def text(self, report: Check) -> str:
        return str(report)

    def data(self, entry: Entry, report: Check | None) -> dict[str, object]:
        report = report or Check(entry.shown, lost=Finding("not-run", UNFINISHED))
        return {**report.as_data(), "student": entry.student}

    def row(self, entry: Entry, report: Check | None) -> dict[str, object]:
        told = [*report.faults, *filter(None, [report.lost])] if report else []
        findings = " ".join(each.told for each in told) if report else UNFINISHED
        skipped = "; ".join(report.not_checked) if report else ""
        return {**self.data(entry, report), "findings": findings, "not_checked": skipped}

    def letter(self, entry: Entry, report: Check | None) -> str:
        return f"{harmless(entry.student)}\n{report or UNFINISHED}"
