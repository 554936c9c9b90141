/* The functions of _bit_loops.py, in C. This file checks their arguments for _simd_loops.h.

   Each takes one more argument, which tests use: a place in INSTRUCTION_SETS. By default it is
   the last, which is the fastest. Callers pass a tile at a time, so no loop is long. */

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#include <Python.h>
#include <numpy/arrayobject.h>

#include "_simd_loops.h"

static int usable_loops;

static PyObject *refuse(const char *message) {
    PyErr_SetString(PyExc_ValueError, message);
    return NULL;
}

static int is_below(int64_t number, int64_t limit) { return 0 <= number && number < limit; }

static int is_table(PyArrayObject *array, int item_size) {
    return PyArray_NDIM(array) == 2 && PyArray_ISCARRAY_RO(array) && PyArray_ISINTEGER(array)
        && PyArray_ITEMSIZE(array) == item_size;
}

static int are_planes(PyArrayObject *array) {
    return is_table(array, 1) && PyArray_ISWRITEABLE(array) && PyArray_DIM(array, 1) > 0
        && PyArray_DIM(array, 1) % CHUNK == 0;
}

static PyObject *pack(PyObject *module, PyObject *args) {
    PyArrayObject *cells, *codes, *planes;
    int start, row_size;
    int set = usable_loops - 1;
    if (!PyArg_ParseTuple(args, "O!O!O!ii|i", &PyArray_Type, &cells, &PyArray_Type, &codes,
                          &PyArray_Type, &planes, &start, &row_size, &set)) {
        return NULL;
    }
    int has_cells = is_table(cells, 1) || is_table(cells, 4);
    int has_codes = is_table(codes, 8) && PyArray_DIM(codes, 0) > 0 && PyArray_DIM(codes, 1) == 2;
    if (!has_cells || !has_codes || !are_planes(planes) || !is_below(set, usable_loops)) {
        return refuse("the arguments do not fit pack");
    }
    Packing job = {
        .cells = PyArray_DATA(cells),
        .height = PyArray_DIM(cells, 0),
        .width = PyArray_DIM(cells, 1),
        .cell_size = PyArray_ITEMSIZE(cells),
        .codes = PyArray_DATA(codes),
        .code_count = PyArray_DIM(codes, 0),
        .planes = PyArray_DATA(planes),
        .plane_size = PyArray_DIM(planes, 1),
        .start = start,
        .row_size = row_size,
    };
    /* A row is written in words of 8 bytes, so the last may run past its end. */
    int64_t end = job.start + job.height * job.row_size + 8;
    if (job.start < 0 || job.width > 8 * job.row_size || end > job.plane_size) {
        return refuse("the cells do not fit the planes");
    }
    for (int64_t k = 0; k < job.code_count; k++) {
        if (!is_below(job.codes[k].plane, PyArray_DIM(planes, 0))) {
            return refuse("the codes do not fit the planes");
        }
    }
    int are_bytes;
    Py_BEGIN_ALLOW_THREADS
    are_bytes = all_loops[set].pack(job);
    Py_END_ALLOW_THREADS
    return PyBool_FromLong(are_bytes);
}

static PyObject *shift(PyObject *module, PyObject *args) {
    PyArrayObject *planes, *copies;
    int set = usable_loops - 1;
    if (!PyArg_ParseTuple(args, "O!O!|i", &PyArray_Type, &planes, &PyArray_Type, &copies, &set)) {
        return NULL;
    }
    int has_copies = is_table(copies, 8) && PyArray_DIM(copies, 1) == 3;
    if (!has_copies || !are_planes(planes) || !is_below(set, usable_loops)) {
        return refuse("the arguments do not fit shift");
    }
    int64_t plane_count = PyArray_DIM(planes, 0);
    for (int64_t k = 0; k < PyArray_DIM(copies, 0); k++) {
        const int64_t *copy = PyArray_GETPTR1(copies, k);
        int64_t source = copy[0];
        int64_t distance = copy[1];
        int64_t target = copy[2];
        int has_planes = is_below(source, plane_count) && is_below(target, plane_count);
        if (!has_planes || distance < 1 || distance > 63) {
            return refuse("the copies do not fit the planes");
        }
        Shifting job = {
            .source = PyArray_GETPTR1(planes, source),
            .target = PyArray_GETPTR1(planes, target),
            .size = PyArray_DIM(planes, 1),
            .distance = distance,
        };
        all_loops[set].shift(job);
    }
    Py_RETURN_NONE;
}

static PyObject *match(PyObject *module, PyObject *args) {
    PyArrayObject *planes, *offsets;
    PyObject *found;
    int size;
    int set = usable_loops - 1;
    if (!PyArg_ParseTuple(args, "O!O!iO|i", &PyArray_Type, &planes, &PyArray_Type, &offsets, &size,
                          &found, &set)) {
        return NULL;
    }
    int has_offsets = is_table(offsets, 8) && PyArray_DIM(offsets, 1) > 0;
    int has_size = size > 0 && size % CHUNK == 0;
    if (!has_offsets || !has_size || !are_planes(planes) || !is_below(set, usable_loops)) {
        return refuse("the arguments do not fit match");
    }
    npy_intp query_count = PyArray_DIM(offsets, 0);
    Matching job = {
        .planes = PyArray_DATA(planes),
        .offsets = PyArray_DATA(offsets),
        .query_count = query_count,
        .offsets_each = PyArray_DIM(offsets, 1),
        .size = size,
    };
    for (int64_t k = 0; k < PyArray_SIZE(offsets); k++) {
        if (!is_below(job.offsets[k], PyArray_SIZE(planes) - size + 1)) {
            return refuse("the offsets do not fit the planes");
        }
    }
    if (found != Py_None) {
        PyArrayObject *rows = (PyArrayObject *)found;
        int is_output = PyArray_Check(found) && are_planes(rows);
        if (!is_output || PyArray_SIZE(rows) != query_count * size) {
            return refuse("the matches do not fit the result");
        }
        job.found = PyArray_DATA(rows);
    }
    PyArrayObject *counts = (PyArrayObject *)PyArray_ZEROS(1, &query_count, NPY_INT64, 0);
    if (!counts) return NULL;
    job.counts = PyArray_DATA(counts);
    Py_BEGIN_ALLOW_THREADS
    all_loops[set].match(job);
    Py_END_ALLOW_THREADS
    PyObject *list = PyArray_ToList(counts);
    Py_DECREF(counts);
    return list;
}

static PyMethodDef functions[] = {
    {"pack", pack, METH_VARARGS, "See _bit_loops.pack."},
    {"shift", shift, METH_VARARGS, "See _bit_loops.shift."},
    {"match", match, METH_VARARGS, "See _bit_loops.match."},
    {NULL},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "gridgeom.search._simd",
    .m_size = -1,
    .m_methods = functions,
};

static int add_instruction_sets(PyObject *module) {
    PyObject *names = PyTuple_New(usable_loops);
    for (int set = 0; names && set < usable_loops; set++) {
        PyObject *name = PyUnicode_FromString(all_loops[set].name);
        if (name) PyTuple_SET_ITEM(names, set, name);
        else Py_CLEAR(names);
    }
    int status = PyModule_AddObjectRef(module, "INSTRUCTION_SETS", names);
    Py_XDECREF(names);
    return status;
}

PyMODINIT_FUNC PyInit__simd(void) {
    import_array();
    usable_loops = count_usable_loops();
    PyObject *module = PyModule_Create(&definition);
    if (module && add_instruction_sets(module)) Py_CLEAR(module);
#ifdef Py_GIL_DISABLED
    if (module) PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
