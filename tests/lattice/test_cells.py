"""Every form of a collection of cells means the same to every function that takes one."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from matplotlib.figure import Figure

from gridgeom import (
    Grid,
    HexGrid,
    VoxelGrid,
    filters,
    hex,
    paths,
    plot,
    regions,
    sight,
    spiral,
    square,
)
from tests.support import HEX, SQUARE, VOXEL, on_every_lattice, optional

pd = optional("pandas")
GRIDS = {"square": Grid, "hex": HexGrid, "voxel": VoxelGrid}


def name_of(lattice):
    return lattice.module.__name__.rpartition(".")[2]


def forms(lattice, cells):
    """For each form, a function that gives the cells in it."""
    kind, plain = GRIDS[name_of(lattice)], [tuple(cell) for cell in cells]
    found = {
        "tuple": lambda: tuple(cells),
        "set": lambda: set(cells),
        "dict": lambda: dict.fromkeys(cells),
        "keys": lambda: dict.fromkeys(cells).keys(),
        "values": lambda: dict(enumerate(cells)).values(),
        "iterator": lambda: iter(cells),
        "boolean grid": lambda: kind.from_cells(set(cells)),
        "grid of zeros": lambda: kind.from_cells(dict.fromkeys(cells, 0)),
        "grid of text": lambda: kind.from_cells(dict.fromkeys(cells, "a")),
        "plain tuples": lambda: plain,
        "plain lists": lambda: [list(cell) for cell in cells],
        "plain array": lambda: np.array(plain, np.int8),
        "plain nested array": lambda: np.array([plain]),
        "plain rows": lambda: list(np.array(plain)),
    }
    if pd:
        found |= {
            "series": lambda: pd.Series(cells),
            "plain data frame": lambda: pd.DataFrame(plain),
        }
    if lattice is not HEX:
        boxes = [lattice.module.Box(cell, cell) for cell in cells]
        found["boxes"] = lambda: boxes[0] if len(boxes) == 1 else lattice.module.BoxSet(boxes)
    if len(cells) == 1:
        found["one cell"] = lambda: cells[0]
        found["walk"] = lambda: cells[0].walk([])
        found["plain cell"] = lambda: plain[0]
        found["plain row"] = lambda: np.array(plain[0])
    return found


def rows(result, length):
    """An array's items in a fixed order, since not every form has one."""
    return sorted(np.reshape(result, (-1, length)).tolist())


def takers(lattice):
    """Each function that takes cells, as one of the cells alone."""
    origin, module, size = lattice.origin, lattice.module, len(lattice.origin)
    disk = origin.disk(2)
    numbers = GRIDS[name_of(lattice)].from_cells({cell: k + 1 for k, cell in enumerate(disk)})
    floor, flow = numbers > 0, paths.flow_field(numbers, [origin])

    def written(cells):
        copy = numbers.copy()
        copy[cells] = 0
        return copy

    found = {
        "read": lambda cells: rows(numbers[cells], 1),
        "get": lambda cells: rows(numbers.get(cells), 1),
        "write": written,
        "orientations": module.orientations,
        "add": lambda cells: rows(module.batch.add(origin, cells), size),
        "distance": lambda cells: rows(module.batch.distance(cells, origin), 1),
        "neighbors": lambda cells: rows(module.batch.neighbors(cells), size),
        "goals": lambda cells: paths.shortest_path(numbers, origin, cells).cost,
        "sources": lambda cells: paths.distance_field(numbers, cells),
        "stops": lambda cells: paths.distance_field(numbers, origin, stop_at=cells),
        "flow": lambda cells: paths.Navigator(numbers).flow_field(cells).costs,
        "next": lambda cells: rows(flow.next(cells), size),
        "smooth": lambda cells: set(paths.smooth(floor, cells)) <= set(disk),
        "footprint": lambda cells: filters.dilate(numbers, footprint=cells),
        "nearest": lambda cells: len(set(filters.nearest(numbers, cells).values())),
    }
    if lattice is VOXEL:
        return found
    layout = hex.Layout("flat") if lattice is HEX else square.Layout()
    numbering = spiral.HexSpiral() if lattice is HEX else spiral.SquareSpiral()
    found |= {
        "to_pixel": lambda cells: rows(layout.to_pixel(cells), 2),
        "corners": lambda cells: rows(layout.corners(cells), 2),
        "outline": lambda cells: layout.outline(cells).__geo_interface__,
        "indices": lambda cells: rows(numbering.indices(cells), 1),
        "viewers": lambda cells: sight.field_of_view(numbers % 3 > 0, cells),
    }
    return found | ({"bounding": hex.bounding_hexagon} if lattice is HEX else {})


