cimport cython

@cython.final
cdef class Meter:
    cdef object budget
    cdef int stride
    cdef readonly long long nodes
    cdef long long last

    cdef int tick(self) except -1 nogil
    cdef int _spend(self) except -1 with gil
