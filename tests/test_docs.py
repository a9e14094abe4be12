"""The commands in the docs run as shown. pytest runs their Python examples as doctests."""

import doctest
import re
import shlex

import pytest

from tictactoe.game.record import read_record

from .helpers import TESTS, run, typed

ROOT = TESTS.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
README = PAGES[ROOT / "README.md"]
SESSIONS = re.findall(r"(?ms)^\$ tictactoe (.*?)\n(.*?)(?=^\$ |^```)", "".join(PAGES.values()))


@pytest.mark.parametrize(("words", "shown"), SESSIONS, ids=[words for words, _ in SESSIONS])
def test_sessions(words, shown):
    printed = run(*shlex.split(words), cwd=ROOT).stdout
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("words", re.findall(r"\| `tictactoe (.*?)` \|", README))
def test_the_readme_table(words):
    done = run(*shlex.split(words), stdin="quit\n", cwd=ROOT)
    assert (done.returncode, done.stderr) == (int("audit" in words), "") and done.stdout


def test_the_readme_game():
    assert README.split("```")[3].lstrip() in run(stdin=typed("0,0 0,1 1,1 2,2")).stdout


def test_the_sample_record():
    game = read_record(PAGES[ROOT / "docs/records.md"].split("```")[1])
    assert (str(game.position), game.name("X")) == ("X--/-O-/--X", "Arthur")


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#]+)", text):
            assert (path.parent / target).exists(), target
