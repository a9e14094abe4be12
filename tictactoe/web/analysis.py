"""The analysis board's route. Other processes do all of its work, from the text to the JSON."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Literal

from limits import RateLimitItemPerMinute
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from ..game.files import LARGEST_FILE, read_text
from ..game.formats import kind_of, read_game, read_pasted
from ..game.history import Game
from ..rules.errors import NotationError, TicTacToeError
from ..rules.names import parse_rules
from ..rules.phrases import Phrase
from ..system.text import counted
from . import limits, views
from .bodies import Body, read
from .hall import Hall
from .overtime import within
from .page import VOICE, remarks, title, voice_of, with_spoken
from .rates import COACHING, Rates, client_of
from .searches import instant

READINGS = RateLimitItemPerMinute(limits.READINGS_A_MINUTE)
THINKERS: dict[str, tuple[Callable[[Game, float], views.Data], float]] = {
    "values": (views.values, limits.THINKING_SECONDS),
    "review": (views.review, limits.REVIEW_SECONDS),
}
KINDS = {"record": "a record", ".psq": "a .psq file", ".sgf": "an SGF file"}


class Analysis(Body):
    """A board or a game, as text or as a file's bytes in base 64. With neither, the empty board."""

    rules: str | None = None
    text: str = ""
    file: bytes | None = None
    number: int | None = None
    strict: bool = False  # refuse an empty text, and a board or a list that does not fit `rules`
    play: tuple[int, int] | None = None  # one more move, which the page is trying
    think: Literal["values", "review"] | None = None
    longer: bool = False


class AnalysisBoard:
    def __init__(self, hall: Hall, rates: Rates) -> None:
        self.hall, self.rates = hall, rates

    async def answer(self, request: Request) -> Response:
        self.rates.spend(request, READINGS, "positions a minute")
        body, client = await read(request, Analysis, 2 * LARGEST_FILE), client_of(request)
        found = await self.hall.searches.read(partial(_answer, body), client)
        if isinstance(found, Response):
            return found
        assert body.think
        self.rates.spend(request, COACHING, "analyses a minute")
        key, seconds = f"{client} {found}", THINKERS[body.think][1]
        if body.longer:  # one at a time, which leaves a process for everyone else's reviews
            key, seconds = client, limits.LONGER_SECONDS[body.think]
        return await self.hall.searches.search(_search, body, key, seconds)


def _search(body: Analysis, seconds: float) -> Response:
    """Reading, and putting the answer into words, are not part of the time to think."""
    found = within(partial(_answer, body, seconds), seconds + 2 * limits.READING_SECONDS)
    assert isinstance(found, Response)
    return found


def _answer(body: Analysis, seconds: float | None = None) -> Response | str:
    """If it takes a search, and no `seconds` are given: only the position to be searched."""
    voice = VOICE
    try:
        game, read_as = _read(body)
        if body.play:
            voice = voice_of(game.start.rules)
            game.play(body.play)
    except TicTacToeError as error:
        if voice is VOICE:
            return JSONResponse({"error": voice(error.words)}, 400)
        return JSONResponse(with_spoken({"error": error.words}, voice), 400)
    if not body.think:
        seats = {mark: seat._asdict() for mark, seat in game.seats.items()}
        more = {"seats": seats, "read_as": read_as}
        return JSONResponse(views.board(game) | remarks(game) | more)
    if seconds is None and not instant(game):
        return str(game.position)
    work, usual = THINKERS[body.think]
    found = views.in_names(work(game, seconds or usual), game)
    longer = None if body.longer else limits.LONGER_SECONDS[body.think]
    return JSONResponse(found | remarks(game) | {"longer": longer})


def _read(body: Analysis) -> tuple[Game, str | None]:
    """The game, and what the text was taken for."""
    rules = parse_rules(body.rules) if body.rules and body.rules.strip() else None
    text = body.text if body.file is None else read_text(BytesIO(body.file))
    if not text.strip():
        if body.strict:
            raise NotationError(f"the {'text' if body.file is None else 'file'} is empty")
        return Game(rules or "3x3"), None
    game, kind = read_pasted(text, rules, body.number), kind_of(text)
    if body.strict and rules and not kind and game.start.rules != rules:
        try:
            game = read_game(text, rules, cells=None)
        except NotationError as error:
            words = "that does not fit {}: {}"
            raise NotationError(Phrase(words, title(rules), error.words)) from None
    if game.start.rules.falls and game.moves and re.fullmatch(r"\d(\s+\d)+", text.strip()):
        game.remarks.append("spaced digits count columns from 0, unlike digits run together")
    what = KINDS[kind] if kind else "a list" if game.moves else "a board"
    moves = f" of {counted(len(game.moves), 'move')}" if kind or game.moves else ""
    return game, f"{what}{moves}, under the rules {title(game.start.rules)}"
