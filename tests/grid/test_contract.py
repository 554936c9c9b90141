"""The contract that every kind of grid keeps."""

import copy
import math
import pickle

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid, HexGrid
from gridgeom.hex import CubeCoord, Layout
from tests.support import (
    HEX,
    SCHEMES,
    a_cell,
    grids_of,
    lattice_of,
    moved,
    on_every_grid_kind,
    on_every_plane_kind,
    peak_bytes,
    ways_of,
)


def offset(grid, cell):
    return cell.to_offset(grid.scheme) if isinstance(grid, HexGrid) else tuple(cell)


def at_offset(grid, col, row):
    return CubeCoord.from_offset(col, row, grid.scheme) if isinstance(grid, HexGrid) else (col, row)


def numbered(grid):
    return grid.with_array(np.arange(grid.array.size).reshape(grid.array.shape))


@on_every_plane_kind
@given(data=st.data())
def test_cells_lie_in_the_array_by_row_and_column(kind, data):
    grid = data.draw(grids_of(kind))
    (left, top), expected = offset(grid, grid.origin), {}
    for row in range(-grid.height, 2 * grid.height):
        for col in range(-grid.width, 2 * grid.width):
            cell = at_offset(grid, left + col, top + row)
            i = row % grid.height if "y" in (grid.wrap or "") else row
            j = col % grid.width if "x" in (grid.wrap or "") else col
            inside = i in range(grid.height) and j in range(grid.width)
            if inside and grid.mask[i, j]:
                assert (grid.ij(cell), grid[cell]) == ((i, j), grid.array[i, j])
                assert grid.normalize(cell) == at_offset(grid, left + j, top + i)
                if (i, j) == (row, col):
                    expected[cell] = grid.get(cell)
            else:
                assert (cell in grid, grid.get(cell, "none")) == (False, "none")
                with pytest.raises(IndexError):
                    grid[cell]
    assert list(grid.items()) == list(expected.items())
    assert len(grid) == len(expected)
    threes = [cell for cell, value in expected.items() if value == 3]
    assert (grid.find_all(3), grid.find(3)) == (threes, next(iter(threes), None))
    assert dict(grid.isin([0, 3]).items()) == {c: value in (0, 3) for c, value in expected.items()}


@on_every_grid_kind
@given(data=st.data())
def test_neighbors_rays_and_lines(kind, data):
    grid = numbered(data.draw(grids_of(kind)))
    start, way = a_cell(data, grid), data.draw(st.sampled_from(ways_of(grid)))
    beside = {moved(grid, start, each.vector) for each in ways_of(grid)} - {None, start}
    assert sorted(grid.neighbors(start)) == sorted(beside)
    step = way.vector
    if kind == "voxel" or data.draw(st.booleans()):
        way = step = data.draw(lattice_of(grid).cells(radius=3).filter(any))
    ray = [start]
    while (after := moved(grid, ray[-1], step)) not in (None, start):
        ray.append(after)
    assert grid.ray_coords(start, getattr(way, "name", way)) == ray
    wall = data.draw(st.integers(0, len(ray) - 1))
    assert grid.ray_coords(start, way, until=[grid[ray[wall]]]) == ray[: wall or None]
    assert len(grid.ray(start, way, until=grid[ray[wall]])) == (wall or len(ray))
    assert grid.ray(start, way).tolist() == [grid[cell] for cell in ray]
    lines = grid.lines_coords(way)
    assert sorted(cell for line in lines for cell in line) == sorted(grid)
    for line, values in zip(lines, grid.lines(way), strict=True):
        assert line == grid.ray_coords(line[0], way)
        assert values.tolist() == [grid[cell] for cell in line]


@on_every_plane_kind
@given(data=st.data())
def test_rows_and_columns(kind, data):
    grid = numbered(data.draw(grids_of(kind)))
    x, y = offset(grid, a_cell(data, grid))
    assert grid.row_coords(y) == [cell for cell in grid if offset(grid, cell)[1] == y]
    assert grid.column_coords(x) == [cell for cell in grid if offset(grid, cell)[0] == x]
    assert grid.row(y).tolist() == [grid[cell] for cell in grid.row_coords(y)]
    assert grid.column(x).tolist() == [grid[cell] for cell in grid.column_coords(x)]


