"""Nothing is invented for a missing cell.

One numpy call on a grid with holes gives what it gives on the cells that exist, or NaN, or else
an error.
"""

import math
import operator
import warnings
from functools import partial
from io import StringIO
from itertools import product

import numpy as np
import pytest

from gridgeom import Grid, VoxelGrid, square
from gridgeom.grid import _numpy
from tests.grid.test_every_numpy_function import FUNCTIONS, forms, name_of
from tests.support import on_every_grid_kind, optional, random_grid

pd = optional("pandas")
DEM = Grid(np.ma.masked_equal([[900, -9999, 5], [5, 5, -9999]], -9999))
FLOATS = DEM / 1


def grids_with_holes(kind, count=6, choices=(0, 1, 2, 5, 9)):
    """Integers and floats, with a wild value under each hole, and often with an empty line."""
    random = np.random.default_rng(0)
    while count:
        whole = random_grid(kind, random, choices, most=5)
        exists = random.random(whole.array.shape) < random.choice([0.4, 0.8])
        exists &= whole.mask
        if exists.any() and not exists.all():
            count -= 1
            grid = whole.with_array(np.ma.array(whole.array * [1, 1.0][count % 2], mask=~exists))
            grid.array[~exists] = -9999
            yield grid


def with_other_holes(grid, random, choices):
    array = random.choice(choices, grid.array.shape)
    mask = random.random(array.shape) < 0.7
    options = {"scheme": grid.scheme} if hasattr(grid, "scheme") else {}
    return type(grid)(array, origin=grid.origin, wrap=grid.wrap, mask=mask, **options)


def lines_of(grid, axis):
    """For each line along an axis: its place in the result, and the places of its cells."""
    lines = {}
    axes = range(grid.array.ndim) if axis is None else np.atleast_1d(axis) % grid.array.ndim
    for place in np.ndindex(grid.array.shape):
        line = lines.setdefault(tuple(each for k, each in enumerate(place) if k not in axes), [])
        line += [place] * bool(grid.mask[place])
    return lines


REDUCTIONS = [np.sum, np.prod, np.mean, np.std, np.var, np.min, np.max, np.ptp, np.any, np.all]
REDUCTIONS += [np.median, np.nanmedian, np.nansum, np.nanstd, np.nanmax, np.linalg.vector_norm]
REDUCTIONS += [np.add.reduce, np.maximum.reduce, np.logical_and.reduce, np.average]
REDUCTIONS += [partial(np.sum, initial=10), partial(np.max, initial=3), partial(np.std, ddof=0.5)]
REDUCTIONS += [partial(np.percentile, q=30, method="lower"), partial(np.quantile, q=[0.1, 0.9])]


@on_every_grid_kind
@pytest.mark.parametrize("reduction", REDUCTIONS)
def test_a_reduction_gives_what_it_gives_on_the_cells_that_exist(kind, reduction):
    for grid, axis in product(grids_with_holes(kind, 3), [None, 0, -1, (0, 1)]):
        found = reduction(grid, axis=axis)
        for place, line in lines_of(grid, axis).items():
            result = np.ma.array(found)[..., *place]
            if line:
                expected = reduction(np.array([grid.array[each] for each in line]))
                assert np.ma.filled(result * 1.0, math.nan) == pytest.approx(expected * 1.0)
            else:
                assert np.ma.getmaskarray(result).all()
        kept = reduction(grid, axis=axis, keepdims=True)
        assert kept.shape == reduction(grid.array % 7, axis=axis, keepdims=True).shape
        assert np.ma.ravel(kept).tolist() == pytest.approx(np.ma.ravel(found).tolist())


@on_every_grid_kind
@pytest.mark.parametrize("axis", [None, 0, -1])
def test_weights_and_where_go_with_their_cells(kind, axis):
    random = np.random.default_rng(0)
    for grid in grids_with_holes(kind):
        weights = with_other_holes(grid, random, [1, 2, 7])
        if not (grid.mask & weights.mask & (weights.array > 1)).any():
            continue
        averages = np.ma.array(np.average(grid, axis=axis, weights=weights))
        sums = np.ma.array(np.sum(grid, axis=axis, where=weights > 1))
        for place, line in lines_of(grid, axis).items():
            pairs = [(grid.array[each], weights.array[each]) for each in line if weights.mask[each]]
            if pairs:
                total = sum(value * weight for value, weight in pairs)
                assert averages[place] == pytest.approx(total / sum(weight for _, weight in pairs))
            else:
                assert averages[place] is np.ma.masked
            assert sums.filled(0)[place] == sum(value for value, weight in pairs if weight > 1)


