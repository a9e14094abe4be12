"""Every claim that the coach makes in words is held to the rules, by playing it out."""

import random
import re
from functools import reduce

from tictactoe import analyse, start
from tictactoe.coach.reasons import danger, explain, played_out, tactic
from tictactoe.engine.verdict import Estimate
from tictactoe.rules.position import Move

from .. import reference
from ..helpers import after, every_position, random_game


def cells(text):
    return [(int(row), int(col)) for row, col in re.findall(r"(\d+),(\d+)", text)]


def winner(position):
    return position.outcome and position.outcome.winner


def wins(position):
    return [move for move in position.legal_moves if winner(position.play(move)) == position.turn]


def safe(position):
    children = {move: position.play(move) for move in position.legal_moves}
    return [m for m, each in children.items() if winner(each) != each.turn and not wins(each)]


def threatened(position, cell):
    """Whether the side to move could leave the cell, and lose there."""
    children = (position.play(move) for move in position.legal_moves if move != cell)
    return any(cell in c.legal_moves and winner(c.play(cell)) == c.turn for c in children)


def as_if(position, mark):
    return position.rules.position(position.x, position.o, mark)


def forks(position, mark):
    return [
        move
        for move in position.legal_moves
        if len(
            set(wins(as_if(as_if(position, mark).play(move), mark)))
            - set(wins(as_if(position, mark)))
        )
        > 1
    ]


def opens(position, mark, ends):
    """Whether one more mark on the line through the ends would threaten to win twice on it."""
    (r1, c1), (r2, c2) = ends
    on_line = [
        m for m in position.legal_moves if (m[0] - r1) * (c2 - c1) == (m[1] - c1) * (r2 - r1)
    ]
    if not position[ends[0]] == position[ends[1]] == mark:
        return False
    for move in on_line:
        grown = as_if(as_if(position, mark).play(move), mark)
        if len([cell for cell in wins(grown) if cell in on_line]) > 1:
            return True
    return False


def small_board(position, move, mark):
    grid = reference.put(reference.grid_of(position), move, mark)
    top, left = move[0] // 3 * 3, move[1] // 3 * 3
    return reference.lined_up([row[left : left + 3] for row in grid[top : top + 3]], mark)


def board_of(cell):
    rows = "top left,top middle,top right,middle left,centre,middle right,bottom left,bottom middle"
    return f"the {f'{rows},bottom right'.split(',')[cell[0] // 3 * 3 + cell[1] // 3]} board"


def would_win(position, mark, cell):
    grid = reference.put(reference.grid_of(position), cell, mark)
    return not position[cell] and reference.lined_up(grid, mark, position.rules.k)


def claims(position, move):
    """For each kind of clause, a pattern, and whether it is true of the cells that it names."""
    child, me, rival = position.play(move), position.turn, position.turn.other
    boards = {board_of(cell) for cell in child.legal_moves}
    hopeless = not safe(child) and not wins(child)

    def takes(board):
        return any(small_board(child, m, rival) for m in child.legal_moves if board_of(m) == board)

    return {
        "wins the game": lambda: winner(child) == me,
        "completes ME's own line": lambda: winner(child) == rival and move in child.outcome.line,
        "blocks RIVAL's line in BOARD": lambda board: (
            board == board_of(move) and small_board(position, move, rival)
        ),
        "blocks RIVAL's line": lambda: threatened(position, move),
        "makes a fork, threatening CELLS": lambda c: (
            hopeless and len(c) > 1 and all(threatened(child, cell) for cell in c)
        ),
        "threatens to win at both CELLS": lambda c: (
            hopeless and len(set(c)) == 2 and all(threatened(child, cell) for cell in c)
        ),
        "threatens to win at CELLS and, if blocked, at CELLS": lambda c, d: (
            hopeless and threatened(child, *c) and d[0] in wins(child.play(*c))
        ),
        "threatens to win at CELLS": lambda c: safe(child) == c and threatened(child, *c),
        "leaves RIVAL no safe move": lambda: hopeless,
        "forces RIVAL to reply at CELLS": lambda c: safe(child) == c,
        "sets up a later win at CELLS": lambda c: (
            would_win(child, me, *c) and c[0] not in child.legal_moves
        ),
        "blocks RIVAL's OPEN": lambda a, b: opens(position, rival, a + b),
        "makes an OPEN": lambda a, b: opens(child, me, a + b),
        "stops RIVAL's fork at CELLS": lambda c: (
            c == forks(position, rival) and not forks(child, rival)
        ),
        "wins BOARD": lambda board: board == board_of(move) and small_board(position, move, me),
        "sends RIVAL to BOARD, giving away that board": lambda b: boards == {b} and takes(b),
        "sends RIVAL to BOARD": lambda board: boards == {board},
        "lets RIVAL play in any open board": lambda: len(boards) > 1,
        "giving away BOARD": takes,
        "RIVAL can then win the game at CELLS": lambda c: c[0] in wins(child),
        "leaves RIVAL's threat to win at CELLS": lambda c: (
            set(c) <= set(wins(child)) & set(position.legal_moves)
        ),
        "lets RIVAL win at CELLS": lambda c: c == wins(child),
        "leaves RIVAL's OPEN, which CELLS would block": lambda a, b, blocks: (
            opens(child, rival, a + b)
            and not any(opens_with(position.play(each), rival, a + b) for each in blocks)
        ),
        "lets RIVAL make a fork at CELLS": lambda c: set(c) <= set(forks(child, rival)),
    }


