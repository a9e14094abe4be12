"""From a submission to its report: build it, check it, and say why if it does not start."""

from __future__ import annotations

import re
import shlex
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...system.scratch import unplaced
from ...system.text import quoted
from .building import BuildError, Workshop
from .check import check
from .hints import Hints
from .report import Finding, Report
from .run import SHOWN_LINES

MOST_TIMEOUTS = 30  # for one part of a check, so that no game holds up its class
WINDOWS = r"tkinter|TclError|pygame|turtle|PyQt|PySide|kivy|javax\.swing|java\.awt|javafx"
WINDOWS += r"|SDL2?\b|SFML|raylib|graphics\.h|\bdocument\b[. ]"
KEYBOARD = r"\binput\s*\(|System\.in\b|scanf|\bcin\b|fgets|getch|stdin|prompt"
LACKING = (
    r"No module named '([\w.]+)'|Cannot find module '([^./][^']*)'|fatal error: '?(\S+?)'?: No such"
    r"|package ((?:org|com|javafx|lombok)[\w.]*) does not exist"
)


def examine(
    name: str, program: Path | str, workshop: Workshop, hints: Hints, thorough: bool
) -> Report:
    """A path is a source file, and text is a command."""
    try:
        command = workshop.build(program) if isinstance(program, Path) else shlex.split(program)
        launch = partial(workshop.launch, command)
        report = check(name, launch, hints, thorough, MOST_TIMEOUTS * workshop.timeout)
    except BuildError as error:
        cause = next((line for line in error.said if re.search("error|undefined", line)), "")
        text = f"It {error}{cause and ': '}{cause}."
        report = Report(name, lost=Finding("build", text, screen=error.said[:SHOWN_LINES]))
    if report.lost and not report.convention:
        source = program.read_text("latin-1") if isinstance(program, Path) else ""
        report.lost = _diagnosed(report.lost, source)
    for finding in filter(None, [*report.findings, *report.notes, report.lost]):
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