@on_every_grid_kind
@pytest.mark.parametrize(
    "call",
    [
        np.sqrt,
        np.round,
        np.signbit,
        lambda a: np.greater(a, -1),
        lambda a: np.equal(a, a),
        lambda a: np.divmod(a, 4)[1],
        lambda a: np.clip(a, 1, 3),
        lambda a: np.isin(a, [0, 1, 2]),
        lambda a: np.isclose(a, a),
        lambda a: np.digitize(a, [-1, 3]),
        lambda a: np.astype(a, np.int8),
    ],
)
def test_a_masked_result_hides_no_real_value(kind, call):
    for grid in grids_with_holes(kind):
        found = call(grid)
        assert found.compressed().tolist() == call(grid.array[grid.mask]).tolist()
        hidden = found.data[~grid.mask]
        assert np.isnan(hidden).all() if found.dtype.kind == "f" else not hidden.any()


@on_every_grid_kind
def test_where_masks_a_cell_only_if_its_condition_or_its_choice_is_missing(kind):
    random = np.random.default_rng(0)
    for one in grids_with_holes(kind):
        flags, other = (with_other_holes(one, random, each) for each in ([True, False], [3, 4]))
        for condition in flags, np.ma.array(flags.array, mask=~flags.mask):
            expected = np.full(one.array.shape, None)
            for cell, flag in flags.items():
                expected[flags.ij(cell)] = (one if flag else other).get(cell)
            assert np.where(condition, one, other).tolist() == expected.tolist()


EXISTS = np.array([[True, True], [False, True]])
HOLED = Grid([[1.0, 2.0], [0.0, 3.0]], mask=EXISTS)
FILLED = [Grid([[1.0, 2.0], [each, 3.0]]) for each in (0.0, 0.25, 11.0)]
# These have a rule of their own for NaN, which is what the caller asked for.
OWN_RULE = "nan", "sort", "partition", "unique", "union1d", "setdiff1d", "setxor1d", "intersect1d"
# These make text or a description of the array, in which the NaN shows.
NOT_NUMBERS = "array2string", "array_repr", "array_str"
# The first gives a sign beside its NaN. numpy does not ask a grid about the others' arguments.
NOT_OURS = "slogdet", "matrix_rank", "polyvalnd"


def numbers_from(call, grid):
    """The numbers in a call's result, with NaN for a masked one; or None after an error."""
    with warnings.catch_warnings(action="ignore"):
        try:
            result, _ = call(grid.copy())
            parts = result if isinstance(result, (list, tuple)) else [result]
            arrays = [np.ma.array(each, dtype=complex).filled(math.nan).ravel() for each in parts]
            return np.concatenate(arrays)
        except Exception:
            return None


def invents(call):
    """Whether a number in the result would have been another, had the hole held some value."""
    found = numbers_from(call, HOLED)
    if found is None:
        return False
    others = [numbers_from(call, each) for each in FILLED]
    others = [each for each in others if each is not None and each.shape == found.shape]
    is_number = ~np.isnan(found)
    return any(not np.allclose(found[is_number], each[is_number]) for each in others)


def inventing(functions):
    return {
        name_of(function)
        for function in functions
        for call in forms(function, most_others=1)
        if call.func.__name__ == "by_place" and invents(call)
    }


@pytest.mark.parametrize("share", range(2))
def test_any_other_function_gives_only_numbers_that_no_missing_value_could_change(share):
    leave_out = _numpy._REDUCTIONS | _numpy._IGNORE_ZEROS | {np.where}
    functions = [
        each
        for each in FUNCTIONS[share::2]
        if each not in leave_out and not each.__name__.startswith(OWN_RULE + NOT_NUMBERS + NOT_OURS)
    ]
    assert len(functions) > 90
    assert not inventing(functions)


