cimport cython

from ..bits cimport word

cdef int RANK, CELL, O_TO_MOVE

cdef class Board:
    cdef readonly tuple cells
    cdef int size, played, side, colour, plies, end
    cdef word key
    cdef word[::1] zobrist
    cdef int[::1] jitter, moves

    cdef int play(self, int cell) except -1
    cdef void undo(self, int cell) noexcept
    cdef int settled(self) except 32000
    cdef int guess(self) except 32000
    cdef int horizon(self) except 32000
    cdef bint can_win(self, int side) noexcept
    cdef void generate(self, bint wary) except *
    cdef void offer(self, int cell, int rank) noexcept
    cdef int list_moves(self, int start, bint wary) except -1
    @cython.locals(at=Py_ssize_t, kept=Py_ssize_t, move=int, cell=int, top=int, least=int)
    cdef int shortlist(self, int start, int end, int first, int killer, int most_lag) noexcept
    @cython.locals(other=Py_ssize_t, place=Py_ssize_t)
    cdef int next_move(self, int at, int end) noexcept
    cdef int lag(self, int at) noexcept
    cdef void flip(self, int cell) noexcept
