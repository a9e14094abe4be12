cimport cython

from .. cimport bits
from ..bits cimport word
from .board cimport Board
from .evaluation cimport Network

cdef int WIN, OPEN, LIVELY, PRESSED, FORCED, KINDS, PATTERNS, CACHED_REACH, FOURS
cdef unsigned int TAKEN, ONE_SIDE, ONE_WAY
cdef int OPEN_THREE, DOUBLE_THREE, LONE_FOUR, BUILDING_FOUR, FOUR_THREE, DOUBLE_FOUR, WINS

cdef class LineBoard(Board):
    cdef int k, reach, fuel, ply, evaluated, alive
    cdef bint ended, exact
    cdef word view
    cdef Network network
    cdef unsigned char[::1] cache, threat_of
    cdef unsigned int[::1] changes
    cdef unsigned short[::1] numbers
    cdef short[::1] ranks, census, latest
    cdef word[::1] usable
    cdef int[::1] steps, tracks, places, starts
    cdef readonly unsigned int[::1] shapes

    @cython.locals(cell=int, way=int, track=int, place=int, row=int, col=int, side=int, shapes=cython.uint, rows=int, columns=int, change=int)
    cdef _set_up(self, position)
    @cython.locals(view=word, first=word, second=word, free=word, at=Py_ssize_t, way=int, near=int, change=int, old=cython.uint, new=cython.uint, along=cython.uint, other_ways=cython.uint)
    cdef int play(self, int cell) except -1 nogil
    @cython.locals(change=int)
    cdef void undo(self, int cell) noexcept nogil
    @cython.final
    @cython.locals(way=int)
    cdef inline void _bar(self, int cell, int side) noexcept nogil
    @cython.final
    cdef inline void _change(self, int change, int cell, unsigned int shapes) noexcept nogil
    @cython.final
    @cython.locals(change=Py_ssize_t, side=int)
    cdef void _count_threats(self) noexcept nogil
    @cython.final
    cdef inline int _threat(self, int cell, int side) noexcept nogil
    @cython.final
    @cython.locals(first=word)
    cdef int _shapes_along(self, int cell, int way) except -1 nogil
    @cython.final
    @cython.locals(slot=word, both=int)
    cdef inline int _look_up(self, word first, word second) except -1 nogil
    cdef int _work_out(self, word first, word second) except -1 with gil
    @cython.final
    cdef inline int _have(self, int side, int threat) noexcept nogil
    @cython.final
    @cython.locals(cell=int)
    cdef int _find(self, int side, int threat) noexcept nogil
    cdef bint _dead(self) noexcept nogil
    @cython.locals(fours=int, threat=int)
    cdef int settled(self) except 32000 nogil
    @cython.locals(ply=int)
    cdef int guess(self) except 32000 nogil
    cdef int tension(self) noexcept nogil
    @cython.locals(best=int, way=int)
    cdef bint is_forcing(self, int cell) noexcept nogil
    @cython.locals(cell=int, left=int)
    cdef int quick_win(self) except 32000 nogil
    @cython.locals(score=int, change=int, near=int)
    cdef int _continuous_fours(self, int cell) except 32000 nogil
    @cython.final
    cdef int _situation(self) noexcept nogil
    cdef int generate(self, bint wary) except -1 nogil
    @cython.final
    @cython.locals(cell=int)
    cdef int _offer_defences(self, int danger) except -1 nogil
    @cython.final
    @cython.locals(cell=int, rank=int, end=int, dead=cython.uint)
    cdef void _offer_all(self, int situation) noexcept nogil
    @cython.final
    @cython.locals(first=int, second=int)
    cdef inline int _rank(self, int cell, int situation, int side) noexcept nogil
    @cython.final
    @cython.locals(shapes=cython.uint, way=int)
    cdef bint _defends(self, int cell, int danger) except -1 nogil
