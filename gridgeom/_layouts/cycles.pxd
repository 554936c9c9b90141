cimport cython

from gridgeom._kernels.machine cimport *

@cython.locals(count=int64_t, listed=int64_t, work=int64_t, first=int64_t, item=int64_t)
cpdef trace_cycles(const int64_t[::1] following, int64_t[::1] order, int64_t[::1] cycles)
