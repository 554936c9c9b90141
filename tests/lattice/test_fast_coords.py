"""The compiled paths for one cell at a time give what the general ones give, and leak nothing."""

import copy
import gc
import inspect
import operator
import pickle
import sys
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridgeom
from gridgeom import Grid, paths
from gridgeom._arrays.values import fitted
from gridgeom._lattice import coords
from gridgeom.grid import _arithmetic, _counting, _stepping, _tracing
from gridgeom.square import ORTHOGONAL, Direction, SquareCoord
from tests.support import HEX, VOXEL, grids_of, lattice_of, on_every_grid_kind, on_every_lattice

# Small numbers, and those on either side of each point where some representation ends.
EDGES = [0, 256, 4096, 2**29, 2**30, 2**31, 2**32, 2**48, 2**62, 2**63, 2**64, 10**30]
NUMBERS = st.integers(-3, 3) | st.builds(
    lambda edge, sign, extra: sign * edge + extra,
    st.sampled_from(EDGES),
    st.sampled_from([1, -1]),
    st.integers(-2, 2),
)


def cells(lattice, numbers=NUMBERS):
    make = lattice.origin.from_axial if lattice is HEX else type(lattice.origin)
    return st.builds(make, *[numbers] * (3 if lattice is VOXEL else 2))


def outcome(function, *arguments, **options):
    """A call's result with its exact types, or the kind of its error."""
    try:
        return repr(function(*arguments, **options))
    except (ArithmeticError, IndexError, TypeError, ValueError) as error:
        return type(error)


def agree(cell, name, *arguments, **options):
    method = getattr(type(cell), name)
    general = outcome(inspect.unwrap(method), cell, *arguments, **options)
    assert outcome(method, cell, *arguments, **options) == general


@on_every_lattice
@given(data=st.data(), n=NUMBERS)
def test_operators_are_exact(lattice, data, n):
    a, b = data.draw(st.tuples(cells(lattice), cells(lattice)))
    for found, expected in [
        (a + b, map(operator.add, a, b)),
        (a + tuple(b), map(operator.add, a, b)),
        (tuple(a) + b, map(operator.add, a, b)),
        (a - b, map(operator.sub, a, b)),
        (tuple(a) - b, map(operator.sub, a, b)),
        (a * n, (n * part for part in a)),
        (n * a, (n * part for part in a)),
        (a.step(b, n), (i + n * j for i, j in zip(a, b, strict=True))),
        (type(a)(*a), a),
        (type(a)(**a._asdict()), a),
    ]:
        plain = tuple(expected)
        assert (type(found), found, hash(found)) == (type(a), plain, hash(plain))
        assert set(map(type, found)) == {int}


@on_every_lattice
@given(data=st.data(), n=NUMBERS, degrees=st.sampled_from([-360, -90, -60, 0, 45, 180, 450, 90.0]))
def test_methods_agree_with_the_general_ones(lattice, data, n, degrees):
    a, b = data.draw(st.tuples(cells(lattice), cells(lattice)))
    near = a + data.draw(cells(lattice, st.integers(-9, 9)))
    wrong = [
        (1,),
        (1, 1, 1),
        (1.0, 0),
        (True, False),
        list(b),
        HEX.origin,
        VOXEL.origin,
        "ne",
        "up",
    ]
    other = data.draw(st.sampled_from([b, tuple(b), Direction.N, HEX.ways[0], *wrong]))
    for each in (b, other):
        agree(a, "step", each, n)
        agree(a, "neighbors", directions=[each])
        agree(a, "rotate", degrees, *["y"] * (lattice is VOXEL), center=each)
        for metric in ("steps", "chebyshev", "manhattan", "euclidean"):
            agree(a, "distance", each, metric=metric)
    agree(a, "neighbors")
    agree(a, "line_to", near)
    for way in lattice.ways if lattice is not VOXEL else ():
        agree(way, "turn", degrees)
        agree(a, "step", way.name, n)
        assert (a + way, a - way) == (a + tuple(way.value), a - tuple(way.value))


