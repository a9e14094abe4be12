"""Whether bad input is refused: the game goes on, with the same board and the same turn."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...rules.names import CLASSIC
from ...system.terminal import EXITED, WAITING
from .conventions import Convention, Keys
from .report import Check
from .trial import EMPTY, Trial, flat, place

WHAT = {
    "taken": "a taken cell",
    "off-board": "a cell off the board",
    "text": "text that is no number",
    "short": "too little",
}
GROUPS = {"taken": "taken", "off-board": "off_board", "text": "text", "short": "text"}
QUIET = [CLASSIC.cells[at] for at in (4, 2, 6, 3, 0, 1, 5, 7, 8)]  # bad input lands late


class Slip(NamedTuple):
    kind: str
    after: int  # how many moves of ours come first
    keys: Keys | None = None  # None for a taken cell
    own: bool = False  # whether that cell is the mover's


def slips(convention: Convention, solo: bool) -> Iterator[Slip]:
    """By each side, as a game may have the code for a turn twice."""
    turns = (1,) if solo else (1, 2)
    for after in turns:
        yield Slip("taken", after)
        yield Slip("taken", after if solo else after + 1, own=True)
    bad = {"off-board": convention.off_the_board, "text": [convention.text]}
    for kind, inputs in {**bad, "short": convention.too_short}.items():
        yield from (Slip(kind, after, keys) for keys in inputs for after in turns)


def check_refusal(trial: Trial, slip: Slip, report: Check) -> bool:
    """Raises FaultError. Returns whether the refusal was seen to be right."""
    for _ in range(slip.after):
        if not trial.play(next(cell for cell in QUIET if not trial.position[cell])):
            return False
    position, kind, group = trial.position, slip.kind, GROUPS[slip.kind]
    holder = position.turn if slip.own else position.turn.other
    keys = slip.keys or trial.keys(next(cell for cell in QUIET if position[cell] is holder))
    old, earlier = flat(position), len(trial.typed)
    trial.type(keys, trial.side(position.turn))
    given = f"Given {WHAT[kind]} ({' then '.join(trial.typed[earlier:]) or 'only Enter'}), it"
    trial.skip_pauses()
    shown = [board for board in trial.boards if board != EMPTY]
    changed = bool(shown) and shown[-1] != old
    if trial.state != WAITING and (trial.failed or not changed):
        offered = any(re.search("quit|exit|stop|give up", each) for each in trial.habits.prompts)
        if trial.state == EXITED and not trial.crashed and offered and kind != "taken":
            report.skip(f"{WHAT[kind]} ({keys[0]!r}), since that may be its way to quit")
            return False
        raise trial.fault(f"{kind}-stops", f"{given} {trial.stopped}.", group)
    if changed:
        kept = all(was in ("-", now) for was, now in zip(old, shown[-1], strict=True))
        if (
            trial.habits.solo
            and kept
            and shown[-1].count(position.turn) == old.count(position.turn)
        ):
            raise trial.fault(f"{kind}-turn", f"{given} let the computer move.", group)
        raise trial.fault(f"{kind}-changes", f"{given} changed the board.", group)
    return _keeps_the_turn(trial, kind, given)


def _keeps_the_turn(trial: Trial, kind: str, given: str) -> bool:
    cell, mover, old = trial.position.legal_moves[-1], trial.position.turn, flat(trial.position)
    at, keys = CLASSIC.number(cell), trial.keys(cell)
    if keys[1:] and trial.prompt in trial.habits.second_prompts - trial.habits.prompts:
        return False  # it wants half a move
    for _ in range(2):  # a pause may swallow the first try
        trial.type(keys)
        trial.skip_pauses()
        for board in trial.boards:
            if board.count(mover) > old.count(mover):  # elsewhere, if it had half a move already
                return board[at] == mover
            if board.count(mover.other) > old.count(mover.other):
                text = f"{given} passed the turn: after the next move, in {place(cell)}, "
                text += f"the new mark is {trial.side(mover.other)}'s."
                raise trial.fault(f"{kind}-turn", text, GROUPS[kind])
        if trial.state != WAITING:
            break
    return False
