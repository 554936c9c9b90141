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
    start, stop = (LATTICE.steps.index(as_direction(LATTICE, way)._step) for way in (first, last))
    sectors = (stop - start) % 6
    check_size((sectors * reach * (reach + 1) // 2 + reach + 1) * COORD_BYTES, "the shape")
    cells = [tip]
    for ring in range(1, reach + 1):
        q, r = LATTICE.steps[start]
        q = tip.q + q * ring
        r = tip.r + r * ring
        cells.append(LATTICE.make(q, r))
        for taken in range(sectors * ring):
            # A ring's side runs 120 degrees clockwise of the corner that it leaves.
            dq, dr = LATTICE.steps[(start + 2 + taken // ring) % 6]
            q, r = q + dq, r + dr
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
    return wedge(length - 1, way, way.turn(60), center=origin) if length else []


def bounding_hexagon(cells: Cells) -> tuple[CubeCoord, int]:
    """Return the center and radius of a smallest hexagon that holds all the cells.

    Examples
    --------
    >>> bounding_hexagon([(0, 0, 0), (4, -2, -2), (4, 0, -4)])
    (CubeCoord(q=2, r=0, s=-2), 2)
    """
    components = list(zip(*as_cells(cells, LATTICE).coords(), strict=True))
    if not components:
        raise ValueError("there is no smallest hexagon around no cells")
    lows = [min(each) for each in components]
    highs = [max(each) for each in components]
    # Each component of the center must lie in [high - radius, low + radius], and they sum to 0.
    radius = max(
        *((high - low + 1) // 2 for low, high in zip(lows, highs, strict=True)),
        (sum(highs) + 2) // 3,
        (2 - sum(lows)) // 3,
    )
    center = [high - radius for high in highs]
    for axis, low in enumerate(lows):
        center[axis] = min(center[axis] - sum(center), low + radius)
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
