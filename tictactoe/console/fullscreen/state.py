"""All that the screen shows, and what a person can do to it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from math import dist
from typing import NamedTuple

from ...coach.hints import Suggestion, hint, row_by_row, summed_up
from ...coach.sides import coach_voice
from ...engine.verdict import Opinion
from ...game.history import Game
from ...rules.errors import IllegalMoveError, TicTacToeError
from ...rules.position import Move
from ...system.text import harmless
from ..saving import SaveFile
from ..sitting import Setup, Sitting
from .thinker import Thinker

USUAL_FILE = "game.txt"


class Question(NamedTuple):
    text: str
    if_yes: Callable[[], None]


class Entry(NamedTuple):
    """A line that is being typed."""

    label: str
    text: str
    on_enter: Callable[[str], None]


class State(Sitting):
    def __init__(
        self,
        setup: Setup,
        game: Game,
        file: SaveFile | None,
        opponent: Thinker,
        coach: Thinker,
        leave: Callable[[], None],
    ) -> None:
        super().__init__(setup, game, file)
        self.rules = game.start.rules
        self._opponent, self.coach, self._leave = opponent, coach, leave
        self.cursor = Move(self.rules.rows // 2, self.rules.columns // 2)
        self.message = ""
        self.question: Question | None = None
        self.entry: Entry | None = None
        self.last_key = ""
        self.help_line: int | None = None  # the top line of the help, while that is open
        self.wants_values = self.wants_review = self.has_quit = False
        self.values: Mapping[Move, Opinion] = {}

    @property
    def persons_turn(self) -> bool:
        return not self.game.result and self.game.position.turn not in self.computers

    def begin_turn(self) -> None:
        """Follows every change to the game."""
        self._opponent.forget()
        self.coach.forget()
        self.message, self.values = "", {}
        if self.game.result:
            self.question = self.entry = None
        self.save()
        self._aim()
        if self.persons_turn:
            self._ask_for_values()
        elif not self.game.result:
            computer = self.computers[self.game.position.turn]
            self._opponent.start("move", partial(computer, self.game.copy()), self._take_move)

    # What the keys do.

    def step(self, down: int, right: int) -> None:
        cell = Move(self.cursor.row + down, self.cursor.col + right)
        if cell in self.rules.cells:
            # Under gravity, up and down only look around: a tall board may need scrolling.
            self.cursor = cell if down else self._target(cell)

    def choose(self, cell: Move | None = None) -> None:
        self.cursor = move = self._target(cell or self.cursor)
        if not self.persons_turn:
            return
        try:
            self.game.play(move)
        except IllegalMoveError as error:
            self.message = f"Cannot play there: {self.voice(error.words)}."
        else:
            self.begin_turn()

    def enter(self) -> None:
        if self.game.result:
            self._leave()
        else:
            self.choose()

    def names_cell(self, text: str) -> Move | None:
        try:
            return self.cells.parse(text, self.game.position)
        except TicTacToeError:
            return None

    def type_move(self, text: str) -> None:
        """Where every move has a name of one character, its key plays it at once."""
        if self.game.result:
            return
        names = {self.cells.typed(cell)[1] for cell in self.rules.cells}
        if max(map(len, names)) > 1:
            self.entry = Entry(
                f"Type a {self.cells.wanted(self.game.position)}", "", self._play_typed
            )
            self.retype(text)
        else:
            self._play_typed(text if text.lower() in names else "")

    def retype(self, text: str) -> None:
        assert self.entry
        self.entry = self.entry._replace(text=text)
        if self.entry.on_enter == self._play_typed:
            self.cursor = self.names_cell(text) or self.cursor

    def _play_typed(self, text: str) -> None:
        if cell := self.names_cell(text):
            self.choose(cell)
        else:
            self.message = f"Please type a {self.cells.wanted(self.game.position)}."

    def name_file(self) -> None:
        usual = harmless(self.file.path) if self.file else USUAL_FILE
        self.entry = Entry(f"Save as (Enter for {usual})", "", self._save_as)

    def _save_as(self, text: str) -> None:
        def save(file: SaveFile) -> None:
            self.message = self.save_to(file)

        file = self.file_named(text)
        file = file if file.path else SaveFile(USUAL_FILE)
        if file.is_ours(self.game):
            save(file)
        else:
            question = f"{harmless(file.path)} holds something else. Overwrite it?"
            self.question = Question(question, partial(save, SaveFile(file.path, overwrite=True)))

    def review(self) -> None:
        self.wants_review = True
        self._leave()

    def rematch(self) -> None:
        self.wants_rematch = True
        self._leave()

    def hint(self) -> None:
        if self.persons_turn:
            self._ask_coach("hint", partial(self._take_hint, self.cursor))

    def toggle_values(self) -> None:
        self.wants_values = not self.wants_values
        self._ask_for_values()

    def undo(self) -> None:
        if refusal := self.take_back():
            self.message = refusal
        else:
            self.begin_turn()

    def resign(self) -> None:
        turn = self.game.position.turn
        loser = turn.other if turn in self.computers else turn

        def concede() -> None:
            self.game.resign(loser)
            self.begin_turn()

        if not self.game.result and loser not in self.computers:
            self.question = Question(f"Resign for {self.game.name(loser)}?", concede)

    def new(self) -> None:
        def start_again() -> None:
            self.restart()
            self.begin_turn()

        if self.game.moves:
            self.question = Question("Drop this game and start again?", start_again)
        elif self.game.result:
            start_again()

    def help(self) -> None:
        self.help_line = 0

    def quit(self) -> None:
        def leave() -> None:
            self.has_quit = True
            self._leave()

        saved = self.file and not self.save_error
        if self.game.moves and not self.game.result and not saved:
            self.question = Question("Quit, and lose this game?", leave)
        else:
            leave()

    # Answers that took time.

    def _take_move(self, answer: Future[Move]) -> None:
        self.computer_moves(lambda _: answer.result())
        self.begin_turn()

    def _ask_coach(self, topic: str, then: Callable[[Future[list[Suggestion]]], None]) -> None:
        self.coach.start(topic, partial(hint, self.game.position, seconds=self.seconds), then)

    def _take_hint(self, asked_at: Move, answer: Future[list[Suggestion]]) -> None:
        if self.cursor == asked_at:  # else they may be about to play elsewhere
            self.cursor = answer.result()[0].move
        self.message = coach_voice(self.game, self.cells)(summed_up(answer.result()))

    def _ask_for_values(self) -> None:
        if self.wants_values and self.persons_turn and not self.values:
            self._ask_coach("values", self._take_values)

    def _take_values(self, answer: Future[list[Suggestion]]) -> None:
        self.values = row_by_row(answer.result())

    def _target(self, cell: Move) -> Move:
        """Where a mark aimed at the cell would land."""
        return self.rules.move_for(self.game.position, self.rules.action(cell))

    def _aim(self) -> None:
        """Take the cursor to the top of its column, or into the open board."""
        self.cursor = self._target(self.cursor)
        if self.rules.block and self.persons_turn:
            self.cursor = min(self.game.legal_moves, key=partial(dist, self.cursor))
