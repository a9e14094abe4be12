"""What each key and click does."""

from __future__ import annotations

from collections.abc import Callable

from ...rules.position import Move
from ...system.text import harmless
from .state import Entry, State

LONGEST_ENTRY = 1000
STEPS = {
    **dict.fromkeys(["left", "h"], (0, -1)),
    **dict.fromkeys(["down", "j"], (1, 0)),
    **dict.fromkeys(["up", "k"], (-1, 0)),
    **dict.fromkeys(["right", "l"], (0, 1)),
}
# The key, its word in the footer, its line in the help, and what it does.
Commands = dict[str, tuple[str, str, Callable[[State], None]]]
COMMANDS: Commands = {
    "enter": ("play", "play at the cursor; so does space or a click", State.enter),
    "t": ("hint", "suggest a move, and say why", State.hint),
    "v": ("values", "show or hide what each move is worth", State.toggle_values),
    "u": ("undo", "go back to your last turn", State.undo),
    "s": ("save", "keep the game in a file; go on later with --resume FILE", State.name_file),
    "r": ("resign", "give up this game", State.resign),
    "n": ("new", "start again", State.new),
    "?": ("help", "show this", State.help),
    "q": ("quit", "leave the game", State.quit),
}
AT_THE_END: Commands = {
    "enter": ("done", "close the game", State.enter),
    "r": ("review", "when the game is over: go through it", State.review),
    "m": (
        "rematch",
        "when the game is over: play again, with the other side to start",
        State.rematch,
    ),
    **{key: COMMANDS[key] for key in "usn?q"},
}
# Keys that begin the name of a cell after all, if a digit follows. None of them loses anything.
ALSO_COLUMNS = "h", "j", "k", "l", "n"


def commands(state: State) -> Commands:
    return AT_THE_END if state.game.result else COMMANDS


def press(state: State, key: str) -> None:
    before, state.last_key = state.last_key, key if state.help_line is None else ""
    if state.entry:
        _edit(state, state.entry, key)
    elif key.isdecimal() and before in ALSO_COLUMNS and state.names_cell(before + key):
        state.question = None
        state.type_move(before + key)
    elif question := state.question:
        state.question = None
        if key in ("y", "Y"):
            question.if_yes()
    elif state.help_line is not None:
        state.help_line = max(0, state.help_line + STEPS[key][0]) if key in STEPS else None
    elif key in STEPS:
        state.step(*STEPS[key])
    elif key == " ":
        state.choose()
    elif key in commands(state):
        _, _, action = commands(state)[key]
        action(state)
    elif len(key) == 1 and key.isalnum():
        state.type_move(key)


def _edit(state: State, entry: Entry, key: str) -> None:
    if key == "enter":
        state.entry = None
        entry.on_enter(entry.text)
    elif key == "backspace" and entry.text:
        state.retype(entry.text[:-1])
    elif len(key) == 1:
        paste(state, key)
    else:
        state.entry = None


def paste(state: State, text: str) -> None:
    if state.entry:
        state.retype(harmless(state.entry.text + text, LONGEST_ENTRY))


def click(state: State, cell: Move) -> None:
    if state.question or state.entry:
        state.question = state.entry = None
    else:
        state.choose(cell)
