# Python's integers and tuples, read and made in C. uncompiled.py has the same functions in Python.

from libc.stdint cimport int64_t

# A function on this type is compiled twice from one source: for C integers, and for Python's own
# ints and numpy's arrays.
ctypedef fused Integer:
    int64_t
    object

cdef extern from "objects.h":
    Py_ssize_t size_of "PyTuple_GET_SIZE" (object cell) noexcept
    object item_of "gridgeom_item_of" (object cell, Py_ssize_t k)
    int64_t value_of "gridgeom_value_of" (object number) noexcept
    bint is_int_below "gridgeom_is_int_below" (object number, int64_t limit) noexcept
    bint are_ints_below "gridgeom_are_ints_below" (object cell, Py_ssize_t size, int64_t limit) noexcept
    int64_t part "gridgeom_part" (object cell, Py_ssize_t k) noexcept
    object new_cell "gridgeom_new_cell" (object coord, int size, int64_t x, int64_t y, int64_t z)

# Whether all are below 2**31, so that the sum of two products of such numbers fits in 64 bits.
cdef inline bint are_small(int64_t x, int64_t y, int64_t z) noexcept:
    cdef int64_t limit = 0x80000000
    return -limit < x < limit and -limit < y < limit and -limit < z < limit
