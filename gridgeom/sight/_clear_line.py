"""The fast path of ``line_of_sight``, for an open cell on a grid that does not wrap.

Shadowcasting lights a cell's center if some beam of light, however thin, has the center within it
or on its edge. So the cell is seen if no wall meets the line just to one side of that slope.
"""

from typing import Any

from gridgeom.grid._stored import Stored

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import import_numpy, item_at, part

import_numpy()


def sees(grid: Stored, start: int, end: int, sectors: list[Any]) -> bool:
    """The two cells are flat indices."""
    x, y, _ = grid._locator.offset(start)
    dx, dy, _ = grid._locator.offset(end)
    dx, dy = dx - x, dy - y
    for outward, sideways, low in sectors:
        out_x, out_y, side_x, side_y = (
            part(outward, 0),
            part(outward, 1),
            part(sideways, 0),
            part(sideways, 1),
        )
        depth, column = dx * side_y - dy * side_x, out_x * dy - out_y * dx
        if not low * depth <= column <= depth:
            continue
        for tie in range(2):
            for row in range(1, depth):
                # This is the nearest column to the line. A tie is broken each way in turn.
                nearest = (2 * row * (column + depth) + depth - tie) // (2 * depth) - row
                cell = grid._locator.at(
                    x + row * out_x + nearest * side_x, y + row * out_y + nearest * side_y, 0
                )
                if cell < 0 or not item_at(grid._held, cell):
                    break
            else:
                return True
    return False
