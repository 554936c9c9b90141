/* The calls on coordinates that programs make by the million.

   The Python in each _coord.py is the definition, and this file only gives the same results
   sooner. Each function here takes the usual form of its call, on small integers. It passes
   everything else to the Python method, which also raises every error. */

#include <Python.h>
#include <math.h>
#include <stddef.h>

#include "objects.h"

/* Small integers are below this, so the sum of three squared differences fits in a uint64_t. */
#define LIMIT ((int64_t)1 << 30)
#define MOST_DIRECTIONS 12
#define MOST_SYMMETRIES 6

/* A cell or an offset. On squares z is 0, and on hexes the three are q, r and s. */
typedef struct {
    int64_t x, y, z;
} Vector;

typedef struct {
    Vector rows[3];
} Matrix;

typedef enum { SQUARE, HEX, VOXEL, KINDS } Kind;

/* One lattice's tables. install fills them, and nothing changes them afterward. */
typedef struct {
    PyTypeObject *coord;
    Kind kind;
    int size;
    int direction_count;
    PyObject *directions[MOST_DIRECTIONS];
    Vector direction_vectors[MOST_DIRECTIONS];
    PyObject *directions_by_name;
    /* The offsets of all the neighbors, and a function that gives those of a directions= argument. */
    PyObject *neighbor_offsets;
    PyObject *offsets_of;
    PyObject *python_plus_each;
    /* For each axis, the rotations by 0, 1, 2 and more of the smallest turn. */
    PyObject *axis_names;
    Matrix rotations[3][MOST_SYMMETRIES];
    PyObject *mirror_names;
    Matrix mirrors[MOST_SYMMETRIES];
} Lattice;

static Lattice lattices[KINDS];

/* The names of keywords and of metrics, as Python strings. */
static struct {
    PyObject *n, *metric, *directions, *center;
    PyObject *steps, *chebyshev, *manhattan, *euclidean, *octile;
} words;

/* The lattice whose own class this is, or NULL. A subclass may override anything. */
static inline const Lattice *lattice_of(PyTypeObject *type) {
    for (int kind = 0; kind < KINDS; kind++)
        if (lattices[kind].coord == type) return &lattices[kind];
    return NULL;
}

static inline PyObject **items_of(PyObject *tuple) {
    return ((PyTupleObject *)tuple)->ob_item;
}


/* Arithmetic */

