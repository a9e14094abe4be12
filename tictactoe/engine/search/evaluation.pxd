cimport cython

cdef int SCALE, ONE_SIDE, UNIT, HIDDEN

@cython.final
cdef class Network:
    cdef short[::1] rows, head
    cdef unsigned int[::1] changes
    cdef unsigned short[::1] sums, numbers
    cdef unsigned short[64] scratch

    @cython.locals(sums=cython.ushort[64], side=Py_ssize_t, lane=Py_ssize_t, change=Py_ssize_t, old=Py_ssize_t, new=Py_ssize_t)
    cdef void advance(self, int before, int after, int start, int end) noexcept nogil
    @cython.locals(mover=Py_ssize_t, waiter=Py_ssize_t, lane=Py_ssize_t, total=int, score=int, hidden=int)
    cdef int score(self, int slot, int side) noexcept nogil
