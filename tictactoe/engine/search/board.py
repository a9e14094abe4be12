"""The search's private, mutable view of a game."""

from __future__ import annotations

from array import array
from random import Random

from ...rules.position import Mark, Move, Position

# Scores are for the side to move. A proven win is WIN less the marks on the board at its end.
WIN = 30000
PROVEN = 28000
OPEN = -32000  # not a score: the game has to be searched
SCALE = 600  # the score of a clear advantage
# Tensions.
CALM = 0
LIVELY = 1  # the mover may have a threat to make
PRESSED = 2  # it faces a threat, which leaves it few moves
FORCED = 3  # it faces a loss at the next move
DEEPEST = 128  # the most plies in a line
# A listed move is RANK * rank + cell, so that moves compare by rank. A rank may be negative.
RANK = 1024
CELL = RANK - 1  # the bits of the cell
# In 256ths, how likely a move is beside the top one, by how far its rank lags.
ODDS = array("i", [round(256 * 2 ** (-lag / 64)) for lag in range(512)])

_rng = Random(0)
# A mark's key is at 2 * cell + colour. A board has 14 for its own state, and the last is the base.
O_TO_MOVE = 2 * 1024
OWN_STATE = O_TO_MOVE + 1
ZOBRIST = array("Q", [_rng.getrandbits(64) for _ in range(O_TO_MOVE + 16)])


def zeros(kind: str, size: int) -> array[int]:
    return array(kind, [0]) * size


class Board:
    """Cells are numbers, and `side` is 0 for whoever was to move at the start, else 1."""

    def __init__(self, position: Position, cells: tuple[Move, ...], rng: Random) -> None:
        self.cells, self.size = cells, len(cells)
        self.played, self.side, self.zobrist = position.played, 0, ZOBRIST
        # The key does not depend on where the search began, so searches can share a table.
        self.colour = 0 if position.turn is Mark.X else 1
        self.key = ZOBRIST[O_TO_MOVE] if self.colour else 0
        self.key ^= ZOBRIST[O_TO_MOVE + 15]  # 0 would match an empty slot
        for colour, marks in enumerate((position.x, position.o)):
            for move in position.rules.cells_in(marks):
                self.key ^= ZOBRIST[2 * cells.index(move) + colour]
        self.jitter = array("i", [byte & 3 for byte in rng.randbytes(self.size)])  # so games vary
        self.plies = min(self.size + 1, DEEPEST)
        self.moves = zeros("i", self.size * (self.plies + 1))  # a list for each ply
        self.end, self.odds = 0, ODDS
        self.history = zeros("i", self.size)  # how well each cell has done lately, within ±1024
        self.optimistic = False  # whether side 0 would rather play on than draw

    def play(self, cell: int) -> None:
        raise NotImplementedError

    def undo(self, cell: int) -> None:
        raise NotImplementedError

    def settled(self) -> int:
        """The proven score if it needs no search, or else OPEN."""
        raise NotImplementedError

    def guess(self) -> int:
        """A score by rule of thumb."""
        raise NotImplementedError

    def tension(self) -> int:
        """How much would go unseen if the search stopped here."""
        return 0  # CALM

    def quick_win(self) -> int:
        """The proven score of a win by forcing moves alone, or 0. Not asked if FORCED."""
        return 0

    def can_win(self, side: int) -> bool:
        """False only if no play at all could win for the side."""
        return True

    def is_forcing(self, cell: int) -> bool:
        """Whether the move makes a threat."""
        return False

    def generate(self, wary: bool) -> None:
        """Offer every move that could be best. Unless `wary`, overlook all but the next threat."""
        raise NotImplementedError

    # Move ordering. A list of moves is a stretch of `moves`.

    def offer(self, cell: int, rank: int) -> None:
        """A rank that is higher by 64 says that the move is twice as likely to be the best."""
        self.moves[self.end] = RANK * (rank + self.jitter[cell]) + cell
        self.end += 1

    def list_moves(self, start: int, wary: bool) -> int:
        """List the moves from `start` on, in no order. Returns the end of the list."""
        self.end = start
        self.generate(wary)
        return self.end

    def candidates(self, wary: bool) -> list[int]:
        """The cells worth trying, the likeliest first."""
        moves = [self.moves[at] for at in range(self.list_moves(0, wary))]
        return [move & CELL for move in sorted(moves, reverse=True)]

    def forcing_among(self, cells: list[int]) -> list[int]:
        return [cell for cell in cells if self.is_forcing(cell)]

    def recall(self, start: int, end: int) -> None:
        """Adjust the ranks by each cell's history: what refuted one move often refutes the next."""
        for at in range(start, end):
            self.moves[at] += RANK * (3 * self.history[self.moves[at] & CELL] >> 4)

    def credit(self, start: int, refuter: int, weight: int) -> None:
        """Move a refuter's history towards 1024, and that of the moves before it towards -1024."""
        for at in range(start, refuter + 1):
            cell, goal = self.moves[at] & CELL, 1024 if at == refuter else -1024
            self.history[cell] += (goal - self.history[cell]) * weight >> 10

    def shortlist(self, start: int, end: int, first: int, killer: int, most_lag: int) -> int:
        """Count ranks down from the top one, put `first` above it, and drop the worst moves.

        The `killer`, which refuted another move at this ply, is taken as twice as likely.
        """
        top, kept = self.moves[start], start
        for at in range(start, end):
            top = max(top, self.moves[at])
        top, least = top & ~CELL, -RANK * most_lag
        for at in range(start, end):
            move, cell = self.moves[at] - top, self.moves[at] & CELL
            if cell == first:
                move = RANK * 65 + first
            elif cell == killer:
                move += RANK * 64
            self.moves[kept] = move
            kept += move >= least  # faster than a branch
        return kept

    def breadth(self, start: int, end: int) -> int:
        """In 16ths, how many shortlisted moves there are, if an unlikely one counts for less."""
        total = 0
        for at in range(start, end):
            total += self.odds[min(self.lag(at), 511)]
        return total // 16

    def next_move(self, at: int, end: int) -> int:
        """Bring the best of the rest to `at`. Most searches stop before a sort would pay."""
        best, place = self.moves[at], at
        for other in range(at + 1, end):
            best = max(best, self.moves[other])
        while self.moves[place] != best:
            place += 1
        self.moves[place], self.moves[at] = self.moves[at], best
        return best & CELL

    def lag(self, at: int) -> int:
        """How far a shortlisted move's rank is below the top one."""
        return max(-(self.moves[at] >> 10), 0)  # in C, `// RANK` would round towards 0

    def flip(self, cell: int) -> None:
        """Put the side's mark at `cell` into the hash key, or take it out."""
        self.key ^= self.zobrist[2 * cell + (self.side ^ self.colour)] ^ self.zobrist[O_TO_MOVE]
