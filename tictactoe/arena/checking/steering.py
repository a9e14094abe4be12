"""Steering games against a computer to each ending that has not been seen.

The computer's answers so far give a guess at its next. Each move is then the one that is likeliest
to lead to a new ending, and the games stop when none is likely any more.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cache

from ...engine.solver import analyse
from ...rules.grid import Move
from ...rules.position import Mark, Position
from .endings import lines_of

Goal = tuple[bool | None, str]  # whether the player wins, or None for a draw; and how


def goal_of(position: Position, player: Mark) -> Goal | None:
    """Two lines at once prove neither."""
    assert position.outcome
    if not position.outcome.winner:
        return None, "draw"
    ours, lines = position.outcome.winner is player, lines_of(position)
    if position.played == 9:
        return ours, "last cell"
    return (ours, lines[0]) if len(lines) == 1 else None


class Steering:
    def __init__(self) -> None:
        self.reached: set[Goal | None] = {None}
        # For each position, the computer's answers to it; None where the game broke off.
        self._answers: dict[Position, Counter[Position | None]] = defaultdict(Counter)
        self._slips: dict[bool, list[bool]] = defaultdict(list)  # by whether a line was in sight
        self._chances: dict[tuple[Position, bool], float] = {}
        self.varies = False

    def note(self, asked: Position, answer: Position | None) -> None:
        answers = self._answers[asked]
        if answer and answer not in answers:
            self.varies |= any(answers)
            sound, urgent = _sound_answers(asked)
            self._slips[urgent] += [answer not in sound] if len(sound) < 9 - asked.played else []
        answers[answer] += 1

    def end_game(self, goal: Goal | None) -> None:
        self.reached.add(goal)
        self._chances.clear()

    def best(self, position: Position) -> tuple[float, Move]:
        """The player's move, and the chance that it leads to a new ending."""
        return max(
            (self._chance(position.play(move), False), move) for move in position.legal_moves
        )

    def unasked(self, position: Position) -> Move | None:
        """A move towards a position that the computer has not met, if there is one."""
        seen, stack = set(), [(move, position.play(move)) for move in position.legal_moves]
        while stack:
            first, asked = stack.pop()
            if not asked.outcome and asked not in seen:
                if not self._answers[asked]:
                    return first
                seen.add(asked)
                for answer in filter(None, self._answers[asked]):
                    stack += [(first, answer.play(move)) for move in answer.legal_moves]
        return None

    def _chance(self, position: Position, ours: bool) -> float:
        """`ours` is whether the player is to move."""
        if (key := (position, ours)) not in self._chances:
            if position.outcome:
                player = position.turn if ours else position.turn.other
                chance = float(goal_of(position, player) not in self.reached)
            elif ours:
                chance = self.best(position)[0]
            else:
                odds = self._odds(position)
                chances = (odds[each] * self._chance(each, True) for each in odds if each)
                chance = sum(chances) / sum(odds.values())
            self._chances[key] = chance
        return self._chances[key]

    def _odds(self, asked: Position) -> dict[Position | None, float]:
        """Each answer counts as often as it was seen. A guess counts once, shared among all."""
        odds: dict[Position | None, float] = defaultdict(float, self._answers[asked])
        if self.varies or not odds:
            sound, urgent = _sound_answers(asked)
            slips = [each for each in map(asked.play, asked.legal_moves) if each not in sound]
            rate = (sum(self._slips[urgent]) + 0.5) / (len(self._slips[urgent]) + 1) if slips else 0
            for answers, share in (sound, 1 - rate), (slips, rate):
                for answer in answers:
                    odds[answer] += share / len(answers)
        return odds


@cache
def _sound_answers(asked: Position) -> tuple[list[Position], bool]:
    """Those that keep the value, and whether any move wins or loses at once."""
    verdicts = analyse(asked).values()
    best = max(verdict.value for verdict in verdicts)
    sound = [asked.play(each.move) for each in verdicts if each.move and each.value == best]
    return sound, any(verdict.plies in (1, 2) for verdict in verdicts)
