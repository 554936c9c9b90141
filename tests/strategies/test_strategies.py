from hypothesis import find, given
from hypothesis import strategies as st

from gridgeom import strategies
from gridgeom.hex import CubeCoord
from gridgeom.square import SquareCoord


@given(grid=strategies.grids(elements=strategies.square_coords()), cell=st.from_type(CubeCoord))
def test_strategies_for_grids_of_cells_and_from_types(grid, cell):
    assert (type(grid[0, 0]), type(cell), sum(cell)) == (SquareCoord, CubeCoord, 0)


def test_strategies_shrink_toward_the_origin():
    assert find(strategies.cube_coords(), any).distance((0, 0, 0)) == 1
    assert find(strategies.square_coords(radius=9), any).distance((0, 0)) == 1
    holed = find(strategies.hex_grids(holes=True), lambda grid: not grid.mask.all())
    assert (len(holed), holed.array.size) == (1, 2)


@given(data=st.data(), radius=st.integers(0, 3))
def test_strategies_keep_to_their_radius(data, radius):
    assert data.draw(strategies.cube_coords(radius=radius)).distance((0, 0, 0)) <= radius
    assert data.draw(strategies.square_coords(radius=radius)).distance((0, 0)) <= radius
