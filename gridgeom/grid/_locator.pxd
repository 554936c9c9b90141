cimport cython

from gridgeom._kernels.machine cimport *

cdef extern from *:
    """
    /* Long paths repeat the same few numbers, which need not be made again for each cell. */
    static PyObject *gridgeom_number(int64_t value) {
        static PyObject *made[8192];
        if (value < -4096 || value >= 4096) return PyLong_FromLongLong(value);
        if (!made[value + 4096]) made[value + 4096] = PyLong_FromLongLong(value);
        return Py_XNewRef(made[value + 4096]);
    }

    /* A tuple of the coordinate's class. It holds only ints, so it can be in no reference cycle,
       and is left out of the collector's lists as a plain tuple of ints is. */
    static PyObject *gridgeom_new_cell(PyObject *coord, int size, int64_t x, int64_t y, int64_t z) {
        PyTypeObject *type = (PyTypeObject *)coord;
    #if PY_VERSION_HEX < 0x030E0000 && !defined(PYPY_VERSION)
        int64_t parts[3] = {x, y, z};
        PyObject *cell = type->tp_alloc(type, size);
        if (!cell) return NULL;
        PyObject_GC_UnTrack(cell);
        for (int k = 0; k < size; k++) {
            PyObject *part = gridgeom_number(parts[k]);
            if (!part) { Py_DECREF(cell); return NULL; }
            PyTuple_SET_ITEM(cell, k, part);
        }
    #else
        /* Later tuples keep their hash, which only tuple's own constructor sets up. */
        PyObject *parts = Py_BuildValue(
            size == 2 ? "((LL))" : "((LLL))", (long long)x, (long long)y, (long long)z);
        PyObject *cell = parts ? PyTuple_Type.tp_new(type, parts, NULL) : NULL;
        Py_XDECREF(parts);
    #endif
        return cell;
    }

    /* Indexing a subclass of tuple would look up its __getitem__ each time. */
    #define gridgeom_getitem(cell, k) Py_NewRef(PyTuple_GET_ITEM(cell, k))
    """
    object getitem "gridgeom_getitem" (object cell, Py_ssize_t k)
    object new_cell "gridgeom_new_cell" (object coord, int size, int64_t x, int64_t y, int64_t z)

cdef int64_t _FAR

@cython.final
cdef class Locator:
    cdef object coord, origin
    cdef const uint8_t[::1] mask
    cdef int64_t x, y, z, depth, height, width, phase
    cdef int size
    cdef bint is_cube, is_far, has_mask, wrap_x, wrap_y, wrap_z, row_stagger, column_stagger

    @cython.locals(x=int64_t, y=int64_t, z=int64_t)
    cpdef int64_t index(self, cell) except -3
    @cython.locals(x=int64_t, y=int64_t, z=int64_t)
    cpdef cell(self, int64_t index)
    @cython.locals(place=Py_ssize_t)
    cpdef list cells(self, const int64_t[:] indices)
    @cython.locals(found=list, step=tuple, other=int64_t, dx=int64_t, dy=int64_t, dz=int64_t)
    cpdef list neighbors(self, int64_t index, tuple steps)
    @cython.locals(dx=int64_t, dy=int64_t, dz=int64_t, index=int64_t, length=int64_t)
    cpdef trace(self, int64_t start, tuple step, int64_t[::1] indices)
    @cython.locals(x=int64_t, y=int64_t, z=int64_t)
    cdef inline int64_t _moved(self, int64_t index, int64_t dx, int64_t dy, int64_t dz) noexcept
    @cython.locals(index=int64_t)
    cdef inline int64_t _at(self, int64_t j, int64_t i, int64_t k) noexcept
