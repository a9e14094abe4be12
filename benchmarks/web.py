"""Many games at once on loopback: two sockets each, and a move a second."""

import asyncio
import gc
import random
import resource
import subprocess
import sys
import tempfile
import time
from statistics import median, quantiles

import uvloop
from aiohttp import ClientSession, TCPConnector

from tictactoe import start

from .timing import peak_megabytes

SECONDS = 30


async def one_table(
    http: ClientSession, ready: asyncio.Queue[None], go: asyncio.Event
) -> list[float]:
    """How long each move took to reach the opponent's socket."""
    created = await (await http.post("/api/games", json={"opponent": "friend"})).json()
    path = f"/api/games/{created['id']}"
    tokens = {"X": created["token"], "O": (await (await http.post(f"{path}/join")).json())["token"]}
    sockets = {mark: await http.ws_connect(f"{path}/socket") for mark in tokens}
    for mark, socket in sockets.items():
        await socket.send_str(tokens[mark])

    async def post(mark: str, what: str, **body: int) -> None:
        headers = {"Authorization": f"Bearer {tokens[mark]}"}
        await (await http.post(f"{path}/{what}", json=body, headers=headers)).read()

    async def seen_by(mark: str) -> float:
        while (state := await sockets[mark].receive_json(timeout=10))["version"] < version + 1:
            pass
        assert state["position"] == str(position)
        return time.perf_counter()

    ready.put_nowait(None)
    await go.wait()
    position, version, delays = start(), 0, []
    first_move = time.perf_counter() + random.random()
    for second in range(SECONDS):
        if position.outcome:
            for mark in tokens:
                await post(mark, "rematch", version=version)
            position, version = start(first=position.first.other), version + 1
        await asyncio.sleep(first_move + second - time.perf_counter())
        mover, move = position.turn, random.choice(position.legal_moves)
        position, sent = position.play(move), time.perf_counter()
        sending = post(mover, "moves", row=move.row, col=move.col, version=version)
        _, seen = await asyncio.gather(sending, seen_by(mover.other))
        delays.append(seen - sent)
        version += 1
    await asyncio.sleep(1)  # leave only when every table has finished
    return delays


async def load(url: str, games: int) -> list[float]:
    ready, go = asyncio.Queue[None](), asyncio.Event()
    async with ClientSession(url, connector=TCPConnector(limit=0), raise_for_status=True) as http:
        tables = []
        for _ in range(games):
            tables.append(asyncio.create_task(one_table(http, ready, go)))
            await asyncio.wait_for(ready.get(), 20)
        gc.disable()  # a pause in this process would be charged to the server
        go.set()
        return [delay for delays in await asyncio.gather(*tables) for delay in delays]


def main() -> None:
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    for games in 50, 500:
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "tictactoe", "serve", "--no-browser", "--port=0"]
            with subprocess.Popen(
                [*command, "--data", folder], stdout=subprocess.PIPE, text=True
            ) as server:
                try:
                    assert server.stdout
                    delays = uvloop.run(load(server.stdout.readline().split()[-1], games))
                    memory = peak_megabytes(server.pid)
                finally:
                    server.terminate()
        print(
            f"{games} games: {len(delays)} of {games * SECONDS} moves seen, "
            f"median {median(delays) * 1000:.1f} ms, "
            f"99% within {quantiles(delays, n=100)[98] * 1000:.1f} ms, {memory:.0f} MB"
        )
