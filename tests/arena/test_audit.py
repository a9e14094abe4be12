import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from itertools import cycle

import pytest

from tictactoe import analyse, computer, solve, start
from tictactoe.arena import audit

from ..helpers import TESTS, WINDOWS, run

PROJECT = (TESTS / "bots/project.py").read_text()


def project(folder, extra="", name="tictactoe.py"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(PROJECT + extra)
    return str(folder / name)


def first_free(position):
    return position.legal_moves[0]


def perfect(position):
    return solve(position).move


def games_against(player, position, mark):
    if position.outcome:
        return [position]
    moves = [player(position)] if position.turn == mark else position.legal_moves
    return [end for move in moves for end in games_against(player, position.play(move), mark)]


@pytest.mark.parametrize("player", [first_free, perfect])
def test_counts_agree_with_a_plain_recursion(player):
    ends = [(mark, end) for mark in "XO" for end in games_against(player, start(), mark)]
    lost = [end.played for mark, end in ends if end.outcome.winner not in (mark, None)]
    report = audit(player)
    assert (report.games, report.lost, report.proven) == (len(ends), len(lost), True)
    assert report.passed == (not lost) == ("never loses" in str(report))
    if lost:
        assert len(report.findings[0].game.moves) == min(lost)


def test_the_one_wrong_move_is_found_and_explained():
    def bot(position):
        return (0, 0) if str(position) == "--X/-O-/X--" else perfect(position)

    text = " ".join(str(audit(bot)).split())
    assert "as O, takes 7 moves. At move 4, O threw away a draw" in text and "O 0,0?" in text


def test_a_missed_win_fails_but_does_not_lose():
    report = audit(peaceful)
    assert report.never_loses and not report.passed
    assert report.findings[0].kind == "missed-win"


def peaceful(position):
    draws = [move for move in position.legal_moves if solve(position.play(move)).value == 0]
    return draws[0] if draws else perfect(position)


def test_best_is_proven_and_other_varying_bots_are_not():
    assert audit("best").proven and audit(computer("best")).passed
    rng = random.Random(0)
    report = audit(lambda p: perfect(p) if p.played else rng.choice([(0, 0), (2, 2)]))
    assert report.passed and not report.proven and "evidence, not proof" in str(report)
    assert not audit("hard", seed=1).passed


def test_a_slow_answer_is_asked_for_once():
    asked = Counter()

    def bot(position):
        asked[position] += 1
        time.sleep(0 if position.played else 1.1)
        return perfect(position)

    assert audit(bot).proven and asked[start()] == 1 and max(asked.values()) > 1


def test_a_project_from_inside_its_own_folder(tmp_path):
    project(tmp_path)
    launcher = tmp_path / "bin/launch"  # as the installed command does it
    launcher.parent.mkdir()
    launcher.write_text("from tictactoe.cli import main\nraise SystemExit(main())")
    done = run("audit", "tictactoe.py", cwd=tmp_path, command=[sys.executable, launcher])
    assert done.returncode == 0 and "never loses" in done.stdout and "slower win" in done.stdout


@pytest.mark.parametrize(
    ("extra", "finding"),
    [
        ("def (", "While loading, it raised SyntaxError"),
        ("import numpi", "which is neither beside it nor installed"),
        ("def minimax(b): return input('Move?')", "called input()"),
        ("del minimax", "no function minimax"),
        ("minimax = 0\ninput()", "For a whole console game, use tictactoe check."),
        ("def minimax(b): return 1 / 0", "ZeroDivisionError: division by zero (tictactoe.py, line"),
        ("def minimax(b): raise SystemExit", "called sys.exit"),
        ("def minimax(b): import os; os._exit(3)", "exited with status 3"),
        ("def minimax(b): return 'centre'", "'centre' is not a pair of integers"),
        ("def minimax(b): return 0, 0", "0,0 is already taken"),
        ("def minimax(b): b[0][0] = 'X'; return 0, 0", "changed the board"),
        (
            "def minimax(b):\n while True: print('spam' * 99)",
            "---/---/--- it gave no answer within",
        ),
        ("def utility(b):\n while True: pass", "utility() gave no answer within"),
        ("def player(b): return 'X'", "On X--/---/---, player() returned 'X', not 'O'"),
        (
            "m = minimax\ndef minimax(b): return m(b) or (0, 0)",
            "minimax() returned (0, 0), not None",
        ),
        ("LINES.pop()", "winner() returned None, not 'X'"),
        ("def result(b, a): b[a[0]][a[1]] = 'X'; return b", "result() changed the board"),
        ("r = result\ndef result(b, a): return r(b, (a[0] % 3, a[1]))", "illegal move (-1, 0)"),
    ],
)
def test_misbehaviour_becomes_a_finding(tmp_path, extra, finding):
    to_start = 10 if WINDOWS else 2
    report = audit(project(tmp_path, extra), timeout=to_start if "while" in extra else 60)
    assert not report.passed
    assert finding in " ".join(each.text for each in report.findings)
    assert (report.summary() == "could not be run") == ("While loading" in str(report))


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_c_program(tmp_path):
    subprocess.run(["cc", "-O2", "-o", tmp_path / "bot", TESTS / "bots/perfect.c"], check=True)
    report = audit(f"codingame:'{tmp_path / 'bot'}'")
    assert report.passed and report.proven


def test_a_random_opening_is_noticed_even_if_it_is_not_the_quickest_answer(monkeypatch):
    monkeypatch.setattr("tictactoe.arena.auditing.probing.SECONDS_OF_REPEATS", 0)
    rng = random.Random(0)

    def bot(position):
        time.sleep(0.001 if position.played else 0.06)
        return perfect(position) if position.played else rng.choice(position.legal_moves)

    assert not audit(bot).proven


@pytest.mark.parametrize("draws", [False, True])
def test_replies_are_asked_for_again_and_again_only_of_a_bot_that_draws(draws):
    rng, asked = random.Random(0), Counter()

    def bot(position):
        asked[position] += 1
        if position.played == 1:
            time.sleep(0.005)
        return perfect(position) if not draws or rng.random() < 2 else None

    assert audit(bot).proven is not draws
    assert (sum(asked[each] for each in asked if each.played == 1) == 9 * 12) is draws


def test_a_bot_that_takes_openings_in_turn_is_not_proven(monkeypatch):
    monkeypatch.setattr("tictactoe.arena.auditing.probing.SECONDS_OF_REPEATS", 0)
    openings = cycle([(0, 0)] * 5 + [(1, 1)])
    report = audit(lambda position: perfect(position) if position.played else next(openings))
    assert report.passed and not report.proven


def test_an_audit_where_positions_repeat():
    def dawdler(position):
        """Keeps every win, but takes the longest way to it."""
        return max(analyse(position).values(), key=lambda each: (each.value, each.plies or 0)).move

    kinds = {finding.kind: finding.text for finding in audit(perfect, rules="vanishing").findings}
    assert list(kinds) == ["loss"] and "13 moves. O is lost from the start" in kinds["loss"]
    assert "throws away a win by repetition" in str(audit(dawdler, rules="vanishing"))


def test_a_loss_that_is_not_marked_is_called_so():
    report = audit(lambda position: position.legal_moves[0])
    lenient = report.under({**report.points, "never_loses": 0, "takes_wins": 0})
    assert lenient.passed and lenient.summary().endswith("games, which is not marked")
