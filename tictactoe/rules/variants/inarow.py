"""K or more in a row. Plain tic-tac-toe is the 3x3 case."""

from ..variant import Rules


class InARow(Rules):
    games = {"3x3": (3, 3, 3), "gomoku": (15, 15, 5)}
    suffix = ""
    summary = "Take turns to mark a free cell. {k} in a row, across, down or diagonally, wins."
