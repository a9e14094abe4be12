"""The public API against OpenSpiel's, and the cost of a move as the board grows."""

import random
from functools import partial
from typing import Any

import pyspiel

from tictactoe import Position, start

from .timing import race

GAMES = 50_000
PEER = pyspiel.load_game("tic_tac_toe")


def our_games(rules: str = "3x3", games: int = GAMES) -> int:
    choose, empty, moves = random.Random(0).choice, start(rules), 0
    for _ in range(games):
        position = empty
        while position.outcome is None:
            position = position.play(choose(position.legal_moves))
        moves += position.played
    return moves


def peer_games() -> None:
    choose = random.Random(0).choice
    for _ in range(GAMES):
        state = PEER.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choose(state.legal_actions()))


def our_tree(position: Position) -> int:
    nodes = 1
    for move in position.legal_moves:
        nodes += our_tree(position.play(move))
    return nodes


def peer_tree(state: Any) -> int:
    nodes = 1
    for action in state.legal_actions():
        nodes += peer_tree(state.child(action))
    return nodes


def main() -> None:
    ours, peer = race(our_games, peer_games)
    print(
        f"random games: {GAMES / ours:,.0f}/s, OpenSpiel {GAMES / peer:,.0f}/s: {peer / ours:.1f}x"
    )
    assert our_tree(start()) == peer_tree(PEER.new_initial_state())
    ours, peer = race(lambda: our_tree(start()), lambda: peer_tree(PEER.new_initial_state()))
    print(f"full tree: {ours:.3f} s, OpenSpiel {peer:.3f} s: {peer / ours:.1f}x")
    for rules in ("15x15", "32x32"):
        games = partial(our_games, rules, 100)
        print(f"a move on {rules}: {race(games)[0] / games() * 1e6:.1f} microseconds")
