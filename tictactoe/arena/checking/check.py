"""Playing every game that a check needs."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby

from ...rules.grid import Move
from ...rules.position import Mark, Position
from ...system.terminal import HUNG, Terminal
from ..report import Finding
from . import refusals
from .conventions import Convention
from .discovery import discover
from .endings import LINES, Endings, lines_of
from .hints import Hints
from .plans import plans
from .report import Check
from .run import Habits, LostError
from .steering import Steering, goal_of
from .trial import FaultError, Trial

RETRIES = 8  # of a line, where the game picks its starter at random
MOST_HANGS = 2  # in one part of the check, since each takes the whole --timeout
FEWEST_GAMES, MOST_GAMES, MOST_TO_PROVE = 8, 300, 1500  # against a computer
WORTH_A_GAME = 0.02  # the chance of a new ending


def check(
    name: str,
    launch: Callable[[int], Terminal],
    hints: Hints,
    thorough: bool = False,
    seconds: float = math.inf,
) -> Check:
    """If `thorough`, a computer is asked about every position, to see that it never loses.

    Finding the way in may take `seconds`, and then the games may.
    """
    habits = Habits(launch, hints, time.monotonic() + seconds)
    try:
        convention = discover(habits)
    except LostError as error:
        return Check(name, lost=error.finding)
    habits.deadline = time.monotonic() + seconds
    checker = _Checker(name, habits, convention)
    checker.games(thorough)
    if not habits.overdue and checker.endings.learn():
        # Its words for a result were new to us, so begin again.
        checker = _Checker(name, habits, convention)
        checker.games(thorough)
    checker.sum_up()
    checker.bad_input()
    return checker.report


class _Checker:
    def __init__(self, name: str, habits: Habits, convention: Convention) -> None:
        self.habits, self.convention = habits, convention
        self.report = Check(name, convention=convention.name)
        self.endings = Endings(habits, self.report)
        self.reached: set[tuple[str, str]] = set()  # each side and line that a game has come to
        self.sides: dict[Mark, str] = {}
        self.hangs = 0

    @contextmanager
    def _game(self) -> Iterator[Trial]:
        """Each has its own seed. A fault ends only its own game."""
        report = self.report
        with closing(Trial(self.habits, self.convention, report.games)) as trial:
            report.games += 1
            try:
                yield trial
            except FaultError as error:
                report.add(error.finding)
            except LostError as error:
                report.lost = report.lost or error.finding
            self.hangs += trial.state == HUNG

    def games(self, thorough: bool) -> None:
        if self.habits.solo:
            self._against_the_computer(thorough)
        else:
            self._both_sides()
        if self._too_slow:
            text = "It hangs or is slow, so not every game was played. Try a longer --timeout."
            self.report.lost = self.report.lost or Finding("slow", text)

    @property
    def _too_slow(self) -> bool:
        return self.hangs >= MOST_HANGS or self.habits.overdue

    def _both_sides(self) -> None:
        starters = {self._follow(plan) for plan in plans()}
        for _ in range(RETRIES if len(starters - {None}) > 1 else 0):
            for plan in plans():
                line = [name for name, cells in LINES.items() if cells == set(plan[::-2])]
                if line and any(
                    (side, line[0]) not in self.reached for side in self.sides.values()
                ):
                    self._follow(plan)
        self._name_the_unreached(self.sides.values(), "wins")

    def _follow(self, plan: list[Move]) -> Mark | None:
        """Returns who started."""
        if self._too_slow:
            return None
        with self._game() as trial:
            trial.begin()
            try:
                while trial.play(plan[trial.position.played]):
                    pass
            finally:
                self._arrive(trial)
            if trial.position.outcome:
                self.endings.check(trial)
        return trial.position.first if trial.position.played else None

    def _arrive(self, trial: Trial) -> None:
        self.sides = {mark: trial.side(mark) for mark in Mark}
        outcome, lines = trial.position.outcome, lines_of(trial.position)
        if outcome and outcome.winner and len(lines) == 1:
            self.reached.add((self._who(trial, outcome.winner), lines[0]))

    def _who(self, trial: Trial, mark: Mark) -> str:
        if not self.habits.solo:
            return trial.side(mark)
        return "the player" if mark in trial.labels else "the computer"

    def _against_the_computer(self, thorough: bool) -> None:
        report, steering = self.report, Steering()
        openings: set[Position] = set()

        def goes_on() -> bool:
            if report.games < FEWEST_GAMES:
                return True
            if thorough and not any(goal and goal[0] for goal in steering.reached):
                return any(map(steering.unasked, openings))
            return any(steering.best(each)[0] > WORTH_A_GAME for each in openings)

        most = MOST_TO_PROVE if thorough else MOST_GAMES
        while goes_on() and report.games < most and not self._too_slow:
            self._steer(steering, openings)
        if any(goal and goal[0] for goal in steering.reached):
            self._name_the_unreached(["the player", "the computer"])
            return
        report.skip("a win by the player, as the computer was not beaten in these games")
        self._name_the_unreached(["the computer"])
        if not any(map(steering.unasked, openings)) and openings and not report.faults:
            how = "in any position that it was seen to allow" if steering.varies else "in any game"
            report.seen["never_loses"] = f"the computer does not lose {how}"

    def _steer(self, steering: Steering, openings: set[Position]) -> None:
        with self._game() as trial:
            trial.begin()
            openings.add(trial.position)
            going = True
            while going:
                before = trial.position
                chance, move = steering.best(before)
                if chance <= WORTH_A_GAME:
                    move = steering.unasked(before) or move
                answer = None
                try:
                    going = trial.play(move)
                    answer = trial.position if going or trial.position.outcome else None
                finally:
                    self._arrive(trial)
                    if not (asked := before.play(move)).outcome:
                        steering.note(asked, answer)
            if outcome := trial.position.outcome:
                self.endings.check(trial)
                if outcome.winner in trial.labels and not self.report.notes:
                    text = "The computer can be beaten."
                    self.report.findings.append(trial.finding("beaten", text, "never_loses"))
        ended = trial.position.outcome and goal_of(trial.position, next(iter(trial.labels)))
        steering.end_game(ended)

    def _name_the_unreached(self, sides: Iterable[str], group: str | None = None) -> None:
        for side in sides:
            if names := [name for name in LINES if (side, name) not in self.reached]:
                self.report.skip(f"{side}'s {', '.join(names)}, which no game reached", group)

    def sum_up(self) -> None:
        report, right = self.report, [e.position for e in self.endings.met if e.understood]
        self.endings.compare()
        if report.lost:
            report.unsure |= {"moves", "wins", "draws", "never_loses"}
        faulty = {finding.group for finding in report.findings}
        wins = [each for each in right if each.outcome and each.outcome.winner]
        if "moves" not in faulty and self.endings.met:
            report.seen["moves"] = "legal moves"
        if wins and "wins" not in faulty:
            lines = {name for each in wins for name in lines_of(each)}
            last = ", and on the last cell" if any(each.played == 9 for each in wins) else ""
            report.seen["wins"] = f"wins on {len(lines)} of the 8 lines{last}"
        if len(right) > len(wins) and "draws" not in faulty:
            report.seen["draws"] = "a draw"
        elif "draws" not in faulty | report.unsure:
            report.skip("a draw, which no game reached")

    def bad_input(self) -> None:
        report, slips = self.report, refusals.slips(self.convention, self.habits.solo)
        if not self.convention.off_the_board:
            report.skip("a cell off the board, since its cells have names")
        for group, cases in groupby(slips, lambda slip: refusals.GROUPS[slip.kind]):
            right, self.hangs = [], 0
            for slip in cases:
                if not self.hangs:
                    with self._game() as trial:
                        trial.begin()
                        if refusals.check_refusal(trial, slip, report):
                            right.append(refusals.WHAT[slip.kind])
            if any(finding.group == group for finding in report.findings):
                continue
            if right:
                report.seen[group] = f"refusing {' and '.join(dict.fromkeys(right))}"
            else:
                report.skip(f"whose turn it is after {refusals.WHAT[slip.kind]}")
