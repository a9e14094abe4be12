import random
from itertools import product

import pytest

from tictactoe import IllegalMoveError, NotationError, parse_position, start

from .. import reference
from ..helpers import after


def layers(rules):
    """The distinct positions after no move, one move, and so on."""
    layer = {start(rules)}
    while layer:
        yield layer
        layer = {position.play(move) for position in layer for move in position.legal_moves}


@pytest.mark.usefixtures("no_collector")
def test_published_counts_of_connect4():
    published = [1, 7, 49, 238, 1120, 4263, 16422, 54859]
    for count, layer in zip(published, layers("connect4"), strict=False):
        assert len(layer) == count


@pytest.mark.usefixtures("no_collector")
def test_published_count_of_4x4():
    assert sum(map(len, layers("4x4k4-gravity"))) == 161_029


@pytest.mark.parametrize("size", [(6, 7, 4), (4, 4, 4), (7, 3, 3), (1, 6, 2), (5, 1, 2), (3, 9, 5)])
def test_games_against_the_reference(size):
    (rows, columns, k), rng = size, random.Random(0)
    for turn in "XO" * 5:
        position = start(f"{rows}x{columns}k{k}-gravity", first=turn)
        grid = ("-" * columns,) * rows
        while not (ended := reference.result(grid, k)):
            assert list(position.legal_moves) == reference.landings(grid)
            move = rng.choice(position.legal_moves)
            position, grid = position.play(move), reference.put(grid, move, turn)
            turn = reference.other(turn)
            assert reference.grid_of(position) == grid
        assert (position.outcome.winner or "draw") == ended
        assert set(position.outcome.line) == reference.lined_up(grid, reference.other(turn), k)
        assert parse_position(str(position), position.rules) == position


@pytest.mark.parametrize(("rows", "columns", "k"), [(3, 3, 3), (4, 2, 3), (2, 3, 2)])
def test_exactly_the_reachable_fillings_are_accepted(rows, columns, k):
    reachable, layer, turn = set(), {("-" * columns,) * rows}, "X"
    while layer:
        reachable |= layer
        going = [grid for grid in layer if not reference.result(grid, k)]
        layer = {reference.put(g, cell, turn) for g in going for cell in reference.landings(g)}
        turn = reference.other(turn)
    accepted, rules = set(), start(f"{rows}x{columns}k{k}-gravity").rules
    for grid in product(map("".join, product("XO-", repeat=columns)), repeat=rows):
        try:
            accepted.add(reference.grid_of(parse_position("/".join(grid), rules)))
        except NotationError:
            continue
    assert accepted == reachable


def test_a_mark_cannot_hang_in_the_air():
    with pytest.raises(IllegalMoveError, match="0,3 is in the air: a mark falls to 4,3"):
        after("5,3", "connect4").play((0, 3))
    with pytest.raises(NotationError, match="mark at 1,2 is in the air"):
        parse_position("---/--O/X--", "3x3-gravity")


def test_an_action_is_a_column():
    position = after("1,0 0,0 1,2", "2x3k3-gravity")
    rules = position.rules
    assert [rules.move_for(position, a) for a in range(rules.actions)] == [(0, 0), (1, 1), (0, 2)]
    assert [rules.action(move) for move in position.legal_moves] == [2, 1]


def test_only_left_and_right_can_be_swapped():
    assert start("2x2-gravity").rules.symmetries == [[0, 1, 2, 3], [1, 0, 3, 2]]
