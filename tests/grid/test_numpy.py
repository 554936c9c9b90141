"""Where grids meet numpy, no integer wraps round or is rounded, and no missing cell counts."""

import math
import operator
from collections import deque
from functools import partial
from operator import attrgetter

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from matplotlib.figure import Figure
from scipy import ndimage, stats

from gridgeom import Grid, HexGrid, VoxelGrid, filters, square
from tests.support import optional, required

pd = optional("pandas")
HOLES = Grid([[9, -9999], [5, 4]], mask=[[True, False], [True, True]])
ARITHMETIC = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and_", "or_", "xor"]
OPERATORS = [getattr(operator, name) for name in [*ARITHMETIC, "lt", "le", "gt", "ge"]]
KINDS = [
    lambda rows, **options: Grid(rows, **options),
    lambda rows, **options: HexGrid(rows, "odd-r", **options),
    lambda rows, mask: VoxelGrid(rows[None], mask=mask[None]),
]


@st.composite
def integers(draw):
    dtype = np.dtype(draw(st.sampled_from(["u1", "i1", "i4", "i8", "u8"])))
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    numbers = st.integers(max(low, -5), 5) | st.sampled_from([low, high, high // 2 + 1])
    return np.array([draw(st.lists(numbers, min_size=3, max_size=3))], dtype)


def exactly(function, a, b):
    """What Python's ints give, or the error that stands for it in int64."""
    if function is operator.pow and (b < 0 or (abs(a) > 1 and b > 64)):
        return ValueError if b < 0 else OverflowError
    if function in (operator.floordiv, operator.mod) and not b:
        return ZeroDivisionError
    result = function(a, b)
    return result if isinstance(result, float) or -(2**63) <= result < 2**63 else OverflowError


@pytest.mark.parametrize("function", OPERATORS)
@settings(max_examples=settings.default.max_examples // 2)
@given(one=integers(), two=integers(), make=st.sampled_from(KINDS), has_hole=st.booleans())
def test_every_operand_on_both_sides_of_every_operator(function, one, two, make, has_hole):
    mask = np.array([[True, not has_hole, True]])
    if function is operator.truediv:
        one, two = one | 1, two | 1
    grid, scalar = make(one, mask=mask), two[0, 0]
    for other in (int(scalar), scalar, make(two, mask=mask)):
        values = list(other.values()) if np.ndim(other) else [int(scalar)] * len(grid)
        for order in (1, -1):
            pairs = zip(grid.values(), values, strict=True)
            expected = [exactly(function, *pair[::order]) for pair in pairs]
            if errors := tuple(each for each in expected if isinstance(each, type)):
                with pytest.raises(errors):
                    function(*(grid, other)[::order])
                continue
            found = function(*(grid, other)[::order])
            assert (type(found), list(found.keys())) == (type(grid), list(grid.keys()))
            is_float = function is operator.truediv
            assert list(found.values()) == (pytest.approx(expected) if is_float else expected)
    # With an array the result is numpy's, less the missing cells.
    small, array = make(one.astype(np.int8) & 3 | 1, mask=mask), np.full(grid.array.shape, 3)
    for order in (1, -1):
        found = function(*(small, array)[::order])
        assert isinstance(found, np.ndarray)
        expected = function(*(small.array, array)[::order])[small.mask]
        assert np.ma.compressed(found).tolist() == expected.tolist()


def test_a_numpy_scalar_on_the_left():
    grid = Grid(np.uint8([[200, 100]]))
    assert np.min(grid) - grid == Grid([[-100, 0]])
    assert np.float32(0.5) * grid == Grid([[100.0, 50.0]])
    assert np.True_ & (np.mean(grid) < grid) == Grid([[True, False]])
    with pytest.raises(OverflowError):
        np.int64(4) * Grid([[2**62]])


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: np.sum(np.abs(HOLES)), 18),
        (lambda: np.min(a=HOLES), 4),
        (lambda: np.percentile(q=0, a=HOLES), 4),
        (lambda: np.add.reduce(HOLES, axis=None), 18),
        (lambda: np.add.reduce(HOLES), [14, 4]),
        (lambda: np.minimum.reduce(HOLES, axis=1), [9, 4]),
        (lambda: np.linalg.norm(HOLES), math.sqrt(122)),
        (lambda: np.argmin(HOLES, axis=0), [1, 1]),
        (lambda: np.nanargmax(HOLES, axis=1, keepdims=True), [[0], [0]]),
        (lambda: np.average(HOLES, axis=0, weights=[1, 3]), [6, 4]),
        (lambda: np.sum(HOLES, axis=0, where=HOLES > 99), [None, None]),
        (lambda: np.linalg.norm(HOLES, 1, axis=np.int64(0)), [14, 4]),
        (
            lambda: np.power(HOLES, Grid([[9, -1], [1, 2]], mask=[[False, True], [True, True]])),
            [[None, None], [5, 16]],
        ),
        (lambda: np.median(HOLES, 0), [7, 4]),
        (lambda: np.average(HOLES, None, np.ones((2, 2))), 6),
        (lambda: np.linalg.norm(HOLES, -np.inf, axis=1), [9, 4]),
        (lambda: np.subtract.reduce(HOLES), [4, 4]),
        (lambda: np.sqrt(HOLES), [[3, None], [math.sqrt(5), 2]]),
        (lambda: np.divmod(HOLES, 2)[1], [[1, None], [1, 0]]),
        (lambda: np.clip(HOLES, 0, 5), [[5, None], [5, 4]]),
        (lambda: np.where(HOLES > 4, 1, HOLES), [[1, None], [1, 4]]),
        (lambda: np.argwhere(HOLES), [[0, 0], [1, 0], [1, 1]]),
        (lambda: np.ma.array(HOLES), [[9, None], [5, 4]]),
        (lambda: np.abs(HOLES) + HOLES, [[18, None], [10, 8]]),
        (lambda: np.ma.array([[1, 1]], mask=[[0, 1]]) + Grid([[1, 2]]), [[2, None]]),
        (lambda: np.add(1, 1, out=np.zeros((2, 2), int), where=HOLES < 5), [[0, 0], [0, 2]]),
        (lambda: np.zeros_like(HOLES), [[0, 0], [0, 0]]),
        (lambda: np.median(HOLES, None), 5),
        (lambda: np.percentile(HOLES, 50, None, keepdims=False), 5),
        (lambda: np.sum(HOLES, None, where=True), 18),
        (lambda: np.count_nonzero(HOLES, 0), [2, 1]),
        (lambda: np.linalg.norm(HOLES, np.inf, axis=1), [9, 5]),
        (lambda: np.ma.median(np.ma.array(HOLES)), 5),
    ],
)
def test_missing_cells_do_not_come_back(call, expected):
    assert call().tolist() == expected


