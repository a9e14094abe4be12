import pickle
import re
import subprocess
import sys
from random import Random
from types import SimpleNamespace

import pytest

from tictactoe import computer, start
from tictactoe.arena import match
from tictactoe.arena.bots import gomocup
from tictactoe.arena.bots.gomocup_brain import SHORTEST_THOUGHT, serve
from tictactoe.engine.levels import Computer
from tictactoe.engine.search import lookahead, weights

from ..helpers import COMMAND, ENV, TESTS, refusal, run
from .test_match import ours, script

# Ours are four in a row, open at 4,0.
WINNABLE = "BOARD;0,0,1;0,5,2;1,0,1;2,5,2;2,0,1;4,7,2;3,0,1;9,9,2;DONE"


def replies(said, player=None):
    return list(serve(player or Computer("best", Random(0), 0.05), None, iter(said.split(";"))))


def test_gomocup_dialogue():
    dialogue = [
        ("TURN 0,0", "ERROR"),
        ("ABOUT", 'name="tictactoe"'),
        ("START 99", "ERROR"),
        ("INFO timeout_turn 50\rinfo colour blue\r\nstart 3", "OK"),
        ("BOARD\n0,0,1\n1,1,2\n1,0,1\n2,2,2\nDONE", "2,0"),
        ("TAKEBACK 2,0", "OK"),
        ("TURN 0,0", "ERROR"),
        ("RESTART", "OK"),
        ("TURN 0,0", "1,1"),
        ("DANCE", "UNKNOWN"),
    ]
    said = "".join(line + "\r" for line, _ in dialogue)
    replies = run("bot", "--protocol", "gomocup", stdin=said).stdout.splitlines()
    for reply, (_, expected) in zip(replies, dialogue, strict=True):
        assert reply.startswith(expected)


def test_the_exact_rule_is_spoken_both_ways():
    # 3,0 would make six in a row, and the opponent has four open at 0,2.
    ours_and_theirs = zip(
        ["0,0", "1,0", "2,0", "4,0", "5,0"], ["1,2", "2,2", "3,2", "4,2", "5,2"], strict=True
    )
    stones = "".join(f"{a},1\n{b},2\n" for a, b in ours_and_theirs).replace(
        "5,2,2", "5,2,1\n8,8,2\n8,6,2"
    )
    board = f"BOARD\n{stones}DONE\n"
    said = f"START 9\n{board}INFO rule 1\n{board}INFO rule 8\n{board}"
    _, free, exact, caro = run("bot", "--protocol", "gomocup", stdin=said).stdout.splitlines()
    assert (free, exact) == ("3,0", "0,2") and caro.startswith("ERROR rule '8'")
    echo = "input(); print('OK'); raise SystemExit([input() for _ in range(4)][-1])"
    assert "INFO rule 1" in str(match(script("gomocup", echo), "random", 1, rules="gomoku-exact"))
    assert "cannot play vanishing" in refusal(
        "match", ours("gomocup"), "best", "--rules", "vanishing"
    )


# 3,0 would make six in a row of ours, and 4,7 five of theirs.
OVERLINE = "0,0,1;0,7,2;1,0,1;1,7,2;2,0,1;2,7,2;4,0,1;3,7,2;5,0,1;9,9,2"


def test_renju_binds_us_only_if_we_started():
    started, followed = (f"BOARD;{OVERLINE};{more}DONE" for more in ("", "12,12,2;"))
    said = f"START 15;{started};INFO rule 4;{started};{followed};BOARD;7,7,1;DONE;START 9;BEGIN"
    assert replies(said) == [
        *["OK", "3,0", "4,7", "3,0"],
        "ERROR the stones were not played in turn, so who started is not known",
        *["OK", "ERROR rule 4 is played only on 15x15"],
    ]


def test_yxboard_sets_the_stones_and_asks_for_no_move():
    assert replies("START 3;YXBOARD;0,0,1;1,1,2;1,0,1;DONE;TURN 2,2") == ["OK", "2,0"]


def test_start_loads_the_search_and_draws_no_random_number():
    weights.load.cache_clear()
    assert replies("START 15", player := Computer("best", Random(0), 1)) == ["OK"]
    assert weights.load.cache_info().currsize and player.rng.random() == Random(0).random()


FOULER = """
told, moves = {}, iter(["5,7", "6,7", "7,5", "7,6", "7,7"])
for line in iter(input, "END"):
    if line.startswith("START"):
        print("OK")
    elif line.startswith("INFO"):
        told.update([line.split()[1:]])
    else:
        assert told.pop("time_left") and (told["rule"], told["max_memory"]) == ("4", "500000000")
        print(next(moves))
"""


def test_an_engine_is_told_its_limits_and_loses_by_a_forbidden_move():
    def corner(position):
        return position.legal_moves[0]

    result = match(script("gomocup", FOULER), corner, 1, rules="renju", timeout=20)
    assert result.losses == 1 and "it makes two open threes" in str(result)


