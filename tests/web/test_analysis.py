"""The analysis board's route, and the processes that do its work."""

import asyncio
import os
import re
import sys
from contextlib import closing
from functools import partial

import httpx
import pytest
from limits import RateLimitItemPerMinute

from tictactoe.game import formats
from tictactoe.rules.errors import TicTacToeError
from tictactoe.web import analysis, limits, searches, views
from tictactoe.web.overtime import OvertimeError
from tictactoe.web.server import application
from tictactoe.web.store import Store

from .test_operating import in_a_loop

ENDLESS = partial(re.match, "(a+)+$", "a" * 60 + "!")


def post_all(folder, bodies):
    async def visit():
        with closing(Store(folder)) as games:
            app = application(games, None, True)
            transport = httpx.ASGITransport(app)
            async with (
                app.app.router.lifespan_context(app),
                httpx.AsyncClient(transport=transport, base_url="http://localhost") as http,
            ):
                return [await http.post("/api/analysis", json=body) for body in bodies]

    return in_a_loop(visit())


def test_the_servers_own_process_does_none_of_the_work_and_counts_it_all(tmp_path, monkeypatch):
    for module, name in (formats, "_read"), (views, "board"), (views, "in_names"):
        monkeypatch.setattr(module, name, None)
    monkeypatch.setattr(analysis, "READINGS", RateLimitItemPerMinute(3))
    bodies = [{"text": "5 1 9", "think": think} for think in (None, "values", "review", None)]
    assert [reply.status_code for reply in post_all(tmp_path, bodies)] == [200, 200, 200, 429]


def test_thinking_longer_is_given_the_time_that_was_stated(tmp_path, monkeypatch):
    given = []

    async def run(self, work, subject, seconds):
        if work is not analysis._search:
            return subject()
        given.append(seconds)
        return analysis._answer(subject, 0.01)

    monkeypatch.setattr(searches._Lane, "_run", run)
    for think in "values", "review":
        body = {"rules": "4x4", "text": "0,0", "think": think}
        first, second = post_all(tmp_path, [body, body | {"longer": True}])
        assert given[-2] < given[-1] == first.json()["longer"] and not second.json()["longer"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a timer of the processor's time")
def test_a_slow_text_is_stopped_and_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(limits, "READING_SECONDS", 0.2)

    async def ask(reader):
        slow = [asyncio.create_task(reader.read(ENDLESS, "a class")) for _ in range(2)]
        await asyncio.sleep(0)
        for _ in "during the glances", "during the second tries":
            assert await reader.read(os.getpid, "a class") != os.getpid()
        assert not slow[-1].done()
        for each in slow:
            with pytest.raises(OvertimeError, match=r"limit of 0\.2 s"):
                await each

    with closing(searches.Searches()) as reader:
        in_a_loop(ask(reader))


def test_only_a_strict_request_is_held_to_its_rules(server):
    body = {"rules": "connect4", "text": "X--/---/---"}
    assert server.http.post("analysis", json=body).json()["rules"] == "3x3"
    assert server.http.post("analysis", json=body | {"strict": True}).status_code == 400


def test_columns_counted_from_0_are_remarked_on(server):
    for text, column, remarks in ("4 4", 4, 1), ("44", 3, 0):
        read = server.http.post("analysis", json={"rules": "connect4", "text": text}).json()
        assert (read["moves"][0][1], len(read.get("remarks", []))) == (column, remarks)


def test_a_game_past_the_limit_is_not_reviewed(monkeypatch):
    monkeypatch.setattr(views, "REVIEW_MOVES", 2)
    assert len(views.review(formats.read_game("1,1 0,0"), 1)["moves"]) == 2
    with pytest.raises(TicTacToeError, match="2 moves"):
        views.review(formats.read_game("1,1 0,0 2,2"), 1)
