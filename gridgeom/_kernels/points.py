"""The regular hexes that hold many points."""

from __future__ import annotations

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


def locate_hexes(
    points: Buffer,
    axes: tuple[tuple[int, float, float], ...],
    nudge: float,
    furthest: float,
    columns: Buffer,
    lines: Buffer,
) -> bool:
    """Find each point's column and line, by the arithmetic of ``hex.Layout._containing``.

    ``axes`` has, for the way along the lines and the way across: 0 for x or 1 for y, the origin,
    and the scale. Return False, with the work undone, if a point is not within ``furthest`` cells.
    """
    (axis, along_origin, along_scale), (_, across_origin, across_scale) = axes
    if not len(points) == 2 * len(columns) == 2 * len(lines) or axis not in (0, 1):
        raise ValueError("the points do not fit the buffers")
    with cython.nogil:
        for point in range(len(lines)):
            along = (points[2 * point + axis] - along_origin) * along_scale
            across = (points[2 * point + 1 - axis] - across_origin) * across_scale
            if not (abs(along) < furthest and abs(across) < furthest):
                with cython.gil:
                    return False
            upright, slanted = 2 * along + nudge, 1.5 * across - along + nudge
            first, second, third = _floor(upright), _floor(slanted), _floor(upright + slanted)
            line = _third_of(second + third + 2)
            columns[point], lines[point] = _third_of(first - second + 1) + (line >> 1), line
            if point & 0xFFFFF == 0xFFFFF:
                pace(0xFFFFFF)
    return True


def _floor(number: float) -> int:
    whole = int(number)
    return whole - (whole > number)


def _third_of(number: int) -> int:
    """Rounded down. C rounds toward 0, so the number is first made positive."""
    lift = 1
    lift <<= 56
    return (number + 3 * lift) // 3 - lift