@on_every_lattice
@given(data=st.data())
def test_the_fast_paths_run_as_python_too(lattice, data):
    """Uncompiled they are not put in place, so this calls them directly."""
    a, b = data.draw(st.tuples(*[cells(lattice, st.integers(-9, 9))] * 2))
    for wrap, name, arguments in [
        (coords.fast_step, "step", (b, 3)),
        (coords.fast_distance, "distance", (b,)),
        (coords.fast_neighbors, "neighbors", ()),
        (coords.fast_line_to, "line_to", (b,)),
        (coords.fast_rotate, "rotate", (180, "x") if lattice is VOXEL else (180,)),
    ]:
        general = inspect.unwrap(getattr(type(a), name))
        with pytest.MonkeyPatch.context() as patch:
            if not gridgeom.is_compiled():
                patch.setattr(coords, "_in_place_of", lambda general, fast: fast)
            assert wrap(general)(a, *arguments) == general(a, *arguments)


@pytest.mark.skipif(gridgeom.is_compiled(), reason="compiled, the operators themselves call these")
@on_every_lattice
@given(data=st.data(), n=NUMBERS)
def test_the_fast_operators_run_as_python_too(lattice, data, n):
    a, b = data.draw(st.tuples(cells(lattice), cells(lattice)))
    way = b if lattice is VOXEL else lattice.ways[1]
    for left, right in [(a, b), (a, way), (tuple(a), b)]:
        assert (coords._add(left, right), coords._subtract(left, right)) == (
            left + right,
            left - right,
        )
    assert coords._multiply(n, a) == coords._multiply(a, n) == n * a
    assert coords._construct(type(a), a[0], a[1], a[-1], len(a)) in (a, None)
    assert coords._turned(way, 180) == getattr(way, "opposite", None)


@on_every_lattice
def test_coordinates_are_still_named_tuples(lattice):
    cell = lattice.origin + lattice.ways[0].vector
    assert cell._replace() == cell._make(cell) == tuple.__new__(type(cell), cell) == copy.copy(cell)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert repr(pickle.loads(pickle.dumps(cell, protocol))) == repr(cell)
    assert "Examples" in cell.step.__doc__
    assert list(inspect.signature(cell.line_to).parameters) == ["other", "supercover"]


class Doubling(SquareCoord):
    def __add__(self, other):
        return super().__add__(other) * 2

    def step(self, direction):
        return super().step(direction, 2)


class Shouting(Grid):
    def __getitem__(self, cell):
        return super().__getitem__(cell).upper()


def test_subclasses_can_override():
    odd, plain = Doubling(1, 0), SquareCoord(0, 1)
    odd.note = "a subclass may have attributes"
    assert (odd + plain, plain + odd, plain - odd, odd.step("e")) == (
        (2, 2),
        (1, 1),
        (-1, 1),
        (3, 0),
    )
    assert Shouting([["a", "b"]]).copy()[odd] == "B"


def test_a_grid_that_was_never_initialized_raises():
    grid = Grid.__new__(Grid)
    for call in (grid.get, grid.neighbors, grid.__getitem__, grid.__contains__, grid.normalize):
        with pytest.raises(AttributeError):
            call((0, 0))


@on_every_grid_kind
@given(data=st.data())
def test_cells_are_found_where_the_frame_puts_them(kind, data):
    grid = data.draw(grids_of(kind, st.integers(0, 99)))
    grid = grid._rebuilt(origin=data.draw(cells(lattice_of(grid))))
    cell = grid.origin + data.draw(cells(lattice_of(grid)))
    index = grid._checked_index(cell)
    expected = None if index < 0 else grid.array.item(index)
    for form in (cell, tuple(cell), list(cell)):
        assert (form in grid, grid.get(form)) == (index >= 0, expected)
        assert outcome(grid.__getitem__, form) == (IndexError if index < 0 else repr(expected))
        assert grid.get([form]).tolist() == [expected]


