cimport cython

from ... cimport bits
from ...bits cimport wide, word
from .gaps cimport Windows

cdef int CLAIMS

cdef int _weigh(int* weights, wide hit, wide live, wide four, wide three, wide two) noexcept nogil

@cython.final
cdef class Ordering:
    cdef Windows windows
    cdef object storage
    cdef word* claims
    cdef int[4] attack, block, build
    cdef int[128][128] ranks

    cdef void share(self, claims)
    @cython.locals(a3=wide, a4=wide, hit=wide)
    cdef void rank_attacks(self, int ply, wide free, wide a, wide a2) noexcept nogil
    @cython.locals(a3=wide, a4=wide, d3=wide, d4=wide, hit=wide, blocking=int)
    cdef void rank_defences(self, int ply, wide cells, wide free, wide a, wide a2, wide d, wide d2) noexcept nogil
    @cython.locals(a3=wide, a4=wide, rest=wide, hit=wide, kept=wide, last=int)
    cdef wide shortlist(self, int ply, wide cells, wide free, wide a, wide d, int count) noexcept nogil
    @cython.locals(top=int)
    cdef int best(self, int ply, wide cells) noexcept nogil
    cdef int claim(self, int ply, wide cells, wide free, wide a, bint first) noexcept nogil
    cdef void release(self, int cell, wide free, wide a) noexcept nogil
    @cython.locals(key=word)
    cdef inline int _slot(self, int cell, wide free, wide a) noexcept nogil
