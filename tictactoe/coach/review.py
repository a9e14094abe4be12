"""A game in words: a comment on each move, and the few moves that mattered."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..engine.threats import safe_moves, winning_moves
from ..engine.verdict import Estimate, Opinion, Verdict, is_proven, outlook
from ..game.history import Game
from ..game.result import REPETITION, RESIGNATION
from ..rules.phrases import Phrase, Play, Who, joined
from ..rules.position import Mark, Move, Position
from ..system.text import counted
from .reasons import both, danger, explain, oversight, played_out, points, tactic
from .retrospect import HOPELESS, Retrospect

SERIOUS = 0.6  # the fall in an estimate that is worth calling a mistake
REPEATS = "It brings the position up a third time, which draws."


@dataclass(frozen=True)
class Step:
    """One move of a reviewed game."""

    position: Position  # before the move
    turn: Mark
    move: Move
    comment: str
    proven: bool = False
    mistake: Phrase | None = None
    better: Move | None = None

    def as_data(self) -> dict[str, object]:
        return {**vars(self), "position": str(self.position)}


@dataclass(frozen=True, kw_only=True)
class TurningPoint(Step):
    number: int  # of the move, from 1
    threat: str | None
    line: list[Move]  # the winner's answer, and what follows


@dataclass(frozen=True)
class Review:
    moves: list[Step] = field(repr=False)
    turning_point: TurningPoint | None = field(repr=False)
    summary: Phrase
    leads: list[float | None] = field(repr=False)  # for each position: 1 if X wins, -1 if O does
    highlights: dict[int, Phrase] = field(repr=False)  # the moves that matter, by their numbers
    closing: Phrase = field(repr=False)  # on all the other moves, and on how the game ended

    def as_data(self) -> dict[str, object]:
        return {
            "moves": [step.as_data() for step in self.moves],
            "turning_point": self.turning_point and self.turning_point.as_data(),
            "summary": self.summary,
        }


def review(game: Game, *, seconds: float = 1.0) -> Review:
    """It takes up to `seconds` for each position, and 12 times that in all.

    >>> found = review(Game(moves=["0,0", "0,1", "1,1", "0,2", "2,2"]))
    >>> found.turning_point.number, found.turning_point.better
    (2, Move(row=1, col=1))
    """
    return in_words(Retrospect(game, seconds))


def in_words(known: Retrospect) -> Review:
    turn, steps, highlights = known.last_chance(), [], {}
    for at in range(len(known.game.moves)):
        step, matters = _step(known, at, at == turn)
        steps.append(step)
        if matters:
            highlights[at + 1] = Phrase("Move {}. {}", at + 1, step.comment)
    point, story, remarks = None, [], _remarks(known)
    if turn is not None:
        step, line = steps[turn], known.lines.get(turn + 1, [])
        threat = _threat(step.position, step.move, known.opinions[turn + 1])
        point = TurningPoint(**vars(step), number=turn + 1, threat=threat, line=line)
        words = "The turning point was move {} ({}). {}"
        story = [Phrase(words, turn + 1, "proven" if step.proven else "estimated", step.comment)]
        highlights[turn + 1] = story[0]
    summary = joined(" ", [*story, *remarks, _count(steps)])
    others = len(steps) - min(known.opinions) - len(highlights) if highlights else 0
    many = f"{others} moves" if others > 1 else "move"
    rest = [f"Nothing stands out in the other {many}."] if others else []
    closing = joined(" ", [*remarks, *rest, _count(steps)])
    leads = [known.lead(at) for at in range(len(known.positions))]
    return Review(steps, point, summary, leads, highlights, closing)


def _step(known: Retrospect, at: int, turning: bool) -> tuple[Step, bool]:
    """A move with its comment, and whether it is one that matters."""
    position, move = known.positions[at], known.game.moves[at]
    if at not in known.opinions:
        return Step(position, position.turn, move, "There was no time to look at it."), False
    best, reply = known.opinions[at], known.opinions[at + 1]
    proven = isinstance(best, Verdict) and isinstance(reply, Verdict)
    if turning or (best.value + reply.value >= SERIOUS and (proven or move != best.move)):
        fault, punishment = _fault(position, move, best, reply), _punishment(known, at, turning)
        better = _better(position, best, known.lines.get(at, []))
        mistake = joined(" ", [fault, *punishment, better])
        return Step(position, position.turn, move, mistake, proven, mistake, best.move), True
    slip = _slip(position, move, best, reply)
    comment = REPEATS if _repeats(known, at) else _comment(position, move, best, reply)
    return Step(position, position.turn, move, slip or comment, proven), bool(slip)


def _repeats(known: Retrospect, at: int) -> bool:
    result = known.game.result
    return at + 1 == len(known.game.moves) and result is not None and result.reason == REPETITION


# A mistake.


def _fault(position: Position, move: Move, best: Opinion, reply: Opinion) -> Phrase:
    if is_proven(best, 1) and is_proven(reply, 1):
        words = "{} missed a win by playing {}, which loses by force."
    elif is_proven(best, 1) and isinstance(reply, Verdict):
        words = "{} missed a win by playing {}."
    elif is_proven(best, 1):
        words = "{} had a forced win, and probably missed it by playing {}."
    elif is_proven(reply, 1) and isinstance(best, Verdict):
        words = "{} threw away a draw by playing {}."
    elif is_proven(reply, 1):
        words = "{} played {}, which loses by force."
    else:
        words = "{} played {}, which looks like a mistake."
    return Phrase(words, Who(position.turn), Play(move))


def _threat(position: Position, move: Move, reply: Opinion) -> Phrase | None:
    threat = danger(position, move, reply.move)
    return threat and Phrase("It {}", threat)


def _punishment(known: Retrospect, at: int, turning: bool) -> list[Phrase]:
    position, move, reply = known.positions[at], known.game.moves[at], known.opinions[at + 1]
    after, line = known.positions[at + 1], known.lines.get(at + 1, [])
    if _repeats(known, at):
        return [Phrase(REPEATS)]
    if not reply.move:
        return [Phrase("It {}.", tactic(position, move) or "ends the game")]
    told = [Phrase("{}.", threat)] if (threat := _threat(position, move, reply)) else []
    if isinstance(reply, Estimate):
        words = "The game then looks {} for {}."
        return [*told, Phrase(words, outlook(-reply.value), position.turn)]
    if reply.value == 0:
        return [Phrase("It is then a draw with best play.")]
    if winning_moves(after) or (not turning and oversight(position, move)):
        return told
    if turning and len(line) > 1 and safe_moves(after.play(line[0])):
        words = "{} can then force a win, as in {}."
        return [*told, Phrase(words, Who(after.turn), played_out(after, line))]
    words = "{} can answer {}: {}."
    return [*told, Phrase(words, Who(after.turn), Play(reply.move), explain(after, reply))]


def _better(position: Position, best: Opinion, line: list[Move]) -> Phrase:
    assert best.move
    if HOPELESS >= best.value > -1:
        words = "The game may have been lost already, though {} was not refuted in the time."
        return Phrase(words, Play(best.move))
    goes_on = len(line) > 1 and safe_moves(position.play(best.move))
    sequel = Phrase(", as in {}", played_out(position, line)) if goes_on else ""
    return Phrase("Better was {}: {}{}.", Play(best.move), explain(position, best), sequel)


# Any other move.


def _slip(position: Position, move: Move, best: Opinion, reply: Opinion) -> Phrase | None:
    """What any player would want to be told, though it did not change the result."""
    who, wins = Who(position.turn), winning_moves(position)
    if wins and move not in wins:
        still = ", though {} still wins" if is_proven(reply, -1) else " by playing {}"
        return Phrase("{} missed a win in one at {}" + still + ".", who, wins[0], Play(move))
    if is_proven(best, -1) and (safe := safe_moves(position)):
        careless = move not in safe or not points(position, move)
        if careless and (plain := oversight(position, move)):
            words = "The game was already lost for {}, but {} makes it easy: it {}."
            return Phrase(words, position.turn, Play(move), plain)
    return None


def _comment(position: Position, move: Move, best: Opinion, reply: Opinion) -> str:
    outcome, point = position.play(move).outcome, tactic(position, move)
    if outcome and outcome.winner is position.turn:
        return "The winning move."
    if is_proven(best, -1):
        lost = Phrase("It {}, but the", point) if point else "The"
        longer = _longer(position, move, best, reply)
        other = Phrase(" It would have lasted longer after {}.", Play(longer)) if longer else ""
        return Phrase("{} game was already lost.{}", lost, other)
    if is_proven(reply, -1):
        worth: str = "keeps the win"
    elif is_proven(reply, 0):
        worth = "ends the game in a draw" if outcome else "keeps the draw"
    elif is_proven(reply, 1):
        worth = "loses by force, though no better move was found"
    elif is_proven(best, 1) and best.move and best.move != move:
        worth = Phrase("may let a forced win go, which {} keeps", Play(best.move))
    else:
        words = "leaves the game looking {} for {} (not proven)"
        worth = Phrase(words, outlook(-reply.value), position.turn)
    return Phrase("It {}.", both(point, worth))


def _longer(position: Position, move: Move, best: Opinion, reply: Opinion) -> Move | None:
    """A move that is certain to have lost more slowly."""
    longest, taken = (each.plies if isinstance(each, Verdict) else None for each in (best, reply))
    if longest is not None and taken is not None:
        return best.move if longest > taken + 1 else None
    safe = safe_moves(position)
    return None if move in safe or not safe else best.move if best.move in safe else safe[0]


# The game as a whole.


def _remarks(known: Retrospect) -> list[Phrase]:
    remarks, result, loser = [], known.game.result, known.loser
    if loser and known.last_chance() is None and not (result and result.winner is loser):
        if 0 not in known.opinions:
            words = "The game was proven lost for {} at every turn that was looked at."
        elif is_proven(known.opinions[0], -1 if known.positions[0].turn is loser else 1):
            words = "The game was lost for {} from the first position (proven)."
        else:
            words = "The game was proven lost for {} at every turn."
        remarks.append(Phrase(words, loser))
    if result and result.winner and loser is not result.winner.other:
        deed = "resigned" if result.reason == RESIGNATION else f"lost {result.manner}"
        remarks.append(_not_lost(known.game.position, known.last, result.winner.other, deed))
    if skipped := min(known.opinions):
        remarks.append(Phrase("There was no time for the first {}.", counted(skipped, "move")))
    return remarks


def _not_lost(position: Position, last: Opinion, quitter: Mark, deed: str) -> Phrase:
    value = last.value if position.turn is quitter else -last.value
    if isinstance(last, Estimate):
        state: str = Phrase("was not proven lost: it looked {} for {}", outlook(value), quitter)
    else:
        state = f"was not lost: it was {'a win' if value else 'a draw'} with best play"
        if last.move and position.turn is quitter:
            state = Phrase("{}, starting with {}", state, Play(last.move))
    return Phrase("{} {} in a position that {}.", Who(quitter), deed, state)


def _count(steps: list[Step]) -> str:
    mistakes = sum(1 for step in steps if step.mistake)
    if all(step.proven for step in steps):
        return f"Mistakes: {mistakes or 'none'}."
    found = counted(mistakes, "mistake").capitalize() if mistakes else "No mistake"
    return f"{found} found in the time; there may be {'more' if mistakes else 'some'}."