static inline Vector plus(Vector a, Vector b) {
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vector minus(Vector a, Vector b) {
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vector times(Vector a, int64_t n) {
    return (Vector){n * a.x, n * a.y, n * a.z};
}

/* Python's %, for a positive size. C's own would keep the sign of a negative number. */
static inline int64_t modulo(int64_t number, int64_t size) {
    int64_t rest = number % size;
    return rest < 0 ? rest + size : rest;
}

static inline int64_t dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector transformed(Vector cell, const Matrix *matrix, Vector center) {
    Vector offset = minus(cell, center);
    const Vector *rows = matrix->rows;
    Vector image = {dot(rows[0], offset), dot(rows[1], offset), dot(rows[2], offset)};
    return plus(center, image);
}


/* Reading arguments. Each read_ function returns whether it could, and sets no exception. */

static inline int read_int(PyObject *number, int64_t *value) {
    *value = gridgeom_value_of(number);
    return -LIMIT < *value && *value < LIMIT;
}

/* A whole number of degrees, which may be a float. */
static inline int read_angle(PyObject *number, int64_t *degrees) {
    if (!PyFloat_CheckExact(number)) return read_int(number, degrees);
    double value = PyFloat_AS_DOUBLE(number);
    *degrees = fabs(value) < LIMIT ? (int64_t)value : 0;
    return *degrees == value;
}

static inline int read_parts(PyObject *const *parts, Py_ssize_t count, Vector *vector) {
    vector->z = 0;
    return read_int(parts[0], &vector->x) && read_int(parts[1], &vector->y)
        && (count == 2 || read_int(parts[2], &vector->z));
}

static inline int read_tuple(PyObject *tuple, Py_ssize_t count, Vector *vector) {
    return PyTuple_GET_SIZE(tuple) == count
        && read_parts(items_of(tuple), count, vector);
}

static inline int is_on_lattice(const Lattice *lattice, Vector cell) {
    return lattice->kind != HEX || cell.x + cell.y + cell.z == 0;
}

/* The parts of any kind of tuple. Even a coordinate's are checked, since msgspec can make one
   without calling its constructor. */
static inline int read_items(const Lattice *lattice, PyObject *tuple, Vector *cell) {
    return read_tuple(tuple, lattice->size, cell) && is_on_lattice(lattice, *cell);
}

/* A coordinate of the lattice's own class. */
static inline int read_coord(const Lattice *lattice, PyObject *object, Vector *cell) {
    return Py_IS_TYPE(object, lattice->coord) && read_items(lattice, object, cell);
}

/* A coordinate, or a plain tuple that could be one. */
static inline int read_cell(const Lattice *lattice, PyObject *object, Vector *cell) {
    int has_right_type = Py_IS_TYPE(object, lattice->coord) || PyTuple_CheckExact(object);
    return has_right_type && read_items(lattice, object, cell);
}

/* A cell or a direction. Each direction is one object, so its address identifies it. */
static inline Py_ALWAYS_INLINE int read_vector(const Lattice *lattice, PyObject *object, Vector *vector) {
    if (PyTuple_Check(object)) return read_cell(lattice, object, vector);
    for (int k = 0; k < lattice->direction_count; k++) {
        if (lattice->directions[k] == object) {
            *vector = lattice->direction_vectors[k];
            return 1;
        }
    }
    return 0;
}

/* An offset in the form that the library keeps, which on hexes is q and r alone. */
static inline int read_offset(const Lattice *lattice, PyObject *object, Vector *offset) {
    Py_ssize_t axes = lattice->kind == VOXEL ? 3 : 2;
    if (!PyTuple_Check(object) || !read_tuple(object, axes, offset)) return 0;
    if (lattice->kind == HEX) offset->z = -offset->x - offset->y;
    return 1;
}

static inline int is_word(PyObject *object, PyObject *word) {
    if (object == word) return 1;
    return PyUnicode_CheckExact(object)
        && PyUnicode_GET_LENGTH(object) == PyUnicode_GET_LENGTH(word)
        && PyUnicode_READ_CHAR(object, 0) == PyUnicode_READ_CHAR(word, 0)
        && PyUnicode_Compare(object, word) == 0;
}

/* The index of a name in a tuple of them. */
static inline int read_name(PyObject *object, PyObject *names, Py_ssize_t *index) {
    for (*index = 0; *index < PyTuple_GET_SIZE(names); ++*index)
        if (is_word(object, PyTuple_GET_ITEM(names, *index))) return 1;
    return 0;
}


/* Making and freeing cells */

/* Freed cells of 2 and of 3 parts are kept for reuse, as Python keeps plain tuples. The GIL guards
   these lists, so a build without it keeps none. */
#ifndef Py_GIL_DISABLED
#define MOST_SPARE 64
typedef struct {
    int count;
    PyObject *cells[MOST_SPARE];
} Spares;

static Spares spares_by_size[2];

static inline Spares *spares_of(Py_ssize_t size) {
    return size == 2 || size == 3 ? &spares_by_size[size - 2] : NULL;
}
#endif

/* A cell holds only ints, so it is in no reference cycle, and the garbage collector is not told of
   it. Other libraries' C, such as msgspec's, calls this too, and expects empty items. */
static inline PyObject *allocate(PyTypeObject *type, Py_ssize_t size) {
    PyObject *cell = NULL;
#ifndef Py_GIL_DISABLED
    Spares *spares = spares_of(size);
    if (spares && spares->count) {
        spares->count--;
        cell = PyObject_Init(spares->cells[spares->count], type);
    }
#endif
    if (!cell) {
        cell = (PyObject *)PyObject_GC_NewVar(PyVarObject, type, size);
        if (!cell) return NULL;
        memset(items_of(cell), 0, size * sizeof(PyObject *));
    }
#if GRIDGEOM_KNOWS_TUPLES && PY_VERSION_HEX >= 0x030E0000
    /* From Python 3.14, a tuple remembers its hash. */
    ((PyTupleObject *)cell)->ob_hash = -1;
#endif
    return cell;
}

/* Whether its class is one of the three coordinates. Python gives a subclass another allocator. */
static inline int is_coord(PyObject *object) {
    return Py_TYPE(object)->tp_alloc == allocate;
}

static inline int keep_as_spare(PyObject *cell) {
#ifndef Py_GIL_DISABLED
    /* A subclass's cells may have another layout. */
    if (!is_coord(cell)) return 0;
    Spares *spares = spares_of(Py_SIZE(cell));
    if (spares && spares->count < MOST_SPARE) {
        spares->cells[spares->count] = cell;
        spares->count++;
        return 1;
    }
#endif
    return 0;
}

/* Python's own function for this would look for a dict, weak references and a finalizer. */
static void deallocate(PyObject *cell) {
    PyTypeObject *type = Py_TYPE(cell);
    PyObject **items = items_of(cell);
    PyObject_GC_UnTrack(cell);
    for (Py_ssize_t k = Py_SIZE(cell) - 1; k >= 0; k--) Py_CLEAR(items[k]);
    if (!keep_as_spare(cell)) type->tp_free(cell);
    Py_DECREF(type);
}

static inline Py_ALWAYS_INLINE PyObject *new_cell(const Lattice *lattice, Vector cell) {
#if GRIDGEOM_KNOWS_TUPLES
    /* With a constant size, the compiler leaves no loop and no test of the size. */
    if (lattice->size == 2) return gridgeom_fill(allocate(lattice->coord, 2), 2, cell.x, cell.y, 0);
    return gridgeom_fill(allocate(lattice->coord, 3), 3, cell.x, cell.y, cell.z);
#else
    return gridgeom_new_cell((PyObject *)lattice->coord, lattice->size, cell.x, cell.y, cell.z);
#endif
}


/* The constructor and the operators, which go straight into the class's slots */

/* Call a class in the ordinary way, which runs its __new__. */
static PyObject *construct_in_python(
    PyObject *coord, PyObject *const *args, Py_ssize_t count, PyObject *keywords
) {
    PyObject *ordered = PyTuple_New(count);
    PyObject *named = PyDict_New();
    int has_failed = !ordered || !named;
    for (Py_ssize_t k = 0; !has_failed && k < count; k++)
        PyTuple_SET_ITEM(ordered, k, Py_NewRef(args[k]));
    for (Py_ssize_t k = 0; !has_failed && keywords && k < PyTuple_GET_SIZE(keywords); k++)
        has_failed = PyDict_SetItem(named, PyTuple_GET_ITEM(keywords, k), args[count + k]);
    PyObject *cell = has_failed ? NULL : PyType_Type.tp_call(coord, ordered, named);
    Py_XDECREF(ordered);
    Py_XDECREF(named);
    return cell;
}

static PyObject *construct(
    PyObject *coord, PyObject *const *args, size_t nargsf, PyObject *keywords
) {
    const Lattice *lattice = lattice_of((PyTypeObject *)coord);
    Py_ssize_t count = PyVectorcall_NARGS(nargsf);
    int is_usual = lattice && !keywords && count == lattice->size;
    Vector cell;
    if (is_usual && read_parts(args, count, &cell) && is_on_lattice(lattice, cell))
        return new_cell(lattice, cell);
    return construct_in_python(coord, args, count, keywords);
}

/* Python calls the same slot whether the coordinate is on the left or on the right. */
static PyObject *operate_in_python(
    PyObject *left, PyObject *right, const char *name, const char *reflected_name
) {
    int is_on_left = is_coord(left);
    PyObject *method = PyUnicode_InternFromString(is_on_left ? name : reflected_name);
    if (!method) return NULL;
    PyObject *result = is_on_left ? PyObject_CallMethodOneArg(left, method, right)
                                  : PyObject_CallMethodOneArg(right, method, left);
    Py_DECREF(method);
    return result;
}

static inline const Lattice *lattice_of_either(PyObject *left, PyObject *right) {
    const Lattice *lattice = lattice_of(Py_TYPE(left));
    return lattice ? lattice : lattice_of(Py_TYPE(right));
}

static PyObject *add(PyObject *left, PyObject *right) {
    const Lattice *lattice = lattice_of_either(left, right);
    Vector a, b;
    if (lattice && read_vector(lattice, left, &a) && read_vector(lattice, right, &b))
        return new_cell(lattice, plus(a, b));
    return operate_in_python(left, right, "__add__", "__radd__");
}

static PyObject *subtract(PyObject *left, PyObject *right) {
    const Lattice *lattice = lattice_of_either(left, right);
    Vector a, b;
    if (lattice && read_vector(lattice, left, &a) && read_vector(lattice, right, &b))
        return new_cell(lattice, minus(a, b));
    return operate_in_python(left, right, "__sub__", "__rsub__");
}

static PyObject *negate(PyObject *operand) {
    const Lattice *lattice = lattice_of(Py_TYPE(operand));
    Vector cell;
    if (lattice && read_coord(lattice, operand, &cell)) return new_cell(lattice, times(cell, -1));
    return PyObject_CallMethod(operand, "__neg__", NULL);
}

static PyObject *multiply(PyObject *left, PyObject *right) {
    const Lattice *lattice = lattice_of_either(left, right);
    Vector cell;
    int64_t factor;
    if (lattice && read_coord(lattice, left, &cell) && read_int(right, &factor))
        return new_cell(lattice, times(cell, factor));
    if (lattice && read_int(left, &factor) && read_coord(lattice, right, &cell))
        return new_cell(lattice, times(cell, factor));
    return operate_in_python(left, right, "__mul__", "__rmul__");
}

/* The right side of // or %: a positive number for every axis, or one for each. */
static inline int read_sizes(const Lattice *lattice, PyObject *object, Vector *sizes) {
    int64_t size;
    if (read_int(object, &size)) *sizes = (Vector){size, size, size};
    else if (!read_cell(lattice, object, sizes)) return 0;
    if (lattice->size == 2) sizes->z = 1;
    return sizes->x > 0 && sizes->y > 0 && sizes->z > 0;
}

/* Only squares and voxels have // and %, and only when they are on the left. */
static inline int can_be_divided(PyObject *left) {
    return is_coord(left) && Py_TYPE(left) != lattices[HEX].coord;
}

static inline Vector remainders(Vector cell, Vector sizes) {
    return (Vector){modulo(cell.x, sizes.x), modulo(cell.y, sizes.y), modulo(cell.z, sizes.z)};
}

static PyObject *remainder_of(PyObject *left, PyObject *right) {
    if (!can_be_divided(left)) Py_RETURN_NOTIMPLEMENTED;
    const Lattice *lattice = lattice_of(Py_TYPE(left));
    Vector cell, sizes;
    if (lattice && read_coord(lattice, left, &cell) && read_sizes(lattice, right, &sizes))
        return new_cell(lattice, remainders(cell, sizes));
    return operate_in_python(left, right, "__mod__", NULL);
}

static PyObject *quotient_of(PyObject *left, PyObject *right) {
    if (!can_be_divided(left)) Py_RETURN_NOTIMPLEMENTED;
    const Lattice *lattice = lattice_of(Py_TYPE(left));
    Vector cell, sizes;
    if (!lattice || !read_coord(lattice, left, &cell) || !read_sizes(lattice, right, &sizes))
        return operate_in_python(left, right, "__floordiv__", NULL);
    Vector whole = minus(cell, remainders(cell, sizes));
    return new_cell(lattice, (Vector){whole.x / sizes.x, whole.y / sizes.y, whole.z / sizes.z});
}


/* A Method takes a Python method's place in its class, and shows that method's attributes as its
   own, so that help, inspect and Sphinx still find the signature, the docstring and the source. */

typedef struct {
    PyObject_HEAD
    vectorcallfunc call;
    const Lattice *lattice;
    PyObject *python;
    PyObject *weak_references;
} Method;

static PyObject *method_bind(PyObject *self, PyObject *cell, PyObject *type) {
    return cell && cell != Py_None ? PyMethod_New(self, cell) : Py_NewRef(self);
}

static PyObject *method_attribute(PyObject *self, PyObject *name) {
    PyObject *found = PyObject_GenericGetAttr(self, name);
    if (found || !PyErr_ExceptionMatches(PyExc_AttributeError)) return found;
    PyErr_Clear();
    return PyObject_GetAttr(((Method *)self)->python, name);
}

static PyObject *method_wrapped(PyObject *self, void *unused) {
    return Py_NewRef(((Method *)self)->python);
}

static PyObject *method_doc(PyObject *self, void *unused) {
    return PyObject_GetAttrString(((Method *)self)->python, "__doc__");
}

static PyObject *method_repr(PyObject *self) {
    return PyObject_Repr(((Method *)self)->python);
}

/* Like a function, it is pickled by name. */
static PyObject *method_reduce(PyObject *self, PyObject *unused) {
    return PyObject_GetAttrString(self, "__qualname__");
}

static void method_deallocate(PyObject *self) {
    PyObject_ClearWeakRefs(self);
    Py_DECREF(((Method *)self)->python);
    PyObject_Free(self);
}

static PyGetSetDef method_properties[] = {
    {"__wrapped__", method_wrapped},
    {"__doc__", method_doc},
    {NULL},
};

static PyMethodDef method_methods[] = {
    {"__reduce__", method_reduce, METH_NOARGS},
    {NULL},
};

static PyTypeObject MethodType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "gridgeom._lattice._speedups.Method",
    .tp_basicsize = sizeof(Method),
    /* With the last flag, cell.step(way) is called without making a bound method. */
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR,
    .tp_vectorcall_offset = offsetof(Method, call),
    .tp_weaklistoffset = offsetof(Method, weak_references),
    .tp_call = PyVectorcall_Call,
    .tp_descr_get = method_bind,
    .tp_getattro = method_attribute,
    .tp_getset = method_properties,
    .tp_methods = method_methods,
    .tp_repr = method_repr,
    .tp_dealloc = method_deallocate,
};


/* The methods */

/* One call of a method. args[0] is the cell, and the keywords' values follow the other arguments. */
typedef struct {
    Method *method;
    PyObject *const *args;
    size_t nargsf;
    PyObject *keywords;
} Call;

static inline PyObject *in_python(Call call) {
    return PyObject_Vectorcall(call.method->python, call.args, call.nargsf, call.keywords);
}

/* Whether the call is on a small cell, with `count` more arguments and at most this one keyword.
   The keyword's value is put in `option`, which is NULL if it was not given. */
static inline int read_call(
    Call call, Py_ssize_t count, PyObject *keyword, Vector *cell, PyObject **option
) {
    *option = NULL;
    if (PyVectorcall_NARGS(call.nargsf) != 1 + count) return 0;
    if (call.keywords) {
        if (PyTuple_GET_SIZE(call.keywords) != 1) return 0;
        if (PyTuple_GET_ITEM(call.keywords, 0) != keyword) return 0;
        *option = call.args[1 + count];
    }
    return read_coord(call.method->lattice, call.args[0], cell);
}

static PyObject *step(PyObject *self, PyObject *const *args, size_t nargsf, PyObject *keywords) {
    Call call = {(Method *)self, args, nargsf, keywords};
    const Lattice *lattice = call.method->lattice;
    Vector cell, offset;
    /* n may be given by position or by keyword. */
    int has_n_by_position = PyVectorcall_NARGS(nargsf) == 3 && !keywords;
    PyObject *given_n;
    if (!read_call(call, 1 + has_n_by_position, words.n, &cell, &given_n)) return in_python(call);
    if (has_n_by_position) given_n = args[2];
    int64_t n = 1;
    if (given_n && !read_int(given_n, &n)) return in_python(call);

    PyObject *direction = args[1];
    if (PyUnicode_CheckExact(direction))
        direction = PyDict_GetItem(lattice->directions_by_name, direction);
    if (!direction || !read_vector(lattice, direction, &offset)) return in_python(call);
    return new_cell(lattice, plus(cell, times(offset, n)));
}

static PyObject *distance(PyObject *self, PyObject *const *args, size_t nargsf, PyObject *keywords) {
    Call call = {(Method *)self, args, nargsf, keywords};
    const Lattice *lattice = call.method->lattice;
    Vector cell, other;
    PyObject *metric;
    if (!read_call(call, 1, words.metric, &cell, &metric) || !read_cell(lattice, args[1], &other))
        return in_python(call);

    Kind kind = lattice->kind;
    int64_t dx = llabs(cell.x - other.x);
    int64_t dy = llabs(cell.y - other.y);
    int64_t dz = llabs(cell.z - other.z);
    int64_t longest = Py_MAX(Py_MAX(dx, dy), dz);
    /* On hexes the three differences sum to 0, so the longest is half the sum of their sizes. */
    if (!metric || is_word(metric, kind == HEX ? words.steps : words.chebyshev))
        return gridgeom_number(longest);
    if (kind != HEX && is_word(metric, words.manhattan)) return gridgeom_number(dx + dy + dz);
    if (is_word(metric, words.euclidean)) {
        uint64_t squares = (uint64_t)(dx * dx) + (uint64_t)(dy * dy) + (uint64_t)(dz * dz);
        /* Neighboring hexes are 1 apart, though they differ by 1 in two parts. */
        return PyFloat_FromDouble(sqrt((double)(kind == HEX ? squares / 2 : squares)));
    }
    if (kind == SQUARE && is_word(metric, words.octile)) {
        int64_t diagonal_steps = Py_MIN(dx, dy);
        return PyFloat_FromDouble((longest - diagonal_steps) + sqrt(2) * diagonal_steps);
    }
    return in_python(call);
}

static PyObject *transform(Call call, Vector cell, const Matrix *matrix, PyObject *given_center) {
    const Lattice *lattice = call.method->lattice;
    Vector center = {0, 0, 0};
    if (given_center && !read_cell(lattice, given_center, &center)) return in_python(call);
    return new_cell(lattice, transformed(cell, matrix, center));
}

static PyObject *rotate(PyObject *self, PyObject *const *args, size_t nargsf, PyObject *keywords) {
    Call call = {(Method *)self, args, nargsf, keywords};
    const Lattice *lattice = call.method->lattice;
    int has_axis = lattice->kind == VOXEL;
    Vector cell;
    PyObject *center;
    int64_t degrees;
    if (!read_call(call, 1 + has_axis, words.center, &cell, &center)) return in_python(call);
    if (!read_angle(args[1], &degrees)) return in_python(call);
    Py_ssize_t axis = 0;
    if (has_axis && !read_name(args[2], lattice->axis_names, &axis)) return in_python(call);

    int angle = (int)modulo(degrees, 360);
    int turns_in_circle = lattice->kind == HEX ? 6 : 4;
    int turns = angle * turns_in_circle / 360;
    if (turns * 360 != angle * turns_in_circle) return in_python(call);
    return transform(call, cell, &lattice->rotations[axis][turns], center);
}

static PyObject *reflect(PyObject *self, PyObject *const *args, size_t nargsf, PyObject *keywords) {
    Call call = {(Method *)self, args, nargsf, keywords};
    const Lattice *lattice = call.method->lattice;
    Vector cell;
    PyObject *center;
    Py_ssize_t mirror;
    if (!read_call(call, 1, words.center, &cell, &center)) return in_python(call);
    if (!read_name(args[1], lattice->mirror_names, &mirror)) return in_python(call);
    return transform(call, cell, &lattice->mirrors[mirror], center);
}

/* The cell of a call, plus one offset. */
static inline Py_ALWAYS_INLINE PyObject *plus_offset(Call call, Vector cell, PyObject *given) {
    const Lattice *lattice = call.method->lattice;
    Vector offset;
    if (read_offset(lattice, given, &offset)) return new_cell(lattice, plus(cell, offset));
    /* The Python method is given a tuple of just this offset. */
    PyObject *cells = PyObject_CallFunction(lattice->python_plus_each, "O(O)", call.args[0], given);
    PyObject *moved = cells ? PySequence_GetItem(cells, 0) : NULL;
    Py_XDECREF(cells);
    return moved;
}

static PyObject *plus_each_in_tuple(Call call, Vector cell, PyObject *offsets) {
    PyObject *cells = PyList_New(PyTuple_GET_SIZE(offsets));
    for (Py_ssize_t k = 0; cells && k < PyTuple_GET_SIZE(offsets); k++) {
        PyObject *moved = plus_offset(call, cell, PyTuple_GET_ITEM(offsets, k));
        if (moved) PyList_SET_ITEM(cells, k, moved);
        else Py_CLEAR(cells);
    }
    return cells;
}

/* A large disk gives its offsets one at a time, so that they are never all in memory. */
static PyObject *plus_each_in_iterable(Call call, Vector cell, PyObject *offsets) {
    PyObject *iterator = PyObject_GetIter(offsets);
    PyObject *cells = iterator ? PyList_New(0) : NULL;
    PyObject *offset;
    while (cells && (offset = PyIter_Next(iterator))) {
        PyObject *moved = plus_offset(call, cell, offset);
        if (!moved || PyList_Append(cells, moved)) Py_CLEAR(cells);
        Py_XDECREF(moved);
        Py_DECREF(offset);
    }
    Py_XDECREF(iterator);
    if (PyErr_Occurred()) Py_CLEAR(cells);
    return cells;
}

static PyObject *plus_each(PyObject *self, PyObject *const *args, size_t nargsf, PyObject *keywords) {
    Call call = {(Method *)self, args, nargsf, keywords};
    const Lattice *lattice = call.method->lattice;
    if (keywords || PyVectorcall_NARGS(nargsf) != 2) return in_python(call);
    /* This method alone takes a subclass's cell, since its Python calls nothing of the class's. */
    Vector cell;
    if (!PyObject_TypeCheck(args[0], lattice->coord) || !read_items(lattice, args[0], &cell))
        return in_python(call);
    if (PyTuple_Check(args[1])) return plus_each_in_tuple(call, cell, args[1]);
    return plus_each_in_iterable(call, cell, args[1]);
}

static PyObject *neighbors(PyObject *self, PyObject *const *args, size_t nargsf, PyObject *keywords) {
    Call call = {(Method *)self, args, nargsf, keywords};
    const Lattice *lattice = call.method->lattice;
    Vector cell;
    PyObject *directions;
    if (!read_call(call, 0, words.directions, &cell, &directions)) return in_python(call);

    PyObject *offsets = directions ? PyObject_CallOneArg(lattice->offsets_of, directions)
                                   : Py_NewRef(lattice->neighbor_offsets);
    if (!offsets) return NULL;
    PyObject *cells = plus_each_in_tuple(call, cell, offsets);
    Py_DECREF(offsets);
    return cells;
}


/* Installing */

static int read_matrix(const Lattice *lattice, PyObject *rows, Matrix *matrix) {
    Py_ssize_t axes = lattice->kind == VOXEL ? 3 : 2;
    *matrix = (Matrix){0};
    if (!PyTuple_Check(rows) || PyTuple_GET_SIZE(rows) != axes) return 0;
    for (Py_ssize_t k = 0; k < axes; k++) {
        PyObject *row = PyTuple_GET_ITEM(rows, k);
        if (!PyTuple_Check(row) || !read_tuple(row, axes, &matrix->rows[k])) return 0;
    }
    /* The matrix acts on q and r, and s is what makes their sum 0. */
    if (lattice->kind == HEX) matrix->rows[2] = times(plus(matrix->rows[0], matrix->rows[1]), -1);
    return 1;
}

static int read_matrices(const Lattice *lattice, PyObject *given, Matrix *matrices) {
    if (!PyTuple_Check(given) || PyTuple_GET_SIZE(given) > MOST_SYMMETRIES) return 0;
    for (Py_ssize_t k = 0; k < PyTuple_GET_SIZE(given); k++)
        if (!read_matrix(lattice, PyTuple_GET_ITEM(given, k), &matrices[k])) return 0;
    return 1;
}

static int read_offsets(const Lattice *lattice, PyObject *given, Vector *offsets, int most) {
    if (PyTuple_GET_SIZE(given) > most) return 0;
    for (Py_ssize_t k = 0; k < PyTuple_GET_SIZE(given); k++)
        if (!read_offset(lattice, PyTuple_GET_ITEM(given, k), &offsets[k])) return 0;
    return 1;
}

/* Fill the tables from the arguments of install, which they then keep for good. */
static int fill_tables(Lattice *lattice, PyObject *args, PyObject *keywords) {
    static char *names[] = {
        "coord", "size", "axes", "directions", "direction_steps", "directions_by_name", "steps",
        "offsets_of", "axis_names", "rotations", "mirror_names", "mirrors", NULL,
    };
    int axes;
    PyObject *directions, *direction_steps, *rotations, *mirrors;
    if (!PyArg_ParseTupleAndKeywords(
        args, keywords, "O!iiO!O!O!O!OO!O!O!O!", names,
        &PyType_Type, &lattice->coord, &lattice->size, &axes,
        &PyTuple_Type, &directions, &PyTuple_Type, &direction_steps,
        &PyDict_Type, &lattice->directions_by_name,
        &PyTuple_Type, &lattice->neighbor_offsets, &lattice->offsets_of,
        &PyTuple_Type, &lattice->axis_names, &PyTuple_Type, &rotations,
        &PyTuple_Type, &lattice->mirror_names, &PyTuple_Type, &mirrors
    )) return -1;
    if (axes == 3) lattice->kind = VOXEL;
    else lattice->kind = lattice->size == 3 ? HEX : SQUARE;
    lattice->direction_count = (int)PyTuple_GET_SIZE(direction_steps);

    int fits = PyTuple_GET_SIZE(directions) == lattice->direction_count
        && PyTuple_GET_SIZE(rotations) <= 3
        && read_offsets(lattice, direction_steps, lattice->direction_vectors, MOST_DIRECTIONS)
        && read_matrices(lattice, mirrors, lattice->mirrors);
    for (Py_ssize_t axis = 0; fits && axis < PyTuple_GET_SIZE(rotations); axis++)
        fits = read_matrices(lattice, PyTuple_GET_ITEM(rotations, axis), lattice->rotations[axis]);
    if (!fits) {
        PyErr_SetString(PyExc_ValueError, "the lattice does not fit the tables");
        return -1;
    }

    for (int k = 0; k < lattice->direction_count; k++)
        lattice->directions[k] = Py_NewRef(PyTuple_GET_ITEM(directions, k));
    Py_INCREF(lattice->coord);
    Py_INCREF(lattice->directions_by_name);
    Py_INCREF(lattice->neighbor_offsets);
    Py_INCREF(lattice->offsets_of);
    Py_INCREF(lattice->axis_names);
    Py_INCREF(lattice->mirror_names);
    return 0;
}

static int replace_method(const Lattice *lattice, const char *name, vectorcallfunc call) {
    PyObject *coord = (PyObject *)lattice->coord;
    PyObject *python = PyObject_GetAttrString(coord, name);
    if (!python) return -1;
    Method *method = PyObject_New(Method, &MethodType);
    if (!method) {
        Py_DECREF(python);
        return -1;
    }
    method->call = call;
    method->lattice = lattice;
    method->python = python;
    method->weak_references = NULL;
    int status = PyObject_SetAttrString(coord, name, (PyObject *)method);
    Py_DECREF(method);
    return status;
}

/* Point the class's own slots at the functions above. Python gives a subclass other slots, which
   lead to the Python methods. Inheriting the slots from a C base class is not possible, because
   pickle's protocols 0 and 1 cannot rebuild a tuple that has one. */
static void fill_slots(const Lattice *lattice) {
#if GRIDGEOM_KNOWS_TUPLES
    PyTypeObject *coord = lattice->coord;
    coord->tp_alloc = allocate;
    coord->tp_dealloc = deallocate;
    coord->tp_vectorcall = construct;
    coord->tp_as_number->nb_add = add;
    coord->tp_as_number->nb_subtract = subtract;
    coord->tp_as_number->nb_negative = negate;
    coord->tp_as_number->nb_multiply = multiply;
    if (lattice->kind != HEX) {
        coord->tp_as_number->nb_floor_divide = quotient_of;
        coord->tp_as_number->nb_remainder = remainder_of;
    }
    PyType_Modified(coord);
#endif
}

static PyObject *install(PyObject *module, PyObject *args, PyObject *keywords) {
    Lattice filled = {0};
    if (fill_tables(&filled, args, keywords)) return NULL;
    filled.python_plus_each = PyObject_GetAttrString((PyObject *)filled.coord, "_plus_each");
    if (!filled.python_plus_each) return NULL;
    Lattice *lattice = &lattices[filled.kind];
    *lattice = filled;
    fill_slots(lattice);
    int has_failed = replace_method(lattice, "step", step)
        || replace_method(lattice, "distance", distance)
        || replace_method(lattice, "neighbors", neighbors)
        || replace_method(lattice, "rotate", rotate)
        || replace_method(lattice, "reflect", reflect)
        || replace_method(lattice, "_plus_each", plus_each);
    return has_failed ? NULL : Py_NewRef(Py_None);
}

static PyMethodDef functions[] = {
    {"install", (PyCFunction)(void (*)(void))install, METH_VARARGS | METH_KEYWORDS,
     "Put the C in front of a coordinate class's methods. See speedups.speed_up."},
    {NULL},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "gridgeom._lattice._speedups",
    .m_size = -1,
    .m_methods = functions,
};

#define INTERN(word) (words.word = PyUnicode_InternFromString(#word))

PyMODINIT_FUNC PyInit__speedups(void) {
    int has_words = INTERN(n) && INTERN(metric) && INTERN(directions) && INTERN(center)
        && INTERN(steps) && INTERN(chebyshev) && INTERN(manhattan) && INTERN(euclidean)
        && INTERN(octile);
    if (!has_words || PyType_Ready(&MethodType)) return NULL;
    PyObject *module = PyModule_Create(&definition);
#ifdef Py_GIL_DISABLED
    if (module) PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
