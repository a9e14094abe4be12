"""A game on the server: who holds each seat, what each may do, and the score."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from math import ceil

from starlette.exceptions import HTTPException

from ..engine.levels import LEVELS
from ..game.history import HUMAN, Game, Seat
from ..game.result import FORFEIT, TIME
from ..rules.position import Mark, Move, Position
from .clock import Clock
from .question import Questions, Reply

FRIEND, LOCAL = "friend", "local"
CLAIM_SECONDS = 120  # that the side to move must be gone before the other can claim the game
UNKNOWN = "unknown"  # as `counted`: version 1 of the database did not say who had won


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


@dataclass
class Table:
    """It reads no clock: everything happens at `now`, which `pass_time` moves on."""

    id: str
    opponent: str  # FRIEND, LOCAL or a level
    game: Game
    version: int = 0  # goes up whenever the position changes
    holders: dict[str, str] = field(default_factory=dict)  # a mark, and the digest of its token
    earlier: dict[str, int] = field(default_factory=lambda: {"X": 0, "O": 0, "draw": 0})
    counted: str | None = None  # this game's first result, if an undo put it among the `earlier`
    questions: Questions = field(default_factory=Questions)
    steady_since: int = 0  # the version after which there have been only moves
    clock: Clock | None = None
    now: float = 0

    def __post_init__(self) -> None:
        # Not stored, so the wait for a claim starts again when the server does.
        self.turn_began, self.seen = self.now, dict.fromkeys(Mark, self.now)

    @staticmethod
    def new(start: Position, opponent: str, mark: Mark, name: str, other_name: str) -> Table:
        other = Seat(opponent if opponent in LEVELS else HUMAN, other_name)
        game = Game(start).seated({mark: Seat(HUMAN, name), mark.other: other})
        return Table(secrets.token_urlsafe(16), opponent, game)

    def seat(self, *marks: Mark, token: str = "") -> str:
        """Give out the token for these seats. Only its digest is kept."""
        token = token or secrets.token_urlsafe(24)
        self.holders |= dict.fromkeys(marks, _digest(token))
        return token

    def marks_of(self, token: str) -> list[Mark]:
        digest = _digest(token)
        return [mark for mark in Mark if secrets.compare_digest(self.holders.get(mark, ""), digest)]

    @property
    def free_seat(self) -> Mark | None:
        free = (mark for mark in Mark if mark not in self.holders)
        return next(free, None) if self.opponent == FRIEND else None

    @property
    def score(self) -> dict[str, int]:
        score = self.earlier.copy()
        if self.game.result and not self.counted:
            score[self.game.result.winner or "draw"] += 1
        return score

    def join(self, name: str, token: str) -> str:
        """With a token of the joiner's own, asking twice is the same as asking once."""
        if token and self.marks_of(token):
            return token
        if not (mark := self.free_seat):
            raise HTTPException(409, "there is no free seat, but you can watch")
        self.game.seats[mark] = Seat(HUMAN, name or self.game.seats[mark].name)
        self.turn_began = self.now
        return self.seat(mark, token=token)

    def note_presence(self, marks: list[Mark]) -> None:
        self.seen |= dict.fromkeys(marks, self.now)

    def pass_time(self, now: float) -> bool:
        """Whether that ended the game."""
        self.now, clock = now, self.clock
        if not clock or not clock.running or clock.read(clock.running, now):
            return False
        self.game.concede(clock.running, TIME)
        self._changed()
        return True

    def expect(self, version: int) -> None:
        """Refuse what was meant for another position."""
        if version != self.version:
            result = f": {self.game.result}" if self.game.result else ""
            raise HTTPException(409, f"the game has moved on to version {self.version}{result}")

    def play(self, move: Move) -> None:
        self.game.play(move)
        self._changed(moved=True)

    def resign(self, marks: list[Mark], version: int) -> None:
        """A move that crosses a resignation does not stop it, if it is clear who gives up."""
        if self.free_seat:
            raise HTTPException(409, "nobody has joined yet: cancel the invitation instead")
        if version < self.version and self.game.result:
            raise HTTPException(409, f"the game had already ended: {self.game.result}")
        if version < self.steady_since:
            raise HTTPException(409, "an undo or a rematch came first, so nobody has resigned")
        if version > self.version or len(marks) > 1:
            self.expect(version)
        self.game.resign(marks[0] if len(marks) == 1 else self.game.position.turn)
        self._changed()

    def claim_in(self, online: Collection[Mark]) -> int | None:
        """The seconds until the side to move can be claimed against, if they stay away."""
        absent, timed = self.game.position.turn, self.clock and self.clock.running
        if not self._between_friends or self.game.result or timed or absent in online:
            return None
        return max(ceil(CLAIM_SECONDS - (self.now - max(self.turn_began, self.seen[absent]))), 0)

    def claim(self, by: Mark, online: Collection[Mark]) -> None:
        if not self._between_friends or self.game.position.turn is by:
            raise HTTPException(409, "a game can be claimed only when it is a friend's turn")
        if (wait := self.claim_in(online)) is None:
            only = "only a game in play, with no clock running and the friend away, can be claimed"
            raise HTTPException(409, only)
        if wait:
            raise HTTPException(409, f"you can claim it in {wait} s")
        self.game.concede(by.other, FORFEIT)
        self._changed()

    @property
    def can_undo(self) -> list[Mark]:
        game, turn = self.game, self.game.position.turn
        if self._lost_on_time:
            return []
        movers = [turn.other, turn][: 2 if game.conceded else len(game.moves)]
        if self.opponent == LOCAL and movers:
            return [*Mark]
        return [mark for mark in Mark if mark in movers and mark in self.holders]

    def undo(self, by: Mark, reply: Reply) -> None:
        question = self.questions.meant(reply)
        answering = question and question.kind == "undo" and question.by is not by
        if self._lost_on_time:
            raise HTTPException(409, "a loss on time cannot be undone")
        if not (answering or by in self.can_undo):
            raise HTTPException(400, "there is no move to undo")
        if self._between_friends and not self.questions.agreed("undo", by, reply):
            return
        score, result = self.score, self.game.result
        self.game.take_back(by.other if self._between_friends else None)
        if result and not self.counted:
            self.earlier, self.counted = score, result.winner or "draw"
        self._changed()

    def rematch(self, by: Mark, reply: Reply) -> None:
        self.questions.meant(reply)
        if not self.game.result:
            raise HTTPException(409, "the game is not over yet")
        if self._between_friends and not self.questions.agreed("rematch", by, reply):
            return
        self.earlier, self.counted, self.game = self.score, None, self.game.rematch()
        self.clock = self.clock and Clock.full(self.clock.minutes, self.clock.increment)
        self._changed()

    @property
    def _between_friends(self) -> bool:
        return self.opponent == FRIEND and not self.free_seat

    @property
    def _lost_on_time(self) -> bool:
        return self.game.result is not None and self.game.result.reason == TIME

    def _changed(self, moved: bool = False) -> None:
        self.version += 1
        self.questions.latest, self.turn_began = None, self.now
        if not moved:
            self.steady_since = self.version
        if self.clock:
            runs = len(self.game.moves) >= len(Mark) and not self.game.result
            self.clock.switch(self.game.position.turn if runs else None, self.now, moved)
