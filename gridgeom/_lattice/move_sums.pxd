cimport cython

from gridgeom._kernels.machine cimport *

@cython.locals(total=int64_t, least=int64_t, most=int64_t, block=int64_t, place=int64_t)
cpdef running_extremes(const uint8_t[::1] codes, const int64_t[::1] changes)
