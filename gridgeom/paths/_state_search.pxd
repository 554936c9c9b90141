cimport cython
from cpython.exc cimport PyErr_CheckSignals as check_signals

cdef extern from *:
    """
    /* The garbage collector stops tracking a tuple of numbers, which can be in no reference cycle.
       It cannot tell that coordinates and directions are as safe, and going over every state again
       and again would take a third of a search's time. */
    static void gridgeom_untrack_if_plain(PyObject *state, PyObject *direction_class) {
    #if CYTHON_COMPILING_IN_CPYTHON && !defined(Py_GIL_DISABLED)
        if (!PyTuple_CheckExact(state)) return;
        for (Py_ssize_t k = 0; k < PyTuple_GET_SIZE(state); k++) {
            PyObject *item = PyTuple_GET_ITEM(state, k);
            int is_plain = PyTuple_Check(item) ? !PyObject_GC_IsTracked(item)
                : !PyObject_IS_GC(item) || PyObject_TypeCheck(item, (PyTypeObject *)direction_class);
            if (!is_plain) return;
        }
        PyObject_GC_UnTrack(state);
    #endif
    }
    """
    void untrack_if_plain "gridgeom_untrack_if_plain" (object state, object direction_class)

@cython.final
cdef class StateSearch:
    cdef object successors, heuristic, read_move, count
    cdef readonly object cost
    cdef object direction_class
    cdef dict numbers, buckets
    cdef list priorities, is_waiting, first_link, links
    cdef readonly list states, costs, came_from

    @cython.locals(found=list, bucket=list, place=Py_ssize_t, number=object)
    cpdef list run(self, is_goal, max_cost)
    @cython.locals(pair=tuple, is_valid=bint)
    cdef _expand(self, state, so_far, number)
    @cython.locals(bucket=list)
    cdef _relax(self, state, total, before)
    @cython.locals(is_whole=bint, is_tie=bint)
    cdef bint _improves(self, Py_ssize_t number, state, total, before) except -1

cpdef as_python_number(number)
cpdef bint are_tied(one, other) except -1