@given(grid=grids_of("square"), k=st.integers(-8, 8))
def test_diagonals_are_those_of_numpy(grid, k):
    grid = numbered(grid)
    for values, cells, way in [
        (grid.diagonal(k), grid.diagonal_coords(k), 1),
        (grid.antidiagonal(k), grid.antidiagonal_coords(k), -1),
    ]:
        expected = np.diagonal(grid.array[:, ::way], k)[np.diagonal(grid.mask[:, ::way], k)]
        assert values.tolist() == [grid[cell] for cell in cells] == expected.tolist()


def test_a_long_ray():
    grid = Grid(np.arange(13 * 11).reshape(13, 11), wrap="xy")
    assert sorted(grid.ray((0, 0), "se")) == list(range(13 * 11))


def test_arrays_and_lines_are_views():
    array = np.zeros((3, 4))
    grid = Grid(array)
    parts = [grid.row(1), grid.column(1), grid.diagonal(), grid.antidiagonal(), *grid.lines("nw")]
    parts += [grid.rotate(90), grid.flip("up-down"), grid.transpose(), grid.crop((1, 1), (2, 2))]
    assert grid.array is array
    assert all(np.shares_memory(np.asarray(part), array) for part in parts)
    assert not np.shares_memory(grid.copy().array, array)


@on_every_plane_kind
@given(data=st.data(), turns=st.integers(-6, 6))
def test_rotation_moves_cells_as_it_moves_coordinates(kind, data, turns):
    grid = numbered(data.draw(grids_of(kind)))
    center, degrees = data.draw(lattice_of(grid).cells(radius=4)), lattice_of(grid).turn * turns
    if kind != "square" and grid.wrap and degrees % 180:
        with pytest.raises(ValueError, match="180"):
            grid.rotate(degrees)
        return
    turned = grid.rotate(degrees, center=center)
    expected = {cell.rotate(degrees, center=center): value for cell, value in grid.items()}
    assert dict(turned.items()) == expected
    in_place = grid.rotate(degrees)
    assert offset(in_place, in_place.origin) == offset(grid, grid.origin)
    assert len({in_place.find(value) - cell for cell, value in expected.items()}) == 1
    assert touching(turned) == touching(in_place) == touching(grid)


def touching(grid):
    return {value: {grid[other] for other in grid.neighbors(cell)} for cell, value in grid.items()}


@on_every_plane_kind
@given(data=st.data())
def test_mirrors_keep_neighbors_together(kind, data):
    grid = numbered(data.draw(grids_of(kind)))
    for way, expected in [("left-right", grid.array[:, ::-1]), ("up-down", grid.array[::-1])]:
        flipped = grid.flip(way)
        assert np.array_equal(flipped.array, expected)
        assert touching(flipped) == touching(grid)
        assert flipped.flip(way) == grid
    swapped = grid.transpose()
    assert {c[1::-1]: v for c, v in swapped.items()} == {c[:2]: v for c, v in grid.items()}
    assert touching(swapped) == touching(grid)


@on_every_plane_kind
@given(data=st.data(), margin=st.integers(0, 5))
def test_crop_and_pad_keep_coordinates(kind, data, margin):
    grid = numbered(data.draw(grids_of(kind)))
    corners = a_cell(data, grid), a_cell(data, grid)
    xs, ys = map(sorted, zip(*(offset(grid, cell) for cell in corners), strict=True))
    assert dict(grid.crop(*corners).items()) == {
        cell: value
        for cell, value in grid.items()
        if xs[0] <= offset(grid, cell)[0] <= xs[1] and ys[0] <= offset(grid, cell)[1] <= ys[1]
    }
    padded = grid.pad(margin, -1)
    assert {cell: value for cell, value in padded.items() if value >= 0} == dict(grid.items())
    around = {near for cell in grid for near in cell.disk(margin)}
    assert around <= set(padded) if grid.mask.all() else around == set(padded)


