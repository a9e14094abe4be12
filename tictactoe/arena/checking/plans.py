"""The games that between them show every rule."""

from __future__ import annotations

from functools import cache
from itertools import combinations
from random import Random

from ...game.history import Game
from ...rules.grid import Move
from ...rules.names import CLASSIC, start
from ...rules.position import Mark

SAMPLE = 1500
BEHIND_AN_EMPTY_LINE = "36475", "63748", "12457", "21548"  # the top row or left column


@cache
def plans() -> list[list[Move]]:
    """Each line for each side, a draw, and a win on the last cell.

    More games follow until each side has held every three cells that are no line, since a slip
    in a program's list of lines makes some such three a win.
    """
    rng, games = Random(0), []
    for _ in range(SAMPLE):
        games.append(game := Game(start()))
        while not game.result:
            game.play(rng.choice(game.legal_moves))
    games.sort(key=lambda game: len(game.moves))
    endings: dict[object, Game] = {}
    for game in games:
        assert game.result
        ninth = len(game.moves) == 9
        endings.setdefault(bool(game.result.winner) if ninth else game.result, game)
    chosen = list(endings.values())
    held = {game: _triples(game) for game in games[SAMPLE // 3 :]}
    covered = set().union(*map(_triples, chosen))
    while new := held[best := max(held, key=lambda game: len(held[game] - covered))] - covered:
        chosen.append(best)
        covered |= new
    hidden = [[CLASSIC.cells[int(at)] for at in cells] for cells in BEHIND_AN_EMPTY_LINE]
    return hidden + [game.moves for game in chosen]


def _triples(game: Game) -> set[tuple[Mark, frozenset[Move]]]:
    """Those that a side holds while the game goes on."""
    sides = {Mark.X: game.moves[:-1:2], Mark.O: game.moves[1:-1:2]}
    return {(mark, frozenset(each)) for mark in Mark for each in combinations(sides[mark], 3)}
