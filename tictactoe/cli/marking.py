"""Marking a class, for `audit` and `check`: results come in order, and a stop loses none."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Mapping
from contextlib import closing, suppress
from difflib import get_close_matches
from functools import partial
from textwrap import indent
from typing import Generic, TypeVar

from ..arena.classroom import feedback, gradebook, gradescope, rubric
from ..arena.classroom.amending import Sheet, folded
from ..arena.classroom.rubric import Score
from ..arena.report import Report
from ..rules.errors import TicTacToeError
from ..system.text import harmless, quoted
from . import options, warn
from .entrants import Entry

R = TypeVar("R", bound=Report)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--rubric", metavar="FILE", help="the points for each group of checks, in TOML")
    add("--csv", metavar="FILE", help="also write a row for each")
    add("--feedback", metavar="FOLDER", help="also write a text for each")
    add("--gradescope", metavar="FILE", help="also write results.json, for one submission")
    add(
        "--student", metavar="NAME", action="append", help="mark only this one, and keep other rows"
    )


class Marking(ABC, Generic[R]):
    """A report is None if the run was stopped before it was made."""

    columns: list[str]  # the first names the submission's file; those of the points follow
    last: tuple[str, ...] = ("id", "late")
    table: str  # as in "an audit's table"
    things: str
    verb: str
    defaults: Mapping[str, float]  # each group's points
    hints: tuple[str, ...] = ()  # the tables that a rubric may have beside [points]

    def __init__(self, entries: list[Entry], args: Namespace) -> None:
        self.everyone, self.args = entries, args
        self._places = _chosen(entries, args.student)
        self.entries = [entries[at] for at in self._places]  # those to run
        self.points, tables = rubric.Rubric(dict(self.defaults), {})
        if args.rubric is not None:
            read = partial(rubric.read, defaults=self.defaults, others=self.hints)
            self.points, tables = options.read_file(args.rubric, read)
        self.games, self.students = tables.get("games", {}), tables.get("students", {})

    @abstractmethod
    def reports(self) -> Generator[tuple[int, R], None, None]:
        """Each with its index in `entries`, in any order."""

    @abstractmethod
    def text(self, report: R) -> str: ...

    @abstractmethod
    def data(self, entry: Entry, report: R | None) -> dict[str, object]: ...

    @abstractmethod
    def row(self, entry: Entry, report: R | None) -> dict[str, object]: ...

    @abstractmethod
    def letter(self, entry: Entry, report: R | None) -> str: ...

    def worth(self, entry: Entry) -> dict[str, float]:
        """Each group's points, or 0 if it does not apply to this entry."""
        return self.points

    def run(self) -> list[bool | None]:
        """Whether each passed."""
        self._prepare()
        done: dict[int, R] = {}
        printed, gap = 0, "\n\n" if len(self.entries) > 1 else "\n"
        try:
            with closing(self.reports()) as reports:
                for index, report in reports:
                    done[index] = report.under(self.points)
                    while printed in done and not self.args.json:
                        printed += 1
                        print(self._text(printed - 1, done[printed - 1]), end=gap, flush=True)
        finally:  # however the run ends. The files come first: the screen may be gone.
            if done:
                self._write(done)
            self._sum_up(done, printed)
        return [report.passed for report in done.values()]

    def _prepare(self) -> None:
        """Whatever is to be refused is refused before the work."""
        args = self.args
        if idle := [entry for entry in self.entries if not any(self.worth(entry).values())]:
            raise TicTacToeError(
                f"no group with points in {args.rubric} applies to {idle[0].shown}"
            )
        if args.gradescope:
            gradescope.prepare(args.gradescope, len(self.entries))
        if not (sheet := self._sheet()) and args.csv:
            gradebook.prepare(args.csv, self.columns, self.table)
            self._spare_the_class()
        elif sheet and args.student:
            self._compare(sheet)
        if args.feedback:
            feedback.prepare(args.feedback)

    def _sheet(self) -> Sheet | None:
        """The table in which rows are to be replaced: any for --student, or else this class's."""
        path = self.args.csv
        if not (path and os.path.isfile(path) and os.path.getsize(path)):
            return None
        if self.args.student:
            return Sheet(path, self.columns[0], self.table)
        with suppress(TicTacToeError):
            sheet = Sheet(path, self.columns[0], self.table)
            lines = sheet.find([self._row(entry, None) for entry in self.entries])
            return sheet if len(lines) - lines.count(None) == len(sheet.rows) else None
        return None

    def _compare(self, sheet: Sheet) -> None:
        """A mistaken name or a forgotten --rubric must not slip into the table unseen."""
        rows = [self._row(entry, None) for entry in self.entries]
        for row, line in zip(rows, sheet.find(rows), strict=True):
            if line is None:
                warn(f"{sheet.path} has no row for {row['student']}, so one is added")
            elif (was := sheet.number(line, "out_of")) not in (None, row["out_of"]):
                change = f"was marked out of {was:g}, and is now out of {row['out_of']}"
                warn(f"{row['student']} {change}: is the --rubric the same?")

    def _spare_the_class(self) -> None:
        rows = 0
        if len(self.entries) == 1:
            with suppress(TicTacToeError):  # there is no table yet
                rows = len(Sheet(self.args.csv, self.columns[0], self.table).rows)
        if rows > 1:
            raise TicTacToeError(
                f"one row would replace all {rows} in {self.args.csv}: "
                "to keep the others, give the class's download and --student NAME"
            )

    def _news(self, done: dict[int, R], sheet: Sheet | None) -> dict[int, R | None]:
        """An earlier result, or a teacher's own total, is better than none."""
        if self.args.student:
            return {at: done[at] for at in sorted(done)}
        results = {at: done.get(at) for at in range(len(self.entries))}
        rows = [self._row(self.entries[at], report) for at, report in results.items()]
        for at, line in enumerate(sheet.find(rows) if sheet else ()):
            if sheet and line and at not in done:
                del results[at]
            elif sheet and line and rows[at]["points"] is None and sheet.get(line, "points"):
                student = self.entries[at].student
                warn(f"{student} got no total, and keeps the earlier one; --student replaces it")
                del results[at]
        return results

    def _write(self, done: dict[int, R]) -> None:
        args, sheet = self.args, self._sheet()
        results = self._news(done, sheet)
        if args.csv:
            rows = [self._row(self.entries[at], report) for at, report in results.items()]
            groups = [g for g in self.points if any(self.worth(e)[g] for e in self.everyone)]
            columns = [*self.columns, "points", "out_of", *map(_column, groups), *self.last]
            if sheet:
                sheet.amend(columns, rows)
            else:
                gradebook.write(args.csv, columns, rows)
        if args.feedback:
            letters = {
                self._places[at]: self._letter(at, r) for at, r in results.items() if at in done
            }
            everyone = enumerate(self.everyone)  # as namesakes are numbered
            feedback.write(args.feedback, [(e.student, letters.get(at)) for at, e in everyone])
        if args.gradescope:
            score = self._score(self.entries[0], done[0])
            gradescope.write(args.gradescope, score, self._letter(0, done[0]))

    def _sum_up(self, done: dict[int, R], printed: int) -> None:
        entries = self.entries
        missing = [entry.student for at, entry in enumerate(entries) if at not in done]
        if missing and len(entries) > 1:
            count = f"{len(missing)} of {len(entries)} {self.things}"
            warn(f"{count} were not {self.verb}: {', '.join(missing)}")
        if done and self.args.json:
            options.print_json([self._data(each, done.get(at)) for at, each in enumerate(entries)])
        elif done and len(entries) > 1:
            for index in sorted(done)[printed:]:
                print(self._text(index, done[index]), end="\n\n")
            blank = [at for at in sorted(done) if self._score(entries[at], done[at]).unchecked]
            if blank:
                names = harmless(", ".join(entries[at].student for at in blank), 5000)
                print(f"No total, so left for you to mark: {names}.")
            verdicts = [report.passed for report in done.values()]
            unknown = f"; {verdicts.count(None)} got no verdict" if None in verdicts else ""
            print(f"{verdicts.count(True)} of {len(done)} {self.things} passed{unknown}.")

    def _score(self, entry: Entry, report: R | None) -> Score:
        return Score(self.worth(entry), {} if report is None else report.groups())

    def _text(self, index: int, report: R) -> str:
        """Who tries one program of their own has asked for no points."""
        args = self.args
        if len(self.everyone) > 1 or args.rubric or args.csv or args.feedback or args.gradescope:
            score = self._score(self.entries[index], report)
            return f"{self.text(report)}\n\n{indent(str(score), '  ')}"
        return self.text(report)

    def _letter(self, index: int, report: R | None) -> str:
        entry = self.entries[index]
        return f"{self.letter(entry, report)}\n\n{self._score(entry, report)}"

    def _data(self, entry: Entry, report: R | None) -> dict[str, object]:
        score = self._score(entry, report)
        groups = {g: {"points": p, "out_of": score.worth[g]} for g, p in score.earned.items()}
        marks = {"points": score.points, "out_of": score.out_of, "groups": groups}
        return {**self.data(entry, report), **marks, "id": entry.id, "late": entry.late}

    def _row(self, entry: Entry, report: R | None) -> dict[str, object]:
        """Every column of ours and no other, so that in an old row it replaces just those."""
        cells = {**self._data(entry, report), **self.row(entry, report)}
        earned = self._score(entry, report).earned
        row = {name: cells.get(name) for name in [*self.columns, "points", "out_of", *self.last]}
        return {**row, **{_column(group): earned.get(group) for group in self.points}}


def _column(group: str) -> str:
    return f"{group}_points"  # an audit's table has a never_loses already


def _chosen(entries: list[Entry], names: list[str] | None) -> list[int]:
    """Where the named students are among the entries. With no names, everyone."""
    students = {folded(entry.student): entry.student for entry in entries}
    for name in names or ():
        if folded(name) not in students:
            near = get_close_matches(folded(name), students, 3, 0)
            nearest = ", ".join(students[each] for each in near)
            raise TicTacToeError(f"there is no student {quoted(name)}; the nearest: {nearest}")
    wanted = set(map(folded, names or students))
    return [at for at, entry in enumerate(entries) if folded(entry.student) in wanted]
