cimport cython
from cpython.object cimport PyObject_GenericSetAttr

cdef dict _TABLES
cdef int _EDGE, _VERTEX

cdef inline new_with_attribute(type kind, name, value):
    made = kind.__new__(kind)
    PyObject_GenericSetAttr(made, name, value)
    return made

@cython.locals(table=tuple, offsets=tuple, pickers=list)
cdef list _related(owner, int kind, relation, tuple cells)
