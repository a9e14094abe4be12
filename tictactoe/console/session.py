"""The console game: show the board, take a turn, and at the end announce the result."""

from __future__ import annotations

import sys

from ..game.history import Game
from ..notation.cells import has_boxes
from ..notation.moves import tidy
from ..rules.errors import TicTacToeError
from ..rules.phrases import Phrase
from ..rules.position import TAKEN, Mark, Move, Position
from ..system.text import harmless
from .keyboard import Keyboard
from .saving import SaveFile
from .screen import introduce, say, show
from .sitting import Reporter, Setup, Sitting

HELP = """\
  hint       suggest a move, and say why
  values     show what the moves are worth
  moves      list the moves so far
  review     go through them, and point out the mistakes
  undo       go back to your last turn
  redo       put back what undo took
  resign     give up this game
  new        start again
  save FILE  keep the game in a file; go on later with --resume FILE
  help       show this
  quit       leave the game"""


class QuitError(Exception):
    """A person asked to leave."""


class Session:
    def __init__(self, setup: Setup, report: Reporter) -> None:
        self._setup, self._cells, self._keyboard = setup, setup.cells, Keyboard()
        self._report = report
        # A board whose cells show their own names has the classic prompt and its fixed words.
        self._classic = has_boxes(self._cells.rules) and not self._cells.by_column
        self._understood = False  # whether a person has yet typed a cell as we name them
        introduce(setup.cells.rules)
        if self._keyboard.at_terminal and len(setup.computers) < len(Mark):
            kind, example = self._cells.example
            print(f"Type a {kind} such as {example}, or help.", file=sys.stderr)

    def play(self, game: Game, file: SaveFile | None = None) -> Sitting:
        """Play to the end. Raises QuitError or EOFError if a person leaves."""
        self._sitting = sitting = Sitting(self._setup, game, file)
        self._shown: Position | None = None
        self._autosave()
        while not (game := sitting.game).result:
            if game.position != self._shown:
                self._show(game)
            if game.position.turn in sitting.computers:
                self._computers_turn(game)
            else:
                self._persons_turn(game)
        self._show(game)
        say(sitting.announcement())
        return sitting

    def _show(self, game: Game) -> None:
        show(game.position, game.last, convention=self._cells.convention)
        self._shown = game.position
        if not game.computer_to_move and (situation := self._sitting.situation()):
            say(situation)

    def _say(self, words: str) -> None:
        say(self._sitting.voice(words))

    def _computers_turn(self, game: Game) -> None:
        turn = game.position.turn
        sys.stdout.flush()
        self._tell(self._sitting.computer_moves(self._sitting.computers[turn]), "The computer")
        self._autosave()

    def _tell(self, move: Move, unnamed: str) -> None:
        game, cells = self._sitting.game, self._cells
        mover = game.position.turn.other
        deed = f"places {mover.lower()} at {cells.spelt(move)}"
        deed = deed if self._classic else f"plays {cells.said(move)}"
        say(self._sitting.last_move(f"{game.seats[mover].name or unnamed} {deed}"))

    def _persons_turn(self, game: Game) -> None:
        text = line = self._keyboard.ask(self._prompt(game))
        if (row := self._cells.lone_row(line)) is not None:
            counted = "" if self._cells.convention == "rowcol" else ", both from 0 at the top left"
            line = self._keyboard.ask(f"Column for row {row}{counted}: ")
            text = f"{row},{line}"
        if self._classic or not line.strip():
            self._shown = None
        if self._obey(line, game):
            return
        try:
            move = self._cells.parse(text, game.position)
        except TicTacToeError:
            if self._classic or line.strip():
                wanted = "valid coordinate" if self._classic else self._cells.wanted(game.position)
                print(f"Please enter a {wanted}")
            if not self._understood and (advice := self._cells.advice(line)):
                self._say(Phrase("({})", advice))
            return
        self._understood = True
        self._play(game, move, text)

    def _prompt(self, game: Game) -> str:
        turn = game.position.turn
        if self._classic:
            return (
                f"{game.seats[turn].name or 'Player'} ' {turn.lower()} ' "
                "input the coordinate where you want to place your mark: "
            )
        return f"{self._sitting.player(turn)}, choose a {self._cells.wanted(game.position)}: "

    def _play(self, game: Game, move: Move, text: str) -> None:
        position = game.position
        if move in position.legal_moves:
            game.play(move)
            if reading := self._cells.reading(text, move):
                say(f"({reading})")
            if game.effect:
                self._tell(move, game.name(position.turn))
            self._autosave()
        elif (
            refusal := position.rules.refusal(position, move)
        ).template == TAKEN and self._classic:
            print("That cell has already been taken, please choose another cell")
        else:
            self._say(Phrase("Please choose again: {}", refusal))

    def _obey(self, line: str, game: Game) -> bool:
        """Carry out the line if it is a command."""
        match tidy(line).lower().split():
            case ["help" | "?"]:
                say(game.start.rules.summary)
                if self._cells.by_column:
                    say(f"Type a {self._cells.wanted(game.position)}.")
                else:
                    say(f"Type a cell as {self._cells.description}.")
                print(HELP if self._classic else f"{HELP}\nAn empty line shows the board again.")
            case ["quit" | "exit"]:
                raise QuitError
            case ["new"]:
                self._sitting.restart()
                self._shown = None
                self._autosave()
            case ["hint"]:
                from ..coach.hints import hint, summed_up  # it loads the engine
                from ..coach.sides import coach_voice

                found = hint(game.position, seconds=self._sitting.seconds)
                say(coach_voice(game, self._cells)(summed_up(found)))
            case ["resign"]:
                game.resign(game.position.turn)
                self._autosave()
            case ["undo" | "redo" as way]:
                sitting = self._sitting
                if refusal := sitting.take_back() if way == "undo" else sitting.put_back():
                    say(refusal)
                self._autosave()
            case ["moves" | "review"] if not game.moves:
                print("No move has been played yet.")
            case ["moves"]:
                names = (self._cells.typed(move)[1] for move in game.moves)
                say("  ".join(f"{at}.\xa0{name}" for at, name in enumerate(names, 1)))
            case ["values" | "review" as report]:
                self._report(report, game, self._setup)
                # The values come on the present board, but a review draws earlier ones.
                self._shown = game.position if report == "values" else None
            case ["save", *_]:
                self._save_as(self._sitting.file_named("".join(line.split(maxsplit=1)[1:])))
            case _:
                return False
        return True

    def _save_as(self, file: SaveFile) -> None:
        if not file.path:
            print("Name the file, as in: save game.txt")
            return
        if not file.is_ours(self._sitting.game):
            question = f"{harmless(file.path)} holds something else. Overwrite it? (y/n) "
            if self._keyboard.ask(question).strip().lower() not in ("y", "yes"):
                print("Not saved.")
                return
            file = SaveFile(file.path, overwrite=True)
        if saved := self._sitting.save_to(file):
            print(saved)
        self._warn_if_unsaved()

    def _autosave(self) -> None:
        self._sitting.save()
        self._warn_if_unsaved()

    def _warn_if_unsaved(self) -> None:
        if self._sitting.save_error:
            print(f"{self._sitting.save_error} Try: save FILE", file=sys.stderr)
