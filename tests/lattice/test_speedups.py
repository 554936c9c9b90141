"""The C agrees with the Python: in its results, in their types, and in the words of its errors."""

import gc
import inspect
import operator
import pickle
import pydoc
import re
import weakref
from enum import IntEnum
from fractions import Fraction
from itertools import product
from typing import get_type_hints

import numpy as np
import pytest
from hypothesis import strategies as st

import gridgeom
from gridgeom.hex import CubeCoord, FlatDirection, PointyDirection
from gridgeom.square import ORTHOGONAL, Direction, SquareCoord
from gridgeom.voxel import FACES, VoxelCoord
from tests.support import (
    BOUNDARY_NUMBERS,
    HEX,
    SQUARE,
    VOXEL,
    boundary_cells,
    for_all,
    on_every_lattice,
)

only_compiled = pytest.mark.skipif(not gridgeom.is_compiled(), reason="there is no C to compare")
METHODS = ["step", "distance", "neighbors", "rotate", "reflect"]

# The C takes integers below this.
LIMIT = 2**30
INTEGERS = [0, 1, -7, 4096, -4097, LIMIT - 1, 1 - LIMIT, LIMIT, -LIMIT, 2**63, -(10**30)]
OTHER_NUMBERS = [True, np.int8(3), np.uint64(2**63), IntEnum("Two", {"TWO": 2}).TWO, 2.0, 0.5]
NUMBERS = [*INTEGERS, *OTHER_NUMBERS, None, "2"]
NAMES = ["n", "NE", "north-west", "e", "U", "nowhere", "", np.str_("s")]
MEMBERS = [*Direction, *FlatDirection, *PointyDirection]
ODD_CELLS = [(), (1,), (1, 2), (1, 2, 3), (1, 2, -3), (1, 2, 3, 4), (1.0, 2), (1.0, 2, -3)]
ODD_CELLS += [[1, 2], [1, 2, -3], (np.int8(1), True), np.array([1, 2]), np.array([1, 2, -3])]
ODD_CELLS += [SquareCoord(1, 2), CubeCoord(1, 2, -3), VoxelCoord(1, 2, -3)]


class Word(str):
    pass


def copy_of(word):
    """An equal string at another address, as one that was read from a file is."""
    return word.encode().decode()


def cells_of(lattice):
    """Cells on both sides of the limit along each axis, and some of a subclass."""
    plain = type(lattice.origin)
    make = plain.from_axial if lattice is HEX else plain
    axes = 3 if lattice is VOXEL else 2
    cells = [make(*[5, -3, 2][:axes]), make(*[LIMIT - 1, 1 - LIMIT, LIMIT - 1][:axes])]
    for axis, number in product(range(axes), INTEGERS[3:]):
        cells.append(make(*[number if each == axis else -1 for each in range(axes)]))
    # msgspec can make a hex whose parts do not sum to 0.
    cells.append(tuple.__new__(plain, [1] * len(lattice.origin)))
    scaled = property(lambda cell: 32 * cell[0])
    cells.append(type("Scaled", (plain,), {plain._fields[0]: scaled})(*cells[0]))
    subclass = type("Tile", (plain,), {})
    return [*cells, lattice.origin, subclass(*cells[0]), subclass(*cells[-3])]


def others_of(lattice):
    cells = cells_of(lattice)
    return [*cells, *map(tuple, cells), *ODD_CELLS, *MEMBERS, *NAMES, *NUMBERS]


def described(call, *arguments, **options):
    try:
        result = call(*arguments, **options)
    except (ArithmeticError, TypeError, ValueError) as error:
        return type(error), str(error)
    if isinstance(result, tuple):
        assert hash(result) == hash(tuple(result))
    return type(result), repr(result)


def assert_agree(name, cell, *arguments, **options):
    in_c = getattr(type(cell), name)
    found = described(in_c, cell, *arguments, **options)
    assert found == described(in_c.__wrapped__, cell, *arguments, **options), (cell, arguments)


