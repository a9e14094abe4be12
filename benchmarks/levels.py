"""How the levels score against each other, and against a novice."""

from random import Random

from tictactoe import Mark, Move, Player, Position, computer, start
from tictactoe.arena.matches.match import Result
from tictactoe.engine.levels import LEVELS

GAMES = 5000
LARGE_GAMES = 400
SEED = 9000  # tune on others
PAIRS = [("novice", "easy"), ("easy", "random"), ("medium", "easy"), ("hard", "medium")]


class Novice:
    """Takes a win, blocks a loss or an open three, and else plays at random beside a mark.

    In ultimate, the lines that it completes or blocks include those of a small board.
    """

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)

    def __call__(self, position: Position) -> Move:
        me, moves = position.turn, position.legal_moves
        lines = completing(position, me)
        marks = position.rules.cells_in(position.x | position.o)
        beside = {(row + r, col + c) for row, col in marks for r in (-1, 0, 1) for c in (-1, 0, 1)}
        return self.rng.choice(
            [move for move in lines if has_won(position.play(move), me)]
            or lines
            or completing(position, me.other)
            or open_threes(position, me.other)
            or [move for move in moves if move in beside]
            or moves
        )


def has_won(position: Position, mark: Mark) -> bool:
    return position.outcome is not None and position.outcome.winner == mark


def completing(position: Position, mark: Mark) -> list[Move]:
    """The legal moves that are all that one of the mark's lines lacks."""
    rules, others = position.rules, ~position.marks(mark)
    gaps = {window & others for window in rules.windows}
    return [move for move in position.legal_moves if 1 << rules.number(move) in gaps]


def open_threes(position: Position, mark: Mark) -> list[Move]:
    """The legal moves where the mark would be one short of a line, with both ends playable."""
    own, legal = set(position.rules.cells_in(position.marks(mark))), set(position.legal_moves)
    found = []
    for move in position.legal_moves if position.rules.k > 3 else ():
        for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
            length, ends = 1, 0
            for way in 1, -1:
                row, col = move.row + way * down, move.col + way * right
                while (row, col) in own:
                    row, col, length = row + way * down, col + way * right, length + 1
                ends += (row, col) in legal
            if (length, ends) == (position.rules.k - 1, 2):
                found.append(move)
    return found


def winner(position: Position, x: Player, o: Player) -> str | None:
    while not position.outcome:
        position = position.play((x if position.turn == "X" else o)(position))
    return position.outcome.winner


def small() -> None:
    print(f"3x3, {GAMES} games each: % won / drawn / lost by X (rows) against O (columns)")
    print("| X | " + " | ".join(LEVELS) + " |\n" + "|---" * (len(LEVELS) + 1) + "|")
    for row in LEVELS:
        cells = []
        for column in LEVELS:
            x, o = computer(row, seed=1), computer(column, seed=2)
            winners = [winner(start(), x, o) for _ in range(GAMES)]
            shares = (100 * winners.count(result) / GAMES for result in ("X", None, "O"))
            cells.append(" / ".join(f"{share:.0f}" for share in shares))
        print(f"| {row} | " + " | ".join(cells) + " |")


def contest(rules: str, first: str, second: str) -> str:
    a, b = (
        Novice(seed) if name == "novice" else computer(name, seed=seed, seconds=60)
        for seed, name in enumerate((first, second), SEED)
    )
    as_x = [winner(start(rules), a, b) for _ in range(LARGE_GAMES // 2)]
    as_o = [winner(start(rules), b, a) for _ in range(LARGE_GAMES // 2)]
    wins, draws = as_x.count("X") + as_o.count("O"), (as_x + as_o).count(None)
    result = Result([first, second], wins, draws, LARGE_GAMES - wins - draws)
    low, high = result.interval
    return f"{result.score:.0%} ({100 * low:.0f} to {100 * high:.0f}); {draws} drawn"


def large() -> None:
    print(f"{LARGE_GAMES} games each, half as X: the first's score, and its 95% interval")
    print("| Rules | " + " | ".join(map(" against ".join, PAIRS)) + " |")
    print("|---" * (len(PAIRS) + 1) + "|")
    for rules in "gomoku", "ultimate", "connect4", "4x4x4":
        cells = [contest(rules, *pair) for pair in PAIRS]
        print(f"| {rules} | " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    small()
    print()
    large()
