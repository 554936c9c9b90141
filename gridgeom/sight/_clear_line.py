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
    """The beam that shows a cell of a sector, as the rise and run of its two slopes; or None."""
    x, y, _ = grid._locator.offset(start)
    (out_x, out_y), (side_x, side_y), least = sector
    low = max(2 * column - 1, 2 * depth * least)
    high = min(2 * column + 1, 2 * depth)
    low_run = high_run = 2 * depth
    for row in range(1, depth + 1):
        # Adding a slope of 1 keeps the numbers that are divided positive.
        first = (2 * row * (low + low_run) + low_run) // (2 * low_run) - row
        last = (2 * row * (high + high_run) + high_run - 1) // (2 * high_run) - row
        for lit in range(first, last + 1):
            a = x + row * out_x + lit * side_x
            b = y + row * out_y + lit * side_y
            way = 1 - 2 * (lit < 0)
            is_behind_a_corner = not (
                cut_corners
                or lit == 0
                or _is_clear(grid, a - out_x, b - out_y)
                or _is_clear(grid, a - way * side_x, b - way * side_y)
            )
            if is_behind_a_corner or (row < depth and not _is_clear(grid, a, b)):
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
    is_seen = is_centered or not _is_clear(grid, a, b)
    return (low, low_run, high, high_run) if is_seen else None


def _is_clear(grid: Stored, x: int, y: int) -> bool:
    cell = grid._locator.at(x, y, 0)
    return cell >= 0 and bool(item_at(grid._held, cell))


def sees(grid: Stored, start: int, end: int, sectors: list[Any]) -> bool:
    """The fast path for an open cell, where corners may be cut and the grid does not wrap.

    The cell's center is lit if no wall meets the line just to one side of its slope.
    """
    x, y, _ = grid._locator.offset(start)
    dx, dy, _ = grid._locator.offset(end)
    dx, dy = dx - x, dy - y
    for outward, sideways, low in sectors:
        out_x = part(outward, 0)
        out_y = part(outward, 1)
        side_x = part(sideways, 0)
        side_y = part(sideways, 1)
        depth = dx * side_y - dy * side_x
        column = out_x * dy - out_y * dx
        if not low * depth <= column <= depth:
            continue
        for tie in range(2):
            for row in range(1, depth):
                # This is the nearest column to the line. A tie is broken each way in turn.
                nearest = (2 * row * (column + depth) + depth - tie) // (2 * depth) - row
                a = x + row * out_x + nearest * side_x
                b = y + row * out_y + nearest * side_y
                if not _is_clear(grid, a, b):
                    break
            else:
                return True
    return False