@on_every_plane_kind
@given(data=st.data())
def test_tiling_and_cropping_unroll_a_torus(kind, data):
    grid = data.draw(grids_of(kind, wrap="xy"))
    tiled, (left, top) = grid.tile(3, 2), offset(grid, grid.origin)
    assert len(tiled) == 6 * len(grid)
    assert all(grid[cell] == value for cell, value in tiled.items())
    far = at_offset(grid, left + 3 * grid.width - 1, top + 2 * grid.height - 1)
    assert dict(grid.crop(grid.origin, far).items()) == dict(tiled.items())


@on_every_grid_kind
@given(data=st.data())
def test_grids_pickle_and_copy(kind, data):
    grid = data.draw(grids_of(kind))
    cell = a_cell(data, grid)
    for twin in (pickle.loads(pickle.dumps(grid)), copy.deepcopy(grid), grid.copy()):
        assert twin == grid == copy.copy(grid)
        twin[cell] = 99
        assert twin != grid


def test_equality():
    assert Grid([[math.nan]]) == Grid([[math.nan]])
    assert Grid([[1]]) not in [
        Grid([[1]], wrap="x"),
        Grid([[1]], origin=(1, 0)),
        Grid([["1"]]),
        None,
    ]
    assert HexGrid([[1]], "odd-r") not in [Grid([[1]]), HexGrid([[1]], "odd-q")]


def test_x_and_y_are_not_swapped():
    grid = Grid.from_text("abc\ndef")
    assert grid[2, 0] == "c"
    assert (grid.array == "c").sum() == 1
    for outside in [(0, 2), (-1, 0), (10**30, 0)]:
        with pytest.raises(IndexError):
            grid[outside]


def test_a_small_torus_does_not_repeat_neighbors():
    assert len(Grid(np.zeros((2, 2)), wrap="xy").neighbors((0, 0))) == 3


def test_an_origin_past_int64():
    grid = Grid.from_text("ab", origin=(10**30, -1))
    assert grid.find_all("b") == [(10**30 + 1, -1)]


@pytest.mark.parametrize("scheme", SCHEMES)
@given(
    cells=st.dictionaries(HEX.cells(radius=6), st.integers(), min_size=1), radius=st.integers(0, 4)
)
def test_hex_maps_of_other_shapes(scheme, cells, radius):
    assert dict(HexGrid.from_cells(cells, scheme=scheme).items()) == cells
    center = next(iter(cells))
    hexagon = HexGrid.hexagon(radius, fill="x", scheme=scheme, center=center)
    assert dict(hexagon.items()) == dict.fromkeys(center.disk(radius), "x")
    assert hexagon.array.shape == (2 * radius + 1,) * 2


def test_a_hex_grid_reads_names_by_its_orientation():
    for scheme, orientation in [("odd-r", "pointy"), ("odd-q", "flat")]:
        grid = HexGrid.hexagon(1, scheme=scheme)
        (x, y) = Layout(orientation).to_pixel(grid.neighbors(HEX.origin, directions="se")[0])
        assert math.degrees(math.atan2(y, x)) == pytest.approx(60 if scheme == "odd-r" else 30)


def test_a_tall_hex_map_is_not_sheared():
    grid = HexGrid(np.zeros((20_000, 10), np.uint8), "odd-r")
    assert peak_bytes(lambda: grid.flip("up-down").pad(1, 1).isin([1])) < 10 * grid.array.size


@pytest.mark.parametrize(
    ("array", "value", "error"),
    [
        ([["a"]], "10", ValueError),
        ([["a"]], 1, TypeError),
        ([[1]], 2.7, ValueError),
        ([[1]], math.nan, ValueError),
        ([[1]], "1", TypeError),
        ([[1]], None, TypeError),
        ([[True]], 2, ValueError),
        (np.uint8([[1]]), 256, ValueError),
        (np.uint8([[1]]), np.int8(-1), ValueError),
        (np.float32([[1]]), 1e300, ValueError),
        ([[1.0]], 2**53 + 1, ValueError),
        (np.array([[b"a"]]), b"ab", ValueError),
    ],
)
def test_a_write_that_would_lose_something_raises(array, value, error):
    grid = Grid(array)
    with pytest.raises(error):
        grid[0, 0] = value
    with pytest.raises(error):
        grid.pad(1, value)
    assert grid == Grid(array)


