"""A private copy of each entrant's work, with what it needs from round it and nobody else's."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from ...system.scratch import Home
from .choosing import SOURCES
from .downloads import ARCHIVES
from .services import student_of
from .unpacking import MB, Allowance, UnusableError, is_generated

NEEDED = 50 * MB, 2_000  # bytes and files that are copied, where the rest can be linked to
NEARBY = 20 * MB, 500  # the same, for what lies beside a file that does not name it
PARTS = (".java", ".class", ".jar", ".c", ".cpp", ".h", ".hpp")  # a build finds these unnamed
UPWARD = r"""["'/]\.\.["'/\\]|parent\.parent|parents\[|dirname\(.*dirname\(|pardir"""


class Copier:
    """`claimed` is every entrant's own file or folder, and whatever else none of them may see."""

    def __init__(self, root: Path, claimed: Iterable[Path], sandbox: bool) -> None:
        self.root, self.sandbox = root, sandbox
        self.claimed = {root, *map(_whole, claimed)}
        self.holders = {folder for path in self.claimed for folder in path.parents}
        self.children = cache(_children)  # a flat class asks the same for each student
        self.is_data = cache(_is_data)

    def of_file(self, file: Path, own: Path, *, in_class: bool) -> Home:
        """Raises UnusableError or OSError. A class's copies never lead back to its download."""
        file, own = _whole(file), _whole(own)
        base = own if own != file else file.parent
        if own == file and not in_class and re.search(UPWARD, _code(file)):
            levels = int(base.name == "src") if self.sandbox else 2
            base = [base, *base.parents][: levels + 1][-1]
        copy = _Copy(self, base, {own}, in_class)
        copy.take(own, file)
        if own == file:
            copy.take_neighbours(_code(file), {file.parent})
        if not (copy.folder / file.relative_to(base)).is_file():
            raise UnusableError(f"{file.name} cannot be read, or is a link to a file elsewhere")
        return Home(copy.folder, file.relative_to(base), [], copy.readable, self.sandbox)

    def of_command(self, words: list[str]) -> Home:
        """The present folder is copied. A path that leads out of it still finds the same file."""
        base, paths = Path.cwd(), {word: _whole(Path(word)) for word in words if _exists(word)}
        inside = {path for path in paths.values() if base in path.parents}
        own = {path for path in inside if path.is_file() and not _in_litter(path, base)}
        copy = _Copy(self, base, own, in_class=False)
        for file in own:
            copy.take(file)
        text = "\n".join([*words, *map(_code, own)])
        copy.take_neighbours(text, {base, *(file.parent for file in own)})
        command = dict(zip(words, words, strict=True))
        for word, path in paths.items():
            if path == base or (path in inside and (copy.folder / path.relative_to(base)).exists()):
                command[word] = word if word == path.name else _dotted(path, base)
            else:
                command[word] = str(path)
                if path not in self.holders and not Path.home().is_relative_to(path):
                    copy.readable.append(path)
        folder, name = os.path.split(words[0])
        if self.sandbox and folder in os.get_exec_path():  # there, our Python comes before a shim
            command[words[0]] = name
        return Home(copy.folder, None, [command[w] for w in words], copy.readable, self.sandbox)


class _Copy:
    def __init__(self, copier: Copier, base: Path, own: set[Path], in_class: bool) -> None:
        self.copier, self.base, self.own, self.in_class = copier, base, own, in_class
        self.trusted = not (copier.sandbox or in_class)
        self.may_link = copier.sandbox or not in_class  # in a sandbox, links are read-only
        self.limits = NEEDED if self.may_link else (Allowance.size, Allowance.files)
        self.size = self.count = 0
        self.readable: list[Path] = []
        self.folder = Path(mkdtemp(dir=copier.root), "work")
        self.folder.mkdir()

    def take(self, path: Path, main: Path | None = None) -> list[Path]:
        """Copy a file or a folder, and list it. Of one that is too large, `main` is copied."""
        room = Allowance(self.limits[0] - self.size, self.limits[1] - self.count)
        try:
            found = list(self._walk(path, Allowance(sys.maxsize) if path == main else room))
        except UnusableError:
            if main and path in main.parents:
                children = sorted(_children(path), key=lambda each: not main.is_relative_to(each))
                return [file for child in children for file in self.take(child, main)]
            if self.may_link:
                self._link(path)
            elif path.name != "node_modules":
                size, files = self.limits
                raise UnusableError(f"too large: over {size // MB} MB or {files:,} files") from None
            return []
        self._copy(found)
        return found

    def take_neighbours(self, text: str, folders: set[Path]) -> None:
        """What the code names; and then, if it is safe and small, what else is in its folders."""
        copier = self.copier
        above = {each for f in folders for each in f.parents if each.is_relative_to(self.base)}
        opened = folders | above
        left = {path for folder in opened for path in copier.children(folder)} - opened - self.own
        while text:
            names = set(re.findall(r"\w+", text))
            modules = set(re.findall(r"\w+", " ".join(re.findall(r".*import.*", text))))
            named = sorted(path for path in left if self._is_named(path, text, names, modules))
            left.difference_update(named)
            text = "\n".join(_code(file) for path in named for file in self.take(path)).strip()
        rest = sorted(path for path in left if path.parent in folders and self._is_free(path))
        room = Allowance(*NEARBY)
        try:
            self._copy([file for path in rest for file in self._walk(path, room)])
        except UnusableError:
            for path in rest[: NEEDED[1]]:
                if self.trusted:
                    self._link(path)
                elif path.suffix.lower() in PARTS:
                    self.take(path)

    def _is_named(self, path: Path, text: str, names: set[str], modules: set[str]) -> bool:
        stem, suffix = os.path.splitext(path.name)
        if not (stem in names or stem.rstrip("0123456789") in names or path.name in text):
            return False
        if self._is_anothers(path):
            module = suffix == ".py" or os.path.exists(path / "__init__.py")
            return not self.copier.sandbox and module and stem in modules
        if self.trusted:
            return True
        if suffix == ".py":
            return stem in modules
        if not self.copier.sandbox:
            return True
        if self.in_class and suffix.lower() not in (*SOURCES, *PARTS):
            return self.copier.is_data(path)  # a student whose work cannot be run has claimed none
        return not stem.startswith(".") and path.parent != Path.home()

    def _is_free(self, path: Path) -> bool:
        if path.name.startswith(".") or self._is_anothers(path):
            return False
        if self.trusted or (self.in_class and os.path.isfile(path) and self.copier.is_data(path)):
            return True
        return path.suffix.lower() in PARTS and not re.search(r"\bmain\s*\(", _code(path))

    def _is_anothers(self, path: Path) -> bool:
        return path not in self.own and (path in self.copier.claimed or path in self.copier.holders)

    def _walk(self, path: Path, room: Allowance) -> Iterator[Path]:
        """Files and folders. A link stands for what it leads to, if that may be had."""
        if not self._may_follow(path):
            return
        if os.path.isfile(path):
            room.spend(os.path.getsize(path))
            yield path
        elif os.path.isdir(path):
            room.spend(0)
            yield path
            for child in _children(path):
                yield from self._walk(child, room) if child != self.copier.root else ()

    def _may_follow(self, path: Path) -> bool:
        if path in self.own or not os.path.islink(path):
            return True
        target = Path(os.path.realpath(path))
        if path.parent.resolve().is_relative_to(target):  # a loop
            return False
        return self.trusted or any(target.is_relative_to(own.resolve()) for own in self.own)

    def _copy(self, paths: list[Path]) -> None:
        for path in paths:
            with suppress(OSError):  # it matters only if the program opens it
                target, self.count = self._place(path), self.count + 1
                if path.is_dir():
                    target.mkdir(exist_ok=True)
                else:
                    status = os.stat(shutil.copy2(path, target))
                    target.chmod(status.st_mode | 0o200)
                    self.size += status.st_size

    def _link(self, path: Path) -> None:
        if self._may_follow(path):
            with suppress(OSError):  # Windows may not allow it
                self._place(path).symlink_to(target := path.resolve(), path.is_dir())
                self.readable.append(target)

    def _place(self, path: Path) -> Path:
        target = self.folder / path.relative_to(self.base)
        target.parent.mkdir(parents=True, exist_ok=True)
        return target


def _whole(path: Path) -> Path:
    """One spelling for each file. A link keeps its own name."""
    return path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name


def _exists(word: str) -> bool:
    return os.path.exists(word) and (os.path.isfile(word) or bool(re.search(r"[/\\]", word)))


def _dotted(path: Path, base: Path) -> str:
    return os.path.join(os.curdir, path.relative_to(base))


def _children(folder: Path) -> list[Path]:
    """The smallest files first, and folders last."""

    def order(path: Path) -> tuple[bool, int]:
        return (False, os.path.getsize(path)) if os.path.isfile(path) else (True, 0)

    try:
        return sorted((path for path in folder.iterdir() if not _is_litter(path)), key=order)
    except OSError:
        return []


def _is_litter(path: Path) -> bool:
    return path.name in (".git", "__pycache__") or is_generated(path)


def _in_litter(path: Path, base: Path) -> bool:
    return any(_is_litter(folder) for folder in path.parents if base in folder.parents)


def _is_data(path: Path) -> bool:
    """In a class's folder: neither code, nor a file that a service put someone's name on."""
    names = [path.name, *(name for _, _, names in os.walk(path) for name in names)]
    code = any(name.lower().endswith((*SOURCES, *ARCHIVES, ".ipynb")) for name in names)
    return not (code or path.name.startswith(".")) and student_of(path) in (path.stem, path.name)


def _code(path: Path) -> str:
    if path.suffix.lower() in (*SOURCES, ".h", ".hpp", ".sh"):
        with suppress(OSError), path.open("rb") as file:
            return file.read(MB).decode(errors="replace")
    return ""
