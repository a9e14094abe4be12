import csv
import json
import os
import signal
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from random import Random
from zipfile import ZipFile

import numpy as np
import psutil
import pytest

from tictactoe import TicTacToeError, arena, computer, start
from tictactoe.arena.matches import bench
from tictactoe.arena.matches.ratings import ratings
from tictactoe.arena.matches.terms import Terms
from tictactoe.arena.matches.tournament import schedule
from tictactoe.game.record import read_record

from ..helpers import COMMAND, ENV, refusal, run

FIRST_FREE = "def move(position):\n    return position.legal_moves[0]\n"


def tournament(*words, **options):
    return json.loads(run("tournament", *words, "--json", **options).stdout)


def test_ratings_match_an_independent_calculation():
    """The posterior written out, climbed by plain gradient steps and differenced numerically."""
    points = np.array([[0, 6, 4, 2], [0, 0, 2.5, 7], [0, 1.5, 0, 0], [0, 3, 0, 0]])

    def posterior(elo):
        expected = 1 / (1 + 10 ** ((elo[None] - elo[:, None]) / 400))
        return (points * np.log(expected)).sum() - (elo**2).sum() / (2 * 1000**2)

    def slope(elo):
        return np.array([posterior(elo + step) - posterior(elo - step) for step in np.eye(4)]) / 2

    elo = np.zeros(4)
    for _ in range(1000):
        elo += 8000 * slope(elo)
    curvature = np.array([slope(elo - step) - slope(elo + step) for step in np.eye(4)]) / 2
    centring = np.eye(4) - 1 / 4
    margins = 1.96 * np.sqrt(np.diag(centring @ np.linalg.inv(curvature) @ centring))
    assert np.array(ratings(points.tolist())) == pytest.approx(np.c_[elo, margins], abs=0.1)


def test_three_wins_to_one_are_191_elo_and_a_perfect_score_is_finite():
    a, b = ratings([[0, 3000], [1000, 0]])
    assert a.elo - b.elo == pytest.approx(190.85, abs=0.01)
    assert 0 < ratings([[0, 10**6], [0, 0]])[0].elo < 2000


def test_the_intervals_cover_the_truth():
    rng, truth, covered = Random(1), [-150, -50, 0, 200], 0
    for _ in range(200):
        points = [[0] * 4 for _ in truth]
        for a, b in list(combinations(range(4), 2)) * 20:
            won = rng.random() < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
            points[a][b] += won
            points[b][a] += not won
        found = zip(ratings(points), truth, strict=True)
        covered += sum(abs(elo - real) < margin for (elo, margin), real in found)
    assert 0.93 < covered / 800 < 0.97


def test_the_standings_agree_with_the_paired_records_on_any_number_of_cores(tmp_path):
    words = ["random", "best", "random", "--games", 4, "--openings", "--seed", 3]
    data = tournament(*words, "--jobs", 2, "--save", tmp_path)
    assert data == tournament(*words, "--jobs", 1)
    games = [read_record(path.read_text()) for path in sorted(tmp_path.iterdir())]
    assert len(games) == data["games"] == data["planned"] == 12
    for one, other in zip(games[::2], games[1::2], strict=True):
        assert one.moves[:2] == other.moves[:2] and one.seats["X"] == other.seats["O"]
    won = Counter((g.seats[mark].player, mark) for g in games if (mark := g.result.winner))
    rows = data["standings"]
    assert rows[0]["name"] == "best" and {row["name"] for row in rows} >= {"random (2)"}
    for row in rows:
        assert [row["wins_as_x"], row["wins_as_o"]] == [won[row["name"], mark] for mark in "XO"]
    assert rows[0]["against"][0] is None and rows[0]["against"][1] + rows[1]["against"][0] == 4


def test_the_library_gives_what_the_command_prints():
    table = arena.tournament(["easy", "best", "easy"], 4, openings=2, seed=3)
    data = tournament("easy", "best", "easy", "--games", 4, "--openings", "--seed", 3, "--jobs", 1)
    assert (table.games, table.planned, table.not_played) == (12, 12, {})
    for row, printed in zip(table.standings, data["standings"], strict=True):
        against = [row.against.get(other.name) for other in table.standings]
        assert printed == {**vars(row), "interval": list(row.interval), "against": against}


def test_players_are_named_by_a_mapping_or_by_themselves():
    def first_free(position):
        return "I take row {}, column {}.".format(*position.legal_moves[0])

    table = arena.tournament({"Ann": first_free, "Bo": first_free, 3: lambda _: "pass"}, 2)
    found = [(row.name, row.rank, row.against, row.forfeits) for row in table.standings]
    assert found == [  # between two that take the first free cell, X wins
        ("Ann", 1, {"Bo": 1, "3": 2}, 0),
        ("Bo", 1, {"Ann": 1, "3": 2}, 0),
        ("3", 3, {"Ann": 0, "Bo": 0}, 4),
    ]
    table = arena.tournament(iter([first_free, computer("easy"), first_free]), 2)
    names = {"first_free", "first_free (2)", "computer('easy')"}
    assert {row.name for row in table.standings} == names
    with pytest.raises(TicTacToeError, match="a list or a mapping"):
        arena.tournament("best")