TAKERS = {name_of(lattice): takers(lattice) for lattice in (SQUARE, HEX, VOXEL)}


def endless_takers():
    """These have no grid to tell them the lattice, and give a grid for a grid."""
    return {
        "evolve": lambda cells: filters.evolve(cells, born={1}, survive={2}),
        "counts": regions.neighbor_counts,
    }


@on_every_lattice
@settings(max_examples=8)
@given(data=st.data())
def test_every_form_of_cells_is_taken_everywhere(lattice, data):
    # One cell is left out, since a grid of values that covers the map is refused as a goal.
    choices = st.sampled_from(lattice.origin.disk(2)[1:])
    cells = data.draw(st.lists(choices, min_size=1, unique=True))
    for form, make in forms(lattice, cells).items():
        functions = TAKERS[name_of(lattice)]
        if "grid" not in form and not (lattice is VOXEL and "plain" in form):
            functions = functions | endless_takers()
        for name, function in functions.items():
            # As a footprint, these could be a window's size or a kernel of weights.
            is_size = form == "plain cell" and min(cells[0]) > 0
            if name == "footprint" and (
                is_size or (lattice, form) == (VOXEL, "plain nested array")
            ):
                continue
            assert function(make()) == function(cells), (form, name)
        # A series maps its index to its values, as a dict does.
        if form != "series":
            made = GRIDS[name_of(lattice)].from_cells(make())
            assert set(made.find_all(True) if made.array.dtype == bool else made) == set(cells)


@on_every_lattice
def test_every_form_of_cells_can_be_drawn(lattice):
    cell = lattice.sides[0].vector
    grid, ax = GRIDS[name_of(lattice)].from_cells([lattice.origin, cell]), Figure().add_subplot()
    places = []
    for make in forms(lattice, [cell]).values():
        plot.draw(grid, ax=ax, cells=make())
        places.append(ax.collections[-1].get_offsets().tolist())
    assert len(places[0]) == 1
    assert places == places[:1] * len(places)


@pytest.mark.parametrize(("lattice", "other"), [(HEX, VOXEL), (VOXEL, HEX), (SQUARE, HEX)])
def test_cells_of_another_lattice_are_refused_everywhere(lattice, other):
    for form, make in forms(other, [other.origin]).items():
        for function in TAKERS[name_of(lattice)].values() if "plain" not in form else ():
            with pytest.raises(TypeError, match=type(other.origin).__name__):
                function(make())


@on_every_lattice
@pytest.mark.parametrize(
    "wrong", ["ab", 5, None, {1, 2}, [(1,)], [(0, 0), (0, 0, 0)], square.Direction.N]
)
def test_what_is_not_cells_is_refused_everywhere(lattice, wrong):
    for name, function in (TAKERS[name_of(lattice)] | endless_takers()).items():
        if (name, wrong) != ("stops", None) and name != "footprint":
            with pytest.raises(TypeError):
                function(wrong)


def test_a_grid_stands_for_its_cells_and_never_its_values():
    assert square.batch.add(Grid([[7, 9]]), (0, 0)).tolist() == [[0, 0], [1, 0]]


def test_cells_are_exact_at_any_size():
    far = square.SquareCoord(10**30, -(10**30))
    grid = Grid([[1, 2]], origin=far)
    assert grid[far.walk("e")].tolist() == grid[grid].tolist() == [1, 2]
    assert grid[np.array([far], object)].tolist() == [1]


def test_errors_say_what_a_cell_is():
    grid = Grid([[1, 1]])
    for call in (
        lambda: grid.ray((0, 0), (0.3, 0.9)),
        lambda: paths.shortest_path(grid, (0.5, 0), (1, 0)),
        lambda: grid[[(0.5, 0)]],
        lambda: grid[np.ones((3, 2))],
    ):
        with pytest.raises(TypeError, match=r"cells are integers.*from_pixel"):
            call()
    with pytest.raises(ValueError, match=r"triples are hexes.*VoxelCoord"):
        filters.evolve({(0, 0, 0), (1, 0, 0)}, born={1}, survive={1})
