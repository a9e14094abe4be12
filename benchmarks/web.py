"""A server on loopback: a class that plays the computer, and many games between friends."""

import asyncio
import gc
import math
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median, quantiles
from typing import Any

import msgspec
import psutil
import uvloop
from aiohttp import ClientSession, ClientWebSocketResponse, TCPConnector

from tictactoe import start
from tictactoe.web.limits import SOCKETS

from .timing import peak_megabytes, run_python

SECONDS = 30
PUPILS = 30
STEP = 500  # moves a second, from one run to the next
GOOD_ENOUGH = 0.2  # seconds, within which 99% of moves must arrive
ARRIVALS = 100  # new games a second, in the rush
RUSH_SECONDS = 90


class Crowd:
    """Games between friends, each with two sockets and a move every `pace` seconds."""

    def __init__(self, url: str, pace: int) -> None:
        connector = TCPConnector(limit=1000, keepalive_timeout=2)  # a wait for one counts as delay
        self.http = ClientSession(url, connector=connector, raise_for_status=True)
        self.pages = ClientSession(url, connector=TCPConnector(limit=0))
        self.pace, self.end, self.go = pace, math.inf, asyncio.Event()
        self.tables: list[asyncio.Task[None]] = []
        self.listening: list[asyncio.Task[None]] = []
        self.delays: list[float] = []  # from sending each move to the opponent's seeing it

    async def admit(self, number: int) -> bool:
        """Whether the server took another game."""
        client = {"X-Forwarded-For": f"10.0.{number // 256}.{number % 256}"}  # as a proxy would say
        reply = await self.http.post("/api/games", headers=client, raise_for_status=False)
        created = await reply.json()
        if reply.status == 503 and "Retry-After" in reply.headers:
            return False
        path = f"/api/games/{created['id']}"
        joined = await (await self.http.post(f"{path}/join")).json()
        tokens = {"X": created["token"], "O": joined["token"]}
        inboxes = {mark: asyncio.Queue[str]() for mark in tokens}
        for mark, token in tokens.items():
            socket = await self.pages.ws_connect(f"{path}/socket", headers=client)
            await socket.send_str(token)
            self.listening.append(asyncio.create_task(listen(socket, inboxes[mark])))
        self.tables.append(asyncio.create_task(self.play(path, tokens, inboxes)))
        return True

    async def play(
        self, path: str, tokens: dict[str, str], inboxes: dict[str, asyncio.Queue[str]]
    ) -> None:
        async def post(mark: str, what: str, **body: int) -> None:
            headers = {"Authorization": f"Bearer {tokens[mark]}"}
            await (await self.http.post(f"{path}/{what}", json=body, headers=headers)).read()

        async def seen_by(mark: str) -> float:
            while (state := SEEN.decode(await inboxes[mark].get())).version <= version:
                pass
            assert state.position == str(position)
            return time.perf_counter()

        await self.go.wait()
        position, version = start(), 0
        due = time.perf_counter() + self.pace * random.random()
        while due < self.end:
            if position.outcome:
                for mark in tokens:
                    await post(mark, "rematch", version=version)
                position, version = start(first=position.first.other), version + 1
            await asyncio.sleep(due - time.perf_counter())
            mover, move = position.turn, random.choice(position.legal_moves)
            position, sent = position.play(move), time.perf_counter()
            sending = post(mover, "moves", row=move.row, col=move.col, version=version)
            _, seen = await asyncio.gather(sending, seen_by(mover.other))
            self.delays.append(seen - sent)
            version, due = version + 1, due + self.pace

    def begin(self, seconds: float) -> None:
        gc.disable()  # a pause in this process would be charged to the server
        self.end = time.perf_counter() + seconds
        self.go.set()

    async def finish(self) -> None:
        await asyncio.wait_for(asyncio.gather(*self.tables), 10 * SECONDS)
        for task in self.listening:
            task.cancel()
        await asyncio.gather(self.http.close(), self.pages.close())
        gc.enable()


class Seen(msgspec.Struct):
    version: int
    position: str


SEEN = msgspec.json.Decoder(Seen)


async def listen(socket: ClientWebSocketResponse, inbox: asyncio.Queue[str]) -> None:
    """All the time, as a browser does: otherwise the server's pings would go unanswered."""
    async for message in socket:
        inbox.put_nowait(message.data)


def p99(delays: list[float]) -> float:
    return quantiles(delays, n=100)[98]


def spread(delays: list[float]) -> str:
    return f"median {median(delays) * 1000:.1f} ms, 99% within {p99(delays) * 1000:.1f} ms"


