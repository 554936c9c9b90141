"""Hypothesis strategies for code that uses gridgeom. Everything shrinks toward the origin."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from gridgeom._arrays.values import array_of
from gridgeom._errors import missing_extra
from gridgeom._limits import at_least
from gridgeom.grid._base import VoxelWrap, Wrap
from gridgeom.grid._hex import HexGrid
from gridgeom.grid._square import Grid
from gridgeom.grid._voxel import VoxelGrid
from gridgeom.hex._coord import CubeCoord, FlatDirection, PointyDirection
from gridgeom.hex._systems import OFFSET_SCHEMES, OffsetScheme
from gridgeom.square import _boxes as square
from gridgeom.square._coord import Direction, SquareCoord
from gridgeom.voxel import _boxes as voxel
from gridgeom.voxel._coord import VoxelCoord

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise missing_extra(__name__, "hypothesis", "test") from error

__all__ = [
    "cube_coords",
    "flat_directions",
    "grids",
    "hex_grids",
    "pointy_directions",
    "square_boxes",
    "square_coords",
    "square_directions",
    "voxel_boxes",
    "voxel_coords",
    "voxel_grids",
]


def square_coords(*, radius: int | None = None) -> st.SearchStrategy[SquareCoord]:
    """Square cells within ``radius`` steps of the origin; by default, of any size.

    Examples
    --------
    >>> find(square_coords(), lambda cell: cell.x > 2)
    SquareCoord(x=3, y=0)
    """
    return st.builds(SquareCoord, _components(radius), _components(radius))


def cube_coords(*, radius: int | None = None) -> st.SearchStrategy[CubeCoord]:
    """Hex cells within ``radius`` steps of the origin; by default, of any size.

    Examples
    --------
    >>> find(cube_coords(radius=5), lambda cell: cell.q > 2)
    CubeCoord(q=3, r=0, s=-3)
    """

    def in_column(q: int) -> st.SearchStrategy[CubeCoord]:
        ends = (None, None) if radius is None else (-radius - min(q, 0), radius - max(q, 0))
        return st.integers(*ends).map(lambda r: CubeCoord.from_axial(q, r))

    return _components(radius).flatmap(in_column)


def voxel_coords(*, radius: int | None = None) -> st.SearchStrategy[VoxelCoord]:
    """Voxels within ``radius`` steps of the origin; by default, of any size.

    Examples
    --------
    >>> find(voxel_coords(), lambda cell: cell.z > 2)
    VoxelCoord(x=0, y=0, z=3)
    """
    return st.builds(VoxelCoord, *[_components(radius)] * 3)


def square_boxes(*, radius: int | None = None) -> st.SearchStrategy[square.Box]:
    """Boxes whose corners are those of :func:`square_coords`.

    For sets of boxes, map lists of them through ``BoxSet``, or use ``from_type(BoxSet)``.

    Examples
    --------
    >>> find(square_boxes(radius=9), lambda box: box.low.x < 0).area
    2
    """
    return st.builds(square.Box, *[square_coords(radius=radius)] * 2)


def voxel_boxes(*, radius: int | None = None) -> st.SearchStrategy[voxel.Box]:
    """Boxes whose corners are those of :func:`voxel_coords`.

    Examples
    --------
    >>> find(voxel_boxes(), lambda box: True)
    Box((0, 0, 0), (0, 0, 0))
    """
    return st.builds(voxel.Box, *[voxel_coords(radius=radius)] * 2)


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


def grids(
    *,
    elements: st.SearchStrategy[Any] | None = None,
    max_side: int = 8,
    wrap: Wrap | st.SearchStrategy[Wrap | None] | None = None,
    origin: tuple[int, int] | st.SearchStrategy[SquareCoord] = (0, 0),
    holes: bool = False,
) -> st.SearchStrategy[Grid]:
    """Grids of any shape up to ``max_side``, holding ``elements``: by default, digits.

    ``wrap`` and ``origin`` are values, or strategies for them. With ``holes``, cells may be
    missing.

    Examples
    --------
    >>> find(grids(), lambda grid: grid.width > 1)
    Grid(2x1, int64)
    00
    """
    return _cartesian_grids(Grid, 2, elements, max_side, wrap, origin, holes)


def voxel_grids(
    *,
    elements: st.SearchStrategy[Any] | None = None,
    max_side: int = 4,
    wrap: VoxelWrap | st.SearchStrategy[VoxelWrap | None] | None = None,
    origin: tuple[int, int, int] | st.SearchStrategy[VoxelCoord] = (0, 0, 0),
    holes: bool = False,
) -> st.SearchStrategy[VoxelGrid]:
    """Like :func:`grids`, in three dimensions.

    Examples
    --------
    >>> find(voxel_grids(), lambda grid: grid.depth > 1).array.shape
    (2, 1, 1)
    """
    return _cartesian_grids(VoxelGrid, 3, elements, max_side, wrap, origin, holes)


def hex_grids(
    *,
    elements: st.SearchStrategy[Any] | None = None,
    max_side: int = 8,
    wrap: Wrap | st.SearchStrategy[Wrap | None] | None = None,
    origin: tuple[int, int, int] | st.SearchStrategy[CubeCoord] = (0, 0, 0),
    scheme: OffsetScheme | None = None,
    holes: bool = False,
) -> st.SearchStrategy[HexGrid]:
    """Like :func:`grids`, in ``scheme`` or in any.

    At least one cell exists, and a side that must be even to wrap is.

    Examples
    --------
    >>> find(hex_grids(scheme="odd-r", wrap="y"), lambda grid: True).height
    2
    """
    at_least(1 if wrap is None else 2, max_side, "max_side")

    def build(draw: st.DrawFn) -> HexGrid:
        name: Any = scheme or draw(st.sampled_from(list(OFFSET_SCHEMES)))
        wrapped = _value(draw, wrap)
        height, width = (
            unit * draw(st.integers(1, max_side // unit))
            for axis, suffix in (("y", "-r"), ("x", "-q"))
            for unit in [2 if axis in (wrapped or "") and name.endswith(suffix) else 1]
        )
        array, mask = _array_and_mask(draw, (height, width), elements, holes)
        return HexGrid(array, name, origin=_value(draw, origin), wrap=wrapped, mask=mask)

    return _drawn_by(build)


def _components(radius: int | None) -> st.SearchStrategy[int]:
    if radius is None:
        return st.integers()
    return st.integers(-at_least(0, radius, "the radius"), radius)


# Hypothesis reads the source of each function that this decorates, so there is only one.
@st.composite
def _drawn_by(draw: st.DrawFn, build: Any) -> Any:
    return build(draw)


def _value(draw: st.DrawFn, value: Any) -> Any:
    return draw(value) if isinstance(value, st.SearchStrategy) else value


def _cartesian_grids(
    kind: Any, axes: int, elements: Any, max_side: int, wrap: Any, origin: Any, holes: bool
) -> st.SearchStrategy[Any]:
    sides = st.integers(1, at_least(1, max_side, "max_side"))

    def build(draw: st.DrawFn) -> Any:
        shape = tuple(draw(sides) for _ in range(axes))
        array, mask = _array_and_mask(draw, shape, elements, holes)
        return kind(array, origin=_value(draw, origin), wrap=_value(draw, wrap), mask=mask)

    return _drawn_by(build)


def _array_and_mask(draw: st.DrawFn, shape: tuple[int, ...], elements: Any, holes: bool) -> Any:
    size, values = math.prod(shape), st.integers(0, 9) if elements is None else elements
    array = array_of(draw(st.lists(values, min_size=size, max_size=size))).reshape(shape)
    if not holes:
        return array, None
    mask = np.array(draw(st.lists(st.integers(0, 4), min_size=size, max_size=size))) < 4
    mask[0] |= not mask.any()
    return array, mask.reshape(shape)


st.register_type_strategy(SquareCoord, square_coords())
st.register_type_strategy(CubeCoord, cube_coords())
st.register_type_strategy(VoxelCoord, voxel_coords())
st.register_type_strategy(Grid, grids())
st.register_type_strategy(HexGrid, hex_grids())
st.register_type_strategy(VoxelGrid, voxel_grids())
st.register_type_strategy(square.Box, square_boxes())
st.register_type_strategy(voxel.Box, voxel_boxes())
st.register_type_strategy(square.BoxSet, st.lists(square_boxes()).map(square.BoxSet))
st.register_type_strategy(voxel.BoxSet, st.lists(voxel_boxes()).map(voxel.BoxSet))
