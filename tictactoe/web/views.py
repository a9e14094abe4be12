"""What the page is told. It knows no rules, so everything that it draws comes from here."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

from ..coach import hints
from ..coach import review as coach
from ..coach.retrospect import LONGEST, Retrospect
from ..coach.sides import coach_voice
from ..engine.verdict import as_data, is_proven, label
from ..game.history import Game
from ..game.result import DECISION, FORFEIT, REPETITION, RESIGNATION, TIME
from ..notation.cells import Cells, has_boxes
from ..rules.errors import TicTacToeError
from ..rules.phrases import Board
from ..rules.position import Mark, Move, Position
from ..rules.variant import Rules
from .clock import Clock
from .limits import REVIEW_MOVES
from .page import title, voice_of, with_spoken
from .table import UNKNOWN, Table

Data = dict[str, object]
CONCEDED = {RESIGNATION: "resigned", FORFEIT: "forfeited", TIME: "ran out of time"}
_text = lru_cache(maxsize=64)(Position.__str__)  # a start is written again for every move


def board(game: Game) -> Data:
    """What a game and the analysis board both show."""
    rules, effect = game.start.rules, game.effect
    situation = None if game.result else rules.situation(game.position)
    return {
        **game.as_data(),
        "moves": game.moves,
        "legal_moves": game.legal_moves,
        "start": _text(game.start),
        "title": title(rules),
        "summary": rules.summary,
        "result": game.result and str(game.result),
        "ending": _ending(game),
        "effect": effect and voice_of(rules)(effect),
        "situation": situation and voice_of(rules)(situation),
        "drawing": _drawing(game.position, over=bool(game.result)),
    }


def state(table: Table, online: Collection[Mark]) -> Data:
    asked, clock = table.questions.open, table.clock
    return {
        **board(table.game),
        "version": table.version,
        "opponent": table.opponent,
        "seats": {
            mark: {**seat._asdict(), "free": mark is table.free_seat, "online": mark in online}
            for mark, seat in table.game.seats.items()
        },
        "score": table.score,
        "counted": None if table.counted == UNKNOWN else table.counted,
        "question": table.questions.latest,
        "proposal": asked and {"kind": asked.kind, "by": asked.by},
        "can_undo": table.can_undo,
        "claim_in": table.claim_in(online),
        "clock": clock and _clock(clock, table.now),
    }


def _clock(clock: Clock, now: float) -> Data:
    left = {mark.value: round(clock.read(mark, now), 3) for mark in Mark}
    return {
        "minutes": clock.minutes,
        "increment": clock.increment,
        "running": clock.running,
        **left,
    }


def _ending(game: Game) -> str | None:
    """The reason for the result."""
    if not game.result:
        return None
    position, rules = game.position, game.start.rules
    winner, line, reason = game.result
    if reason == REPETITION:
        return "the same position came up three times"
    if reason == DECISION:
        return "the file gives no cause"
    if reason and winner:
        return f"{winner.other} {CONCEDED[reason]}"
    if line:
        length = f"{rules.k} {'boards ' if rules.block else ''}in a row"
        if not (rules.flat or rules.block):  # two lines at once need not lie in the same place
            length = f"a line{rules.whereabouts(line)}" if len(line) <= rules.k else "a line"
        return f"{winner.other} made {length}" if winner is position.turn else length
    if rules.counts_blocks:
        won = list(rules.won_blocks(position).values())
        most, fewest = sorted(map(won.count, Mark), reverse=True)
        return f"{most} boards to {fewest}"
    return "no move is left"


def _drawing(position: Position, over: bool = False) -> Data:
    """What the page draws besides the marks."""
    rules = position.rules
    across, won = rules.columns // rules.block if rules.block else 0, rules.won_blocks(position)
    return {
        "strokes": rules.strokes(position) if position.outcome else [],
        "lit": rules.lit(position),
        "forbidden": () if over else rules.forbidden(position),
        "layer_width": rules.layer_width,
        "look": _look(rules),
        "falls": rules.falls,
        "leaving": () if over else rules.leaving(position),
        "block": rules.block,
        "boards": [won.get(Move(row, col)) for row in range(across) for col in range(across)],
        "roomy": has_boxes(rules),  # for a value in every cell
        "names": _names(rules),
    }


def _look(rules: Rules) -> str:
    """Long lines on a wide board are played with stones, as on a Go board."""
    if rules.falls:
        return "discs"
    wide = min(rules.rows, rules.columns) >= 9
    return "stones" if wide and rules.k >= 5 and rules.flat else "marks"


@lru_cache(maxsize=64)
def _names(rules: Rules) -> Data:
    """`moves` has one for each column where marks fall, and otherwise one for each cell."""
    cells, across = Cells(rules, None), range(rules.block and rules.columns // rules.block)
    return {
        "rows": [cells.row(row) for row in range(rules.rows)],
        "columns": [cells.column(col) for col in range(rules.columns)],
        "cells": [cells.spelt(cell) for cell in rules.cells],
        "moves": [cells.said(cell) for cell in rules.cells[: rules.actions]],
        "boards": [str(Board(row, col)) for row in across for col in across],
    }


def advice(game: Game, seconds: float) -> dict[str, Data]:
    found = [] if game.result else hints.hint(game.position, seconds=seconds)
    opinions, texts = hints.row_by_row(found).values(), hints.listed(found)
    moves = [{**as_data(each), "label": label(each)} for each in opinions]
    best = [{**each.as_data(), "text": text} for each, text in zip(found, texts, strict=False)]
    hint = {**as_data(found[0].opinion), "text": hints.summed_up(found)} if found else {}
    return {"hint": hint, "values": {"moves": moves, "best": best}}


def values(game: Game, seconds: float) -> Data:
    return advice(game, seconds)["values"]


def review(game: Game, seconds: float) -> Data:
    if len(game.moves) > REVIEW_MOVES:
        raise TicTacToeError(f"the limit for a review is {REVIEW_MOVES:,} moves")
    known = Retrospect(game, seconds / LONGEST)
    found = coach.in_words(known)
    wins = {str(at): line for at, line in known.lines.items() if is_proven(known.opinions[at], 1)}
    return {**found.as_data(), "leads": found.leads, "wins": wins}


def in_names(answer: Data, game: Game) -> Data:
    return with_spoken(answer, coach_voice(game, Cells(game.start.rules, None)))
