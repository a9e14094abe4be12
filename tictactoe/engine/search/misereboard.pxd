cimport cython

from .lineboard cimport LineBoard

cdef int WIN, OPEN, WINS, TEMPO
cdef unsigned int TAKEN_CELL

cdef class MisereBoard(LineBoard):
    cdef int[::1] worth

    @cython.final
    @cython.locals(total=int, way=int)
    cdef int _worth(self, int cell, int side) noexcept
    cdef int settled(self) except 32000
    @cython.locals(lead=int)
    cdef int guess(self) except 32000
    cdef int horizon(self) except 32000
    cdef void generate(self, bint wary) except *
