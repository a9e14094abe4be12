"""The analysis board's route."""

from __future__ import annotations

from io import BytesIO
from typing import Literal

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from ..game.files import LARGEST_FILE, read_text
from ..game.formats import read_pasted
from ..game.history import Game
from ..rules.names import parse_rules
from . import limits, views
from .bodies import Body, read
from .hall import Hall
from .page import remarks
from .rates import COACHING, Rates, client_of


class Analysis(Body):
    """A board or a game, as text or as a file's bytes in base 64. With neither, the empty board."""

    rules: str | None = None
    text: str = ""
    file: bytes = b""
    number: int | None = None
    play: tuple[int, int] | None = None  # one more move, which the page is trying
    think: Literal["values", "review"] | None = None


class AnalysisBoard:
    def __init__(self, hall: Hall, rates: Rates) -> None:
        self.hall, self.rates = hall, rates

    async def answer(self, request: Request) -> Response:
        body = await read(request, Analysis, 2 * LARGEST_FILE)
        rules = parse_rules(body.rules) if body.rules and body.rules.strip() else None
        text = read_text(BytesIO(body.file)) if body.file else body.text
        game = read_pasted(text, rules, body.number) if text.strip() else Game(rules or "3x3")
        if body.play:
            request.state.rules = game.start.rules
            game.play(body.play)
        if not body.think:
            seats = {mark: seat._asdict() for mark, seat in game.seats.items()}
            return JSONResponse(views.board(game) | remarks(game) | {"seats": seats})
        if not game.start.rules.tiny:
            self.rates.spend(request, COACHING, "analyses a minute")
        work, seconds = views.values, limits.THINKING_SECONDS
        if body.think == "review":
            work, seconds = views.review, limits.REVIEW_SECONDS
        key = f"{client_of(request)} {game.position}"
        found = await self.hall.searches.think(work, game, key, seconds)
        return JSONResponse(views.in_names(found, game) | remarks(game))
