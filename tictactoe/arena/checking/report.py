"""What a check found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from textwrap import fill, indent

from ...system.text import counted, harmless

SHOWN_LINES = 24
POINTS: dict[str, float] = {
    "moves": 2, "wins": 3, "draws": 2, "taken": 1, "off_board": 1, "text": 1, "never_loses": 0
}  # fmt: skip
KINDS = {  # of fault, by group; any other is a fault in the moves
    "wins": ("missed-win", "plays-on", "false-win", "ninth-move", "wrong-winner", "no-winner"),
    "draws": ("early-draw", "endless", "false-draw", "no-draw"),
    "taken": ("taken-",),
    "off_board": ("off-board-",),
    "text": ("text-", "short-"),
    "never_loses": ("beaten",),
}


@dataclass
class Finding:
    kind: str
    text: str
    keys: list[str]  # every line typed, from the program's start
    screen: list[str]
    count: int = 1  # of the games that showed this kind

    @property
    def group(self) -> str:
        return next((name for name, kinds in KINDS.items() if self.kind.startswith(kinds)), "moves")

    def as_data(self) -> dict[str, object]:
        return {**vars(self), "screen": "\n".join(self.screen)}

    def __str__(self) -> str:
        often = f" (Seen in {self.count} games.)" if self.count > 1 else ""
        if self.kind == "not-run":
            return fill(self.text, 78)
        typed = " ".join(f"{key}<Enter>" for key in self.keys) or "nothing"
        screen = "\n".join(f"  | {harmless(line)}".rstrip() for line in self.screen[-SHOWN_LINES:])
        text = fill(harmless(self.text, 500) + often, 78)
        return f"{text}\nTyped: {harmless(typed, 999)}\n{screen}".rstrip()


@dataclass
class Report:
    program: str
    convention: str | None = None
    games: int = 0
    findings: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)  # true, but no fault
    not_checked: list[str] = field(default_factory=list)
    lost: Finding | None = None  # where the program could not be followed

    @property
    def passed(self) -> bool | None:
        if self.findings:
            return False
        return None if self.lost else True

    def groups(self) -> dict[str, bool | None]:
        """Whether each is right; None if it could not be checked."""
        marks = {group: None if self.lost or group == "never_loses" else True for group in POINTS}
        return {**marks, **{finding.group: False for finding in self.findings}}

    def under(self, points: Mapping[str, float]) -> Report:
        """What is worth no points is a note, and what is worth some is a fault."""
        told = self.findings + self.notes
        faults = [each for each in told if each.kind != "children" and points[each.group]]
        return replace(self, findings=faults, notes=[each for each in told if each not in faults])

    def add(self, finding: Finding) -> None:
        """One finding for each kind of fault: the shortest."""
        for at, earlier in enumerate(self.findings):
            if earlier.kind == finding.kind:
                self.findings[at] = min(earlier, finding, key=lambda each: len(each.keys))
                self.findings[at].count = earlier.count + 1
                return
        self.findings.append(finding)

    def skip(self, what: str) -> None:
        if what not in self.not_checked:
            self.not_checked.append(what)

    def as_data(self) -> dict[str, object]:
        return {
            "program": self.program,
            "passed": self.passed,
            "convention": self.convention,
            "games": self.games,
            "findings": [finding.as_data() for finding in self.findings],
            "notes": [note.as_data() for note in self.notes],
            "not_checked": self.not_checked,
            "not_followed": self.lost.as_data() if self.lost else None,
        }

    def __str__(self) -> str:
        name, games = harmless(self.program), counted(self.games, "game")
        head = {
            True: f"PASSED {name}: no fault in {games}.",
            False: f"FAILED {name}: {counted(len(self.findings), 'kind')} of fault in {games}.",
            None: f"COULD NOT FOLLOW {name}.",
        }[self.passed]
        if self.convention:
            head += f"\n  It takes a move as {self.convention}."
        parts = [*map(str, self.findings + self.notes), *([str(self.lost)] if self.lost else [])]
        parts += [fill(f"Not checked: {what}.", 78) for what in self.not_checked]
        return "\n\n".join([head, *(indent(part, "  ") for part in parts)])
