"""Operators, bulk access and the other whole-grid methods, against a dict of the cells."""

import math
import operator

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid, HexGrid, hex, paths, regions, square
from gridgeom.square import Direction, SquareCoord
from tests.support import (
    HEX,
    a_cell,
    grids_of,
    lattice_of,
    moved,
    on_every_grid_kind,
    optional,
    random_grid,
)

pd = optional("pandas")
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]
OTHERS = [
    operator.and_,
    operator.or_,
    operator.xor,
    operator.lt,
    operator.le,
    operator.gt,
    operator.ge,
]


@on_every_grid_kind
@pytest.mark.parametrize(
    "choices",
    [np.uint8([1, 200]), np.int8([-128, 7]), [3, 2**62, -(2**63)], np.uint64([5, 2**63]), [True]],
)
def test_integer_operators_are_exact_or_raise(kind, choices):
    random = np.random.default_rng(0)
    grid = random_grid(kind, random, choices)
    other = grid.with_array(random.choice(choices, grid.array.shape) * grid.mask)
    for function in ARITHMETIC + OTHERS:
        for a, b in [(grid, other), (grid, 3), (-(2**70), grid), (grid, np.uint8(200))]:
            values = [
                each if hasattr(each, "origin") else dict.fromkeys(grid, int(each))
                for each in (a, b)
            ]
            expected = {cell: function(values[0][cell], values[1][cell]) for cell in grid}
            if all(-(2**63) <= value < 2**63 for value in expected.values()):
                assert dict(function(a, b)) == expected
                assert function(a, b).array.dtype in (np.int64, bool)
            else:
                with pytest.raises(OverflowError):
                    function(a, b)
    assert dict(grid / other) == pytest.approx({cell: grid[cell] / other[cell] for cell in grid})


def test_other_operators():
    flags, numbers = Grid([[True, False]]), Grid([[1.5, -2]])
    assert (~flags, -flags) == (Grid([[False, True]]), Grid([[-1, 0]]))
    assert (abs(numbers), 3 / numbers, flags * numbers) == (
        Grid([[1.5, 2]]),
        Grid([[2, -1.5]]),
        Grid([[1.5, 0]]),
    )


def test_numpy_still_sees_an_array():
    grid, array = Grid([[1, 2]]), np.array([[10, 20]])
    for result in (array + grid, grid + array, np.add(grid, 10 * np.asarray(grid))):
        assert (type(result), result.tolist()) == (np.ndarray, [[11, 22]])
    assert np.concatenate([grid, array]).shape == (2, 2)


def test_numpy_leaves_out_missing_cells():
    hexagon = HexGrid.hexagon(2, fill=1)
    assert np.sum(hexagon) == np.count_nonzero(hexagon) == np.sum(hexagon, axis=0).sum() == 19
    hexagon.array[~hexagon.mask] = [0, 9, 9, 9, 9, 9]
    assert {f(hexagon) for f in (np.mean, np.min, np.max, np.median, np.all, np.nanmean)} == {1}
    assert np.percentile(hexagon, 99) == 1
    assert hexagon.mask.flat[np.argmax(hexagon)]
    assert not np.any(hexagon.with_array(~hexagon.mask))
    assert np.nanmedian(hexagon, axis=0).tolist() == [1] * 5


@pytest.mark.parametrize("scheme", ["odd-r", "even-q"])
def test_storage_does_not_decide_which_cells_a_grid_has(scheme):
    hexagon = HexGrid.hexagon(1, scheme=scheme, fill=1)
    turned = hexagon.rotate(180)
    assert turned == hexagon == hexagon.rotate(60, center=HEX.origin)
    assert len(paths.reachable(hexagon, HEX.origin, 1, passable=turned > 0)) == 7
    hexagon[1, 0, -1] = turned[1, 0, -1] = 5
    assert dict(turned * hexagon) == {cell: value**2 for cell, value in hexagon.items()}
    assert Grid([[0, 7]], origin=(-1, 0), mask=[[False, True]]) == Grid([[7]])


