/* Python's integers and tuples, read and made in C. */

#ifndef GRIDGEOM_OBJECTS_H
#define GRIDGEOM_OBJECTS_H

#include <Python.h>
#include <stdint.h>

#if defined(PYPY_VERSION) || defined(GRAALVM_PYTHON)
#define GRIDGEOM_IS_CPYTHON 0
#else
#define GRIDGEOM_IS_CPYTHON 1
#endif

/* The interpreters whose layout of a tuple is known. That is CPython before 3.16, or 0x0310.
   Raise this once a later one is tested. */
#define GRIDGEOM_KNOWS_TUPLES (GRIDGEOM_IS_CPYTHON && PY_VERSION_HEX < 0x03100000)

/* An int's value. Anything else, and an int that is too large, gives INT64_MAX. */
static inline int64_t gridgeom_value_of(PyObject *number) {
    int overflow;
    if (!PyLong_CheckExact(number)) return INT64_MAX;
    /* Most ints have one internal digit, which can be read without a call. */
#if GRIDGEOM_IS_CPYTHON && PY_VERSION_HEX >= 0x030C0000
    if (PyUnstable_Long_IsCompact((PyLongObject *)number))
        return PyUnstable_Long_CompactValue((PyLongObject *)number);
#elif GRIDGEOM_IS_CPYTHON
    /* The size is the number of digits, with the number's sign. */
    if (-1 <= Py_SIZE(number) && Py_SIZE(number) <= 1)
        return Py_SIZE(number) * (int64_t)((PyLongObject *)number)->ob_digit[0];
#endif
    int64_t value = PyLong_AsLongLongAndOverflow(number, &overflow);
    return overflow ? INT64_MAX : value;
}

static inline int gridgeom_is_int_below(PyObject *number, int64_t limit) {
    int64_t value = gridgeom_value_of(number);
    return -limit < value && value < limit;
}

static inline int gridgeom_are_ints_below(PyObject *cell, Py_ssize_t size, int64_t limit) {
    if (!PyTuple_Check(cell) || PyTuple_GET_SIZE(cell) != size) return 0;
    for (Py_ssize_t k = 0; k < size; k++)
        if (!gridgeom_is_int_below(PyTuple_GET_ITEM(cell, k), limit)) return 0;
    return 1;
}

/* cell[k]. On a subclass of tuple, Python would first look up __getitem__. */
static inline PyObject *gridgeom_item_of(PyObject *cell, Py_ssize_t k) {
    return Py_XNewRef(PyTuple_GetItem(cell, k));
}

/* The value of cell[k], or 0 past the end, so that a square can be read as three parts. */
static inline int64_t gridgeom_part(PyObject *cell, Py_ssize_t k) {
    return k < PyTuple_GET_SIZE(cell) ? gridgeom_value_of(PyTuple_GET_ITEM(cell, k)) : 0;
}

/* Cells repeat the same few numbers, which are kept so that each is allocated only once. */
static inline PyObject *gridgeom_number(int64_t value) {
#ifndef Py_GIL_DISABLED
    static PyObject *made[8192];
    if (-4096 <= value && value < 4096) {
        if (!made[value + 4096]) made[value + 4096] = PyLong_FromLongLong(value);
        return Py_XNewRef(made[value + 4096]);
    }
#endif
    return PyLong_FromLongLong(value);
}

/* Put the numbers in an empty tuple, which is NULL if it could not be allocated. */
static inline PyObject *gridgeom_fill(PyObject *cell, int size, int64_t x, int64_t y, int64_t z) {
    if (!cell) return NULL;
    int64_t parts[3] = {x, y, z};
    for (int k = 0; k < size; k++) {
        PyObject *number = gridgeom_number(parts[k]);
        if (!number) {
            Py_DECREF(cell);
            return NULL;
        }
        PyTuple_SET_ITEM(cell, k, number);
    }
    return cell;
}

/* A tuple of a coordinate's class, whose allocator _speedups.c sets. */
static inline PyObject *gridgeom_new_cell(
    PyObject *coord, int size, int64_t x, int64_t y, int64_t z
) {
    PyTypeObject *type = (PyTypeObject *)coord;
#if GRIDGEOM_KNOWS_TUPLES
    return gridgeom_fill(type->tp_alloc(type, size), size, x, y, z);
#else
    /* Elsewhere tuple's own constructor makes it. */
    PyObject *parts = Py_BuildValue(
        size == 2 ? "((LL))" : "((LLL))", (long long)x, (long long)y, (long long)z);
    PyObject *cell = parts ? PyTuple_Type.tp_new(type, parts, NULL) : NULL;
    Py_XDECREF(parts);
    return cell;
#endif
}

#endif
