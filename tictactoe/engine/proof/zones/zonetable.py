"""The prover's transposition table: a state and its result, in a flat array of words.

    free | a | d | zone | checksum      each set in as many words as the layout needs

A state is stored whole, as one of its mirror images, so no two are ever confused. Threads
share the table without locks: an entry that is read while it is written fails its checksum.
"""

from __future__ import annotations

import math
import mmap
from array import array
from typing import TYPE_CHECKING

from ... import bits

if TYPE_CHECKING:
    from ..layout import Layout

GOLDEN = 0x9E3779B97F4A7C15
FEWEST_BUCKETS = 256
CELLS, WINDOWS, CELLS_BACK = range(3)  # the maps of each mirror
TOP = 8  # cells of an image that are looked at in all mirrors at once


class ZoneTable:
    """A bucket has two entries: the state with the most free cells, and the latest other one.

    The size is fixed, but the system supplies a page only when it is touched. So that a short
    proof touches few, the buckets in use start as a small part, which doubles as it fills.
    """

    def __init__(self, layout: Layout, most_bytes: int, of_zones: bool = True) -> None:
        """Results are zones, which turn with the board, or else plain numbers."""
        self.parts = max(math.ceil(layout.width / 64), 1)
        self.entry = 4 * self.parts + 1
        self.storage = _reserve(max(most_bytes, 16 * self.entry))
        self.words = bits.words(self.storage)
        self.buckets = self.most_buckets = len(self.storage) // (2 * self.entry)
        while self.buckets >= 2 * FEWEST_BUCKETS:
            self.buckets //= 2
        self.stores, self.mirrors, self.of_zones = 0, len(layout.mirrors), of_zones
        self.width, self.size = layout.width, len(layout.cells)
        self.board, maps = layout.board(), array("Q")
        # For each of the top cells and each cell, the mirrors that bring the second onto the first.
        onto = array("Q", [0]) * ((self.mirrors + 63) // 64 * TOP * self.size)
        for mirror, (cells, windows) in enumerate(layout.mirrors):
            back = sorted(cells, key=cells.__getitem__)
            for place, cell in enumerate(back[::-1][:TOP]):
                onto[(mirror // 64 * TOP + place) * self.size + cell] |= bits.ONE << mirror % 64
            for images in cells, windows, back:
                maps.extend(images + [0] * (layout.width - len(images)))
        self.views = views = memoryview(maps), memoryview(onto)
        self.maps, self.onto = bits.words(views[0]), bits.words(views[1])

    def get(self, free: int, a: int, d: int, attacker_moves: bool, missing: int) -> int:
        mirror = self._mirror(free, a)
        if mirror:
            free = self._image(free, mirror, CELLS)
            a = self._image(a, mirror, WINDOWS)
            d = self._image(d, mirror, WINDOWS)
        digest = self._digest(free, a, d)
        bucket = digest % self.buckets
        for slot in range(2 * bucket, 2 * bucket + 2):
            if (
                self._read(slot, 0) == free
                and self._read(slot, 1) == a
                and self._read(slot, 2) == d
            ):
                zone = self._read(slot, 3)
                checksum = self.words[(slot + 1) * self.entry - 1]
                if checksum == (self._mix(digest, zone) ^ attacker_moves):
                    return self._image(zone, mirror, CELLS_BACK) if self.of_zones else zone
        return missing

    def put(self, free: int, a: int, d: int, attacker_moves: bool, zone: int) -> None:
        mirror = self._mirror(free, a)
        if mirror:
            free = self._image(free, mirror, CELLS)
            zone = self._image(zone, mirror, CELLS) if self.of_zones else zone
            a = self._image(a, mirror, WINDOWS)
            d = self._image(d, mirror, WINDOWS)
        digest = self._digest(free, a, d)
        slot = 2 * (digest % self.buckets)
        if bits.size(free) >= bits.size(self._read(slot, 0)):
            self._move(slot, slot + 1)
        else:
            slot += 1
        self._write(slot, 0, free)
        self._write(slot, 1, a)
        self._write(slot, 2, d)
        self._write(slot, 3, zone)
        self.words[(slot + 1) * self.entry - 1] = self._mix(digest, zone) ^ attacker_moves
        self.stores += 1
        if self.stores > self.buckets // 2:
            self._double(self.buckets)

    def _double(self, buckets: int) -> None:
        if 2 * buckets > self.most_buckets:
            return
        self.buckets = 2 * buckets
        for slot in range(2 * buckets):
            free = self._read(slot, 0)
            digest = self._digest(free, self._read(slot, 1), self._read(slot, 2))
            if free and digest % (2 * buckets) >= buckets:
                self._move(slot, slot + 2 * buckets)

    def _move(self, slot: int, to: int) -> None:
        if self._read(slot, 0):
            for at in range(self.entry):
                self.words[to * self.entry + at] = self.words[slot * self.entry + at]
                self.words[slot * self.entry + at] = 0

    def _read(self, slot: int, field: int) -> int:
        members = 0
        for part in range(self.parts):
            piece = self.words[slot * self.entry + field * self.parts + part]
            members |= piece << (64 * part)
        return members

    def _write(self, slot: int, field: int, members: int) -> None:
        for part in range(self.parts):
            piece = (members >> (64 * part)) & bits.WORD
            self.words[slot * self.entry + field * self.parts + part] = piece

    def _digest(self, free: int, a: int, d: int) -> int:
        return self._mix(self._mix(self._mix(0, free), a), d)

    def _mix(self, digest: int, members: int) -> int:
        for part in range(self.parts):
            digest = ((digest ^ (members >> (64 * part))) * GOLDEN) & bits.WORD
            digest ^= digest >> 32
        return digest

    def _mirror(self, free: int, a: int) -> int:
        """The one that gives the greatest image of the cells, and then of the windows."""
        cells = free if 2 * bits.size(free) < self.size else self.board ^ free  # the fewer
        best, greatest = 0, cells
        for first in range(0, self.mirrors, 64):
            rivals = self._rivals(cells, first)
            while rivals:
                mirror = first + bits.lowest(rivals)
                rivals &= rivals - 1
                image = self._image(cells, mirror, CELLS)
                if image > greatest or (
                    image == greatest
                    and mirror
                    and self._image(a, mirror, WINDOWS) > self._image(a, best, WINDOWS)
                ):
                    best, greatest = mirror, image
        return best

    def _rivals(self, cells: int, first: int) -> int:
        """Of 64 mirrors, as the bits of a word, those whose images have the best top few cells."""
        rivals = bits.WORD >> max(first + 64 - self.mirrors, 0)
        for place in range(TOP):
            if not rivals & (rivals - 1):
                break
            filling, rest = 0, cells
            while rest:
                filling |= self.onto[(first // 64 * TOP + place) * self.size + bits.lowest(rest)]
                rest &= rest - 1
            rivals = rivals & filling or rivals
        return rivals

    def _image(self, members: int, mirror: int, kind: int) -> int:
        found, start = 0, (3 * mirror + kind) * self.width
        while members:
            found |= bits.UNIT << self.maps[start + bits.lowest(members)]
            members &= members - 1
        return found


def _reserve(size: int) -> memoryview:
    """Zeroed words, fewer if the system will not promise so many."""
    try:
        return memoryview(mmap.mmap(-1, size // 8 * 8, access=mmap.ACCESS_COPY)).cast("Q")
    except (OSError, OverflowError):
        if size < 1 << 20:
            raise
        return _reserve(size // 2)
