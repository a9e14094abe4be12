cimport cython

from .. cimport bits
from ..bits cimport word
from .board cimport Board
from .transpositions cimport Table

cdef int WIN, PROVEN, OPEN, LIVELY, PRESSED, FORCED, DOUBT, LIKELY, AT_LEAST, AT_MOST
cdef int PLY, STEP, FORCED_GAIN, BEYOND, WHOLE, SLACK, SLACK_WHEN_LOSING, ASPIRATION

@cython.final
cdef class Search:
    cdef readonly Board board
    cdef object budget
    cdef readonly Table table
    cdef int[::1] log, killers
    cdef word guesses, reported, stride
    cdef readonly word nodes
    cdef readonly int depth, score, move
    cdef readonly bint proven

    @cython.locals(depth=int, score=int)
    cpdef try_move(self, int cell, int plies)
    cdef int _report(self) except -1 with gil
    @cython.locals(alpha=int, beta=int)
    cdef int _aspire(self, int depth) except 32000 nogil
    cdef int _after(self, int cell, int depth, int alpha, int beta, int ply) except 32000 nogil
    @cython.locals(enough=bint)
    cdef int _search(self, int depth, int alpha, int beta, int ply) except 32000 nogil
    @cython.locals(high=bint, low=bint)
    cdef inline bint _remembered(self, int depth, int alpha, int beta) noexcept nogil
    cdef inline bint _futile(self, int guess, int depth, int alpha, int beta) noexcept nogil
    @cython.locals(at=int, start=int)
    cdef int _threaten(self, int best, int depth, int alpha, int beta, int ply) except 32000 nogil
    cdef inline int _cost(self, int start, int end) noexcept nogil
    @cython.locals(reduction=int)
    cdef inline int _reduction(self, int earlier, int lag, int left) noexcept nogil
    @cython.locals(most_lag=int, best=int, score=int, deeper=int, left=int, at=int, start=int, reduction=int, skipped=bint)
    cdef int _branch(self, int depth, int alpha, int beta, int ply, int first) except 32000 nogil