DTYPES = ["?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "U1", "U2", "O"]
VALUES = [True, False, 0, 1, 2, -1, 0.1, 2.0, 1e300, np.inf, np.nan, None, (1, 2), np.int8(3)]
VALUES += [
    sign * 2**bits + k
    for bits in (7, 8, 15, 16, 24, 31, 32, 53, 63)
    for sign in (1, -1)
    for k in (-1, 0, 1)
]
VALUES += ["", "\0", "a", "é", "e\u0301", "\u212b", "ab", "\U0001f600"]


@pytest.mark.parametrize("dtype", [*DTYPES, ">i4", ">f8", ">U1"])
@pytest.mark.parametrize("order", "CF")
def test_items_are_written_and_read_as_numpy_does(dtype, order):
    grid, expected = (
        Grid(np.zeros((2, 3), dtype, order)[:: -1 if order == "F" else 1]),
        np.zeros((2, 3), dtype),
    )

    def general(value):
        expected[1, 2] = fitted(value, expected.dtype)

    for value in VALUES:
        assert outcome(grid.__setitem__, (2, 1), value) == outcome(general, value), value
        assert repr(grid[2, 1]) == repr(expected.item(1, 2))
        assert repr(grid.array.tolist()) == repr(expected.tolist())
    grid.array.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        grid[0, 0] = "a" if "U" in dtype else True


@on_every_grid_kind
@given(data=st.data())
def test_short_rays_and_small_counts_agree_with_the_general_ones(kind, data):
    letters = data.draw(grids_of(kind, st.sampled_from("ab#")))
    start = letters._flat(data.draw(st.sampled_from(list(letters))))
    step = letters._step(data.draw(cells(lattice_of(letters)).filter(any)))
    live = letters.isin("#")
    for grid, until in [(letters, None), (letters, "#b"), (live, True), (live * 3, {3, 2**70})]:
        short = _stepping.short_ray(grid, start, step, until)
        assert short == _tracing.trace(grid, start, step, until).tolist()
    steps = live._frame.distinct([*live._frame.offsets(None), tuple(5 * k for k in step)])
    arguments = live, live.array, steps
    assert np.array_equal(_counting._cell_by_cell(*arguments), _counting._by_slices(*arguments))


@given(
    cell=NUMBERS.filter(lambda n: abs(n) < 2**63) | st.booleans() | st.just(0.5),
    n=NUMBERS | st.just(0.5),
)
def test_plain_arithmetic_agrees_with_the_general_kind(cell, n):
    grid = Grid([[cell]])
    for name in ["add", "sub", "mul", "truediv", "floordiv", "mod", "and_", "xor", "lt"]:
        for sides in ((grid, n), (n, grid), (grid, grid)):
            function = getattr(operator, name)
            with np.errstate(all="ignore"), suppress(TypeError):
                plain = _arithmetic.combine_plain(function, grid, *sides)
                if plain is not None:
                    assert repr(plain) == outcome(_arithmetic.combine, function, grid, *sides)


def test_no_reference_and_no_memory_is_leaked():
    big, value, far = 10**6, object(), SquareCoord(10**30, 0)
    cell, things, numbers = SquareCoord(big, -big), Grid([[value, None]]), Grid([[big, 1]])
    watched = big, value, cell, SquareCoord, Doubling, Direction.N, things.array, numbers

    def work():
        for _ in range(300):
            made = SquareCoord(big, y=big) + SquareCoord(big, big) + far - Direction.N - cell
            made = [3 * cell, cell.step("n"), cell.rotate(90), Doubling(big, 1) + cell, made]
            made += cell.line_to(cell + Direction.N.turn(45)) + cell.neighbors(
                directions=ORTHOGONAL
            )
            things[1, 0] = things[0, 0]
            things[1, 0] = things.get(cell)
            made += numbers.neighbors((0, 0)), numbers + 1, numbers.ray_coords((0, 0), "e", until=1)
            paths.explore_states([(cell, Direction.N)], lambda state: [(state, 1)])
            with suppress(TypeError):
                SquareCoord(big, value)

    work()
    gc.collect()
    before = list(map(sys.getrefcount, watched))
    tracemalloc.start()
    work()
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert list(map(sys.getrefcount, watched)) == before
    # One object leaked in each round would be at least 28 bytes a round.
    assert kept < 300 * 20
