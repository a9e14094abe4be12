"""Clocks, claims, resignations and what survives a restart, with time passed in."""

import json
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictactoe import Game, TicTacToeError, start
from tictactoe.game.record import read_record
from tictactoe.game.writing import write_record
from tictactoe.rules.names import names
from tictactoe.rules.variants.gravity import Gravity
from tictactoe.web import hall, load, store

from ..helpers import TESTS
from ..server import Server
from .live import Live
from .test_operating import database, until, visiting
from .test_server import in_a_loop

MINUTE = {"minutes": 1, "increment": 2}


@pytest.fixture
def live(tmp_path):
    server = Live(tmp_path)
    yield server
    server.store.close()


@pytest.fixture
def timed(live):
    """X's clock has just started."""
    live.create(clock=MINUTE)
    live.play("0,0 0,1")
    return live


def clocks(live):
    clock = live.state["clock"]
    return clock["X"], clock["O"], clock["running"]


def stored_record(live):
    """Not through the hall, which would look at the clock first."""
    return write_record(live.store.load(live.id).game)


def thaw(folder, name, change=""):
    with database(folder) as games:
        games.executescript((TESTS / "frozen" / name).read_text("utf-8") + change)
    live = Live(folder)
    live.id, live.tokens = "frozen", {"X": "x-token", "O": "o-token"}
    return live


@pytest.mark.parametrize("opponent", ["friend", "local"])
def test_a_clock_runs_once_both_have_moved(live, opponent):
    live.create(opponent=opponent, clock=MINUTE)
    for move in "0,0", "0,1":
        live.wait(70)
        assert clocks(live) == (60, 60, None)
        live.play(move)
    live.wait(10.5)
    assert clocks(live) == (49.5, 60, "X")
    live.play("1,1")
    live.wait(5)
    assert clocks(live) == (51.5, 55, "O")
    live.play("0,2 2,2")
    live.wait(70)
    assert (clocks(live), live.state["ended_by"]) == ((53.5, 57, None), None)


@pytest.mark.parametrize(
    "settings",
    [
        {"clock": {"minutes": 2}},
        {"clock": {"minutes": 1, "increment": 61}},
        {"clock": {"minutes": 1, "increment": -1}},
        {"clock": {}},
        {"clock": MINUTE, "opponent": "easy"},
    ],
)
def test_clocks_that_are_refused(live, settings):
    status, answer = live.call("POST", "", **settings)
    assert (status, live.store.count) == (400, 0) and "clock" in answer["error"]


@pytest.mark.parametrize("forget", [lambda live: live.hall._tables.clear(), Live.restart])
def test_a_flag_falls_with_nobody_there(timed, forget):
    forget(timed)
    timed.wait(59.9)
    assert "result" not in stored_record(timed)
    timed.wait(0.2)
    assert "result: O wins on time" in stored_record(timed)
    state = timed.state
    assert (state["version"], state["ended_by"], state["score"]["O"]) == (3, "time", 1)
    assert clocks(timed) == (0, 60, None) and timed.store.out_of_time() == []


def test_the_answer_to_a_ping_has_the_seconds_that_are_left_now(tmp_path):
    async def visit():
        live = Live(tmp_path)  # in the loop's thread, as SQLite requires
        with closing(live.store):
            live.create()
            assert (await live.pinged(after=5))["claim_in"] == 115
            live.create(clock=MINUTE)
            live.play("0,0 0,1")
            assert (await live.pinged(after=5))["clock"]["X"] == 55

    in_a_loop(visit())


def test_a_watcher_hears_of_the_flag_despite_a_damaged_game(timed):
    timed.store._db.execute("UPDATE games SET record = '?'")
    timed.hall._tables.clear()
    timed.create(clock=MINUTE)
    timed.play("0,0 0,1")
    watcher = timed.arrive("O")
    timed.wait(60)
    assert json.loads(watcher.news)["ending"] == "X ran out of time"


def test_a_move_after_the_flag_is_refused_before_anyone_has_noticed(timed):
    timed.wait(59.9)
    timed.seconds += 0.2
    status, answer = timed.post("X", "moves", row=1, col=1, version=2)
    assert status == 409 and "O wins on time" in answer["error"]
    assert len(timed.state["moves"]) == 2


