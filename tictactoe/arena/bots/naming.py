"""From a bot's name to the bot."""

from __future__ import annotations

import os
import re

from ...engine.levels import LEVELS, Computer, computer
from ...game.history import player_label
from ...rules.errors import NotationError
from ...rules.names import CLASSIC
from ...rules.variant import Property, Rules
from ...system.scratch import Home
from ...system.text import quoted
from . import calls
from .bot import Answering, Bot, FunctionBot
from .codingame import CodinGameBot
from .gomocup import GomocupBot, check_rules
from .line_protocol import LinesBot
from .python import KaggleBot, PythonBot

Entrant = Answering | str
PROGRAMS = "lines", "codingame", "gomocup"


class Housed(str):
    """A bot's name, for one that is to run in copies of its `home`."""

    home: Home


def housed(name: str, home: Home) -> Housed:
    bot = Housed(name)
    bot.home = home
    return bot


def parts(text: str) -> tuple[str, str, str]:
    """A name's kind, its file or command, and its CODE. The kind is empty if it has neither."""
    protocol, _, command = text.strip().partition(":")
    if protocol.lower() in (*PROGRAMS, "kaggle") and command.strip():
        return protocol.lower(), command, ""
    if file := re.fullmatch(r"(.+?\.py)(?::(.+))?\s*", text, re.IGNORECASE | re.DOTALL):
        return "call" if file[2] else "cs50", file[1], file[2] or ""
    return "", "", ""


def open_bot(bot: Entrant, rules: Rules, seed: int | None, seconds: float, timeout: float) -> Bot:
    """The bot, with no process started yet. Raises NotationError if the name is no good."""
    if isinstance(bot, Computer):  # seeded afresh, or copies in other processes would all agree
        return FunctionBot(computer(bot.level, seed=seed, seconds=bot.seconds))
    if callable(bot):
        return FunctionBot(bot)
    text = os.fspath(bot)
    name = player_label(text).strip()
    if name in LEVELS:
        return FunctionBot(computer(name, seed=seed, seconds=seconds))
    kind, target, code = parts(text)
    home = bot.home if isinstance(bot, Housed) else None
    match kind:
        case "codingame":
            return CodinGameBot(target, timeout, home, seed)
        case "gomocup":
            check_rules(rules)
            return GomocupBot(target, timeout, home, seconds)
        case "lines":
            return LinesBot(target, timeout, home)
        case "kaggle":
            in_a_row = rules.flat and rules.has(Property.LINE_WINS)
            if rules.state_key or rules.bars_cells or not in_a_row:
                raise NotationError(f"a Kaggle agent plays k in a row, not {rules.name}")
        case "":
            raise NotationError(
                f"unknown bot {quoted(name)}: give a level ({', '.join(LEVELS)}), FILE.py, "
                "FILE.py:CODE, kaggle:FILE.py, lines:COMMAND, codingame:COMMAND or gomocup:COMMAND"
            )
    path = str(home.file) if home else existing(target)
    if code:
        calls.check(code)
    elif kind == "cs50" and rules != CLASSIC:
        raise NotationError(
            f"a CS50 project plays only 3x3, not {rules.name}: try FILE.py:function"
        )
    return (KaggleBot if kind == "kaggle" else PythonBot)(path, kind, code.strip(), timeout, home)


def existing(path: str) -> str:
    """A space at the start may be a slip, or part of the name."""
    if not (found := next(filter(os.path.isfile, [path, path.strip()]), None)):
        raise NotationError(f"cannot read {path}: there is no such file")
    return found


def name_of(bot: Entrant) -> str:
    return getattr(bot, "__name__", None) or str(bot)
