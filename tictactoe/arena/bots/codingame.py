"""Both ends of CodinGame's protocol."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from random import Random

from ...engine.levels import Player
from ...game.history import Game
from ...notation.moves import parse_number, parse_pair
from ...rules.errors import NotationError
from ...rules.names import start
from ...rules.position import Move
from ...rules.variant import Rules
from ...system.scratch import Home
from ...system.text import quoted
from .bot import BotError
from .program import ProgramBot


class CodinGameBot(ProgramBot):
    cannot_jump = "CodinGame's protocol cannot load a position"

    def __init__(self, command: str, timeout: float, home: Home | None, seed: int | None) -> None:
        super().__init__(command, timeout, home)
        self.rng = Random(seed)

    def answer(self, game: Game) -> Move:
        if not self.follows(game):
            self.close()  # one process a game
        legal = game.position.legal_moves
        last, *listed = (
            f"{row} {col}"
            for row, col in [game.last or (-1, -1), *self.rng.sample(legal, len(legal))]
        )
        self.child.send(last, str(len(listed)), *listed)
        line = self.child.receive()
        try:
            row, col = map(int, line.split()[:2])
        except ValueError:
            raise BotError(f"answered {quoted(line)}, which is not 'row col'") from None
        return Move(row, col)


def serve(player: Player, rules: Rules | None, lines: Iterator[str]) -> Iterator[str]:
    """Our replies to a runner's lines."""
    # The protocol does not name the game, so keep each one that fits what has been said.
    positions = [start(name) for name in ([rules] if rules else ["3x3", "ultimate-count"])]
    for line in lines:
        if line.split() != ["-1", "-1"]:
            move = parse_pair(line)
            positions = [each.play(move) for each in positions if move in each.legal_moves]
        if not (count := parse_number(next(lines, ""))):
            raise NotationError("expected the number of legal moves")
        listed = set(map(parse_pair, islice(lines, count)))
        positions = [each for each in positions if set(each.legal_moves) == listed]
        if not positions:
            raise NotationError("the legal moves do not fit this game: check --rules")
        move = player(positions[0])
        positions = [each.play(move) for each in positions]
        yield f"{move.row} {move.col}"
