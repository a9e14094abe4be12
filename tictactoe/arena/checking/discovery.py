"""Finding the way into a game: its opening questions, its moves, its board and its marks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from statistics import mode
from typing import NamedTuple

from ...rules.names import CLASSIC
from ...system.terminal import HUNG, WAITING
from ...system.text import quoted
from ..report import Finding
from . import conventions, layout, reading
from .conventions import Convention, Keys
from .opening import GUESSES, MOVE, asked, likely_answers
from .run import Habits, LostError, Run

MOST_ANSWERS, MOST_RUNS, MOST_HANGS = 10, 600, 3


class _Probe(NamedTuple):
    """What followed one first move."""

    halfway: list[str]  # the answer to its first line
    run: Run

    @property
    def screen(self) -> list[str]:
        return self.run.lines if self.run.state == WAITING else []


def discover(habits: Habits) -> Convention:
    """Fills in the habits. Raises LostError, with advice that fits the screen."""
    return _Search(habits).find()


class _Search:
    def __init__(self, habits: Habits) -> None:
        self.habits = habits
        self.runs = self.hangs = 0
        self.probes: dict[tuple[Keys, Keys], _Probe] = {}
        self.opened: dict[Keys, Run] = {}
        self.moved: Finding | None = None  # a screen that changed as a board would

    def find(self) -> Convention:
        hints, tried = self.habits.hints, []
        before = tuple(hints.before.replace("\\n", "\n").splitlines())
        if (run := self._open(before)).state != WAITING:
            text = f"It {run.stopped} before it took a move{_cause(run)}."
            raise LostError(run.finding("move" if run.typed else "start", text))
        for answers in self._openings(before, []):
            tried.append(answers)
            likely = conventions.given(hints.move) if hints.move else self._usual(answers)
            rare = conventions.rare() if len(tried) == 1 and not hints.move else ()
            if found := self._try(answers, chain(likely, rare)):
                return found
        for answers in tried[1:] if not hints.move else ():
            if found := self._try(answers, conventions.rare()):
                return found
        raise LostError(self.moved or self._advice(run, tried))

    def _advice(self, first: Run, tried: list[Keys]) -> Finding:
        """From the earliest screen with a board on it, or else the first."""
        runs = [probe.run for probe in self.probes.values()]
        if runs and all(run.state != WAITING for run in runs) and not first.said:
            last = max(runs, key=lambda run: len(set(run.lines)))
            return last.finding("move", f"Whatever was typed first, it then {last.stopped}.")
        drawn = [self.opened[each] for each in sorted(tried, key=len)]
        drawn = [run for run in drawn if reading.has_picture(run.transcript)]
        run = next((each for each in drawn if not likely_answers(each.lines, ())), first)
        question = f" It asks {quoted(run.said[-1])}." if run.said else ""
        if re.search(MOVE, run.prompt) or run in drawn:
            remedy = "If that is for a move, the teacher can give its form, as in --move "
            remedy += '"{row}/{col}", or the nine moves with | between them.'
        else:
            remedy = 'The teacher can give the opening answers, as in --before "Ann\\nBob\\n".'
        return run.finding("move", f"Nothing that was typed made a mark.{question} {remedy}")

    def _usual(self, answers: Keys) -> Iterator[Convention]:
        """`scanf` takes two numbers on one line or on two, so a second prompt must decide."""
        for way in conventions.usual():
            keys = min(way.keys.values(), key=_commonness)
            if len(keys) == 1 or "".join(self._probe(answers, keys).halfway).strip():
                yield way

    @property
    def _spent(self) -> bool:
        return self.runs >= MOST_RUNS or self.hangs >= MOST_HANGS or self.habits.overdue

    def _open(self, answers: Keys) -> Run:
        if answers not in self.opened:
            with closing(Run(self.habits)) as run:
                run.open(answers)
            self.opened[answers] = run
            self._count(run)
        return self.opened[answers]

    def _count(self, run: Run) -> None:
        self.runs += 1
        self.hangs += run.state == HUNG

    def _openings(self, answers: Keys, met: list[set[str]]) -> Iterator[Keys]:
        """Each run of answers that may lead to the first move, the likeliest first."""
        run = self._open(answers)
        likely = likely_answers(run.lines, answers)
        if not likely:
            yield answers
        for answer in dict.fromkeys(likely + GUESSES) if len(answers) < MOST_ANSWERS else ():
            if self._spent:
                return
            following = self._open((*answers, answer))
            question = asked(following.lines)
            # A question that we understand may come once for each player.
            earlier = [] if answer in likely[:1] else met
            repeated = any(question <= each for each in [asked(run.lines), *earlier])
            if following.state == WAITING and (not repeated or answer in reading.NAMES):
                met.append(question)
                yield from self._openings((*answers, answer), met)
        if likely:
            yield answers

    def _probe(self, answers: Keys, keys: Keys) -> _Probe:
        if (answers, keys) not in self.probes:
            with closing(Run(self.habits)) as run:
                run.open(answers)
                halfway = run.move(keys)
            self.probes[answers, keys] = _Probe(halfway, run)
            self._count(run)
        return self.probes[answers, keys]

    def _try(self, answers: Keys, ways: Iterable[Convention]) -> Convention | None:
        sights: dict[frozenset[Keys], list[layout.Sight]] = {}
        for way in ways:
            moves = frozenset(way.keys.values())
            if moves not in sights:
                sights[moves] = self._sights(answers, sorted(moves, key=_commonness))
            for sight in sights[moves]:
                if self._fitting(answers, way, sight):
                    # A last answer that it can do without was only bad input.
                    needless = answers and self._guessed(answers)
                    if needless and self._fitting(answers[:-1], way, sight):
                        answers = answers[:-1]
                    self._adopt(answers, way, sight)
                    return way
        return None

    def _guessed(self, answers: Keys) -> bool:
        before = self.opened.get(answers[:-1])
        return bool(before and answers[-1] not in likely_answers(before.lines, answers[:-1]))

    def _sights(self, answers: Keys, moves: list[Keys]) -> list[layout.Sight]:
        """Two moves tell whether the other seven are worth a run each."""
        screens = []
        for keys in moves:
            if self._spent:
                return []
            screens.append(self._probe(answers, keys).screen)
            if len(screens) == 2 and not layout.differ(*screens):
                return []
        if len(set(map(tuple, screens))) > 7 and all(map(reading.has_picture, screens)):
            text = (
                "Its screen changes with each move, but no board of nine cells could be made out. "
                'If a mark is more than one sign, the teacher can give --marks "XX OO".'
            )
            self.moved = self.moved or Finding(
                "board", text, keys=[*answers, *moves[0]], screen=screens[0]
            )
        return list(layout.sights(screens))

    def _fitting(self, answers: Keys, way: Convention, sight: layout.Sight) -> list[_Probe]:
        """The probes whose mark lands where it should; none unless nearly all do."""
        probes = [self._probe(answers, keys) for keys in way.keys.values()]
        fitting = [
            probe
            for at, probe in enumerate(probes)
            if any(board[at] != "-" for board in sight.read(probe.screen)[0])
        ]
        latest = sight.read(self.opened[answers].transcript)[0][-1:]
        before = len("".join(latest).replace("-", ""))
        after = mode([_marks(sight, each.screen) for each in fitting] or [0])
        # A computer may have opened. Otherwise one of our answers was a move.
        return fitting if len(fitting) >= 7 and (not before or (before, after) == (1, 3)) else []

    def _adopt(self, answers: Keys, way: Convention, sight: layout.Sight) -> None:
        """The habits learn all that the probes show."""
        habits, opened = self.habits, self.opened[answers]
        fitting = self._fitting(answers, way, sight)
        habits.answers, habits.sight = answers, sight
        habits.solo = mode(_marks(sight, each.screen) for each in fitting) > 1
        habits.usual.update(map(reading.template, opened.transcript + opened.lines))
        habits.prompts.add(opened.prompt)
        for probe in fitting:
            said = sight.read(probe.screen)[1]
            if not any(habits.vocabulary.announcements(set(said) - set(opened.transcript))):
                habits.prompts.add(reading.prompt(said))
            if len(way.text) > 1:
                habits.usual.update(map(reading.template, probe.halfway))
        if len(sight.marks) < 2:
            self._learn_second_mark(way, sight)

    def _learn_second_mark(self, way: Convention, sight: layout.Sight) -> None:
        with closing(Run(self.habits)) as run:
            run.open(self.habits.answers)
            for at, mark in (0, "X"), (4, "O"):
                run.type(way.keys[CLASSIC.cells[at]], mark)
                run.skip_pauses()
        for _, grid in sight.layout.grids(run.lines):
            if grid[0] in sight.marks:
                return sight.learn(grid[4])


def _marks(sight: layout.Sight, screen: list[str]) -> int:
    """How many there are on the last board that is no mere guide to the cells."""
    counts = [9 - board.count("-") for board in sight.read(screen)[0]]
    return next(filter(None, reversed(counts)), 0)


def _commonness(keys: Keys) -> tuple[bool, str]:
    """First come two moves that are legal whether a game counts from 0 or from 1."""
    signs = re.sub(r"\W", "", "".join(keys)).lower()
    return signs not in ("1", "2", "12", "21", "a2", "b1", "2a", "1b"), signs


def _cause(run: Run) -> str:
    """For a gradebook, which has no screen to show it."""
    errors = re.findall(r"\b\w*(?:Error|Exception)(?:: .*|$)", "\n".join(run.lines), re.M)
    if run.crashed and errors:
        return f" ({errors[-1].strip()})"
    return "" if run.typed or "".join(run.lines).strip() else ", and printed nothing"
