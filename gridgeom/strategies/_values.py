"""Strategies for coordinates, boxes and directions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from hypothesis import strategies as st

from gridgeom._lattice.aliases import C
from gridgeom._limits import at_least
from gridgeom.hex._coord import CubeCoord, FlatDirection, PointyDirection
from gridgeom.square import _boxes as square
from gridgeom.square._coord import Direction, SquareCoord
from gridgeom.voxel import _boxes as voxel
from gridgeom.voxel._coord import VoxelCoord

# A cell is drawn within one of these distances of the origin, so that two cells are sometimes a few
# steps apart and sometimes past 64 bits. A failure shrinks toward the first.
_REACHES = 3, 10, 1000, 2**128


def square_coords(*, radius: int | None = None) -> st.SearchStrategy[SquareCoord]:
    """Square cells within ``radius`` steps of the origin; by default, near, middling and huge.

    Examples
    --------
    >>> find(square_coords(), lambda cell: cell.x > 2)
    SquareCoord(x=3, y=0)
    """

    def within(n: int) -> st.SearchStrategy[SquareCoord]:
        parts = st.integers(-n, n)
        return st.builds(SquareCoord, parts, parts)

    return _at_every_scale(within, radius)


def cube_coords(*, radius: int | None = None) -> st.SearchStrategy[CubeCoord]:
    """Hex cells within ``radius`` steps of the origin; by default, near, middling and huge.

    Examples
    --------
    >>> find(cube_coords(radius=5), lambda cell: cell.q > 2)
    CubeCoord(q=3, r=0, s=-3)
    """

    def within(n: int) -> st.SearchStrategy[CubeCoord]:
        # A pair (q, r) whose s is too large is folded back into the hexagon.
        def cell(q: int, r: int) -> CubeCoord:
            return CubeCoord.from_axial(q, r if abs(q + r) <= n else -r)

        return st.builds(cell, st.integers(-n, n), st.integers(-n, n))

    return _at_every_scale(within, radius)


def voxel_coords(*, radius: int | None = None) -> st.SearchStrategy[VoxelCoord]:
    """Voxels within ``radius`` steps of the origin; by default, near, middling and huge.

    Examples
    --------
    >>> find(voxel_coords(), lambda cell: cell.z > 2)
    VoxelCoord(x=0, y=0, z=3)
    """

    def within(n: int) -> st.SearchStrategy[VoxelCoord]:
        parts = st.integers(-n, n)
        return st.builds(VoxelCoord, parts, parts, parts)

    return _at_every_scale(within, radius)


def square_boxes(*, radius: int | None = None) -> st.SearchStrategy[square.Box]:
    """Boxes whose corners are those of :func:`square_coords`.

    For sets of boxes, map lists of them through ``BoxSet``, or use ``from_type(BoxSet)``.

    Examples
    --------
    >>> find(square_boxes(radius=9), lambda box: box.low.x < 0).area
    2
    """
    corners = square_coords(radius=radius)
    return st.builds(square.Box, corners, corners)


def voxel_boxes(*, radius: int | None = None) -> st.SearchStrategy[voxel.Box]:
    """Boxes whose corners are those of :func:`voxel_coords`.

    Examples
    --------
    >>> find(voxel_boxes(), lambda box: True)
    Box((0, 0, 0), (0, 0, 0))
    """
    corners = voxel_coords(radius=radius)
    return st.builds(voxel.Box, corners, corners)


def square_directions() -> st.SearchStrategy[Direction]:
    """Members of :class:`.Direction`.

    Examples
    --------
    >>> find(square_directions(), lambda way: way.vector.y > 0)
    Direction.SE
    """
    return st.sampled_from(Direction)


def flat_directions() -> st.SearchStrategy[FlatDirection]:
    """Members of :class:`.FlatDirection`.

    Examples
    --------
    >>> find(flat_directions(), lambda way: True)
    FlatDirection.N
    """
    return st.sampled_from(FlatDirection)


def pointy_directions() -> st.SearchStrategy[PointyDirection]:
    """Members of :class:`.PointyDirection`.

    Examples
    --------
    >>> find(pointy_directions(), lambda way: True)
    PointyDirection.NE
    """
    return st.sampled_from(PointyDirection)


def _at_every_scale(
    within: Callable[[int], st.SearchStrategy[C]], radius: int | None
) -> st.SearchStrategy[C]:
    limit = _REACHES[-1] if radius is None else at_least(0, radius, "the radius")
    scales = [within(reach) for reach in _REACHES if reach < limit]
    scales.append(within(limit))
    if limit > 2**20:
        # Hypothesis favors small integers, so it would seldom come near a large limit by itself.
        # These cells are a small one doubled many times, and moved a little.
        def far_out(small: Any, doublings: int, offset: Any) -> Any:
            return small * 2**doublings + offset

        doublings = st.sampled_from(range(10, limit.bit_length() - 3))
        small_but_not_zero = within(3).filter(any)
        scales.append(st.builds(far_out, small_but_not_zero, doublings, within(10)))
    return st.one_of(scales)
