cimport cython

from ... cimport bits
from ...bits cimport wide
from .forcing cimport Forcing
from .gaps cimport Windows
from .ordering cimport Ordering
from .zonetable cimport ZoneTable

cdef int HOPELESS, UNSEEN, WIDTH, LEAF, LAG, CALM

@cython.final
cdef class Hunter:
    cdef Forcing forcing
    cdef Windows windows
    cdef ZoneTable table
    cdef Ordering ordering
    cdef int[128][128] costs
    cdef int move

    @cython.locals(a2=wide, d2=wide, threats=wide)
    cdef bint wins(self, wide free, wide a, wide d, bint attacker_moves) except -1 nogil
    @cython.locals(cost=int, known=int)
    cdef int _attack(self, wide free, wide a, wide a2, wide d, wide d2, wide threats, int ply, int limit) except -1 nogil
    @cython.locals(cells=wide, rest=wide, cell=int, top=int, cost=int, least=int, second=int, lag=int)
    cdef int _cheapest_attack(self, wide free, wide a, wide a2, wide d, wide d2, int ply, int limit) except -1 nogil
    @cython.locals(hit=wide, threats=wide)
    cdef int _attack_at(self, int cell, wide free, wide a, wide a2, wide d, wide d2, int ply, int limit) except -1 nogil
    @cython.locals(cost=int, each=int, cells=wide, used=wide)
    cdef int _defend(self, wide free, wide a, wide a2, wide d, wide d2, wide threats, int ply, int limit) except -1 nogil
    @cython.locals(total=int, rest=wide)
    cdef int _every_defence(self, wide cells, wide free, wide a, wide a2, wide d, wide d2, int ply, int limit) except -1 nogil
    @cython.locals(hit=wide, threats=wide)
    cdef int _defend_at(self, int cell, wide free, wide a, wide a2, wide d, wide d2, int ply, int limit) except -1 nogil
