"""Our computer as a Gomocup engine, which the protocol calls a brain. Its x,y is column,row."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile
from random import Random

from ... import __version__
from ...engine.budget import MEGABYTES, OVERHEAD, Budget
from ...engine.levels import Computer
from ...engine.openings import balanced_opening
from ...engine.questions import judge
from ...engine.solver import open_study
from ...game.writing import five_in_a_row
from ...notation.moves import parse_number, parse_pair
from ...rules.errors import NotationError, TicTacToeError
from ...rules.names import parse_rules
from ...rules.position import Mark, Move, Position
from ...rules.variant import Property, Rules
from ...system.text import quoted
from .gomocup import rule_of

TIME_SHARES = {"TIMEOUT_TURN": 0.9, "TIME_LEFT": 0.05}  # of each limit, for one move
SHORTEST_THOUGHT = 0.01  # seconds: enough to take a win, or to block one


def is_end(line: str) -> bool:
    return line.upper().split()[:1] == ["END"]


def serve(player: Computer, rules: Rules | None, lines: Iterator[str]) -> Iterator[str]:
    """Our replies to a runner's lines."""
    brain = _Brain(player, rules)
    for line in takewhile(lambda line: not is_end(line), lines):
        command, _, argument = " ".join(line.upper().split()).partition(" ")
        try:
            if reply := brain.obey(command, argument, lines):
                yield reply
        except TicTacToeError as error:
            yield f"ERROR {error}"


