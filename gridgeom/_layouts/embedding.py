"""The map between pixels and cells, for squares and hexes alike.

Cells stand in straight *lines*: rows, or for flat-top hexes columns. A cell's *place* is its number
within its line. The work is done in *cell units*, ``along`` those lines and ``across`` them, in
which cells and lines are both 1 apart. Every formula takes numbers or arrays.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints
from gridgeom._lattice.description import Lattice, cross
from gridgeom._layouts.points import Point

# A point on an edge is moved this far, in cells, so that rounding cannot pick its side.
NUDGE = 1e-9
# Past this many cells from the origin, floats no longer tell neighbors apart.
_FURTHEST = 2.0**49
_BLOCK = 1 << 13


class Tiling(NamedTuple):
    """Cells in straight lines. Cell k of line n is centered at ``(k + skew * n, n)``."""

    skew: float
    # A cell has its full width of 1 to this far from its line, and then narrows to its apex.
    shoulder: float
    apex: float

    def column(self, place: Ints, line: Ints) -> Ints:
        """A cell's place in an array whose odd lines are pushed on by the skew."""
        return place + (line >> 1) if self.skew else place


SQUARES = Tiling(skew=0, shoulder=0.5, apex=0.5)
REGULAR_HEXES = Tiling(skew=0.5, shoulder=1 / 3, apex=2 / 3)
# The pixels in a cell unit, along and across, on hexes of size 1.
HEX_UNITS = math.sqrt(3), 1.5


class Embedding(NamedTuple):
    """How a lattice lies in the plane. This is all that the algorithms know of a layout."""

    lattice: Lattice[Any]
    tiling: Tiling
    origin: Point
    size: Point
    # Whether the lines are columns, as they are on flat-top hexes.
    is_flat: bool = False
    # Slanted squares have, in place of a size, the step in pixels for x and that for y.
    basis: tuple[Point, Point] | None = None

    @property
    def units(self) -> Point:
        """The pixels in a cell unit, along and across, at a size of 1."""
        return HEX_UNITS if self.tiling.skew else (1.0, 1.0)

    def swap(self, first: Any, second: Any) -> tuple[Any, Any]:
        """Reorder a pair from (x, y) to (along, across), or back."""
        return (second, first) if self.is_flat else (first, second)

    def at(self, along: Any, across: Any) -> tuple[Any, Any]:
        """The pixel at a point that is given in cell units."""
        x, y = self.vector_at(along, across)
        return x + self.origin[0], y + self.origin[1]

    def vector_at(self, along: Any, across: Any) -> tuple[Any, Any]:
        if self.basis:
            (xx, xy), (yx, yy) = self.basis
            return along * xx + across * yx, along * xy + across * yy
        x, y = self.swap(along * self.units[0], across * self.units[1])
        return x * self.size[0], y * self.size[1]

    def in_cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A pixel in cell units: the inverse of ``at``."""
        return self.vector_in_cells(x - self.origin[0], y - self.origin[1])

    def vector_in_cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        if self.basis:
            # This is Cramer's rule.
            (for_x, for_y), area = self.basis, cross(*self.basis)
            with np.errstate(invalid="ignore"):
                return cross((x, y), for_y) / area, cross(for_x, (x, y)) / area
        unit_x, unit_y = self.swap(*self.units)
        return self.swap(x * (1 / (unit_x * self.size[0])), y * (1 / (unit_y * self.size[1])))

    def center(self, a: Any, b: Any) -> tuple[Any, Any]:
        """The pixel at the center of the cell whose axes are a and b."""
        place, line = self.swap(a, b)
        return self.at(place + self.tiling.skew * line, line * 1.0)

    def corner(self, a: Any, b: Any, da: Any, db: Any) -> tuple[Any, Any]:
        """The pixel at a cell's corner, where ``(da, db)`` is one of the lattice's ``corners``."""
        (place, line), (ahead, aside), skew = self.swap(a, b), self.swap(da, db), self.tiling.skew
        # Corners lie on halves of a cell along the lines, so this sum is exact.
        along = place + skew * line + (ahead + skew * aside) / self.lattice.corner_scale
        if not skew:
            return self.at(along, line + aside / 2)
        # A hex's apex is a shoulder of two hexes in the next line. Measuring every corner as a
        # shoulder gives all three hexes exactly the same number for it.
        nearest = (aside + 1) // 3
        return self.at(along, (line * 1.0 + nearest) + (aside - 3 * nearest) * self.tiling.shoulder)

    def containing(self, along: Any, across: Any, floor: Any) -> tuple[Any, Any]:
        """The place and the line of the cell that holds a point in cell units."""
        if not self.tiling.skew:
            return floor(along + (0.5 + NUDGE)), floor(across + (0.5 + NUDGE))
        if self.tiling != REGULAR_HEXES:
            across = self._made_regular(across, floor)
        # Three families of parallel lines cut each hex into six triangles. Flooring finds the
        # point's strip in each family, and so its triangle and its hex. Rounding to the nearest
        # center would send some ties one way and some the other.
        upright = 2 * along + NUDGE
        slanted = 1.5 * across - along + NUDGE
        first, second, third = floor(upright), floor(slanted), floor(upright + slanted)
        return floor((first - second + 1.5) / 3), floor((second + third + 2.5) / 3)

    def containing_in_blocks(self, points: Array) -> Iterator[tuple[slice, Floats, Floats]]:
        """The places and lines of many pixels, a few at a time so that the work stays in cache."""
        flat = points.reshape(-1, 2)
        for first in range(0, len(flat), _BLOCK):
            block = slice(first, first + _BLOCK)
            xy = flat[block].astype(np.float64, copy=False)
            with np.errstate(over="ignore"):
                along, across = self.in_cells(xy[:, 0], xy[:, 1])
            reach = np.max([along.max(), -along.min(), across.max(), -across.min()])
            if not reach < _FURTHEST and not np.isfinite(xy).all():
                raise ValueError("points must be finite, not NaN or infinite")
            check_reach(reach)
            yield block, *self.containing(along, across, np.floor)

    def error(self, largest: float) -> float:
        """How far, in cells, rounding may have moved a point whose numbers are this large."""
        narrowest = min(map(abs, self.size))
        if self.basis:
            narrowest = abs(cross(*self.basis)) / max(math.hypot(*step) for step in self.basis)
        return min(2 * math.ulp(max(largest, *map(abs, self.origin))) / narrowest, 0.01)

    def _made_regular(self, across: Any, floor: Any) -> Any:
        """Stretch the space between two lines, so that the shoulders and apexes are regular."""
        # The stretch can jump at a shoulder or an apex. Half the nudge picks the side of that jump,
        # and is then taken off again, so that the whole nudge is left to pick the side of an edge.
        moved, (_, shoulder, apex) = across + NUDGE / 2, self.tiling
        within = np.interp(moved - floor(moved), [0, shoulder, apex, 1], [0, 1 / 3, 2 / 3, 1])
        return floor(moved) + within - NUDGE / 2


def check_reach(reach: float) -> None:
    if not reach < _FURTHEST:
        raise OverflowError("a point is too far from the origin for floats to tell its cell")
