"""The six directions, as they are named on flat-top and on pointy-top hexes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridgeom._core.compass import Compass

if TYPE_CHECKING:
    from gridgeom.hex._coord import CubeCoord


class FlatDirection(Compass):
    r"""The six directions on flat-top hexes, clockwise from north.

    ::

             __
          __/N \__
         /NW\__/NE\
         \__/  \__/
         /SW\__/SE\
         \__/S \__/
            \__/

    Attributes
    ----------
    vector : CubeCoord
        One step this way.

    Examples
    --------
    >>> FlatDirection.N.vector
    CubeCoord(q=0, r=-1, s=1)
    >>> FlatDirection.parse("north-east").turn(60), FlatDirection.N.opposite
    (FlatDirection.SE, FlatDirection.S)
    """

    __module__ = "gridgeom.hex"
    vector: CubeCoord

    N = (0, -1, 1)
    NE = (1, -1, 0)
    SE = (1, 0, -1)
    S = (0, 1, -1)
    SW = (-1, 1, 0)
    NW = (-1, 0, 1)

    @classmethod
    def _advice(cls, key: str) -> str:
        pointy = key in PointyDirection._names() or set(key) <= set("nsew")
        advice = ". East and west exist on pointy-top hexes only: directions=PointyDirection"
        return advice if pointy and key not in cls._names() else ""


class PointyDirection(Compass):
    r"""The six directions on pointy-top hexes, clockwise from northeast.

    ::

           / \ / \
          |NW |NE |
         / \ / \ / \
        | W |   | E |
         \ / \ / \ /
          |SW |SE |
           \ / \ /

    Attributes
    ----------
    vector : CubeCoord
        One step this way.

    Examples
    --------
    >>> PointyDirection.E.vector == FlatDirection.SE.vector
    True
    >>> PointyDirection.parse("e").turn(-60), PointyDirection.E.opposite
    (PointyDirection.NE, PointyDirection.W)
    """

    __module__ = "gridgeom.hex"
    vector: CubeCoord

    NE = (1, -1, 0)
    E = (1, 0, -1)
    SE = (0, 1, -1)
    SW = (-1, 1, 0)
    W = (-1, 0, 1)
    NW = (0, -1, 1)

    @classmethod
    def _advice(cls, key: str) -> str:
        flat = key in ("n", "s", "north", "south")
        return ". North and south exist on flat-top hexes only" if flat else ""


HexDirection = FlatDirection | PointyDirection
