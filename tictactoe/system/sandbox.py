"""Running a program under bubblewrap, where it sees its own folder and the tools that it needs."""

from __future__ import annotations

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory

TOOLS = sys.executable, "java", "javac", "cc", "c++", "node"
# Of an installation, only these parts are shown: a download may lie beside them.
PARTS = "bin sbin lib lib32 lib64 libx32 libexec include conf pyvenv.cfg *-linux-gnu share/terminfo"
SYSTEM = "/usr/share /etc/alternatives /etc/ld.so.* /etc/java* /etc/localtime /etc/ssl/openssl.cnf"
SETTINGS = "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH"  # all that is inherited
INSTALL = "on Linux, run apt install bubblewrap or conda install -c conda-forge bubblewrap"


def require() -> None:
    """Raises OSError, with the remedy, unless Python can be run in a sandbox here."""
    if not shutil.which("bwrap"):
        raise OSError(f"--sandbox needs bubblewrap, which is not installed: {INSTALL}")
    with TemporaryDirectory(prefix="tictactoe-") as folder:
        command = confined([sys.executable, "-c", ""], Path(folder))
        tried = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if tried.returncode:
        cause = tried.stderr.strip().rpartition("\n")[2]
        raise OSError(
            f"--sandbox needs bubblewrap, which does not work here ({cause}): "
            f"it needs user namespaces, which a container may forbid; to install it {INSTALL}"
        )


def confined(
    command: list[str],
    folder: Path,
    readable: Iterable[Path] = (),
    variables: Mapping[str, str] | None = None,
) -> list[str]:
    """The command, with no network, and nothing to write in but `folder` and a /tmp of its own.

    Start it in a session of its own, in `folder` or below, from a thread that outlives it.
    Its environment is `variables` and little else. Death by signal n gives the status 128 + n.
    """
    environment = {
        **{name: os.environ[name] for name in SETTINGS if name in os.environ},
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()]),
        "PYTHONUSERBASE": site.getuserbase(),
        "HOME": "/tmp",
        "USER": "player",
        **(variables or {}),
    }
    # Not bwrap's --clearenv, after which /proc/1/environ would still hold our environment.
    words = ["env", "-i", shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent"]
    words += ["--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    for name, value in environment.items():
        words += ["--setenv", name, value]
    links, shown = _tools(environment["PATH"])
    for link, target in links.items():
        words += ["--symlink", str(target), str(link)]
    shown = shown | {Path(os.path.abspath(path)) for path in readable} - links.keys()
    for path in sorted(shown):
        words += ["--ro-bind-try", str(path), str(path)] if shown.isdisjoint(path.parents) else []
    own = os.path.abspath(folder)
    return [*words, "--bind", own, own, "--remount-ro", "/", "--", *command]


def shielded(command: list[str]) -> list[str]:
    """The command under a shell, which is all that it hits if it signals its parent."""
    startable = os.name == "posix" and shutil.which(command[0])
    return ["/bin/sh", "-c", '"$@"; exit $?', "sh", *command] if startable else command


@cache
def _tools(search_path: str) -> tuple[dict[Path, Path], set[Path]]:
    """The links and the paths that Python, this package and the compilers need."""
    found = filter(None, (shutil.which(tool, path=search_path) for tool in TOOLS))
    links = {Path(link): Path(link).resolve() for program in found for link in _links(program)}
    homes = {each.parents[1] for each in links.values() if each.parent.name == "bin"}
    homes |= set(map(Path, ["/", "/usr", "/usr/local", sys.prefix, sys.base_prefix]))
    homes -= {Path.home()} - {Path("/"), Path(sys.prefix)}  # ~/bin/node brings no ~/lib with it
    shown = {Path(os.path.abspath(__file__)).parents[1], *links.values()}
    shown.update(Path(path) for pattern in SYSTEM.split() for path in glob(pattern))
    shown.update(path for home in homes for part in PARTS.split() for path in home.glob(part))
    shown.update([Path(site.getusersitepackages())] if site.ENABLE_USER_SITE else [])
    return {link: target for link, target in links.items() if link != target}, shown


def _links(path: str) -> Iterator[str]:
    """A program's path, and each that it leads through."""
    yield (path := os.path.abspath(path))
    if os.path.islink(path):
        yield from _links(os.path.join(os.path.realpath(os.path.dirname(path)), os.readlink(path)))
