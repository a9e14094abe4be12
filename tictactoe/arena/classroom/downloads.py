"""Who handed in what, in a zip or a folder."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...rules.errors import NotationError
from .choosing import PROJECT, SOURCES, Wanted, is_helper, needs
from .preparing import Preparer, listing
from .services import Label, labels, student_of, time_of
from .unpacking import MB, Allowance, Item, UnusableError, Workspace

DOWNLOAD = 2_000 * MB, 100_000  # bytes and files
ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz")


class Submission(NamedTuple):
    student: str
    file: Path | None  # ready to run, with its helpers beside it; None if there is a problem
    shown: str  # its name in the download
    problem: str | None = None
    id: str | None = None  # the service's own, if the download gives it
    late: bool | None = None  # None if the download does not say
    own: Path | None = None  # `file`, or a folder round it: all of this student's work, and no more
    note: str | None = None  # a choice that was made for the teacher, who should be told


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


class _Reader:
    def __init__(self, workspace: Workspace, wanted: Wanted) -> None:
        self.workspace, self.wanted = workspace, wanted

    def download(self, item: Item, wrappers: int = 0) -> Iterator[Submission]:
        """A class or one project, perhaps inside folders and zips that hold nothing else."""
        label = labels([item]).get(item)
        owner = label or Label(Path(item.shown).stem if item.is_zip else student_of(item.path))
        if item.is_zip:  # its name proves nothing: class_2026_09_24.zip could be from Canvas
            item, label = self.workspace.unzip(item, Allowance(*DOWNLOAD)), None
        if not label and item.path.suffix.lower() == ".ipynb" and os.path.isfile(item.path):
            beside = Item(item.path.parent, os.path.dirname(item.shown)).children()
            used = needs(item.path, [each.path for each in beside if is_helper(each.path)])[1:]
            yield self._loose(owner.student, item, [each for each in beside if each.path in used])
            return
        if label or not os.path.isdir(item.path):
            yield self._submission(owner, [item])
            return
        children = item.children()
        work = [each for each in children if self._may_be_work(each.path)]
        wrapped = len(work) == 1 and (work[0].is_zip or os.path.isdir(work[0].path))
        if labels(work) or any(map(_is_clone, work)):
            yield from self._class(item)
        elif (strays := self._beside_one_project(work, children)) is not None:
            note = f"taken for one project, with no row for {listing(strays)}" if strays else None
            yield self._submission(owner, [item])._replace(note=note)
        elif wrapped and wrappers < 3 and not labels(children):
            yield from self.download(work[0], wrappers + 1)
        else:
            yield from self._class(item)

    def _beside_one_project(self, work: list[Item], children: list[Item]) -> list[Item] | None:
        """If a folder holds one program, what else in it could be work. None if it is a class."""
        paths = [each.path for each in children]
        sources = [each.path for each in work if self.wanted([each.path])]
        program = max((needs(source, paths) for source in sources), key=len, default=[])
        stems = {each.stem for each in program}
        strays = [each for each in work if each.path.stem not in stems and self._holds_work(each)]
        if any(each.path.name == "src" for each in strays):
            return [each for each in strays if each.path.name != "src"]
        if any(source.stem.lower() == "tictactoe" for source in sources):
            # One folder or zip beside it is likelier an older version than the rest of a class.
            rivals = len(strays) > 1 or any(each.path in sources for each in strays)
            return None if rivals else strays
        return [] if len(stems.intersection(s.stem for s in sources)) > 1 and not strays else None

    def _class(self, folder: Item) -> Iterator[Submission]:
        children = folder.children()
        named = labels(children)
        helpers = [each.path for each in children if each not in named and is_helper(each.path)]
        students: dict[tuple[str, str | None], dict[Item, Label]] = defaultdict(dict)
        for item in children:
            if label := named.get(item):
                students[label.student, label.id][item] = label
            elif _is_section(item):
                yield from self._class(item)
            elif self._may_be_work(item.path):
                student = item.path.name if os.path.isdir(item.path) else item.path.stem
                shared = needs(item.path, helpers)[1:]
                yield self._loose(student, item, [c for c in children if c.path in shared])
        namesakes = Counter(student for student, _ in students)
        for (student, number), items in students.items():
            name = f"{student}_{number}" if namesakes[student] > 1 and number else student
            yield self._latest(items)._replace(student=name)

    def _loose(self, student: str, item: Item, helpers: list[Item]) -> Submission:
        """A file in the teacher's own folder may use a module that the whole class was given."""
        if not helpers:
            return self._submission(Label(student), [item])
        names = {each: each.path.name for each in (item, *helpers)}
        submission = self._submission(Label(student), list(names), names, item)
        return submission._replace(note=f"run with a copy of {listing(helpers)}, from beside it")

    def _latest(self, items: dict[Item, Label]) -> Submission:
        """One student's last hand-in, which must stand alone."""
        times = {label.when: time_of(label.when) for label in items.values()}
        last = max(times, key=lambda when: str(times[when]))
        names = {item: label.name for item, label in items.items() if label.when == last}
        first = next(iter(names))
        label = items[first]
        if len(times) > 1 and None in times.values():
            problem = f"it is not clear which hand-in is the latest: {'; '.join(times)}"
            return Submission(label.student, None, first.shown, problem, label.id, label.late)
        note = f"handed in {len(times)} times; only the latest, of {last}, was read"
        submission = self._submission(label, list(names), names)
        return submission._replace(note=note) if len(times) > 1 else submission

    def _submission(
        self,
        label: Label,
        items: list[Item],
        names: dict[Item, str] | None = None,
        main: Item | None = None,
    ) -> Submission:
        row = Submission(label.student, None, items[0].shown, None, label.id, label.late)
        try:
            file, own = Preparer(self.workspace, self.wanted).prepare(items, names or {}, main)
        except UnusableError as error:
            return row._replace(problem=str(error))
        except OSError as error:
            return row._replace(problem=f"it cannot be read: {error.strerror}")
        return row._replace(file=file.path, shown=file.shown, own=own)

    def _may_be_work(self, path: Path) -> bool:
        """A stray README or gradebook is nobody's."""
        return os.path.isdir(path) or path.suffix.lower() in ARCHIVES or bool(self.wanted([path]))

    def _holds_work(self, item: Item) -> bool:
        files = (Path(home, name) for home, _, names in os.walk(item.path) for name in names)
        return os.path.isfile(item.path) or any(map(self._may_be_work, files))


def _is_clone(item: Item) -> bool:
    return os.path.exists(item.path / ".git")


def _is_section(item: Item) -> bool:
    """Whether a folder inside a class holds several students, and not one student's work."""
    if not os.access(item.path, os.R_OK) or not item.path.is_dir() or _is_clone(item):
        return False
    children = item.children()
    named = labels(children)
    files = [each for each in children if each not in named and each.path.is_file()]
    if any(re.match(PROJECT, each.path.name) for each in files):
        return any(each.path.suffix.lower() in (*SOURCES, *ARCHIVES, "") for each in named)
    if named or item.path.name.endswith("-submissions"):
        return True
    return sum(_holds_project(each.path) for each in children) > 1


def _holds_project(folder: Path) -> bool:
    return any(re.match(PROJECT, name) for _, _, names in os.walk(folder) for name in names)
