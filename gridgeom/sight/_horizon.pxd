cimport cython
from libc.stdint cimport int64_t

cdef double inf, _ABYSS

@cython.final
cdef class Horizon:
    cdef double[::1] ends, bases, slopes, new_ends, new_bases, new_slopes
    cdef int64_t count, new_count

    cdef void clear(self) noexcept nogil
    @cython.locals(
        piece=int64_t, column=int64_t, left=double, right=double, stop=double, base=double,
        slope=double, old_base=double, old_slope=double, before=double, after=double,
        crossing=double, per_depth=double, is_skipping=bint,
    )
    cdef int add_ring(
        self, int64_t depth, int64_t first, const double[::1] ground, int64_t size, double slack,
        double[::1] heights,
    ) except -1 nogil
    @cython.locals(last=int64_t)
    cdef inline void _extend(self, double end, double base, double slope) noexcept nogil
    @cython.locals(piece=int64_t)
    cdef void _keep_new(self) noexcept nogil
    cdef _make_room(self, int64_t pieces)
