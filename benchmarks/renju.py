"""Our forbidden cells against those of the renju package's referee, on crowded boards."""

from collections import Counter
from random import Random

from renju.check_forbid import get_foul_type

from tictactoe import Mark, Position, start

POSITIONS = 100_000
IN_FULL = 50  # the referee is slow, so only one position in this many has all its cells asked
RULES = start("renju").rules


def crowded(rng: Random) -> tuple[Position, list[int]]:
    """X to move, and the free cells of a square that is mostly X's. O has the rest elsewhere."""
    while True:
        side = rng.randint(6, 9)
        top, left = rng.randint(0, 15 - side), rng.randint(0, 15 - side)
        square = [15 * (top + row) + left + col for row in range(side) for col in range(side)]
        rng.shuffle(square)
        own = round(len(square) * rng.uniform(0.2, 0.45))
        near = rng.randint(0, own // 2)
        far = rng.sample(sorted(set(range(225)) - set(square)), own - near)
        x, o = (
            sum(1 << n for n in each) for each in (square[:own], square[own : own + near] + far)
        )
        if not (RULES.lines(x, RULES.windows) or RULES.lines(o, RULES.windows)):
            return RULES.position(x, o, Mark.X), square[own + near :]


def doubtful(position: Position, free: list[int], rng: Random) -> list[int]:
    """A cell that we forbid, and the allowed one that lies in most windows with two of X alone."""
    x, o, legal = position.x, position.o, set(position.legal_moves)
    forbidden = [n for n in free if RULES.cells[n] not in legal]
    rows = {w for w in RULES.windows if not w & o and (w & x).bit_count() > 1}
    allowed = sorted(
        set(free) - set(forbidden), key=lambda n: len(rows.intersection(RULES.windows_through[n]))
    )
    return rng.sample(forbidden, min(len(forbidden), 1)) + allowed[-1:]


def main() -> None:
    rng, counts = Random(0), Counter[str]()
    for count in range(POSITIONS):
        position, free = crowded(rng)
        if count % IN_FULL:
            free = doubtful(position, free, rng)
        board, legal = position.grid(x=1, o=2, empty=0), set(position.legal_moves)
        for cell in map(RULES.cells.__getitem__, free):
            forbidden = cell not in legal
            counts.update(cells=1, forbidden=forbidden)
            if forbidden != bool(get_foul_type(board, *cell)):
                counts.update(disagreements=1)
                print(f"{cell} is {'forbidden' if forbidden else 'allowed'} in {position}")
    print(
        f"{POSITIONS:,} positions, {counts['cells']:,} cells, {counts['forbidden']:,} forbidden: "
        f"{counts['disagreements']} disagreements"
    )
