"""Where grids meet numpy, no integer wraps round or is rounded, and no missing cell counts."""

import math
import operator

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridgeom import Grid, HexGrid, VoxelGrid
from gridgeom.grid import _numpy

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
            assert (type(found), list(found)) == (type(grid), list(grid))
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
        (lambda: np.sqrt(HOLES), [[3, None], [math.sqrt(5), 2]]),
        (lambda: np.divmod(HOLES, 2)[1], [[1, None], [1, 0]]),
        (lambda: np.clip(HOLES, 0, 5), [[5, None], [5, 4]]),
        (lambda: np.where(HOLES > 4, 1, HOLES), [[1, None], [1, 4]]),
        (lambda: np.rot90(HOLES), [[None, 4], [9, 5]]),
        (lambda: np.cumsum(HOLES), [9, None, 14, 18]),
        (lambda: np.argwhere(HOLES), [[0, 0], [1, 0], [1, 1]]),
        (lambda: np.ma.array(HOLES), [[9, None], [5, 4]]),
        (lambda: np.abs(HOLES) + HOLES, [[18, None], [10, 8]]),
        (lambda: np.ma.array([[1, 1]], mask=[[0, 1]]) + Grid([[1, 2]]), [[2, None]]),
        (lambda: operator.iadd(np.ones((2, 2), int), HOLES), [[10, 1], [6, 5]]),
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


def test_a_warning_gives_the_functions_whole_name():
    with pytest.warns(UserWarning, match=r"^numpy\.linalg\.norm counts"):
        np.linalg.norm(HOLES, -np.inf, axis=1)


def test_what_cannot_leave_missing_cells_out_says_so():
    for call in (
        lambda: np.add.accumulate(HOLES),
        lambda: np.subtract.reduce(HOLES),
        lambda: np.matmul(HOLES, HOLES),
        lambda: np.median(HOLES, 0),
        lambda: np.percentile(HOLES, 50, 0),
        lambda: np.average(HOLES, None, np.ones((2, 2))),
        lambda: np.ptp(HOLES, None, None, True),
    ):
        with pytest.raises(TypeError, match="missing cells"):
            call()
    with pytest.warns(UserWarning, match="counts what lies under"):
        assert np.concatenate([HOLES, HOLES]).shape == (4, 2)
    with pytest.raises(TypeError):
        np.negative(HOLES.array, out=HOLES)


@pytest.mark.parametrize(
    "call",
    [
        lambda: np.diff(HOLES, prepend=0),
        lambda: np.block([[HOLES, HOLES]]),
        lambda: np.take(np.arange(10_000), HOLES),
        lambda: np.sum([HOLES, HOLES]),
        lambda: np.unique(HOLES, return_index=True),
        lambda: np.unique(HOLES, False, True),
        lambda: np.linalg.norm(HOLES, -np.inf, axis=1),
        lambda: np.isin([[9, 9], [9, 9]], HOLES),
        lambda: np.nan_to_num(HOLES, copy=False),
        lambda: np.ma.median(HOLES),
        lambda: np.ma.filled(HOLES, 0),
    ],
)
def test_a_form_that_is_not_known_to_be_right_warns_at_the_callers_line(call):
    with pytest.warns(UserWarning, match=r"missing cells; pass grid\.array") as caught:
        call()
    assert caught[0].filename == __file__


@pytest.mark.parametrize("function", sorted(_numpy._KEEP_MASKS, key=str))
def test_functions_that_are_trusted_with_a_mask_keep_it(function):
    extra = {np.repeat: [2], np.reshape: [4], np.roll: [1], np.swapaxes: [0, 1], np.tile: [2]}
    found = function(HOLES, *(extra | {np.take: [[0, 1]]}).get(function, []))
    assert abs(found).max() < 200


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