WITH_NAN = np.array([[9, np.nan], [5, 4]])


@pytest.mark.parametrize(
    "call",
    [
        np.array,
        np.asarray,
        np.gradient,
        np.rot90,
        np.cumsum,
        lambda a: np.stack([a, a]),
        lambda a: np.stack(deque([a, a])),
        lambda a: np.block([[a, a]]),
        lambda a: np.sum([a, a]),
        lambda a: np.diff(a, prepend=0),
        lambda a: np.vdot(a, a),
        lambda a: operator.iadd(np.ones((2, 2)), a),
        lambda a: np.nanmean(a, axis=1),
        np.isnan,
        np.isfinite,
        lambda a: np.full_like(np.zeros((2, 2)), a),
        lambda a: np.asarray(np.sqrt(a)),
        lambda a: np.ma.filled(a, np.nan),
        lambda a: pd.DataFrame(a).to_numpy(),
        lambda a: ndimage.mean(a),
        lambda a: stats.zscore(a),
        lambda a: Figure().subplots().imshow(a).get_array().filled(np.nan),
    ],
)
def test_other_calls_see_nan(call):
    np.testing.assert_array_equal(call(HOLES), call(WITH_NAN), strict=True)


@pytest.mark.parametrize(
    "call",
    [
        lambda: np.add.accumulate(HOLES),
        lambda: operator.iadd(np.ones((2, 2), int), HOLES),
        lambda: np.matmul(HOLES, HOLES),
        lambda: np.argsort(HOLES),
        lambda: np.array_equal(HOLES, HOLES),
        lambda: np.unique(HOLES, return_index=True),
        lambda: np.unique(HOLES, False, True),
        lambda: np.isin([[9, 9], [9, 9]], HOLES),
        lambda: np.asarray(HOLES, dtype=int),
        lambda: np.asarray(HOLES, copy=False),
        lambda: np.asarray(HOLES > 4),
        lambda: np.flip(HOLES.map(str)),
        lambda: np.asarray(HOLES + 2**53),
    ],
)
def test_what_would_not_show_nan_is_refused(call):
    with pytest.raises((TypeError, ValueError, OverflowError), match=r"to_numpy\(fill="):
        call()


