from .board cimport Board

cdef int WIN, OPEN

cdef class GenericBoard(Board):
    cdef list path
    cdef int start

    cdef object _position(self)
    cdef int play(self, int cell) except -1 with gil
    cdef void undo(self, int cell) noexcept with gil
    cdef int settled(self) except 32000 with gil
    cdef int guess(self) except 32000 with gil
    cdef int generate(self, bint wary) except -1 with gil