def test_time_while_the_server_is_down_or_suspended_is_charged_to_nobody(live):
    live.wait(500)
    live.create(clock=MINUTE)
    live.play("0,0 0,1")
    live.restart(down_for=3600)
    live.wait(30.7)
    assert clocks(live) == (29.3, 60, "X")
    live.restart(down_for=3600)
    assert 29.3 <= (left := clocks(live)[0]) <= 30.3
    live.seconds += 3600
    assert clocks(live) == (left - 2, 60, "X")


def test_an_undo_gives_no_time_back_and_a_request_stops_no_clock(timed):
    timed.wait(20)
    timed.play("1,1")
    timed.post("X", "undo")
    timed.wait(5)
    timed.post("O", "undo")
    timed.wait(1)
    assert clocks(timed) == (41, 55, "X")
    timed.post("X", "resign")
    timed.wait(100)
    timed.both("undo")
    assert clocks(timed) == (41, 55, "X")


def test_a_loss_on_time_stands_and_a_rematch_has_full_clocks(timed):
    timed.wait(60)
    assert timed.state["can_undo"] == []
    assert [timed.post(mark, "undo")[0] for mark in "XO"] == [409, 409]
    timed.both("rematch")
    assert (clocks(timed), timed.state["score"]["O"]) == ((60, 60, None), 1)


def test_a_running_clock_takes_the_place_of_a_claim(live):
    live.create(clock={"minutes": 10})
    live.play("0,0")
    assert live.state["claim_in"] == 120
    live.play("0,1")
    live.wait(130)
    assert (live.state["claim_in"], live.post("O", "claim")[0]) == (None, 409)


def test_the_wait_for_a_claim_starts_with_the_turn_or_the_leaving(live):
    live.create(join=False)
    live.wait(200)
    assert live.state["claim_in"] is None
    live.join()
    assert live.state["claim_in"] == 120
    live.wait(200)
    live.play("1,1")
    live.wait(2)
    assert live.state["claim_in"] == 118
    live.arrive("O")
    live.wait(200)
    assert (live.state["claim_in"], live.post("X", "claim")[0]) == (None, 409)
    live.post("X", "undo")
    live.post("O", "decline")
    live.wait(10)
    live.leave("O")
    live.wait(119.5)
    assert (live.state["claim_in"], live.post("X", "claim")[0]) == (1, 409)
    live.restart(down_for=500)
    assert live.state["claim_in"] == 120
    live.wait(120)
    assert live.post("X", "claim")[1]["result"] == "X wins by forfeit"
    assert live.state["claim_in"] is None


def test_on_a_shared_screen_the_named_player_resigns(live):
    live.create(opponent="local")
    live.play("1,1")
    assert live.post("X", "resign", version=0)[0] == 409  # it could be either
    assert live.post("X", "resign", version=2, mark="X")[0] == 409
    assert live.post("X", "resign", version=0, mark="X")[1]["result"] == "O wins by resignation"
    live.create()
    assert live.post("X", "resign", mark="O")[0] == 403 and not live.state["outcome"]


def test_a_declined_request_can_be_neither_agreed_to_nor_withdrawn(live):
    live.create()
    live.play("1,1")
    number = live.post("X", "undo")[1]["question"]["number"]
    assert live.post("O", "rematch", question=number)[0] == 409
    refused = live.post("O", "decline", question=number)[1]
    for mark, what in ("O", "undo"), ("X", "decline"):
        assert "was declined" in live.post(mark, what, question=number)[1]["error"]
    assert live.state == refused


def test_only_the_first_of_many_results_is_counted(live):
    live.create(opponent="local")
    for mark in "XOO":
        live.post(mark, "resign", mark=mark)
        state = live.post(mark, "undo")[1]
        assert (state["counted"], state["score"]) == ("O", {"X": 0, "O": 1, "draw": 0})


def test_a_cancelled_link_says_so_until_it_is_forgotten(live):
    live.create(join=False, name="Ann")
    live.post("X", "cancel")
    for _ in range(2):
        for method, route in ("GET", ""), ("POST", "/join"):
            answer = live.call(method, f"/{live.id}{route}")
            assert answer == (404, {"error": "the invitation was cancelled"})
        live.restart()
    assert "Ann" not in "".join(live.store._db.iterdump())
    live.store.forget_idle(-1)
    assert "no such game" in live.state["error"] and live.store.count == 0


