"""A server under load, behind a proxy, and when its machine lets it down."""

import asyncio
import multiprocessing
import re
import shutil
import socket
import sqlite3
import ssl
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress

import httpx
import pytest
from starlette.exceptions import HTTPException
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tictactoe import Mark, start
from tictactoe.game.history import Game
from tictactoe.web import faults, hall, limits, searches, store
from tictactoe.web.server import application, doors
from tictactoe.web.table import Table

from .. import server as servers
from ..helpers import TESTS, WINDOWS
from .test_server import in_a_loop, socket_for

GOMOKU = Game(start("gomoku"))
NO_ADVICE = {"hint": {}, "values": {}}
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


@pytest.fixture(autouse=True)
def nothing_told_yet():
    faults._told.clear()


@pytest.fixture
def searched(monkeypatch):
    """Two workers that search nothing. Lists the work and its seconds in the order of starting."""
    started = []

    async def run(self, work, game, seconds):
        started.append((work, seconds))
        await asyncio.sleep(3600 if work == "review" else 0)
        return NO_ADVICE

    monkeypatch.setattr(searches, "WORKERS", 2)
    monkeypatch.setattr(searches._Lane, "_run", run)
    return started


def think_at_once(keys):
    async def ask():
        thinker = searches.Searches()
        asked = (thinker.think(key, GOMOKU, key, 1) for key in keys)
        return await asyncio.gather(*asked, return_exceptions=True)

    return in_a_loop(ask())


@asynccontextmanager
async def visiting(folder):
    with closing(store.Store(folder)) as games:
        transport = httpx.ASGITransport(application(games, None, True))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as http:
            yield games, http


@contextmanager
def database(folder):
    with closing(sqlite3.connect(folder / "games.sqlite3", isolation_level=None)) as connection:
        yield connection


async def until(condition):
    for _ in range(2000):
        if condition():
            return
        await asyncio.sleep(0.005)
    pytest.fail("it never happened")


def test_a_greedy_game_waits_for_the_others(searched):
    think_at_once("aaaaabc")
    assert "".join(work for work, _ in searched) == "abcaaaa"


def test_a_crowd_shares_the_time(searched):
    think_at_once(map(str, range(30)))
    assert sum(seconds for _, seconds in searched[2:]) < 3
    think_at_once("ab")
    assert searched[-2:] == [("a", 1), ("b", 1)]


def test_one_game_cannot_queue_without_end(searched):
    *served, refused, other = think_at_once("a" * (limits.WAITING_SEARCHES + 1) + "b")
    assert isinstance(refused, HTTPException) and served[-1] == other == NO_ADVICE


def test_reviews_hold_up_no_hint(searched):
    async def ask():
        think = searches.Searches().think
        reviews = [
            asyncio.create_task(think("review", GOMOKU, key, limits.REVIEW_SECONDS))
            for key in "abc"
        ]
        await until(lambda: searched)
        await asyncio.wait_for(think("hint", GOMOKU, "a", 1), 10)
        assert searched[-1] == ("hint", 1) and not any(each.done() for each in reviews)

    in_a_loop(ask())


def test_a_class_behind_one_address_is_never_refused(searched, tmp_path):
    async def pupil(http):
        game = await http.post("/api/games", json={"rules": "gomoku", "opponent": "best"})
        paths = [f"/api/games/{game.json()['id']}/{what}" for what in ["hint", "values"] * 2]
        return {reply.status_code for reply in await asyncio.gather(*map(http.get, paths))}

    async def lesson():
        async with visiting(tmp_path) as (_, http):
            return await asyncio.gather(*(pupil(http) for _ in range(30)))

    assert in_a_loop(lesson()) == [{200}] * 30


def test_a_worker_that_died_idle_costs_no_hint(caplog):
    async def ask(thinker):
        await thinker.think(slice, GOMOKU, "a", 1)  # `slice` needs no import in the worker
        for worker in multiprocessing.active_children():
            worker.kill()
            worker.join()
        assert (await thinker.think(slice, GOMOKU, "a", 1)).stop == 1

    with closing(searches.Searches()) as thinker:
        in_a_loop(ask(thinker))
    assert caplog.messages == ["a search process died, and was replaced"]


