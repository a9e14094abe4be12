"""Tic-tac-toe: exact rules, a solver and an opponent.

>>> from tictactoe import solve, start
>>> position = start().play((1, 1)).play((0, 1))
>>> print(position, position.turn, solve(position).value)
-O-/-X-/--- X 1
"""

from typing import TYPE_CHECKING

from .classic import TicTacToe
from .game.history import Game
from .notation.cells import parse_move
from .notation.picture import picture
from .rules.errors import IllegalMoveError, NotationError, SearchLimitError, TicTacToeError
from .rules.names import start
from .rules.position import Mark, Move, Position
from .system.lazy import loader

__version__ = "1.2.0"
__all__ = [
    "Game",
    "IllegalMoveError",
    "Mark",
    "Move",
    "NotationError",
    "Player",
    "Position",
    "SearchLimitError",
    "TicTacToe",
    "TicTacToeError",
    "Verdict",
    "analyse",
    "computer",
    "custom_rules",
    "hint",
    "parse_move",
    "parse_position",
    "picture",
    "read_game",
    "review",
    "solve",
    "start",
]

if TYPE_CHECKING:
    from .coach.hints import hint
    from .coach.review import review
    from .engine.levels import Player, computer
    from .engine.solver import analyse, solve
    from .engine.verdict import Verdict
    from .game.formats import read_game
    from .notation.boards import parse_position
    from .rules.custom import custom_rules
else:
    # The engine and the readers are loaded on first use: the plain game does without them.
    __getattr__ = loader(
        __name__,
        hint=".coach.hints",
        review=".coach.review",
        Player=".engine.levels",
        computer=".engine.levels",
        analyse=".engine.solver",
        solve=".engine.solver",
        Verdict=".engine.verdict",
        read_game=".game.formats",
        parse_position=".notation.boards",
        custom_rules=".rules.custom",
    )

    def __dir__() -> list[str]:
        return __all__