@on_every_grid_kind
@given(data=st.data())
def test_many_cells_at_once(kind, data):
    grid = data.draw(grids_of(kind))
    table, cells = dict(grid), [a_cell(data, grid) for _ in range(3)]
    assert grid.coords_array().tolist() == [list(cell) for cell in table]
    for key in (cells, np.array(cells), tuple(cells), iter(cells)):
        assert grid[key].tolist() == [table[cell] for cell in cells]
    assert grid[grid > 4].tolist() == [value for value in table.values() if value > 4]
    near = cells[0].disk(2)
    for default in (-1, 0.5, None, "out"):
        assert grid.get(near, default).tolist() == [grid.get(cell, default) for cell in near]
    assert (grid[[]].shape, grid.count(3)) == ((0,), list(table.values()).count(3))
    grid[set(cells)] = 20
    grid[grid < 3] = grid + 30
    assert dict(grid) == {c: 20 if c in cells else v + 30 * (v < 3) for c, v in table.items()}
    grid[list(table)] = list(table.values())
    assert dict(grid) == table


@on_every_grid_kind
@given(data=st.data())
def test_shift_map_and_from_cells(kind, data):
    grid = data.draw(grids_of(kind))
    offset = data.draw(lattice_of(grid).cells(radius=3))
    sources = {cell: moved(grid, cell, -offset) for cell in grid}
    assert dict(grid.shift(offset, fill=-1)) == {
        c: grid[s] if s else -1 for c, s in sources.items()
    }
    assert dict(grid.map({1: 0.5}, default=7)) == {c: 0.5 if v == 1 else 7 for c, v in grid.items()}
    assert grid.map("0123456789") == grid.map(str)
    options = {"scheme": kind} if "-" in kind else {}
    assert dict(type(grid).from_cells(dict(grid), **options)) == dict(grid)
    filled = type(grid).from_cells(dict(grid), fill=-1, **options)
    assert filled.mask.all()
    assert {cell: value for cell, value in filled.items() if value >= 0} == dict(grid)
    assert type(grid).from_cells(set(grid), **options) == (filled >= 0)


def test_cells_far_from_the_origin():
    far = SquareCoord(10**30, -(10**30))
    grid = Grid.from_cells({far: 1, far + Direction.E: 2})
    assert (grid[[far]].tolist(), grid.neighbors(far), grid.get([(0, 0)], 9).tolist()) == (
        [1],
        [far + Direction.E],
        [9],
    )
    ring = Grid([[1, 2, 3]], wrap="x")
    assert ring[10**30, 0] == ring[ring.neighbors((0, 0), directions=[(10**30, 0)])][0] == 2
    assert ring.ray((0, 0), (10**30 + 1, 0)).tolist() == [1, 3, 2]


def test_coordinates_with_directions_and_sizes():
    cell = SquareCoord(-7, 5)
    assert (cell + Direction.NE, Direction.NE + cell, cell - Direction.N) == (
        (-6, 4),
        (-6, 4),
        (-7, 6),
    )
    assert (cell // 2, cell % 4, cell % (3, 4), cell.step((2, 1), 3)) == (
        (-4, 2),
        (1, 1),
        (2, 1),
        (-1, 8),
    )
    assert HEX.origin + hex.PointyDirection.E == HEX.origin.step((1, 0, -1)) == (1, 0, -1)
    assert square.batch.step([(0, 0)], (2**40, 1), 2**20).tolist() == [[2**60, 2**20]]


def test_a_grid_as_a_dict_and_as_cells():
    assert dict(Grid([[1, 2], [3, 4]])) == {(0, 0): 1, (1, 0): 2, (0, 1): 3, (1, 1): 4}
    corner = Grid.from_text("#.\n##").isin("#")
    assert len(square.orientations(corner)) == 4
    assert square.batch.add(corner, (1, 0)).tolist() == [[1, 0], [1, 1], [2, 1]]
    assert hex.bounding_hexagon(HexGrid.hexagon(3)) == (HEX.origin, 3)
    series = pd.Series([5, 7], index=pd.MultiIndex.from_tuples([(0, 0, 0), (1, 0, -1)]))
    assert dict(HexGrid.from_cells(series)) == {(0, 0, 0): 5, (1, 0, -1): 7}


