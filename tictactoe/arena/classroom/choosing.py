"""Which of a student's files is the one to run, and which files it needs."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path

from .unpacking import MB

# Of some files, the likeliest to be the submission: none, one, or several that tie.
# It may take a notebook, which is then made a .py.
Wanted = Callable[[list[Path]], list[Path]]

PYTHON, C = (".py", ".ipynb"), (".c", ".cpp", ".cc", ".cxx")
SOURCES = (".py", ".java", *C, ".js")
PROJECT = r"(?i)tic[-_ ]?tac[-_ ]?toe"
TEST = r"(?i)(conftest|tests?)(\W.*)?|test_.*|.*[-_.](tests?|spec)(\W.*)?"
NOT_BOTS = r"(?i)(runner|__\w+__)(\W.*)?"
JUNIT = r"\bimport\s+(static\s+)?(org\.)?(junit|testng)\b"
BROWSER = r"\b(document|window)\.\w"


def python_bot(files: list[Path]) -> list[Path]:
    """tictactoe.py or a numbered copy; else a name that starts so; else any Python file."""

    def by_name(file: Path) -> tuple[bool, ...]:
        exact = re.fullmatch(rf"{PROJECT}[- (]*\d*\)?", file.stem)
        return bool(exact), bool(re.match(PROJECT, file.stem)), _suffix(file) == ".py"

    files = [file for file in files if _suffix(file) in PYTHON and not _is_test(file)]
    tied = _best([file for file in files if not re.fullmatch(NOT_BOTS, file.stem)], by_name)
    outer = [file for file in tied if not any(t.parent in file.parent.parents for t in tied)]
    used = {other for file in outer for other in uses(file, outer)}
    return _best(outer, lambda f: ("def minimax" in _text(f), "def " in _text(f), f not in used))


def console_game(files: list[Path]) -> list[Path]:
    """A source file that can be started; of several, one that is named for the game."""
    files = [file for file in files if _suffix(file) in (*SOURCES, *PYTHON) and not _is_test(file)]
    used = {other for file in files for other in uses(file, files)}

    def rank(file: Path) -> tuple[bool, ...]:
        suffix = _suffix(file)
        return (
            not (suffix == ".js" and re.search(BROWSER, _text(file))),
            suffix not in (*C, ".js") or file not in used or "require.main" in _text(file),
            suffix == ".ipynb" or _starts(file),
            suffix != ".ipynb",
            not re.search("^Test|Test(s|er)?$", file.stem),  # with no JUnit, it may be the driver
            bool(re.match(f"{PROJECT}|main|game|index", file.stem)),
            file not in used,
        )

    return _best(files, rank)


def uses(file: Path, others: list[Path]) -> list[Path]:
    """Those of the other files and folders that this one imports, includes or is built with."""
    text, suffix = _text(file), _suffix(file)
    others = [other for other in others if other != file]
    if suffix in PYTHON:
        lines = re.findall(r"\bfrom +([\w.]+) +import\b|\bimport +([\w., ]+)", text)
        names = set(re.findall(r"\w+", " ".join(map("".join, lines))))
        return [each for each in others if each.stem in names and _suffix(each) in (".py", "")]
    if suffix == ".js":
        paths = re.findall(r"""(?:require\(|from|import) *['"](\.[^'"]+)""", text)
        names = {part for path in paths for part in path.split("/")}
        return [each for each in others if {each.name, each.name.removesuffix(".js")} & names]
    if suffix not in (*C, ".java", ".h", ".hpp"):
        return []
    paths = re.findall(r'(?m)^[ \t]*# *include *"([^"]+)"', text)
    names = {part for path in paths for part in path.split("/")}
    words = set(re.findall(r"\w+", text))
    built_with = [each for each in others if each.stem in words and _suffix(each) == suffix]
    return [each for each in others if each.name in names] + [
        each for each in built_with if not _starts(each)
    ]


def needs(file: Path, others: list[Path]) -> list[Path]:
    """The file, what it uses, what that uses, and so on."""
    found = [file]
    for each in found:
        found += [other for other in dict.fromkeys(uses(each, others)) if other not in found]
    return found


def is_helper(file: Path) -> bool:
    """Whether it is a file that could not be anybody's game or bot by itself."""
    return os.path.isfile(file) and not _starts(file) and "def minimax" not in _text(file)


def _starts(file: Path) -> bool:
    sign = {
        ".py": r"\bmain\s*\(|__main__|(?m:^[a-z][\w.]*\(.*\)|^while )",
        ".js": r"""\b(stdin|readline|prompt)\b|(require\(|from) *['"]\.""",
    }.get(_suffix(file), r"\bmain\s*\(")
    return bool(re.search(sign, _text(file)))


def _is_test(file: Path) -> bool:
    if _suffix(file) == ".java":
        return bool(re.search(JUNIT, _text(file)))
    return bool(re.fullmatch(TEST, file.stem))


def _best(files: list[Path], rank: Callable[[Path], tuple[bool, ...]]) -> list[Path]:
    ranks = list(map(rank, files))
    best = max(ranks, default=None)
    return [file for file, each in zip(files, ranks, strict=True) if each == best]


def _suffix(file: Path) -> str:
    return file.suffix.lower()


def _text(file: Path) -> str:
    """Its beginning, to be searched for words in ASCII."""
    if not (os.path.isfile(file) and os.access(file, os.R_OK)):
        return ""
    with file.open("rb") as opened:
        return opened.read(MB).decode("ascii", "ignore")
