"""Cuboids of voxels, as values."""

from __future__ import annotations

from gridgeom._lattice.boxes import BaseBox, BaseBoxSet
from gridgeom.voxel._coord import LATTICE, VoxelCoord


class Box(BaseBox[VoxelCoord, "Box", "BoxSet"]):
    """The cuboid of cells between two corners, both included, as :class:`gridgeom.square.Box` is.

    Examples
    --------
    >>> box = voxel.Box((0, 0, 0), (9, 9, 9))
    >>> box.low, box.high.z, box.area
    (VoxelCoord(x=0, y=0, z=0), 9, 1000)
    >>> (box - box.grow(-1)).area
    488
    """

    __module__ = "gridgeom.voxel"
    __slots__ = ()
    _lattice = LATTICE


class BoxSet(BaseBoxSet[VoxelCoord, Box, "BoxSet"]):
    """The union of some cuboids, as :class:`gridgeom.square.BoxSet` is of rectangles.

    Examples
    --------
    >>> lit = voxel.BoxSet([voxel.Box((0, 0, 0), (29_999, 29_999, 29_999))])
    >>> lit -= voxel.Box((-5, -5, 10), (10**6, 10**6, 10**6))
    >>> lit.area, len(lit.boxes), lit.bounding_box
    (9000000000, 1, Box((0, 0, 0), (29999, 29999, 9)))
    """

    __module__ = "gridgeom.voxel"
    __slots__ = ()
    _lattice = LATTICE


Box._classes = BoxSet._classes = Box, BoxSet
