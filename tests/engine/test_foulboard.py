"""The search's board for renju, against the rules themselves."""

from functools import cache
from random import Random

import pytest

from tictactoe import Game, Mark, hint, parse_move, parse_position, solve, start
from tictactoe.engine.budget import Budget
from tictactoe.engine.search.alphabeta import Search
from tictactoe.engine.search.board import PROVEN
from tictactoe.engine.search.lookahead import board_for
from tictactoe.engine.search.transpositions import Table
from tictactoe.engine.threats import gaps
from tictactoe.rules.variants.renju import Renju

from ..rules.test_renju import SHAPES, drawn

SMALL, ROOMY = Renju("small", 6, 7, 5), Renju("roomy", 9, 10, 5)


def board_of(position):
    return board_for(position.rules)(position, Random(0))


def offered(position, wary):
    return {position.rules.cells[cell] for cell in board_of(position).candidates(wary)}


def fives(position, mark):
    rules, own = position.rules, position.marks(mark)
    cells = rules.cells_in(*gaps(position, mark, 1))
    if mark is not position.first:
        return cells
    filled = ((cell, own | 1 << rules.number(cell)) for cell in cells)
    return [
        cell
        for cell, marks in filled
        if super(Renju, rules).lines(marks, rules.windows_through[rules.number(cell)])
    ]


def scattered(rules, rng, played):
    """The starter's marks huddle, so fouls abound. Nobody can win at once."""
    sides, placed = [0, 0], 0
    while placed < played:
        side = placed % 2
        row, col = (int(rng.gauss(size / 2, 2 + 2 * side)) for size in (rules.rows, rules.columns))
        number = row * rules.columns + col
        if (row, col) in rules.cells and not sum(sides) >> number & 1:
            own, other = sides[side] | 1 << number, sides[1 - side]
            windows = [w for w in rules.windows_through[number] if not w & other]
            if all(
                (w & own).bit_count() < 4 + (not side and own & rules._flanks[w] > 0)
                for w in windows
            ):
                sides[side], placed = own, placed + 1
    first = rng.choice(list(Mark))
    x, o = sides if first is Mark.X else sides[::-1]
    return rules.position(x, o, first.other if played % 2 else first)


@cache
def value(position):
    """Minimax over the rules."""
    if position.outcome:
        return position.outcome.value(position.turn)
    best = -1
    for move in position.legal_moves:
        if (best := max(best, -value(position.play(move)))) == 1:
            break
    return best


@pytest.mark.parametrize("turn", Mark)
def test_the_drawn_fouls_are_not_offered(turn):
    for shape, foul in SHAPES:
        position, cell = drawn(shape, turn)
        assert (cell in offered(position, False)) != bool(foul), shape


def check_fouls(rng):
    position = scattered(ROOMY, rng, 2 * rng.randint(8, 18))
    assert offered(position, False) == set(position.legal_moves), position
    return len(ROOMY.cells) - position.played - len(position.legal_moves)


def test_the_legal_moves_of_crowded_boards_are_offered():
    assert sum(check_fouls(Random(seed)) for seed in range(60)) > 40


def check_ending(position):
    search = Search(board_of(position), Budget(None), Table(4096))
    search.deepen()
    move = position.rules.cells[search.move]
    assert search.proven and (search.score > 0) - (search.score < 0) == value(position), position
    assert -value(position.play(move)) == value(position), position
    return value(position)


