cimport cython

from ... cimport bits
from ...bits cimport wide

cdef int RETRIES

@cython.final
cdef class Pairing:
    cdef wide[128] cells, lines, room, held
    cdef int[128] owner, queue, heir, gift
    cdef wide free, spare, firsts, crowded
    cdef int retries

    @cython.locals(rest=wide)
    cdef bint find(self, wide windows, wide free) noexcept nogil
    @cython.locals(rest=wide, pair=wide)
    cdef list listed(self)
    @cython.locals(room=wide, blamed=wide, shared=wide, covered=bint)
    cdef bint _cover(self, wide windows, int group) noexcept nogil
    cdef inline bint _open(self, int group) noexcept nogil
    @cython.locals(outside=wide, cell=wide)
    cdef inline bint _narrow(self, int group, wide room) noexcept nogil
    @cython.locals(seen=wide, wanted=wide, taker=int, head=int, tail=int)
    cdef inline bint _take(self, int group) noexcept nogil
