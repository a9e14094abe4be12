r"""Check a whole console game, in any language, by playing it.

examples:
  tictactoe check game.py
  tictactoe check "java TicTacToe.java" --before "Ann\nBob\n"
  tictactoe check submissions.zip --csv marks.csv --feedback out
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Generator
from functools import partial
from pathlib import Path

from ..arena.checking.report import POINTS, Finding, Report
from ..rules.errors import TicTacToeError, needing_extra
from ..system.pool import as_done, processes
from ..system.text import harmless
from . import BAD_INPUT, DONE, NEGATIVE, entrants, marking, options
from .entrants import Entry, is_source

TIMEOUT = 10.0
UNFINISHED = "Not checked: the run was stopped."


def configure(parser: ArgumentParser) -> None:
    what = "a command, a .py, .ipynb, .java, .c or .cpp file, or a folder or zip of a class's"
    parser.add_argument("games", nargs="+", metavar="GAME", help=what)
    parser.add_argument(
        "--before",
        metavar="TEXT",
        default="",
        help="answers to its opening questions, split by \\n",
    )
    parser.add_argument(
        "--timeout",
        type=options.duration,
        default=TIMEOUT,
        metavar="S",
        help=f"the time after which a silent game has hung (default: {TIMEOUT:g})",
    )
    options.add(parser, "jobs", "json")
    marking.configure(parser)


def run(args: Namespace) -> int:
    if sys.platform == "win32":
        raise TicTacToeError("check needs a pseudo-terminal, which Windows lacks: try it in WSL")
    with needing_extra():
        from ..arena.checking import check  # noqa: F401  (so that a missing package shows at once)
    with entrants.games(args) as entries:
        passed = Checks(entries, args).run()
    return NEGATIVE if False in passed else BAD_INPUT if None in passed else DONE


def _check(entry: Entry, before: list[str], timeout: float) -> Report:
    from ..arena.checking.building import prepared
    from ..arena.checking.check import check

    try:
        if entry.problem:
            raise TicTacToeError(entry.problem)
        with prepared(Path(entry.bot) if is_source(entry.bot) else entry.bot, timeout) as launch:
            return check(entry.shown, launch, before)
    except (TicTacToeError, OSError) as error:
        cause = harmless(str(getattr(error, "strerror", None) or error), 500)
        return Report(entry.shown, lost=Finding("not-run", f"Not run: {cause}.", [], []))


class Checks(marking.Marking[Report]):
    columns = ["program", "passed", "student", "convention", "games", "findings", "not_checked"]  # noqa: RUF012
    table, things, verb = "a check's table", "games", "checked"
    defaults, hints = POINTS, ("games", "students")

    def reports(self) -> Generator[tuple[int, Report], None, None]:
        before = self.args.before.replace("\\n", "\n").splitlines()
        work = partial(_check, before=before, timeout=self.args.timeout)
        with processes(min(self.args.jobs, len(self.entries))) as pool:
            yield from options.progress(
                as_done(pool, work, self.entries), len(self.entries), "games"
            )

    def text(self, report: Report) -> str:
        return str(report)

    def data(self, entry: Entry, report: Report | None) -> dict[str, object]:
        report = report or Report(entry.shown, lost=Finding("not-run", UNFINISHED, [], []))
        return {**report.as_data(), "student": entry.student}

    def row(self, entry: Entry, report: Report | None) -> dict[str, object]:
        told = [*report.findings, *filter(None, [report.lost])] if report else []
        findings = " ".join(each.text for each in told) if report else UNFINISHED
        skipped = "; ".join(report.not_checked) if report else ""
        return {**self.data(entry, report), "findings": findings, "not_checked": skipped}

    def letter(self, entry: Entry, report: Report | None) -> str:
        return f"{harmless(entry.student)}\n{report or UNFINISHED}"
