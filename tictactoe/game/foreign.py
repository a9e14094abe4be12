"""The Game that a .psq or SGF file tells of."""

from __future__ import annotations

from ..notation.transcript import Ending, Transcript
from ..rules.errors import IllegalMoveError, NotationError
from ..rules.names import parse_rules
from ..rules.phrases import Phrase, Setting
from ..rules.position import Mark, Move, Position
from ..rules.variant import Rules
from ..system.text import harmless, quoted, visible
from .history import HUMAN, LONGEST_NAME, Game, Seat
from .result import FORFEIT, Result
from .writing import CAUSES, five_in_a_row


def replay(told: Transcript, given: Rules | None, default: Rules | None) -> Game:
    """Under the rules given, or else the file's own, or else the default if its size fits."""
    rules, remarks = _rules(told, given, default)
    names = {mark: harmless(visible(told.names.get(mark, "")), LONGEST_NAME) for mark in Mark}
    game = Game(_start(told, rules)).seated({mark: Seat(HUMAN, names[mark]) for mark in Mark})
    game.remarks = [*told.remarks, *remarks]
    for number, (move, text) in enumerate(told.moves, 1):
        try:
            game.play(move)
        except IllegalMoveError as error:
            cause = Phrase("{} (move {}, {})", error.words, number, quoted(text))
            if number < len(told.moves) or not _loses(game, move, told.ending):
                if game.result and len(game.result.line) > rules.k and not (told.rule or given):
                    exact = Setting("rules", five_in_a_row(told.size, "standard"))
                    cause = Phrase("{}; if a longer line does not win, give {}", cause, exact)
                raise NotationError(cause) from None
            game.remarks.append(Phrase("{} forfeits: {}", game.position.turn, cause))
            game.concede(game.position.turn, FORFEIT)
    if told.ending:
        _end(game, told.ending)
    return game


def _rules(told: Transcript, given: Rules | None, default: Rules | None) -> tuple[Rules, list[str]]:
    if given and (given.rows, given.columns) != told.size:
        raise NotationError("the board is {}x{}, which does not fit {}".format(*told.size, given))
    own = five_in_a_row(told.size, told.rule)
    fitting = default if default and (default.rows, default.columns) == told.size else None
    if not (rules := given or own or fitting):
        rules = parse_rules("{}x{}k5".format(*told.size))
        if told.rule:
            words = "we lack the rule {} on {}x{}: {} overrides it"
            raise NotationError(
                Phrase(words, quoted(told.rule), *told.size, Setting("rules", rules))
            )
    if told.rule and rules != own:
        words = "the file's rule is {}, but it is read as {}"
        return rules, [Phrase(words, own or quoted(told.rule), rules)]
    if not (told.rule or given or fitting):
        return rules, [Phrase("the file names no rule that we know, so it is read as {}", rules)]
    return rules, []


def _start(told: Transcript, rules: Rules) -> Position:
    try:
        x, o = (
            sum({1 << rules.number(rules.cell(cell)) for cell in told.stones.get(mark, ())})
            for mark in Mark
        )
    except IllegalMoveError as error:
        raise NotationError(Phrase("{} (in AB or AW)", error.words)) from None
    if x & o or o.bit_count() - x.bit_count() not in (0, 1 if told.turn is Mark.X else -1):
        raise NotationError("the stones in AB and AW cannot have been played in turn")
    return rules.reached(x, o, told.turn, None)


def _loses(game: Game, move: Move, ending: Ending | None) -> bool:
    """Whether an illegal last move is how the game ended, and not damage to the file."""
    position = game.position
    forbidden = move in position.rules.cells and not position[move] and position.rules.bars_cells
    return not game.result and (forbidden or _winner(game, ending) is position.turn.other)


def _winner(game: Game, ending: Ending | None) -> Mark | None:
    if ending != Ending(None, "F"):
        return ending.winner if ending else None
    return game.result.winner if game.result else game.position.turn.other


def _end(game: Game, ending: Ending) -> None:
    said = Result(_winner(game, ending), (), CAUSES[ending.cause])
    if not game.result:
        game.result = said
    elif game.result.winner != said.winner:
        game.remarks.append(f"the file says '{said}', but by its moves it is '{game.result}'")
