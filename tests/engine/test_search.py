"""What the search keeps up to date move by move, and what it may call proven."""

import pickle
import random
from array import array
from itertools import product

import pytest

from tictactoe import Mark, Verdict, computer, parse_position, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.search import lookahead, patterns, ultimatepatterns, weights
from tictactoe.engine.search.alphabeta import Search
from tictactoe.engine.search.board import SCALE
from tictactoe.engine.search.lineboard import LineBoard
from tictactoe.engine.search.transpositions import Table
from tictactoe.engine.search.ultimateboard import UltimateBoard, weights_for

from ..helpers import after, judge, survey
from .test_solver import assert_true, truth
from .test_strength import think


def wins_at(row, k, exact):
    """The free places of a row, such as "-XX-O", at which X would complete a line."""
    wins = set()
    for at in (at for at, mark in enumerate(row) if mark == "-"):
        before, behind = row[:at], row[at + 1 :]
        length = len(row) - len(before.rstrip("X")) - len(behind.lstrip("X"))
        if length == k or (length > k and not exact):
            wins.add(at)
    return wins


def fewest_to_win(row, k, exact):
    """The marks that X lacks for a line through the middle of the row, or None."""
    row, middle = f"O{row}O", len(row) // 2 + 1
    lacking = (
        row[at : at + k].count("-")
        for at in range(middle + 1 - k, middle + 1)
        if "O" not in row[at : at + k] and not (exact and "X" in row[at - 1] + row[at + k])
    )
    return min(lacking, default=None)


@pytest.mark.parametrize(("k", "exact"), list(product([3, 4, 5, 7], [False, True])))
def test_every_shape_that_a_proof_rests_on(k, exact):
    reach, rng = k if exact else k - 1, random.Random(0)
    some = (rng.choices("XO-", [4, 1, 8], k=2 * reach) for _ in range(600))
    for marks in product("XO-", repeat=2 * reach) if reach <= 3 else some:
        row = "".join([*marks[:reach], "-", *marks[reach:]])
        usable = (sum(1 << at for at, mark in enumerate(row) if mark != by) for by in "OX")
        shape = patterns.shapes(*usable, k, reach) & 15
        assert (shape == patterns.FIVE) == (reach in wins_at(row, k, exact)), row
        lacking = fewest_to_win(row, k, exact)
        assert shape in patterns.SHAPES and (shape == patterns.BLOCKED) == (not lacking), row
        assert (shape >= patterns.THREE) == (lacking in (1, 2, 3)), row
        played = row[:reach] + "X" + row[reach + 1 :]
        made = wins_at(played, k, exact) - wins_at(row, k, exact)
        if shape < patterns.FOUR:
            assert not made, row
        elif shape < patterns.FIVE:
            assert len(wins_at(played, k, exact)) >= 1 + (shape == patterns.OPEN_FOUR), row
        if patterns.OPEN_THREE <= shape < patterns.FOUR:
            grown = (
                played[:at] + "X" + played[at + 1 :] for at in range(len(row)) if row[at] == "-"
            )
            assert any(len(wins_at(each, k, exact)) > 1 for each in grown), row


def test_every_shape_in_any_order_makes_the_same_threat():
    _, threats = patterns.tables()
    for shapes in product([0, 6, *range(patterns.THREE, patterns.FIVE + 1)], repeat=4):
        threat = threats[int("".join(f"{shape:x}" for shape in shapes), 16)]
        fours = shapes.count(patterns.FOUR) + 2 * shapes.count(patterns.OPEN_FOUR)
        threes = sum(shape >= patterns.OPEN_THREE for shape in shapes)
        if patterns.FIVE in shapes or fours > 1:
            assert threat == (patterns.WINS if patterns.FIVE in shapes else patterns.DOUBLE_FOUR)
        elif fours:
            assert patterns.LONE_FOUR <= threat < patterns.DOUBLE_FOUR
        else:
            assert threat == (patterns.DOUBLE_THREE if threes > 1 else patterns.QUIET)
    assert threats[patterns.TAKEN & patterns.ONE_SIDE] == patterns.QUIET


def by_definition(fitted, movers, waiters):
    """The network's score for each side's patterns."""
    rows, head, _ = fitted
    hidden = list(head[: weights.HIDDEN])
    for side, numbers in enumerate((movers, waiters)):
        for at in ((2 * number + side) * weights.HIDDEN for number in numbers):
            hidden = [total + rows[at + lane] for lane, total in enumerate(hidden)]
    output = sum(max(total, 0) * head[weights.HIDDEN + lane] for lane, total in enumerate(hidden))
    return SCALE * (output / weights.UNIT + head[-1]) / weights.UNIT


def from_scratch(position):
    board, numbers = lookahead.board_for(position.rules)(position, random.Random(0)), ([], [])
    if position.rules.block:
        waiters, movers = zip(*(divmod(both, 1 << 16) for both in board.shown()), strict=True)
        return by_definition(weights_for(position.rules), movers, waiters)
    for shapes, side in product(board.shapes, (0, 1)):
        pattern = tuple(sorted(shapes >> 16 * side + 4 * way & 15 for way in range(4)))
        numbers[side].extend([patterns.PATTERNS.index(pattern)] if 7 not in pattern else [])
    return by_definition(weights.load(), *numbers)


