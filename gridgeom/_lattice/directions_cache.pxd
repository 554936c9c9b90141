cimport cython

@cython.final
cdef class DirectionsCache:
    cdef object read
    cdef dict known
    cdef tuple latest

    @cython.locals(latest_result=tuple)
    cpdef tuple of(self, given)
    @cython.locals(latest_result=tuple)
    cdef tuple _looked_up(self, given)

@cython.locals(place=Py_ssize_t)
cdef bint _is_same(one, other) except -1
