cimport cython

from gridgeom._kernels.machine cimport *

@cython.final
cdef class Centers:
    cdef const double[::1] rows, columns
    cdef int64_t width
    cdef double x_period, y_period, z_period

    @cython.locals(row=int64_t, column=int64_t, across=double, down=double, away=double)
    cdef inline (double, double, double) way_to(
        self, int64_t cell, double x, double y, double z
    ) noexcept

cdef double _shorter(double length, double period) noexcept

@cython.final
cdef class Segment:
    cdef Centers centers
    cdef double x, y, z, half_x, half_y, half_z, inverse_square

    @cython.locals(
        x=double, y=double, z=double, across=double, down=double, away=double, squared_length=double
    )
    cdef void join(self, Centers centers, int64_t one, int64_t other) noexcept
    @cython.locals(x=double, y=double, z=double, along=double)
    cdef double squared_distance(self, int64_t cell) noexcept
