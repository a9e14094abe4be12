cimport cython

from .. cimport bits
from ..bits cimport word
from .bounds cimport BoundsTable

cdef int MIRRORED_PLIES, ENDING, THREAT, WASTED, REPLY, OPEN_LINE

@cython.final
cdef class GravitySolver:
    cdef object budget, storage
    cdef BoundsTable openings, endings
    cdef int rows, columns, k, size
    cdef word board, bottom, even_rows
    cdef word[64] cells, centre_first
    cdef int[64] crossing, ranks
    cdef word* moves
    cdef word* replies
    cdef readonly word nodes

    @cython.locals(cells=word, number=int)
    cdef word _bits(self, word marks) noexcept
    cdef bint _reaches(self, int target, word own, word taken, int left, word safe) except -1
    @cython.locals(first=int, count=int, place=int, at=int, rank=int)
    cdef word _achieving(self, int target, word own, word taken, int left, word safe) except? 3
    cdef inline word _safe(self, word taken, word danger) noexcept
    @cython.locals(waiting=word, odd_threats=word)
    cdef inline bint _falls_short(
        self, int target, word own, word taken, int left, word danger, word safe
    ) noexcept
    @cython.locals(free=word, loose=word, mine=word, theirs=word, spare=int, threat=word, cut=word)
    cdef bint _follow_up_holds(
        self, int target, word own, word taken, word claims, word reach, word odd_threats
    ) noexcept
    @cython.locals(one=word, two=word, partners=word, rest=word)
    cdef bint _pairs_hold(self, int target, word mine, word theirs, word loose) noexcept
    @cython.locals(stops=word)
    cdef inline word _up_to(self, word cells) noexcept
    @cython.locals(height=int)
    cdef inline word _column(self, word cell) noexcept
    cdef inline BoundsTable _table(self, int left)
    @cython.locals(mirrored=word, height=int)
    cdef inline word _key(self, word own, word taken, int left) noexcept
    cdef inline word _threats(self, word marks, word taken) noexcept
    cdef inline int _lines(self, word marks) noexcept

@cython.locals(cells=word)
cdef word _threats_on(int rows, int columns, int k, word marks) noexcept
@cython.locals(count=int)
cdef int _lines_on(int rows, int columns, int k, word marks) noexcept
@cython.locals(gaps=word, run=word)
cdef word _gaps(int k, word marks, int step) noexcept
cdef int _runs(int k, word marks, int step) noexcept
