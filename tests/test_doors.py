"""Every door takes every kind of text, and every game."""

import json
import os
import re
import shlex
import sys
from functools import cache
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from tictactoe import Game, hint, parse_position, picture, read_game
from tictactoe.cli import main
from tictactoe.notation.cells import Cells
from tictactoe.rules.registry import VARIANTS

from .helpers import TORUS, after

GAMES = [*(name for variant in VARIANTS for name in variant.games), str(TORUS)]
POSITION = after("0,0 1,2 4,1", "5x5k5")
TEXTS = {
    "board": "X----/--O--/-----/-----/-X---",
    "pairs": "(0,0) (1,2) (4,1)",
    "letters": "a5c4b1",
    "numbers": "1,8,22",
    "record": "tictactoe record 1\nrules: 5x5k5\nmoves: 0,0 1,2 4,1",
    "psq": "Piskvorky 5x5, 0:0, 0\n1,1,0\n3,2,0\n2,5,0\n-1\n",
    "sgf": "(;GM[4]SZ[5];B[aa];W[cb];B[be])",
}
# X may not play 7,6, and O has three on a diagonal through it.
CORNERED = "7,7 6,5 7,8 5,4 8,6 4,3 9,6 14,0 2,1"
QUICKLY = "--rules", "5x5k5", "--seconds", "0.001"


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs in this process, with a file called "in" as standard input."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: False, fileno=lambda: 0))
    monkeypatch.setattr("tictactoe.cli.options.CORES", 1)

    def run(*words, stdin=""):
        (tmp_path / "in").write_text(stdin)
        monkeypatch.setattr(sys, "argv", ["tictactoe", *words])
        before = os.dup(0)
        with open("in", "rb") as file:
            os.dup2(file.fileno(), 0)
        try:
            main()
        finally:
            os.dup2(before, 0)
            os.close(before)
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("kind", TEXTS)
def test_every_door_takes_every_kind(kind, command, server, tmp_path):
    text, expected = TEXTS[kind], str(POSITION)
    assert read_game(text, "5x5k5").position == POSITION
    for word in text, "in", "-":
        for door in ["analyse"], ["solve", "--jobs", "1"], ["review", "--jobs", "1"]:
            printed = command(*door, word, *QUICKLY, "--json", stdin=text).out
            assert json.loads(printed)["position"] == expected
        for flag in "--from", "--resume":
            command(flag, word, *QUICKLY, "--save", "saved", stdin=text)
            assert read_game((tmp_path / "saved").read_text()).position == POSITION
            (tmp_path / "saved").unlink()
    shown = server.http.post("analysis", json={"rules": "5x5k5", "text": text}).json()
    created = server.http.post("games", json={"rules": "5x5k5", "from": text}).json()
    assert shown["position"] == server.http.get(f"games/{created['id']}").json()["position"]
    assert shown["position"] == expected


@cache
def won_game(rules):
    """A random game that ends on the board, with a winner."""
    for rng in map(Random, count()):
        game = Game(rules)
        while not game.result:
            game.play(rng.choice(game.position.legal_moves))
        if game.result.winner:
            return game


def as_text(game, request):
    command, server = map(request.getfixturevalue, ["command", "server"])
    position = game.positions()[-2]
    text, rules = str(position), str(position.rules)
    assert read_game(text, rules).position == position
    for door in ["analyse"], ["solve", "--jobs", "1"]:
        words = *door, text, "--rules", rules, "--seconds", "0.02", "--json"
        assert json.loads(command(*words).out)["position"] == text
    shown = server.http.post("analysis", json={"rules": rules, "text": text}).json()
    assert list(map(tuple, shown["legal_moves"])) == list(position.legal_moves)


def at_the_prompt(game, request):
    names = (Cells(game.start.rules, None).typed(move)[1] for move in game.moves)
    *earlier, last = (f"{name}\n" for name in names)
    words = "--rules", str(game.start.rules), "--seconds", "0.01", "--review"
    printed = request.getfixturevalue("command")(
        *words, stdin="".join([*earlier, "hint\n", last])
    ).out
    winner = game.result.winner
    assert re.search(f"(?s)Try .*Player {winner.lower()} wins the game.*{winner} won", printed)


