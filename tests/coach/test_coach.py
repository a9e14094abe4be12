import json
import re
import shlex

import pytest

from tictactoe import analyse, hint, parse_move, parse_position, read_game, solve, start
from tictactoe.coach.hints import summed_up
from tictactoe.coach.reasons import points
from tictactoe.engine.questions import _refutes
from tictactoe.engine.verdict import Estimate

from ..helpers import every_position, refusal, run, typed
from ..reference import grid_of, minimax, put


@pytest.mark.parametrize("rules", ["3x3", "misere"])
def test_solve_and_analyse_on_every_position(rules):
    for position in every_position(rules):
        grid, turn, misere = grid_of(position), position.turn, rules == "misere"
        verdict, verdicts = solve(position), analyse(position)
        assert (verdict.value, verdict.plies) == minimax(grid, turn, 3, misere)
        assert verdict == (verdicts[verdict.move] if verdicts else verdict._replace(move=None))
        assert tuple(verdicts) == position.legal_moves
        for move, each in verdicts.items():
            value, plies = minimax(put(grid, move, turn), turn.other, 3, misere)
            assert each == (-value, move, None if plies is None else plies + 1)


def flat(text):
    return " ".join(text.split())


def test_the_retry_command_works():
    out = run("review", "-", stdin="0,0 0,1 1,1 0,2 2,2").stdout
    assert all(each in flat(out) for each in ["move 2 (proven)", "Better was 1,1", "Mistakes: 1."])
    words = shlex.split(re.search("Retry: .*tictactoe (.*)", out)[1])
    assert words == ["play", "--from=X--/---/---"]
    assert "|  x  | 0,1 | 0,2 |" in run(*words).stdout
    data = json.loads(run("review", "-", "--json", stdin="0,0 0,1").stdout)
    assert [step["better"] for step in data["moves"]] == [None, [1, 1]]


def test_analyse_command(tmp_path):
    out = run("analyse", "---/--X/OOX").stdout
    assert "| win 3 | win 5 | win 1 |" in out and "Best is 0,2" in out
    (tmp_path / "board").write_text("---\r\n--x\r\noox", encoding="utf-16")
    assert run("analyse", tmp_path / "board").stdout == out
    assert run("analyse", "-", stdin="-----XOOX").stdout == out
    data = json.loads(run("analyse", "--json", "---/--X/OOX").stdout)
    assert data["moves"][2] == {"move": [0, 2], "value": 1, "plies": 1, "proven": True}
    assert "over: X wins" in run("analyse", "XXX/OO-/---").stdout
    assert "X to move" in run("analyse", "--first", "o", "--o------").stdout
    assert "after a win" in refusal("analyse", "XO-/XO-/X-O")
    assert "no such file" in refusal("analyse", "missing.txt")


def test_analyse_without_a_board_takes_the_empty_one():
    words = "--rules", "connect4", "--first", "o", "--seconds", 0.1, "--json"
    data = json.loads(run("analyse", *words).stdout)
    assert data["position"] == "/".join(["-------"] * 6) + ":first=O"
    assert sorted(each["move"] for each in data["moves"]) == [[5, col] for col in range(7)]


def test_hint_and_undo_cost_no_turn():
    out = run("--o", "best", stdin=typed("undo 0,0 hint undo")).stdout
    assert "Cannot undo: there is no move" in out and "Try " in out
    assert "The computer places o at row 1, column 1." in out
    assert out.endswith(run().stdout)


def test_a_seed_repeats_a_series():
    words = ["--x", "easy", "--o", "random", "--games", 4, "--review"]
    out = run(*words, "--seed", 1).stdout
    assert out == run(*words, "--seed", 1).stdout != run(*words).stdout
    assert re.findall(r"(?:\A|drawn \d).*?places (.)", out, re.S) == list("xoxo")
    assert sum(map(int, re.search(r"4 of 4: .* (\d), .* (\d), drawn (\d)", out).groups())) == 4


def test_a_hint_says_when_every_move_loses():
    found = hint(parse_position("X-X/-O-/O-X"))
    assert "though every move loses" in summed_up(found)
    assert "every move loses" not in summed_up(hint(parse_position("XX-/-O-/---")))


def test_a_guess_does_not_outlive_its_refutation():
    position = read_game("h8g7a1i8a3i7a5i6", "gomoku").position
    line = [parse_move(each, position) for each in ("i4", "i9")]
    assert _refutes(line, position, Estimate(-0.8, line[0]))
    assert not _refutes([line[0], parse_move("o15", position)], position, Estimate(-0.8, line[0]))


def test_the_next_best_openings_of_gomoku_are_near_the_centre():
    for each in hint(start("gomoku"), seconds=0.2)[1:3]:
        assert max(abs(each.move.row - 7), abs(each.move.col - 7)) <= 4


def test_a_four_is_not_also_an_open_three():
    position = read_game("h8g7a1i8a3i7a5i6", "gomoku").position
    assert len(points(position, parse_move("a4", position))) == 1
