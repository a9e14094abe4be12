"""An outside engine that speaks the Gomocup protocol. Its x,y is column,row."""

from __future__ import annotations

import re
import time
from itertools import zip_longest

from ...game.history import Game
from ...rules.errors import NotationError
from ...rules.position import Move
from ...rules.variant import Property, Rules
from ...system.programs import MOST_MEMORY
from ...system.scratch import Home
from ...system.text import quoted
from .bot import BotError
from .program import ProgramBot

CHATTER = ("MESSAGE", "DEBUG")
PAUSE = 0.02  # seconds after an engine's move, since Rapfi drops a command that comes sooner
MATCH_TIME = 2_000_000_000  # milliseconds: no limit, as only each move is timed


def rule_of(rules: Rules) -> str:
    """The protocol's number for the rules."""
    if rules.has(Property.STARTER_FOULS):
        return "4"
    return "1" if rules.has(Property.EXACT_LINE_WINS) else "0"


def check_rules(rules: Rules) -> None:
    """The protocol sends stones and nothing else."""
    bars_cells = rules.bars_cells and not rules.has(Property.STARTER_FOULS)
    if rules.state_key or bars_cells or not rules.has(Property.MARKS_STAY):
        raise NotationError(f"the Gomocup protocol cannot play {rules.name}")
    if not rules.flat:
        raise NotationError(f"the Gomocup protocol cannot tell the lines of {rules.name}")


class GomocupBot(ProgramBot):
    def __init__(self, command: str, timeout: float, home: Home | None, seconds: float) -> None:
        super().__init__(command, timeout, home)
        self.seconds, self.listens_from = seconds, 0.0

    def answer(self, game: Game) -> Move:
        time.sleep(max(self.listens_from - time.monotonic(), 0))
        if game.last and self.follows(game):
            question = [f"TURN {game.last.col},{game.last.row}"]
        else:
            self._new_game(game.start.rules)
            question = ["BOARD", *_stones(game), "DONE"] if game.position.played else ["BEGIN"]
        self.child.send(f"INFO time_left {MATCH_TIME}", *question)
        line = self._reply()
        if line.upper().startswith("SUGGEST"):  # it waits to be told to make the move
            self.child.send(f"PLAY {line[len('SUGGEST') :].strip()}")
            line = self._reply()
        if not game.start.rules.small:  # on a small board, it would slow an audit
            self.listens_from = time.monotonic() + PAUSE
        if not (match := re.fullmatch(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})", line)):
            raise BotError(f"answered {quoted(line)}, which is not 'x,y'")
        return Move(int(match[2]), int(match[1]))

    def _new_game(self, rules: Rules) -> None:
        if self.expected:
            self.child.send("RESTART")
            if self._reply().upper() == "OK":
                return
            self.close()  # RESTART is optional
        square = rules.rows == rules.columns
        self.child.send(
            f"START {rules.rows}" if square else f"RECTSTART {rules.columns},{rules.rows}"
        )
        if (line := self._reply()).upper() != "OK":
            raise BotError(f"refused the {rules.rows}x{rules.columns} board: {quoted(line)}")
        self.child.send(
            f"INFO timeout_turn {self.seconds * 1000:.0f}",
            f"INFO timeout_match {MATCH_TIME}",
            f"INFO max_memory {MOST_MEMORY // 2}",  # some fill it all with their table alone
            f"INFO rule {rule_of(rules)}",
        )

    def _reply(self) -> str:
        while (line := self.child.receive()).upper().startswith(CHATTER):
            pass
        return line


def _stones(game: Game) -> list[str]:
    """In the order of play, since some engines ignore whose a stone is."""
    start, position = game.start, game.position
    sides = (start.rules.cells_in(start.marks(mark)) for mark in (start.first, start.first.other))
    placed = [cell for pair in zip_longest(*sides) for cell in pair if cell] + game.moves
    return [f"{c.col},{c.row},{1 if position[c] is position.turn else 2}" for c in placed]
