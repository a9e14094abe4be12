"""The numbers of ultimate's patterns. Where one has several parts, they count as digits do."""

# A side's patterns in a position, each a row of the network. 0 is nothing.
# Each cell has four, which are added to 4 * cell.
HOLDS, WOULD_WIN = 1, 2  # in an open board
HAS_WON, HAS_NOT_WON = 3, 4  # at the centre of a closed one
TARGET = 1 + 4 * 81  # plus the board to play in
# An open board: which; its safe moves; whether one mark takes it; and whether that makes a line.
STANDING = TARGET + 10
# The target: its safe moves, or 5 if the choice is free; whether a board can be taken there; and
# whether the other side is one mark from winning.
OPTIONS = STANDING + 9 * 5 * 2 * 2
BOARDS = OPTIONS + 6 * 2 * 2  # plus the boards that it can expect to win, in 16ths
PROSPECTS = BOARDS + 9 * 16 + 1  # plus the lines of boards that it can expect, in 128ths
PATTERNS = PROSPECTS + 256

# A move has three patterns, whose ranks add up. They have these parts:
EFFECTS = 5  # on its own board: 1 if it threatens, plus 2 if it blocks; or 4 if it takes it
STATES = 5  # of the next board: 1 if ripe for the mover, plus 2 if for the other; or 4 if closed
STAGES = 6  # of the game: the closed boards, up to 5
# The first is the cell and the effect.
ROOM = 81 * EFFECTS  # the state, the next board's free places, and the effect
TIMING = ROOM + STATES * 10 * EFFECTS  # the state, stage, place, and the other's chance in 8ths
MOVE_PATTERNS = TIMING + STATES * STAGES * 9 * 8