def in_the_full_screen(game, request):
    from .console.terminal import Terminal

    folder, position = request.getfixturevalue("tmp_path"), game.positions()[-2]
    Game(position).save(folder / "start")
    screen = Terminal(folder, "--from start --seconds 0.01", size=(30, 100))
    request.addfinalizer(lambda: screen.child.close(force=True))
    screen.press("t", "Try ")
    name = Cells(position.rules, None).typed(game.last)[1].upper()
    screen.press(name + "\r" * (len(name) > 1), f"Player {game.result.winner.lower()} wins")
    screen.press("r", f"{game.result.winner} won")


def in_the_browser(game, request):
    from .web.pages import play, press, says

    server, visit = map(request.getfixturevalue, ["server", "visit"])
    start = {"rules": str(game.start.rules), "from": str(game.positions()[-2])}
    id, token = server.create(opponent="local", **start)
    seat = {"name": f"seat {id}", "value": json.dumps({"token": token, "marks": ["X", "O"]})}
    stored = {"origins": [{"origin": server.url.rstrip("/"), "localStorage": [seat]}]}
    page = visit(f"?game={id}", storage_state=stored)
    press(page, "Hint")
    says(page, "coach", "Try ")
    play([page], str(game.last))
    says(page, "status", f"Player {game.result.winner} wins")
    press(page, "Review")
    says(page, "coach", re.compile("mistake", re.IGNORECASE))


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.partition(":")[0])
@pytest.mark.parametrize("door", [in_the_browser, in_the_full_screen, at_the_prompt, as_text])
def test_every_game_at_every_door(door, rules, request):
    """Its position opens, and it is played, hinted and reviewed."""
    door(won_game(rules), request)


def test_a_custom_game_is_retried_by_the_printed_command(command, tmp_path):
    printed = command("review", "3,3 0,0 1,2 0,1 2,0 0,2", "--rules", str(TORUS), "--jobs", "1").out
    retry = shlex.split(next(line for line in printed.splitlines() if line.startswith("Retry")))
    command(*retry[retry.index("play") :], "--save", "saved")
    assert read_game((tmp_path / "saved").read_text()).position == after("3,3 0,0", TORUS)


@pytest.mark.parametrize("bot", ["kaggle:agent.py", "gomocup:engine"])
@pytest.mark.parametrize("rules", ["4x4x4", str(TORUS)], ids=["cube", "torus"])
def test_a_protocol_for_straight_rows_refuses_other_lines(command, bot, rules):
    assert after("", rules).rules.name in command("match", bot, "random", "--rules", rules).err


def test_a_line_that_is_hard_to_see_is_spelt_out():
    cube = after("0,0 0,1 1,5 0,2 2,10", "4x4x4")
    assert parse_position(picture(cube)) == cube
    for position, words in [
        (cube, "blocks X's line across the layers through 0,0, 1,5 and 2,10"),
        (after("0,4 3,1 1,5 2,15 2,6", "4x4x4"), "line in layer 2 through 0,4, 1,5 and 2,6"),
        (after(CORNERED, "renju"), "threatens to win at 7,6, where X may not play"),
    ]:
        assert any(words in each.reason for each in hint(position, seconds=0.01))


def test_a_game_is_chosen_from_several(command, server):
    text = "(;GM[4]SZ[5];B[cc])\n" + TEXTS["sgf"]
    printed = command("analyse", text, "--number", "2", *QUICKLY, "--json")
    assert json.loads(printed.out)["position"] == str(POSITION)
    assert printed.err == "tictactoe: this is game 2 of 2: choose with --number\n"
    shown = server.http.post("analysis", json={"text": text, "number": 2}).json()
    assert (shown["position"], shown["several"]) == (str(POSITION), True)
    assert shown["remarks"][0] == "this is game 2 of 2: choose with Number"


def test_a_result_that_a_position_cannot_hold_is_told(command):
    assert "X wins on time" in command("analyse", "(;GM[4]SZ[5]RE[B+T];B[cc])", *QUICKLY).err


@pytest.mark.parametrize("word", ["game", "a1.txt", "games/x.sgf", "My Games/1.psq"])
def test_a_missing_file_is_no_bad_move(command, word):
    assert "no such file" in command("review", word).err


def test_a_resumed_board_is_not_written_over(command, tmp_path):
    (tmp_path / "board").write_text("X--/---/---")
    assert "save FILE" in command("--resume", "board").err
    assert (tmp_path / "board").read_text() == "X--/---/---"
