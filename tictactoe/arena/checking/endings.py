"""Whether finished games stop, and say rightly how they ended."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from ...notation.symbols import plain
from ...rules.grid import Move
from ...rules.names import CLASSIC
from ...rules.position import Mark, Position
from ...system.terminal import WAITING
from ..report import Finding
from . import reading
from .report import Check
from .run import Habits, LostError
from .trial import COLUMNS, EMPTY, ROWS, FaultError, Trial, flat

LINES = {
    **{f"{name} row": {Move(at, n) for n in range(3)} for at, name in enumerate(ROWS)},
    **{f"{name} column": {Move(n, at) for n in range(3)} for at, name in enumerate(COLUMNS)},
    "diagonal from the top left": {Move(n, n) for n in range(3)},
    "diagonal from the top right": {Move(n, 2 - n) for n in range(3)},
}
HEDGED = r"\b(not|never|if|to win|again|beaten|by)\b|n't|\?"
WORDS = 'The teacher can give its words for a result, as in --win "vann" --draw "oavgjort".'


def lines_of(position: Position) -> list[str]:
    cells = set(position.outcome.line if position.outcome else ())
    return [name for name, line in LINES.items() if line <= cells]


def behind_an_empty_line(position: Position) -> bool:
    """A common slip takes an empty top row or left column for the first line of three alike."""
    [first, *_] = lines_of(position) or [""]
    earlier = LINES["top row" if "row" in first else "left column"]
    return "diagonal" not in first and not any(position[cell] for cell in earlier)


class _Ending(NamedTuple):
    position: Position
    winner: Mark | None
    news: list[str]  # what it said that it does not say during a game
    understood: bool
    unclear: bool  # its words for a result also come during a game
    finding: Finding  # its keys and screen


class Endings:
    """Each ending is checked by itself, and then they are compared."""

    def __init__(self, habits: Habits, report: Check) -> None:
        self.habits, self.report = habits, report
        self.met: list[_Ending] = []
        self.titles: dict[str, set[Mark]] = defaultdict(set)  # who has won as "Player 1"
        self.starters: set[Mark] = set()

    def check(self, trial: Trial) -> None:
        position, (wins, draws) = trial.position, trial.announced()
        assert position.outcome
        winner, seen = position.outcome.winner, trial.finding("", "")
        news = [line for line in trial.news if not re.fullmatch(reading.NO_RESULT, plain(line))]
        mentions = any(self.habits.vocabulary.announcements(trial.said))  # in its usual lines too
        if trial.crashed:
            self.report.add(trial.finding("crash", "It crashed after it gave the result.", "moves"))
        if winner:
            self._check_win(trial, winner)
        elif wins and not draws and _named(trial, wins, _presumed(trial) | _sides(trial)):
            raise trial.fault("false-win", f"It is a draw, but it says {wins[0]!r}.", "draws")
        elif not draws and _carries_on(trial):
            raise trial.fault("endless", "The board is full, but it asks for a move.", "draws")
        understood = bool(wins if winner else draws)
        self.met.append(_Ending(position, winner, news, understood, mentions and not news, seen))

    def _check_win(self, trial: Trial, winner: Mark) -> None:
        (wins, draws), full = trial.announced(), "-" not in flat(trial.position)
        lines = [f"{trial.side(winner)}'s {name}" for name in lines_of(trial.position)]
        line, seen = " and ".join(lines), trial.finding("", "", "wins")

        if draws and (full or not wins):
            text = f"After {line}{', made with the last free cell' * full}, it says {draws[0]!r}."
            kind = "ninth-move" if full else "missed-win"
            raise FaultError(replace(seen, kind=kind, text=text, cases=lines))
        noticed = wins and _named(trial, wins, _presumed(trial) | _sides(trial)) is not winner.other
        if _plays_on(trial):
            kind = "plays-on" if noticed else "missed-win"
            found = trial.finding(kind, f"It does not stop at {line}: play goes on.", "wins")
            raise FaultError(replace(found, cases=[] if noticed else lines))
        if wins:
            self._check_name(trial, wins, line, seen)

    def _check_name(self, trial: Trial, wins: list[str], line: str, seen: Finding) -> None:
        """It is a fault only if we know both the words and the name, or both sides get one name."""
        winner, known = trial.position.turn.other, any(map(self.habits.vocabulary.says_won, wins))
        certain = _named(trial, wins, _sides(trial))
        guesses = [_named(trial, wins, _presumed(trial, first)) for first in (None, Mark.X)]
        named = certain or (winner if winner in guesses else guesses[0])
        for title in reading.labels(" ".join(wins)) & {"1", "2", *reading.NAMES} if known else ():
            self.titles[title].add(winner)
        self.starters.add(trial.position.first)
        shared = len(self.starters) == 1 and any(len(each) > 1 for each in self.titles.values())
        if not named:
            self.report.skip(f"that it names the right winner: it says {wins[0]!r}", "wins")
        elif named is not winner and known and (certain or shared):
            text = f"After {line}, it names the other side: {wins[0]!r}."
            self.report.add(replace(seen, kind="wrong-winner", text=text))
        elif named is not winner:
            text = f"After {line}, it says {wins[0]!r}, which may name the other side."
            raise LostError(replace(seen, kind="words", text=text if known else f"{text} {WORDS}"))

    def learn(self) -> bool:
        """Whatever follows only wins, or only draws, is its word for that. True if any is new."""
        said: dict[Mark | None, set[str]] = defaultdict(set)
        understood = set()
        for ending in self.met:
            if not ending.winner or ending.position.played < 9:  # a ninth move is often miscalled
                said[ending.winner].update(map(reading.template, ending.news))
                understood.update([ending.winner] if ending.understood else [])
        vocabulary, won = self.habits.vocabulary, said[Mark.X] | said[Mark.O]
        vocabulary.wins = {each for mark in set(Mark) - understood for each in said[mark]}
        vocabulary.wins -= said[None]
        vocabulary.draws = said[None] - won if None not in understood else set()
        return bool(vocabulary.wins or vocabulary.draws)

    def compare(self) -> None:
        """An ending gives no result if it says nothing that the opposite result does not."""
        kinds = {finding.kind: finding for finding in self.report.findings}
        ninth, missed = kinds.get("ninth-move"), kinds.get("missed-win")
        if ninth and missed and set(ninth.cases) <= set(missed.cases):  # it is the same fault
            self.report.findings.remove(ninth)
        elif ninth:
            ninth.cases = []  # the lines are not its cause
        if "wrong-winner" in kinds and self.report.lost and self.report.lost.kind == "words":
            self.report.lost = None  # the doubt has been settled
        for ending in self.met:
            if ending.understood:
                continue
            others = [each.news for each in self.met if bool(each.winner) != bool(ending.winner)]
            what, group = ("a win", "wins") if ending.winner else ("a draw", "draws")
            if ending.unclear:
                self.report.skip(f"{what}, as it uses those words during a game too", group)
            elif set(ending.news) <= {line for news in others for line in news}:
                same = [f": {line!r} follows a win and a draw alike" for line in ending.news]
                text = f"After {what}, it gives no result{''.join(same[:1])}."
                self.report.add(replace(ending.finding, kind="no-result", text=text, group=group))
            else:
                self.report.skip(f"its words for {what}, such as {ending.news[0]!r}", group)


def _carries_on(trial: Trial) -> bool:
    """Whether it asks for a move in this game, and not in a new one."""
    renewed = trial.boards[-1:] != [flat(trial.position)] and reading.words(trial.news)
    return trial.asks_for_move and not renewed


def _plays_on(trial: Trial) -> bool:
    """Whether a board with the line on it gains one more mark."""
    old = flat(trial.position)

    def grown(board: str) -> bool:
        return board != old and all(a in ("-", b) for a, b in zip(old, board, strict=True))

    if "-" not in old:
        return _carries_on(trial) and not any(trial.announced())
    if any(map(grown, trial.boards)):
        return True
    if trial.state != WAITING or (not trial.asks_for_move and trial.news):
        return False
    unannounced = not trial.news and EMPTY not in trial.boards
    trial.type(trial.keys(CLASSIC.cells[old.index("-")]))
    return any(map(grown, trial.boards)) or (
        unannounced and bool(trial.news or trial.asks_for_move)
    )


def _sides(trial: Trial) -> dict[str, Mark]:
    """The labels whose side is beyond doubt."""
    sides: dict[str, Mark] = {mark: mark for mark in Mark}
    if trial.habits.solo:
        [(ours, titles)] = trial.labels.items()
        own = ["you", *reading.NAMES, *(titles - set(Mark) if len(titles) == 1 else ())]
        return sides | dict.fromkeys(own, ours) | {"computer": ours.other}
    own_titles = {mark: trial.labels[mark] - trial.labels[mark.other] for mark in Mark}
    if all(titles and mark.other not in titles for mark, titles in own_titles.items()):
        sides |= {title: mark for mark in Mark for title in own_titles[mark]}
    return sides


def _presumed(trial: Trial, first: Mark | None = None) -> dict[str, Mark]:
    """Where the prompts do not say, "player 1" is likely to be the one who started."""
    first = next(iter(trial.labels)) if trial.habits.solo else first or trial.position.first
    sides = {"1": first, "2": first.other, "Ann": first, "Bob": first.other}
    return sides if trial.habits.solo else sides | {"you": trial.position.turn.other}


def _named(trial: Trial, wins: list[str], sides: dict[str, Mark]) -> Mark | None:
    """The one side that the sentences call the winner, if they agree."""
    named: set[Mark] = set()
    for line in wins:
        for mark in Mark:
            if (symbol := trial.side(mark)) not in ("1", "2"):
                line = re.sub(rf"(?<!\w){re.escape(symbol)}(?!\w)", mark, line)
        if not trial.habits.solo and reading.labels(line) & set(reading.LABELS):
            line = re.sub(r"(?i)\byou\b", "", line)  # Ann, you win
        clauses = [each for each in re.split("[.,;!]", plain(line)) if not re.search(HEDGED, each)]
        telling = filter(trial.habits.vocabulary.says_won, clauses)
        found = {side for clause in telling for side in _winners(clause, sides)}  # O wins, X loses
        named |= found or _winners(" ".join(clauses), sides)  # X, you win
    return named.pop() if len(named) == 1 else None


def _winners(clause: str, sides: dict[str, Mark]) -> set[Mark]:
    subject = re.split(r"\b(beats?|defeats|against|over)\b", clause)[0]
    found = {sides[label] for label in reading.labels(subject) if label in sides}
    return {mark.other for mark in found} if re.search(reading.LOSS, clause) else found
