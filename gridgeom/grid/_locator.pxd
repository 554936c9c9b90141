cimport cython
from libc.stdint cimport uint8_t

from gridgeom._kernels.objects cimport *

cdef int64_t _FAR

@cython.locals(cells=int64_t)
cdef int64_t _laps(int64_t halves, int64_t size) noexcept

@cython.final
cdef class Locator:
    cdef object coord, origin
    cdef const uint8_t[::1] mask
    cdef int64_t x, y, z, depth, height, width, phase
    cdef int size, axes
    cdef bint is_cube, is_far, has_mask, wrap_x, wrap_y, wrap_z, row_stagger, column_stagger

    @cython.locals(x=int64_t, y=int64_t, z=int64_t)
    cpdef int64_t index(self, cell) except -3
    @cython.locals(found=list, index=int64_t)
    cpdef list indices(self, cells)
    @cython.locals(count=int64_t, index=int64_t)
    cpdef int64_t write_present(self, cells, int64_t[::1] indices) except -3
    @cython.locals(x=int64_t, y=int64_t, z=int64_t)
    cpdef cell(self, int64_t index)
    @cython.locals(
        start_x=int64_t, start_y=int64_t, start_z=int64_t, x=int64_t, y=int64_t, z=int64_t,
        across=int64_t, down=int64_t,
    )
    cpdef shorter_way(self, int64_t start, int64_t end)
    @cython.locals(place=Py_ssize_t)
    cdef list _cells_in(self, const int64_t[:] indices)
    cpdef list cells(self, indices)
    @cython.locals(
        found=list, wraps=bint, other=int64_t, x=int64_t, y=int64_t, z=int64_t, dx=int64_t,
        dy=int64_t, dz=int64_t, new_x=int64_t, new_y=int64_t, new_z=int64_t,
    )
    cpdef list neighbors(self, int64_t index, tuple steps)
    @cython.locals(x=int64_t, y=int64_t, z=int64_t)
    cpdef int64_t moved(self, int64_t index, int64_t dx, int64_t dy, int64_t dz) noexcept
    @cython.locals(x=int64_t, y=int64_t, z=int64_t)
    cdef (int64_t, int64_t, int64_t) offset(self, int64_t index) noexcept
    @cython.locals(index=int64_t)
    cdef int64_t at(self, int64_t j, int64_t i, int64_t k) noexcept nogil
