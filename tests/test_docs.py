"""The commands in the docs run as shown. pytest runs their Python examples as doctests."""

import doctest
import re
import shlex
import shutil
import sys

import pytest

from tictactoe.game.record import read_record

from .helpers import TESTS, run

ROOT = TESTS.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
MANUAL = PAGES[ROOT / "docs/README.md"]
SESSIONS = re.findall(r"(?ms)^\$ tictactoe (.*?)\n(.*?)(?=^\$ |^```)", "".join(PAGES.values()))


@pytest.mark.parametrize(("words", "shown"), SESSIONS, ids=[words for words, _ in SESSIONS])
def test_sessions(words, shown):
    printed = run(*shlex.split(words), cwd=ROOT).stdout
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize(
    "words", re.findall(r"\| `tictactoe (?!--full|--save|check|serve)(.*?)` \|", MANUAL)
)
def test_the_manuals_commands(words):
    done = run(*shlex.split(words), stdin="quit\n", cwd=ROOT)
    assert (done.returncode, done.stderr) == (int("audit" in words), "") and done.stdout


def test_the_sample_record():
    game = read_record(PAGES[ROOT / "docs/records.md"].split("```")[1])
    assert (str(game.position), game.name("X")) == ("X--/-O-/--X", "Arthur")


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#]+)", text):
            assert (path.parent / target).exists(), target


TRIAL = """
from tictactoe import parse_position, rl, solve, start
from tictactoe.arena import match
from tictactoe.game.record import read_record
from tictactoe.game.writing import write_record

def minimax(p):
    if p.outcome:
        return p.outcome.value(p.turn)
    return max(-minimax(p.play(move)) for move in p.legal_moves)

for size in "3x3", "3x4k3":
    position = start(size + "-keepaway")
    for move in (0, 0), (1, 1), (0, 1), (2, 2):
        position = position.play(move)
    assert solve(position).value == minimax(position) == 1
    assert solve(position.play((1, 0))).value == minimax(position.play((1, 0)))
    assert parse_position(str(position), position.rules) == position
assert match("best", "random", 10, rules="keepaway", seed=1).losses == 0
record = "tictactoe record 1\\nrules: keepaway\\nfrom: X--/---/---:row=0\\nx: human\\no: human\\n"
assert write_record(read_record(record + "moves: 1,1")) == record + "moves:\\n1,1\\n"
env, batch = rl.env("keepaway"), rl.Batch(1, "keepaway")
env.step(4)
batch.step([4])
print(env.last()[0]["action_mask"].tolist(), batch.masks()[0].sum())
"""


def test_the_toy_variant_takes_one_file_and_an_entry(tmp_path):
    package = shutil.copytree(ROOT / "tictactoe", tmp_path / "tictactoe")
    toy = re.search(r"(?s)```python\n(.*?)```", PAGES[ROOT / "docs/architecture.md"])[1]
    (package / "rules/variants/keepaway.py").write_text(toy)
    registry = package / "rules/registry.py"
    listed = registry.read_text().replace("Ultimate]", "Ultimate, KeepAway]")
    registry.write_text("from .variants.keepaway import KeepAway\n" + listed)
    done = run("-c", TRIAL, cwd=tmp_path, command=[sys.executable])
    assert done.stdout == "[1, 1, 1, 0, 0, 0, 1, 1, 1] 6\n"
