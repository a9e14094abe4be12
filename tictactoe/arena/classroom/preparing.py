"""From what one student handed in to a file that is ready to run."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ...system.text import decode
from . import notebooks
from .choosing import Wanted
from .unpacking import Allowance, Item, UnusableError, Workspace, inside


class Preparer:
    """For one student. Whatever must change is copied first: a download is never written to."""

    def __init__(self, workspace: Workspace, wanted: Wanted) -> None:
        self.workspace, self.wanted, self.allowance = workspace, wanted, Allowance()

    def prepare(
        self, items: list[Item], names: dict[Item, str], main: Item | None
    ) -> tuple[Item, Path]:
        """The file to run, which is `main` if that is known, and the work that it is part of."""
        renamed = self._renamed(items, names)
        files = [file for item in renamed for file in self.workspace.files(item, self.allowance)]
        file = self._choose([each for each in files if not main or each.shown == main.shown])
        if file.path.suffix.lower() == ".ipynb":
            file = self._from_notebook(file, files)
        in_place = (item.path for item in items if file.path.is_relative_to(item.path))
        return file, next(in_place, None) or self.workspace.folder_of(file.path)

    def _renamed(self, items: list[Item], names: dict[Item, str]) -> Iterator[Item]:
        """A flat download's files go into a folder under their own names, so that imports work."""
        folder = self.workspace.new_folder()
        # Canvas numbers a file that is handed in again: helper-1.py.
        plain = {item: re.sub(r"-\d+(?=\.\w+$)", "", name) for item, name in names.items()}
        for item in items:
            if names.get(item, "").strip(".") and os.path.isfile(item.path):
                name = plain[item] if Counter(plain.values())[plain[item]] == 1 else names[item]
                home = self.workspace.new_folder() if (folder / name).exists() else folder
                self.workspace.copy(item.path, home / name, self.allowance)
                yield Item(home / name, item.shown)
            else:
                yield item

    def _choose(self, files: list[Item]) -> Item:
        best = self.wanted([file.path for file in files])
        chosen = [file for file in files if file.path in best]
        if len(chosen) > 1:
            raise UnusableError(f"several files could be the one: {listing(chosen)}")
        for file in chosen or files:
            self.workspace.check(file)
        if not chosen:
            raise UnusableError(f"no usable file, only {listing(files)}" if files else "no file")
        return chosen[0]

    def _from_notebook(self, file: Item, files: list[Item]) -> Item:
        """Its code or a file that it writes, in a new folder with the student's other files."""
        try:
            code, written = notebooks.read(decode(file.path.read_bytes()))
        except ValueError:
            raise UnusableError(f"{file.path.name} is damaged, or not a notebook") from None
        folder, home = self.workspace.new_folder(), file.path.parent
        for other in files:
            if other != file and other.path.is_relative_to(home):
                target = folder / other.path.relative_to(home)
                self.workspace.copy(other.path, target, self.allowance)
        # In Colab, the working folder is /content.
        texts = {inside(folder, name.removeprefix("/content/")): written[name] for name in written}
        texts.pop(folder, None)
        # Beside files that it writes, its name must not decide which is the submission.
        cells = folder / f"{'notebook_cells' if texts else file.path.stem}.py"
        texts[cells] = code
        for path, text in texts.items():
            self.allowance.spend(len(text))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8", "replace")
        best = self.wanted(list(texts))
        best = [path for path in best if path != cells] or best  # in a tie, a file that it wrote
        chosen = self._choose([Item(path, str(path.relative_to(folder))) for path in best])
        return Item(chosen.path, file.shown)


def listing(files: list[Item]) -> str:
    names = [file.path.name for file in files]
    if len(set(names)) < len(names):
        common = os.path.commonpath([file.shown for file in files])
        names = [os.path.relpath(file.shown, common) for file in files]
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
