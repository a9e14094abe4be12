import json
import random
import re
import shlex
from argparse import ArgumentParser, Namespace
from functools import cache
from itertools import product

import pytest

from tictactoe import Mark, start
from tictactoe.cli import play
from tictactoe.cli.review import _ways_back
from tictactoe.coach.hints import hint, row_by_row, summed_up
from tictactoe.coach.review import review
from tictactoe.coach.sides import coach_voice
from tictactoe.game.history import Game, Seat
from tictactoe.game.record import read_record
from tictactoe.notation.cells import Cells

from ..game.test_results import REPEATING
from ..helpers import after, every_position, random_game, run
from ..reference import grid_of, minimax
from .test_coach import flat


def reviewed(moves, rules="3x3", first="X", seconds=1):
    text = f"tictactoe record 1\nrules: {rules}\nfirst: {first}\nmoves: {moves}"
    return review(read_record(text), seconds=seconds)


def test_mistakes_are_exactly_the_moves_that_lose_value():
    for position in every_position()[::5]:
        before, _ = minimax(grid_of(position), position.turn)
        for move in position.legal_moves:
            [step] = review(Game(position, moves=[move]), seconds=1).moves
            reply, _ = minimax(grid_of(position.play(move)), position.turn.other)
            assert bool(step.mistake) == (-reply < before)
            assert ("already lost" in step.comment) == (before < 0)
            if step.mistake:
                assert ("missed a win" if before else "threw away a draw") in step.mistake
                better = position.play(step.better)
                assert minimax(grid_of(better), better.turn)[0] == -before


@cache
def value(position):
    if position.outcome:
        return position.outcome.value(position.turn)
    best = -1
    for move in position.legal_moves:
        if (best := max(best, -value(position.play(move)))) == 1:
            break
    return best


@pytest.mark.parametrize("rules", ["3x3", "misere", "3x4k3", "3x4k3-gravity", "3x3k2-exact"])
def test_the_turning_point_is_the_exact_one(rules):
    rng = random.Random(0)
    for _ in range(10):
        game = Game(start(rules))
        while not game.result:
            game.play(rng.choice(game.legal_moves))
        positions, found = game.positions(), review(game, seconds=20)
        point = found.turning_point
        loser = game.result.winner and game.result.winner.other
        held = [n for n, p in enumerate(positions[:-1], 1) if p.turn == loser and value(p) >= 0]
        assert (point and point.number) == max(held, default=None)
        if point:
            assert point.proven and value(point.position.play(point.better)) <= 0
            assert Game(positions[point.number], moves=point.line).result.winner == loser.other
        elif loser:
            assert found.summary.startswith(f"The game was lost for {loser} from the first")


def test_comments():
    comments = [step.comment for step in reviewed("2,2 2,1 1,2 2,0 0,2", first="O").moves]
    assert comments[3].endswith("but 2,0 makes it easy: it leaves O's threat to win at 0,2.")
    assert comments[4] == "The winning move."
    step = reviewed("0,0 0,1 1,1 2,2 2,0 1,0 1,2 2,1 0,2").moves[6]
    assert step.mistake and "Better was 0,2: it wins the game" in step.comment
    step = reviewed("0,0 0,1 1,1 2,1 2,0").moves[4]
    assert (step.mistake, step.comment) == (
        None,
        "X missed a win in one at 2,2, though 2,0 still wins.",
    )


def test_the_loss_is_explained_once():
    told = "2,2. It leaves X's threat to win at 0,2. Better was 0,2: it blocks X's line, and keeps"
    assert told in reviewed("0,0 1,1 0,1 2,2 0,2").summary
    step = reviewed("0,0 0,1 1,0 1,1 2,0", "misere").moves[-1]
    assert "It completes X's own line" in step.mistake


def test_a_lost_gomoku_game_names_a_move_of_the_losers():
    found = reviewed("4,7 6,5 4,8 4,6 3,7 6,7 2,6 7,6 5,9 1,5 6,10", "gomoku", seconds=0.2)
    point = found.turning_point
    # With time enough, it is proven that even a block at move 8 would have come too late.
    assert point.number in (4, 6, 8) and not point.proven and "(estimated)" in found.summary
    told = found.summary + found.moves[7].comment
    assert "leaves X's open three from 2,6 to 4,8, which 1,5 or 5,9 would block" in told


def test_no_mistake_found_is_not_no_mistake():
    found = reviewed("7,7 6,8", "gomoku", seconds=0.02)
    assert found.turning_point is None and "found in the time" in found.summary
    assert reviewed("1,1 0,0").summary == "Mistakes: none."


def test_endings_off_the_board():
    game = read_record("1,1 0,0")
    game.resign(game.position.turn)
    assert review(game).summary.startswith("X resigned in a position that was not lost: it was a")
    found = reviewed(" ".join(REPEATING), "vanishing")
    assert found.turning_point is None and "a third time" in found.moves[-1].comment


