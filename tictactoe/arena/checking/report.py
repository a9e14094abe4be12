"""What a check found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from textwrap import fill, indent

from ...system.text import counted, harmless

# Each group of checks, and what it is worth unless a rubric says otherwise.
POINTS: dict[str, float] = {"moves": 2, "wins": 3, "draws": 2}
POINTS |= {"taken": 1, "off_board": 1, "text": 1, "never_loses": 0}
HEADS = {  # for each outcome
    "passed": "PASSED",
    "failed": "FAILED",
    "broken": "BROKEN",
    "window": "A WINDOW PROGRAM",
    "not-run": "NOT RUN",
    "not-followed": "COULD NOT FOLLOW",
}


@dataclass
class Finding:
    kind: str
    text: str
    keys: list[str] = field(default_factory=list)  # every line typed, from the program's start
    screen: list[str] = field(default_factory=list)
    group: str | None = None  # None if it can never cost points
    cases: list[str] = field(default_factory=list)  # such as each line that was missed
    count: int = 1  # of the games that showed this kind

    @property
    def told(self) -> str:
        others = "; ".join(case for case in self.cases if case not in self.text)
        return f"{self.text} The same happens with: {others}." if others else self.text

    def as_data(self) -> dict[str, object]:
        return {**vars(self), "text": self.told, "screen": "\n".join(self.screen)}

    def __str__(self) -> str:
        often = f" (Seen in {self.count} games.)" if self.count > 1 else ""
        lines = [fill(harmless(self.told, 999) + often, 78, break_on_hyphens=False)]
        if self.keys:
            lines.append("Typed: " + harmless(" ".join(f"{key}<Enter>" for key in self.keys), 999))
        return "\n".join(lines + [f"  | {harmless(line)}".rstrip() for line in self.screen])


@dataclass
class Report:
    program: str
    convention: str | None = None
    games: int = 0
    findings: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)  # true, but no fault
    seen: dict[str, str] = field(default_factory=dict)  # for each group, what was seen to work
    not_checked: list[str] = field(default_factory=list)
    unsure: set[str] = field(default_factory=set)  # groups that were checked only in part
    lost: Finding | None = None  # where the program could not be followed

    @property
    def passed(self) -> bool | None:
        return False if self.findings else None if self.lost else True

    @property
    def outcome(self) -> str:
        if self.findings or not self.lost:
            return "passed" if self.passed else "failed"
        return {"start": "broken", "build": "broken"}.get(self.lost.kind) or (
            self.lost.kind if self.lost.kind in HEADS else "not-followed"
        )

    def groups(self) -> dict[str, bool | None]:
        """Whether each is right; None if it could not be checked."""
        right = {
            group: True if group in self.seen.keys() - self.unsure else None for group in POINTS
        }
        return {**right, **{each.group: False for each in self.findings if each.group}}

    def under(self, points: Mapping[str, float]) -> Report:
        """What is worth no points is a note, and what is worth some is a fault."""
        told = self.findings + self.notes
        faults = [each for each in told if each.group and points[each.group]]
        return replace(self, findings=faults, notes=[each for each in told if each not in faults])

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
            "program": self.program,
            "passed": self.passed,
            "outcome": self.outcome,
            "convention": self.convention,
            "games": self.games,
            "findings": [finding.as_data() for finding in self.findings],
            "notes": [note.as_data() for note in self.notes],
            "seen": list(self.seen.values()),
            "not_checked": self.not_checked,
            "not_followed": self.lost.as_data() if self.lost else None,
        }

    def __str__(self) -> str:
        head, games = f"{HEADS[self.outcome]} {harmless(self.program)}", counted(self.games, "game")
        if self.passed is not None:
            faults = f"{counted(len(self.findings), 'kind')} of fault" if self.findings else None
            head += f": {faults or 'no fault'} in {games}"
        head += f".\n  It takes a move as {harmless(self.convention)}." if self.convention else "."
        parts = [*map(str, self.findings), *(f"Note: {note}" for note in self.notes)]
        parts += [str(self.lost)] if self.lost else []
        parts += [fill(f"Seen to work: {'; '.join(self.seen.values())}.", 78)] if self.seen else []
        parts += [fill(harmless(f"Not checked: {what}.", 999), 78) for what in self.not_checked]
        return "\n\n".join([head, *(indent(part, "  ") for part in parts)])
