cimport cython

from ... cimport bits
from ...bits cimport wide, word

cdef word GOLDEN
cdef int CELLS, WINDOWS, CELLS_BACK, TOP

@cython.final
cdef class ZoneTable:
    cdef object storage, views
    cdef word* words
    cdef word* maps
    cdef word* onto
    cdef word buckets, most_buckets, stores
    cdef int parts, entry, mirrors, width, size
    cdef bint of_zones
    cdef wide board

    @cython.locals(zone=wide, bucket=word, slot=word, checksum=word)
    cdef wide get(self, wide free, wide a, wide d, bint attacker_moves, wide missing) noexcept nogil
    @cython.locals(slot=word)
    cdef void put(self, wide free, wide a, wide d, bint attacker_moves, wide zone) noexcept nogil
    @cython.locals(slot=word, free=wide)
    cdef void _double(self, word buckets) noexcept nogil
    @cython.locals(at=int)
    cdef inline void _move(self, word slot, word to) noexcept nogil
    @cython.locals(members=wide, piece=wide, part=int)
    cdef inline wide _read(self, word slot, int field) noexcept nogil
    @cython.locals(piece=word, part=int)
    cdef inline void _write(self, word slot, int field, wide members) noexcept nogil
    cdef inline word _digest(self, wide free, wide a, wide d) noexcept nogil
    @cython.locals(part=int)
    cdef inline word _mix(self, word digest, wide members) noexcept nogil
    @cython.locals(best=int, mirror=int, first=int, greatest=wide, cells=wide, image=wide, rivals=word)
    cdef inline int _mirror(self, wide free, wide a) noexcept nogil
    @cython.locals(rivals=word, filling=word, rest=wide, place=int)
    cdef inline word _rivals(self, wide cells, int first) noexcept nogil
    @cython.locals(found=wide, start=int)
    cdef inline wide _image(self, wide members, int mirror, int kind) noexcept nogil
