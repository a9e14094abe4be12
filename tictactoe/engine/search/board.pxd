cimport cython

from ..bits cimport word

cdef int RANK, CELL, O_TO_MOVE

cdef class Board:
    cdef readonly tuple cells
    cdef int size, played, side, colour, plies, end
    cdef word key
    cdef word[::1] zobrist
    cdef int[::1] jitter, moves, odds, history
    cdef public bint optimistic

    cdef int play(self, int cell) except -1 nogil
    cdef void undo(self, int cell) noexcept nogil
    cdef int settled(self) except 32000 nogil
    cdef int guess(self) except 32000 nogil
    cdef int tension(self) noexcept nogil
    cdef int quick_win(self) except 32000 nogil
    cdef bint is_forcing(self, int cell) noexcept nogil
    cdef bint can_win(self, int side) noexcept nogil
    cdef int generate(self, bint wary) except -1 nogil
    cdef void offer(self, int cell, int rank) noexcept nogil
    cdef int list_moves(self, int start, bint wary) except -1 nogil
    @cython.locals(at=int)
    cdef void recall(self, int start, int end) noexcept nogil
    @cython.locals(at=int, cell=int, goal=int)
    cdef void credit(self, int start, int refuter, int weight) noexcept nogil
    @cython.locals(at=Py_ssize_t, kept=Py_ssize_t, move=int, cell=int, top=int, least=int)
    cdef int shortlist(self, int start, int end, int first, int killer, int most_lag) noexcept nogil
    @cython.locals(total=int, at=int)
    cdef int breadth(self, int start, int end) noexcept nogil
    @cython.locals(other=Py_ssize_t, place=Py_ssize_t)
    cdef int next_move(self, int at, int end) noexcept nogil
    cdef int lag(self, int at) noexcept nogil
    cdef void flip(self, int cell) noexcept nogil
