"""Bots in the shapes that people write them."""

from collections import Counter

import pytest

from tictactoe import NotationError, TicTacToeError, solve, start
from tictactoe.arena import audit, match, tournament
from tictactoe.arena.auditing.probing import RECHECKS
from tictactoe.arena.bots.naming import open_bot
from tictactoe.game.history import Game

from ..helpers import TESTS, after
from .test_match import script

PROJECT = (TESTS / "bots/project.py").read_text()
# It takes the first free cell, and starts a game with a person as soon as it is imported.
SCRIPT = """
import time
board = [" "] * 9
def minimax(is_maximizing): return 0
def first_free(board, mark): return board.index(" ")
def computer_move():
    time.sleep(60)
    board[board.index(" ")] = "O"
class AI:
    def choose(self, grid): return 2, grid[2].index(0), "score"
print("Welcome!")
while True:
    try:
        board[int(input("Your move: "))] = "X"
    except:
        print("Try again")
"""


def answer(name, position):
    bot = open_bot(name, position.rules, 0, 1, 30)
    try:
        return bot.move(Game(position))
    finally:
        bot.close()


def written(folder, name, text):
    (folder / name).write_text(text)
    return str(folder / name)


def test_flat_and_grid():
    position = after("0,1 2,0 1,1")
    assert position.flat(x="X", o="O", empty=" ") == list(" X  X O  ")
    assert position.grid(own=1, other=-1, empty=0) == [[0, -1, 0], [0, -1, 0], [1, 0, 0]]
    assert position.flat()[:2] == [None, "X"] and position.grid() is not position.grid()
    with pytest.raises(NotationError, match="own and other"):
        position.flat(own=1, o=2)


@pytest.mark.parametrize(
    ("code", "move"),
    [
        ('first_free(position.flat(x="X", o="O", empty=" "), str(position.turn))', (0, 2)),
        ("AI().choose(position.grid(own=1, other=-1, empty=0))[:2]", (2, 0)),
        ('board = position.flat(empty=" "); computer_move(); board.index(" ")', (1, 0)),
    ],
)
def test_code_reaches_a_script_that_prompts(tmp_path, code, move):
    assert answer(f"{written(tmp_path, ' bot.py', SCRIPT)}:{code}", after("0,0 0,1")) == move


def test_an_index_is_a_cell_or_a_column():
    assert answer(lambda _: 5, start()) == (1, 2)
    assert answer(lambda _: 5, after("5,5", "connect4")) == (4, 5)
    for bad in 9, -1, True, 1.0:
        with pytest.raises(TicTacToeError, match="illegal answer"):
            answer(lambda _, bad=bad: bad, start())


def test_kaggle_agents(tmp_path):
    agent = """
def helper(): pass
def act(obs, config):
    assert __name__ != "__main__" and obs.board == obs["board"]
    assert (obs.board[38], obs.mark, obs.step) == (1, 2, 1) and config.inarow == 4
    assert (config.agentTimeout, config.episodeSteps, config.runTimeout) == (60, 1000, 1200)
    assert config["__raw_path__"].endswith("a.py")
    obs.mark, config["rows"] = 7, 8
    assert (obs["mark"], config.rows) == (7, 8)
    return config.columns - 1
"""
    assert answer(f"kaggle:{written(tmp_path, 'a.py', agent)}", after("5,3", "connect4")) == (5, 6)
    one = "def agent(obs): return obs.board.index(0)"
    assert answer(f"kaggle:{written(tmp_path, 'b.py', one)}", after("0,0", first="O")) == (0, 1)


@pytest.mark.parametrize(
    ("before", "parameter", "calls"),
    [
        ("calls = []", "", "calls"),
        ("class Notes: calls = []", "", "Notes.calls"),
        ("", ", config=None, calls=[]", "calls"),
    ],
)
def test_a_kaggle_agent_is_loaded_afresh_and_sees_each_game_whole(
    tmp_path, before, parameter, calls
):
    code = f"""{before}
def agent(obs{parameter}):
    assert {calls} == list(range(obs.step % 2, obs.step, 2))
    {calls}.append(obs.step)
    return obs.board.index(0)
"""
    agent, plain = f"kaggle:{written(tmp_path, 'a.py', code)}", lambda p: p.legal_moves[0]
    report, expected = audit(agent), audit(plain)
    assert (report.games, report.lost, report.complete) == (expected.games, expected.lost, True)
    assert [row.forfeits for row in tournament([agent, plain], 4).standings] == [0, 0]


def test_a_kaggle_agent_that_stores_nothing_is_not_made_to_replay(tmp_path):
    code = f"""from random import choice
class Unused: pass
def agent(obs):
    with open({str(tmp_path / "asked")!r}, "a") as file: print(obs.board, file=file)
    return choice([obs.board.index(0)])
"""
    audit(f"kaggle:{written(tmp_path, 'a.py', code)}")
    assert max(Counter((tmp_path / "asked").read_text().splitlines()).values()) <= RECHECKS


def test_a_lines_bot_is_one_process():
    code = (
        "import sys\nfor n, line in enumerate(sys.stdin): print(line.replace('/', '').index('-'))"
    )
    bot = script("lines", code)
    assert audit(bot).lost == audit(lambda position: position.legal_moves[0]).lost
    assert answer(script("lines", "print(1, 2)"), start()) == (1, 2)
    assert "'pass' is not a move" in str(match(script("lines", "print('pass')"), "best", 1))


def test_what_check50_refuses_is_noted_and_a_helper_gets_the_students_file(tmp_path):
    habits = """
import helper
_actions, _result, _terminal = actions, result, terminal
def actions(b): return sorted(_actions(b))
def result(b, a): return [tuple(row) for row in _result(b, a)]
def terminal(b): return helper.winner(b) or _terminal(b) or None
"""
    written(tmp_path, "helper.py", "import tictactoe\ndef winner(b): return tictactoe.winner(b)")
    report = audit(written(tmp_path, "tictactoe.py", PROJECT + habits))
    notes = [finding.text for finding in report.findings if finding.kind == "note"]
    assert [note.split()[1] for note in notes] == [
        "actions()",
        "result()",
        "terminal()",
        "minimax()",
    ]
    assert report.passed and report.proven and all(report.functions.values()) and report.share == 1


def test_each_distinct_fault_is_reported_and_counted(tmp_path):
    careless = """
def result(b, a):
    after = [list(row) for row in b]
    after[a[0]][a[1]] = player(b)
    return after
"""
    report = audit(written(tmp_path, "tictactoe.py", PROJECT + careless))
    faults = {
        each.text.split(", ")[3]: each.count for each in report.findings if each.kind == "rules"
    }
    assert faults == {"off the board": 4520, "a taken cell": 4519}  # all 4,520 unfinished boards
    assert [name for name, right in report.functions.items() if not right] == ["result"]


@pytest.mark.parametrize(
    "draw", ["random.random()", "own.random()", "random.Random().random()", "secrets.randbelow(9)"]
)
def test_a_bot_that_draws_random_numbers_is_not_proven(tmp_path, draw):
    code = f"""
import random, secrets, tictactoe
own = random.Random(1)
def move(p): return p.legal_moves[0] if {draw} < 0 else tictactoe.solve(p).move
"""
    report = audit(f"{written(tmp_path, 'bot.py', code)}:move")
    assert report.passed and not report.proven and "draws random numbers" in str(report)


def test_a_numpy_generator_in_this_process_is_noticed():
    rng = pytest.importorskip("numpy").random.default_rng(0)
    assert not audit(lambda p: solve(p).move if rng.random() < 2 else None).proven
