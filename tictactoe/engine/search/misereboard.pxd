cimport cython

from .lineboard cimport LineBoard

cdef int WIN, OPEN, CALM, WINS, TEMPO
cdef unsigned int TAKEN_CELL

cdef class MisereBoard(LineBoard):
    cdef int[::1] worth

    @cython.final
    @cython.locals(total=int, way=int)
    cdef int _worth(self, int cell, int side) noexcept nogil
    cdef int settled(self) except 32000 nogil
    @cython.locals(lead=int)
    cdef int guess(self) except 32000 nogil
    cdef int tension(self) noexcept nogil
    cdef int quick_win(self) except 32000 nogil
    cdef bint is_forcing(self, int cell) noexcept nogil
    cdef int generate(self, bint wary) except -1 nogil
