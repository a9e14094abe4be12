cimport cython

from .. cimport bits
from ..bits cimport word
from .board cimport Board

cdef int OPEN, NEVER, BURDEN, REACH

@cython.final
cdef class ProofNumbers:
    cdef Board board
    cdef object budget
    cdef word mask
    cdef long long nodes
    cdef word[::1] keys
    cdef int[::1] work, entries, cells, phis, deltas
    cdef int attacker, phi, delta
    cdef readonly int move

    @cython.locals(board=Board, at=int, phi=int, second=int, delta=int, best=int, limit=int)
    cdef void _search(self, int start, int most_phi, int most_delta) except *
    @cython.locals(board=Board, at=int)
    cdef int _expand(self, int start) except -1
    @cython.locals(board=Board, score=int, attacks=bint, slot=word, step=int)
    cdef void _assess(self) except *
    cdef inline word _key(self) noexcept
    @cython.locals(slot=word, cheaper=bint)
    cdef inline word _slot(self) noexcept
    cdef void _store(self, long long nodes) noexcept
