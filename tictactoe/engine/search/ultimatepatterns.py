"""The numbers of a side's patterns in ultimate, each a row of the network. 0 is nothing."""

# Each cell has four, which are added to 4 * cell.
HOLDS, WOULD_WIN = 1, 2  # in an open board
HAS_WON, HAS_NOT_WON = 3, 4  # at the centre of a closed one
TARGET = 1 + 4 * 81  # plus the board to play in
BOARDS = TARGET + 10  # plus the boards that it can expect to win, in 16ths
PROSPECTS = BOARDS + 9 * 16 + 1  # plus the lines of boards that it can expect, in 128ths
PATTERNS = PROSPECTS + 256
