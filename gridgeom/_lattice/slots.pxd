cimport cython

from gridgeom._kernels.objects cimport *
from gridgeom._lattice.operations cimport Operations

cdef extern from *:
    """
    typedef PyObject *(*gridgeom_constructor)(PyObject *, PyObject *, PyObject *, PyObject *, int);
    static gridgeom_constructor gridgeom_construct;

    /* What calling a coordinate class does. Whatever the fast constructor declines, by returning
       None, is passed to the class's __new__ in the usual way. */
    static PyObject *gridgeom_call(
        PyObject *coord, PyObject *const *args, size_t flags, PyObject *names
    ) {
        Py_ssize_t count = PyVectorcall_NARGS(flags);
        if (!names && (count == 2 || count == 3)) {
            PyObject *cell = gridgeom_construct(coord, args[0], args[1], args[count - 1], count);
            if (cell != Py_None) return cell;
            Py_DECREF(cell);
        }
        PyObject *ordered = PyTuple_New(count), *named = PyDict_New(), *cell = NULL;
        int has_failed = !ordered || !named;
        for (Py_ssize_t k = 0; !has_failed && k < count; k++)
            PyTuple_SET_ITEM(ordered, k, Py_NewRef(args[k]));
        for (Py_ssize_t k = 0; !has_failed && names && k < PyTuple_GET_SIZE(names); k++)
            has_failed = PyDict_SetItem(named, PyTuple_GET_ITEM(names, k), args[count + k]);
        if (!has_failed) cell = PyType_Type.tp_call(coord, ordered, named);
        Py_XDECREF(ordered);
        Py_XDECREF(named);
        return cell;
    }

    /* The garbage collector does not track the cell. Other libraries' C, such as msgspec's, calls
       this too, and expects empty items and no hash. */
    static PyObject *gridgeom_allocate(PyTypeObject *type, Py_ssize_t size) {
        PyVarObject *cell = PyObject_GC_NewVar(PyVarObject, type, size);
        if (cell) memset(((PyTupleObject *)cell)->ob_item, 0, size * sizeof(PyObject *));
    #if GRIDGEOM_KNOWS_TUPLES && PY_VERSION_HEX >= 0x030E0000
        if (cell) ((PyTupleObject *)cell)->ob_hash = -1;
    #endif
        return (PyObject *)cell;
    }

    /* Python's own function for this looks for a dict, weak references and a finalizer. */
    static void gridgeom_free(PyObject *cell) {
        PyTypeObject *type = Py_TYPE(cell);
        Py_ssize_t size = Py_SIZE(cell);
        PyObject_GC_UnTrack(cell);
        for (Py_ssize_t k = 0; k < size; k++) Py_CLEAR(((PyTupleObject *)cell)->ob_item[k]);
        type->tp_free(cell);
        Py_DECREF(type);
    }

    /* Whether it is a cell of one of our three classes, not a subclass, with 2 or 3 parts. */
    static inline int gridgeom_has_slots(PyObject *cell) {
        return Py_TYPE(cell)->tp_alloc == gridgeom_allocate && (Py_SIZE(cell) | 1) == 3;
    }

    /* getattr(coord, name), straight from Python's cache of class attributes if it is there. */
    static inline PyObject *gridgeom_class_attribute(PyObject *coord, PyObject *name) {
    #if GRIDGEOM_KNOWS_TUPLES
        PyObject *found = _PyType_Lookup((PyTypeObject *)coord, name);
        if (found) return Py_NewRef(found);
    #endif
        return PyObject_GetAttr(coord, name);
    }

    static void gridgeom_set_slots(
        PyObject *coord, gridgeom_constructor construct, binaryfunc add, binaryfunc subtract,
        binaryfunc multiply
    ) {
    #if GRIDGEOM_KNOWS_TUPLES
        PyTypeObject *type = (PyTypeObject *)coord;
        gridgeom_construct = construct;
        type->tp_alloc = gridgeom_allocate;
        type->tp_dealloc = gridgeom_free;
        type->tp_vectorcall = gridgeom_call;
        type->tp_as_number->nb_add = add;
        type->tp_as_number->nb_subtract = subtract;
        type->tp_as_number->nb_multiply = multiply;
        PyType_Modified(type);
    #endif
    }
    """
    object class_attribute "gridgeom_class_attribute" (object coord, object name)
    bint has_slots "gridgeom_has_slots" (object cell) noexcept
    void set_slots "gridgeom_set_slots" (
        object coord,
        object (*construct)(object, object, object, object, int),
        object (*add)(object, object),
        object (*subtract)(object, object),
        object (*multiply)(object, object),
    )

cdef int64_t _LIMIT

@cython.locals(operations=Operations, x=int64_t, y=int64_t, z=int64_t)
cdef _construct(coord, first, second, last, int count)
cdef _add(left, right)
cdef _subtract(left, right)
cdef _multiply(left, right)
@cython.locals(
    operations=Operations, is_cube=bint, x=int64_t, y=int64_t, z=int64_t, dx=int64_t, dy=int64_t,
    dz=int64_t,
)
cdef _sum(cell, other, int64_t sign)
@cython.locals(x=int64_t, y=int64_t, z=int64_t, times=int64_t)
cdef _product(cell, factor)
cdef _by_method(left, right, name, reflected_name)
