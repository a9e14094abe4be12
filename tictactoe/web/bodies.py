"""What each request may carry."""

from __future__ import annotations

import json
from typing import Annotated, Literal, TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from ..system.text import harmless
from .limits import BODY_BYTES
from .question import Reply
from .table import FRIEND


class Body(msgspec.Struct, forbid_unknown_fields=True):
    pass


class TimeControl(Body):
    minutes: Literal[1, 3, 10]
    increment: Annotated[int, msgspec.Meta(ge=0, le=60)] = 0


class NewGame(Body):
    rules: str | None = None
    opponent: str = FRIEND
    mark: str = "X"
    first: str = "X"
    position: str = msgspec.field(default="", name="from")
    name: str = ""
    opponent_name: str = ""
    clock: TimeControl | None = None


class Joining(Body):
    name: str = ""
    token: Annotated[str, msgspec.Meta(pattern=r"^([\w-]{24,100})?$")] = ""


class Change(Body):
    version: int


class Asking(Change):
    question: Reply = msgspec.UNSET


class Resigning(Change):
    mark: str | None = None


class Play(Change):
    row: int
    col: int


B = TypeVar("B", bound=Body)


async def read(request: Request, shape: type[B], limit: int = BODY_BYTES) -> B:
    data = b""
    try:
        async for chunk in request.stream():
            if len(data := data + chunk) > limit:
                raise HTTPException(413, f"the limit for a body is {limit} bytes")
        # Not msgspec's own parser, which refuses the byte-order marks that Windows tools write.
        return msgspec.convert(json.loads(data or b"{}"), shape)
    except msgspec.ValidationError as error:
        raise HTTPException(400, harmless(str(error))) from None
    except (ValueError, RecursionError, ClientDisconnect):
        raise HTTPException(400, "the body is not JSON") from None
