"""Taking over the terminal for a game, and giving it back whatever happens."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth

from ...game.history import Game
from ...rules.errors import TicTacToeError
from ..saving import SaveFile
from ..screen import show, wants_colour
from ..session import QuitError
from ..sitting import Reporter, Setup, Sitting
from . import keys, view
from .state import State
from .thinker import Thinker

TERMINATED = 128 + signal.SIGTERM  # as a shell reports it
NAMES: dict[str, str] = {Keys.Enter: "enter", Keys.Backspace: "backspace", Keys.Escape: "escape"}


class FullScreen:
    """Stands in for the line game's Session."""

    def __init__(self, setup: Setup, report: Reporter) -> None:
        if not _at_terminal():
            raise TicTacToeError("--full-screen needs a terminal: leave it out to play by lines")
        self._setup, self._report = setup, report
        self._state: State | None = None
        # Two, so that the computer's move never waits for a hint that nobody wants any more.
        self._opponent, self._coach = Thinker(self._post), Thinker(self._post)
        self._app: Application[None] = Application(
            full_screen=True,
            mouse_support=True,
            style=view.STYLE,
            include_default_pygments_style=False,
            color_depth=ColorDepth.ANSI_COLORS_ONLY if wants_colour() else ColorDepth.MONOCHROME,
        )

    def play(self, game: Game, file: SaveFile | None = None) -> Sitting:
        """Play to the end. Raises QuitError or EOFError if a person leaves."""
        # The pause leaves the score and the review of the last game in sight.
        last = self._state
        if last and not last.wants_rematch and (last.has_quit or not _go_on()):
            raise QuitError
        state = State(self._setup, game, file, self._opponent, self._coach, self._leave)
        self._state = state
        self._app.layout, self._app.key_bindings = view.layout(state), self._bindings(state)
        self._run(state)
        while state.wants_review:
            state.wants_review = False
            self._report("review", state.game, self._setup)
            input("Press Enter to go back to the game. ")
            self._run(state)
        if not state.game.result:
            raise QuitError
        return state

    def _run(self, state: State) -> None:
        terminate = partial(self._leave, SystemExit(TERMINATED))
        usual = signal.signal(signal.SIGTERM, lambda *_: self._post(terminate))
        try:
            self._app.run(partial(self._start, state), set_exception_handler=False)
        finally:
            signal.signal(signal.SIGTERM, usual)
            self._opponent.forget()
            self._coach.forget()
            _print_ending(state)

    def _start(self, state: State) -> None:
        # By default prompt_toolkit prints an error and plays on.
        asyncio.get_running_loop().set_exception_handler(
            lambda _, context: self._leave(context.get("exception"))
        )
        state.begin_turn()

    def _bindings(self, state: State) -> KeyBindings:
        def press(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            keys.press(state, NAMES.get(key, key))

        bindings = KeyBindings()
        for key in *keys.STEPS, *NAMES, "<any>":
            bindings.add(key, eager=key == Keys.Escape)(press)
        bindings.add(Keys.BracketedPaste)(lambda event: keys.paste(state, event.data))
        for key in "c-c", "<sigint>":
            bindings.add(key)(lambda _: self._leave(KeyboardInterrupt()))
        bindings.add("c-z")(lambda _: self._app.suspend_to_background())
        return bindings

    def _post(self, action: Callable[[], None]) -> None:
        """From any thread: do this between two keys, and redraw."""
        if loop := self._app.loop:
            with suppress(RuntimeError):  # the screen has just closed
                loop.call_soon_threadsafe(action)
                # Queued too, or a redraw that is already due would use it up too early.
                loop.call_soon_threadsafe(self._app.invalidate)

    def _leave(self, error: BaseException | None = None) -> None:
        if not self._app.is_running or self._app.is_done:
            return
        if error:
            self._app.exit(exception=error)
        else:
            self._app.exit()


def _at_terminal() -> bool:
    try:
        os.get_terminal_size(sys.stdout.fileno())  # isatty() is true of IDLE and of Windows's NUL
    except (OSError, ValueError):
        return False
    return bool(sys.stdin and sys.stdin.isatty()) and os.environ.get("TERM") != "dumb"


def _go_on() -> bool:
    return input("Play the next game? (Y/n) ").strip().lower() in ("", "y", "yes")


def _print_ending(state: State) -> None:
    game = state.game
    show(game.position, game.last, convention=state.cells.convention)
    print(state.announcement() if game.result else "The game is unfinished.")
    if state.save_error:
        print(state.save_error, file=sys.stderr)