async def steady(url: str, pid: int, games: int, pace: int) -> float:
    """All the games are set up first, so that none is refused. Returns the 99th percentile."""
    crowd, server = Crowd(url, pace), psutil.Process(pid)
    for number in range(games):
        while not await crowd.admit(number):
            await asyncio.sleep(1)
    before, own_before = sum(server.cpu_times()[:2]), time.process_time()
    crowd.begin(SECONDS)
    await asyncio.wait(crowd.tables, timeout=10 * SECONDS)
    spent, own = sum(server.cpu_times()[:2]) - before, time.process_time() - own_before
    await crowd.finish()
    moves = len(crowd.delays)
    print(
        f"{games} games, a move every {pace} s: {moves} moves seen, {spread(crowd.delays)}, "
        f"{peak_megabytes(pid):.0f} MB; a move costs the server {spent / moves * 1e6:.0f} µs "
        f"and the generator {own / moves * 1e6:.0f} µs",
        flush=True,
    )
    return p99(crowd.delays)


async def rush(url: str) -> None:
    """New games keep coming and none leaves, so only refusals can keep the moves quick."""
    crowd, arrivals, told = Crowd(url, pace=1), [], 0
    crowd.begin(RUSH_SECONDS)
    for number in range(1, ARRIVALS * RUSH_SECONDS + 1):
        await asyncio.sleep(crowd.end - RUSH_SECONDS + number / ARRIVALS - time.perf_counter())
        arrivals.append(asyncio.create_task(crowd.admit(number)))
        if number % (ARRIVALS * 10) == 0:
            refused = sum(each.done() and not each.result() for each in arrivals)
            print(
                f"rush, to {number // ARRIVALS} s: {len(crowd.tables)} games in play, "
                f"{refused} refused, {spread(crowd.delays[told:])}",
                flush=True,
            )
            told = len(crowd.delays)
    await asyncio.gather(*arrivals)
    await crowd.finish()


async def one_pupil(http: ClientSession, waits: dict[str, list[float]]) -> None:
    """Plays gomoku with no pause: values and a hint at each turn, and a review of each game."""

    async def get(what: str) -> Any:
        began = time.perf_counter()
        answer = await (await http.get(f"{path}/{what}")).json()
        waits[what].append(time.perf_counter() - began)
        return answer

    end = time.perf_counter() + 2 * SECONDS
    while time.perf_counter() < end:
        settings = {"rules": "gomoku", "opponent": "best"}
        created = await (await http.post("/api/games", json=settings)).json()
        path, seat = f"/api/games/{created['id']}", {"Authorization": f"Bearer {created['token']}"}
        async with http.ws_connect(f"{path}/socket") as socket:
            state = await socket.receive_json()
            while state["legal_moves"] and time.perf_counter() < end:
                _, hint = await asyncio.gather(get("values"), get("hint"))
                careless = random.random() < 0.3
                row, col = random.choice(state["legal_moves"]) if careless else hint["move"]
                version, sent = state["version"], time.perf_counter()
                move = {"row": row, "col": col, "version": version}
                await (await http.post(f"{path}/moves", json=move, headers=seat)).read()
                while state["legal_moves"] and state["version"] < version + 2:
                    state = await socket.receive_json(timeout=60)
                if state["version"] == version + 2:
                    waits["reply"].append(time.perf_counter() - sent)
        await get("review")


async def lesson(url: str) -> dict[str, list[float]]:
    """All start at once, from one address, on a server just started. A refusal stops the run."""
    waits: dict[str, list[float]] = defaultdict(list)
    connector = TCPConnector(limit=0, keepalive_timeout=2)
    async with ClientSession(url, connector=connector, raise_for_status=True) as http:
        await asyncio.gather(*(one_pupil(http, waits) for _ in range(PUPILS)))
    return waits


@contextmanager
def serving() -> Iterator[tuple[str, int]]:
    """The address and the process id of a new server, which runs the installed package."""
    command = [sys.executable, "-m", "tictactoe", "serve", "--no-browser", "--port=0", "--data=."]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1], server.pid
        finally:
            server.terminate()


def classroom() -> None:
    with serving() as (url, _):
        for what, waits in uvloop.run(lesson(url)).items():
            print(
                f"{PUPILS} pupils, {what}: {len(waits)} answered, "
                f"median {median(waits):.1f} s, longest {max(waits):.1f} s"
            )


def crowd(games: int, pace: int) -> float:
    with serving() as (url, pid):
        return uvloop.run(steady(url, pid, games, pace))


def main() -> None:
    run_python("compiled", "-c", "")  # stops here without that build
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    classroom()
    crowd(5000, pace=10)
    held = 0
    while 2 * (held + STEP) <= SOCKETS and crowd(held + STEP, pace=1) < GOOD_ENOUGH:
        held += STEP
    print(f"the highest rate with 99% within {GOOD_ENOUGH * 1000:.0f} ms: {held} moves a second")
    with serving() as (url, _):
        uvloop.run(rush(url))
