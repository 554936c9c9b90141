"""Opening a saved grid, of whichever kind it is."""

from __future__ import annotations

from gridgeom.grid._hex import HexGrid
from gridgeom.grid._io.saving import BinaryFile, read
from gridgeom.grid._square import Grid
from gridgeom.grid._voxel import VoxelGrid


def load(file: BinaryFile) -> Grid | HexGrid | VoxelGrid:
    """Return the grid that :meth:`~.Grid.save` wrote to a path or a binary file.

    No code from the file is run, and the size limit is checked before anything is unpacked.

    Raises
    ------
    ValueError
        If the file is damaged, is not a saved grid, or is from a later release. The message says
        which.

    Examples
    --------
    >>> import io
    >>> board, file = HexGrid.hexagon(2, fill="."), io.BytesIO()
    >>> board.save(file)
    >>> load(io.BytesIO(file.getvalue())) == board
    True
    """
    classes = {kind.__name__: kind for kind in (Grid, HexGrid, VoxelGrid)}
    grid: Grid | HexGrid | VoxelGrid = read(file, classes)
    return grid
