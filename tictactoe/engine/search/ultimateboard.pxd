cimport cython

from .. cimport bits
from .board cimport Board
from .evaluation cimport Network

cdef int WIN, OPEN, ANYWHERE, ALL_NINE, AIMS, SURE
cdef int NO_MARKS, ONE_MARK, TWO_MARKS, UNDECIDED
cdef int HOLDS, WOULD_WIN, HAS_WON, HAS_NOT_WON, TARGET, STANDING, OPTIONS, BOARDS, PROSPECTS, PATTERNS
cdef int EFFECTS, STAGES, ROOM, TIMING

cdef class UltimateBoard(Board):
    cdef Network network
    cdef bint counted
    cdef int closed
    cdef int[::1] has_line, completing, begun, doubled, line_places
    cdef int[::1] marks, chances, free, won, ripe, targets, seen, of_move
    cdef short[::1] ranks
    cdef unsigned int[::1] changes, patterns

    cdef int play(self, int cell) except -1 nogil
    @cython.final
    cdef inline void _aim(self, int small) noexcept nogil
    cdef void undo(self, int cell) noexcept nogil
    @cython.final
    cdef inline void _toggle(self, int cell) noexcept nogil
    @cython.final
    @cython.locals(free=int, side=int, decided=int)
    cdef void _reassess(self, int small) noexcept nogil
    @cython.final
    @cython.locals(unblocked=int)
    cdef inline int _promise(self, int own, int other) noexcept nogil
    @cython.final
    @cython.locals(danger=int)
    cdef inline int _sound(self, int small) noexcept nogil
    cdef int settled(self) except 32000 nogil
    @cython.locals(possible=int)
    cdef bint can_win(self, int side) noexcept nogil
    @cython.locals(change=int, small=int, place=int, marks=int, target=int, hope=int)
    cdef int guess(self) except 32000 nogil
    @cython.final
    @cython.locals(old=cython.uint, new=cython.uint)
    cdef inline bint _show(self, int change, int cell, int first, int second) noexcept nogil
    @cython.final
    @cython.locals(kind=int, taking=int)
    cdef inline int _pattern(self, int small, int place, int side) noexcept nogil
    @cython.final
    @cython.locals(total=int, small=int)
    cdef inline int _boards(self, int at) noexcept nogil
    @cython.final
    cdef inline int _prospects(self, int at) noexcept nogil
    @cython.locals(small=int)
    cdef int generate(self, bint wary) except -1 nogil
    @cython.final
    cdef inline int _allowed(self) noexcept nogil
    @cython.final
    cdef inline int _decisive(self, int side) noexcept nogil
    @cython.final
    cdef inline int _safe_moves(self, int small, int side) noexcept nogil
    @cython.final
    @cython.locals(ripe=int, vital=int)
    cdef inline int _standing(self, int small, int side) noexcept nogil
    @cython.final
    @cython.locals(safe=int, takes=int, endangered=int)
    cdef inline int _options(self, int side) noexcept nogil
    @cython.final
    @cython.locals(place=int, part=int, rank=int)
    cdef inline void _offer_places(self, int small, int places) noexcept nogil
    @cython.final
    @cython.locals(other=int, bit=int, threatens=int, effect=int, state=int, ripe=int, stage=int, chance=int)
    cdef inline void _classify(self, int small, int place) noexcept nogil
