"""Proving that a bot never loses, or finding the shortest game that beats it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from random import Random

from ...coach.reasons import explain
from ...coach.review import review
from ...engine.budget import Budget
from ...engine.levels import Computer
from ...engine.small import SmallGame
from ...engine.solver import analyse
from ...engine.verdict import Verdict
from ...game.history import TIMEOUT, Game
from ...notation.boards import parse_position
from ...rules.errors import TicTacToeError
from ...rules.names import start
from ...rules.phrases import Phrase
from ...rules.position import Mark, Move, Position
from ...rules.variant import WALKABLE, Rules
from ...system.chance import Generators
from ...system.text import counted
from ..bots import cs50
from ..bots.bot import Bot, BotError, BotTimeoutError, FunctionBot
from ..bots.naming import Entrant, name_of, open_bot
from ..bots.python import PythonBot
from .probing import Probe
from .report import Audit

Answers = Callable[[Position], Iterable[Move]]


def audit(
    player: Entrant,
    *,
    rules: str | Rules = "3x3",
    seed: int | None = None,
    timeout: float = TIMEOUT,
) -> Audit:
    """Play every line that an opponent could, against a Player or a named bot, as X and as O.

    >>> audit(lambda position: position.legal_moves[0]).passed
    False
    """
    return run_audit(player, start(rules).rules, seed, timeout)


def run_audit(
    player: Entrant,
    rules: Rules,
    seed: int | None,
    timeout: float,
    jobs: int = 1,
    progress: Callable[[], object] = lambda: None,
) -> Audit:
    """`jobs` games run at once if the bot needs a process for each. `progress` follows each."""
    check_size(rules)
    empty, report = start(rules), Audit(name_of(player))
    with ExitStack() as stack:

        def another() -> Bot:
            return stack.enter_context(closing(open_bot(player, rules, seed, 1.0, timeout)))

        bot = another()
        ours = bot.player if isinstance(bot, FunctionBot) else None
        if isinstance(ours, Computer) and ours.level == "best" and rules.small:
            report.complete = report.proven = True
            _grade(report, empty, SmallGame(rules, Budget(None), ours.rng).perfect_moves)
        elif _loads(report, bot):
            twins = [another() for _ in range(jobs - 1)] if bot.cannot_jump else []
            _grade(
                report, empty, _probe(report, Probe([bot, *twins], empty, Random(seed), progress))
            )
            if isinstance(bot, PythonBot) and bot.is_cs50:
                _check_functions(report, bot)
    return report


def check_size(rules: Rules) -> None:
    if len(rules.cells) > WALKABLE:
        raise TicTacToeError(
            f"an audit plays every line, so its limit is {WALKABLE} cells: "
            f"use match for {rules.name}"
        )


def _loads(report: Audit, bot: Bot) -> bool:
    try:
        if isinstance(bot, PythonBot) and (stopped_at := bot.load()):
            report.add("note", f"Note: it was loaded as far as {stopped_at}.")
    except BotError as error:
        report.add("fault", f"While loading, it {error}.")
        return False
    return True


def _probe(report: Audit, probe: Probe) -> Answers:
    bot = probe.bot
    faults: dict[str, Position | None] = {}
    generators = Generators(probe.rng) if isinstance(bot, FunctionBot) else None

    def drew() -> bool | None:
        """Whether it has drawn random numbers. We cannot see that in another language."""
        if isinstance(bot, PythonBot):
            return bot.drew_random_numbers()
        return generators.have_moved() if generators else None

    for mark in Mark:
        try:
            probe.sweep(mark)
            if mark is Mark.O and not faults:
                probe.ask_again(briefly=drew() is False)
        except BotError as error:
            faults.setdefault(error.words, error.position)
            if isinstance(error, BotTimeoutError):
                break
    for fault, position in faults.items():
        text = Phrase("{} it {}.", f"On {position}" if position else "After its games,", fault)
        report.add("fault", text, position)
    report.complete = not faults
    if report.complete and not probe.varies:
        report.proven = not drew()
        report.doubt = "it draws random numbers"
    return lambda position: sorted(probe.answers.get(position, ()))


def _check_functions(report: Audit, bot: PythonBot) -> None:
    for function in cs50.FUNCTIONS:
        if function == "minimax" and not report.complete:
            report.functions[function] = False  # its fault is known, and may be a hang
            continue
        flaws = bot.check(function)
        report.functions[function] = all(flaw.kind == "note" for flaw in flaws)
        for kind, fault, board, count in flaws:
            text = f"On {board}, {function}() {fault}" if board else f"{function}() {fault}"
            text = f"Note: {function}() {fault}" if kind == "note" else text
            often = f" (in {count:,} positions)" if count > 1 and kind != "note" else ""
            position = parse_position(board) if board else None
            report.add(kind, f"{text}{often}.", position, count=count)
    report.functions["minimax"] &= report.share == 1


def _grade(report: Audit, empty: Position, answers: Answers) -> None:
    """Walk the games a move at a time, so that what is found first is the simplest case."""
    losses: list[tuple[Mark, list[Move]]] = []
    slips: dict[str, list[tuple[Position, Move]]] = defaultdict(list)
    lines: dict[tuple[Mark, Position], list[Move]] = {(mark, empty): [] for mark in Mark}
    ways = Counter(lines.keys())  # how many games pass through each
    queue = list(lines)
    for mark, position in queue:
        line, games = lines[mark, position], ways[mark, position]
        if position.outcome:
            report.games += games
            if position.outcome.winner is mark.other:
                report.lost += games
                losses.append((mark, line))
            continue
        for move in answers(position) if position.turn is mark else position.legal_moves:
            if position.turn is mark and (kind := _slip(position, move)):
                slips[kind].append((position, move))
            if (child := (mark, position.play(move))) not in lines:
                lines[child] = [*line, move]
                queue.append(child)
            elif empty.rules.can_repeat:  # games are endless, so a line stops where it rejoins
                report.games += 1
                continue
            ways[child] += games
    if losses:
        _tell_loss(report, losses[0][0], Game(empty, moves=losses[0][1]))
    met = [p for mark, p in lines if p.turn is mark and not p.outcome and answers(p)]
    wrong = dict(slips["missed-win"] + slips.pop("loss", []))
    report.share = 1 - len(wrong) / len(met) if met else None
    if empty.rules.can_repeat and (case := _endless_win(slips["slower-win"], answers)):
        position, move = case
        words = "It throws away a win by repetition. On {} it plays {}, and goes round."
        report.add("missed-win", Phrase(words, position, move), position)
    for kind in filter(slips.get, slips):
        _tell_slips(report, kind, slips[kind])


def _endless_win(
    slower: list[tuple[Position, Move]], answers: Answers
) -> tuple[Position, Move] | None:
    """A slower win that the opponent can bring about again and again."""
    following: dict[Position, list[Position]] = {}
    stack = [position for position, _ in slower]
    while stack:
        if (position := stack.pop()) not in following:
            kept = [
                position.play(m) for m in answers(position) if _slip(position, m) != "missed-win"
            ]
            following[position] = [each.play(m) for each in kept for m in each.legal_moves]
            stack += following[position]
    try:
        TopologicalSorter(following).prepare()
    except CycleError as error:
        return next(case for case in slower if case[0] in error.args[1])
    return None


@lru_cache(maxsize=1 << 16)
def _slip(position: Position, move: Move) -> str | None:
    verdicts = analyse(position)
    best = max(verdicts.values(), key=Verdict.rank)
    if best.value <= 0:
        return "loss" if verdicts[move].value < best.value else None
    if verdicts[move].rank() == best.rank():
        return None
    return "slower-win" if verdicts[move].value > 0 else "missed-win"


def _tell_loss(report: Audit, mark: Mark, game: Game) -> None:
    text = f"Its shortest loss, as {mark}, takes {len(game.moves)} moves."
    if point := review(game).turning_point:
        text = Phrase("{} At move {}, {}", text, point.number, point.mistake)
    else:
        text += f" {mark} is lost from the start in this game."
    report.add("loss", text, point.position if point else None, game, report.lost)


def _tell_slips(report: Audit, kind: str, cases: list[tuple[Position, Move]]) -> None:
    position, move = cases[0]
    best = max(analyse(position).values(), key=Verdict.rank)
    count = len(dict(cases))
    what = "It throws away a win" if kind == "missed-win" else "Note: it takes a slower win"
    fault = f"{what} in {counted(count, 'position')}. On {position} it plays"
    text = Phrase("{} {}; better is {}: {}.", fault, move, best.move, explain(position, best))
    report.add(kind, text, position, count=count)
