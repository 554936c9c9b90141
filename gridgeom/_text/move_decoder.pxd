cimport cython

from gridgeom._kernels.machine cimport *

@cython.locals(count=int64_t, word=int64_t, block=int64_t, place=int64_t, kind=int64_t)
cpdef decode_names(
    const uint8_t[::1] text, const uint8_t[::1] class_of, const uint8_t[::1] code_of,
    uint8_t[::1] codes,
)
