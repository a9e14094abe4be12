"""Who handed in what, in a zip or a folder from Canvas, Moodle or GitHub Classroom."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...rules.errors import NotationError
from . import notebooks
from .unpacking import MB, Allowance, Item, UnusableError, Workspace

# Of some files, the likeliest to be the submission: none, one, or several that tie.
# It may take a notebook, which is then made a .py.
Wanted = Callable[[list[Path]], list[Path]]

DOWNLOAD = 2_000 * MB, 100_000  # bytes and files
MOODLE = r"(?P<student>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<name>.*)"
CANVAS = r"(?P<student>.*?)(_LATE)?_(?P<id>\d+)_(\d+_|(?=(text|link)\.html))(?P<name>.+)"
SOURCES = (".py", ".java", ".c", ".cpp")
NAMELESS = ("", "anon", "Participant")
ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz")
PROJECT = r"(?i)tic[-_ ]?tac[-_ ]?toe"
NOT_SUBMISSIONS = r"(?i)(runner|conftest|tests?|__\w+__)(\W.*)?|test_.*|.*_tests?(\W.*)?"


class Submission(NamedTuple):
    student: str
    file: Path | None  # ready to run, with its helpers beside it; None if there is a problem
    shown: str  # its name in the download
    problem: str | None = None
    id: str | None = None  # the service's own, if the download gives it
    late: bool | None = None  # None if the download does not say
    own: Path | None = None  # `file`, or a folder round it: all of this student's work, and no more


@contextmanager
def submissions(path: str | Path, wanted: Wanted) -> Iterator[list[Submission]]:
    """One for each student in a zip or a folder. Their files last as long as the context."""
    with TemporaryDirectory(prefix="tictactoe-", ignore_cleanup_errors=True) as root:
        try:
            found = list(_Reader(Workspace(root), wanted).download(Item(Path(path), str(path))))
        except UnusableError as error:
            raise NotationError(f"cannot read {path}: it is {error}") from None
        if not found:
            raise NotationError(f"there is no submission in {path}")
        yield found


def python_bot(files: list[Path]) -> list[Path]:
    """tictactoe.py or a numbered copy; else a name that starts so; else any Python file."""

    def rank(file: Path) -> tuple[bool, ...]:
        exact = re.fullmatch(rf"{PROJECT}[- (]*\d*\)?", file.stem)
        return bool(exact), bool(re.match(PROJECT, file.stem)), file.suffix.lower() == ".py"

    files = [file for file in files if file.suffix.lower() in (".py", ".ipynb")]
    files = [file for file in files if not re.fullmatch(NOT_SUBMISSIONS, file.stem)]
    best = max(map(rank, files), default=None)
    tied = [file for file in files if rank(file) == best]
    outer = [file for file in tied if not any(t.parent in file.parent.parents for t in tied)]
    return [file for file in outer if b"def minimax" in _beginning(file)] or outer


def console_game(files: list[Path]) -> list[Path]:
    """A source file that can be started; of several, one that is named for the game."""

    def rank(file: Path) -> tuple[bool, ...]:
        notebook = file.suffix.lower() == ".ipynb"
        starts = notebook or re.search(
            rb"\bmain\s*\(|__main__|(?m:^[a-z][\w.]*\(.*\)|^while )", _beginning(file)
        )
        return bool(starts), not notebook, bool(re.match(f"{PROJECT}|main|game", file.stem))

    files = [file for file in files if file.suffix.lower() in (*SOURCES, ".ipynb")]
    files = [file for file in files if not re.fullmatch(r"(?i)tests?|test_.*|.*test", file.stem)]
    best = max(map(rank, files), default=None)
    return [file for file in files if rank(file) == best]


def student_of(path: Path) -> str:
    """Whose a file or a folder is, to judge by its name."""
    path = Path(os.path.abspath(path))
    if tag := _tag(path):
        return f"{tag['student']}_{tag['id']}" if tag["student"] in NAMELESS else tag["student"]
    if not os.path.isdir(path):
        return student_of(path.parent) if path.stem.lower() == "tictactoe" else path.stem
    slug = re.fullmatch("(.+-)submissions", path.parent.name)  # GitHub Classroom
    return path.name.removeprefix(slug[1] if slug else "")


class _Reader:
    def __init__(self, workspace: Workspace, wanted: Wanted) -> None:
        self.workspace, self.wanted = workspace, wanted

    def download(self, item: Item, wrappers: int = 0) -> Iterator[Submission]:
        """A class or one project, perhaps inside folders and zips that hold nothing else."""
        student = Path(item.shown).stem if item.is_zip else student_of(item.path)
        if item.is_zip:
            item = self.workspace.unzip(item, Allowance(*DOWNLOAD))
        if not os.path.isdir(item.path):
            yield self._submission(student, [item])
            return
        entries = [each for each in item.path.iterdir() if self._may_be_work(each)]
        children = [each for each in item.children() if each.path in entries]
        if any(_is_student(each.path) for each in children):
            yield from self._class(item)
        elif _tag(item.path) or any(map(self._is_the_project, entries)):
            yield self._submission(student, [item])
        elif len(children) == 1 and wrappers < 3 and (children[0].is_zip or _folders(item)):
            yield from self.download(children[0], wrappers + 1)
        else:
            yield from self._class(item)

    def _class(self, folder: Item) -> Iterator[Submission]:
        tagged: dict[tuple[str, str], list[Item]] = defaultdict(list)
        for item in folder.children():
            if tag := _tag(item.path):
                tagged[student_of(item.path), tag["id"]].append(item)
            elif _is_section(item):
                yield from self._class(item)
            elif self._may_be_work(item.path):
                yield self._submission(student_of(item.path), [item])
        namesakes = Counter(student for student, _ in tagged)
        for (student, number), items in tagged.items():
            name = f"{student}_{number}" if namesakes[student] > 1 else student
            yield self._submission(name, items)

    def _may_be_work(self, path: Path) -> bool:
        """A stray README or gradebook is nobody's."""
        if os.path.isdir(path) or _tag(path) or path.suffix.lower() in ARCHIVES:
            return True
        return bool(self.wanted([path]))

    def _is_the_project(self, path: Path) -> bool:
        return path.stem.lower() == "tictactoe" and bool(self.wanted([path]))

    def _submission(self, student: str, items: list[Item]) -> Submission:
        allowance = Allowance()
        try:
            named = self._without_prefixes(items, allowance)
            files = [file for item in named for file in self.workspace.files(item, allowance)]
            chosen = self._choose(files)
            file = self._runnable(chosen, allowance)
            in_place = (item.path for item in items if file.is_relative_to(item.path))
            own = next(in_place, None) or self.workspace.folder_of(file)
            return Submission(student, file, chosen.shown, own=own)
        except UnusableError as error:
            problem = str(error)
        except OSError as error:
            problem = f"it cannot be read: {error.strerror}"
        return Submission(student, None, items[0].shown, problem)

    def _without_prefixes(self, items: list[Item], allowance: Allowance) -> Iterator[Item]:
        """A flat download's files go into a folder under their own names, so that imports work."""
        folder = self.workspace.new_folder()
        names = {item: tag["name"] for item in items if (tag := _tag(item.path))}
        # Canvas numbers a file that is handed in again: helper-1.py.
        plain = {item: re.sub(r"-\d+(?=\.\w+$)", "", name) for item, name in names.items()}
        for item in items:
            if names.get(item, "").strip(".") and os.path.isfile(item.path):
                name = plain[item] if Counter(plain.values())[plain[item]] == 1 else names[item]
                target = (
                    self.workspace.new_folder() if (folder / name).exists() else folder
                ) / name
                self.workspace.copy(item.path, target, allowance)
                yield Item(target, item.shown)
            else:
                yield item

    def _choose(self, files: list[Item]) -> Item:
        best = self.wanted([file.path for file in files])
        chosen = [file for file in files if file.path in best]
        if len(chosen) > 1:
            raise UnusableError(f"several files could be the one: {_listing(chosen)}")
        for file in chosen or files:
            self.workspace.check(file)
        if not chosen:
            raise UnusableError(f"no usable file, only {_listing(files)}" if files else "no file")
        return chosen[0]

    def _runnable(self, file: Item, allowance: Allowance) -> Path:
        if file.path.suffix.lower() != ".ipynb":
            return file.path
        try:
            code = notebooks.script(file.path.read_bytes())
        except ValueError:
            raise UnusableError(f"{file.path.name} is damaged, or not a notebook") from None
        # In a copy, with the modules that it may import: we never write into a download.
        folder, home = self.workspace.new_folder(), file.path.parent
        for helper in filter(os.path.isfile, [*home.glob("*.py"), *home.glob("[!.]*/*.py")]):
            self.workspace.copy(helper, folder / helper.relative_to(home), allowance)
        script = folder / f"{file.path.stem}.py"
        script.write_text(code, "utf-8", "replace")
        return script


