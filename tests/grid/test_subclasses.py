"""Users' subclasses of a grid keep what is theirs."""

import copy
import pickle
from functools import cached_property

import numpy as np
import pytest

import gridgeom
from gridgeom import Grid, HexGrid, filters, paths

COPIES = [copy.copy, copy.deepcopy, lambda grid: pickle.loads(pickle.dumps(grid))]
DERIVED = [
    lambda grid: grid.flip("left-right"),
    lambda grid: grid.pad(1, grid[grid.origin]),
    lambda grid: grid.rotate(180).transpose().tile(1, 1),
    lambda grid: grid.orientations()[-1].copy(),
]


class Level(Grid):
    def __init__(self, array, name="untitled", **options):
        super().__init__(array, **options)
        self.name, self.first = name, self[self.origin]

    @cached_property
    def total(self):
        return sum(self.values())


class Maze(HexGrid):
    def __init__(self, text):
        super().__init__([[cell == "." for cell in row] for row in text.split()], "even-r")
        self.text = text


@pytest.mark.parametrize("change", COPIES + DERIVED)
def test_attributes_and_constructors_survive(change):
    level, maze = Level([[1, 2]], name="cave"), Maze(".#. ..#")
    level.note = "added later"
    for grid, plain in ((level, Grid(level.array)), (maze, HexGrid(maze.array, "even-r"))):
        assert (type(change(grid)), change(grid)) == (type(grid), change(plain))
    assert (change(level).name, change(level).note, change(maze).text) == (
        "cave",
        level.note,
        maze.text,
    )


def test_what_comes_from_the_cells_is_worked_out_again():
    level = Level([[1, 2]])
    assert (level.total, (level * 10).total, level.tile(2, 1).total) == (3, 30, 6)
    assert level.flip("left-right").first == 2


def test_a_path_to_the_closest_cell_of_a_subclass():
    assert paths.shortest_path(Maze("..#."), (0, 0, 0), (3, 0, -3), closest=True).cost == 1


@pytest.mark.parametrize(("kind", "extra"), [(Level, {}), (Maze, {"scheme": "odd-r"})])
def test_a_subclass_that_was_stored_without_its_attributes(kind, extra):
    grid = gridgeom._empty_grid(kind)
    origin = (0,) * (2 + len(extra))
    grid.__setstate__(
        {"format": 1, "array": [[5]], "origin": origin, "wrap": None, "mask": None} | extra
    )
    assert (grid[origin], vars(grid)) == (5, {} if extra else {"name": "untitled", "first": 5})


@pytest.mark.filterwarnings("ignore:Setting the shape:DeprecationWarning")
def test_the_owner_may_reshape_the_array():
    array = np.eye(2, 3, dtype=bool)
    grid, same = Grid(array), Grid(array.copy())
    array.shape = 3, 2
    grid[2, 0] = same[2, 0] = True
    assert (grid, grid.array.shape, array[1, 0]) == (same, (2, 3), True)
    assert filters.distance_transform(grid) == filters.distance_transform(same)
