"""Zips and copies, kept inside one temporary folder and within limits."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from .feedback import MARKER, WINDOWS_DEVICE

MB = 1_000_000
LARGEST_FILE = 100 * MB
DEEPEST = 30  # folders in folders; a zip in a zip counts as ten, so three can nest
LITTER = r"\..*|__MACOSX|__pycache__|node_modules|site-packages"
UTF8_FLAG = 0x800


class UnusableError(Exception):
    """The message says what is wrong with a submission."""


class Item(NamedTuple):
    path: Path
    shown: str  # its name in the download

    @property
    def is_zip(self) -> bool:
        return self.path.suffix.lower() == ".zip" and os.path.isfile(self.path)

    def children(self) -> list[Item]:
        """Files, then folders, without litter."""
        paths = sorted(filter(_is_work, self.path.iterdir()), key=lambda p: (os.path.isdir(p), p))
        return [Item(path, str(Path(self.shown, path.name))) for path in paths]


@dataclass
class Allowance:
    """How much may be unpacked. The defaults are one student's."""

    size: int = 200 * MB
    files: int = 5_000
    _size: int = 0
    _files: int = 0

    def spend(self, size: int) -> None:
        self._size += size
        self._files += 1
        if self._size > self.size or self._files > self.files:
            raise UnusableError(f"too large: over {self.size // MB:,} MB or {self.files:,} files")


class Workspace:
    def __init__(self, root: str) -> None:
        self._root = root
        # A file that cannot be had is left empty, and matters only if it turns out to be needed.
        self._faults: dict[Path, str] = {}

    def new_folder(self) -> Path:
        return Path(mkdtemp(dir=self._root))

    def folder_of(self, path: Path) -> Path:
        """The new folder that a file was copied or unpacked into."""
        return Path(self._root, path.relative_to(self._root).parts[0])

    def check(self, item: Item) -> None:
        if fault := self._faults.get(item.path):
            raise UnusableError(f"{item.path.name} is {fault}")

    def files(self, item: Item, allowance: Allowance, depth: int = 0) -> Iterator[Item]:
        """Every file under the item. A zip that cannot be opened stays a file, with a fault."""
        if depth > DEEPEST:
            raise UnusableError("too large: its folders or zips are nested too deeply")
        if item.is_zip:
            try:
                item, depth = self.unzip(item, allowance), depth + 9
            except UnusableError as error:
                self._faults.setdefault(item.path, str(error))
        if os.path.isfile(item.path):
            yield item
        elif os.path.isdir(item.path) and not (depth and item.path.is_symlink()):
            for child in item.children():
                yield from self.files(child, allowance, depth + 1)

    def copy(self, source: Path, target: Path, allowance: Allowance) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        if (size := source.stat().st_size) > LARGEST_FILE:
            self._leave_out(target, f"too large: over {LARGEST_FILE // MB} MB")
        elif source in self._faults:
            self._leave_out(target, self._faults[source])
        else:
            allowance.spend(size)
            shutil.copyfile(source, target)

    def unzip(self, item: Item, allowance: Allowance) -> Item:
        if item.path in self._faults:
            raise UnusableError(self._faults[item.path])
        try:
            archive = ZipFile(item.path)
        except Exception:  # zipfile has no one error for a damaged file
            raise UnusableError("damaged, or not a zip") from None
        folder = self.new_folder()
        with archive:
            for member in archive.infolist():
                with suppress(OSError, ValueError):  # a name that this system cannot hold
                    self._extract(archive, member, folder, allowance)
        return Item(folder, item.shown)

    def _extract(
        self, archive: ZipFile, member: ZipInfo, folder: Path, allowance: Allowance
    ) -> None:
        parts = _parts(member)
        if litter := [at for at, part in enumerate(parts) if re.fullmatch(LITTER, part)]:
            # Its outermost folder stays: it may be a student's only one, or mark a git clone.
            if not (trace := folder.joinpath(*parts[: litter[0] + 1])).exists():
                allowance.spend(0)
                trace.mkdir(parents=True)
            return
        target, too_large = folder.joinpath(*parts), member.file_size > LARGEST_FILE
        allowance.spend(0 if too_large else member.file_size)  # zipfile reads no more than this
        if member.filename.endswith(("/", "\\")):
            target.mkdir(parents=True, exist_ok=True)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        if too_large:
            self._leave_out(target, f"too large: over {LARGEST_FILE // MB} MB")
            return
        try:
            with archive.open(member) as source, target.open("wb") as file:
                shutil.copyfileobj(source, file)
        except Exception:
            self._leave_out(target, "damaged, or locked with a password")

    def _leave_out(self, path: Path, fault: str) -> None:
        path.write_bytes(b"")
        self._faults[path] = fault


def _parts(member: ZipInfo) -> list[str]:
    """A member's path, made one that stays inside its folder on any system."""
    name = member.filename
    if not member.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):  # macOS and Info-ZIP write UTF-8 without saying so
            name = name.encode("cp437").decode()
    return _safe(name)


def inside(folder: Path, name: str) -> Path:
    """Where a file goes whose name, perhaps with folders in it, is someone else's choice."""
    return folder.joinpath(*_safe(name))


def _safe(name: str) -> list[str]:
    parts = [kept for part in re.split(r"[/\\]", name) if (kept := part.rstrip(". "))]
    parts = [re.sub(r'[:*?"<>|\0-\37]', "_", part) for part in parts[: DEEPEST + 2]]
    parts = [f"_{part}" if re.fullmatch(WINDOWS_DEVICE, part) else part for part in parts]
    # Cut from the middle, where neither the student's name nor the suffix is.
    return [part if len(part.encode()) < 250 else part[:30] + part[-30:] for part in parts]


def _is_work(path: Path) -> bool:
    return not (re.fullmatch(LITTER, path.name) or is_generated(path))


def is_generated(path: Path) -> bool:
    """Whether it is our own feedback, or a virtual environment."""
    # After `python -m venv .`, a student's own folder looks like one.
    environment = os.path.exists(path / "pyvenv.cfg") and not any(path.glob("*.py"))
    return environment or os.path.exists(path / MARKER)
