"""A folder of its own for each running program, copied from one that no program runs in."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from .sandbox import confined, shielded

PREFIX = "tictactoe-scratch-"


class Home(NamedTuple):
    """Someone's work. Its copies are made beside `folder`, and go when that one's parent goes."""

    folder: Path
    file: Path | None  # the one to run, relative to the folder; or else
    command: list[str]  # to be run in the folder
    readable: list[Path]  # what it needs from outside: too large to copy, or named by the command
    sandbox: bool

    def guarded(self, command: list[str], copy: Path, variables: Mapping[str, str]) -> list[str]:
        """The command, to be run in a copy: in the sandbox, or else kept from signalling us."""
        if self.sandbox:
            return confined(command, copy, self.readable, variables)
        return shielded(command)

    def lend(self) -> Path:
        """A copy that nothing else is using."""
        try:
            return _spare[self.folder].pop()
        except IndexError:
            copy = Path(tempfile.mkdtemp(dir=self.folder.parent), self.folder.name)
            return Path(shutil.copytree(self.folder, copy, symlinks=True))

    def take_back(self, copy: Path, *, reuse: bool) -> None:
        if reuse:
            _spare[self.folder].append(copy)
        else:
            shutil.rmtree(copy.parent, ignore_errors=True)


_spare: dict[Path, list[Path]] = defaultdict(list)


def unplaced(text: str, folder: str | Path) -> str:
    """What a program that ran in the folder said, without the temporary part of its paths."""
    for each in map(str, [folder, *Path(folder).parents]):
        if PREFIX in each:
            for spelling in each + os.sep, repr(each + os.sep)[1:-1]:
                text = text.replace(spelling, "")
            text = text.replace(each, ".")
    return text
