import random
from itertools import product

import pytest

from tictactoe import IllegalMoveError, NotationError, parse_position, start
from tictactoe.notation.picture import draw

from .. import reference
from ..helpers import after, random_game, run


def sequences(position, length):
    if length == 1:
        return len(position.legal_moves)
    return sum(sequences(position.play(move), length - 1) for move in position.legal_moves)


@pytest.mark.usefixtures("no_collector")
def test_published_move_counts():
    assert [sequences(start("ultimate"), n) for n in range(1, 6)] == [81, 720, 6336, 55080, 473256]


def test_against_openspiel():
    pyspiel = pytest.importorskip("pyspiel")
    rng = random.Random(0)
    for _ in range(40):
        position, state = (
            start("ultimate"),
            pyspiel.load_game("ultimate_tic_tac_toe").new_initial_state(),
        )
        board = None
        while not state.is_terminal():
            choosing = "Choose" in state.action_to_string(state.legal_actions()[0])
            boards = (
                {b: state.child(b) for b in state.legal_actions()} if choosing else {board: state}
            )
            moves = {
                (b // 3 * 3 + place // 3, b % 3 * 3 + place % 3): (inside, place)
                for b, inside in boards.items()
                for place in inside.legal_actions()
            }
            assert sorted(moves) == list(position.legal_moves)
            move = rng.choice(position.legal_moves)
            inside, board = moves[move]
            position, state = position.play(move), inside.child(board)
        assert position.outcome.value("X") == state.returns()[0]


def test_without_a_line_the_count_of_boards_decides():
    counted = set()
    for seed in range(30):
        end = random_game("ultimate-count", random.Random(seed))[-1]
        small = small_boards(end).values()
        xs, os = (sum(reference.result(board) == mark for board in small) for mark in "XO")
        if not end.outcome.line:
            assert end.outcome.winner == ("X" if xs > os else "O" if os > xs else None)
            counted.add(end.outcome.winner)
    assert counted >= {"X", "O"}


def small_boards(position):
    grid = reference.grid_of(position)
    return {
        (r, c): [row[3 * c : 3 * c + 3] for row in grid[3 * r : 3 * r + 3]]
        for r in range(3)
        for c in range(3)
    }


def test_games_against_the_reference():
    winners = set()
    for seed in range(12):
        game = random_game("ultimate", random.Random(seed), "XO"[seed % 2])
        end, small = game[-1], small_boards(game[-1])
        results = {at: reference.result(board) for at, board in small.items()}
        won = {at: mark for at, mark in results.items() if mark in ("X", "O")}
        big = ["".join(won.get((r, c), "-") for c in range(3)) for r in range(3)]
        winner = next((mark for mark in "XO" if reference.lined_up(big, mark)), None)
        boards = reference.lined_up(big, winner)
        line = {
            (3 * r + dr, 3 * c + dc)
            for r, c in boards
            for dr, dc in reference.lined_up(small[r, c], winner)
        }
        ends = [
            (run[0], run[-1]) for run in map(sorted, reference.runs(3, 3, 3)) if boards >= {*run}
        ]
        assert (end.outcome.winner, set(end.outcome.line)) == (winner, line)
        assert end.rules.won_blocks(end) == won
        assert sorted(end.rules.strokes(end)) == sorted(
            tuple((3 * r + 1, 3 * c + 1) for r, c in pair) for pair in ends
        )
        for position in game[:2] + game[-4:]:
            assert parse_position(str(position), "ultimate") == position
        winners.add(winner)
    assert winners == {"X", "O", None}


def test_a_flip_moves_the_open_board():
    empty = start("ultimate")
    for images in empty.rules.symmetries:
        assert empty.rules.mirrored(None, images) is None
        for r, c in product(range(3), repeat=2):
            row, col = divmod(images[9 * r + c], 9)
            assert empty.rules.mirrored(empty.play((r, c)).state, images) == (row % 3, col % 3)


@pytest.mark.parametrize(
    ("rows", "suffix", "cause"),
    [
        ("XXX------/OOO------", "", "in a small board"),
        ("XXXO-O-O-/---O-O-O-/XXX------", "", "in a small board"),
        ("XXXXXXXXX/OO-OO-OO-/O--O--O--", "", "O moved after X"),
        ("X--------", ":board=3,0", "no small board 3,0"),
        ("X--------", ":board=0,0/1,2", "no small board 1,2"),
        ("---------", ":board=1,1", "sends X to board 1,1"),
    ],
)
def test_boards_that_no_game_reaches(rows, suffix, cause):
    with pytest.raises(NotationError, match=cause):
        parse_position(rows + "/---------" * (8 - rows.count("/")) + suffix, "ultimate")


def test_a_won_board_is_closed():
    with pytest.raises(IllegalMoveError, match="already won"):
        after("0,1 0,3 0,2 0,6 0,0", "ultimate").play((2, 2))


def test_the_open_board():
    position = after("4,5", "ultimate")
    assert str(position).endswith(":board=1,2") and parse_position(str(position)) == position
    with pytest.raises(IllegalMoveError, match=r"the middle right board \(3,6 to 5,8\)"):
        position.play((0, 0))
    with pytest.raises(IllegalMoveError, match=r"the bottom left board \(6,0 to 8,2\)"):
        after("2,0", "ultimate").play((0, 0))
    for suffix in ["", ":board=0,0"]:
        with pytest.raises(NotationError, match="name the open board"):
            parse_position(str(position).split(":")[0] + suffix, "ultimate")
    assert (
        "a9 is outside the middle right board"
        in run("--rules", "ultimate", stdin="4,5\n0,0\n").stdout
    )


def test_the_picture_shows_open_and_won_boards():
    lines = draw(after("0,1 0,3 0,2 0,6 0,0 4,4", "ultimate")).splitlines()
    assert [line[-5:] for line in lines[2:5]] == ["X - -", "- * -", "- - -"]


def test_codingame_bot_recognises_ultimate():
    legal = [f"{r} {c}\n" for r in (3, 4, 5) for c in (6, 7, 8)]
    done = run("bot", "--protocol", "codingame", stdin="4 5\n9\n" + "".join(legal))
    assert done.returncode == 0 and done.stdout.replace("\r", "") in legal
