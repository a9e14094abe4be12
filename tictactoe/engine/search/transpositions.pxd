cimport cython

from ..bits cimport word

cdef int WIN

@cython.final
cdef class Table:
    cdef word[::1] slots
    cdef word mask
    cdef int score, move, depth, bounds

    @cython.locals(twin=Table)
    cpdef Table shared(self)
    @cython.locals(at=word, entry=word)
    cdef bint find(self, word key) noexcept nogil
    @cython.locals(at=word, entry=word)
    cdef void store(self, word key, int score, int move, int depth, int bounds) noexcept nogil
