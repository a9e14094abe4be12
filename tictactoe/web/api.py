"""The routes under /api."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import segno
from cachetools import LRUCache
from limits import RateLimitItemPerHour
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from ..engine.levels import LEVELS
from ..game.formats import read_game
from ..game.history import Game, clean_name
from ..game.writing import write_record
from ..rules.names import parse_mark, start
from ..rules.position import Mark, Move
from . import limits, views
from .analysis import AnalysisBoard
from .bodies import Asking, Change, Joining, NewGame, Play, Resigning, read
from .clock import Clock
from .guard import is_loopback
from .hall import WAS_CANCELLED, Hall, Watcher
from .page import remarks
from .rates import COACHING, Rates, client_of
from .searches import instant
from .table import FRIEND, LOCAL, Table

NEW_GAMES = RateLimitItemPerHour(limits.NEW_GAMES_AN_HOUR)


class Api:
    def __init__(self, hall: Hall, url: str | None) -> None:
        """`url` is where other devices find this server, if they can."""
        self.hall, self.url = hall, url
        self.rates = Rates()
        self._advice: LRUCache[tuple[str, int], dict[str, views.Data]] = LRUCache(maxsize=256)

    def routes(self) -> list[BaseRoute]:
        game, post = "/api/games/{id}", partial(Route, methods=["POST"])
        return [
            post(f"{game}/moves", self.move),
            post("/api/games", self.create),
            Route(game, self.state),
            WebSocketRoute(f"{game}/socket", self.socket),
            post(f"{game}/join", self.join),
            post(f"{game}/undo", self.undo),
            post(f"{game}/rematch", self.rematch),
            post(f"{game}/decline", self.decline),
            post(f"{game}/resign", self.resign),
            post(f"{game}/claim", self.claim),
            post(f"{game}/cancel", self.cancel),
            post("/api/analysis", AnalysisBoard(self.hall, self.rates).answer),
            Route(f"{game}/hint", self.hint),
            Route(f"{game}/values", self.values),
            Route(f"{game}/review", self.review),
            Route(f"{game}/record", self.record),
            Route(f"{game}/invitation", self.invitation),
        ]

    async def create(self, request: Request) -> Response:
        body = await read(request, NewGame)
        if self.hall.load.too_high:
            busy = "the server is too busy for a new game: try again in a moment"
            raise HTTPException(503, busy, {"Retry-After": "10"})
        opponent, mark = body.opponent.strip().lower(), parse_mark(body.mark)
        if opponent not in (choices := (FRIEND, LOCAL, *LEVELS)):
            raise HTTPException(400, f"opponent must be one of {', '.join(choices)}")
        if body.clock and opponent in LEVELS:
            raise HTTPException(400, "only a game between two people can have a clock")
        names = clean_name(body.name), clean_name(body.opponent_name)
        self.rates.spend(request, NEW_GAMES, "new games an hour")
        if body.position:
            reading = partial(read_game, body.position, body.rules, first=body.first, cells=None)
            game = await self.hall.searches.read(reading, client_of(request))
        else:
            game = Game(start("3x3" if body.rules is None else body.rules, first=body.first))
        table = Table.new(game.position, opponent, mark, *names)
        if body.clock:
            table.clock = Clock.full(body.clock.minutes, body.clock.increment)
        token = table.seat(*Mark) if opponent == LOCAL else table.seat(mark)
        self.hall.add(table)
        seat = {"id": table.id, "token": token, "marks": table.marks_of(token)}
        return JSONResponse(seat | remarks(game))

    async def join(self, request: Request) -> Response:
        body = await read(request, Joining)
        table = self._table(request)
        token = table.join(clean_name(body.name), body.token)
        self.hall.commit(table)
        return JSONResponse({"token": token, "marks": table.marks_of(token)})

    async def state(self, request: Request) -> Response:
        return _json(self.hall.state(request.path_params["id"]))

    async def move(self, request: Request) -> Response:
        body = await read(request, Play)
        table, marks = self._seated(request, body)
        if not table.game.result and table.game.position.turn not in marks:
            raise HTTPException(403, "it is not your turn")
        request.state.rules = table.game.start.rules  # for the words of a refusal
        table.play(Move(body.row, body.col))
        return _json(self.hall.commit(table))

    async def undo(self, request: Request) -> Response:
        table, marks = self._seated(request, body := await read(request, Asking))
        table.undo(marks[0], body.question)
        return _json(self.hall.commit(table))

    async def rematch(self, request: Request) -> Response:
        table, marks = self._seated(request, body := await read(request, Asking))
        table.rematch(marks[0], body.question)
        return _json(self.hall.commit(table))

    async def decline(self, request: Request) -> Response:
        table, marks = self._seated(request, body := await read(request, Asking))
        table.questions.decline(marks[0], body.question)
        return _json(self.hall.commit(table))

    async def resign(self, request: Request) -> Response:
        table, marks = self._seated(request, body := await read(request, Resigning))
        if body.mark is not None:
            if (mark := parse_mark(body.mark)) not in marks:
                raise HTTPException(403, f"that token does not hold the seat of {mark}")
            marks = [mark]
        table.resign(marks, body.version)
        return _json(self.hall.commit(table))

    async def claim(self, request: Request) -> Response:
        table, marks = self._seated(request, await read(request, Change))
        table.claim(marks[0], self.hall.online(table.id))
        return _json(self.hall.commit(table))

    async def cancel(self, request: Request) -> Response:
        table, _ = self._seated(request, await read(request, Change))
        if not table.free_seat:
            raise HTTPException(409, "there is no open invitation to cancel")
        self.hall.cancel(table.id)
        return JSONResponse({})

    async def hint(self, request: Request) -> Response:
        if self._table(request).game.result:
            raise HTTPException(409, "the game is over")
        return await self._advise(request, "hint")

    async def values(self, request: Request) -> Response:
        return await self._advise(request, "values")

    async def review(self, request: Request) -> Response:
        table = self._coached_table(request)
        game, version = table.game, table.version
        found = await self.hall.searches.think(views.review, game, table.id, limits.REVIEW_SECONDS)
        return JSONResponse({**views.in_names(found, game), "version": version})

    async def record(self, request: Request) -> Response:
        download = {"Content-Disposition": 'attachment; filename="tictactoe-game.txt"'}
        return PlainTextResponse(write_record(self._table(request).game), headers=download)

    async def invitation(self, request: Request) -> Response:
        here = is_loopback(request.url.netloc)
        # Behind a proxy the request is plain http, whatever the visitor used.
        public = request.url.hostname == urlsplit(self.url or "").hostname
        base = self.url if self.url and (here or public) else str(request.base_url)
        link = f"{base.rstrip('/')}/?game={self._table(request).id}"
        qr = segno.make(link).svg_data_uri(light="#fff", omitsize=True)
        return JSONResponse({"link": link, "qr": qr, "this_computer_only": here and not self.url})

    async def socket(self, socket: WebSocket) -> None:
        """Sends the state on every change. A player sends its token, to be shown as online."""
        id = socket.path_params["id"]
        await socket.accept()
        try:
            with self.hall.watching(id, client_of(socket)) as watcher:
                sending = asyncio.create_task(_send_news(socket, watcher))
                try:
                    if (message := await socket.receive())["type"] == "websocket.receive":
                        watcher.marks = self.hall.table(id).marks_of(message.get("text") or "")
                        self.hall.announce(id)
                        while (await socket.receive()).get("text") == "ping":
                            self.hall.remind(id, watcher)  # anything else ends the connection
                finally:
                    sending.cancel()
        except HTTPException as error:
            await socket.close(4000 + error.status_code, error.detail)

    def _table(self, request: Request) -> Table:
        return self.hall.table(request.path_params["id"])

    def _seated(self, request: Request, change: Change) -> tuple[Table, list[Mark]]:
        table = self._table(request)
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            challenge = {"WWW-Authenticate": "Bearer"}
            raise HTTPException(401, "send your token as 'Authorization: Bearer TOKEN'", challenge)
        if not (marks := table.marks_of(token.strip())):
            raise HTTPException(403, "that token holds no seat in this game")
        if isinstance(change, Asking) and change.question and change.version < table.version:
            raise HTTPException(409, "the game has moved on since that request")
        if not isinstance(change, Resigning):
            table.expect(change.version)
        table.note_presence(marks)
        return table, marks

    async def _advise(self, request: Request, part: str) -> Response:
        """A hint and the values come from one search, since two might disagree."""
        table = self._coached_table(request)
        key = _, version = table.id, table.version
        found = self._advice.get(key) or await self.hall.searches.think(
            views.advice, table.game, table.id, limits.THINKING_SECONDS
        )
        answer = self._advice.setdefault(key, found)[part]
        return JSONResponse({**views.in_names(answer, table.game), "version": version})

    def _coached_table(self, request: Request) -> Table:
        table = self._table(request)
        if table.opponent == FRIEND and not table.game.result:
            raise HTTPException(403, "between two people there are no hints until the game ends")
        if not instant(table.game):
            self.rates.spend(request, COACHING, "analyses a minute")
        return table


async def _send_news(socket: WebSocket, watcher: Watcher) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # either means that it has closed
        while await watcher.has_news.wait():
            watcher.has_news.clear()
            if not watcher.news:
                return await socket.close(4404, WAS_CANCELLED)
            await socket.send_text(watcher.news)


def _json(text: str) -> Response:
    return Response(text, media_type="application/json")
