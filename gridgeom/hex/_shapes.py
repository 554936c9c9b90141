"""Sets of hexagonal cells."""

from __future__ import annotations

from typing import SupportsIndex

from gridgeom._lattice import shapes
from gridgeom._lattice.aliases import Cells, CoordLike
from gridgeom._lattice.cells import as_cells
from gridgeom._lattice.directions import as_direction
from gridgeom._lattice.orientations import orientations_of
from gridgeom._limits import COORD_BYTES, at_least, check_size
from gridgeom.hex._coord import LATTICE, CubeCoord, HexDirection
from gridgeom.hex._systems import OFFSET_SCHEMES, OffsetScheme, find_scheme


def rectangle(
    width: SupportsIndex,
    height: SupportsIndex,
    scheme: OffsetScheme,
    *,
    origin: CoordLike = (0, 0, 0),
) -> list[CubeCoord]:
    """Return ``width`` columns by ``height`` rows of an offset scheme, in reading order.

    Examples
    --------
    >>> [cell.to_axial() for cell in rectangle(1, 3, "odd-r")]
    [(0, 0), (0, 1), (-1, 2)]
    """
    find_scheme(scheme, OFFSET_SCHEMES)
    left, top = LATTICE.coerce(origin).to_offset(scheme)
    places = shapes.block(width, height)
    return [CubeCoord.from_offset(left + col, top + row, scheme) for col, row in places]


def parallelogram(
    width: SupportsIndex, height: SupportsIndex, *, origin: CoordLike = (0, 0, 0)
) -> list[CubeCoord]:
    """Return a parallelogram of hexes from ``origin``: ``width`` along q and ``height`` along r.

    Examples
    --------
    >>> [cell.to_axial() for cell in parallelogram(2, 2)]
    [(0, 0), (1, 0), (0, 1), (1, 1)]
    """
    corner = LATTICE.coerce(origin)
    return [LATTICE.make(corner.q + q, corner.r + r) for q, r in shapes.block(width, height)]


def wedge(
    radius: SupportsIndex,
    first: HexDirection | str,
    last: HexDirection | str,
    *,
    center: CoordLike = (0, 0, 0),
) -> list[CubeCoord]:
    """Return the part of a disk from direction ``first`` clockwise to ``last``, both included.

    The cells come ring by ring, from the center.

    Examples
    --------
    >>> [cell.to_axial() for cell in wedge(1, "n", "se")]
    [(0, 0), (0, -1), (1, -1), (1, 0)]
    """
    reach = at_least(0, radius, "the radius")
    tip = LATTICE.coerce(center)
    start = LATTICE.steps.index(as_direction(LATTICE, first)._step)
    stop = LATTICE.steps.index(as_direction(LATTICE, last)._step)
    sectors = (stop - start) % 6
    # Ring k has k cells in each sector of 60 degrees, and one more to close the arc.
    count = sectors * reach * (reach + 1) // 2 + reach + 1
    check_size(count * COORD_BYTES, "the shape")

    cells = [tip]
    outward_q, outward_r = LATTICE.steps[start]
    for ring in range(1, reach + 1):
        q = tip.q + ring * outward_q
        r = tip.r + ring * outward_r
        cells.append(LATTICE.make(q, r))
        for corner in range(start, start + sectors):
            # A ring's side runs 120 degrees clockwise of the corner that it leaves.
            dq, dr = LATTICE.steps[(corner + 2) % 6]
            for _ in range(ring):
                q += dq
                r += dr
                cells.append(LATTICE.make(q, r))
    return cells


def triangle(
    side: SupportsIndex, *, direction: HexDirection | str = "se", origin: CoordLike = (0, 0, 0)
) -> list[CubeCoord]:
    """Return a triangle with ``side`` cells on each side and a corner at ``origin``.

    One side runs from there in ``direction``, and another 60 degrees clockwise of it.

    Examples
    --------
    >>> [cell.to_axial() for cell in triangle(2)]
    [(0, 0), (1, 0), (0, 1)]
    """
    way = as_direction(LATTICE, direction)
    length = at_least(0, side, "the side")
    if length == 0:
        return []
    return wedge(length - 1, way, way.turn(60), center=origin)


def bounding_hexagon(cells: Cells) -> tuple[CubeCoord, int]:
    """Return the center and radius of a smallest hexagon that holds all the cells.

    Examples
    --------
    >>> bounding_hexagon([(0, 0, 0), (4, -2, -2), (4, 0, -4)])
    (CubeCoord(q=2, r=0, s=-2), 2)
    """
    coords = as_cells(cells, LATTICE).coords()
    if not coords:
        raise ValueError("there is no smallest hexagon around no cells")
    components = list(zip(*coords, strict=True))
    lows = [min(each) for each in components]
    highs = [max(each) for each in components]

    # Each component of the center must lie in [high - radius, low + radius]. So the radius must be
    # large enough that none of those ranges is empty, and that the components can sum to 0.
    half_widths = [(high - low + 1) // 2 for low, high in zip(lows, highs, strict=True)]
    third_of_highs = (sum(highs) + 2) // 3
    third_of_lows = (2 - sum(lows)) // 3
    radius = max(*half_widths, third_of_highs, third_of_lows)

    # Start each component at the bottom of its range, and raise them in turn until they sum to 0.
    center = [high - radius for high in highs]
    for axis, low in enumerate(lows):
        shortfall = -sum(center)
        center[axis] = min(center[axis] + shortfall, low + radius)
    return CubeCoord(*center), radius


def orientations(cells: Cells, *, reflect: bool = True) -> list[frozenset[CubeCoord]]:
    """Return the distinct rotations and reflections of a set of cells: 12 at most.

    Each is moved so that its least q and least r are 0. The first is the shape as given.

    Examples
    --------
    >>> len(orientations(triangle(2))), len(orientations(parallelogram(3, 2)))
    (2, 6)
    """
    return orientations_of(LATTICE, cells, reflect=reflect)