def test_a_pool_that_breaks_as_a_worker_starts_counts_as_broken():
    with closing(searches.Searches()) as thinker:
        lane = thinker._quick
        lane._pool = searches.start_pool(1)
        lane._pool._call_queue._reader.close()  # as Python does when it sees a worker die
        assert in_a_loop(thinker.think(slice, GOMOKU, "a", 1)).stop == 1


def test_a_full_disk_is_logged_once_and_is_survived(tmp_path, caplog):
    async def visit():
        async with visiting(tmp_path) as (games, http):
            games._db.execute("PRAGMA max_page_count = 1")
            replies = [await http.post("/api/games") for _ in range(30)]
            assert replies[-2].status_code == 503 and "is full" in replies[-1].json()["error"]
            games._db.execute("PRAGMA max_page_count = 1000")
            assert (await http.post("/api/games")).status_code == 200

    in_a_loop(visit())
    assert caplog.messages == ["database or disk is full"]


@pytest.mark.parametrize(
    "damage", ["record = 'what?'", "record = x'ff'", "holders = '{'", "earlier = '7'"]
)
def test_a_damaged_row_is_not_the_visitors_fault(tmp_path, caplog, damage):
    async def visit():
        async with visiting(tmp_path) as (games, http):
            games.save(table := Table.new(start(), "local", Mark.X, "", ""))
            games._db.execute(f"UPDATE games SET {damage}")
            for _ in range(2):
                reply = await http.get(f"/api/games/{table.id}")
                assert reply.status_code == 503 and "damaged" in reply.json()["error"]
            assert len(caplog.messages) == 1 and table.id in caplog.text

    in_a_loop(visit())


def test_a_damaged_row_closes_its_socket(server):
    with database(server.folder) as games:
        row = "'bad', 'local', '?', 0, '', '', '', 0, 1e12, '', 0, '', NULL"
        games.execute(f"INSERT INTO games VALUES ({row})")
    with pytest.raises(ConnectionClosed, match=r"4503.*damaged"), socket_for(server, "bad") as page:
        page.recv(10)


def test_pruning_goes_on_after_a_failure(tmp_path, monkeypatch, caplog):
    async def prune(games, other):
        chore = asyncio.create_task(hall.Hall(games).keep_house())
        await until(lambda: caplog.messages)
        other.execute("COMMIT")
        await until(lambda: not games.count)
        chore.cancel()

    async def visit():
        with closing(store.Store(tmp_path)) as games, database(tmp_path) as other:
            for _ in range(7):
                hall.Hall(games).add(Table.new(start(), "local", Mark.X, "", ""))
            other.execute("UPDATE games SET touched = 0")
            assert len(games.forget_idle(1)) == 2
            other.execute("BEGIN IMMEDIATE")
            await prune(games, other)

    monkeypatch.setattr(store, "BATCH", 2)
    monkeypatch.setattr(hall, "RETRY_SECONDS", 0)
    in_a_loop(visit())
    assert caplog.messages == ["database is locked"]


def test_a_reader_does_not_stop_the_server(tmp_path):
    store.Store(tmp_path).close()
    with database(tmp_path) as reader:
        reader.executescript("BEGIN; SELECT * FROM games")
        with closing(store.Store(tmp_path)) as games:
            games.save(Table.new(start(), "local", Mark.X, "", ""))
            assert games._db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_visitors_who_vanish_stop_nothing_and_fill_no_log(tmp_path, capfd):
    server = servers.Server(tmp_path)
    abruptly = struct.pack("hh" if WINDOWS else "ii", 1, 0)
    try:
        # The first few are gone before the server gets to them.
        for request in [b"", b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"] * 10:
            with socket.create_connection(("127.0.0.1", server.port), 60) as line:
                line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, abruptly)
                if request:
                    line.sendall(request)
                    assert line.recv(4) == b"HTTP"
        assert server.create()
    finally:
        server.kill()
    assert capfd.readouterr().err == ""


