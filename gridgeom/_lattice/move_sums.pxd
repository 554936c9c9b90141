cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom._kernels.objects cimport *

@cython.locals(times_taken=list, step=tuple, code=Py_ssize_t, axes=Py_ssize_t)
cpdef total_offset(bytes codes, list counts, tuple steps)

@cython.locals(totals=list, code=Py_ssize_t)
cdef list _times_taken(bytes codes, list counts, Py_ssize_t step_count)

@cython.locals(
    field_bits=int64_t, field_mask=int64_t, block_size=int64_t, packed_steps=int64_t[32],
    code=int64_t, axis=int64_t, field=int64_t, code_of_move=cython.p_const_uchar, x=int64_t,
    y=int64_t, z=int64_t, start=int64_t, stop=int64_t, packed_sum=int64_t, move=int64_t,
    bias=int64_t,
)
cdef tuple _sum_of_single_steps(bytes codes, tuple steps)

@cython.locals(
    block_size=int64_t, total=int64_t, lowest=int64_t, highest=int64_t, start=int64_t,
    stop=int64_t, move=int64_t,
)
cpdef running_extremes(const uint8_t[::1] codes, const int64_t[::1] change_of_code)
