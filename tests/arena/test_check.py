"""The verdict on a console game: each fault is found, and nothing else is called one."""

import io
from contextlib import redirect_stdout
from copy import copy

import pytest

from tictactoe.arena.checking.check import check
from tictactoe.arena.checking.hints import Hints
from tictactoe.cli import parser
from tictactoe.console.keyboard import Keyboard

from .pretend import Pretend, checked, posix

pytestmark = posix
ALL_RIGHT = dict.fromkeys(["moves", "wins", "draws", "taken", "off_board", "text"], True)
ALL_RIGHT["never_loses"] = None


def kinds(findings):
    return {finding.kind for finding in findings}


@pytest.mark.parametrize(
    ("options", "convention"),
    [
        ("banner numbered bare-prompt", "a number from 1 to 9"),
        ("marks=1,2 win=vann draw=oavgjort", "a number from 1 to 9"),
        ("from-0 numbered no-final-board", "a number from 0 to 8"),
        ("keypad asks again", "a number as on a keypad"),
        ("pair starts=X,O", "the row from 0, then the column from 0, with a space"),
        ("comma from-1 end-bars", "the row from 1, then the column from 1, with a comma"),
        ("two-lines column-first asks", "the column from 0, then the row from 0, on two lines"),
        ("letters marks=X,Y", "the column from A, then the row from 1 at the bottom, run together"),
    ],
)
def test_a_correct_game_passes_with_everything_checked(options, convention):
    report = checked(options)
    assert (report.outcome, report.convention, report.not_checked) == ("passed", convention, [])
    assert report.groups() == ALL_RIGHT


def test_our_own_game(monkeypatch):
    """With no process, it is played afresh for each line that is typed."""
    args, left = parser.parser_for("play").parse_args([]), []
    monkeypatch.setattr(Keyboard, "ask", lambda _, prompt: print(prompt) or left.pop(0))

    def game():
        typed, heard = [], 0
        while True:
            left[:] = typed
            try:
                with redirect_stdout(io.StringIO()) as screen:
                    args.run(copy(args))
                return screen.getvalue()[heard:]
            except IndexError:
                typed.append((yield screen.getvalue()[heard:]))
                heard = screen.tell()

    report = check("ours", lambda _: Pretend(game()), Hints())
    assert report.groups() == ALL_RIGHT and not report.not_checked, str(report)


@pytest.mark.parametrize(
    ("options", "expected", "groups"),
    [
        ("misplaces", "misplaced", "moves"),
        ("keeps-turn", "turns", "moves"),
        ("extra-line", "false-win", "wins"),
        ("draw-first", "ninth-move", "wins"),
        ("no-draw", "endless", "draws"),
        ("plays-on", "plays-on", "wins"),
        ("no-result", "no-result", "wins draws"),
        ("wrong-winner numbered", "wrong-winner", "wins"),
        ("wrong-winner asks starts=X,O", "wrong-winner", "wins"),
        ("overwrites", "taken-changes taken-turn", "taken"),
        ("wraps pair", "off-board-changes", "off_board"),
        ("crashes", "text-stops short-stops", "text"),
        ("letters unchecked", "short-stops", "text"),
        ("costs-turn two-lines", "taken-turn off-board-turn text-turn", "taken off_board text"),
    ],
)
def test_each_fault_gets_its_finding_and_costs_no_other_group(options, expected, groups):
    report = checked(options)
    found = kinds(report.faults)
    assert report.outcome == "failed" and expected.split()[0] in found <= set(expected.split())
    assert {group for group, right in report.groups().items() if right is False} == {
        *groups.split()
    }


def test_a_finding_has_the_keys_and_the_board_that_show_it():
    finding = checked("overwrites").faults[0]
    assert finding.keys == ["5", "5"] and "   | O |" in finding.screen
    assert "Typed: 5<Enter> 5<Enter>" in finding.illustrated()


def test_every_missed_line_is_named_and_no_other():
    report = checked("misses=012,147,246")
    [finding] = report.faults
    lines = "diagonal from the top right", "middle column", "top row"
    assert finding.cases == [f"{side}'s {line}" for side in "OX" for line in lines]
    assert all(case in " ".join(str(report).split()) for case in finding.cases)
    assert finding.kind == "missed-win" and "wins" not in report.seen


def test_a_report_says_what_was_seen_to_work():
    said = " ".join(str(checked("no-draw")).partition("Seen to work: ")[2].split())
    assert "wins on 8 of the 8 lines, and on the last cell" in said and "a taken cell" in said
    assert "draw" not in said


def test_what_a_computer_never_allows_is_named_as_not_reached():
    report = checked("computer starts=O")  # it takes the first free cell
    assert report.not_checked == [
        "the player's top row, middle row, left column, diagonal from the top left, "
        "which no game reached",
        "the computer's middle row, bottom row, right column, which no game reached",
    ]
    assert "Not checked: the computer's middle row" in str(report)
    assert kinds(report.notes) == {"beaten"} and report.groups() == ALL_RIGHT


def test_bad_input_that_gives_the_computer_a_move():
    report = checked("computer random costs-turn starts=O")
    assert kinds(report.faults) == {"taken-turn", "off-board-turn", "text-turn", "short-turn"}


def test_a_perfect_computer_is_seen_never_to_lose():
    report = checked("computer perfect starts=O", thorough=True)
    assert report.groups() == {**ALL_RIGHT, "never_loses": True} and not report.notes
    assert report.not_checked[0].startswith("a win by the player")


def test_a_fault_that_is_not_marked_is_not_denied_in_the_headline():
    report = checked("no-draw")
    lenient = report.under({**report.points, "draws": 0})
    assert str(lenient).startswith("PASSED game: no marked fault in")