def test_nan_among_objects_is_one_value():
    grid = Grid([["a", float("nan"), float("nan")]])
    assert regions.label(grid).array.tolist() == [[0, 1, 1]]
    assert grid.find_all(math.nan) == [(1, 0), (2, 0)]
    assert grid == grid.copy()
    assert grid.map({"a": 1, math.nan: 2}) == Grid([[1, 2, 2]])


ROW = Grid([[1, 2]])


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "2 cells in a shape of 2 by 1", lambda: ROW + Grid([[1]])),
        (ValueError, r"only the second has \(2, 0\)", lambda: ROW + Grid([[1, 2]], origin=(1, 0))),
        (ValueError, "wrap='x'", lambda: ROW + Grid([[1, 2]], wrap="x")),
        (ValueError, "CubeCoord", lambda: ROW + HexGrid([[1, 2]], "odd-r")),
        (ZeroDivisionError, "zero", lambda: ROW // (ROW - 1)),
        (TypeError, "grid.map", lambda: Grid.from_text("ab") + 1),
        (TypeError, "unsupported", lambda: ROW + "a"),
        (IndexError, r"\(-1, 0\)", lambda: ROW[[(0, 0), (-1, 0)]]),
        (TypeError, "with_array", lambda: ROW[ROW.array > 1]),
        (ValueError, "does not fit", lambda: ROW.__setitem__(ROW > 0, [7, 0.5])),
        (ValueError, "or 2", lambda: ROW.__setitem__(ROW > 0, [7])),
        (KeyError, "lacks 2", lambda: ROW.map({1: 1})),
        (KeyError, "lacks -1", lambda: Grid([[-1]]).map("abc")),
        (ValueError, "no use", lambda: ROW.map(str, default="")),
        (ValueError, "no use", lambda: Grid.from_cells({(0, 0)}, fill=".")),
        (ValueError, "twice", lambda: Grid.from_cells(pd.Series([1, 2], index=[(0, 0), (0, 0)]))),
        (TypeError, "fill=", lambda: Grid.from_text("ab").shift("e")),
        (ValueError, "zero", lambda: ROW.ray((0, 0), (0, 0))),
        (ValueError, "at least 1", lambda: Grid.full(0, 1, 0)),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()
    assert ROW.array.tolist() == [[1, 2]]


@on_every_grid_kind
def test_a_mask_over_part_of_a_grid(kind):
    random = np.random.default_rng(0)
    for _ in range(10):
        grid = random_grid(kind, random, range(99))
        cells = list(grid)
        part = grid.crop(cells[random.integers(len(cells))], cells[-1]) > 30
        assert grid[part].tolist() == [grid[cell] for cell in part.find_all(True)]


def test_a_direction_in_a_cell_is_one_value():
    grid = Grid([[Direction.N, 0]])
    assert grid.isin(Direction.N).array.tolist() == [[True, False]]
    grid[[(0, 0), (1, 0)]] = Direction.E
    assert grid.count(Direction.E) == 2


@on_every_grid_kind
@given(data=st.data())
def test_any_and_all_go_by_the_cells_that_exist(kind, data):
    grid = data.draw(
        grids_of(kind, st.booleans()) | grids_of(kind, st.sampled_from([0, 2.5, None]))
    )
    assert grid.any() is any(grid.values())
    assert grid.all() is all(grid.values())
    assert (np.any(grid), np.all(grid)) == (grid.any(), grid.all())


@given(base=st.integers(-4, 4) | st.integers(-(2**63), 2**63 - 1), power=st.integers(0, 70))
def test_powers_are_exact_or_raise(base, power):
    for sides in [(Grid([[base]]), power), (base, Grid(np.uint8([[power]])))]:
        if -(2**63) <= base**power < 2**63:
            assert operator.pow(*sides)[0, 0] == base**power
        else:
            with pytest.raises(OverflowError):
                operator.pow(*sides)


def test_other_powers():
    assert (Grid([[-1, 0, 1]]) ** (10**30 + 1)).array.tolist() == [[-1, 0, 1]]
    assert (Grid([[4]]) ** -0.5)[0, 0] == 0.5
    with pytest.raises(ValueError, match="float"):
        Grid([[4]]) ** -1
    with pytest.raises(OverflowError):
        Grid([[2]]) ** 10**30
