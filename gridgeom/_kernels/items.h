/* Single items of a numpy array, read and written in C. */

#ifndef GRIDGEOM_ITEMS_H
#define GRIDGEOM_ITEMS_H

#include <Python.h>
#include <float.h>
#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#include <numpy/arrayobject.h>

#include "objects.h"

/* The address of the item at a flat index; NULL if there is none, or it needs numpy's care. */
static inline char *gridgeom_address(PyArrayObject *array, npy_intp index) {
    npy_intp size = 1, *shape = PyArray_DIMS(array);
    char *address = PyArray_BYTES(array);
    for (int axis = 0; axis < PyArray_NDIM(array); axis++) size *= shape[axis];
    if (index < 0 || index >= size || !PyArray_ISBEHAVED_RO(array)) return NULL;
    if (PyArray_IS_C_CONTIGUOUS(array)) return address + index * PyArray_ITEMSIZE(array);
    for (int axis = PyArray_NDIM(array) - 1; axis >= 0; index /= shape[axis--])
        address += index % shape[axis] * PyArray_STRIDE(array, axis);
    return address;
}

/* One number for a dtype's kind and size, so that a switch can tell them apart. */
#define GRIDGEOM_TYPE(kind, size) ((size) * 256 + (kind))
static inline npy_intp gridgeom_type_of(PyObject *array) {
    PyArray_Descr *dtype = PyArray_DESCR((PyArrayObject *)array);
    return dtype->type_num < NPY_NTYPES_LEGACY
        ? GRIDGEOM_TYPE(dtype->kind, PyDataType_ELSIZE(dtype)) : 0;
}

static inline PyObject *gridgeom_item_at(PyObject *array, int64_t index) {
    char *item = gridgeom_address((PyArrayObject *)array, index);
    switch (item ? gridgeom_type_of(array) : 0) {
        case GRIDGEOM_TYPE('b', 1): return Py_NewRef(*item ? Py_True : Py_False);
        case GRIDGEOM_TYPE('i', 1): return gridgeom_number(*(int8_t *)item);
        case GRIDGEOM_TYPE('i', 2): return gridgeom_number(*(int16_t *)item);
        case GRIDGEOM_TYPE('i', 4): return gridgeom_number(*(int32_t *)item);
        case GRIDGEOM_TYPE('i', 8): return gridgeom_number(*(int64_t *)item);
        case GRIDGEOM_TYPE('u', 1): return gridgeom_number(*(uint8_t *)item);
        case GRIDGEOM_TYPE('u', 2): return gridgeom_number(*(uint16_t *)item);
        case GRIDGEOM_TYPE('u', 4): return gridgeom_number(*(uint32_t *)item);
        case GRIDGEOM_TYPE('f', 4): return PyFloat_FromDouble(*(float *)item);
        case GRIDGEOM_TYPE('f', 8): return PyFloat_FromDouble(*(double *)item);
        case GRIDGEOM_TYPE('U', 4):
            if (*(uint32_t *)item) return PyUnicode_FromOrdinal(*(uint32_t *)item);
            break;
        case GRIDGEOM_TYPE('O', sizeof(PyObject *)):
            if (*(PyObject **)item) return Py_NewRef(*(PyObject **)item);
    }
    return PyObject_CallMethod(array, "item", "L", (long long)index);
}

/* Whether the array is boolean and its item at a flat index is false. */
static inline int gridgeom_holds_false(PyObject *array, int64_t index) {
    if (PyArray_TYPE((PyArrayObject *)array) != NPY_BOOL) return 0;
    char *item = gridgeom_address((PyArrayObject *)array, index);
    return item && !*item;
}

/* The items at flat indices, as doubles; where an index is negative, a given number. The array
   must be aligned, in this machine's byte order, and of one of these types. */
#define GRIDGEOM_READ(type, value) \
    for (int64_t k = 0; k < count; k++) { \
        type *item = is_flat ? (type *)start + indices[k] : (type *)gridgeom_address(held, indices[k]); \
        reals[k] = indices[k] < 0 ? other : (double)(value); \
    } \
    return
static inline void gridgeom_read_reals(
    PyObject *array, const int64_t *indices, int64_t count, double other, double *reals
) {
    PyArrayObject *held = (PyArrayObject *)array;
    char *start = PyArray_BYTES(held);
    int is_flat = PyArray_IS_C_CONTIGUOUS(held);
    switch (gridgeom_type_of(array)) {
        case GRIDGEOM_TYPE('b', 1): GRIDGEOM_READ(uint8_t, *item != 0);
        case GRIDGEOM_TYPE('i', 1): GRIDGEOM_READ(int8_t, *item);
        case GRIDGEOM_TYPE('i', 2): GRIDGEOM_READ(int16_t, *item);
        case GRIDGEOM_TYPE('i', 4): GRIDGEOM_READ(int32_t, *item);
        case GRIDGEOM_TYPE('i', 8): GRIDGEOM_READ(int64_t, *item);
        case GRIDGEOM_TYPE('u', 1): GRIDGEOM_READ(uint8_t, *item);
        case GRIDGEOM_TYPE('u', 2): GRIDGEOM_READ(uint16_t, *item);
        case GRIDGEOM_TYPE('u', 4): GRIDGEOM_READ(uint32_t, *item);
        case GRIDGEOM_TYPE('u', 8): GRIDGEOM_READ(uint64_t, *item);
        case GRIDGEOM_TYPE('f', 4): GRIDGEOM_READ(float, *item);
        case GRIDGEOM_TYPE('f', 8): GRIDGEOM_READ(double, *item);
    }
}

