"""A grid's fast paths give what the general ones give."""

import operator
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid
from gridgeom._arrays.values import fitted
from gridgeom.grid import _arithmetic, _counting, _stepping, _tracing
from tests.support import (
    BOUNDARY_NUMBERS,
    boundary_cells,
    grids_of,
    lattice_of,
    on_every_grid_kind,
    outcome,
    random_grid,
)


def test_a_grid_that_was_never_initialized_raises():
    grid = Grid.__new__(Grid)
    for call in (grid.get, grid.neighbors, grid.__getitem__, grid.__contains__, grid.normalize):
        with pytest.raises(AttributeError):
            call((0, 0))


@on_every_grid_kind
@given(data=st.data())
def test_cells_are_found_where_the_frame_puts_them(kind, data):
    grid = data.draw(grids_of(kind, st.integers(0, 99)))
    grid = grid._rebuilt(origin=data.draw(boundary_cells(lattice_of(grid))))
    cell = grid.origin + data.draw(boundary_cells(lattice_of(grid)))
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
    step = letters._step(data.draw(boundary_cells(lattice_of(letters)).filter(any)))
    live = letters.isin("#")
    for grid, until in [(letters, None), (letters, "#b"), (live, True), (live * 3, {3, 2**70})]:
        short = _stepping.short_ray(grid, start, step, until)
        assert short == _tracing.trace(grid, start, step, until).tolist()
    steps = live._frame.distinct([*live._frame.offsets(None), tuple(5 * k for k in step)])
    arguments = live, live.array, steps
    assert np.array_equal(_counting._cell_by_cell(*arguments), _counting._by_slices(*arguments))


@given(
    cell=BOUNDARY_NUMBERS.filter(lambda n: abs(n) < 2**63) | st.booleans() | st.just(0.5),
    n=BOUNDARY_NUMBERS | st.just(0.5),
)
def test_plain_arithmetic_agrees_with_the_general_kind(cell, n):
    grid = Grid([[cell]])
    for name in ["add", "sub", "mul", "truediv", "floordiv", "mod", "and_", "xor", "lt"]:
        for sides in ((grid, n), (n, grid), (grid, grid)):
            function = getattr(operator, name)
            with np.errstate(all="ignore"), suppress(TypeError):
                plain = _arithmetic.combine_plain(function, grid, *sides)
                if plain is not None:
                    general = outcome(_arithmetic.combine, function, grid, *sides)
                    assert repr((plain, None)) == general


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        (7, "add sub mul truediv floordiv mod lt"),
        (0.5, "add sub mul truediv lt"),
        (True, "and_ xor"),
    ],
)
def test_small_numbers_and_flags_take_the_plain_arithmetic(cell, names):
    grid = Grid([[cell]])
    for function in map(vars(operator).get, names.split()):
        other = grid if cell is True else 2
        expected = function(cell, True if cell is True else 2)
        assert _arithmetic.combine_plain(function, grid, grid, other).tolist() == [[expected]]


@on_every_grid_kind
def test_the_locator_agrees_with_the_frame(kind):
    random = np.random.default_rng(0)
    for _ in range(10):
        grid = random_grid(kind, random, [0])
        cells = grid.origin.disk(4)
        assert [grid._locator.index(cell) for cell in cells] == list(
            map(grid._checked_index, cells)
        )