def assert_operator_agrees(name, left, right):
    """Compare an operator with the method that Python would call if the class had no C slots."""
    if isinstance(left, (SquareCoord, CubeCoord, VoxelCoord)):
        expected = described(getattr(left, f"__{name}__"), right)
    else:
        expected = described(getattr(right, f"__r{name}__"), left)
    if expected[1] != "NotImplemented":
        assert described(getattr(operator, name), left, right) == expected, (left, right)


@only_compiled
@on_every_lattice
def test_the_constructor_agrees(lattice):
    coord = type(lattice.origin)
    calls = [(a, b) for a, b in product(NUMBERS, repeat=2)]
    calls += [(a, b, c) for a, b, c in product(NUMBERS, repeat=3)]
    calls += [(a, b, -a - b) for a, b in product(INTEGERS, repeat=2)]
    for parts in [*calls, (), (1,), (0, 0, 0, 0)]:
        assert described(coord, *parts) == described(coord.__new__, coord, *parts)


@only_compiled
@on_every_lattice
@pytest.mark.parametrize("name", ["add", "sub", "mul"])
def test_the_operators_agree(lattice, name):
    for cell, other in product(cells_of(lattice), others_of(lattice)):
        if name == "mul" and isinstance(other, type(lattice.origin)):
            # Python may ask either side first, and the error names the other.
            assert described(operator.mul, cell, other)[0] is TypeError
            continue
        assert_operator_agrees(name, cell, other)
        if type(other) in ([int] if name == "mul" else [tuple, Direction, PointyDirection]):
            assert_operator_agrees(name, other, cell)
        assert described(operator.neg, cell) == described(cell.__neg__)


@only_compiled
@pytest.mark.parametrize("lattice", [SQUARE, VOXEL], ids=["square", "voxel"])
@pytest.mark.parametrize("name", ["floordiv", "mod"])
def test_division_agrees(lattice, name):
    sizes = [(101, 103), (101, 103, 7), (3, 0), (3, 3, 0), (3, -2), (3, 3, -2)]
    for cell, other in product(cells_of(lattice), [*others_of(lattice), *sizes]):
        assert_operator_agrees(name, cell, other)
    for left in 5, (1, 2), HEX.origin:
        with pytest.raises(TypeError, match="unsupported operand"):
            getattr(operator, name)(left, lattice.origin)


@only_compiled
@on_every_lattice
def test_steps_agree(lattice):
    cells = cells_of(lattice)
    for cell, other in product(cells, others_of(lattice)):
        assert_agree("step", cell, other)
        assert_agree("step", cell, other, 1 - LIMIT)
    for cell, other, n in product(cells[:3], [cells[0], cells[1], "n", *MEMBERS[7:9]], NUMBERS):
        assert_agree("step", cell, other, n)
        assert_agree("step", cell, other, n=n)
        assert_agree("step", cell, other, n, directions=PointyDirection)


@only_compiled
@on_every_lattice
def test_distances_agree(lattice):
    cells = cells_of(lattice)
    for cell, other in product(cells, others_of(lattice)):
        assert_agree("distance", cell, other)
    names = [*SQUARE.metrics, "steps"]
    metrics = [*names, *map(copy_of, names), Word("euclidean"), "manhattaN", "", None, 1, []]
    for cell, other, metric in product(cells, [*cells, -cells[1]], metrics):
        assert_agree("distance", cell, other, metric=metric)


@only_compiled
@on_every_lattice
def test_neighbors_agree(lattice):
    others = others_of(lattice)
    groups = [ORTHOGONAL, FACES, Direction, PointyDirection, ["n", "n", "s"], []]
    for cell in cells_of(lattice):
        assert_agree("neighbors", cell)
        for directions in [*groups, *others]:
            assert_agree("neighbors", cell, directions=directions)


@only_compiled
@on_every_lattice
def test_adding_a_list_of_offsets_agrees(lattice):
    axes = 3 if lattice is VOXEL else 2
    offsets = [cell[:axes] for cell in cells_of(lattice)]
    for cell, given in product(cells_of(lattice), [offsets, tuple(offsets), (), [], None]):
        assert_agree("_plus_each", cell, given)


@on_every_lattice
def test_directions_that_can_be_read_only_once_may_be_of_any_size(lattice):
    offsets = cells_of(lattice)[:-5]
    assert lattice.origin.neighbors(directions=iter(offsets)) == offsets


