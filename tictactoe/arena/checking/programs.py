"""From a submission to its report: build it, check it, and say why if it does not start."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

from ...system.scratch import Home, unplaced
from ...system.text import quoted
from ..report import Finding
from .building import Workshop
from .check import check
from .hints import Hints
from .report import Check
from .run import LostError

MOST_TIMEOUTS = 30  # for one part of a check, so that no game holds up its class
WINDOWS = r"tkinter|TclError|pygame|turtle|PyQt|PySide|kivy|javax\.swing|java\.awt|javafx"
WINDOWS += r"|SDL2?\b|SFML|raylib|graphics\.h|\bdocument\b[. ]"
KEYBOARD = r"\binput\s*\(|System\.in\b|scanf|\bcin\b|fgets|getch|stdin|prompt"
LACKING = (
    r"No module named '([\w.]+)'|Cannot find module '([^./][^']*)'|fatal error: '?(\S+?)'?: No such"
    r"|package ((?:org|com|javafx|lombok)[\w.]*) does not exist"
)


def examine(name: str, home: Home, timeout: float, hints: Hints, thorough: bool) -> Check:
    workshop = Workshop(home, timeout)
    try:
        launch = partial(workshop.launch, workshop.build())
        report = check(name, launch, hints, thorough, MOST_TIMEOUTS * timeout)
    except LostError as error:
        report = Check(name, lost=error.finding)
    if report.lost and not report.convention:
        source = (home.folder / home.file).read_text("latin-1") if home.file else ""
        report.lost = _diagnosed(report.lost, source)
    for finding in filter(None, [*report.findings, report.lost]):
        lines = (unplaced(line, workshop.root) for line in [finding.text, *finding.screen])
        finding.text, *finding.screen = (line.replace(".plain/", "") for line in lines)
    return report


def _diagnosed(lost: Finding, source: str) -> Finding:
    """What is not the student's fault is not called broken."""
    screen = "\n".join(lost.screen)
    toolkit = re.search(WINDOWS, screen) if lost.kind in ("start", "build") else None
    if toolkit or (re.search(WINDOWS, source) and not re.search(KEYBOARD, source)):
        return Finding("window", "It opens a window, and only games for a terminal can be checked.")
    if lacking := re.search(LACKING, screen):
        text = f"It needs {quoted(lacking[lacking.lastindex or 0])}, which is not here."
        return replace(lost, kind="not-run", text=f"{text} If that is a library, install it.")
    return lost
