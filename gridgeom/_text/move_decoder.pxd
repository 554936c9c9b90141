cimport cython

from gridgeom._kernels.machine cimport *

@cython.locals(
    found=bytearray, letters=cython.p_const_uchar, classes=cython.p_const_uchar,
    codes_by_window=cython.p_const_uchar, codes=cython.p_uchar, pairs=int64_t, count=int64_t,
    work=int64_t, block=int64_t, pair=int64_t, window=uint64_t, code=uint64_t, bits_seen=uint64_t,
    new_classes=uint64_t,
)
cpdef decode_names(bytes text, bytes class_of, bytes code_of_window)

@cython.locals(
    padded=bytes, letters=cython.p_const_uchar, classes=cython.p_const_uchar, codes=list,
    counts=list, place=int64_t, word=int64_t, count=int64_t, digits=int64_t, digit=int,
)
cpdef decode_counted_names(bytes text, bytes class_of, bytes code_of_window)
