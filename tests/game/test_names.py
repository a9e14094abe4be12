"""Players' names, through every door."""

from unicodedata import normalize

import pytest

from tictactoe import NotationError, read_game
from tictactoe.game.history import clean_name
from tictactoe.game.writing import write_record

from ..helpers import TESTS, run, typed

KEPT = [
    "Zoë Nguyễn",
    normalize("NFD", "Zoë Nguyễn"),
    normalize("NFD", "ễ" * 40),
    normalize("NFD", "김민준"),
    "क्षितिज",
    "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",  # Persian, with a non-joiner
    "\u0d05\u0d35\u0d28\u0d4d\u200d",  # Malayalam, which may end in a joiner
    "\u1828\u1820\u1837\u180e\u1820",  # Mongolian, with its vowel separator
    "\ufa19\U00031350",  # an ideograph that composing would change, and a recent one
    "👩🏽\u200d🚀 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
]
UNSEEN = "\u00ad\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202e\u2060\u2066\u2069\u3164\ufeff"
PASTED = "\u202a Ze\u0301\u200b \u2060 👩\u200d🚀\u202c"
CLEAN = "Ze\u0301 👩\u200d🚀"


@pytest.mark.parametrize("name", KEPT, ids=range(len(KEPT)))
def test_a_name_is_kept_as_it_was_written(name):
    assert clean_name(name) == name


def test_unseen_marks_are_dropped_and_do_not_count():
    for mark in UNSEEN:
        assert clean_name(f"{mark}A{mark}nn {mark} Lee{mark}") == "Ann Lee"
    assert clean_name(UNSEEN) == ""
    assert clean_name("a" * 40 + UNSEEN) == "a" * 40
    with pytest.raises(NotationError, match="at most 40"):
        clean_name("e\u0301" * 41)


def test_every_door_cleans_alike(server):
    record = (TESTS / "frozen/record-1.txt").read_text("utf-8")
    record = record.replace(read_game(record).names["X"], PASTED)
    assert f"x-name: {CLEAN}\n" in write_record(read_game(record))
    assert read_game(f"(;GM[4]SZ[15]PB[{PASTED}];B[hh])").names["X"] == CLEAN
    id, _ = server.create(name=PASTED)
    server.http.post(f"games/{id}/join", json={"name": PASTED}).raise_for_status()
    assert [seat["name"] for seat in server.state(id)["seats"].values()] == [CLEAN, CLEAN]
    done = run("--x-name", PASTED, stdin=typed("0,0 0,1 1,1 0,2 2,2"))
    assert f"{CLEAN} wins" in done.stdout
