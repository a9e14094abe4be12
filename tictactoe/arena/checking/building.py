"""From a command or a source file to a game that starts, with its chance seeded."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from ...rules.errors import TicTacToeError
from ...system.scratch import Home
from ...system.terminal import EXITED, HUNG, Terminal
from ..report import Finding
from .run import SHOWN_LINES, LostError

SHIMS = Path(__file__).with_name("shims")
CPP = ".cpp", ".cc", ".cxx"
BUILD_SECONDS = 120
# Commands of Windows that games run, and what each prints here.
COMMANDS = {"cls": r"\033[H\033[2J", "cmd": r"\033[H\033[2J", "color": "", "title": "", "pause": ""}
# Java's sources of chance and its pauses, and what the copy that is built has in their place.
SEEDED = {
    r"new\s+(java\.\w+\.)?(Secure)?Random\s*\((\s*System\.\w+\(\)\s*)?\)": "{}.CHANCE",
    r"(java\.util\.concurrent\.)?ThreadLocalRandom\.current\(\)": "{}.CHANCE",
    r"(java\.lang\.)?Math\.random\s*\(\s*\)": "{}.CHANCE.nextDouble()",
    r"Collections\.shuffle\s*\((\w+)\)": r"Collections.shuffle(\1, {}.CHANCE)",
    r"(Thread|(java\.util\.concurrent\.)?TimeUnit\.\w+)\.sleep": "{}.sleep",
}


class Workshop:
    """Builds and runs a game in its home, which is a scratch copy already."""

    def __init__(self, home: Home, timeout: float) -> None:
        self.home, self.timeout, self.root = home, timeout, home.folder
        self.folder = (home.folder / home.file).parent if home.file else home.folder
        self._commands = self.root / ".commands"
        self._commands.mkdir(exist_ok=True)
        for name, output in COMMANDS.items():
            (self._commands / name).write_text(f"#!/bin/sh\nprintf '{output}'\n")
            (self._commands / name).chmod(0o755)

    def launch(self, command: list[str], seed: int) -> Terminal:
        paths = [str(SHIMS), *([] if self.home.sandbox else [os.environ.get("PYTHONPATH")])]
        folders = [*os.get_exec_path(), str(self._commands)]
        if self.home.sandbox:  # there, a version manager's stand-in for Python does not run
            folders.insert(0, os.path.dirname(sys.executable))
        variables = {
            "TERM": "xterm",
            "PATH": os.pathsep.join(folders),
            "TICTACTOE_SEED": str(seed),
            "PYTHONHASHSEED": str(seed),
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
            "NODE_OPTIONS": f'--require "{SHIMS / "seeded.js"}"',
            "DISPLAY": "",  # no window opens on the teacher's screen
            "WAYLAND_DISPLAY": "",
        }
        return self._terminal(command, variables, self.timeout)

    def build(self) -> list[str]:
        """The command that starts it. Raises LostError if its source is at fault."""
        if not self.home.file:
            return self.home.command
        file = self.root / self.home.file
        suffix = file.suffix.lower()
        if suffix == ".py":
            return [sys.executable, str(file)]
        if suffix == ".js":
            return [_tool("node", file), str(file)]
        return self._build_java(file) if suffix == ".java" else self._build_c(file)

    def _build_c(self, file: Path) -> list[str]:
        kin = (".c",) if file.suffix.lower() == ".c" else CPP
        texts = _sources(self.root, *kin, ".h", ".hpp")
        included = re.findall(r'#\s*include\s*["<](?:.*/)?([^/">]+)', "\n".join(texts.values()))
        parts = [
            each
            for each, text in texts.items()
            if each.suffix.lower() in kin and each.name not in included
            if each != file and not re.search(r"\bmain\s*\(", text)
        ]
        headers = [f"-iquote{folder}" for folder in sorted({each.parent for each in texts})]
        flags = ["-w", "-fpermissive", "-Dscanf_s=scanf", *headers, "-idirafter", SHIMS]
        build = [_tool("c++" if kin == CPP else "cc", file), *flags, "-o", "a.out", file]
        rest = ["-x", "c", SHIMS / "seeded.c", "-lm"]
        near = [each for each in parts if each.parent == file.parent]
        choices = dict.fromkeys(map(tuple, [near, parts, []]))
        if errors := self._compile([*build, *choice, *rest] for choice in choices):
            raise _not_built(errors[0])
        return [str(self.folder / "a.out")]

    def _build_java(self, file: Path) -> list[str]:
        """Only what the game refers to is compiled, so a test or a draft beside it is no harm."""
        texts = _sources(self.root, ".java")
        start = _java_name(texts[file], _outer_class(texts[file].partition("void main")[0]))
        commands = []
        for name, changes in ("seeded", SEEDED), ("plain", {}):
            tree = self.root / f".{name}"
            for each in sorted(texts, key=lambda each: each == file):  # the game's own comes last
                text = texts[each].removeprefix("\xef\xbb\xbf")
                # Java wants a file named after its public class, and a download renames it.
                public = re.search(r"(?m)^public\s+(?:\w+\s+)?class\s+(\w+)", text)
                path = _java_name(text, public[1] if public else each.stem).replace(".", "/")
                for chance, seeded in changes.items():
                    text = re.sub(chance, seeded.format("tictactoekit.Seeded"), text)
                (copy := tree / f"{path}.java").parent.mkdir(parents=True, exist_ok=True)
                copy.write_text(text, "latin-1")
            flags = ["-J-XX:TieredStopAtLevel=1", "-encoding", "utf-8", "-d", ".classes"]
            flags += ["-XDstringConcat=inline"]  # the default way slows each start
            commands.append([_tool("javac", file), *flags, "-sourcepath", tree, copy])
        if errors := self._compile([[*commands[0], SHIMS / "Seeded.java"], commands[1]]):
            raise _not_built(errors[1])
        flags = ["-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:+UseSerialGC"]
        return ["java", *flags, "-Dfile.encoding=UTF-8", "-cp", ".classes", start]

    def _compile(self, attempts: Iterable[Sequence[object]]) -> list[str]:
        """Each in turn, until one works. If none does, it returns what each of them said."""
        errors = []
        for command in attempts:
            terminal = self._terminal(list(map(str, command)), {"TERM": "dumb"}, BUILD_SECONDS)
            with closing(terminal):
                said = terminal.read(until_exit=True)
            if said.state == HUNG:
                raise LostError(Finding("build", f"It did not compile within {BUILD_SECONDS} s."))
            if said.state == EXITED and not said.status:
                return []
            errors.append("\n".join(said.lines))
        return errors

    def _terminal(self, command: list[str], variables: dict[str, str], timeout: float) -> Terminal:
        command = self.home.guarded(command, self.root, variables)
        return Terminal(command, self.folder, {**os.environ, **variables}, timeout)


def _not_built(said: str) -> LostError:
    lines = said.splitlines()
    cause = next((f": {line}" for line in lines if re.search("error|undefined", line)), "")
    return LostError(Finding("build", f"It does not compile{cause}.", screen=lines[:SHOWN_LINES]))


def _tool(name: str, file: Path) -> str:
    if not shutil.which(name):
        raise TicTacToeError(f"{name} is not installed, and {file.name} needs it")
    return name


def _sources(root: Path, *suffixes: str) -> dict[Path, str]:
    files = (each for each in sorted(root.rglob("*")) if each.suffix.lower() in suffixes)
    return {each: each.read_text("latin-1") for each in files if each.is_file()}


def _java_name(source: str, name: str) -> str:
    package = re.search(r"(?m)^\W*package\s+(\w+(?:\.\w+)*)\s*;", source)
    return f"{package[1]}.{name}" if package else name


def _outer_class(source: str) -> str:
    """The top-level class that is open at the end of this Java source."""
    depth, name = 0, "Main"
    for token in re.finditer(
        r"(?s)//[^\n]*|/\*.*?\*/|\"[^\"\n]*\"|'.'|[{}]|\bclass\s+(\w+)", source
    ):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        name = token[1] if token[1] and not depth else name
    return name
