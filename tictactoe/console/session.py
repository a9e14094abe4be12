"""The loop of the console game: show the board, take a turn, announce the result."""

from __future__ import annotations

import sys

from ..game.history import Game
from ..rules.errors import TicTacToeError
from ..rules.notation import parse_move, parse_number, tidy
from .keyboard import Keyboard
from .screen import show

HELP = """\
Type a cell as row,column, counted from 0 at the top left: 0,2 is in the top row.
  help       show this
  quit       leave the game"""


class QuitError(Exception):
    """A person asked to leave."""


class Session:
    def __init__(self) -> None:
        self.keyboard = Keyboard()
        if self.keyboard.at_terminal:
            print("Type a cell such as 1,1, or help.", file=sys.stderr)

    def play(self, game: Game) -> None:
        """Play to the end. Raises QuitError or EOFError if a person leaves before it."""
        while not (outcome := game.position.outcome):
            show(game.position, game.last)
            self._person_turn(game)
        show(game.position, game.last)
        if outcome.winner:
            name = game.seats[outcome.winner].name or f"Player {outcome.winner.lower()}"
            print(f"{name} wins the game!")
        else:
            print("We have a draw!")

    def _person_turn(self, game: Game) -> None:
        position = game.position
        line = self.keyboard.ask(
            f"{game.seats[position.turn].name or 'Player'} ' {position.turn.lower()} ' "
            "input the coordinate where you want to place your mark: "
        )
        text, row = line, parse_number(line)
        if row is not None and row < position.rules.rows:
            line = self.keyboard.ask(f"Column for row {row}: ")
            text = f"{row},{line}"
        if self._obey(line, game):
            return
        try:
            move = position.rules.cell(parse_move(text))
        except TicTacToeError:
            print("Please enter a valid coordinate")
            return
        if position[move]:
            print("That cell has already been taken, please choose another cell")
        else:
            game.play(move)

    def _obey(self, line: str, game: Game) -> bool:
        """Carry out the line if it is a command."""
        match tidy(line).lower().split():
            case ["help" | "?"]:
                print(HELP)
            case ["quit" | "exit"]:
                raise QuitError
            case _:
                return False
        return True
