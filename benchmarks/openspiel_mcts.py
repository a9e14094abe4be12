"""OpenSpiel's C++ Monte Carlo tree search as a bot for ultimate, at 0.2 s a move."""

import random
from typing import Any

import pyspiel

from tictactoe import Move, Position, start

SECONDS = 0.2
GAME = pyspiel.load_game("ultimate_tic_tac_toe")
ROLLOUTS = pyspiel.RandomRolloutEvaluator(1, random.getrandbits(30))
BOT = pyspiel.MCTSBot(
    GAME, ROLLOUTS, 2, 10**9, 1000, True, random.getrandbits(30), False, max_wall_clock_time=SECONDS
)
known = [start("ultimate"), GAME.new_initial_state()]


def choosing_board(state: Any) -> bool:
    """A free choice takes OpenSpiel two actions: the board, then the cell."""
    return "Choose" in state.action_to_string(state.legal_actions()[0])


def played(state: Any, move: Move) -> Any:
    if choosing_board(state):
        state = state.child(move.row // 3 * 3 + move.col // 3)
    return state.child(move.row % 3 * 3 + move.col % 3)


def catch_up(position: Position, state: Any, goal: Position) -> Any:
    """OpenSpiel cannot load a position, so find moves that lead to it."""
    if position == goal:
        return state
    for step in position.legal_moves:
        if goal[step] == position.turn:
            found = catch_up(position.play(step), played(state, step), goal)
            if found is not None:
                return found
    return None


def move(position: Position) -> Move:
    state = catch_up(known[0], known[1], position)
    known[:] = position, state
    first = position.legal_moves[0]
    board = first.row // 3 * 3 + first.col // 3
    if choosing_board(state):  # it gets its full time for each of the two actions
        state = state.child(board := BOT.step(state))
    place = BOT.step(state)
    return Move(board // 3 * 3 + place // 3, board % 3 * 3 + place % 3)
