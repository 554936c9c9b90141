cimport cython

from gridgeom._kernels.machine cimport *

cdef class Queue:
    cdef int clear(self, double first_key) except -1 nogil
    cdef int push(self, double key, int64_t cell) except -1 nogil
    cdef int push_ranked(self, double key, int64_t rank, int64_t cell) except -1 nogil
    cdef int64_t pop(self) except -2 nogil

cdef class Heap(Queue):
    cdef double[::1] keys
    cdef int64_t[::1] orders, cells
    cdef int64_t size, pushed

    @cython.locals(least=int64_t, last=int64_t, hole=int64_t, child=int64_t)
    cdef int64_t pop(self) except -2 nogil
    @cython.locals(parent=int64_t)
    @cython.final
    cdef inline void _rise(self, int64_t hole, double key, int64_t order, int64_t cell) noexcept nogil
    @cython.final
    cdef inline void _store(self, int64_t place, double key, int64_t order, int64_t cell) noexcept nogil
    cdef int clear(self, double first_key) except -1 nogil
    cdef int push(self, double key, int64_t cell) except -1 nogil
    cdef int push_ranked(self, double key, int64_t rank, int64_t cell) except -1 nogil

cdef class Buckets(Queue):
    cdef int64_t[::1] heads, cells, following
    cdef int64_t mask, current, size, used, free
    cdef double scale

    @cython.locals(bucket=int64_t)
    cdef int clear(self, double first_key) except -1 nogil
    @cython.locals(entry=int64_t, bucket=int64_t)
    cdef int push(self, double key, int64_t cell) except -1 nogil
    @cython.locals(entry=int64_t, bucket=int64_t)
    cdef int64_t pop(self) except -2 nogil
