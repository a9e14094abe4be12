cimport cython

from .windowboard cimport WindowBoard

cdef int THREAT, ZUGZWANG, STACKED

cdef class GravityBoard(WindowBoard):
    cdef int columns
    cdef int[::1] tops

    cdef void _change(self, int cell, int sign) noexcept nogil
    cdef int _wins(self, int side) noexcept nogil
    cdef int guess(self) except 32000 nogil
    @cython.final
    @cython.locals(in_turn=bint)
    cdef inline int _pressure(self, int col, int side) noexcept nogil
    cdef int quick_win(self) except 32000 nogil
    cdef bint is_forcing(self, int cell) noexcept nogil
    cdef int generate(self, bint wary) except -1 nogil
    cdef int _rank(self, int cell) noexcept nogil
