cimport cython

from ... cimport bits
from ...bits cimport wide
from .meter cimport Meter
from .gaps cimport Windows

@cython.final
cdef class Forcing:
    cdef Windows windows
    cdef Meter meter
    cdef bint thorough
    cdef int move
    cdef wide replies

    @cython.locals(cells=wide, rest=wide, made=wide, gap=wide, hit=wide, reply=wide, left=wide, blocked=wide, threats=wide, next_d2=wide, used=wide, others=wide)
    cdef wide win(self, wide free, wide a, wide a2, wide d, wide d2, wide allowed) except? 2 nogil
    @cython.locals(gap=wide)
    cdef wide spoilers(self, wide used, wide free, wide d) noexcept nogil