def test_values_keep_their_meaning():
    assert list(Grid([["a", 1, 2**70]]).values()) == ["a", 1, 2**70]
    assert Grid([[0.5, 2**53 + 1]])[1, 0] == 2**53 + 1
    assert Grid(np.uint8([[44, 2]])).find_all(300) == Grid([[2]]).find_all(2.5) == []
    assert Grid([[1, math.nan]]).find(math.nan) == (1, 0)
    assert Grid.from_text("aé").find("e\u0301") == (1, 0)
    assert Grid.from_text("ab,c\nd,e").find("ab") == (0, 0)
    things = Grid(np.full((1, 2), None))
    things[1, 0] = (1, 2)
    assert things.find((1, 2)) == (1, 0)


def test_repr_is_a_short_picture():
    assert repr(Grid([[1.23456, 2]], origin=(1, 0), wrap="x")) == (
        "Grid(2x1, float64, origin=(1, 0), wrap='x')\n1.235     2"
    )
    assert str(HexGrid.from_text("abc\ndef", "odd-q")) == "a   c\n  b\nd   f\n  e"
    assert repr(Grid([["long" * 9, None]])).endswith("longlon…     None")
    huge = Grid(np.broadcast_to(7, (10**5, 10**5)))
    assert "top left 20x20" in repr(huge)
    assert len(repr(huge)) < 600
    assert len(huge._repr_html_()) < 2000


def test_cell_text_stays_text_in_html():
    html = HexGrid([["<script>", "&", "\1"]], "odd-r", mask=[[True] * 3])._repr_html_()
    assert "<script" not in html
    assert "&lt;script&gt;" in html
    assert "&amp;" in html
    assert HexGrid.hexagon(1)._repr_html_().count("<polygon") == 7


DIGITS = Grid([[1, 2, 3]])
NO_CELLS = HexGrid([[1]], "odd-r", mask=[[False]])


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "would need 4", lambda: HexGrid(np.zeros((3, 2)), "odd-r", wrap="y")),
        (ValueError, "would need 4", lambda: HexGrid(np.zeros((2, 3)), "even-q").tile(2, 1)),
        (ValueError, "2-D", lambda: Grid([1, 2])),
        (ValueError, "from_text", lambda: Grid(["ab", "cd"])),
        (ValueError, "'xy'", lambda: Grid([[1]], wrap=True)),
        (ValueError, "mask", lambda: HexGrid([[1]], "odd-r", mask=[[1]])),
        (ValueError, "at least one", lambda: HexGrid.from_cells({})),
        (ValueError, "no cells", lambda: NO_CELLS.rotate(60)),
        (ValueError, "shape", lambda: DIGITS.with_array([[1]])),
        (ValueError, "left-right", lambda: DIGITS.flip("x")),
        (TypeError, "numbers", lambda: DIGITS.find("1")),
        (TypeError, "numbers", lambda: DIGITS.isin("12")),
        (TypeError, "SquareCoord", lambda: DIGITS[HEX.origin]),
        (TypeError, "float", lambda: DIGITS[0.0, 0]),
        (IndexError, "no row -1", lambda: DIGITS.row(-1)),
        (IndexError, "outside", lambda: DIGITS.crop((0, 0), (3, 0))),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


def test_steps_and_masks_that_reach_past_the_grid():
    ring = Grid([[1, 2, 3]], wrap="x")
    assert ring.neighbors((0, 0), directions=[(10**30, 0)]) == [(1, 0)]
    assert ring[Grid([[True, True]], origin=(2, 0))].tolist() == [3, 1]