def test_missing_cells_index_nothing_and_take_no_writes():
    with pytest.raises(IndexError):
        np.arange(10_000)[HOLES]
    with pytest.raises(ValueError, match="read-only"):
        np.copyto(HOLES, 0)
    with pytest.raises(TypeError):
        np.negative(HOLES.array, out=HOLES)


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        (np.float32([1, 7]), {}, np.float32([1, np.nan])),
        (np.int64([2**60, 2**60 + 1]), {}, np.array([2.0**60, np.nan])),
        (np.uint8([200, 7]), {"fill": 0}, np.uint8([200, 0])),
        (np.uint8([200, 7]), {"fill": -1}, np.int64([200, -1])),
        (np.int64([2**60 + 1, 7]), {"fill": -1.0}, np.int64([2**60 + 1, -1])),
        (np.array([True, True]), {"fill": False}, np.array([True, False])),
        (np.array(["a", "b"]), {"fill": "sea"}, np.array(["a", "sea"])),
        (np.array(["a", "b"]), {"fill": None}, np.array(["a", None])),
        (np.array([1, 2], "M8[D]"), {}, np.array([1, "NaT"], "M8[D]")),
    ],
)
def test_to_numpy(values, options, expected):
    found = Grid(values[None], mask=[[True, False]]).to_numpy(**options)
    np.testing.assert_array_equal(found, expected[None], strict=True)
    assert np.shares_memory(Grid(values[None]).to_numpy(**options), values)


def test_a_grid_has_no_shape_and_a_histogram_counts_its_values():
    with pytest.raises(AttributeError, match=r"to_numpy\(\)"):
        HOLES.shape  # noqa: B018
    edges = Figure().subplots().hist(Grid([[100, 200], [300, 400]]))[1]
    assert (edges[0], edges[-1]) == (100, 400)


@pytest.mark.parametrize("library", ["pint", "astropy.units"])
def test_quantities_keep_their_units(library):
    module = required(library)
    units, ones = module.UnitRegistry() if library == "pint" else module, np.ones((2, 2))
    for grid in (Grid(WITH_NAN), HOLES):
        chosen = np.where(grid > 5, ones * units.km, ones * units.m)
        found = [chosen, np.multiply(grid, ones * units.km)]
        expected = [[[1000, np.nan if grid is HOLES else 1], [1, 1]], 1000 * WITH_NAN]
        for each, meters in zip(found, expected, strict=True):
            np.testing.assert_allclose(
                attrgetter("magnitude" if library == "pint" else "value")(each.to(units.m)), meters
            )


def test_a_grid_takes_the_mask_of_what_it_is_made_from():
    masked = np.ma.masked_equal(HOLES.array, -9999)
    table = pd.DataFrame([[9, None], [5, 4]], dtype="Int64")
    for values in (masked, list(masked), table, HOLES):
        assert Grid(values) == Grid.full(2, 2, 0).with_array(values) == HOLES
        assert list(Grid(values, mask=[[False, True], [True, True]]).values()) == [5, 4]
    assert list(Grid(HOLES.array, mask=HOLES < 9).values()) == [5, 4]
    assert len(HexGrid(masked, "odd-r")) == len(VoxelGrid(masked[None])) == 3


def test_sums_and_shifts_over_missing_numbers_need_a_fill():
    for call in (partial(HOLES.shift, "w"), partial(filters.weighted_sum, HOLES, {"e": 1})):
        with pytest.raises(TypeError, match=r"fill=0.*fill=np\.nan"):
            call()
        assert list(call(fill=0).values()) == [0, 4, 0]
        np.testing.assert_equal(list(call(fill=np.nan).values()), [np.nan, 4, np.nan])
    assert list((HOLES > 0).shift("w").values()) == [False, True, False]


def test_a_bin_with_no_point_has_a_count_and_a_sum_of_zero():
    points, layout = [(0, 0)] * 7 + [(9, 9)], square.Layout()
    assert filters.focal(layout.bin_grid(points), "mean")[0, 0] == 7 / 4
    assert layout.bin_grid(points, range(8), statistic="sum")[1, 1] == 0
    assert len(layout.bin_grid(points, range(8), statistic="mean")) == 2


def test_a_whole_grid_still_gives_plain_arrays():
    grid = Grid([[1, -2]])
    for found in (np.abs(grid), np.add(1, grid), np.clip(grid, 0, 1), np.any(grid, axis=0)):
        assert type(found) is np.ndarray


def test_a_masked_result_goes_back_into_a_grid():
    result = np.abs(HOLES)
    assert HOLES.with_array(result) == Grid(result, mask=HOLES.mask) == abs(HOLES)
    assert Grid(HOLES.array, mask=np.isfinite(HOLES)) == HOLES


def test_large_integers_are_never_rounded():
    odd, grid = 2**53 + 1, Grid([[2**53 + 1]])
    assert grid.get([(0, 0), (5, 5)], math.inf).tolist() == [odd, math.inf]
    assert Grid(np.float32([[1]])).get([(0, 0), (5, 5)], odd).tolist() == [1, odd]
    assert (grid > 2.0**53).all()
    assert (Grid(np.float32([[2**24]])) < 2**24 + 1).all()
    assert grid != Grid([[2.0**53]])
    for types in (["Int64", "UInt64"], ["int64", "uint64"], ["int64", "float64"]):
        frame = pd.DataFrame({"a": [odd], "b": [1]}).astype(dict(zip("ab", types, strict=True)))
        assert Grid(frame).array.tolist() == [[odd, 1]]
