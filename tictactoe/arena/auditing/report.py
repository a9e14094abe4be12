"""What an audit found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from textwrap import indent

from ...game.history import Game
from ...notation.cells import Cells
from ...rules.phrases import Phrase
from ...rules.position import Position
from ...system.text import harmless
from ..report import ROW_COL, Finding, Report

KINDS = "fault", "loss", "rules", "missed-win", "note", "slower-win"  # the most serious first
GROUPS = {
    "fault": "legal_moves",
    "loss": "never_loses",
    "missed-win": "takes_wins",
    "rules": "cs50_functions",
}
POINTS: dict[str, float] = dict(zip(GROUPS.values(), [2, 3, 2, 3], strict=True))


@dataclass(repr=False)
class Audit(Report):
    """An audit's result. Print it, or look at `passed`."""

    points: Mapping[str, float] = field(default_factory=POINTS.copy)
    lost: int = 0
    complete: bool = False  # every line was played to its end
    proven: bool = False  # and there was no sign of chance in the bot's answers
    doubt: str = "its answers vary"  # that sign, if there was one
    functions: dict[str, bool] = field(default_factory=dict)  # each one checked, and if it is right
    share: float | None = None  # of the positions that it met, those in which it kept the value

    def add(
        self,
        kind: str,
        text: str,
        position: Position | None = None,
        game: Game | None = None,
        count: int = 1,
    ) -> None:
        found = Finding(kind, text, GROUPS.get(kind), count, position=position, game=game)
        self.findings = _ranked([*self.findings, found])

    @property
    def bot(self) -> str:
        return self.name

    @property
    def finished(self) -> bool:
        return self.complete

    def has_shown(self, group: str) -> bool:
        return self.complete

    @property
    def verdict(self) -> str:
        return {True: "PASSED", False: "FAILED", None: "NO VERDICT"}[self.passed]

    @property
    def never_loses(self) -> bool:
        return self.complete and not self.lost

    def __bool__(self) -> bool:
        return bool(self.passed)

    def groups(self) -> dict[str, bool | None]:
        right = super().groups()
        if self.share is None:  # it never moved: a wrong call or a missing package may be why
            right["legal_moves"] = self.complete or None
        if not self.functions:
            right["cs50_functions"] = None
        return right

    def under(self, points: Mapping[str, float]) -> Audit:
        """An audit has one list, in which a note is told by its kind."""
        findings = [
            replace(each, kind="note", group=None, text=Phrase("Note, not marked: {}", each.text))
            if each.group and not points[each.group]
            else each
            for each in self.findings
        ]
        return replace(self, points=points, findings=_ranked(findings))

    def summary(self) -> str:
        if self.lost:
            unmarked = "" if self.points["never_loses"] else ", which is not marked"
            return f"loses {self.lost:,} of {self.games:,} games{unmarked}"
        if not self.complete:
            began = any(finding.position for finding in self.findings)
            return "could not finish its games" if began else "could not be run"
        but = "it has the faults below, but it " * (self.passed is False)
        if self.proven:
            return f"{but}never loses, in all {self.games:,} games as X and as O"
        return f"{but}never loses in {self.games:,} games, but {self.doubt}: evidence, not proof"

    def as_data(self) -> dict[str, object]:
        names = "bot", "passed", "never_loses", "proven", "games", "lost"
        findings = [each.as_data("kind text position count moves") for each in self.findings]
        return {**{name: getattr(self, name) for name in names}, "findings": findings}

    def text(self, cells: Cells = ROW_COL) -> str:
        head = f"{self.verdict} {harmless(self.name)}: {self.summary()}."
        return "\n\n".join(
            [head, *(indent(each.illustrated(cells), "  ") for each in self.findings)]
        )

    __repr__ = text


def _ranked(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda each: KINDS.index(each.kind))
