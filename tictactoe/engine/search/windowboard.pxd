cimport cython

from .board cimport Board

cdef int WIN, OPEN, CALM, FORCED, MOST_THREATS

cdef class WindowBoard(Board):
    cdef int tries
    cdef bint ended
    cdef int[::1] worth, lengths, counts, gaps, threats, threatened, promise, taken
    cdef int[::1] through, starts, members, firsts

    cdef int play(self, int cell) except -1 nogil
    cdef void undo(self, int cell) noexcept nogil
    @cython.locals(at=int)
    cdef void _change(self, int cell, int sign) noexcept nogil
    @cython.final
    @cython.locals(at=int)
    cdef inline void _tally(self, int window, int sign) noexcept nogil
    @cython.final
    cdef inline int _lack(self, int window, int side) noexcept nogil
    cdef int _wins(self, int side) noexcept nogil
    cdef int settled(self) except 32000 nogil
    cdef int guess(self) except 32000 nogil
    @cython.locals(cell=int, score=int)
    cdef int quick_win(self) except 32000 nogil
    cdef bint is_forcing(self, int cell) noexcept nogil
    cdef int tension(self) noexcept nogil
    @cython.locals(reply=int, score=int)
    cdef int _win_by_threats(self, int cell) except -1 nogil
    @cython.locals(at=int, member=int, score=int)
    cdef int _follow_up(self, int last) except -1 nogil
    @cython.final
    @cython.locals(at=int)
    cdef inline int _forced_reply(self, int cell) noexcept nogil
    @cython.locals(cell=int)
    cdef int generate(self, bint wary) except -1 nogil
    @cython.locals(at=int, rank=int)
    cdef int _rank(self, int cell) noexcept nogil
