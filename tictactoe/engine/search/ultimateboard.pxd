cimport cython

from .. cimport bits
from .board cimport Board
from .evaluation cimport Network

cdef int WIN, OPEN, ANYWHERE, ALL_NINE, AIMS, SURE
cdef int NO_MARKS, ONE_MARK, TWO_MARKS, UNDECIDED
cdef int HOLDS, WOULD_WIN, HAS_WON, HAS_NOT_WON, TARGET, BOARDS, PROSPECTS, PATTERNS

cdef class UltimateBoard(Board):
    cdef Network network
    cdef bint counted
    cdef int closed
    cdef int[::1] has_line, lines, line_places, marks, chances, won, targets, seen
    cdef unsigned int[::1] changes, patterns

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
    @cython.locals(change=int, small=int, place=int, marks=int, target=int, hope=int)
    cdef int guess(self) except 32000 nogil
    @cython.final
    @cython.locals(old=cython.uint, new=cython.uint)
    cdef inline bint _show(self, int change, int cell, int first, int second) noexcept nogil
    @cython.final
    @cython.locals(kind=int, free=int)
    cdef inline int _pattern(self, int small, int place, int side) noexcept nogil
    @cython.final
    @cython.locals(total=int, small=int)
    cdef inline int _boards(self, int at) noexcept nogil
    @cython.final
    cdef inline int _prospects(self, int at) noexcept nogil
    cdef int generate(self, bint wary) except -1 nogil
