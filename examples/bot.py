"""A bot that wins when it can and otherwise prefers the centre. Can it be beaten?

tictactoe audit examples/bot.py:move
"""

from tictactoe import Move, Position


def move(position: Position) -> Move:
    for cell in position.legal_moves:
        outcome = position.play(cell).outcome
        if outcome and outcome.winner == position.turn:
            return cell
    return min(position.legal_moves, key=lambda cell: abs(cell.row - 1) + abs(cell.col - 1))
