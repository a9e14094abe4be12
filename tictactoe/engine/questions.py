"""Questions that take several searches: the best few moves, a line of play, a defence."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ..rules.errors import SearchLimitError
from ..rules.position import Move, Position
from .budget import Budget
from .solver import open_study
from .study import Study
from .threats import safe_moves, threats, winning_moves
from .verdict import Estimate, Opinion, Verdict, is_proven

SHOWN, WEIGHED = 3, 10  # moves, in advice
GUESSED_MOVES = 4  # the length of a line that proves nothing
LIKELY_DEFENCES = 30


def advise(position: Position, seconds: float, jobs: int = 1) -> list[tuple[Opinion, list[Move]]]:
    """An opinion of every move, and its line. The best comes first: if all lose, the slowest."""
    study = open_study(position, budget := Budget(seconds), jobs=jobs)
    if position.outcome:
        return []
    with budget.share(0.4):
        best = study.judge(position)
    assert best.move
    # With so few marks to go by, the likely moves are scattered over the board.
    central = _central(position) if position.played < 2 else []
    likely = list(dict.fromkeys([best.move, *central, *study.likely_moves(position, WEIGHED)]))
    others = [move for move in position.legal_moves if move not in likely]
    with budget.share(0.5 if others else 0.7):
        opinions = study.compare(position, likely)
    if isinstance(opinions[best.move], Estimate):
        opinions[best.move] = best
    opinions = {move: _below(each, opinions[best.move]) for move, each in opinions.items()}
    if opinions[best.move] != Verdict(-1, best.move, None):  # else `compare` saw who lasts longer
        opinions = {best.move: best} | opinions  # first among equals
    ranked = _ranked(_if_lost(opinions.values(), best))
    if others:
        with budget.share(0.4):
            rest = list(_if_lost(study.compare(position, others).values(), best))
        # With no time to tell them apart, none may pass any of the likelier moves.
        bars = ranked[:SHOWN] if len({each.value for each in rest}) > 1 else ranked
        bar = next((each for each in reversed(bars) if each.value > -1), bars[-1])
        ranked = _ranked([*ranked, *(_below(each, bar) for each in rest)])
    top: list[tuple[Opinion, list[Move]]] = []
    for each in ranked[:SHOWN]:
        with budget.share(1 / (SHOWN - len(top))):
            line = line_after(study, position, each)
        top.append((Verdict(-1, each.move, None) if _refutes(line, position, each) else each, line))
    if all(is_proven(each, -1) for each, _ in top):
        top.sort(key=lambda pair: -_resistance(position, *pair))
    advice = top + [(each, [each.move]) for each in ranked[SHOWN:] if each.move]
    return sorted(advice, key=lambda pair: is_proven(pair[0], -1))


def _central(position: Position) -> list[Move]:
    centre = (position.rules.rows - 1) / 2, (position.rules.columns - 1) / 2
    return sorted(position.legal_moves, key=lambda each: math.dist(each, centre))[:WEIGHED]


def _refutes(line: list[Move], position: Position, opinion: Opinion) -> bool:
    """Whether the search for a guess's line came upon an answer that cannot be met."""
    if isinstance(opinion, Verdict) or len(line) < 2:
        return False
    answered = position.play(line[0]).play(line[1])
    return not answered.outcome and not safe_moves(answered)


def _ranked(opinions: Iterable[Opinion]) -> list[Opinion]:
    return sorted(opinions, key=lambda each: each.rank(), reverse=True)


def _if_lost(opinions: Iterable[Opinion], best: Opinion) -> Iterable[Opinion]:
    """Where the position is proven lost, so is a move that there was no time to refute."""
    if not is_proven(best, -1):
        return opinions
    return (
        each if isinstance(each, Verdict) else Verdict(-1, each.move, None) for each in opinions
    )


def _below(opinion: Opinion, deeper: Opinion) -> Opinion:
    """A guess may not pass what a deeper search made of a likelier move."""
    if isinstance(opinion, Estimate) and -1 < deeper.value < opinion.value:
        return Estimate(deeper.value, opinion.move)
    return opinion


def _resistance(position: Position, opinion: Opinion, line: list[Move]) -> float:
    """The moves until the loss. A line that the time cut short counts as the longest."""
    for move in line:
        position = position.play(move)
    known = opinion.plies if isinstance(opinion, Verdict) else None
    return known or (len(line) if position.outcome else math.inf)


def judge(study: Study, position: Position) -> Opinion:
    """Of any position, finished or not."""
    return Verdict.final(position) or study.judge(position)


def line_after(study: Study, position: Position, opinion: Opinion) -> list[Move]:
    """The opinion's move and what follows: to the end of a proven win, if the time allows.

    Where the opinion counts the moves left, the line keeps to that count.
    """
    assert opinion.move
    line, decided = [opinion.move], isinstance(opinion, Verdict) and opinion.value
    winner = (position.turn if opinion.value > 0 else position.turn.other) if decided else None
    ask = study.prove if isinstance(opinion, Verdict) and opinion.plies else study.judge
    position = position.play(opinion.move)
    while not position.outcome and (winner or len(line) < GUESSED_MOVES):
        # Of a win, only the winner's moves need proof. Any defence will do to show it.
        try:
            with study.budget.share(1 / 12 if winner is not position.turn else 1 / 2):
                reply = ask(position)
        except SearchLimitError:
            break
        if position.turn is winner and not is_proven(reply, 1):
            if not (proof := study.outright(position, position.turn)):
                break
            reply = proof
        line.append(move := _natural(position, reply))
        position = position.play(move)
    return line


def _natural(position: Position, opinion: Opinion) -> Move:
    """Where the proof does not care, win at once, or block as a person would."""
    assert opinion.move
    if wins := winning_moves(position):
        return wins[0]
    if is_proven(opinion, -1) and opinion.move not in (safe := safe_moves(position)):
        return (safe or threats(position) or [opinion.move])[0]
    return opinion.move


def defence(study: Study, position: Position) -> Opinion:
    """A move that resists refutation, or the proof that there is none.

    The search looks only at likely moves, so where every one of those loses, it cannot tell
    whether the position is lost. This tries them all.
    """
    budget = study.budget
    with budget.share(0.9):
        if proof := study.outright(position, position.turn.other):
            return proof
    too_little = budget.left() / 10  # time to trust a move that survives it
    with budget.share(1 / 3):
        first = judge(study, position)
    if isinstance(first, Verdict):
        return first
    likely, safe = study.likely_moves(position, LIKELY_DEFENCES), set(safe_moves(position))
    for move in filter(safe.__contains__, dict.fromkeys([first.move, *likely, *sorted(safe)])):
        if budget.left() <= too_little:
            return first if move == first.move else Estimate(-0.94, move)
        with budget.share(0.8):
            reply = judge(study, position.play(move))
        if is_proven(reply, -1):
            return Verdict(1, move, None)
        if not is_proven(reply, 1):
            return Estimate(-reply.value, move)
    return Verdict(-1, first.move, None)
