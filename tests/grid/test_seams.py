"""Distances, edges and pasting, against the copies of each cell that lie a lap away."""

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid, HexGrid, hex, square
from tests.support import (
    a_cell,
    copies,
    grids_of,
    lattice_of,
    on_every_grid_kind,
    on_every_plane_kind,
)


@on_every_grid_kind
@given(data=st.data())
def test_distance_is_to_the_nearest_copy(kind, data):
    grid = data.draw(grids_of(kind))
    a, b = a_cell(data, grid), a_cell(data, grid)
    for metric in lattice_of(grid).metrics:
        nearest = min(a.distance(each, metric=metric) for each in copies(grid, b))
        assert grid.distance(copies(grid, a)[0], b, metric=metric) == nearest


@on_every_grid_kind
@given(data=st.data())
def test_a_displacement_leads_there_and_its_opposite_back(kind, data):
    grid = data.draw(grids_of(kind))
    a, b = a_cell(data, grid), a_cell(data, grid)
    way = grid.displacement(a, b)
    # unwrap takes the general way, which cells of any size need.
    assert grid.unwrap([a, b]) == [a, a + way]
    assert (grid.normalize(a + way), -way, type(way)) == (b, grid.displacement(b, a), type(a))


@on_every_grid_kind
@given(data=st.data())
def test_a_line_unwraps_to_the_line_to_the_nearest_copy(kind, data):
    grid = data.draw(grids_of(kind))
    a, b = a_cell(data, grid), a_cell(data, grid)
    line, straight = grid.line(copies(grid, a)[0], b), a.line_to(a + grid.displacement(a, b))
    assert all(cell in copies(grid, each) for cell, each in zip(line, straight, strict=True))
    assert all(cell == grid.normalize(cell) for cell in line if cell in grid)
    assert line == grid.line(b, a)[::-1]
    assert grid.unwrap(straight) == straight
    # Where a grid is only one or two cells round, both ways to a neighbor are equally short.
    if min(grid.array.shape) > 2:
        assert grid.unwrap(line) == grid.unwrap(np.array(line)) == straight


def test_a_path_that_goes_round_twice_unwraps_to_two_laps():
    ring = Grid.full(3, 1, 0, wrap="x")
    assert ring.unwrap([(x % 3, 0) for x in range(7)]) == [(x, 0) for x in range(7)]
    assert ring.unwrap([]) == []


@on_every_grid_kind
@given(data=st.data())
def test_an_intersection_has_each_cell_of_the_grid_once_in_order(kind, data):
    grid = data.draw(grids_of(kind))
    blast = a_cell(data, grid).disk(2)[::-1]
    expected = list(dict.fromkeys(grid.normalize(cell) for cell in blast if cell in grid))
    assert grid.intersection(iter(blast)) == expected
    assert grid.intersection(np.array(blast)).tolist() == list(map(list, expected))


def test_an_intersection_may_be_empty_or_with_a_box_of_any_size():
    grid = Grid([[1, 2]])
    grid[grid.intersection((5, 5))] = grid[grid.intersection(np.array([(5, 5)]))] = 0
    assert grid.intersection(square.Box((1, -(10**9)), (10**9, 10**9))) == [(1, 0)]
    assert (grid.intersection(square.Box((7, 7), (8, 8))), grid) == ([], Grid([[1, 2]]))


@on_every_plane_kind
@given(data=st.data())
def test_edges_and_vertices_have_one_form_from_every_lap(kind, data):
    grid = data.draw(grids_of(kind))
    cell, module = a_cell(data, grid), lattice_of(grid).module
    for part in (module.Edge, module.Vertex):
        forms = [list(map(grid.normalize, part.around(each))) for each in copies(grid, cell)]
        assert all(each == forms[0] for each in forms)
        assert all(set(each.cells) & set(grid) for each in forms[0])


@pytest.mark.parametrize(
    "torus", [Grid.full(4, 3, 0, wrap="xy"), HexGrid.full(4, 4, 0, scheme="odd-q", wrap="xy")]
)
def test_a_torus_has_half_as_many_edges_as_its_cells_have_sides(torus):
    sides = lattice_of(torus).sides
    edges = {torus.edge(a, b) for a in torus for b in torus.neighbors(a, directions=sides)}
    assert 2 * len(edges) == len(torus) * len(sides)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (ValueError, lambda row: row.edge((0, 0), (2, 0))),
        (IndexError, lambda row: row.edge((0, 5), (0, 6))),
        (IndexError, lambda row: row.distance((0, 0), (0, 1))),
        (TypeError, lambda row: row.normalize(hex.Edge.around((0, 0, 0))[0])),
        (ValueError, lambda row: row.__setitem__([(0, 0), (1, 0)], Grid([[7]]))),
    ],
)
def test_bad_input(error, call):
    row = Grid.full(5, 1, 0, wrap="x")
    with pytest.raises(error):
        call(row)
    assert not row.any()


@on_every_grid_kind
@given(data=st.data())
def test_cells_are_pasted_from_any_grid_that_has_them(kind, data):
    grid = data.draw(grids_of(kind, st.integers(1, 9)))
    cells = [copies(grid, a_cell(data, grid))[0] for _ in range(2)]
    for names in (cells, list(map(grid.normalize, cells))):
        target = grid.copy()
        target[iter(cells)] = type(grid).from_cells({cell: -grid[cell] for cell in names})
        changed = set(map(grid.normalize, cells))
        assert dict(target) == {c: -value if c in changed else value for c, value in grid.items()}


def test_a_chunk_is_pasted_by_its_box_or_a_cell_at_a_time():
    world, chunk = Grid.full(4, 2, 0.0), Grid([[1, 2], [3, 4]], origin=(2, 0))
    world[2, 1] = chunk
    assert world.array.tolist() == [[0, 0, 0, 0], [0, 0, 3, 0]]
    world[chunk.bounding_box] = chunk
    assert world.array.tolist() == [[0, 0, 1, 2], [0, 0, 3, 4]]


@pytest.mark.parametrize("dtype", [bool, "u1", ">i4", float, "U3", object, "T", "M8[s]"])
@pytest.mark.parametrize("is_transposed", [False, True])
def test_a_list_of_cells_across_a_seam_reads_as_numpy_indexes(dtype, is_transposed):
    array = np.arange(12).reshape(3, 4).astype(dtype)
    array = array.T if is_transposed else array
    found, expected = Grid(array, wrap="x")[[(-1, 2), (0, 0), (1, 2)]], array[[2, 0, 2], [-1, 0, 1]]
    assert (found.tolist(), found.dtype) == (expected.tolist(), expected.dtype)