/* Write a value that plainly fits, and return whether it was written. */
#define GRIDGEOM_PUT(type, condition, value) \
    if (!(condition)) return 0; \
    *(type *)item = (type)(value); \
    return 1
#define GRIDGEOM_PUT_INT(type) GRIDGEOM_PUT(type, whole != INT64_MAX && (type)whole == whole, whole)
static inline int gridgeom_put_item(PyObject *array, int64_t index, PyObject *value) {
    char *item = gridgeom_address((PyArrayObject *)array, index);
    int64_t whole = PyBool_Check(value) ? value == Py_True : gridgeom_value_of(value);
    int is_float = PyFloat_CheckExact(value), is_small = -(1 << 24) < whole && whole < 1 << 24;
    double real = is_float ? PyFloat_AS_DOUBLE(value) : (double)whole;
    switch (item && PyArray_ISWRITEABLE((PyArrayObject *)array) ? gridgeom_type_of(array) : 0) {
        case GRIDGEOM_TYPE('b', 1): GRIDGEOM_PUT(uint8_t, whole == 0 || whole == 1, whole);
        case GRIDGEOM_TYPE('i', 1): GRIDGEOM_PUT_INT(int8_t);
        case GRIDGEOM_TYPE('i', 2): GRIDGEOM_PUT_INT(int16_t);
        case GRIDGEOM_TYPE('i', 4): GRIDGEOM_PUT_INT(int32_t);
        case GRIDGEOM_TYPE('i', 8): GRIDGEOM_PUT_INT(int64_t);
        case GRIDGEOM_TYPE('u', 1): GRIDGEOM_PUT_INT(uint8_t);
        case GRIDGEOM_TYPE('u', 2): GRIDGEOM_PUT_INT(uint16_t);
        case GRIDGEOM_TYPE('u', 4): GRIDGEOM_PUT_INT(uint32_t);
        case GRIDGEOM_TYPE('f', 4):
            GRIDGEOM_PUT(float, is_small || (is_float && fabs(real) <= FLT_MAX), real);
        case GRIDGEOM_TYPE('f', 8): GRIDGEOM_PUT(double, is_small || is_float, real);
        case GRIDGEOM_TYPE('U', 4): {
            if (!PyUnicode_CheckExact(value) || PyUnicode_GET_LENGTH(value) != 1) return 0;
            /* Normalization leaves every character below the combining marks as it is. */
            Py_UCS4 letter = PyUnicode_READ_CHAR(value, 0);
            GRIDGEOM_PUT(uint32_t, 0 < letter && letter < 0x300, letter);
        }
        case GRIDGEOM_TYPE('O', sizeof(PyObject *)): {
            /* numpy has rules of its own for an array as an item. */
            if (PyArray_Check(value)) return 0;
            PyObject *old = *(PyObject **)item;
            *(PyObject **)item = Py_NewRef(value);
            Py_XDECREF(old);
            return 1;
        }
    }
    return 0;
}

/* A new array of the items at a list of flat indices; None if they need numpy's care. */
static inline PyObject *gridgeom_items_at(PyObject *object, PyObject *indices) {
    PyArrayObject *array = (PyArrayObject *)object;
    PyArray_Descr *dtype = PyArray_DESCR(array);
    if (!PyArray_CheckExact(object) || !gridgeom_type_of(object) || PyDataType_REFCHK(dtype))
        Py_RETURN_NONE;
    npy_intp count = PyList_GET_SIZE(indices), size = PyArray_ITEMSIZE(array);
    Py_INCREF(dtype);
    PyObject *items = PyArray_Empty(1, &count, dtype, 0);
    for (npy_intp k = 0; items && k < count; k++) {
        char *item = gridgeom_address(array, PyLong_AsSsize_t(PyList_GET_ITEM(indices, k)));
        if (!item) {
            Py_DECREF(items);
            Py_RETURN_NONE;
        }
        memcpy(PyArray_BYTES((PyArrayObject *)items) + k * size, item, size);
    }
    return items;
}

/* Whether arithmetic needs no care: the items are float64, or int64 within the range of int32. */
static inline int gridgeom_cannot_overflow(PyObject *object) {
    PyArrayObject *array = (PyArrayObject *)object;
    if (gridgeom_type_of(object) == GRIDGEOM_TYPE('f', 8)) return 1;
    if (gridgeom_type_of(object) != GRIDGEOM_TYPE('i', 8) || !PyArray_ISCARRAY_RO(array)) return 0;
    uint64_t *items = PyArray_DATA(array), bits = 0;
    for (npy_intp k = 0, size = PyArray_SIZE(array); k < size; k++) bits |= items[k] + 0x80000000u;
    return bits >> 32 == 0;
}

#endif
