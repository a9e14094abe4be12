"""A little about many games in one request, which keeps the page's list of games current."""

from __future__ import annotations

import asyncio
from contextlib import suppress

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from . import limits
from .hall import Hall
from .store import DamagedGameError


class Drawing(msgspec.Struct, omit_defaults=True):
    look: str
    layer_width: int = 0


class Summary(msgspec.Struct):
    """The part of a state that a row of the list needs."""

    title: str
    position: str
    turn: str | None
    outcome: object
    ending: str | None
    opponent: str
    seats: object
    score: object
    proposal: object
    drawing: Drawing


async def summaries(hall: Hall, request: Request) -> Response:
    """A game that is gone is null. One that cannot be read is left out, as it may be mended."""
    ids = request.query_params.getlist("id")
    if len(ids) > limits.SUMMARIES:
        raise HTTPException(400, f"the limit is {limits.SUMMARIES} games at once")
    found: dict[str, Summary | None] = {}
    for id in ids:
        try:
            with suppress(DamagedGameError):
                found[id] = msgspec.json.decode(hall.state(id), type=Summary)
        except HTTPException as error:
            if error.status_code == 404:
                found[id] = None
        await asyncio.sleep(0)  # moves go in between
    return Response(msgspec.json.encode({"games": found}), media_type="application/json")
