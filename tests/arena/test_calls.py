"""The call that audit suggests for a bot that is no CS50 project."""

import re
import sys

import pytest

from tictactoe import NotationError, analyse
from tictactoe.arena import audit
from tictactoe.arena.bots import calls

from .test_bots import written

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork")

# A perfect player, in whatever symbols come before it.
SEARCH = """
from functools import cache
LINES = [(0,1,2), (3,4,5), (6,7,8), (0,3,6), (1,4,7), (2,5,8), (0,4,8), (2,4,6)]
@cache
def search(b, me, you, sight=9):
    if any(all(b[i] == you for i in line) for line in LINES): return -10 - sight, None
    free = [i for i in range(9) if b[i] == EMPTY and sight]
    tried = [(-search((*b[:i], me, *b[i + 1:]), you, me, sight - 1)[0], i) for i in free]
    return max(tried, default=(0, None))
"""
PLAIN = "EMPTY = ' '\ndef best_move(board): return search(tuple(board), 'O', 'X')[1]\n"
BOTS = {
    "it plays X, and counts from 1": """EMPTY = "-"
def best_move(board): return search(tuple(board[i] for i in range(1, 10)), "X", "O")[1] + 1""",
    "numbers in rows, a depth and a score": """EMPTY = 0
def minimax(state, depth, player):
    score, i = search(tuple(sum(state, [])), player * 1, player * -1, depth)
    return [i // 3, i % 3, score]""",
    "a minimax of one flat list": """EMPTY = " "
def minimax(s): return search(tuple(s), "O", "X")[1]""",
    "it counts the marks": """EMPTY = None
def ia_mover(t): return search(tuple(t), *("XO" if t.count("X") == t.count("O") else "OX"))[1]""",
    "it fills a global board, in a script": """EMPTY, board = "", [""] * 9
def computer_move(): board[search(tuple(board), "o", "x")[1]] = "o"
input()""",
    "a class that is given its letter": """EMPTY = " "
class Bot:
    def __init__(self, letter): self.letter, self.cells = letter, []
    def get_move(self):
        other = "X" if self.letter == "O" else "O"
        return {"score": 0, "position": search(tuple(self.cells), self.letter, other)[1]}""",
    "an easy player comes first": PLAIN.replace("best", "ai")
    + "def best_move(board): return search(tuple(board), 'O', 'X', 2)[1]",
    "others hang, ask and exit": """import os
def best_move_a(board):
    while True: pass
def best_move_b(board):
    while True:
        try: return input()
        except: pass
def best_move_c(board): os._exit(1)
"""
    + PLAIN,
}


def advice(path):
    text = str(audit(path))
    call = re.search('--call "([^"\\n]*)" ', text)  # quoted as cmd needs it too
    return " ".join(text.split()), call and call[1]


def test_each_trial_has_one_best_move():
    for position, move in calls.TRIALS.items():
        values = {each: verdict.value for each, verdict in analyse(position).items()}
        assert values.pop(move) > max(values.values())


@pytest.mark.parametrize("kind", BOTS)
def test_a_perfect_bot_passes_with_the_suggested_call(tmp_path, kind):
    path = written(tmp_path, "bot.py", SEARCH + BOTS[kind])
    report = audit(f"{path}:{advice(path)[1]}")
    assert report.passed and report.games > 100
    assert ("as far as its first input()" in str(report)) == ("script" in kind)


@pytest.mark.parametrize(
    "body",
    [
        "return board.index(' ')",
        "return search(tuple(board), 'O', 'X')[1] if board.count(' ') % 2 else 0",
        "raise SystemExit",
        "\n    global seen\n    before, seen = seen, True\n"
        "    return search(tuple(board), 'O', 'X')[1] if before else 1 / 0",
    ],
    ids=["it ignores the marks", "only as X", "it exits", "only after another trial"],
)
def test_no_call_is_offered_that_was_not_seen_to_play(tmp_path, body):
    code = f"{SEARCH}EMPTY, seen = ' ', False\ndef best_move(board): {body}"
    text, call = advice(path := written(tmp_path, "bot.py", code))
    assert (
        call is None and "Likely functions: best_move(board)" in text and "position.flat(" in text
    )
    with pytest.raises(NotationError, match="must end in an expression"):
        audit(f"{path}:x = 1")
