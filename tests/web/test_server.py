import asyncio
import json
import os
import random
import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tictactoe import Mark, start
from tictactoe.game.history import Game
from tictactoe.game.record import read_record
from tictactoe.rules import names, registry
from tictactoe.rules.variants import inarow
from tictactoe.web import api, hall, limits, page, views
from tictactoe.web.server import application
from tictactoe.web.store import Store
from tictactoe.web.table import Table

from .. import reference
from ..helpers import TESTS, after, refusal
from ..server import Server
from .games import ENDINGS

X_WINS = "0,0 0,1 1,1 0,2 2,2"


def socket_for(server, id, **options):
    return connect(f"ws{server.url[4:]}api/games/{id}/socket", **options)


def until(server, id, version):
    with socket_for(server, id) as socket:
        while (state := json.loads(socket.recv(30)))["version"] < version:
            pass
    return state


def in_a_loop(work):
    """In a thread, since Playwright may be running a loop in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


def process_id(*_):
    return os.getpid()


def test_a_game_between_friends(server):
    id, x = server.create(rules="3x3", opponent="friend")
    assert server.http.get(f"{server.url}?game={id}").status_code == 200  # a link preview
    o = server.join(id)
    assert server.http.post(f"games/{id}/join").status_code == 409
    assert server.post(id, o, "moves", row=0, col=0).status_code == 403
    assert server.post(id, "guess", "moves", row=0, col=0).status_code == 403
    for help in "hint", "values", "review":
        assert server.http.get(f"games/{id}/{help}").status_code == 403
    server.play(id, [x, o], X_WINS)
    state = server.state(id)
    assert (state["position"], state["outcome"]["winner"]) == ("XOO/-X-/--X", "X")
    assert x not in str(state) and state["drawing"]["strokes"] == [[[0, 0], [2, 2]]]
    assert server.post(id, o, "moves", row=2, col=0).status_code == 400
    assert server.http.get(f"games/{id}/review").json()["moves"][1]["better"] == [1, 1]
    assert read_record(server.http.get(f"games/{id}/record").text).position == after(X_WINS)


def test_undo_and_rematch_need_both(server):
    id, x = server.create()
    o = server.join(id)
    server.play(id, [x, o], "0,0 0,1")
    for token, what in (x, "undo"), (x, "undo"), (o, "decline"), (x, "undo"):
        assert server.post(id, token, what).json()["position"] == "XO-/---/---"
    assert server.post(id, o, "undo").json()["position"] == "---/---/---"
    assert server.post(id, o, "undo").status_code == 400
    assert server.post(id, o, "rematch").status_code == 409
    server.play(id, [x, o], X_WINS)
    assert server.post(id, o, "rematch").json()["outcome"]
    state = server.post(id, x, "rematch").json()
    assert (state["turn"], state["moves"], state["score"]) == ("O", [], {"X": 1, "O": 0, "draw": 0})


def test_of_racing_moves_one_lands(server):
    id, token = server.create(opponent="local")
    with ThreadPoolExecutor(9) as pool:
        move = lambda at: server.post(id, token, "moves", row=at // 3, col=at % 3, version=0)  # noqa: E731
        assert sorted(reply.status_code for reply in pool.map(move, range(9))) == [200] + [409] * 8


def test_the_computer_replies_and_undo_returns_the_turn(server):
    id, token = server.create(opponent="best")
    server.play(id, [token], "0,0")
    assert until(server, id, 2)["position"] == "X--/-O-/---"
    assert server.post(id, token, "undo").json()["position"] == "---/---/---"


def test_a_thinking_computer_stalls_nobody(server):
    busy, _ = server.create(rules="gomoku", opponent="best", first="O")
    id, token = server.create(opponent="local")
    server.play(id, [token], "1,1")
    assert server.state(busy)["version"] == 0
    assert until(server, busy, 1)["turn"] == "X"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "not JSON"),
        ("[" * 4000, 400, "not JSON"),
        (b"\xff", 400, "not JSON"),
        ("[]", 400, "Expected `object`"),
        ('{"rules": 3}', 400, "got `int` - at `$.rules`"),
        ('{"rules": "99x99"}', 400, "1 to 32"),
        ('{"colour\\ud800": 1}', 400, "not JSON"),
        ('{"col\\nour": 1}', 400, "unknown field `col our`"),
        ('{"opponent": "gomocup:touch x"}', 400, "opponent must be"),
        ('{"opponent": "bot.py"}', 400, "opponent must be"),
        ('{"from": "XXX/XXX/XXX"}', 400, "counts are off"),
        (" " * 5000, 413, "4096"),
    ],
    ids=range(12),
)
def test_malformed_requests(server, body, status, cause):
    reply = server.http.post("games", content=body)
    assert reply.status_code == status and cause in reply.json()["error"]


def test_a_body_may_have_a_byte_order_mark(server):
    assert server.http.post("games", content="{}".encode("utf-8-sig")).status_code == 200


@pytest.mark.parametrize("row", [-1, 3, 1.0, True, "1", None, 10**100])
def test_malformed_moves(server, row):
    id, token = server.create()
    assert server.post(id, token, "moves", row=row, col=0).status_code == 400
    assert server.state(id)["version"] == 0


def test_origin_host_and_policy(server):
    id, _ = server.create()
    for header in {"Origin": "http://other.test"}, {"Origin": "null"}, {"Host": "other.test"}:
        assert server.http.post("games", headers=header).status_code == 403
    with pytest.raises(InvalidStatus):
        socket_for(server, id, origin="http://other.test")
    assert "default-src 'self'" in server.http.get(server.url).headers["content-security-policy"]
    assert server.http.get("games/nothing").status_code == 404
    assert server.http.post(f"games/{id}/undo", json={"version": 0}).status_code == 401


def test_limits(server):
    id, _ = server.create()
    with ExitStack() as sockets:
        for _ in range(limits.SOCKETS_A_GAME):
            sockets.enter_context(socket_for(server, id)).recv(5)
        with pytest.raises(ConnectionClosed, match="limit is 50"), socket_for(server, id) as extra:
            extra.recv(5)


@pytest.mark.parametrize("rate", ["NEW_GAMES", "COACHING"])
def test_each_client_has_its_own_rate(tmp_path, monkeypatch, rate):
    async def think(*_):
        return {"hint": {}}

    async def ask(app, host):
        transport = httpx.ASGITransport(app, client=(host, 1))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as http:
            reply = await http.post("/api/games", json={"rules": "vanishing", "opponent": "local"})
            if rate == "NEW_GAMES":
                return reply
            return await http.get(f"/api/games/{reply.json()['id']}/hint")

    async def visits():
        with closing(Store(tmp_path)) as store:
            app = application(store, None, True)
            return [await ask(app, host) for host in "aba"]

    monkeypatch.setattr(getattr(api, rate), "amount", 1)
    monkeypatch.setattr(hall.Searches, "think", think)
    replies = in_a_loop(visits())
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert "the limit is 1 " in replies[-1].json()["error"]
    period = 3600 if rate == "NEW_GAMES" else 60
    assert period - 30 < int(replies[-1].headers["retry-after"]) <= period


def test_a_table_that_leaves_the_cache_is_loaded_again(tmp_path, monkeypatch):
    monkeypatch.setattr(hall, "CACHED_TABLES", 1)
    with closing(Store(tmp_path)) as store:
        tables = hall.Hall(store)
        old, new = (Table.new(start(), "local", Mark.X, "", "") for _ in range(2))
        tables.add(old)
        cached = tables.table(old.id)
        assert tables.table(old.id) is cached
        tables.add(new)
        assert tables.table(old.id) is not cached


@pytest.mark.parametrize("rules", ENDINGS)
def test_variants_play_to_the_end(server, rules):
    moves, winner, reason = ENDINGS[rules]
    id, token = server.create(rules=rules, opponent="local")
    server.play(id, [token], moves)
    state = server.state(id)
    assert (state["outcome"]["winner"], state["ended_by"]) == (winner, reason)
    assert state["legal_moves"] == state["drawing"]["leaving"] == []
    assert server.http.get(f"games/{id}/values").json()["moves"] == []
    assert server.post(id, token, "rematch").json()["score"][winner or "draw"] == 1


def test_programs_get_row_and_col_and_the_page_the_games_own_names(server):
    id, token = server.create(rules="connect4", opponent="local")
    server.play(id, [token], "5,3 4,3 3,3 2,3 1,3 0,3")
    refused = server.post(id, token, "moves", row=0, col=3).json()
    assert refused == {"error": "column 3 is full", "spoken": {"error": "column d is full"}}
    id, _ = server.create(rules="3x3k3-gravity", opponent="local", **{"from": "---/OO-/XX-"})
    hint = server.http.get(f"games/{id}/hint").json()
    assert hint["move"] == [2, 2] and hint["text"].startswith("Try 2,2")
    assert re.match("Try (column c|c1)", hint["spoken"]["text"])


def test_a_hint_and_the_values_agree_and_speak_to_the_player(server):
    id, _ = server.create(rules="ultimate", opponent="easy")
    hint, values = (server.http.get(f"games/{id}/{each}").json() for each in ("hint", "values"))
    best = values["best"][0]
    assert (hint["move"], hint["value"]) == (best["move"], best["value"])
    assert re.fullmatch(r"Try \w\d: it sends the computer to .* for you .*", hint["spoken"]["text"])


def test_only_tiny_games_with_names_are_searched_in_the_server():
    rules = "3x3", "misere", "vanishing", "9x1k5-exact", "3x3:3x3:0-1-2"
    with closing(hall.Searches()) as searches:
        found = [in_a_loop(searches.think(process_id, Game(name), name, 1)) for name in rules]
    assert [process == os.getpid() for process in found] == [True, True, False, False, False]


def test_a_new_variant_appears_in_the_page(monkeypatch):
    class Novel(inarow.InARow):
        games, suffix, summary = {}, "-novel", 'Make "{k}".'

    for module in page, names:
        monkeypatch.setattr(module, "VARIANTS", [*registry.VARIANTS, Novel])
    assert '<option value="5x5k4-novel" data-summary="Make &quot;4&quot;.">' in page.html()


def test_kill_loses_no_acknowledged_move(tmp_path):
    server = Server(tmp_path)
    id, token = server.create(rules="32x32k32", opponent="local")
    acknowledged = []

    def play():
        with suppress(httpx.TransportError):
            for version, (row, col) in enumerate(start("32x32").legal_moves):
                server.post(
                    id, token, "moves", row=row, col=col, version=version
                ).raise_for_status()
                acknowledged.append([row, col])

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        while len(acknowledged) < 15 and not playing.done():
            time.sleep(0.001)
        thinking, _ = server.create(rules="gomoku", opponent="best", first="O")
        server.kill()
    server.start()
    try:
        assert server.state(id)["moves"][: len(acknowledged)] == acknowledged != []
        assert server.post(id, token, "undo").status_code == 200
        assert len(until(server, thinking, 1)["moves"]) == 1
    finally:
        server.kill()


def test_what_stops_it_starting(server, tmp_path):
    serve = ["serve", "--no-browser", "--port"]
    assert "is in use" in refusal(*serve, server.port, "--data", tmp_path)
    assert "another server" in refusal(*serve, 0, "--data", server.folder)
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer" in refusal(*serve, 0, "--data", tmp_path)


def test_the_frozen_database_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database:
        database.executescript((TESTS / "frozen/database-1.sql").read_text("utf-8"))
    with closing(Store(tmp_path)) as store:
        table = store.load("frozen")
        assert table.game.position == after("1,1 0,0", first="O")
        assert table.game.seats == {"X": ("human", "Zoë"), "O": ("human", "Ford")}
        assert (table.marks_of("x-token"), table.marks_of("o-token")) == (["X"], ["O"])
        assert (table.version, table.score) == (8, {"X": 1, "O": 0, "draw": 0})
        assert views.state(table, ())["proposal"] == {"kind": "undo", "by": "X"}
        store.save(table)
        store.forget_idle(1)
        assert store.load("frozen")
        store.forget_idle(-1)
        assert (store.load("frozen"), store.count) == (None, 0)


def test_joining_twice_with_one_token_is_joining_once():
    table = Table.new(start(), "friend", Mark.X, "", "")
    table.seat(Mark.X)
    assert table.join("", "t" * 24) == table.join("", "t" * 24)
    assert table.marks_of("t" * 24) == ["O"]


def test_the_first_result_of_a_game_stands(server):
    id, token = server.create(opponent="local")
    server.play(id, [token], X_WINS)
    won = {"X": 1, "O": 0, "draw": 0}
    assert server.post(id, token, "undo").json()["score"] == won
    assert server.post(id, token, "resign").json()["score"] == won
    server.post(id, token, "rematch")
    assert server.post(id, token, "resign").json()["score"] == {**won, "X": 2}


def test_a_count_of_boards_is_given_as_the_reason():
    for seed in range(99):
        game = Game(start("ultimate-count"))
        rng = random.Random(seed)
        while not game.result:
            game.play(rng.choice(game.legal_moves))
        if game.result.winner and not game.result.line:
            break
    grid = reference.grid_of(game.position)
    small = [[row[c : c + 3] for row in grid[r : r + 3]] for r in (0, 3, 6) for c in (0, 3, 6)]
    won, lost = (
        list(map(reference.result, small)).count(m)
        for m in (game.result.winner, game.result.winner.other)
    )
    assert views.board(game)["ending"] == f"{won} boards to {lost}"


def test_undo_after_resigning_takes_back_only_that(server):
    id, token = server.create(opponent="local")
    for route, body in ("moves", {"row": 1, "col": 1}), ("resign", {}), ("undo", {}):
        server.post(id, token, route, **body)
    state = server.state(id)
    assert (state["moves"], state["outcome"]) == ([[1, 1]], None)
