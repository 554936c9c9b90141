"""Directions as vectors, and looking, sliding and turning on every kind of grid."""

import operator

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridgeom import Grid, HexGrid, TooLargeError, VoxelGrid, filters, hex, paths
from gridgeom.square import Direction, SquareCoord
from tests.support import (
    a_cell,
    grids_of,
    lattice_of,
    moved,
    on_every_grid_kind,
    random_grid,
    ways_of,
)


@pytest.mark.parametrize("way", [*Direction, *hex.FlatDirection, *hex.PointyDirection], ids=repr)
def test_a_direction_is_a_vector(way):
    for tripled in (3 * way, way * 3, np.int8(3) * way):
        assert (type(tripled), tripled) == (type(way.vector), tuple(3 * k for k in way.value))
    assert (tuple(way), tuple(-way)) == (way.value, tuple(-k for k in way.value))
    assert type(-way) is type(way.reflect("x" if type(way) is Direction else "q")) is type(way)
    with pytest.raises(TypeError):
        way * 1.5


def test_directions_reflect_as_beams_do_in_mirrors():
    assert [way.reflect("diagonal").name for way in Direction] == "W SW S SE E NE N NW".split()  # noqa: SIM905
    assert [way.reflect("q").name for way in hex.FlatDirection] == "S SE NE N NW SW".split()  # noqa: SIM905
    with pytest.raises(ValueError, match="axis"):
        Direction.N.reflect("q")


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


LIFE = {"born": {3}, "survive": {2, 3}}
GLIDER = Grid.from_text(".#....\n..#...\n###...\n......\n......\n......", wrap="xy").isin("#")


def test_a_repeating_automaton_takes_no_time():
    # A glider moves one cell in 4 steps, so it goes round 6 cells in 24. 10**12 % 24 is 16.
    assert filters.evolve(GLIDER, steps=10**12, **LIFE) == GLIDER.shift((4, 4))
    blinker = {(0, 1), (1, 1), (2, 1)}
    assert filters.evolve(blinker, steps=10**12 + 1, **LIFE) == {(1, 0), (1, 1), (1, 2)}
    assert filters.evolve({(0, 0)}, steps=10**30, **LIFE) == set()


@on_every_grid_kind
def test_skipping_cycles_gives_what_single_steps_give(kind):
    grid = state = random_grid(kind, np.random.default_rng(1), [True, False], most=4)
    for steps in range(40):
        assert filters.evolve(grid, born={1}, survive={2}, steps=steps) == state
        state = filters.evolve(state, born={1}, survive={2})


def test_states_with_one_cost_for_every_move():
    start = SquareCoord(0, 0)
    costs = paths.explore_states([start], SquareCoord.neighbors, budget=5, cost=2.5)
    assert costs == {cell: 2.5 * start.distance(cell) for cell in start.disk(2)}
    best = paths.search_states([start], SquareCoord.neighbors, (2, 0).__eq__, cost=np.uint8(200))
    assert (best.cost, best.on_best_paths) == (400, {(0, 0), (1, -1), (1, 0), (1, 1), (2, 0)})
    for cost in (-1, np.nan, np.inf):
        with pytest.raises(ValueError, match="cost"):
            paths.explore_states([start], SquareCoord.neighbors, cost=cost)