def ending(rng, free):
    """The free cells are among the starter's marks, so they are often fouls."""
    while True:
        numbers = rng.sample(range(42), 42)
        numbers.sort(key=lambda n: abs(n // 7 - 2.5) + abs(n % 7 - 3) + rng.gauss(0, 1.5))
        inner = rng.sample(numbers[: (43 + free) // 2], (43 - free) // 2)
        x, o = (sum(1 << n for n in each) for each in (inner, numbers[(43 + free) // 2 :]))
        if not (SMALL.lines(x, SMALL.windows) or SMALL.lines(o, SMALL.windows)):
            position = SMALL.position(x, o, Mark.O if free % 2 else Mark.X)
            if not (position.outcome or fives(position, position.turn)):
                return position


def test_endings_agree_with_minimax():
    assert {check_ending(ending(Random(seed), 2 + seed % 3)) for seed in range(40)} >= {-1, 0}


def test_a_starter_left_with_only_fouls_has_a_draw():
    # O's straight four leaves only its two ends, and each would be six in a row for X.
    position = parse_position("XOXOOX-/XOOXOXO/-OO-O-X/XOXXOXO/XXOOXXO/XOXOOXX", SMALL)
    search = Search(board_of(position), Budget(None), Table(1024))
    assert search.try_move(6, 4) == (value(position.play((0, 6))), True) == (0, True)


def test_a_straight_four_is_not_counted_on_if_one_mark_could_make_it_a_foul():
    position, cell = drawn("..X...../...X.O../O.XX?.../....XX../....XX../.....XO.")
    lifted = position.rules.position(position.x | 1, position.o | 1 << 15 * 9 + 8, Mark.X)
    assert cell in position.legal_moves and cell not in lifted.legal_moves
    assert offered(position, True) != {cell}


def claim(position, plies, table):
    """The search's proven score for the mover, or 0; and its move."""
    search = Search(board_of(position), Budget(None), table)
    cells = search.board.candidates(True)
    score, cell = max((search.try_move(cell, plies)[0], cell) for cell in cells)
    return score if abs(score) > PROVEN else 0, position.rules.cells[cell]


def play_out(position, move, table):
    """The move wins against every reply."""
    mark, after = position.turn, position.play(move)
    if after.outcome:
        assert after.outcome.winner is mark, position
        return
    assert not fives(after, mark.other), position
    threatened = fives(after, mark)
    for reply in after.legal_moves:
        if not set(threatened) - {reply}:
            now = after.play(reply)
            assert not now.outcome, now
            claims = (claim(now, plies, table) for plies in range(12))
            play_out(now, next(m for score, m in claims if score > 0), table)


def check_threats(position):
    """A win that it claims is played out, and so is the answer to a move that it leaves out."""
    table, moves = Table(4096), offered(position, True)
    assert moves <= set(position.legal_moves), position
    score, move = claim(position, 0, table)
    if score > 0:
        play_out(position, move, table)
        return 1
    for move in set(position.legal_moves) - moves:
        score, reply = claim(after := position.play(move), 0, table)
        assert score > 0, after
        play_out(after, reply, table)
    return 0


def test_what_it_says_of_threats():
    won = [check_threats(scattered(ROOMY, Random(seed), 14 + seed)) for seed in range(8)]
    assert 0 < sum(won) < len(won)


# After j9, the starter can block only at j8, which would make two open threes.
TRAP = "h8 j11 i8 j12 h10 j10 i9 a1 j13"


def test_the_second_player_wins_by_forcing_a_foul():
    game = Game(start("renju", first="O"), moves=TRAP.split())
    verdict = solve(game.position, seconds=20)
    assert verdict.value == 1 and verdict.move == parse_move("j9", game.position)
    game.play(verdict.move)
    assert solve(game.position, seconds=20)[::2] == (-1, 2)
    assert all(each.proven and each.value == -1 for each in hint(game.position, seconds=0.1))


@pytest.mark.parametrize(
    ("moves", "lost"), [(TRAP, True), ("h8 j11 i8 j12 g8 j10 a1 f8 j13", False)]
)
def test_a_trap_is_seen_at_once_but_only_where_the_block_is_a_foul(moves, lost):
    *before, last = moves.split()
    position = Game("renju", moves=before).position
    search = Search(board_of(position), Budget(None), Table(1024))
    score, proven = search.try_move(position.rules.number(parse_move(last, position)), 0)
    assert proven == (score < -PROVEN) == lost
