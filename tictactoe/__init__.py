"""Tic-tac-toe: exact rules, a solver and an opponent.

>>> position = start().play((1, 1)).play((0, 0))
>>> print(position, position.turn)
O--/-X-/--- X
"""

from .classic import TicTacToe
from .rules.errors import IllegalMoveError, NotationError, TicTacToeError
from .rules.names import start
from .rules.position import Mark, Move, Position

__version__ = "0.1.0"
__all__ = [
    "IllegalMoveError",
    "Mark",
    "Move",
    "NotationError",
    "Position",
    "TicTacToe",
    "TicTacToeError",
    "start",
]
