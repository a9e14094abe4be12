cimport cython

from .. cimport bits
from .board cimport Board

cdef int WIN, OPEN, ANYWHERE, ALL_NINE, AIMS, SURE

@cython.final
cdef class Weights:
    cdef public int no_marks, one_mark, two_marks, undecided, free_choice
    cdef public int board, counted_board, centre, turn, free_turn

cdef class UltimateBoard(Board):
    cdef Weights weights
    cdef bint counted
    cdef int closed
    cdef int[::1] has_line, lines, line_places, marks, chances, won, targets

    cdef int play(self, int cell) except -1 nogil
    @cython.final
    cdef inline void _aim(self, int small) noexcept nogil
    cdef void undo(self, int cell) noexcept nogil
    @cython.final
    cdef inline void _toggle(self, int cell) noexcept nogil
    cdef void _reassess(self, int small) noexcept nogil
    @cython.final
    cdef inline int _promise(self, int own, int other) noexcept nogil
    cdef int settled(self) except 32000 nogil
    @cython.locals(possible=int)
    cdef bint can_win(self, int side) noexcept nogil
    cdef int guess(self) except 32000 nogil
    @cython.final
    cdef inline int _prospects(self, int at) noexcept nogil
    cdef int generate(self, bint wary) except -1 nogil
