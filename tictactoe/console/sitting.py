"""A game at one keyboard, be it by lines or on the full screen."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..game.history import ForfeitError, Game
from ..game.result import DECISION, FORFEIT, REPETITION, TIME
from ..notation.cells import Cells
from ..notation.voice import Voice
from ..rules.errors import IllegalMoveError, TicTacToeError
from ..rules.phrases import Phrase, joined
from ..rules.position import Mark, Move
from ..system.text import harmless
from .saving import SaveFile
from .screen import sign


class Setup(NamedTuple):
    """`computers` move for their marks, and people for the rest. `seconds` is for the coach."""

    cells: Cells
    computers: Mapping[Mark, Callable[[Game], Move]] = {}
    seconds: float = 1.0
    no_undo: str | None = None  # why a bot cannot go back, if it cannot


Reporter = Callable[[str, Game, Setup], None]  # prints a game's "values" or its "review"


class Sitting:
    """The game, and the file that follows it. Call `save` after each change."""

    def __init__(self, setup: Setup, game: Game, file: SaveFile | None) -> None:
        self.cells, self.computers, self.seconds, self._no_undo = setup
        self.game, self.file, self.save_error = game, file, ""
        self.wants_rematch = False
        self.voice = Voice(self.cells, game.names)

    def computer_moves(self, player: Callable[[Game], Move]) -> Move:
        try:
            return self.game.take_turn(player)
        except ForfeitError as error:
            self.save()
            loser, position = self.game.name(self.game.position.turn), self.game.position
            words = Phrase("{} forfeits: on {} it {}", loser, position, error.words)
            raise ForfeitError(self.voice(words)) from None

    def take_back(self) -> str | None:
        """Returns why not, if it cannot."""
        try:
            if self._no_undo:
                raise IllegalMoveError(self._no_undo)
            self.game.take_back()
        except IllegalMoveError as error:
            return f"Cannot undo: {error}."
        return None

    def put_back(self) -> str | None:
        """Redo, up to a person's turn. Returns why not, if it cannot."""
        try:
            self.game.redo()
        except IllegalMoveError as error:
            return f"Cannot redo: {error}."
        if self.game.computer_to_move:
            with suppress(IllegalMoveError):
                self.game.redo()
        return None

    def restart(self) -> None:
        self.game, self.file = self.game.restarted(), self.file and self.file.next_in_series()

    def save(self) -> None:
        """If it fails, `save_error` says why, and the game goes on."""
        self.save_error, self.game.cells = "", self.cells.chosen
        try:
            if self.file:
                self.file.keep(self.game)
        except TicTacToeError as error:
            self.save_error = f"Not saved: {harmless(str(error), 500)}."

    def file_named(self, text: str) -> SaveFile:
        """The present file, if the text is its name or is empty."""
        path = os.path.expanduser(text.strip().strip("\"'"))
        return self.file if self.file and path in ("", self.file.path) else SaveFile(path)

    def save_to(self, file: SaveFile) -> str:
        """Says that it did. If it fails, it says nothing, and the old file stays in use."""
        old, self.file = self.file, file
        self.save()
        if self.save_error:
            self.file = old
            return ""
        return f"Saved to {harmless(file.path)}, and every move from now on will be too."

    def player(self, mark: Mark) -> str:
        """A name, with its sign unless the name shows that."""
        name, shown = self.game.name(mark), sign(mark, self.cells.rules)
        return name if name == f"Player {shown}" else f"{name} ({shown})"

    def last_move(self, opening: str) -> str:
        """A sentence that ends with whatever else the move did."""
        effect = self.game.effect
        return self.voice(
            Phrase("{}.", joined(", which ", [opening, effect]) if effect else opening)
        )

    def situation(self) -> str:
        words = not self.game.result and self.cells.rules.situation(self.game.position)
        return self.voice(Phrase("{}.", words)) if words else ""

    def announcement(self) -> str:
        game = self.game
        assert game.result
        winner, _, reason = game.result
        if not winner:
            repeated = "The same position has come up three times. " if reason == REPETITION else ""
            return f"{repeated}We have a draw!"
        verb = {FORFEIT: "forfeits", TIME: "loses on time"}.get(reason or "", "resigns")
        conceded = f"{game.name(winner.other)} {verb}. " if reason not in (None, DECISION) else ""
        return f"{conceded}{game.name(winner)} wins the game!"
