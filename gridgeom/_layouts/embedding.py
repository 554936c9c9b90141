# cython: boundscheck=True, cdivision=False, wraparound=True
"""The map between pixels and cells, for squares and hexes alike.

Cells stand in straight *lines*: rows, or for flat-top hexes columns. A cell's *place* is its number
within its line. The work is done in *cell units*, ``along`` those lines and ``across`` them, in
which cells and lines are both 1 apart. Every formula takes C doubles, Python's numbers or
arrays.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Floats, Ints
from gridgeom._lattice.description import Lattice, cross
from gridgeom._layouts.points import Point

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from math import fabs

    from gridgeom._kernels.uncompiled import are_small, new_cell, part
    from gridgeom._kernels.uncompiled_arrays import floor
    from gridgeom._layouts.points import as_point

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


class Embedding:
    """How a lattice lies in the plane. This is all that the algorithms know of a layout.

    ``is_flat`` says that the lines are columns, as they are on flat-top hexes. Slanted squares
    and rotated hexes have a ``basis``, which overrides the size: the pixels in one cell unit along
    the lines, and in one across them.
    """

    def __init__(
        self,
        lattice: Lattice[Any],
        tiling: Tiling,
        origin: Point,
        size: Point,
        *,
        is_flat: bool = False,
        basis: tuple[Point, Point] | None = None,
    ) -> None:
        self.lattice = lattice
        self.tiling = tiling
        self.origin = origin
        self.size = size
        self.is_flat = is_flat
        self.basis = basis

        # These hold the same facts as single numbers, which are C doubles when compiled.
        self.skew, self.shoulder, self.apex = tiling
        self.is_regular = tiling == REGULAR_HEXES
        self.corner_scale = lattice.corner_scale
        self.origin_x, self.origin_y = origin
        self.size_x, self.size_y = size
        step_along, step_across = basis or ((0.0, 0.0), (0.0, 0.0))
        self.xx, self.xy = step_along
        self.yx, self.yy = step_across

        # These are the pixels in a cell unit, at a size of 1.
        units = HEX_UNITS if self.skew else (1.0, 1.0)
        self.unit_x, self.unit_y = self.swap(*units)
        self.coord = lattice.coord
        self.corners = lattice.corners

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Embedding) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Any, ...]:
        return self.lattice, self.tiling, self.origin, self.size, self.is_flat, self.basis

    def center_of(self, cell: Any) -> Point:
        """The pixel at the center of one cell."""
        if type(cell) is not self.coord:
            cell = self.lattice.coerce(cell)
        if cython.compiled and are_small(part(cell, 0), part(cell, 1), 0):
            # Multiplying by 1.0 gives C doubles, which select the quick form of the method.
            return self.center(1.0 * part(cell, 0), 1.0 * part(cell, 1))
        return self.center(cell[0], cell[1])

    def corners_of(self, cell: Any) -> list[Point]:
        """The pixels at the corners of one cell."""
        if type(cell) is not self.coord:
            cell = self.lattice.coerce(cell)
        if cython.compiled and are_small(part(cell, 0), part(cell, 1), 0):
            a = part(cell, 0)
            b = part(cell, 1)
            return [self.corner(a, b, 1.0 * part(k, 0), 1.0 * part(k, 1)) for k in self.corners]
        return [self.corner(cell[0], cell[1], da, db) for da, db in self.corners]

    def cell_at(self, point: Any) -> Any:
        """The cell that holds one pixel."""
        x, y = as_point(point, "a point")
        along, across = self.in_cells(x, y)
        if not (fabs(along) < _FURTHEST and fabs(across) < _FURTHEST):
            check_reach(math.inf)
        a, b = self.containing(along, across)
        if self.is_flat:
            a, b = b, a
        axes = 3 if self.skew else 2
        return new_cell(self.coord, axes, int(a), int(b), int(-a - b))

    def swap(self, first: Any, second: Any) -> tuple[Any, Any]:
        """Reorder a pair from (x, y) to (along, across), or back."""
        return (second, first) if self.is_flat else (first, second)

    def at(self, along: Any, across: Any, is_point: bool) -> tuple[Any, Any]:
        """The pixel at a point that is given in cell units; or the same for a vector."""
        if self.basis is not None:
            x = along * self.xx + across * self.yx
            y = along * self.xy + across * self.yy
        else:
            x, y = (across, along) if self.is_flat else (along, across)
            x = x * self.unit_x * self.size_x
            y = y * self.unit_y * self.size_y
        return (x + self.origin_x, y + self.origin_y) if is_point else (x, y)

    def vector_at(self, along: Any, across: Any) -> tuple[Any, Any]:
        return self.at(along, across, is_point=False)

    def in_cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A pixel in cell units: the inverse of ``at``."""
        return self.vector_in_cells(x - self.origin_x, y - self.origin_y)

    def vector_in_cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        if self.basis is not None:
            # This is Cramer's rule.
            area = self.xx * self.yy - self.xy * self.yx
            return (x * self.yy - y * self.yx) / area, (self.xx * y - self.xy * x) / area
        x = x * (1 / (self.unit_x * self.size_x))
        y = y * (1 / (self.unit_y * self.size_y))
        return (y, x) if self.is_flat else (x, y)

    def center(self, a: Any, b: Any) -> tuple[Any, Any]:
        """The pixel at the center of the cell whose axes are a and b."""
        place, line = (b, a) if self.is_flat else (a, b)
        return self.at(place + self.skew * line, line * 1.0, is_point=True)

    def corner(self, a: Any, b: Any, da: Any, db: Any) -> tuple[Any, Any]:
        """The pixel at a cell's corner, where ``(da, db)`` is one of the lattice's ``corners``."""
        place, line, ahead, aside = (b, a, db, da) if self.is_flat else (a, b, da, db)
        # Corners lie on halves of a cell along the lines, so this sum is exact.
        along = place + self.skew * line + (ahead + self.skew * aside) / self.corner_scale
        if not self.skew:
            return self.at(along, line + aside / 2, is_point=True)
        # A hex's apex is a shoulder of two hexes in the next line. Measuring every corner as a
        # shoulder gives all three hexes exactly the same number for it.
        nearest = floor((aside + 1) / 3)
        across = (line * 1.0 + nearest) + (aside - 3 * nearest) * self.shoulder
        return self.at(along, across, is_point=True)

    def containing(self, along: Any, across: Any) -> tuple[Any, Any]:
        """The place and the line of the cell that holds a point in cell units."""
        nudge = NUDGE
        if not self.skew:
            return floor(along + (0.5 + nudge)), floor(across + (0.5 + nudge))
        if not self.is_regular:
            across = self._made_regular(across)
        # Three families of parallel lines cut each hex into six triangles. Flooring finds the
        # point's strip in each family, and so its triangle and its hex. Rounding to the nearest
        # center would send some ties one way and some the other.
        upright = 2 * along + nudge
        slanted = 1.5 * across - along + nudge
        strip_1 = floor(upright)
        strip_2 = floor(slanted)
        strip_3 = floor(upright + slanted)
        return floor((strip_1 - strip_2 + 1.5) / 3), floor((strip_2 + strip_3 + 2.5) / 3)

    def containing_in_blocks(self, points: Array) -> Iterator[tuple[slice, Floats, Floats]]:
        """The places and lines of many pixels, a few at a time so that the work stays in cache."""
        flat = points.reshape(-1, 2)
        for first in range(0, len(flat), _BLOCK):
            block = slice(first, first + _BLOCK)
            xy = flat[block].astype(np.float64, copy=False)
            with np.errstate(over="ignore", invalid="ignore"):
                along, across = self.in_cells(xy[:, 0], xy[:, 1])
            reach = np.max([along.max(), -along.min(), across.max(), -across.min()])
            if not reach < _FURTHEST and not np.isfinite(xy).all():
                raise ValueError("points must be finite, not NaN or infinite")
            check_reach(reach)
            yield block, *self.containing(along, across)

    def can_reach(self, points: Array) -> Bools:
        """Which pixels are finite, and near enough to the origin for floats to tell their cell."""
        with np.errstate(over="ignore", invalid="ignore"):
            along, across = self.in_cells(*points.astype(np.float64).T)
        return np.less(np.maximum(abs(along), abs(across)), _FURTHEST)  # type: ignore[no-any-return]

    def error(self, largest: float) -> float:
        """How far, in cells, rounding may have moved a point whose numbers are this large."""
        narrowest = min(map(abs, self.size))
        if self.basis:
            longest_step = max(math.hypot(*step) for step in self.basis)
            narrowest = abs(cross(*self.basis)) / longest_step
        magnitude = max(largest, *map(abs, self.origin))
        return min(2 * math.ulp(magnitude) / narrowest, 0.01)

    def _made_regular(self, across: Any) -> Any:
        """Stretch the space between two lines, so that the shoulders and apexes are regular."""
        # The stretch can jump at a shoulder or an apex. Half the nudge picks the side of that jump,
        # and is then taken off again, so that the whole nudge is left to pick the side of an edge.
        moved = across + NUDGE / 2
        levels = [0, self.shoulder, self.apex, 1]
        within = np.interp(moved - floor(moved), levels, [0, 1 / 3, 2 / 3, 1])
        return floor(moved) + within - NUDGE / 2


def check_reach(reach: float) -> None:
    if not reach < _FURTHEST:
        raise OverflowError("a point is too far from the origin for floats to tell its cell")
