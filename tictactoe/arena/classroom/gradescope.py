"""Gradescope's results.json, for one submission."""

from __future__ import annotations

import json

from ...game.writing import write_text
from ...rules.errors import TicTacToeError
from ...system.files import try_writing
from ...system.text import harmless
from .rubric import Score

INCOMPLETE = "NOT A FINAL MARK: ask your teacher to mark what could not be checked"


def prepare(path: str, submissions: int) -> None:
    """Refuse before the work, and never let `--gradescope *.py` overwrite a student's file."""
    if submissions > 1:
        raise TicTacToeError(f"--gradescope takes one submission, and here are {submissions}")
    if not path.lower().endswith(".json"):
        raise TicTacToeError(f"--gradescope writes a .json file, not {path}")
    try:
        try_writing(path)
    except OSError as error:
        raise TicTacToeError(f"cannot write {path}: {error.strerror}") from None


def write(path: str, score: Score, letter: str) -> None:
    """Gradescope demands a total, so one that lacks a group says so wherever it is shown."""
    tests: list[dict[str, object]] = []
    lines = [harmless(line, 1000) for line in letter.splitlines()]
    if score.unchecked:
        why = f"The score of {score.so_far} counts only what could be checked."
        tests.append({"name": INCOMPLETE, "status": "failed", "output": why})
        lines = [f"{INCOMPLETE}.", why, "", *lines]
    for group, points in score.earned.items():
        worth = score.worth[group]
        if points is None:
            name = f"{group}: not checked, worth {worth}"
            tests.append({"name": name, "status": "failed", "output": "Left for the teacher."})
        else:
            tests.append({"name": group, "score": points, "max_score": worth})
    results = {
        "score": score.so_far,
        "output": "\n".join(lines),
        "output_format": "text",  # not HTML: it quotes the student's program
        "tests": tests,
        "extra_data": {"not_checked": score.unchecked},
    }
    write_text(path, json.dumps(results, indent=2) + "\n")
