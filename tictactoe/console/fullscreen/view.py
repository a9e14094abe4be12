"""The screen: a title, the board or the help, the status, and the keys."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from textwrap import wrap

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import (
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
    WindowAlign,
)
from prompt_toolkit.styles import Style

from ...notation.picture import has_boxes
from ...rules.position import Mark
from ..screen import sign
from .board import mark_style
from .keys import AT_THE_END, COMMANDS, commands
from .state import State
from .viewport import Viewport

STYLE = Style.from_dict(
    {
        "x": "bold ansired",
        "o": "bold ansicyan",
        "yellow": "bold ansiyellow",
        "winning": "underline",
        "cursor": "reverse",
        "faint": "ansibrightblack",
        "open": "bold ansiyellow",
        "good": "ansigreen",
        "bad": "ansimagenta",
        "alert": "bold ansiyellow",
    }
)
CRAMPED = 12  # in a window of so few lines, the board needs those of the legend


def layout(state: State) -> Layout:
    helping = Condition(lambda: state.help_line is not None)
    board = Window(Viewport(state))
    help_page = FormattedTextControl(lambda: _help(state))
    parts = [
        Window(FormattedTextControl(lambda: _title(state)), height=1, align=WindowAlign.CENTER),
        ConditionalContainer(board, ~helping),
        ConditionalContainer(Window(help_page), helping),
        ConditionalContainer(_paragraphs(lambda: _status(state)), ~helping),
        _paragraphs(lambda: _footer(state), "reverse"),
    ]
    return Layout(HSplit(parts), board)


def _wrapped(text: str) -> list[str]:
    return wrap(text, max(1, get_app().output.get_size().columns - 1)) or [""]


def _paragraphs(source: Callable[[], Iterator[tuple[str, str]]], style: str = "") -> Window:
    def fragments() -> StyleAndTextTuples:
        lines = [(style, line) for style, text in source() for line in _wrapped(text)]
        return [(style, f"\n{line}" if at else line) for at, (style, line) in enumerate(lines)]

    control = FormattedTextControl(fragments)
    return Window(
        control, wrap_lines=True, dont_extend_height=True, style=style, align=WindowAlign.CENTER
    )


def _title(state: State) -> StyleAndTextTuples:
    title: StyleAndTextTuples = [("bold", state.rules.name)]
    for mark in Mark:
        seat, shown = state.game.seats[mark], f"   {sign(mark, state.rules)} "
        title += [(mark_style(mark, state.rules), shown), ("", seat.name or seat.player)]
    return title


def _status(state: State) -> Iterator[tuple[str, str]]:
    if state.question:
        yield "class:alert", f"{state.question.text} (y/n)"
    elif state.entry:
        yield "class:alert", f"{state.entry.label}: {state.entry.text}_"
    else:
        yield "bold", _turn(state)
    yield "", _note(state)
    if state.save_error:
        yield "class:alert", state.save_error
    if get_app().output.get_size().rows > CRAMPED:
        yield "class:faint", _legend(state)


def _turn(state: State) -> str:
    if state.game.result:
        return state.announcement()
    who = state.player(state.game.position.turn)
    if not state.persons_turn:
        return f"{who} is thinking..."
    kind, name = state.cells.typed(state.cursor)
    layer = f", in layer {state.rules.layer(state.cursor)}" if state.rules.layer_width else ""
    return f"{who} to move: {kind} {name}{layer}"


def _note(state: State) -> str:
    if state.coach.busy("hint"):
        return "Looking for a hint..."
    if state.wants_values and state.coach.busy("values"):
        return "Working out the values..."
    if state.message:
        return state.message
    last = state.game.last
    note = state.last_move(f"Last move: {state.cells.said(last)}") if last else ""
    # The open boards are marked, and the last move has named them.
    return note if last and state.rules.block else f"{note} {state.situation()}".strip()


def _legend(state: State) -> str:
    if state.wants_values and state.persons_turn:
        if has_boxes(state.rules):
            return "Numbers count the moves left; ~ is an estimate."
        return "W, D, L are proven. Estimates: 0 is bad, 4 and 5 are even, 9 is good."
    signs = ["[ ] last move"] + ["( ) vanishes next"] * state.rules.can_repeat
    if not (result := state.game.result):
        signs.append(f"arrows, the mouse, or type a {state.cells.wanted(state.game.position)}")
    elif result.line:
        signs.append("* * the line that ended the game")
    return "   ".join(signs)


def _footer(state: State) -> Iterator[tuple[str, str]]:
    words = {key: word for key, (word, _, _) in commands(state).items()}
    if state.help_line is not None:
        words = {"up/down": "scroll", "others": "back"}
    elif state.entry:
        words = {"enter": "done", "escape": "cancel"}
    yield "", "  ".join(f"{key}:{word}" for key, word in words.items())


def _help(state: State) -> str:
    listed = [*COMMANDS.items(), *((key, AT_THE_END[key]) for key in "rm")]
    keys = [f"{key:6} {text}" for key, (_, text, _) in listed]
    kind, example = state.cells.example
    moving = (
        f"Arrows or h j k l move the cursor. Or type a {kind}, such as {example}; "
        "if its letter is a key below, type a capital."
    )
    paragraphs = [state.rules.summary, "", moving, "", *keys]
    lines = [line for text in paragraphs for line in _wrapped(text)]
    # Only here is it known how many lines there are to scroll through.
    state.help_line = min(state.help_line or 0, len(lines) - 1)
    return "\n".join(lines[state.help_line :])