@pytest.mark.parametrize("size", ["15", "15 15", "15,15"])
def test_ways_to_start(size):
    assert replies(f"START {size};{WINNABLE};END;ABOUT") == ["OK", "4,0"]


@pytest.mark.parametrize("limit", ["time_left -250", "time_left 0", "timeout_turn 0"])
def test_with_no_time_it_moves_at_once_and_still_wins(limit):
    player = Computer("best", Random(0), 30)
    assert replies(f"INFO {limit};START 15;{WINNABLE}", player) == ["OK", "4,0"]
    assert player.seconds == SHORTEST_THOUGHT


@pytest.mark.parametrize("level", ["best", "hard"])
def test_max_memory_bounds_the_table(level, monkeypatch):
    sizes, table = [], lookahead.Table
    monkeypatch.setattr(lookahead, "Table", lambda n: sizes.append(16 * n) or table(n))
    said = f"START 15;INFO max_memory {44 << 20};{WINNABLE};INFO max_memory 0;{WINNABLE}"
    assert replies(said, Computer(level, Random(0), 2)) == ["OK", "4,0", "4,0"]
    warm_up, limited, unlimited = sizes
    assert max(warm_up, limited) <= 4 << 20
    assert (unlimited > 4 << 20) == (level == "best")  # others need little


def test_too_little_memory_is_refused_at_the_next_move():
    ok, error = replies("INFO max_memory 1000;START 15;BEGIN")
    assert ok == "OK" and error.startswith("ERROR max_memory")


def test_a_computer_pickled_without_a_memory_limit_still_plays():
    old = computer("hard", seed=1, seconds=0.05)
    assert set(vars(old)) == {"level", "rng", "seconds"}
    assert pickle.loads(pickle.dumps(old))(start("gomoku"))


def test_swap2():
    _, offered = replies("START 15;SWAP2BOARD;DONE")
    assert re.fullmatch(r"(\d+,\d+ ?){3}", offered) and len(set(offered.split())) == 3
    # The first player's stones are the first, third and fifth.
    assert replies("START 15;SWAP2BOARD;6,7;0,0;7,7;14,0;8,7;DONE")[1] == "SWAP"
    assert replies("START 3;SWAP2BOARD;0,0;1,1;1,0;DONE;TURN 0,2")[1:] == ["2,0", "0,1"]
    assert replies("START 15;SWAP2BOARD;7,7;DONE;RESTART")[1:] == [
        "ERROR SWAP2BOARD takes 0, 3 or 5 stones, not 1",
        "OK",
    ]


def test_end_stops_a_thought_that_would_take_an_hour():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    bot = subprocess.Popen([*COMMAND, "bot", "--protocol", "gomocup"], env=ENV, **pipes)
    try:
        said = b"INFO timeout_turn 3600000\nINFO max_memory 50000000\nSTART 20\nTURN 9,9\n"
        bot.stdin.write(said)
        bot.stdin.flush()
        assert bot.stdout.readline().strip() == b"OK"
        assert bot.communicate(b"END\r\n", timeout=20) == (b"", b"") and bot.returncode == 0
    finally:
        bot.kill()


SUGGESTER = """
for line in iter(input, "END"):
    if line.startswith("START"):
        print("OK")
    elif line == "BEGIN":
        print("MESSAGE perhaps", "suggest 1,0", sep="\\n")
    elif line.startswith("PLAY"):
        print(line.split()[1])
    elif line.startswith("TURN"):
        print("SUGGEST 0,0")
"""


def test_a_suggested_move_is_played():
    result = match(script("gomocup", SUGGESTER), lambda _: (1, 1), 1, rules="2x2k2", timeout=20)
    assert (result.wins, result.forfeits) == (1, {})


def test_the_pbrain_script():
    settings = (TESTS.parent / "pyproject.toml").read_text()
    module, function = re.search(r'pbrain-tictactoe = "(.*):(.*)"', settings).groups()
    command = [sys.executable, "-c", f"import {module} as m; exit(m.{function}())"]
    done = run("--level", "hard", stdin="START 3\r\nTURN 0,0\r\n", command=command)
    assert re.fullmatch(r"OK\s+\d,\d\s+", done.stdout) and done.returncode == 0


def test_an_engine_is_given_a_pause_after_its_move(monkeypatch):
    pauses = []
    monkeypatch.setattr(gomocup, "time", SimpleNamespace(monotonic=lambda: 5, sleep=pauses.append))
    for rules, pause in ("3x3", 0), ("4x4k4", gomocup.PAUSE):
        pauses.clear()
        match(ours("gomocup") + " --level random", "random", 1, rules=rules)
        assert pauses[:3] == pytest.approx([0, pause, pause])
