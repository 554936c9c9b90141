"""Each path for small input gives what the general one gives."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid, paths, regions, sight, square
from gridgeom._lattice import cells
from gridgeom.regions import _label
from tests.support import (
    BOUNDARY_NUMBERS,
    assert_both_ways_agree,
    boundary_cells,
    lattice_of,
    on_every_grid_kind,
    on_every_lattice,
    on_every_plane_kind,
    outcome,
    pick,
    random_grid,
)


@on_every_lattice
@given(data=st.data(), kind=st.sampled_from([list, set, dict.fromkeys]))
def test_plain_cells_are_read_as_any_others(lattice, data, kind):
    exact = boundary_cells(lattice) | lattice.cells(radius=9)
    odd = st.sampled_from(
        [(1, 2), (1, 2, 3), (1.0, -1, 0), (True, -1), square.SquareCoord(0, 0), 7]
    )
    given = kind(data.draw(st.lists(exact | exact.map(tuple) | odd, max_size=3)))

    def read():
        return [axis.tolist() for axis in cells.as_cells(given, lattice.origin._lattice).axes]

    assert_both_ways_agree(lambda: outcome(read), cells)


@on_every_lattice
@given(data=st.data(), n=BOUNDARY_NUMBERS)
def test_a_few_cells_step_as_many_do(lattice, data, n):
    few, way = data.draw(st.lists(boundary_cells(lattice), min_size=1, max_size=2)), lattice.ways[1]
    step, array = lattice.module.batch.step, np.array(few, object)
    array = array.astype(np.int64) if abs(array).max() < 2**63 else array
    assert outcome(step, array, way.vector, n) == outcome(step, few, way.vector, [n])


@on_every_grid_kind
def test_a_small_grid_is_labeled_as_a_large_one(kind):
    random = np.random.default_rng(0)
    for choices in ([True, False], ["a", "b", "c"], np.uint64([0, 2**63, 2**64 - 1])) * 5:
        grid = random_grid(kind, random, choices)
        directions = pick(random, [None, lattice_of(grid).origin.ring(2)[::5]])
        assert_both_ways_agree(
            lambda g=grid, d=directions: regions.label(g, directions=d).array, _label
        )


@on_every_plane_kind
def test_a_line_of_sight_is_in_the_field_of_view(kind):
    random, answers = np.random.default_rng(1), []
    for _ in range(12):
        floor = random_grid(kind, random, [True] * 6 + [False], most=16, wraps=False)
        for viewer in (pick(random, list(floor.keys())) for _ in range(3)):
            seen = {cell: sight.line_of_sight(floor, viewer, cell) for cell in floor.keys()}
            assert seen == dict(sight.field_of_view(floor, viewer))
            answers += seen.values()
    assert 0.2 < np.mean(answers) < 0.8


@on_every_plane_kind
def test_one_ray_ends_as_it_does_among_many(kind):
    random = np.random.default_rng(2)
    floor = random_grid(kind, random, [True] * 6 + [False])
    origins, vectors = random.integers(-12, 12, (60, 2)) / 2, random.normal(size=(60, 2))
    many = sight.cast_rays(floor, origins, vectors, max_distance=9)
    for k, (origin, vector) in enumerate(zip(origins, vectors, strict=True)):
        one = sight.cast_rays(floor, origin, vector, max_distance=9)
        assert (one.distances, *one.cells) == (many.distances[k], *many.cells[k])


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, float])
def test_a_range_of_values_is_its_list(dtype):
    row = Grid(np.array([[0, 0, 1, 5, 200]]).astype(dtype))
    for values in (range(1, 9), range(-3, 1), range(5, 999), range(9, 0, -4), range(0)):
        assert row.isin(values) == row.isin(list(values))
        assert row.find_along((0, 0), "e", values) == row.find_along((0, 0), "e", list(values))


def test_a_few_cells_are_written_all_or_none():
    grid = Grid(np.zeros((2, 2), np.uint8))
    for key, value in product([np.array([(0, 0), (1, 1)]), [(0, 0), (1, 1)]], [256, 0.5, "a"]):
        with pytest.raises((TypeError, ValueError)):
            grid[key] = value
    with pytest.raises(IndexError):
        grid[np.array([(0, 0), (2, 0)])] = 1
    grid[np.uint8([(1, 0)])] = 7
    assert grid == Grid([[0, 7], [0, 0]])


def test_small_maps_of_one_size_do_not_share_answers():
    wide, tall = Grid.full(6, 2, True), Grid(np.full((6, 2), 2.5))
    first = paths.distance_field(wide, (0, 0), stop_at=[(1, 0), (1, 1)])
    for _ in range(2):
        assert paths.shortest_path(wide, (0, 0), (5, 1), directions=square.Direction).cost == 5
        assert paths.shortest_path(tall, (0, 0), (1, 5), directions=square.Direction).cost == 12.5
        assert paths.shortest_path(tall, (0, 0), (1, 5)).cost == 15
        assert paths.distance_field(wide, (0, 0)).max() == 6
    assert first.count(np.inf) == 8


def test_a_range_keeps_its_paths_when_its_dict_is_changed():
    in_range = paths.reachable(Grid([[1, 2]]), (0, 0), 5)
    in_range.clear()
    assert in_range.path_to((1, 0)).cost == 2
