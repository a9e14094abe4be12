"""A small console game, with a convention, habits and faults that its arguments choose.

`game` yields what it prints before each input, so that tests can also run it without a process.
"""

import random
import sys
from contextlib import suppress
from functools import cache

LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
SLIP = "    X XOO"  # O must take the top right


def setting(options, name, default=""):
    """Of an option such as marks=X,Y."""
    given = (each.partition("=") for each in options)
    return next((value for key, _, value in given if key == name), default).split(",")


def cell_of(lines, options):
    """The cell from 0, or None if it is off the board. Raises ValueError for other text."""
    text = " ".join(lines)
    if "keypad" in options:
        return {str(key): at for at, key in enumerate([7, 8, 9, 4, 5, 6, 1, 2, 3])}.get(
            str(int(text))
        )
    if "letters" in options:
        row, col = 3 - int(text[1] + text[2:]), ord(text[0].lower()) - ord("a")
    elif options & {"pair", "comma", "slash", "two-lines"}:
        between = "," if "comma" in options else "/" if "slash" in options else None
        row, col = (int(each) - ("from-1" in options) for each in text.split(between))
        row, col = (col, row) if "column-first" in options else (row, col)
    else:
        row, col = divmod(int(text) - ("from-0" not in options), 3)
    if "wraps" in options and row == -1:
        row = 2
    return 3 * row + col if 0 <= row < 3 and 0 <= col < 3 else None


def winner(board, options=()):
    lines = [line for line in LINES if line not in setting(options, "misses")]
    for line in lines + ["046"] * ("extra-line" in options):
        if "blank-line" in options and {board[int(at)] for at in line} == {" "}:
            return None
        if len({board[int(at)] for at in line}) == 1 and board[int(line[0])] != " ":
            return board[int(line[0])]
    return None


@cache
def best(board, turn):
    """The value for O, and the move."""
    if (won := winner(board)) or " " not in board:
        return {"O": 1, "X": -1, None: 0}[won], None
    return (max if turn == "O" else min)(
        (best(board[:at] + turn + board[at + 1 :], "X" if turn == "O" else "O")[0], at)
        for at in range(9)
        if board[at] == " "
    )


def reply(board, options, rng):
    if "random" in options:
        return rng.choice([at for at in range(9) if board[at] == " "])
    if "slips" in options and "".join(board) == SLIP:
        return 0
    return best("".join(board), "O")[1] if "perfect" in options else board.index(" ")


def picture(board, options):
    signs = dict(zip("XO", setting(options, "marks", "X,O"), strict=True))
    cells = [signs.get(each, " ") for each in board]
    rows = [cells[at : at + 3] for at in (0, 3, 6)]
    if "end-bars" in options:
        return "".join(" | ".join(row) + " | \n" for row in rows)
    return "\n---+---+---\n".join(" " + " | ".join(row) for row in rows) + "\n"


def game(options, rng):
    signs = dict(zip("XO", setting(options, "marks", "X,O"), strict=True))
    names, said, shown = {mark: f"Player {sign}" for mark, sign in signs.items()}, "", ""
    if "asks" in options:
        while (yield "1. Against the computer\n2. Two players\nYour choice: ") != "2":
            pass
        names = {"X": (yield "First player's name: "), "O": (yield "Second player's name: ")}
    if "password" in options:
        while (yield "Password: ") != "sesame":
            pass
    if "numbered" in options:
        names = {"X": "Player 1", "O": "Player 2"}
    if "banner" in options:
        shown = "player 1: X, player 2: O\n"
    board, turn = [" "] * 9, rng.choice(setting(options, "starts", "X"))
    while True:
        other = "O" if turn == "X" else "X"
        if "computer" in options and turn == "O":
            cell, shown = reply(board, options, rng), picture(board, options)
        else:
            asks = "Move: " if "bare-prompt" in options else f"{names[turn]}, your move: "
            lines = [(yield f"{shown}{said}{picture(board, options)}{asks}")]
            lines += [(yield f"{names[turn]}, the rest: ")] if "two-lines" in options else []
            shown = ""
            try:
                cell = cell_of(lines, options)
            except (ValueError, IndexError) as error:
                if "crashes" in options or ("unchecked" in options and type(error) is IndexError):
                    raise
                cell = None
        if cell is None or (board[cell] != " " and "overwrites" not in options):
            said, turn = "Not there.\n", other if "costs-turn" in options else turn
            continue
        if "misplaces" in options and cell == 5 and board[8] == " ":
            cell = 8
        board[cell], said = turn, "\x1b[H\x1b[2J" if "clears" in options else ""
        won, full = winner(board, options), " " not in board
        [wins], [tie] = setting(options, "win", "wins"), setting(options, "draw", "It's a tie")
        if full and (not won or "draw-first" in options) and "no-draw" not in options:
            said = f"{tie}!\n"
        elif won:
            said = f"{names[other if 'wrong-winner' in options else turn]} {wins}!\n"
        if (said.endswith("!\n")) and not (won and not full and "plays-on" in options):
            break
        turn = turn if "keeps-turn" in options and board.count(" ") == 5 else other
    said = "" if "no-result" in options else said
    said = said if "no-final-board" in options else picture(board, options) + said
    if "again" in options:
        yield f"{said}Play again? (y/n) "
        said = ""
    return said


if __name__ == "__main__":
    running, line = game(set(sys.argv[1:]), random.Random()), None
    try:
        while True:
            asked = running.send(line)
            with suppress(EOFError):  # and so it prints for ever
                line = input(asked)
    except StopIteration as end:
        print(end.value)
