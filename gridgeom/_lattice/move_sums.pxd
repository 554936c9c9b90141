cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom._kernels.objects cimport *

@cython.locals(totals=list, step=tuple, code=Py_ssize_t)
cpdef total_offset(bytes codes, list counts, tuple steps)

@cython.locals(
    packed=int64_t[32], moves=cython.p_const_uchar, code=int64_t, axis=int64_t, move=int64_t,
    x=int64_t, y=int64_t, z=int64_t, block=int64_t, total=int64_t, offset=tuple,
)
cdef tuple _sum_of_steps(bytes codes, tuple steps)

@cython.locals(total=int64_t, least=int64_t, most=int64_t, block=int64_t, place=int64_t)
cpdef running_extremes(const uint8_t[::1] codes, const int64_t[::1] changes)
