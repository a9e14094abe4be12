"""Putting the application together, and running it."""

from __future__ import annotations

import asyncio
import errno
import gc
import ipaddress
import mimetypes
import socket
import sqlite3
import sys
from collections.abc import AsyncIterator
from concurrent.futures import BrokenExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any

import ifaddr
import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from ..rules.errors import TicTacToeError
from . import faults, limits, page
from .api import Api
from .guard import Guard
from .hall import Hall
from .store import Store

OWN_FILES = 150  # the database, the doors, and the pipes to the search processes
DOORS = 32


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise TicTacToeError(f"port {port} is in use: choose another with --port") from None
        raise TicTacToeError(f"cannot listen on {host}, port {port}: {error}") from None
    # Accepted connections inherit this. Without it, each reply can be held back for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def addresses(listener: socket.socket) -> tuple[str, list[str]]:
    """The address to use on this computer, and those for other devices, likeliest first."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    if not bound.is_unspecified:
        url = f"http://[{host}]:{port}/" if bound.version == 6 else f"http://{host}:{port}/"
        return url, [] if bound.is_loopback else [url]
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    hosts = [ip for ip in map(str, found) if not ip.startswith(("127.", "169.254."))]
    hosts.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return f"http://localhost:{port}/", [f"http://{ip}:{port}/" for ip in hosts]


def room_for_sockets() -> int:
    """Raise the limit on open files as far as is needed and allowed. How many sockets fit?"""
    if sys.platform == "win32":
        return limits.SOCKETS
    import resource

    files, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in 2 * limits.SOCKETS, hard, 10_240:  # the last is all that an older macOS gives
        if 0 <= files < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                files = wanted
                break
    if files == resource.RLIM_INFINITY:
        return limits.SOCKETS
    # A third is left for requests, without which nobody could move.
    return min(limits.SOCKETS, max(files - OWN_FILES, files // 4) * 2 // 3)


def doors(listener: socket.socket) -> list[socket.socket]:
    """uvloop accepts one connection a turn from each handle, and a busy turn is long.

    With one handle, a move that needs a new connection waits seconds while the others fly.
    """
    spare = 0 if sys.platform == "win32" else min(DOORS - 1, room_for_sockets() // 100)
    return [listener, *(listener.dup() for _ in range(spare))]


def application(
    store: Store, url: str | None, private: bool, sockets: int = limits.SOCKETS
) -> Guard:
    hall, html = Hall(store, sockets), page.html()

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        work = hall.keep_house(), hall.keep_time(), hall.load.watch(), faults.watch_file_handles()
        chores = [*map(asyncio.create_task, work)]
        yield
        for chore in chores:
            chore.cancel()
        hall.close()

    async def home(_: Request) -> Response:
        return HTMLResponse(html)

    mimetypes.add_type("text/javascript", ".js")  # Windows's registry may say otherwise
    routes = [
        *Api(hall, url).routes(),
        Route("/", home),
        Mount("/static", _Files(directory=page.STATIC)),
    ]
    # Of these, only what falls to `Exception` is a bug, and gets a traceback in the log.
    errors = HTTPException, TicTacToeError, sqlite3.Error, OSError, BrokenExecutor, Exception
    handlers: dict[Any, Any] = dict.fromkeys(errors, _refuse)
    return Guard(
        Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan), url, private
    )


class _Files(StaticFiles):
    def file_response(self, *arguments: Any, **keywords: Any) -> Response:
        faults.need_file_handle()  # the file is opened only after "200 OK" has gone out
        return super().file_response(*arguments, **keywords)


async def _refuse(connection: HTTPConnection, error: Exception) -> Response | None:
    headers = None
    if isinstance(error, HTTPException):
        status, cause, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, TicTacToeError):
        if rules := getattr(connection.state, "rules", None):
            return JSONResponse(page.with_spoken({"error": error.words}, page.voice_of(rules)), 400)
        status, cause = 400, page.VOICE(error.words)
    elif isinstance(error, sqlite3.Error | OSError | BrokenExecutor):
        status, cause = 503, f"the server could not do that: {faults.report(error)}"
    else:
        status, cause = 500, "the server has a bug; its log has the details"
    if isinstance(connection, WebSocket):
        with suppress(RuntimeError):  # it has closed already
            await connection.close(4000 + status, cause.encode()[:120].decode(errors="ignore"))
        return None
    if status == 404 and connection.scope["path"].split("/")[1:2] != ["api"]:
        return HTMLResponse(page.missing(connection.scope["raw_path"]), status)
    return JSONResponse({"error": cause}, status, headers)


def serve(app: Guard, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        loop=f"{__package__}.event_loop:Loop" if sys.platform == "win32" else "auto",
        log_level="warning",
        access_log=False,
        ws="websockets-sansio",
        ws_max_size=limits.BODY_BYTES,
        ws_per_message_deflate=False,  # its buffers would outweigh the games
        ws_ping_interval=10,
        ws_ping_timeout=10,
        timeout_graceful_shutdown=2,
    )
    # With thousands of sockets open, a full collection pauses every game, so make them rare.
    # The middle generation is collected often, so that it is never large.
    gc.freeze()
    gc.set_threshold(10_000, 1, 80)
    uvicorn.Server(config).run(doors(listener))
