"""What is true of a variant. Each property opens fast paths; none is needed to play."""

from __future__ import annotations

from enum import Flag, auto


class Property(Flag):
    NONE = 0
    # These follow from the steps that a variant leaves alone, and cannot be claimed.
    MARKS_STAY = auto()  # a move adds one mark, and changes no other cell
    ANY_FREE_CELL = auto()  # the legal moves are the free cells
    LINE_WINS = auto()  # a full window wins, and no move left without that is a draw
    # These describe a step of the variant's own, so it claims them. Its subclasses do not.
    MARKS_FALL = auto()  # the legal moves are the lowest free cell of each column
    SMALL_BOARDS = auto()  # play and winning are those of ultimate's nine boards
    LINE_LOSES = auto()  # as LINE_WINS, but it loses
    EXACT_LINE_WINS = auto()  # as LINE_WINS, but only exactly k counts
    STARTER_FOULS = auto()  # five in a row, in which whoever starts is barred from renju's fouls
    FLIPS_SIDEWAYS = auto()  # its own steps are the same with left and right swapped
    FLIPS_UPSIDE_DOWN = auto()
    FLIPS_DIAGONALLY = auto()

    FREE_PLACEMENT = MARKS_STAY | ANY_FREE_CELL
    PLAIN = FREE_PLACEMENT | LINE_WINS  # only cells and lines, so an extra mark never hurts
    SYMMETRIC = FLIPS_SIDEWAYS | FLIPS_UPSIDE_DOWN | FLIPS_DIAGONALLY


WHOLE_MOVE = "position", "after"  # the methods that call all the other steps
STEPS = {
    Property.MARKS_STAY: ("place",),
    Property.ANY_FREE_CELL: ("playable", *WHOLE_MOVE),
    Property.LINE_WINS: ("lines", "winner", "outcome", *WHOLE_MOVE),
}


def properties_of(variant: type, plain: type) -> Property:
    found: Property = vars(variant).get("claims", Property.NONE) & ~Property.PLAIN
    for each, steps in STEPS.items():
        if all(getattr(variant, step) is getattr(plain, step) for step in steps):
            found |= each
    return found