def test_a_queue_of_connections_is_accepted_in_a_few_turns():
    uvloop, accepted = pytest.importorskip("uvloop"), []

    class Visitor(asyncio.Protocol):
        def connection_made(self, transport):
            accepted.append(transport.close())

    async def turns():
        with ExitStack() as stack:
            listener = socket.create_server(("127.0.0.1", 0))
            for door in doors(listener):
                stack.callback((await loop.create_server(Visitor, sock=door)).close)
            for _ in range(60):
                stack.enter_context(socket.create_connection(listener.getsockname()))
            for _ in range(20):
                await asyncio.sleep(0)

    with closing(uvloop.new_event_loop()) as loop, ThreadPoolExecutor(1) as pool:
        pool.submit(loop.run_until_complete, turns()).result()
    assert len(accepted) == 60


@pytest.mark.skipif(WINDOWS, reason="needs ulimit")
def test_few_file_handles(tmp_path, monkeypatch):
    log = tmp_path / "log"
    limited = ["sh", "-c", f'ulimit -n 60; exec "$@" 2>"{log}"', "sh", *servers.COMMAND]
    monkeypatch.setattr(servers, "COMMAND", limited)
    server = servers.Server(tmp_path)
    with ExitStack() as stack:
        stack.callback(server.kill)
        assert "room for 10 open pages; raise `ulimit -n`" in server.process.stdout.readline()
        id, _ = server.create(rules="gomoku", opponent="local")
        for _ in range(10):
            stack.enter_context(socket_for(server, id)).recv(10)
        with pytest.raises(ConnectionClosed, match="limit is 10"), socket_for(server, id) as extra:
            extra.recv(10)
        style = f"{server.url}static/index.html"
        server.http.get(style).raise_for_status()

        def crowd():  # it keeps coming, since the server may yet free a handle that it had
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            return server.state(id) and log.read_text()  # with no request failing

        in_a_loop(until(crowd))
        for path in style, f"games/{id}/hint":
            reply = server.http.get(path)
            assert reply.status_code == 503 and "open files" in reply.json()["error"]
        assert re.fullmatch(r"ERROR: +Too many open files\n", log.read_text())


@pytest.mark.skipif(not NGINX or not shutil.which("openssl"), reason="needs nginx and openssl")
def test_behind_the_documented_proxy(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://games.test:{port}"
    certify = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=games.test -keyout key -out cert"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=tmp_path / "cert")
    location = re.search(r"```nginx(.*?)```", (TESTS / "../docs/serving.md").read_text(), re.S)[1]
    folders = (
        f"{each}_temp_path .;" for each in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    with ExitStack() as stack:
        server = servers.Server(tmp_path, "--url", url)
        stack.callback(server.kill)
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; error_log stderr; events {{}} http {{"
            f"{''.join(folders)} access_log off; server {{ listen 127.0.0.1:{port} ssl;"
            "ssl_protocols TLSv1.3; ssl_certificate cert; ssl_certificate_key key;"
            f"{location.replace('8000', server.port)} }} }}"
        )
        nginx = stack.enter_context(subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf"]))
        stack.callback(nginx.kill)
        line = None
        while not line and nginx.poll() is None:
            time.sleep(0.02)
            with suppress(ConnectionRefusedError):
                line = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
        id, _ = server.create()
        with httpx.Client(verify=trust, trust_env=False) as http:
            invitation = http.get(
                f"https://127.0.0.1:{port}/api/games/{id}/invitation",
                headers={"Host": f"games.test:{port}", "Origin": url},
                extensions={"sni_hostname": "games.test"},
            )
        assert invitation.json()["link"] == f"{url}/?game={id}"
        address = f"wss://games.test:{port}/api/games/{id}/socket"

        # Not the threaded client, which now and then loses its request to a race inside TLS.
        async def first_news():
            async with connect(address, sock=line, ssl=trust, origin=url) as page:
                return await asyncio.wait_for(page.recv(), 10)

        assert '"version":0' in in_a_loop(first_news())