def test_the_check_finds_an_invented_zero(monkeypatch):
    monkeypatch.setattr(_numpy, "_with_nan", _numpy._with_zeros)
    assert inventing([np.cumsum, np.diff]) == {"numpy.cumsum", "numpy.diff"}


def test_counts_and_fills_on_an_elevation_model():
    assert np.count_nonzero(np.greater(DEM, 100)) == 1
    assert np.count_nonzero(np.equal(DEM, DEM)) == 4
    assert np.isnan(FLOATS).tolist() == (~np.isfinite(DEM)).tolist() == (~DEM.mask).tolist()
    for found in np.where(np.isnan(FLOATS), 0, FLOATS), np.where(FLOATS.mask, FLOATS, 0):
        assert found.tolist() == np.asarray(found).tolist() == [[900, 0, 5], [5, 5, 0]]
    assert np.median(DEM, axis=0).tolist() == [452.5, 5, 5]
    assert np.average(DEM, weights=[[1, 9, 1], [1, 2, 9]]) == 184
    assert np.sum(DEM, axis=1, initial=10).tolist() == [915, 20]
    with pytest.raises(np.linalg.LinAlgError):
        np.linalg.norm(DEM, 2)


def kleene(function, a, b):
    """pandas' rule for booleans, in which None is unknown."""
    results = {
        function(x, y)
        for x in ([True, False] if a is None else [a])
        for y in ([True, False] if b is None else [b])
    }
    return results.pop() if len(results) == 1 else None


@on_every_grid_kind
def test_grids_of_one_box_combine_where_the_answer_is_known(kind):
    random = np.random.default_rng(0)
    for one in grids_with_holes(kind):
        other = with_other_holes(one, random, [1, 2, 7])
        both = one.keys() & other.keys()
        for function in operator.sub, operator.floordiv, operator.lt:
            assert dict(function(one, other)) == {c: function(one[c], other[c]) for c in both}
        a, b = one > 1, other > 1
        for function in operator.or_, operator.and_, operator.xor:
            known = {c: kleene(function, a.get(c), b.get(c)) for c in a.keys() | b.keys()}
            expected = {cell: flag for cell, flag in known.items() if flag is not None}
            assert dict(function(a, b)) == dict(function(b, a)) == expected


def test_the_means_of_two_years_can_be_subtracted():
    layout, area = square.Layout(), Grid.full(3, 1, 0)
    early = layout.bin_grid([(0, 0), (1, 0)], [1, 2], statistic="mean", grid=area)
    late = layout.bin_grid([(1, 0), (2, 0)], [7, 9], statistic="mean", grid=area)
    assert dict(late - early) == {(1, 0): 5}


def test_an_empty_field_of_a_table_is_a_missing_cell():
    table = pd.read_csv(StringIO("a,\nb,c"), header=None)
    assert dict(Grid(table)) == {(0, 0): "a", (0, 1): "b", (1, 1): "c"}
    assert Grid(table).array.dtype.kind == "U"
    assert list(Grid([["a", None]]).values()) == ["a", None]
    assert len(Grid(pd.DataFrame([[1.5, math.nan]]))) == 2
    mixed = pd.DataFrame({"a": [True, False], "b": pd.to_datetime(["2020-01-02", None])})
    assert list(Grid(mixed).values()) == [True, pd.Timestamp("2020-01-02"), False]
    column = pd.Series(["a", None, "b"], index=[(0, 0), (1, 0), (2, 0)])
    assert dict(Grid.from_cells(column)) == {(0, 0): "a", (2, 0): "b"}


@pytest.mark.parametrize("layer", [DEM, FLOATS, DEM > 5, DEM.map(str), Grid([[1.5]])])
def test_grids_that_are_stacked_into_voxels_keep_their_holes(layer):
    expected = {(*cell, z): value for cell, value in layer.items() for z in (0, 1)}
    assert dict(VoxelGrid([layer, layer])) == expected


def test_weights_of_the_wrong_shape_are_refused():
    with pytest.raises(ValueError, match="do not fit"):
        np.average(DEM, weights=[1, 2, 3])
