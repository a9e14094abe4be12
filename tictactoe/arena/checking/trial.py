"""One game, in which every screen is held against the position that it should show.

A fault is reported only on positive evidence. Anything else unexpected means that we are lost.
"""

from __future__ import annotations

from ...rules.grid import Move
from ...rules.names import CLASSIC, start
from ...rules.position import Mark, Position, reachable
from ...system.terminal import EXITED, WAITING
from ..report import Finding
from . import reading
from .conventions import Convention, Keys
from .run import OVERRUNS, Habits, LostError, Run

EMPTY = "-" * 9
ROWS, COLUMNS = ("top", "middle", "bottom"), ("left", "middle", "right")
PLACES = [f"{row} {col}".replace("middle middle", "centre") for row in ROWS for col in COLUMNS]


class FaultError(Exception):
    """The program broke a rule."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def place(cell: Move) -> str:
    return f"the {PLACES[CLASSIC.number(cell)]}"


def flat(position: Position) -> str:
    return "".join(position.flat(empty="-"))


class Trial(Run):
    def __init__(self, habits: Habits, convention: Convention, seed: int) -> None:
        super().__init__(habits, seed)
        self.convention, self.position = convention, start()
        self.labels: dict[Mark, set[str]] = {}  # what all its prompts call each of our sides
        self.seen_end = True  # whether `position` has every move, the computer's last included

    def begin(self) -> None:
        self.open(self.habits.answers)
        self.skip_pauses()
        if self.state != WAITING:
            raise self.fault("crash", f"In one game it {self.stopped} before it took a move.")
        assert self.habits.sight
        boards = self.boards or self.habits.sight.read(self.transcript)[0][-1:]
        board = next((each for each in reversed(boards) if each != EMPTY), EMPTY)
        if board.count("-") == 8:  # the computer has opened
            at = next(at for at, held in enumerate(board) if held != "-")
            self.position = start(first=board[at]).play(CLASSIC.cells[at])
        self.habits.usual.update(map(reading.template, self.said))

    def fault(self, kind: str, text: str, group: str = "moves") -> FaultError:
        return FaultError(self.finding(kind, text, group))

    def side(self, mark: Mark) -> str:
        """As the screen shows it."""
        assert self.habits.sight
        symbol = self.habits.sight.symbol(mark)
        return symbol.upper() if symbol in ("x", "o") else symbol

    def keys(self, cell: Move) -> Keys:
        mark = self.side(self.position.turn)
        return tuple(key.replace("{mark}", mark) for key in self.convention.keys[cell])

    def announced(self) -> tuple[list[str], list[str]]:
        return self.habits.vocabulary.announcements(self.news)

    def play(self, cell: Move) -> bool:
        """Make a legal move, and check what follows. Returns whether the game should go on."""
        before, earlier, keys = self.position, self.said, self.keys(cell)
        halfway = self.move(keys)
        shown = self.boards
        if not before.played:
            marks = [board[CLASSIC.number(cell)] for board in shown] + list("".join(shown))
            before = start(first=next((mark for mark in marks if mark != "-"), "X"))
        titles = (reading.labels(line) & set(reading.LABELS) for line in reversed(earlier))
        named = next(filter(None, titles), set())
        self.labels[before.turn] = self.labels.get(before.turn, named) & named
        self.position = after = before.play(cell)
        if flat(after) in shown or self._replies(shown):  # so that was a prompt, and no ending
            self._get_used_to(earlier, halfway if keys[1:] else [])
        if self.habits.solo and not after.outcome:
            self._take_reply(before, cell, shown)
        elif flat(after) not in shown and not self.failed:
            self._explain(before, cell, shown)
        if self.failed and not (self.crashed and self.position.outcome and any(self.announced())):
            self._blame(cell)
        return not self.position.outcome and self.seen_end and self._goes_on(shown)

    def _get_used_to(self, earlier: list[str], halfway: list[str]) -> None:
        habits = self.habits
        habits.prompts.add(reading.prompt(earlier))
        habits.second_prompts.update([reading.prompt(halfway)] if halfway else [])
        wins, draws = habits.vocabulary.announcements(earlier)
        habits.usual.update(reading.template(s) for s in earlier if s not in wins + draws)

    @property
    def failed(self) -> bool:
        return self.crashed or self.state in OVERRUNS

    def _blame(self, cell: Move) -> None:
        kind, outcome = "crash" if self.crashed else self.state, self.position.outcome
        if not outcome:
            raise self.fault(kind, f"It {self.stopped} after the legal move in {place(cell)}.")
        when, group = ("a line was made", "wins") if outcome.winner else ("a draw", "draws")
        raise self.fault(kind, f"It {self.stopped} after {when}.", group)

    def _replies(self, shown: list[str]) -> list[Position]:
        """The computer's legal answers that are on the screen."""
        after = self.position
        children = map(after.play, after.legal_moves if self.habits.solo else ())
        return [child for child in children if flat(child) in shown]

    def _take_reply(self, before: Position, cell: Move, shown: list[str]) -> None:
        after, (wins, draws) = self.position, self.announced()
        ours, at = flat(after), CLASSIC.number(cell)
        odd = [board for board in shown if board != ours and board.count("-") < 8]
        odd = [board for board in odd if board != flat(before)]
        replies = self._replies(shown)
        if replies and (replies[0].outcome or odd[-1:] in ([], [flat(replies[0])])):
            self.position = replies[0]
        elif self.failed:
            return
        elif odd and (ours in shown or odd[-1][at] != "-"):
            lost = any(old not in ("-", new) for old, new in zip(ours, odd[-1], strict=True))
            does = "wrote over a mark" if lost else "did not make exactly one move"
            raise self.fault("computer", f"After the move in {place(cell)}, the computer {does}.")
        elif self.asks_for_move and not (wins or draws):
            if ours not in shown:
                self._explain(before, cell, shown)
            raise LostError(self.finding("reply", "No move by the computer showed on its board."))
        else:  # the game has stopped, and its last board is not shown
            children = list(map(after.play, after.legal_moves))
            won = [each for each in children if each.outcome and each.outcome.winner]
            possible = children if len(children) == 1 else won if not draws else []
            self.position = possible[0] if len(possible) == 1 else after
            self.seen_end = len(possible) < 2

    def _explain(self, before: Position, cell: Move, shown: list[str]) -> None:
        """The board that the move should give was not shown. Raises, if the screen tells why."""
        old, mover = flat(before), before.turn
        for board in reversed(shown):
            changed = [at for at in range(9) if board[at] != old[at]]
            if len(changed) == 1 and board[changed[0]] != "-":
                if (landed := CLASSIC.cells[changed[0]]) != cell:
                    text = f"The mark that was asked for in {place(cell)} went to {place(landed)}."
                    raise self.fault("misplaced", text)
                text = f"It was {self.side(mover)}'s turn, but {self.side(mover.other)} moved."
                raise self.fault("turns", text)
        if self.position.outcome or any(self.announced()):
            return
        if any(board not in (old, EMPTY) for board in shown):
            raise LostError(self.finding("board", "It shows a board that the moves do not give."))
        if old in shown and before.played and self.asks_for_move:
            raise self.fault("refused", f"The legal move in {place(cell)} made no mark.")

    def _goes_on(self, shown: list[str]) -> bool:
        """The game is not over, so the program should not say that it is."""
        wins, draws = self.announced()
        current = flat(self.position) in shown
        if not (wins or draws or self.state == EXITED):
            if current:
                return True
            # To go on blind would be to guess, as a computer may be moving too.
            raise LostError(self.finding("board", "After a move, it showed no board as before."))
        if self.asks_for_move and current and shown[-1] != EMPTY and self.position.played < 5:
            self.habits.usual.update(map(reading.template, self.said))  # too soon to be a result
            return True
        if len(self.position.legal_moves) == 1 and any("-" not in board for board in shown):
            return False  # it made the last move for us
        ends = [each.outcome.winner for each in reachable(self.position) if each.outcome]
        if draws and not any(ends):
            return False  # it saw that nobody can win any more
        if self.asks_for_move and current and shown[-1] != EMPTY:
            return True  # it only remarks on the game
        if wins:
            raise self.fault("false-win", f"Nobody has a line, but it says {wins[0]!r}.", "wins")
        if draws:
            text = f"The game can still be won, but it says {draws[0]!r}."
            raise self.fault("early-draw", text, "draws")
        raise self.fault("early-end", "It ended before the game was over.")