def test_threads_leave_no_bot_running(tmp_path):
    meet = (  # both games wait for the other, so the bot is borrowed twice at once
        "import os, time\nHERE = os.path.dirname(__file__)\n"
        "def move(position):\n    open(f'{HERE}/{os.getpid()}.pid', 'w').close()\n"
        "    while sum(name.endswith('.pid') for name in os.listdir(HERE)) < 2:\n"
        "        time.sleep(0.01)\n    return position.legal_moves[0]\n"
    )
    (bot := tmp_path / "bot.py").write_text(meet)
    with ThreadPoolExecutor(2) as pool:
        assert arena.tournament([f"{bot}:move", "best"], 2, executor=pool).games == 2
    assert [psutil.pid_exists(int(path.stem)) for path in tmp_path.glob("*.pid")] == [False] * 2


def test_a_worker_that_lives_on_does_not_mix_up_two_tournaments(tmp_path, monkeypatch):
    (bot := tmp_path / "bot.py").write_text(FIRST_FREE)
    with monkeypatch.context() as patch:
        patch.setattr(bench, "clear", lambda leaving=0: None)  # as in another process
        assert not arena.tournament({"mine": f"{bot}:move", "it": "best"}, 2).not_played
    bot.write_text("def move(:")
    table = arena.tournament({"mine": f"{bot}:move", "it": "best"}, 2)
    assert "SyntaxError" in table.not_played["mine"]


def test_a_crash_forfeits_one_game_and_nothing_else_restarts_a_bot(tmp_path):
    fuse = str(tmp_path / "fuse")
    once = f"    if os.path.exists({fuse!r}):\n        os.remove({fuse!r})\n        os._exit(3)\n"
    for name, code in ("steady", FIRST_FREE), ("shaky", FIRST_FREE.replace("\n", "\n" + once, 1)):
        count = f"import os\nopen({str(tmp_path / name)!r} + '.loads', 'a').write('.')\n"
        (tmp_path / f"{name}.py").write_text(count + code)
    (tmp_path / "fuse").touch()
    data = tournament("steady.py", "shaky.py", "easy", "--call", "move", "--jobs", 1, cwd=tmp_path)
    forfeits = {row["name"]: row["forfeits"] for row in data["standings"]}
    assert data["games"] == 30 and forfeits == {"steady": 0, "shaky": 1, "easy": 0}
    assert [path.read_text() for path in sorted(tmp_path.glob("*.loads"))] == ["..", "."]


def test_a_class_download_loses_nobody(tmp_path):
    with ZipFile(tmp_path / "class.zip", "w") as download:
        for student, name, text in [
            ("=Ann", "bot.py", FIRST_FREE),
            ("Bo", "bot.py", "def move(:"),
            ("Cy", "essay.pdf", ""),
        ]:
            download.writestr(f"{student}_1_assignsubmission_file/{name}", text)
    words = ["class.zip", "best", "--call", "move", "--csv", "out.csv", "--jobs", 1]
    out = run("tournament", *words, cwd=tmp_path).stdout
    assert "Not played: Bo: raised SyntaxError" in out and "Not played: Cy: no usable" in out
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["best", "'=Ann", "Bo", "Cy"]
    assert rows[0]["against =Ann"] == "10.0" and float(rows[1]["elo"]) < 0 and rows[3]["not_played"]


def test_thirty_long_names_fit_the_screen():
    names = [f"Maria de los Angeles Fernandez-Smith {number}" for number in range(30)]
    ranking, *blocks, _ = str(arena.tournament(dict.fromkeys(names, "random"), 2)).split("\n\n")
    assert all(f"{name}\n" in ranking + "\n" for name in names)
    assert max(len(line) for block in blocks for line in block.splitlines()) < 80
    headings = [word for block in blocks for word in block.split("Points")[0].split()[1:]]
    assert headings == [str(number) for number in range(1, 31)]


def test_a_large_field_is_scheduled_to_fit_the_bench():
    names = dict.fromkeys(map(str, range(64)), "random")
    games = list(schedule(names, Terms(4, start(), 0, 1, 1, 1), b""))
    assert len({(plan.names, number) for plan, number in games}) == len(games) == 64 * 63 * 2
    waiting, loads = [], 0
    for name in (name for plan, _ in games for name in plan.names):
        loads += name not in waiting
        waiting = [*(each for each in waiting if each != name), name][-bench.SEATS :]
    assert loads <= 4 * 64


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_reports_the_games_that_are_done(tmp_path, jobs):
    stall = (
        f"def move(position):\n    open('{tmp_path}/stalled', 'w').close()\n    Event().wait()\n"
    )
    (tmp_path / "stall.py").write_text("from threading import Event\n" + stall)
    words = ["tournament", "best", "easy", "stall.py:move", "--games", "2", "--json", "--save", "."]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *words, "--jobs", jobs], cwd=tmp_path, env=ENV, **pipes) as it:
        while it.poll() is None and not all(
            (tmp_path / name).exists() for name in ("stalled", "game-1.txt", "game-2.txt")
        ):
            time.sleep(0.02)
        it.send_signal(signal.SIGINT)
        out, errors = it.communicate()
    data = json.loads(out)
    assert (it.returncode, errors, data["games"], data["planned"]) == (130, b"", 2, 6)
    assert [each["name"] for each in data["not_played"]] == ["stall.py:move"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("best", "at least two"),
        ("best easy --games 3", "must be even"),
        ("best nobody --jobs 1", "unknown bot 'nobody'"),
        ("best easy --csv helpers.py", "not a tournament's table"),
    ],
)
def test_refusals(words, cause):
    assert cause in refusal("tournament", *words.split())
