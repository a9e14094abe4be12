"""What every request passes through: the checks on where it comes from, and the headers."""

from __future__ import annotations

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        b"frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


@lru_cache(maxsize=16)
def is_loopback(host: str) -> bool:
    """Whether a host, with or without a port, means this machine."""
    try:
        name = host if host == "::1" else urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


class Guard:
    """`url` is the public address, if any. A `private` server answers to no other name."""

    def __init__(self, app: ASGIApp, url: str | None, private: bool) -> None:
        self.app, self.private = app, private
        self.public_host = urlsplit(url).netloc.lower() if url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *HEADERS]
            await send(message)

        refusal = scope["type"] != "lifespan" and self._refusal(Headers(scope=scope))
        if not refusal:
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await JSONResponse({"error": refusal}, 403)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # Otherwise any site could reach a private server by pointing its own name at 127.0.0.1.
        if self.private and host != self.public_host and not is_loopback(host):
            return "unknown host name: start the server with --url to use it"
        if origin and origin.lower().partition("://")[2] not in (host, self.public_host):
            return "requests from another origin are refused"
        return None
