# Single items of a numpy array, read and written in C. Nothing about an array is remembered between
# calls, because its owner may change its flags. A module that uses these first calls import_numpy.

from libc.stdint cimport int64_t

from gridgeom._kernels.objects cimport value_of

cdef extern from "items.h":
    int import_numpy "PyArray_ImportNumPyAPI" () except -1
    object item_at "gridgeom_item_at" (object array, int64_t index)
    bint holds_false "gridgeom_holds_false" (object array, int64_t index) noexcept
    object items_at "gridgeom_items_at" (object array, list indices)
    void gridgeom_read_reals(
        object array, const int64_t *indices, int64_t count, double other, double *reals
    ) noexcept nogil
    bint put_item "gridgeom_put_item" (object array, int64_t index, object value) noexcept
    bint cannot_overflow "gridgeom_cannot_overflow" (object array) noexcept

cdef inline void read_reals(
    object array, const int64_t[::1] indices, int64_t count, double other, double[::1] reals
) noexcept nogil:
    gridgeom_read_reals(array, &indices[0], count, other, &reals[0])
