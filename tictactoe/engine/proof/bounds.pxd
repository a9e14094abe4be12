cimport cython

from .. cimport bits
from ..bits cimport word

cdef int LIMIT
cdef word BOUNDS, GOLDEN

@cython.final
cdef class BoundsTable:
    cdef object storage, view
    cdef word* entries
    cdef word mask, most_slots, stores

    cdef bint at_least(self, word key, int score) noexcept
    cdef bint at_most(self, word key, int score) noexcept
    @cython.locals(known=int, lower=int, upper=int)
    cdef void store(self, word key, int target, bint reached) except *
    cdef void _hold(self, object storage) except *
    cdef inline int _bounds(self, word key) noexcept
    cdef inline word _scramble(self, word key) noexcept
