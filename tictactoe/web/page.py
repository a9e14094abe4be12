"""The page, with its list of games filled in from the registry."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from html import escape
from pathlib import Path

from ..game.history import Game
from ..notation.cells import Cells
from ..notation.voice import Voice
from ..rules.grid import LONGEST_SIDE
from ..rules.names import parse_rules
from ..rules.phrases import Phrase, Setting
from ..rules.registry import VARIANTS
from ..rules.variant import Rules

STATIC = Path(__file__).with_name("static")
SAMPLE = "5x5k4"  # offered as it is, and for any variant that has no named game


def _on_the_page(setting: Setting) -> str:
    if setting.name == "first":
        return f":first={setting.value} after the board"
    return f"{setting.value} in {setting.name.capitalize()}".removeprefix("... in ")


VOICE = Voice(setting=_on_the_page)


@lru_cache(maxsize=64)
def voice_of(rules: Rules) -> Voice:
    return Voice(Cells(rules, None), setting=_on_the_page)


def with_spoken(answer: dict[str, object], voice: Voice) -> dict[str, object]:
    """Programs get row,col. Where the voice has other names, `spoken` has the fields in those."""
    spoken = {key: _voiced(value, voice) for key, value in answer.items()}
    spoken = {key: value for key, value in spoken.items() if value != answer[key]}
    return {**answer, "spoken": spoken} if spoken else answer


def _voiced(data: object, voice: Voice) -> object:
    if isinstance(data, dict):
        return {key: _voiced(value, voice) for key, value in data.items()}
    if isinstance(data, list):
        return [_voiced(each, voice) for each in data]
    return voice(data) if isinstance(data, Phrase) else data


def remarks(game: Game) -> dict[str, object]:
    """How a text was read, if there is anything to say, and whether it holds several games."""
    several = any(Setting("number") in getattr(each, "parts", ()) for each in game.remarks)
    return {"remarks": list(map(VOICE, game.remarks)), "several": several} if game.remarks else {}


def html() -> str:
    names = [name for each in VARIANTS for name in each.games or [f"{SAMPLE}{each.suffix}"]]
    options = "".join(_option(parse_rules(name)) for name in [*names, SAMPLE])
    suffixes = [each.suffix for each in VARIANTS if each.suffix is not None]
    kinds = "".join(
        f'<option value="{each}">{each[1:].capitalize() or "Plain"}</option>' for each in suffixes
    )
    page = re.sub(r"<!-- (\w+\.html) -->", lambda part: _read(part[1]), _read("index.html"))
    page = page.replace("<!-- games -->", options).replace("<!-- kinds -->", kinds)
    return page.replace("<!-- longest -->", str(LONGEST_SIDE))


def missing(path: bytes) -> str:
    """The page for a dead address. Its links are relative, as a proxy may add to the path."""
    return _read("missing.html").replace("{root}", "../" * (path.count(b"/") - 1) or "./")


@cache
def _read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _option(rules: Rules) -> str:
    name, summary, label = map(escape, (rules.name, rules.summary, title(rules)))
    return f'<option value="{name}" data-summary="{summary}">{label}</option>'


@lru_cache(maxsize=64)
def title(rules: Rules) -> str:
    size = f"{rules.rows}\N{MULTIPLICATION SIGN}{rules.columns}"
    if width := rules.layer_width:
        solid = rules.rows, width, rules.columns // width
        return "\N{MULTIPLICATION SIGN}".join(map(str, solid)) + ", in three dimensions"
    if str(rules) != rules.name:  # the name is its maker's, and tells nothing of the lines
        return f"{rules.name}, {size}"
    if rules.name[0].isdigit():
        return f"{size}{(rules.suffix or '').replace('-', ' ')}, {rules.k} in a row"
    return f"{re.sub(r'-|(?=[0-9])', ' ', rules.name).capitalize()}, {size}"
