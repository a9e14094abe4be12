"""Prove that a bot never loses, or show the shortest game that beats it.

A bot is a level; FILE.py, a CS50 AI project; FILE.py:function; FILE.py:CODE;
kaggle:FILE.py; or any program: lines:COMMAND, codingame:... or gomocup:...

examples:
  tictactoe audit bot.py --call "best_move(position.flat(own=1, other=-1))"
  tictactoe audit submissions.zip --csv grades.csv --feedback feedback
"""

from __future__ import annotations

import math
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Generator
from functools import partial
from textwrap import indent
from typing import Any

from ..arena.auditing.audit import check_size, run_audit
from ..arena.auditing.report import POINTS, Audit
from ..arena.bots.cs50 import FUNCTIONS
from ..arena.bots.naming import parts
from ..arena.report import Finding
from ..notation.cells import Cells
from ..notation.voice import Voice
from ..rules.errors import TicTacToeError
from ..rules.names import CLASSIC
from ..rules.variant import Rules
from ..system.pool import as_done, processes
from ..system.text import counted, harmless
from . import BAD_INPUT, DONE, NEGATIVE, entrants, marking, options
from .entrants import Entry

VERDICT = ["bot", "passed", "never_loses", "proven", "games", "lost", "findings"]
COLUMNS = [*VERDICT, "student", *FUNCTIONS, "share"]
UNFINISHED = "Not audited: the run was stopped."


def configure(parser: ArgumentParser) -> None:
    entrants.configure(parser)
    options.add(parser, "rules", "cells", "seed", "timeout", "jobs", "json")
    marking.configure(parser)


def run(args: Namespace) -> int:
    rules = args.rules or CLASSIC
    check_size(rules)
    cells = Cells(rules, args.cells)
    with entrants.entrants(args) as entries:
        passed = Audits(entries, args, cells).run()
    return NEGATIVE if False in passed else BAD_INPUT if None in passed else DONE


class Audits(marking.Marking[Audit]):
    columns, table, things, verb = COLUMNS, "an audit's table", "bots", "audited"
    defaults = POINTS

    def __init__(self, entries: list[Entry], args: Namespace, cells: Cells) -> None:
        super().__init__(entries, args)
        self.cells = cells

    def reports(self) -> Generator[tuple[int, Audit], None, None]:
        """Many bots share out the cores. One bot has them all, and a bad name is then an error."""
        entries, rules, args = self.entries, self.cells.rules, self.args
        if len(entries) > 1:
            work = partial(_audit_or_excuse, rules=rules, seed=args.seed, timeout=args.timeout)
            with processes(min(args.jobs, len(entries))) as pool:
                yield from options.progress(as_done(pool, work, entries), len(entries), "bots")
            return
        audit = _audit_or_excuse if len(self.everyone) > 1 or args.gradescope else _audit
        with options.progress_bar(None, "games") as bar:
            advance = (lambda: None) if bar is None else bar.update
            report = audit(entries[0], rules, args.seed, args.timeout, args.jobs, advance)
        yield 0, report

    def worth(self, entry: Entry) -> dict[str, float]:
        """Only a CS50 project has its functions: a Python file with no protocol and no call."""
        if parts(entry.bot)[0] == "cs50" or (entry.problem and not self.args.call):
            return self.points
        return {**self.points, "cs50_functions": 0}

    def text(self, report: Audit) -> str:
        return report.text(self.cells)

    def data(self, entry: Entry, report: Audit | None) -> dict[str, object]:
        if report is None:
            blank = dict.fromkeys([*VERDICT, "student", "functions", "share"])
            return {**blank, "bot": entry.shown, "findings": [], "student": entry.student}
        extra = {"student": entry.student, "functions": report.functions, "share": report.share}
        if report.passed is None and not report.lost:
            extra["never_loses"] = None
        return {**report.as_data(), **extra}

    def row(self, entry: Entry, report: Audit | None) -> dict[str, object]:
        if report is None:
            return {**self.data(entry, report), "findings": UNFINISHED}
        findings = " ".join(finding.text for finding in report.findings)
        # Rounded down, so that 1.0 means every position.
        share = report.share and math.floor(report.share * 10_000) / 10_000
        return {
            **self.data(entry, report),
            **report.functions,
            "findings": findings,
            "share": share,
        }

    def letter(self, entry: Entry, report: Audit | None) -> str:
        head = f"{harmless(entry.student)}: {harmless(os.path.basename(entry.shown))}"
        if report is None:
            return f"{head}\n{UNFINISHED}"
        if entry.problem:
            return f"{head}\n{report.findings[0].text}"
        paragraphs = [f"{head}\n{report.verdict}: {report.summary()}."]
        for number, finding in enumerate(report.findings, 1):
            title = f"{number}. {finding.kind.replace('-', ' ').capitalize()}"
            if finding.position or finding.game:
                title += f", in {counted(finding.count, 'game' if finding.game else 'position')}"
            paragraphs.append(f"{title}\n{indent(finding.illustrated(self.cells), '   ')}")
        return "\n\n".join(paragraphs)


def _audit_or_excuse(entry: Entry, *terms: Any, **named: Any) -> Audit:
    try:
        return _audit(entry, *terms, **named)
    except TicTacToeError as error:
        return _not_run(entry, Voice()(error.words))
    except Exception as error:  # it must neither end the class's run nor fail the student
        cause = harmless(f"{type(error).__name__}: {error}", 500)
        text = f"Not audited, through an error in tictactoe itself ({cause})."
        return Audit(entry.shown, [Finding("note", text)])


def _audit(
    entry: Entry,
    rules: Rules,
    seed: int | None,
    timeout: float,
    jobs: int = 1,
    advance: Callable[[], object] = lambda: None,
) -> Audit:
    if entry.problem:
        return _not_run(entry, entry.problem)
    report = run_audit(entry.bot, rules, seed, timeout, jobs, advance)
    report.name = entry.shown
    return report


def _not_run(entry: Entry, cause: str) -> Audit:
    return Audit(
        entry.shown, [Finding("fault", f"Not run: {harmless(cause, 500)}.", "legal_moves")]
    )
