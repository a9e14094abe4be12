cimport cython

from .windowboard cimport WindowBoard

cdef int OPEN, THREAT, ZUGZWANG, STACKED

cdef class GravityBoard(WindowBoard):
    cdef int columns
    cdef int[::1] tops

    cdef void _change(self, int cell, int sign) noexcept
    cdef int _wins(self, int side) noexcept
    cdef int guess(self) except 32000
    @cython.final
    cdef inline int _pressure(self, int col, int side) noexcept
    cdef int horizon(self) except 32000
    cdef void generate(self, bint wary) except *
    cdef int _rank(self, int cell) noexcept
