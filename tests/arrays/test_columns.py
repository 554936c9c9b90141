"""A column is a column: a list, an array and a pandas column of any dtype give one statistic."""

import math
import statistics
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid, HexGrid, VoxelGrid, filters, hex, regions, square
from tests.support import required

REFERENCE = {
    "count": len,
    "sum": sum,
    "mean": statistics.fmean,
    "std": statistics.pstdev,
    "min": min,
    "max": max,
    "median": statistics.median,
    "mode": lambda values: min(Counter(values).items(), key=lambda pair: (-pair[1], pair[0]))[0],
}
# For each kind of value: some of them, pandas' dtypes for them, and their statistics.
KINDS = {
    "integers": ([-3, 0, 7], ["Int8", "Int64", "float64", "category", object], REFERENCE),
    "floats": ([0.5, -2.25], ["Float32", "float32", "Sparse[float]", object], REFERENCE),
    "booleans": ([True, False], ["boolean", "category", object], ["count", "sum", "mode"]),
    "text": (["oak", "ash", "nan", ""], [None, "string", "category", object], ["count", "mode"]),
    "dates": ([np.datetime64("2020-01-02"), np.datetime64("2021-03-04")], [None], ["count"]),
}


def forms_of(values, dtypes):
    """The ways in which a program may hold some values, of which None is missing."""
    pd = required("pandas")
    is_missing = [each is None for each in values]
    present = next(each for each in values if each is not None)
    yield values
    yield [math.nan if each is None else each for each in values]
    yield tuple(pd.NA if each is None else each for each in values)
    yield np.array(values, dtype=object)
    yield np.ma.array([present if each is None else each for each in values], mask=is_missing)
    for dtype in dtypes:
        column = pd.Series(values, dtype=dtype, index=range(len(values), 0, -1))
        yield column
        yield column.array
        yield column.to_numpy()


def some_values(kind):
    values = st.lists(st.sampled_from([*KINDS[kind][0], None]), min_size=1, max_size=9)
    return values.filter(lambda each: set(each) != {None})


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("layout", [square.Layout(), hex.Layout("pointy")], ids=["square", "hex"])
@given(data=st.data())
def test_every_form_of_a_column_is_binned_alike(kind, layout, data):
    values = data.draw(some_values(kind))
    statistic = data.draw(st.sampled_from(list(KINDS[kind][2])))
    points = [(5 * (number % 2), 0) for number in range(len(values))]
    groups = {}
    for point, value in zip(points, values, strict=True):
        if value is not None:
            groups.setdefault(layout.from_pixel(point), []).append(value)
    expected = {cell: REFERENCE[statistic](group) for cell, group in groups.items()}
    for column in forms_of(values, KINDS[kind][1]):
        found = layout.bin_grid(points, column, statistic=statistic)
        assert {cell: found[cell] for cell in groups} == pytest.approx(expected), column


@pytest.mark.parametrize("kind", KINDS)
@given(data=st.data())
def test_a_table_of_any_dtype_makes_a_grid_of_the_values_that_it_has(kind, data):
    pd = required("pandas")
    values = data.draw(some_values(kind))
    statistic = data.draw(st.sampled_from(list(KINDS[kind][2])))
    expected = REFERENCE[statistic]([each for each in values if each is not None] * 2)
    for dtype in KINDS[kind][1]:
        column = pd.Series(values, dtype=dtype)
        table = pd.DataFrame({"a": column, "b": column})
        for grid in Grid(table), HexGrid(table, "odd-r"), VoxelGrid([table]):
            zones = grid.with_array(np.zeros(grid.array.shape, int))
            found = regions.zonal(grid, zones, statistic=statistic)
            assert found == pytest.approx({0: expected}), dtype


def test_values_of_several_kinds_are_refused_in_plain_words():
    with pytest.raises(TypeError, match="needs real numbers or text, all of one kind"):
        square.Layout().bin_grid([(0, 0)] * 2, ["oak", 1], statistic="mode")
    with pytest.raises(TypeError, match="text has only a count and a mode"):
        square.Layout().bin_grid([(0, 0)] * 2, ["oak", None], statistic="mean")


def test_a_column_of_weights_is_no_footprint():
    weights = required("pandas").Series({(0, 0): 2, (1, 0): 1})
    with pytest.raises(ValueError, match="weighted_sum"):
        filters.focal(Grid([[1, 2]]), "sum", footprint=weights)