@pytest.mark.parametrize(
    ("score", "counted"),
    [((2, 0, 0), "X"), ((0, 10, 0), "O"), ((0, 0, 1), "draw"), ((10, 1, 0), None)],
)
def test_version_1_keeps_its_request_and_its_counted_result(tmp_path, score, counted):
    score = dict(zip(["X", "O", "draw"], score, strict=True))
    change = f"UPDATE games SET earlier = '{json.dumps({**score, 'counted': 1})}';"
    live = thaw(tmp_path, "database-1.sql", change)
    with closing(live.store):
        assert (live.state["score"], live.state["counted"]) == (score, counted)
        number = live.state["question"]["number"]
        assert live.post("O", "undo", question=number)[1]["moves"] == [[1, 1]]
        assert live.post("O", "undo")[1]["question"]["number"] != number
        assert live.post("O", "resign")[1]["score"] == score


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    first, second = store.MIGRATIONS
    with monkeypatch.context() as patch, pytest.raises(TicTacToeError, match="cannot open"):
        patch.setattr(store, "MIGRATIONS", [first, f"{second} FAIL;"])
        thaw(tmp_path, "database-1.sql")
    with closing(store.Store(tmp_path)) as games:
        assert games.load("frozen").questions.open.kind == "undo"


def test_the_frozen_version_2_opens_whole(tmp_path):
    live = thaw(tmp_path, "database-2.sql")
    with closing(live.store):
        state = live.state
        assert (state["position"], state["seats"]["X"]["name"]) == ("XO-/-X-/---", "Zoë")
        assert (state["score"], state["counted"]) == ({"X": 0, "O": 1, "draw": 0}, "O")
        assert state["question"] == {"kind": "undo", "by": "X", "number": 2, "declined": True}
        assert state["clock"] == {"minutes": 3, "increment": 2, "X": 172, "O": 175, "running": "O"}
        assert live.post("X", "resign", version=3)[0] == 409
        assert "cancelled" in live.call("GET", "/cancelled")[1]["error"]
        live.wait(175)
        assert "X wins on time" in stored_record(live)


def test_a_real_server_drops_the_flag_unasked(tmp_path):
    def flagged():
        with database(tmp_path) as games:
            return games.execute("SELECT 1 FROM games WHERE record LIKE '%on time%'").fetchone()

    nearly = "UPDATE uptime SET seconds = 289.9; UPDATE games SET touched = 1e12;"
    thaw(tmp_path, "database-2.sql", nearly).store.close()
    server = Server(tmp_path)
    try:
        in_a_loop(until(flagged))
    finally:
        server.kill()


@given(st.sampled_from([*names(), "4x6k3-gravity"]), st.sampled_from("XO"), st.randoms())
def test_a_trusted_record_reads_as_any_other(rules, first, rng):
    game = Game(start(rules, first=first))
    for _ in range(rng.randrange(10)):
        if not game.result:
            game.play(rng.choice(game.legal_moves))
    assert read_record(write_record(Game(game.position)), trusted=True).start == game.position


def test_only_a_worker_checks_a_visitors_board(tmp_path, monkeypatch):
    """Neither making the game nor loading it does that in the process that carries the moves."""

    async def create():
        async with visiting(tmp_path) as (_, http):
            body = {"rules": "3x3k3-gravity", "from": "---/OO-/XX-"}
            id = (await http.post("/api/games", json=body)).json()["id"]
            assert (await http.get(f"/api/games/{id}")).json()["position"] == body["from"]

    monkeypatch.setattr(Gravity, "reached", None)
    with closing(hall.Searches()) as searches:
        monkeypatch.setattr(hall, "Searches", lambda: searches)
        in_a_loop(create())


@pytest.mark.parametrize("heavy", [(0.2, 0.15), (0.3, 0.06)], ids=["working", "late"])
def test_a_busy_server_refuses_new_games_and_nothing_else(live, heavy):
    live.hall.load.note(5, 5)  # one long pause
    live.create(join=False)
    for _ in range(load.SPELLS):
        live.hall.load.note(*heavy)
    status, answer = live.call("POST", "")
    assert status == 503 and "busy" in answer["error"] and int(live.headers[b"retry-after"])
    live.join()
    live.play("1,1")
    for light in (0.21, 0.1), (0.5, 0.001):
        for _ in range(load.SPELLS):
            live.hall.load.note(*light)
        assert live.call("POST", "")[0] == 200
    assert live.store.count == 3