def _tag(path: Path) -> re.Match[str] | None:
    """What Moodle or Canvas put in front of a name. Canvas makes no folders."""
    moodle = re.fullmatch(MOODLE, path.name)
    return moodle if moodle or os.path.isdir(path) else re.fullmatch(CANVAS, path.name)


def _is_student(path: Path) -> bool:
    return bool(_tag(path)) or os.path.exists(path / ".git")


def _is_section(item: Item) -> bool:
    """Whether a folder inside a class holds several students, and not one student's work."""
    if not os.access(item.path, os.R_OK) or not item.path.is_dir() or _is_student(item.path):
        return False
    children = item.children()
    if any(_tag(each.path) for each in children) or item.path.name.endswith("-submissions"):
        return True
    if any(re.match(PROJECT, each.path.name) and each.path.is_file() for each in children):
        return False
    return sum(map(_holds_project, _folders(item))) > 1


def _holds_project(folder: Path) -> bool:
    return any(re.match(PROJECT, name) for _, _, names in os.walk(folder) for name in names)


def _folders(item: Item) -> list[Path]:
    return [each.path for each in item.children() if os.path.isdir(each.path)]


def _listing(files: list[Item]) -> str:
    names = [file.path.name for file in files]
    if len(set(names)) < len(names):
        common = os.path.commonpath([file.shown for file in files])
        names = [os.path.relpath(file.shown, common) for file in files]
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def _beginning(file: Path) -> bytes:
    if not (os.path.isfile(file) and os.access(file, os.R_OK)):
        return b""
    with file.open("rb") as opened:
        return opened.read(MB)