def opens_with(position, mark, ends):
    """Whether one more mark would make an unbroken row through both ends that wins at each end."""
    for move in position.legal_moves:
        row = as_if(as_if(position, mark).play(move), mark)
        if len([m for m in wins(row) if set(ends) <= set(row.play(m).outcome.line)]) > 1:
            return True
    return False


def check(position, move, text):
    """Every clause of the text must be of a known kind, and true. Returns the kinds."""
    cell, kinds, known = r"\d+,\d+", set(), claims(position, move)
    words = {
        "OPEN": "open (?:two|three) from CELLS to CELLS",
        "CELLS": f"({cell}(?:(?:, | and | or ){cell})*)",
        "BOARD": "(the [a-z ]+? board)",
        "RIVAL": position.turn.other,
        "ME": position.turn,
    }
    while text:
        for kind, is_true in known.items():
            pattern = reduce(lambda each, pair: each.replace(*pair), words.items(), kind)
            if found := re.match(f"{pattern}(?:$|,? and |, )", text):
                assert is_true(*(cells(part) or part for part in found.groups())), (position, text)
                kinds.add(kind)
                text = text[found.end() :]
                break
        else:
            raise AssertionError(f"no check for: {text}")
    return kinds


def test_every_kind_of_reason_is_true():
    games = {"3x3": 20, "misere": 10, "vanishing": 3, "5x6k4": 2, "5x6k4-exact": 1, "connect4": 8}
    rng, used = random.Random(0), set()
    cases = [(after("5,3 5,4 5,2 5,6 5,0 4,6 4,3 3,3 4,0 5,5", "connect4"), Move(4, 2))]
    for rules, count in (games | {"ultimate": 2}).items():
        for position in (each for _ in range(count) for each in random_game(rules, rng)[:-1][:70]):
            moves = position.legal_moves
            cases += [(position, move) for move in rng.sample(moves, min(len(moves), 3))]
    for position, move in cases:
        for phrase in tactic(position, move), danger(position, move):
            used |= check(position, move, phrase) if phrase else set()
    assert used == set(claims(position, move))


def test_an_open_three_and_its_blocks():
    position = after("4,7 6,5 4,8 4,6 3,7 6,7 2,6", "gomoku")
    row = "X's open three from 2,6 to 4,8"
    assert danger(position, Move(7, 6)) == f"leaves {row}, which 1,5 or 5,9 would block"
    assert tactic(position, Move(5, 9)) == f"blocks {row}"
    split = after("3,1 0,0 3,2 0,8 3,4", "9x9k5")
    assert danger(split, Move(8, 8)).endswith("which 3,0, 3,3 or 3,5 would block")
    overline = "3,0 0,0 3,2 0,8 3,3 8,0 3,5"  # 3,4 would make four, but 3,1 then six
    assert "open three" in danger(after(overline, "9x9k5"), Move(8, 8))
    assert danger(after(overline, "9x9k5-exact"), Move(8, 8)) is None


def test_a_four_with_a_three_names_both():
    position = after("4,1 4,0 4,2 0,0 4,3 0,8 2,4 8,0 3,4 8,8", "9x9k5")
    told = "threatens to win at 4,5 and makes an open three from 2,4 to 4,4"
    assert tactic(position, Move(4, 4)) == told
    line = [Move(4, 4), Move(4, 5), Move(5, 4), Move(1, 4), Move(6, 4)]
    told = "X 4,4, O 4,5, X 5,4, which threatens to win at both 1,4 and 6,4"
    assert played_out(position, line) == told


def test_a_long_line_is_cut_short():
    line = [Move(row, col) for row in (0, 4, 8) for col in (0, 4, 8)]
    assert played_out(start("9x9k5"), line) == "X 0,0, O 0,4, X 0,8, O 4,0, X 4,4, and so on"


def test_a_block_that_forks_says_both():
    phrase = tactic(after("0,1 1,1 2,1 2,2 0,0"), Move(0, 2))
    assert phrase == "blocks X's line and makes a fork, threatening 1,2 and 2,0"


def test_a_bad_outlook_is_not_given_as_the_reason_for_a_move():
    text = explain(after("7,7", "gomoku"), Estimate(-0.5, Move(7, 8)))
    assert text == "it may hold, but the game looks bad for O (not proven)"


def test_a_move_that_loses_on_the_spot():
    position = after("0,0 0,1 1,1 0,2", "misere")
    assert explain(position, analyse(position)[2, 2]) == "it completes X's own line, and loses"


def test_every_outlook_is_true():
    for position in every_position()[::7]:
        for move, verdict in analyse(position).items():
            grid = reference.put(reference.grid_of(position), move, position.turn)
            value, plies = reference.minimax(grid, position.turn.other)
            text = explain(position, verdict)
            if plies == 0:
                assert text == "it wins the game"
            elif value:
                claim = "leads to a forced win" if value < 0 else "can force a win"
                assert text.endswith(f"{claim} in {plies + 1} moves")
            else:
                assert text.endswith("keeps the draw")
