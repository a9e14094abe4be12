import os
import subprocess
import sys
from functools import cache
from itertools import product
from pathlib import Path

import tictactoe
from tictactoe import custom_rules, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.questions import advise
from tictactoe.engine.solver import open_study
from tictactoe.rules.position import reachable

TESTS = Path(__file__).parent
COMMAND = [sys.executable, "-m", "tictactoe"]
# Children use the copy under test, be it the checkout or an installed wheel.
ENV = {**os.environ, "PYTHONPATH": str(Path(tictactoe.__file__).parents[1]), "TERM": "xterm"}
ENV.pop("NO_COLOR", None)
WINDOWS = sys.platform == "win32"
RINGS = [
    {((row + down * step) % 4, (col + right * step) % 4) for step in range(3)}
    for row, col in product(range(4), repeat=2)
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
]
TORUS = custom_rules(4, 4, RINGS, name="Ann's torus")
FANO = custom_rules(1, 7, [{(0, (at + step) % 7) for step in (0, 1, 3)} for at in range(7)])
# Lines of one, two and four cells, on more cells than one word has bits.
SQUARES = [set(product((r, r + 1), (c, c + 1))) for r in range(6) for c in range(9)]
MIXED = custom_rules(7, 10, [*SQUARES, {(6, 9)}, {(0, 0), (6, 5)}], name="mixed")
CUSTOM = [str(each) for each in (TORUS, FANO, MIXED)]


def run(*words, stdin="", cwd=TESTS, command=COMMAND):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    words = [*command, *map(str, words)]
    done = subprocess.run(words, input=data, capture_output=True, cwd=cwd, env=ENV, timeout=120)
    done.stdout, done.stderr = (
        data.decode().replace(os.linesep, "\n") for data in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def refusal(*words, **options):
    """The one line with which the command refuses."""
    done = run(*words, **options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done
    return done.stderr


def typed(moves):
    return "".join(move + "\n" for move in moves.split())


def after(moves, rules="3x3", first="X"):
    position = start(rules, first=first)
    for move in moves.split():
        position = position.play(tuple(map(int, move.split(","))))
    return position


def random_game(rules, rng, first="X"):
    positions = [start(rules, first=first)]
    while positions[-1].legal_moves:
        positions.append(positions[-1].play(rng.choice(positions[-1].legal_moves)))
    return positions


@cache
def every_position(rules="3x3", first="X"):
    return list(reachable(start(rules, first=first)))


def judge(position, seconds):
    return open_study(position, Budget(seconds)).judge(position)


def survey(position, seconds):
    return {each.move: each for each, _ in advise(position, seconds)}
