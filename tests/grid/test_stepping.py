"""Looking, sliding and turning on every kind of grid."""

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid, HexGrid, TooLargeError, VoxelGrid
from tests.support import (
    a_cell,
    grids_of,
    lattice_of,
    moved,
    on_every_grid_kind,
    random_grid,
    ways_of,
)


def a_step(data, grid):
    return data.draw(st.sampled_from(ways_of(grid))).vector * data.draw(st.sampled_from([1, 1, 2]))


@on_every_grid_kind
@given(data=st.data())
def test_find_along_finds_the_first(kind, data):
    grid = data.draw(grids_of(kind, st.sampled_from("..aé")))
    start, step, values = (
        a_cell(data, grid),
        a_step(data, grid),
        data.draw(st.sampled_from(["a", "aé"])),
    )
    cell = moved(grid, start, step)
    while cell not in (None, start) and grid[cell] not in values:
        cell = moved(grid, cell, step)
    assert grid.find_along(start, step, values) == (None if cell == start else cell)


def test_find_along_a_long_row_and_for_none():
    assert Grid([[0] * 9999 + [1]]).find_along((0, 0), "e", 1) == (9999, 0)
    assert Grid([[1, 2, None]]).find_along((0, 0), "e", None) == (2, 0)


@on_every_grid_kind
@given(data=st.data())
def test_a_slide_is_single_moves_until_none_is_left(kind, data):
    grid = data.draw(grids_of(kind, st.sampled_from("..ab#")))
    step, before, expected = a_step(data, grid), grid.copy(), grid.copy()

    def is_endless(cell):
        line = grid.ray_coords(cell, step)
        return moved(grid, line[-1], step) == cell and "#" not in grid[line]

    if any(value in "ab" and is_endless(cell) for cell, value in grid.items()):
        with pytest.raises(ValueError, match="nothing to stop"):
            grid.slide(step, "ab", ".")
        return
    while free := [
        c for c, value in expected.items() if value in "ab" and expected.get(c + step) == "."
    ]:
        expected[free[0] + step], expected[free[0]] = expected[free[0]], "."
    assert (grid.slide(step, "ab", "."), grid) == (expected, before)


def test_a_value_cannot_be_both_empty_and_moving():
    with pytest.raises(ValueError, match="both"):
        Grid([[0, 1]]).slide("e", [0, 1], 0)


@on_every_grid_kind
@pytest.mark.parametrize("reflect", [False, True])
def test_a_grid_has_the_orientations_of_its_cells(kind, reflect):
    random = np.random.default_rng(0)
    for _ in range(8):
        grid = random_grid(kind, random, [1], most=3, wraps=False)
        shapes, copies = lattice_of(grid).module.orientations, grid.orientations(reflect=reflect)
        expected = shapes(list(grid), reflect=reflect)
        assert len(copies) == len(expected)
        assert {shapes(list(copy))[0] for copy in copies} == set(expected)
        assert copies[0] == grid
        assert not any(np.shares_memory(copy.array, grid.array) for copy in copies)


def test_values_and_wrapping_tell_orientations_apart():
    assert len(Grid([[1, 2], [3, 4]]).orientations()) == 8
    assert len(Grid([[np.nan, 2], [2, np.nan]]).orientations()) == 2
    assert len(Grid([[1, 1], [1, 1]], wrap="x").orientations()) == 2
    assert len(VoxelGrid(np.arange(8).reshape(2, 2, 2)).orientations(reflect=False)) == 24
    assert len(HexGrid([[1, 2], [3, 4]], "odd-r", wrap="xy").orientations()) == 4


def test_slides_and_orientations_honor_the_size_limit(size_limit):
    grid = Grid(np.arange(100).reshape(10, 10))
    size_limit(700)
    for work in (grid.orientations, lambda: grid.slide("e", 1, 2)):
        with pytest.raises(TooLargeError):
            work()


@pytest.mark.parametrize("laps", [1, 2**40, 10**30])
def test_a_step_of_whole_laps_comes_straight_back(laps):
    torus = Grid([[1, 2, 3], [4, 5, 6]], wrap="xy")
    assert torus.ray((1, 1), (3 * laps, 0)).tolist() == [5]
    assert [line.tolist() for line in torus.lines((3 * laps, 0))] == [[k] for k in range(1, 7)]