@pytest.mark.parametrize("rules", ["9x9k5", "8x10k5-exact", "9x9k7", "ultimate", "ultimate-count"])
def test_the_evaluation_after_a_move_and_many_undone(rules):
    rng, position = random.Random(0), start(rules)
    for _ in range(12):
        position = position.play(rng.choice(position.legal_moves))
    search = Search(lookahead.board_for(position.rules)(position, rng), Budget(None), Table(1024))
    for move in rng.sample(position.legal_moves, 4):
        search.try_move(cell := search.board.cells.index(move), 1)
        assert -search.try_move(cell, 0)[0] == pytest.approx(
            from_scratch(position.play(move)), abs=4
        )


def test_the_patterns_of_ultimate():
    """X has won the first board, and would win the fifth at its last place. O is to move."""
    marks = [(0, 0), (0, 1), (0, 2), (3, 3), (4, 4)], [(1, 1), (8, 8)]
    x, o = (sum(1 << 9 * row + col for row, col in cells) for cells in marks)
    position = start("ultimate").rules.position(x, o, Mark.O)
    board = UltimateBoard(position, random.Random(0))
    shown = board.shown()
    found = [
        {divmod((both >> shift & 0xFFFF) - 1, 4) for both in shown[:81]} - {(-1, 3)}
        for shift in (0, 16)
    ]
    assert found == [{(4, 3), (80, 0)}, {(4, 2), (36, 0), (40, 0), (44, 1)}]
    assert shown[81] == 0  # the first board is closed
    many_safe = ultimatepatterns.STANDING + 20 * 4 + 4 * 4
    assert divmod(shown[81 + 4], 0x10000) == (many_safe + 2, many_safe)  # it is ripe for X
    assert shown[90] == (ultimatepatterns.TARGET + 9) * 0x10001
    free_choice = ultimatepatterns.OPTIONS + 4 * 5
    assert divmod(shown[91], 0x10000) == (free_choice + 2, free_choice)
    assert all(both >> 16 > both & 0xFFFF for both in shown[92:])
    # O blocks there, and sends X to the last board: nobody's to take, with 8 places free.
    by_cell, by_room, _ = board.move_patterns(44)
    assert (by_cell, by_room) == (44 * 5 + 2, ultimatepatterns.ROOM + 8 * 5 + 2)


@pytest.fixture
def bad_ranks():
    """So that the moves which the search skips are as likely as any to be the right ones."""
    ranks, rng = weights.load().ranks, random.Random(0)
    kept = ranks[:]
    ranks[:] = array("h", [rng.randrange(3000) for _ in ranks])
    yield
    ranks[:] = kept


@pytest.mark.parametrize(
    "board",
    [
        "XX-O-/X-X-O/OO---/OO--O/XXOXX",
        "X-O-X/O-XOX/OO--O/X-X-O/X--OX",
        "--XXO/-XO--/--OOX/XXXOX/O-OXO",
    ],
)
def test_skipped_moves_never_make_a_false_proof(board, bad_ranks):
    position = parse_position(board, "5x5k4")
    first = position.rules.cells[LineBoard(position, random.Random(0)).candidates(True)[0]]
    assert -truth(position.play(first)) < 0 <= truth(position)
    assert_true(position, think(position, 10_000))


@pytest.mark.parametrize(
    ("board", "value"),
    [("O----/-----/---O-/X---X/---XO", 0), ("-XOOO/---X-/-X---/--O--/--XX-", -1)],
)
def test_two_threes_do_not_win_against_a_four(board, value):
    """The values are `reference.midgame_value`'s, which takes too long to ask here."""
    opinion = think(parse_position(board, "5x5k4"), 500)
    assert not isinstance(opinion, Verdict) or opinion.value == value


def test_best_keeps_its_table_between_moves_but_not_in_a_pickle(monkeypatch):
    tables, player = [], computer(seed=0, seconds=0.01)
    monkeypatch.setattr(lookahead, "Table", lambda slots: tables.append(slots) or Table(slots))
    size = len(pickle.dumps(player))
    for position in start("gomoku"), after("7,7 7,8", "gomoku"), start("ultimate"):
        assert player(position) in position.legal_moves
    assert len(tables) == 2 and len(pickle.dumps(player)) < size + 100


def test_best_spends_no_time_on_a_forced_move():
    facing_a_four = after("7,5 7,4 7,6 6,6 7,7 8,8 7,8", "gomoku")
    assert computer(seconds=1000)(facing_a_four) == (7, 9)


def test_with_no_time_a_lost_position_does_not_look_even():
    facing_a_three = after("7,6 0,0 7,7 0,14 7,8", "gomoku")
    assert judge(facing_a_three, 0).value < -0.5
    assert all(each.value < -0.5 for each in survey(facing_a_three, 0).values())