def test_the_command_on_all_cores_and_its_retry():
    words = "review", "-", "--rules", "4x5k4-gravity", "--cells", "numbers", "--seconds", 5
    moves = "2 2 3 3 1 5 4"
    point = json.loads(run(*words, "--json", "--jobs", 2, stdin=moves).stdout)["turning_point"]
    assert (point["number"], point["move"], point["proven"]) == (6, [3, 4], True)
    assert (point["threat"], point["line"]) == ("It leaves X's threat to win at 3,3", [[3, 3]])
    retry = shlex.split(re.findall("Retry: .*tictactoe (.*)", run(*words, stdin=moves).stdout)[-1])
    assert "    1  2  3  4  5\n" in run(*retry).stdout


def test_only_the_moves_that_matter_are_printed():
    out = flat(run("review", "0,0 0,1 1,1 2,1 2,0 1,0 0,2").stdout)
    assert re.findall(r"[Mm]ove (\d)", out) == ["2", "4", "5"]
    assert out.endswith("X won. Nothing stands out in the other 4 moves. Mistakes: 1.")


@pytest.mark.parametrize(
    ("x", "o", "told"),
    [
        (Seat(), Seat("easy"), "The computer threw away a draw by playing 2,2. It leaves your"),
        (Seat("easy"), Seat(), "You threw away a draw by playing 2,2. It leaves the computer's"),
        (Seat(name="Al"), Seat(name="eve"), "eve threw away a draw by playing 2,2. It leaves Al's"),
        (Seat("bot.py"), Seat(), "You threw away a draw by playing 2,2. It leaves X's"),
        (Seat("easy"), Seat("hard"), "O threw away a draw by playing 2,2. It leaves X's"),
    ],
)
def test_what_the_sides_are_called(x, o, told):
    game = Game(moves=["0,0", "1,1", "0,1", "2,2"]).seated(dict(zip(Mark, [x, o], strict=True)))
    assert told in coach_voice(game, Cells(game.start.rules))(review(game).summary)


@pytest.mark.parametrize("rules", ["gomoku", "ultimate", "connect4", "6x12k4-gravity", "28x28k5"])
@pytest.mark.parametrize("first", "XO")
def test_every_short_way_back_reaches_the_position(rules, first):
    rng, game = random.Random(0), Game(start(rules, first=first))
    for _ in range(6):
        game.play(rng.choice(game.legal_moves))
    play.configure(parser := ArgumentParser())
    ways = list(_ways_back(game, 6, Namespace(cells=None)))
    assert len(ways) == 2
    for way, cells in product(ways, ["", "--cells rowcol", "--cells letters", "--cells numbers"]):
        args = parser.parse_args(f"--rules {rules} {way} {cells}".split())
        assert play._first_game(args).position == game.positions()[5]


def test_a_hint_is_one_sentence():
    found = hint(after("7,7 0,0 7,8 0,14 7,6 14,0", "gomoku"), seconds=1)
    told = r"Try 7,[59]: it threatens to win at both 7,\d and 7,\d+, and leads to a forced win\."
    assert re.fullmatch(told, summed_up(found))
    found = hint(after("3,0 2,0 3,1 2,1 3,2", "4x4k4-gravity"), seconds=20)
    assert summed_up(found).endswith("keeps the draw; every other move loses.")


def test_a_hint_and_the_values_are_one_search(node_clock):
    position = after("4,4 3,3", "ultimate")
    first, nodes = hint(position, seconds=50), node_clock[0]
    first[0].line.clear()  # what a caller does to its answer does not reach the next
    second = hint(position, seconds=50)
    assert row_by_row(first) == row_by_row(second) and second[0].line and node_clock[0] == nodes


def test_a_line_is_as_long_as_its_reason_says():
    rng, lines = random.Random(0), 0
    for position in (each for _ in range(3) for each in random_game("4x5k4-gravity", rng)[8:-1]):
        for each in hint(position, seconds=20)[:3]:
            if each.opinion.plies:
                assert len(each.line) == each.opinion.plies
                lines += len(each.line) > 5
    assert lines > 5


def test_in_a_lost_position_the_longest_resistance_comes_first():
    moves = "2,1 2,2 0,14 2,3 14,0 2,4 14,14 9,5 12,0 9,6 0,10 9,7 14,9 2,5"
    found = hint(after(moves, "gomoku"), seconds=2)
    assert (found[0].value, found[0].line[0], len(found[0].line)) == (-1, (2, 6), 4)
    lost = after("0,0 0,1 1,1", "3x4k3")
    found = hint(lost, seconds=20)
    longest = minimax(grid_of(lost), "O")
    assert (found[0].value, len(found[0].line)) == longest and len(found[1].line) == 2
    out = run("analyse", str(after(moves, "gomoku"))).stdout
    assert "A. g13: it blocks O's line" in out and " x  o  o  o  o  A  . " in out


@pytest.mark.parametrize("moves", ["0,0 0,1 1,1 0,2", "0,0 1,1 0,1 0,2 2,2"])
def test_the_leads_of_an_unfinished_game(moves):
    """In each, the side to move can win."""
    found, positions = reviewed(moves), Game(moves=moves.split()).positions()
    values = [minimax(grid_of(each), each.turn)[0] for each in positions]
    assert found.leads == [value * (-1) ** played for played, value in enumerate(values)]
    assert found.turning_point.turn != positions[-1].turn
