"""A correct CS50 AI project. The tests append lines to it to break it."""

from functools import cache

LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def initial_state():
    return [[None] * 3 for _ in range(3)]


def player(board):
    return "X" if len(actions(board)) % 2 else "O"


def actions(board):
    return {(row, col) for row in range(3) for col in range(3) if board[row][col] is None}


def result(board, action):
    if action not in actions(board):
        raise ValueError("illegal move")
    after = [list(row) for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    cells = dict(zip("012345678", [*board[0], *board[1], *board[2]], strict=True))
    for a, b, c in LINES:
        if cells[a] and cells[a] == cells[b] == cells[c]:
            return cells[a]
    return None


def terminal(board):
    return bool(winner(board)) or not actions(board)


def utility(board):
    return {"X": 1, "O": -1, None: 0}[winner(board)]


@cache
def _value(board):
    if terminal(board):
        return utility(board)
    return (max if player(board) == "X" else min)(_values(board).values())


def _values(board):
    return {move: _value(tuple(map(tuple, result(board, move)))) for move in sorted(actions(board))}


def minimax(board):
    if terminal(board):
        return None
    print("thinking")
    values = _values(board)
    return list((max if player(board) == "X" else min)(values, key=values.get))
