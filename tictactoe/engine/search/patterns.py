"""What one more mark on a free cell would make, in k in a row.

A *shape* is what it would make along one direction. A cell's four shapes, in any order, are its
*pattern*, and a *threat* is the pattern's class. The names are gomoku's, but they count down from
k: a four lacks one mark, whatever k is. A shape is *open* if it can grow in more than one way.
"""

from __future__ import annotations

from array import array
from functools import cache, lru_cache
from itertools import combinations_with_replacement, permutations

BLOCKED, ONE, OPEN_ONE, TWO = range(4)  # 4 to 6 are open twos, with more and more room
THREE, OPEN_THREE = 8, 9  # 10 has more room
FOUR, OPEN_FOUR, FIVE = 11, 12, 13
SHAPES = [*range(7), *range(THREE, FIVE + 1)]
PATTERNS = [*combinations_with_replacement(SHAPES, 4), ()]  # the last: a taken cell
# A shape is one hex digit. lineboard.py draws how a cell's eight are packed.
ONE_SIDE = 0xFFFF
TAKEN = 0x77777777  # 7 is no shape

# Threats, from the least. A building four makes a three too, so more fours can follow.
QUIET, DOUBLE_THREE, LONE_FOUR, BUILDING_FOUR, FOUR_THREE, DOUBLE_FOUR, WINS = range(7)


@lru_cache(maxsize=1 << 16)
def shapes(first: int, second: int, k: int, reach: int) -> int:
    """Both sides' shapes from their views: the first's is the low hex digit."""
    return _shape(first, second, k, reach) | _shape(second, first, k, reach) << 4


def _shape(usable: int, usable_by_other: int, k: int, reach: int) -> int:
    """The shape of a mark with `reach` places on each side, given who could use each place.

    Under the exact rule `reach` is k, to see whether a line would be too long; else it is k - 1.
    """
    own = usable & ~usable_by_other
    free = usable & usable_by_other & ~(1 << reach)
    fewest, room, last = k, 0, 0  # the marks still lacking; and the pairs of ways to get them
    for start in range(reach + 1 - k, reach + 1):
        window = ((1 << k) - 1) << start
        overline = reach == k and own & (window << 1 | window >> 1) & ~window
        if usable & window == window and not overline:
            gap = free & window
            if gap.bit_count() < fewest:
                fewest, room, last = gap.bit_count(), 0, gap
            elif gap.bit_count() == fewest:
                room += (gap ^ last).bit_count() == 2
                last = gap
    if fewest == k:
        return BLOCKED
    if fewest <= 2:
        return (FIVE, FOUR + min(room, 1), THREE + min(room, 2))[fewest]
    if fewest < k - 1:
        return TWO + min(room, 3 if fewest == 3 else 1)
    return ONE + min(room, 1)


def threat(pattern: tuple[int, ...]) -> int:
    if not pattern:
        return QUIET
    second, first = pattern[2:]
    if first == FIVE:
        return WINS
    if first == OPEN_FOUR or second == FOUR:
        return DOUBLE_FOUR  # two cells would complete a line
    if first == FOUR and second >= THREE:
        return FOUR_THREE if second >= OPEN_THREE else BUILDING_FOUR
    if first == FOUR:
        return LONE_FOUR
    return DOUBLE_THREE if second >= OPEN_THREE else QUIET


@cache
def tables() -> tuple[array[int], array[int]]:
    """For any four shapes: their pattern's number, and its threat."""
    numbers = array("H", [len(PATTERNS) - 1]) * (ONE_SIDE + 1)
    for number, pattern in enumerate(PATTERNS[:-1]):
        for a, b, c, d in permutations(pattern):
            numbers[a | b << 4 | c << 8 | d << 12] = number
    threats = [threat(pattern) for pattern in PATTERNS]
    return numbers, array("B", [threats[number] for number in numbers])
