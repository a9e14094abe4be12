cimport cython

from ... cimport bits
from ...bits cimport wide
from .forcing cimport Forcing
from .hunter cimport Hunter
from .meter cimport Meter
from .ordering cimport Ordering
from .pairing cimport Pairing
from .gaps cimport Windows
from .zonetable cimport ZoneTable

cdef wide WIN, ANY_ZONE, UNKNOWN
cdef int GLANCES, FAVOUR, TEMPO

@cython.final
cdef class Prover:
    cdef ZoneTable table
    cdef readonly Meter meter
    cdef Windows windows
    cdef Pairing pairing
    cdef Forcing forcing
    cdef Ordering ordering
    cdef Hunter hunter
    cdef bint in_team
    cdef readonly int move

    @cython.locals(turn=cython.longlong)
    cpdef bint attacker_wins(self, wide free, wide a, wide d, bint attacker_moves, claims) except -1
    cdef bint _hunt(self, wide free, wide a, wide d, bint attacker_moves) except -1
    cdef bint _settle(self, wide free, wide a, wide d, bint attacker_moves) except -1
    @cython.locals(a2=wide, d2=wide, allowed=wide)
    cpdef int first_threat(self, wide free, wide a, wide d) except -2
    cpdef int first_attack(self, wide free, wide a, wide untried) except -1
    cpdef list pairs(self, wide free, wide a)
    @cython.locals(a2=wide, d2=wide, threats=wide)
    cdef wide _search(self, wide free, wide a, wide d, bint attacker_moves) except? 2 nogil
    @cython.locals(zone=wide)
    cdef wide _attack(self, wide free, wide a, wide a2, wide d, wide d2, wide threats, int ply) except? 2 nogil
    @cython.locals(zone=wide, untried=wide, held=wide)
    cdef wide _every_attack(self, wide free, wide a, wide a2, wide d, wide d2, int ply) except? 2 nogil
    @cython.locals(zone=wide, hit=wide, threats=wide)
    cdef wide _attack_at(self, int cell, wide free, wide a, wide a2, wide d, wide d2, int ply) except? 2 nogil
    @cython.locals(zone=wide, cells=wide, used=wide)
    cdef wide _defend(self, wide free, wide a, wide a2, wide d, wide d2, wide threats, int ply) except? 2 nogil
    @cython.locals(zone=wide)
    cdef wide _glance(self, wide cells, wide free, wide a, int ply) except? 2 nogil
    @cython.locals(zone=wide, untried=wide)
    cdef wide _any_defence(self, wide cells, wide free, wide a, wide a2, wide d, wide d2, int ply) except? 2 nogil
    cdef wide _pair_at(self, int cell, wide free, wide a) except? 2 nogil
    @cython.locals(zone=wide, hit=wide, threats=wide)
    cdef wide _defend_at(self, int cell, wide free, wide a, wide a2, wide d, wide d2, int ply) except? 2 nogil