@only_compiled
@on_every_lattice
def test_rotations_agree(lattice):
    cells = cells_of(lattice)
    angles = [*range(-390, 391, 30), 1, 60.0, -90.0, 90.5, 1e300, Fraction(180), np.int16(180)]
    angles += [float("nan"), float("inf"), LIMIT - 64, 360 * LIMIT + 180, "90", None]
    axes = [["x"], ["y"], ["z"], [Word("x")], ["w"], [0], []] if lattice is VOXEL else [[], ["z"]]
    for cell, degrees, axis in product([*cells[:3], *cells[-4:]], angles, axes):
        assert_agree("rotate", cell, degrees, *axis)
    for cell, center in product(cells, others_of(lattice)):
        assert_agree("rotate", cell, 180, *axes[0], center=center)


@only_compiled
@on_every_lattice
def test_reflections_agree(lattice):
    axes = [*SQUARE.axes, *HEX.axes, *VOXEL.axes]
    for cell, axis in product(cells_of(lattice), [*axes, *map(copy_of, axes), "", None, []]):
        assert_agree("reflect", cell, axis)
    for cell, center in product(cells_of(lattice), others_of(lattice)):
        assert_agree("reflect", cell, lattice.axes[1], center=center)


@only_compiled
@on_every_lattice
@for_all(data=st.data(), n=BOUNDARY_NUMBERS, turns=st.integers(-7, 7))
def test_any_cells_agree(lattice, data, n, turns):
    cells = boundary_cells(lattice, BOUNDARY_NUMBERS | st.integers(-LIMIT, LIMIT))
    a, b = data.draw(st.tuples(cells, cells))
    for name, other in ("add", b), ("sub", b), ("mul", n):
        assert_operator_agrees(name, a, other)
    assert_agree("step", a, b, n)
    for metric in lattice.metrics:
        assert_agree("distance", a, b, metric=metric)
    for axis in lattice.axes:
        assert_agree("reflect", a, axis, center=b)
    for turn in [[90 * turns, axis] for axis in "xyz"] if lattice is VOXEL else [[30 * turns]]:
        assert_agree("rotate", a, *turn, center=b)


@only_compiled
@on_every_lattice
@pytest.mark.parametrize("name", METHODS)
def test_calls_of_the_wrong_form_agree(lattice, name):
    home, method = lattice.origin, getattr(type(lattice.origin), name)
    keywords = ["n", "metric", "directions", "center", "other", "degrees", "direction", "typo"]
    for count, keyword in product(range(5), keywords):
        assert_agree(name, home, *[home] * count)
        assert_agree(name, home, *[home] * count, **{keyword: home})
        assert_agree(name, home, *[home] * count, **{keyword: home, "extra": 1})
    assert described(method) == described(method.__wrapped__)


@only_compiled
@on_every_lattice
def test_this_python_has_the_c_slots(lattice):
    # Only the slots make cells that the garbage collector does not track.
    way = lattice.ways[0].vector
    assert not any(map(gc.is_tracked, [type(way)(*way), way + way, way - way, 2 * way, -way]))
    assert gc.is_tracked(2**40 * way)


@on_every_lattice
def test_a_cell_in_reused_memory_has_its_own_hash(lattice):
    step = lattice.ways[0].vector
    for n in range(200):
        assert hash(n * step) == hash(tuple(n * part for part in step))


@on_every_lattice
@pytest.mark.parametrize("name", METHODS)
def test_tools_see_the_python_method(lattice, name):
    coord = type(lattice.origin)
    method, bound = getattr(coord, name), getattr(lattice.origin, name)
    assert inspect.getsource(bound).lstrip().startswith(f"def {name}(")
    assert list(inspect.signature(method).parameters)[1:] == [*inspect.signature(bound).parameters]
    assert "return" in get_type_hints(method)
    assert bound.__doc__.splitlines()[0] in pydoc.render_doc(coord)
    assert re.search(rf"{name}\(\s*self", pydoc.render_doc(method, renderer=pydoc.plaintext))
    assert weakref.ref(method)() is method
    assert pickle.loads(pickle.dumps(method)) is method
    assert repr(pickle.loads(pickle.dumps(bound))) == repr(bound)
