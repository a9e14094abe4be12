"""What a check found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from textwrap import fill, indent

from ...system.text import counted, harmless
from ..report import Finding, Report

# Each group of checks, and what it is worth unless a rubric says otherwise.
POINTS: dict[str, float] = {"moves": 2, "wins": 3, "draws": 2}
POINTS |= {"taken": 1, "off_board": 1, "text": 1, "never_loses": 0}
FIELDS = "kind text keys screen group cases count"  # of a finding, in JSON
HEADS = {  # for each outcome
    "passed": "PASSED",
    "failed": "FAILED",
    "broken": "BROKEN",
    "window": "A WINDOW PROGRAM",
    "not-run": "NOT RUN",
    "not-followed": "COULD NOT FOLLOW",
}


@dataclass(repr=False)
class Check(Report):
    points: Mapping[str, float] = field(default_factory=POINTS.copy)
    convention: str | None = None
    seen: dict[str, str] = field(default_factory=dict)  # for each group, what was seen to work
    not_checked: list[str] = field(default_factory=list)
    unsure: set[str] = field(default_factory=set)  # groups that were checked only in part
    lost: Finding | None = None  # where the program could not be followed

    @property
    def finished(self) -> bool:
        return not self.lost

    def has_shown(self, group: str) -> bool:
        return group in self.seen and group not in self.unsure

    @property
    def outcome(self) -> str:
        if self.faults or not self.lost:
            return "passed" if self.passed else "failed"
        return {"start": "broken", "build": "broken"}.get(self.lost.kind) or (
            self.lost.kind if self.lost.kind in HEADS else "not-followed"
        )

    def add(self, finding: Finding) -> None:
        """One finding for each kind of fault in a group: the shortest."""
        for at, earlier in enumerate(self.findings):
            if (earlier.kind, earlier.group) == (finding.kind, finding.group):
                shortest = min(earlier, finding, key=lambda each: len(each.keys))
                cases = sorted({*earlier.cases, *finding.cases})
                self.findings[at] = replace(shortest, cases=cases, count=earlier.count + 1)
                return
        self.findings.append(finding)

    def skip(self, what: str, group: str | None = None) -> None:
        """With a group, it is enough to leave that group to the teacher."""
        self.unsure.update([group] if group else [])
        if what not in self.not_checked:
            self.not_checked.append(what)

    def as_data(self) -> dict[str, object]:
        return {
            "program": self.name,
            "passed": self.passed,
            "outcome": self.outcome,
            "convention": self.convention,
            "games": self.games,
            "findings": [fault.as_data(FIELDS) for fault in self.faults],
            "notes": [note.as_data(FIELDS) for note in self.notes],
            "seen": list(self.seen.values()),
            "not_checked": self.not_checked,
            "not_followed": self.lost.as_data(FIELDS) if self.lost else None,
        }

    def __str__(self) -> str:
        head, games = f"{HEADS[self.outcome]} {harmless(self.name)}", counted(self.games, "game")
        if self.passed is not None:
            faults = f"{counted(len(self.faults), 'kind')} of fault" if self.faults else None
            none = "no marked fault" if any(note.group for note in self.notes) else "no fault"
            head += f": {faults or none} in {games}"
        head += f".\n  It takes a move as {harmless(self.convention)}." if self.convention else "."
        parts = [fault.illustrated() for fault in self.faults]
        parts += [f"Note: {note.illustrated()}" for note in self.notes]
        parts += [self.lost.illustrated()] if self.lost else []
        parts += [fill(f"Seen to work: {'; '.join(self.seen.values())}.", 78)] if self.seen else []
        parts += [fill(harmless(f"Not checked: {what}.", 999), 78) for what in self.not_checked]
        return "\n\n".join([head, *(indent(part, "  ") for part in parts)])
