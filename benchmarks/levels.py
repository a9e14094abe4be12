"""How the levels score against each other."""

from tictactoe import Player, Position, computer, start
from tictactoe.engine.levels import LEVELS

GAMES = 5000


def winner(position: Position, x: Player, o: Player) -> str | None:
    while not position.outcome:
        position = position.play((x if position.turn == "X" else o)(position))
    return position.outcome.winner


def main() -> None:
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
