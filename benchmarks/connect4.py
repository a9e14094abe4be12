"""Connect Four against bitbully: the solver's speed, the opening book, and perfect play."""

from collections.abc import Iterator
from random import Random
from time import process_time
from unittest.mock import patch

from bitbully import BitBully, Board

from tictactoe import Position, computer, solve, start
from tictactoe.engine.proof import book

from .timing import ROOT, run_python

# The marks on the board, and how many positions for each number of them.
GROUPS = [
    (range(4, 10), 4),
    (range(10, 15), 20),
    (range(15, 20), 20),
    (range(20, 25), 20),
    (range(25, 29), 20),
]
QUICK = 8  # plies: a position that is decided so soon is left out
GAMES = 100


def samples(marks: int, count: int, referee: BitBully) -> Iterator[tuple[Position, Board]]:
    """Positions from random play, for us and for the peer."""
    rng, found = Random(marks), 0
    while found < count:
        position, board = start("connect4"), Board()
        while position.played < marks and not position.outcome:
            move = rng.choice(position.legal_moves)
            position = position.play(move)
            board.play(move.col)
        if not position.outcome:
            score = referee.mtdf(board)
            if not score or referee.score_to_moves_left(score, board) > QUICK:
                found += 1
                yield position, board


def times(position: Position, board: Board, peer: BitBully) -> list[float]:
    """Our seconds, then those of each of the peer's two drivers. Every table starts empty."""
    began = process_time()
    verdict = solve(position)
    seconds = [process_time() - began]
    for driver in peer.mtdf, peer.null_window:
        peer.reset_transposition_table()
        began = process_time()
        score = driver(board)
        seconds.append(process_time() - began)
        assert verdict.value == sign(score), position
        assert verdict.plies == (peer.score_to_moves_left(score, board) if score else None)
    return seconds


def sign(score: int) -> int:
    return (score > 0) - (score < 0)


@patch.object(book, "MOST_MARKS", -1)  # neither side has a book
def race(referee: BitBully) -> None:
    peer = BitBully(opening_book=None)
    solve(start("4x4k4-gravity"))  # loads the engine
    print("| Marks | Positions | Ours | `mtdf` | `null_window` | Ratio |\n" + "|---" * 6 + "|")
    for group, count in GROUPS:
        rows = [times(*each, peer) for marks in group for each in samples(marks, count, referee)]
        means = [1000 * sum(column) / len(rows) for column in zip(*rows, strict=True)]
        cells = " | ".join(f"{mean:.2f} ms" for mean in means)
        ratio = means[0] / min(means[1:])
        print(f"| {group[0]} to {group[-1]} | {len(rows)} | {cells} | {ratio:.2f} |", flush=True)


def check_book(referee: BitBully) -> None:
    """Every entry's value, move and distance. Each is a move or two after another entry."""
    layer, before, checked = {start("connect4"): ""}, set[Position](), 0
    while layer:
        known = {position: verdict for position in layer if (verdict := book.look_up(position))}
        for position, verdict in known.items():
            board = Board(layer[position])
            score = referee.mtdf(board)
            assert verdict.move and verdict.value == sign(score), position
            assert sign(referee.score_move(board, verdict.move.col)) == verdict.value, position
            assert verdict.plies in (None, referee.score_to_moves_left(score, board)), position
        checked += len(known)
        onward = [position for position in layer if position in known or position in before]
        before = {position.play(verdict.move or ()) for position, verdict in known.items()}
        layer = {
            position.play(move): f"{layer[position]}{move.col}"
            for position in onward
            for move in position.legal_moves
        }
    print(f"The book agrees with bitbully's in {checked:,} positions", flush=True)


def play(referee: BitBully) -> None:
    wins = 0
    for seed in range(GAMES):
        position, board, rng, best = start("connect4"), Board(), Random(seed), computer(seed=seed)
        while not position.outcome:
            if position.turn == "X":
                col = best(position).col
            else:
                scores = referee.score_all_moves(board)
                col = rng.choice([col for col in scores if scores[col] == max(scores.values())])
            position = position.play(position.rules.move_for(position, col))
            board.play(col)
        wins += position.outcome.winner == "X"
    print(f"best, as X, won {wins} of {GAMES} games")


def compare() -> None:
    referee = BitBully()  # with its book
    race(referee)
    check_book(referee)
    play(referee)


def main() -> None:
    # The checkout goes last on the path, so that the installed package is the one timed.
    code = f"import sys; sys.path.append({str(ROOT)!r}); import {__name__} as m; m.compare()"
    print(run_python("compiled", "-c", code), end="")
