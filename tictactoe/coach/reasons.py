"""What a move does, in plain words. Every phrase is a checked fact about the position.

A side may be called "you", so its verb is one that fits any person: "can", "missed", "had".
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from ..engine.threats import (
    OpenRow,
    gaps,
    open_rows,
    punishments,
    safe_moves,
    threats,
    winning_moves,
    wins,
)
from ..engine.verdict import Opinion, Verdict, outlook
from ..rules.phrases import Board, Phrase, Play, Whose, joined, listed
from ..rules.position import Mark, Move, Position
from ..rules.variant import Property
from ..system.text import counted

SIZES = {2: "two", 3: "three", 4: "four"}
FEW_MOVES, TO_THE_POINT = 5, 7  # the moves shown of a line; and of one that then has its point


def explain(position: Position, opinion: Opinion) -> Phrase:
    """What the opinion's move does and is worth, as a phrase that starts with "it"."""
    assert opinion.move
    point, mover = tactic(position, opinion.move), position.turn
    if not isinstance(opinion, Verdict):
        looks = Phrase("looks {} for {} (not proven)", outlook(opinion.value), mover)
        if opinion.value < 0 and outlook(opinion.value) != outlook(0):
            return Phrase("it {}, but the game {}", point or "may hold", looks)
        return Phrase("it {}", both(point, looks))
    if wins(position, opinion.move):
        return Phrase("it {}", point)
    if opinion.value < 0 and position.play(opinion.move).outcome:
        return Phrase("it {}, and loses", point or "ends the game")
    within = f" in {counted(opinion.plies, 'move')}" if opinion.plies else ""
    if opinion.value < 0:
        fate = Phrase("{} can force a win{}", mover.other, within)
        return Phrase("it {}, but {}", point, fate) if point else Phrase("it loses, as {}", fate)
    result = f"leads to a forced win{within}" if opinion.value else "keeps the draw"
    return Phrase("it {}", both(point, result))


def tactic(position: Position, move: Move) -> Phrase | None:
    """All that a move does, to follow "it", or None for a quiet move."""
    clauses = points(position, move)
    if position.rules.block and not position.play(move).outcome:
        clauses.insert(0, _sending(position, move))
    return joined(" and ", clauses) if clauses else None


def points(position: Position, move: Move) -> list[Phrase]:
    """What a move blocks and what it threatens."""
    after, mover, rival = position.play(move), position.turn, position.turn.other
    if wins(position, move):
        return [Phrase("wins the game")]
    if after.outcome and after.outcome.line:
        return [Phrase("completes {} own line", Whose(mover))]
    block = []
    if move in threats(position):
        block = [Phrase("blocks {} line{}", Whose(rival), _course(position, rival, move))]
    if after.outcome or winning_moves(after):
        return block  # the rival wins first, so no threat counts
    if not safe_moves(after):
        return [*block, _decisive(after)]
    if position.rules.small:  # where all is plain to see, one point is enough
        return block or [*_attacks(position, move), *_defences(position, move)][:1]
    return (block or list(_defences(position, move))[:1]) + list(_attacks(position, move))[:2]


def _decisive(after: Position) -> Phrase:
    """Why the side to move has no safe move."""
    threatened = threats(after)
    if len(threatened) > 1 and not after.rules.block:
        if after.rules.small:
            return Phrase("makes a fork, threatening {}", joined(" and ", threatened))
        places = (_place(after, after.turn.other, cell) for cell in threatened[:2])
        return Phrase("threatens to win at both {} and {}", *places)
    if len(threatened) == 1 and (next_wins := punishments(after)[threatened[0]]):
        return Phrase("threatens to win at {} and, if blocked, at {}", *threatened, next_wins[0])
    winning = {cell for replies in punishments(after).values() for cell in replies}
    if barred := sorted(winning & {*after.rules.forbidden(after)}):
        return Phrase("threatens to win at {}, where {} may not play", barred[0], after.turn)
    return Phrase("leaves {} no safe move", after.turn)


def _course(position: Position, mark: Mark, cell: Move) -> Phrase | str:
    """To follow "line": the marks that the cell would join, where lines are hard to see."""
    rules, number = position.rules, position.rules.number(cell)
    if rules.flat or not rules.has(Property.PLAIN):
        return ""
    window = rules.lines(position.marks(mark) | 1 << number, rules.windows_through[number])[0]
    if not (others := rules.cells_in(window ^ 1 << number)):
        return ""
    return Phrase("{} through {}", rules.whereabouts([cell, *others]), listed(others, "and"))


def _place(position: Position, mark: Mark, cell: Move) -> Phrase | Move:
    """A cell where `mark` would win."""
    return Phrase("{} (the line{})", cell, way) if (way := _course(position, mark, cell)) else cell


