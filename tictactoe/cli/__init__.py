"""The `tictactoe` command: a module for each subcommand, imported when it is run."""

from __future__ import annotations

import errno
import io
import os
import sys

from ..console.session import QuitError, Session
from ..console.sitting import Setup
from ..game.history import ForfeitError, Game
from ..notation.cells import Cells
from ..notation.voice import Voice
from ..rules.errors import SearchLimitError, TicTacToeError
from ..rules.names import CLASSIC
from ..system.text import harmless

DONE, NEGATIVE, BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 130, 141


def main() -> int:
    """Run the command line, and turn every way of stopping into an exit status."""
    if sys.stdout is None:
        return CLOSED_PIPE
    # Windows would write files and pipes in its code page, which holds few of the world's names.
    encoding = "utf-8" if os.name == "nt" and "PYTHONIOENCODING" not in os.environ else None
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")  # a name may still not fit
    try:
        try:
            return _run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        if sys.stderr.isatty():
            print(file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more as it exits, and would complain if that failed too.
        _silence(sys.stdout.fileno())
        # Windows reports a closed pipe as an invalid argument.
        invalid = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or invalid:
            return CLOSED_PIPE
        warn(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
        return BAD_INPUT
    except TicTacToeError as error:
        warn(error.words)
        return NEGATIVE if isinstance(error, (SearchLimitError, ForfeitError)) else BAD_INPUT


def warn(message: object) -> None:
    try:
        print(f"tictactoe: {harmless(Voice()(message), 500)}", file=sys.stderr)
    except OSError:  # the terminal is gone
        _silence(sys.stderr.fileno())


def report(what: str, game: Game, setup: Setup) -> None:
    """Print what `analyse` or `review` would, in the middle of a game."""
    from argparse import Namespace

    from .analyse import print_values
    from .review import print_review

    args = Namespace(cells=setup.cells.chosen, seconds=setup.seconds)
    if what == "values":
        args.jobs = 1  # as for the hint, with which they must agree
        print_values(game, args)
    else:
        print_review(game, args)


def _silence(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def _leave_on_hangup() -> None:
    """When the terminal is closed, stop in order, so that what is finished is still written."""
    import signal

    screens = list(filter(os.isatty, [1, 2]))

    def leave(number: int, _: object) -> None:
        signal.signal(number, lambda *_: None)  # the shell sends one, and the system another
        for descriptor in screens:
            _silence(descriptor)
        sys.exit(128 + number)

    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, leave)


def _run(words: list[str]) -> int:
    try:
        if words:
            from .parser import run

            _leave_on_hangup()
            return run(words)
        # The bare game waits for neither argparse nor the engine.
        Session(Setup(Cells(CLASSIC)), report).play(Game())
    except QuitError:
        pass
    except EOFError:
        print()
        return NEGATIVE
    return DONE
