"""Strategies for grids."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from hypothesis import strategies as st

from gridgeom._arrays.convert import array_of
from gridgeom._limits import at_least
from gridgeom.grid._base import Wrap
from gridgeom.grid._core import VoxelWrap
from gridgeom.grid._hex import HexGrid
from gridgeom.grid._square import Grid
from gridgeom.grid._voxel import VoxelGrid
from gridgeom.hex._coord import CubeCoord
from gridgeom.hex._systems import OFFSET_SCHEMES, OffsetScheme
from gridgeom.square._coord import SquareCoord
from gridgeom.voxel._coord import VoxelCoord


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
    return _cartesian_grids(
        Grid, axes=2, elements=elements, max_side=max_side, wrap=wrap, origin=origin, holes=holes
    )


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
    return _cartesian_grids(
        VoxelGrid,
        axes=3,
        elements=elements,
        max_side=max_side,
        wrap=wrap,
        origin=origin,
        holes=holes,
    )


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
        wrapped_axes = wrapped or ""
        # Staggered rows or columns can be joined end to end only if there is an even number.
        height = _side(draw, max_side, even="y" in wrapped_axes and name.endswith("-r"))
        width = _side(draw, max_side, even="x" in wrapped_axes and name.endswith("-q"))
        array, mask = _array_and_mask(draw, (height, width), elements, holes=holes)
        return HexGrid(array, name, origin=_value(draw, origin), wrap=wrapped, mask=mask)

    return _drawn_by(build)


# Hypothesis reads the source of each function that this decorates, so there is only one.
@st.composite
def _drawn_by(draw: st.DrawFn, build: Any) -> Any:
    return build(draw)


def _side(draw: st.DrawFn, max_side: int, *, even: bool) -> int:
    unit = 2 if even else 1
    return unit * draw(st.integers(1, max_side // unit))


def _value(draw: st.DrawFn, value: Any) -> Any:
    return draw(value) if isinstance(value, st.SearchStrategy) else value


def _cartesian_grids(
    kind: Any, *, axes: int, elements: Any, max_side: int, wrap: Any, origin: Any, holes: bool
) -> st.SearchStrategy[Any]:
    sides = st.integers(1, at_least(1, max_side, "max_side"))

    def build(draw: st.DrawFn) -> Any:
        shape = tuple(draw(sides) for _ in range(axes))
        array, mask = _array_and_mask(draw, shape, elements, holes=holes)
        return kind(array, origin=_value(draw, origin), wrap=_value(draw, wrap), mask=mask)

    return _drawn_by(build)


def _array_and_mask(draw: st.DrawFn, shape: tuple[int, ...], elements: Any, *, holes: bool) -> Any:
    size = math.prod(shape)
    values = st.integers(0, 9) if elements is None else elements
    items = draw(st.lists(values, min_size=size, max_size=size))
    array = array_of(items).reshape(shape)
    if not holes:
        return array, None

    # One roll in five makes a hole. Rolls shrink toward 0, and so toward a grid without holes.
    rolls = draw(st.lists(st.integers(0, 4), min_size=size, max_size=size))
    mask = np.array(rolls) < 4
    if not mask.any():
        mask[0] = True
    return array, mask.reshape(shape)