def _attacks(position: Position, move: Move) -> Iterator[Phrase]:
    rules, mover, after = position.rules, position.turn, position.play(move)
    safe = safe_moves(after)
    if len(safe) == 1 < len(after.legal_moves):
        if safe == threats(after) and not rules.small:
            yield Phrase("threatens to win at {}", _place(after, mover, safe[0]))
        else:
            yield Phrase("forces {} to reply at {}", after.turn, Play(safe[0]))
    for row in open_rows(after, mover):
        if move in row.marks and not any(_in_line(row, each) for each in threats(after)):
            yield Phrase("makes an {}", _named(row))
    if rules.falls and rules.has(Property.LINE_WINS):
        for cell in rules.cells_in(*gaps(after, mover, 1) - gaps(position, mover, 1)):
            if cell not in after.legal_moves:
                yield Phrase("sets up a later win at {}", cell)


def _defences(position: Position, move: Move) -> Iterator[Phrase]:
    rules, rival = position.rules, position.turn.other
    for row in open_rows(position, rival):
        if move in row.blocks:
            yield Phrase("blocks {} {}", Whose(rival), _named(row))
    if rules.block and _completes(position, rival, move):
        yield Phrase("blocks {} line in {}", Whose(rival), _board(position, move))
    if (forks := _forks(position, rival)) and not _forks(position.play(move), rival):
        yield Phrase("stops {} fork at {}", Whose(rival), joined(" and ", forks))


def oversight(position: Position, move: Move) -> Phrase | None:
    """To follow "it": the plain threat that a move leaves standing, or the win that it lets in."""
    rival, after = position.turn.other, position.play(move)
    if after.outcome:
        return None
    if won := winning_moves(after):
        if after.rules.block:
            words = "{}, and {} can then win the game at {}"
            return Phrase(words, _sending(position, move), rival, won[0])
        if standing := [cell for cell in threats(position) if cell in won]:
            places = joined(" and ", (_place(after, rival, cell) for cell in standing))
            return Phrase("leaves {} threat to win at {}", Whose(rival), places)
        return Phrase("lets {} win at {}", rival, listed(won, "or"))
    for row in open_rows(position, rival) if len(safe_moves(after)) > 1 else []:
        if row.marks in [each.marks for each in open_rows(after, rival)] and row.blocks:
            blocks = listed(
                (Play(move, short=bool(at)) for at, move in enumerate(row.blocks)), "or"
            )
            return Phrase("leaves {} {}, which {} would block", Whose(rival), _named(row), blocks)
    return None


def danger(position: Position, move: Move, reply: Move | None = None) -> Phrase | None:
    """To follow "it": an oversight, or else the fork or the board that the move gives away.

    Given the `reply` that punishes the move, it names only what that reply takes.
    """
    rival, after = position.turn.other, position.play(move)
    if (plain := oversight(position, move)) or after.outcome:
        return plain
    replies = [reply] if reply else after.legal_moves
    if after.rules.block:
        if taken := [cell for cell in replies if _completes(after, rival, cell)]:
            board = _board(after, taken[0]) if after.rules.open_blocks(after)[1:] else "that board"
            return Phrase("{}, giving away {}", _sending(position, move), board)
        return _sending(position, move)
    if len(safe_moves(after)) > 1 and (forks := sorted({*_forks(after, rival)} & {*replies})):
        return Phrase("lets {} make a fork at {}", rival, listed(forks, "or"))
    return None


def _sending(position: Position, move: Move) -> Phrase:
    """Any small board that the move wins, and where the reply must go."""
    effect = position.rules.effect(position, move)
    assert effect
    return effect


def _named(row: OpenRow) -> Phrase:
    size = SIZES.get(len(row.marks), f"row of {len(row.marks)}")
    return Phrase("open {} from {} to {}", size, row.marks[0], row.marks[-1])


def _in_line(row: OpenRow, c: Move) -> bool:
    """Marks in line with a threat are a part of it, and no second one."""
    a, b = row.marks[:2]
    return (b.row - a.row) * (c.col - a.col) == (b.col - a.col) * (c.row - a.row)


def _board(position: Position, cell: Move) -> Board:
    return Board(*(each // position.rules.block for each in cell))


def _completes(position: Position, mark: Mark, cell: Move) -> bool:
    rules, number = position.rules, position.rules.number(cell)
    return bool(rules.lines(position.marks(mark) | 1 << number, rules.windows_through[number]))


def _forks(position: Position, mark: Mark) -> list[Move]:
    """The cells where one more of `mark` would threaten to win in two places."""
    rules = position.rules
    if not rules.has(Property.PLAIN):
        return []
    pairs = Counter(cell for gap in gaps(position, mark, 2) for cell in rules.cells_in(gap))
    return sorted(cell for cell, count in pairs.items() if count > 1)


def both(point: str | None, outlook: str) -> str:
    return Phrase("{}, and {}", point, outlook) if point else outlook


def played_out(position: Position, line: Sequence[Move]) -> Phrase:
    """The first few moves of a line, up to the threats that cannot be met if those come soon.

    The sides stay letters, whatever their names: "X 1,1, O 0,0".
    """
    moves: list[Phrase] = []
    for move in line[:TO_THE_POINT]:
        moves.append(Phrase("{} {}", str(position.turn), Play(move, short=True)))
        position = position.play(move)
        if position.outcome:
            return joined(", ", moves)
        if len(moves) > 1 and not safe_moves(position):
            return Phrase("{}, which {}", joined(", ", moves), _decisive(position))
    return Phrase("{}, and so on", joined(", ", moves[:FEW_MOVES]))
