import gc
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy import ndimage

from gridgeom import Grid, HexGrid, regions
from gridgeom.regions import find_regions, flood_fill, label, measure, neighbor_counts
from gridgeom.square import Direction
from tests.support import (
    a_cell,
    breadth_first,
    grids_of,
    lattice_of,
    moved,
    on_every_grid_kind,
    on_every_lattice,
)


@pytest.mark.parametrize("directions", [None, Direction])
@pytest.mark.parametrize("shape", [(1, 50), (50, 1), (37, 91)])
def test_labels_agree_with_scipy(directions, shape):
    noise = np.random.default_rng(0).random(shape) < 0.55
    structure = np.ones((3, 3)) if directions else None
    (ones, count), (zeros, more) = (ndimage.label(each, structure) for each in (noise, ~noise))
    ours = label(Grid(noise), directions=directions).array
    pairs = set(zip(ours.flat, np.where(noise, ones, zeros + count).flat, strict=True))
    assert len(pairs) == count + more == ours.max() + 1


@on_every_grid_kind
@given(data=st.data())
def test_areas_agree_with_a_breadth_first_fill(kind, data):
    grid = data.draw(grids_of(kind, st.sampled_from("ab")))
    lattice = lattice_of(grid)
    directions = data.draw(st.none() | st.lists(lattice.cells(radius=2).filter(any), min_size=1))
    steps = directions or [way.vector for way in lattice.sides]

    def alike(cell):
        near = {moved(grid, cell, step * sign) for step in steps for sign in (1, -1)} - {None}
        return [other for other in near if grid[other] == grid[cell]]

    areas = list(dict.fromkeys(frozenset(breadth_first(cell, alike)) for cell in grid))
    numbers = {cell: number for number, area in enumerate(areas) for cell in area}
    assert dict(label(grid, directions=directions).items()) == numbers
    assert [region.cells for region in find_regions(grid, directions=directions)] == areas
    start = a_cell(data, grid)
    assert flood_fill(grid, start, directions=directions) == areas[numbers[start]]
    assert regions.flood(grid, start, directions=directions) == grid.with_array(
        label(grid, directions=directions).array == numbers[start]
    )


@on_every_grid_kind
@given(data=st.data())
def test_measurements_agree_with_counting_edges(kind, data):
    grid = data.draw(grids_of(kind, st.sampled_from("aab")))
    steps, regions = [way.vector for way in lattice_of(grid).sides], find_regions(grid)
    for name, column in measure(grid).items():
        assert column.tolist() == [getattr(region, name) for region in regions]
    for region in regions:
        edges = {
            (cell, way)
            for cell in region.cells
            for way in steps
            if moved(grid, cell, way) not in region.cells
        }

        def in_line(edge, edges=edges):
            cell, way = edge
            along = [step for step in steps if not np.dot(step, way)]
            return edges & {(moved(grid, cell, step), way) for step in along}

        sides = {frozenset(breadth_first(edge, in_line)) for edge in edges}
        assert (region.area, region.perimeter) == (len(region.cells), len(edges))
        assert (region.sides, {grid[cell] for cell in region.cells}) == (len(sides), {region.value})
        box = grid.crop(*region.bounds)
        assert box.array.shape == tuple(np.ptp([*map(grid.ij, region.cells)], 0) + 1)
        assert region.cells <= set(box)


def test_holes_that_touch_at_a_corner():
    region = find_regions(Grid.from_text("####\n#.##\n##.#\n####"))[0]
    assert (region.area, region.perimeter, region.sides) == (14, 24, 12)


def test_nothing_recurses():
    assert not label(Grid(np.zeros((2000, 2000), np.uint8))).array.any()
    assert len(flood_fill(Grid(np.zeros((20_000, 1))), (0, 0))) == 20_000


def test_unusual_cells():
    grid = Grid([[math.nan, math.nan, 1.0]])
    assert label(grid).array.tolist() == [[0, 0, 1]]
    assert flood_fill(grid, (0, 0)) == {(0, 0), (1, 0)}
    assert find_regions(HexGrid([[1]], "odd-r", mask=[[False]])) == []
    assert label(HexGrid.hexagon(1)).array.min() == -1


@on_every_grid_kind
@given(data=st.data())
def test_neighbor_counts_on_grids(kind, data):
    live = data.draw(grids_of(kind, st.booleans()))
    offsets = st.lists(lattice_of(live).cells(radius=3).filter(any), min_size=1)
    directions = data.draw(st.none() | offsets)
    expected = {
        c: sum(map(live.get, live.neighbors(c, directions=directions))) for c in live.keys()
    }
    assert dict(neighbor_counts(live, directions=directions).items()) == expected


def test_neighbor_counts_agree_with_scipy():
    live = np.random.default_rng(0).random((17, 29)) < 0.4
    expected = ndimage.convolve(live.astype(int), np.ones((3, 3), int), mode="wrap") - live
    assert np.array_equal(neighbor_counts(Grid(live, wrap="xy")).array, expected)


@on_every_lattice
@given(data=st.data())
def test_neighbor_counts_on_the_plane(lattice, data):
    far = data.draw(lattice.cells())
    live = {far + cell for cell in data.draw(st.lists(lattice.cells(radius=3)))}
    assert neighbor_counts(live) == Counter(near for cell in live for near in cell.neighbors())
    step = lattice.sides[0].vector
    assert neighbor_counts(live, directions=[step]) == Counter(cell - step for cell in live)


@pytest.mark.parametrize("cells", [Grid([[1]]), np.ones((2, 2), bool), ["ab"]])
def test_neighbor_counts_refuses_other_things(cells):
    with pytest.raises(TypeError):
        neighbor_counts(cells)


def test_the_garbage_collector_is_left_alone(monkeypatch):
    monkeypatch.setattr(gc, "disable", None)
    assert len(regions.find_regions(Grid(np.arange(20_000).reshape(2, -1)))) == 20_000
