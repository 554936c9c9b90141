cimport cython
from libc.math cimport floor

@cython.final
cdef class Movement:
    cdef readonly double points, slack, first_points, first_slack, span
    cdef bint overspend

    @cython.locals(turn_start=double, spent=double, had=double, slack=double)
    cdef double after_move(self, double so_far, double price) noexcept nogil
    cdef double next_turn(self, double so_far) noexcept nogil