class _Brain:
    """Holds loose stones, not a Game: a runner may set up or take back any it likes."""

    def __init__(self, player: Computer, rules: Rules | None) -> None:
        self.player, self.wanted = player, rules
        self.rules: Rules | None = None
        self.rule: str | None = None  # as INFO gave it
        self.stones: dict[Move, Mark] = {}  # ours are X
        self.limits = {"TIMEOUT_TURN": player.seconds}  # for one move

    def obey(self, command: str, argument: str, lines: Iterator[str]) -> str | None:
        match command:
            case "ABOUT":
                return f'name="tictactoe", version="{__version__}"'
            case "INFO":
                self._note(*argument.partition(" ")[::2])
                return None
            case "START" if parse_number(argument) is not None:
                self._start(f"{argument},{argument}")
            case "START" | "RECTSTART":  # some managers send START 15 15
                self._start(argument)
            case "RESTART":
                self.stones = {}
            case "TAKEBACK":
                if not self.stones.pop(self._cell(argument), None):
                    raise NotationError(f"there is no stone at {argument}")
            case "BEGIN":
                return self._move({})
            case "TURN":
                return self._move(self._placed(self.stones, [f"{argument},2"]))
            case "BOARD":
                return self._move(self._placed({}, _until_done(lines)))
            case "YXBOARD":
                self.stones = self._placed({}, _until_done(lines))
                return None
            case "SWAP2BOARD":
                return self._swap2(_until_done(lines))
            case _:
                return f"UNKNOWN command {quoted(command)}"
        return "OK"

    def _note(self, key: str, value: str) -> None:
        if key == "RULE":
            self.rule = value
        elif key in TIME_SHARES and re.fullmatch(r"-?\d{1,20}", value):
            self.limits[key] = int(value) / 1000 * TIME_SHARES[key]
        elif key == "MAX_MEMORY" and re.fullmatch(r"\d{1,20}", value):
            self.player.megabytes = min(int(value) >> 20, MEGABYTES) if int(value) else MEGABYTES

    def _start(self, size: str) -> None:
        try:
            columns, rows = parse_pair(size)
        except NotationError:
            raise NotationError(f"{quoted(size)} is not a board's size") from None
        rules = self.wanted or parse_rules(f"{rows}x{columns}")
        if (rules.rows, rules.columns) != (rows, columns):
            raise NotationError(f"this bot was started for {rules.name}")
        self.rules, self.stones = rules, {}
        # Only START is not timed, so the engine is loaded here, by a move that is thrown away.
        Computer(self.player.level, Random(0), SHORTEST_THOUGHT)(rules.position(0, 0, Mark.X))

    def _board(self) -> Rules:
        if not self.rules:
            raise NotationError("START must come first")
        return self.rules

    def _game(self) -> Rules:
        """The board, under the rule that INFO gave before or after START."""
        rules = self._board()
        if self.rule not in (None, "0", "1", "4"):
            raise NotationError(f"rule {quoted(self.rule)} is not played, only 0, 1 and 4")
        if self.rule in (None, rule_of(rules)):
            return rules
        if self.wanted:
            raise NotationError(f"this bot was started for {rules.name}, not for rule {self.rule}")
        if self.rule == "1":
            return parse_rules(f"{rules.rows}x{rules.columns}-exact")
        if not (renju := five_in_a_row((rules.rows, rules.columns), "renju")):
            raise NotationError("rule 4 is played only on 15x15")
        return renju

    def _cell(self, text: str) -> Move:
        return self._board().cell(parse_pair(text)[::-1])

    def _placed(self, stones: dict[Move, Mark], added: list[str]) -> dict[Move, Mark]:
        stones = dict(stones)
        for line in added:
            text, _, owner = line.rpartition(",")
            if (cell := self._cell(text)) in stones or owner.strip() not in ("1", "2"):
                raise NotationError(f"cannot place the stone {quoted(line)}")
            stones[cell] = Mark.X if owner.strip() == "1" else Mark.O
        return stones

    def _position(self, stones: dict[Move, Mark]) -> Position:
        """A limit that INFO set and we cannot meet is refused here: INFO itself gets no reply."""
        rules = self._game()
        if self.player.megabytes < OVERHEAD:
            raise NotationError(f"max_memory is too small: this bot needs {OVERHEAD} MB")
        x, o = (sum(1 << rules.number(c) for c in stones if stones[c] is mark) for mark in Mark)
        if rules.bars_cells and o.bit_count() - x.bit_count() not in (0, 1):
            raise NotationError("the stones were not played in turn, so who started is not known")
        return rules.reached(x, o, Mark.X, None)

    def _seconds(self, share: float) -> float:
        return max(min(self.limits.values()), SHORTEST_THOUGHT) * share

    def _move(self, stones: dict[Move, Mark], share: float = 1) -> str:
        self.player.seconds = self._seconds(share)
        move = self.player(self._position(stones))
        self.stones = {**stones, move: Mark.X}
        return _written(move)

    def _value(self, stones: dict[Move, Mark], share: float) -> float:
        position, player = self._position(stones), self.player
        budget = Budget(self._seconds(share), player.megabytes)
        return judge(open_study(position, budget, player.rng), position).value

    def _swap2(self, lines: list[str]) -> str:
        """Offer three stones, or choose a side. After three or five, the second player moves."""
        if not lines:
            return " ".join(map(_written, self._even_opening()))
        if len(lines) not in (3, 5):
            raise NotationError(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(lines)}")
        owned = [f"{line},{owner}" for line, owner in zip(lines, "21212", strict=False)]
        stones = self._placed({}, owned)
        if self._value(stones, 0.5) >= 0:
            return self._move(stones, 0.5)
        self.stones = {cell: mark.other for cell, mark in stones.items()}
        return "SWAP"

    def _even_opening(self) -> dict[Move, Mark]:
        """The opponent takes the better side, so offer the opening where that matters least."""
        rules = self._game()
        if not rules.has(Property.FREE_PLACEMENT) or len(rules.cells) < 6:
            raise NotationError(f"swap2 cannot open a game of {rules.name}")
        empty, player = self._position({}), self.player
        moves = balanced_opening(empty, 3, self._seconds(0.7), player.rng, player.megabytes)
        if len(moves) < 3:
            raise NotationError(f"swap2 cannot open a game of {rules.name}")
        return dict(zip(moves, [Mark.O, Mark.X, Mark.O], strict=True))


def _until_done(lines: Iterator[str]) -> list[str]:
    return list(takewhile(lambda line: line.upper() != "DONE", lines))


def _written(move: Move) -> str:
    return f"{move.col},{move.row}"
