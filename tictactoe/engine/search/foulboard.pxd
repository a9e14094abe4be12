cimport cython

from .. cimport bits
from ..bits cimport word
from .lineboard cimport LineBoard

cdef int WIN, OPEN, CELL, ALLOWED, WINNING, FOUL, ROOMY
cdef unsigned int TAKEN
cdef int OPEN_THREE, FOUR, OPEN_FOUR, FIVE
cdef int DOUBLE_THREE, LONE_FOUR, FOUR_THREE, DOUBLE_FOUR, WINS

cdef class FoulBoard(LineBoard):
    cdef int barred

    cdef _set_up(self, position)
    @cython.locals(shift=int, exact=int, loose=int, own=word)
    cdef int _work_out(self, word first, word second) except -1 with gil
    cdef bint _forbidden(self, int cell) except -1 nogil
    @cython.locals(fours=int, threes=int, true_threes=int, way=int, shape=int)
    cdef int _judge(self, int cell) except -1 nogil
    cdef int _shape(self, int cell, int way) except -1 nogil
    @cython.locals(track=int, place=int, count=int, own=word)
    cdef int _run(self, int cell, int way, int step) noexcept nogil
    @cython.locals(in_a_row=int)
    cdef bint _is_straight_four(self, int cell, int way) except -1 nogil
    @cython.locals(distance=int, track=int, place=int, end=int)
    cdef bint _grows(self, int cell, int way, int step) except -1 nogil
    @cython.locals(spare=int, threat=int)
    cdef int _spare(self) noexcept nogil
    @cython.locals(cell=int)
    cdef int _any_move(self) except -2 nogil
    @cython.locals(cell=int, way=int, lines=int)
    cdef int _double_four(self, int side) except -2 nogil
    @cython.locals(side=int, cell=int, near=bint, trapped=bint)
    cdef bint _has_trap(self) except -1 nogil
    @cython.locals(side=int, other=int, spare=int)
    cdef int settled(self) except 32000 nogil
    cdef int _continuous_fours(self, int cell) except 32000 nogil
    @cython.locals(side=int, other=int, start=int, cell=int)
    cdef int generate(self, bint wary) except -1 nogil
    @cython.locals(at=int, end=int, cell=int)
    cdef int _drop_fouls(self, int start) except -1 nogil
