"""Whether one cell sees another: shadowcasting with only the beam that falls on that cell.

``_shadows`` explains sectors and slopes. Such a beam is under a column wide, so it covers at most
two cells of a row, and a wall can narrow it but never split it.
"""

from typing import Any

from gridgeom.grid._stored import Stored

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import part
    from gridgeom._kernels.uncompiled_arrays import import_numpy, item_at

import_numpy()


def lit_slopes(
    grid: Stored, start: int, sector: Any, depth: int, column: int, cut_corners: bool
) -> tuple[int, int, int, int] | None:
    """Return the beam that lights a cell of a sector, or None if the cell is hidden.

    The beam is the rise and run of its low slope, and then those of its high slope.
    """
    x, y, _ = grid._locator.offset(start)
    (out_x, out_y), (side_x, side_y), least_slope = sector

    # The beam starts as wide as the cell, less any part that is outside the sector.
    low = max(2 * column - 1, 2 * depth * least_slope)
    high = min(2 * column + 1, 2 * depth)
    low_run = high_run = 2 * depth

    for row in range(1, depth + 1):
        # Adding a slope of 1 keeps the numbers that are divided positive.
        first = (2 * row * (low + low_run) + low_run) // (2 * low_run) - row
        last = (2 * row * (high + high_run) + high_run - 1) // (2 * high_run) - row
        for lit in range(first, last + 1):
            cell_x = x + row * out_x + lit * side_x
            cell_y = y + row * out_y + lit * side_y
            side_sign = -1 if lit < 0 else 1
            is_behind_a_corner = not (
                cut_corners
                or lit == 0
                or _is_clear(grid, cell_x - out_x, cell_y - out_y)
                or _is_clear(grid, cell_x - side_sign * side_x, cell_y - side_sign * side_y)
            )
            if is_behind_a_corner or (row < depth and not _is_clear(grid, cell_x, cell_y)):
                if lit == first:
                    low = 2 * lit + 1
                    low_run = 2 * row
                else:
                    high = 2 * lit - 1
                    high_run = 2 * row
        if low * high_run >= high * low_run:
            return None

    # A wall is seen if any of it is lit, and an open cell only if its center is.
    is_centered = low * depth <= column * low_run and column * high_run <= high * depth
    is_seen = is_centered or not _is_clear(grid, cell_x, cell_y)
    return (low, low_run, high, high_run) if is_seen else None


def _is_clear(grid: Stored, x: int, y: int) -> bool:
    cell = grid._locator.at(x, y, 0)
    return cell >= 0 and bool(item_at(grid._held, cell))


def sees(grid: Stored, start: int, end: int, sectors: list[Any]) -> bool:
    """The fast path for an open cell, where corners may be cut and the grid does not wrap.

    The cell's center is lit if no wall meets the line just to one side of its slope.
    """
    x, y, _ = grid._locator.offset(start)
    end_x, end_y, _ = grid._locator.offset(end)
    dx = end_x - x
    dy = end_y - y
    for outward, sideways, least_slope in sectors:
        out_x = part(outward, 0)
        out_y = part(outward, 1)
        side_x = part(sideways, 0)
        side_y = part(sideways, 1)

        depth = dx * side_y - dy * side_x
        column = out_x * dy - out_y * dx
        if not least_slope * depth <= column <= depth:
            continue
        for tie in range(2):
            for row in range(1, depth):
                # This is the nearest column to the line. A tie is broken each way in turn.
                nearest = (2 * row * (column + depth) + depth - tie) // (2 * depth) - row
                cell_x = x + row * out_x + nearest * side_x
                cell_y = y + row * out_y + nearest * side_y
                if not _is_clear(grid, cell_x, cell_y):
                    break
            else:
                return True
    return False
