"""The grids that hold a layout's cells."""

from typing import Any

from gridgeom._arrays.convert import Array, Bools
from gridgeom._layouts.embedding import Embedding, check_reach
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._frame import Frame
from gridgeom.grid._hex import HexGrid, scheme_for
from gridgeom.grid._lookup import chosen
from gridgeom.grid._square import Grid
from gridgeom.hex._coord import CubeCoord


def grid_on(
    embedding: Embedding, array: Array, mask: Array | None, line: int, column: int
) -> AnyGrid[Any]:
    """A grid from an array indexed ``[line, column]``, given its first line and column."""
    if embedding.lattice.coord is not CubeCoord:
        return Grid(array, origin=(column, line), mask=mask)
    if embedding.is_flat:
        # The lines of flat-top hexes run down the page.
        array = array.T.copy()
        mask = None if mask is None else mask.T
    scheme = scheme_for("flat" if embedding.is_flat else "pointy")
    origin = CubeCoord.from_offset(*embedding.swap(column, line), scheme)
    return HexGrid(array, scheme, origin=origin, mask=mask)


def frame_in(embedding: Embedding, grid: AnyGrid[Any], name: str) -> Frame[Any]:
    """The frame of an argument, which must be a grid of the layout's kind of cells."""
    frame = checked_grid(grid, name)._frame
    if frame.lattice is not embedding.lattice:
        raise TypeError(
            f"{name} is a {type(grid).__name__}, but the cells of its layout are of the class "
            f"{embedding.lattice.coord.__name__}"
        )
    if frame.stagger is not None and bool(frame.stagger) != embedding.is_flat:
        raise ValueError(
            f"the hexes of {name} and of its layout must both be flat or both be pointy"
        )
    check_size(frame.size * 8, "the grid")
    check_reach(max(map(abs, (*frame.origin, *frame.last))))
    return frame


def cells_to_fill(grid: AnyGrid[Any]) -> Bools | None:
    """Which places of a ``grid=`` argument a result has; or None for all of them."""
    if grid._array.dtype != bool:
        return grid._exists
    is_true = chosen(grid)
    if not is_true.any():
        raise ValueError(
            "grid is boolean, so it stands for its true cells, and it has none; for all its cells, "
            "pass ~grid"
        )
    return is_true
