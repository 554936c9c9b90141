"""Spirals that fill a rectangle."""

from __future__ import annotations

from typing import SupportsIndex

from gridgeom._lattice.aliases import CoordLike
from gridgeom._limits import COORD_BYTES, at_least, check_size
from gridgeom.square._coord import LATTICE, SquareCoord


def rectangle_order(
    width: SupportsIndex,
    height: SupportsIndex,
    *,
    inward: bool = False,
    clockwise: bool = True,
    origin: CoordLike = (0, 0),
) -> list[SquareCoord]:
    """Return every cell of a rectangle once, in a spiral whose every move is one step.

    Inward, it starts at ``origin``, the top left cell, as a spiral matrix does. Outward, it
    starts on the rectangle's middle line and ends at ``origin``.

    Examples
    --------
    >>> [tuple(cell) for cell in rectangle_order(3, 2, inward=True)]
    [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)]
    >>> rectangle_order(5, 5)[0]
    SquareCoord(x=2, y=2)
    """
    across = at_least(0, width, "the width")
    down = at_least(0, height, "the height")
    check_size(across * down * COORD_BYTES, "the spiral")

    # The spiral is always built inward. An outward one is wound the other way, and then reversed.
    turns_right = bool(clockwise) == bool(inward)
    if turns_right:
        dx, dy = 1, 0
        side, next_side = across, down
    else:
        dx, dy = 0, 1
        side, next_side = down, across

    # Start one step short of the corner, so that the first side is like all the others.
    x, y = LATTICE.coerce(origin) - (dx, dy)
    cells: list[SquareCoord] = []
    while side > 0 and next_side > 0:
        cells += [LATTICE.make(x + dx * k, y + dy * k) for k in range(1, side + 1)]
        x, y = cells[-1]
        dx, dy = (-dy, dx) if turns_right else (dy, -dx)
        # This side has taken the first cell of the next.
        side, next_side = next_side - 1, side
    return cells if inward else cells[::-1]
