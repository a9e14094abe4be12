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
from .endings import behind_an_empty_line, lines_of

Goal = tuple[bool | None, str]  # whether the player wins, or None for a draw; and how


def goal_of(position: Position, player: Mark) -> Goal | None:
    """Two lines at once prove neither."""
    assert position.outcome
    if not position.outcome.winner:
        return None, "draw"
    ours, lines = position.outcome.winner is player, lines_of(position)
    if position.played == 9:
        return ours, "last cell"
    hidden = ", behind an empty line" if ours and behind_an_empty_line(position) else ""
    return (ours, lines[0] + hidden) if len(lines) == 1 else None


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
            _, slips, urgent = _sorted_answers(asked)
            self._slips[urgent] += [answer in slips] if slips else []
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
        if (chance := self._chances.get((position, ours))) is None:
            if position.outcome:
                player = position.turn if ours else position.turn.other
                chance = float(goal_of(position, player) not in self.reached)
            elif ours:
                chance = self.best(position)[0]
            else:
                chance = self._expected(position)
            self._chances[position, ours] = chance
        return chance

    def _expected(self, asked: Position) -> float:
        """Each answer counts as often as it was seen. A guess counts once, shared among all."""
        seen = self._answers[asked]
        total = sum(count * self._chance(each, True) for each, count in seen.items() if each)
        if seen and not self.varies:
            return total / seen.total()
        sound, slips, urgent = _sorted_answers(asked)
        rate = (sum(self._slips[urgent]) + 0.5) / (len(self._slips[urgent]) + 1) if slips else 0
        for answers, share in (sound, 1 - rate), (slips, rate):
            total += sum(share / len(answers) * self._chance(each, True) for each in answers)
        return total / (seen.total() + 1)


@cache
def _sorted_answers(asked: Position) -> tuple[list[Position], list[Position], bool]:
    """Those that keep the value, the slips, and whether any move wins or loses at once."""
    verdicts = analyse(asked)
    best = max(each.value for each in verdicts.values())
    sound = [asked.play(move) for move, each in verdicts.items() if each.value == best]
    slips = [asked.play(move) for move, each in verdicts.items() if each.value < best]
    return sound, slips, any(each.plies in (1, 2) for each in verdicts.values())
