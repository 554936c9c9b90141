"""VoxelCoord, and the description of its lattice."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from operator import index
from typing import Literal, NamedTuple, Self, SupportsIndex, TypeAlias, overload

import gridgeom
from gridgeom._arrays.numbers import is_array
from gridgeom._errors import unknown_option
from gridgeom._lattice import lines, shapes
from gridgeom._lattice.aliases import CoordLike, Offset
from gridgeom._lattice.compass import count_turns
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import as_offset, as_offsets
from gridgeom._lattice.metrics import cartesian_metrics
from gridgeom._lattice.speedups import speed_up
from gridgeom._lattice.symmetry import symmetry
from gridgeom._lattice.vector import Vector

VoxelMetric: TypeAlias = Literal["chebyshev", "manhattan", "euclidean"]
VoxelAxis: TypeAlias = Literal["x", "y", "z"]
VoxelPlane: TypeAlias = Literal["yz", "xz", "xy"]

# This makes a coordinate without checking its parts, for formulas whose results need no check.
_new = tuple.__new__
_ORIGIN = 0, 0, 0


class _Fields(NamedTuple):
    x: int
    y: int
    z: int


class VoxelCoord(Vector, _Fields):  # type: ignore[misc]
    """A cube of the voxel lattice: x grows right, y grows down and z grows away from the reader.

    A coordinate is an immutable tuple with vector arithmetic, exact at any size. Directions have
    no names here: they are offsets, such as those of :data:`FACES`.

    Attributes
    ----------
    x : int
        The column.
    y : int
        The row.
    z : int
        The layer.

    Examples
    --------
    >>> cell = VoxelCoord(3, 4, 5)
    >>> cell.x, cell.y, cell.z
    (3, 4, 5)
    >>> 2 * cell - (1, 1, 1), cell % 4
    (VoxelCoord(x=5, y=7, z=9), VoxelCoord(x=3, y=0, z=1))
    """

    __module__ = "gridgeom.voxel"
    __slots__ = ()

    def __new__(cls, x: SupportsIndex, y: SupportsIndex, z: SupportsIndex) -> Self:
        return _new(cls, (index(x), index(y), index(z)))

    def __add__(self, other: tuple[int, int, int]) -> VoxelCoord:  # type: ignore[override]
        vector = other if type(other) is VoxelCoord else self._vector_of(other)
        if vector is None:
            return NotImplemented
        return _new(VoxelCoord, (self.x + vector.x, self.y + vector.y, self.z + vector.z))

    def __radd__(self, other: tuple[int, int, int]) -> VoxelCoord:
        # If the right side is of a subclass, Python may ask it first. The left side should still be
        # the one to answer, here and in __rsub__.
        if type(other) is VoxelCoord:
            return other.__add__(self)
        return self.__add__(other)

    def __sub__(self, other: tuple[int, int, int]) -> VoxelCoord:
        vector = other if type(other) is VoxelCoord else self._vector_of(other)
        if vector is None:
            return NotImplemented
        return _new(VoxelCoord, (self.x - vector.x, self.y - vector.y, self.z - vector.z))

    def __rsub__(self, other: tuple[int, int, int]) -> VoxelCoord:
        if type(other) is VoxelCoord:
            return other.__sub__(self)
        return (-self).__add__(other)

    def __mul__(self, factor: SupportsIndex) -> VoxelCoord:
        if is_array(factor):
            return NotImplemented
        n = index(factor)
        return _new(VoxelCoord, (n * self.x, n * self.y, n * self.z))

    def __rmul__(self, factor: SupportsIndex) -> VoxelCoord:
        return self.__mul__(factor)

    def __neg__(self) -> VoxelCoord:
        return VoxelCoord(-self.x, -self.y, -self.z)

    def __floordiv__(self, size: SupportsIndex | tuple[int, ...]) -> VoxelCoord:
        if isinstance(size, tuple):
            sizes = LATTICE.coerce(size)
            return VoxelCoord(self.x // sizes.x, self.y // sizes.y, self.z // sizes.z)
        if is_array(size):
            return NotImplemented
        n = index(size)
        return VoxelCoord(self.x // n, self.y // n, self.z // n)

    def __mod__(self, size: SupportsIndex | tuple[int, ...]) -> VoxelCoord:
        if isinstance(size, tuple):
            sizes = LATTICE.coerce(size)
            return VoxelCoord(self.x % sizes.x, self.y % sizes.y, self.z % sizes.z)
        if is_array(size):
            return NotImplemented
        n = index(size)
        return VoxelCoord(self.x % n, self.y % n, self.z % n)

    def step(self, direction: CoordLike, n: SupportsIndex = 1) -> VoxelCoord:
        """Return the cell ``n`` times an offset away.

        Examples
        --------
        >>> VoxelCoord(0, 0, 0).step((0, 0, 1), 3)
        VoxelCoord(x=0, y=0, z=3)
        """
        dx, dy, dz = as_offset(LATTICE, direction)
        n = index(n)
        return _new(VoxelCoord, (self.x + n * dx, self.y + n * dy, self.z + n * dz))

    def walk(
        self, moves: Iterable[CoordLike | tuple[CoordLike, SupportsIndex]]
    ) -> gridgeom.Walk[VoxelCoord]:
        """Follow steps to neighbors, each an offset or an ``(offset, count)`` pair. Text is 2-D.

        Examples
        --------
        >>> VoxelCoord(0, 0, 0).walk([(1, 0, 0), ((0, 1, 1), 2)]).end
        VoxelCoord(x=1, y=2, z=2)
        """
        # This reads the moves and returns them as a Walk, whose methods do the measuring. It is
        # imported here because it needs numpy, which a coordinate does not load until it must.
        from gridgeom._text.move_lists import walk

        return walk(LATTICE, self, moves)

    @overload
    def distance(  # type: ignore[overload-overlap]
        self, other: CoordLike, *, metric: Literal["chebyshev", "manhattan"] = ...
    ) -> int: ...
    @overload
    def distance(self, other: CoordLike, *, metric: VoxelMetric) -> float: ...
    def distance(self, other: CoordLike, *, metric: VoxelMetric = "chebyshev") -> float:
        """Return the distance to another cell.

        Parameters
        ----------
        metric
            ``"chebyshev"`` counts steps in 26 directions and ``"manhattan"`` in 6.
            ``"euclidean"`` is the straight line.

        Examples
        --------
        >>> [VoxelCoord(0, 0, 0).distance((2, 3, 6), metric=m) for m in ("chebyshev", "euclidean")]
        [6, 7.0]
        """
        other = LATTICE.coerce(other)
        dx = self.x - other.x
        dy = self.y - other.y
        dz = self.z - other.z
        if metric == "chebyshev":
            return max(abs(dx), abs(dy), abs(dz))
        if metric == "manhattan":
            return abs(dx) + abs(dy) + abs(dz)
        return LATTICE.metric(metric).length(dx, dy, dz)

    def neighbors(self, *, directions: Iterable[CoordLike] | None = None) -> list[VoxelCoord]:
        """Return the 26 cells around this one in reading order, or those at ``directions``.

        Examples
        --------
        >>> len(VoxelCoord(0, 0, 0).neighbors()), VoxelCoord(5, 5, 5).neighbors(directions=FACES)[0]
        (26, VoxelCoord(x=5, y=5, z=4))
        """
        return self._plus_each(as_offsets(LATTICE, directions))

    def ring(self, radius: SupportsIndex, *, metric: VoxelMetric = "chebyshev") -> list[VoxelCoord]:
        """Return the shell of cells exactly ``radius`` steps away.

        With the Euclidean metric, they are over ``radius - 1`` and at most ``radius`` away.

        Examples
        --------
        >>> [len(VoxelCoord(0, 0, 0).ring(radius)) for radius in range(3)]
        [1, 26, 98]
        """
        return _RINGS.around(self, radius, metric)

    def disk(self, radius: float, *, metric: VoxelMetric = "chebyshev") -> list[VoxelCoord]:
        """Return the ball of cells at most ``radius`` away, in reading order, layer by layer.

        Examples
        --------
        >>> len(VoxelCoord(0, 0, 0).disk(2, metric="euclidean"))
        33
        """
        return _DISKS.around(self, radius, metric)

    def line_to(self, other: CoordLike, *, supercover: bool = False) -> list[VoxelCoord]:
        """Return the ``distance + 1`` cells of the straight line to another cell, ends included.

        The cells are the same from either end, and the shape is the same wherever it is moved.
        With ``supercover``, return every cell that the line touches, even at a corner.

        Examples
        --------
        >>> [tuple(cell) for cell in VoxelCoord(0, 0, 0).line_to((3, 1, 2))]
        [(0, 0, 0), (1, 0, 1), (2, 1, 1), (3, 1, 2)]
        """
        return lines.line(LATTICE, self, other, supercover=supercover)

    def rotate(self, degrees: float, axis: VoxelAxis, *, center: CoordLike = _ORIGIN) -> VoxelCoord:
        """Return this cell turned by a multiple of 90 degrees about an axis through ``center``.

        The turn is clockwise to someone looking the way that the axis grows, so ``"z"`` turns as
        squares do.

        Examples
        --------
        >>> VoxelCoord(2, 0, 7).rotate(90, "z"), VoxelCoord(7, 2, 0).rotate(90, "x")
        (VoxelCoord(x=0, y=2, z=7), VoxelCoord(x=7, y=0, z=2))
        """
        if axis not in ("x", "y", "z"):
            raise unknown_option("axis", axis, LATTICE.turns)
        turns = count_turns(degrees, 90)
        center = LATTICE.coerce(center)
        x, y, z = self.x - center.x, self.y - center.y, self.z - center.z
        for _ in range(turns):
            if axis == "x":
                y, z = -z, y
            elif axis == "y":
                z, x = -x, z
            else:
                x, y = -y, x
        return _new(VoxelCoord, (center.x + x, center.y + y, center.z + z))

    def reflect(self, axis: VoxelPlane, *, center: CoordLike = _ORIGIN) -> VoxelCoord:
        """Return this cell's mirror image across a plane through ``center``.

        Parameters
        ----------
        axis
            The mirror, named as on squares by what it keeps: ``"xy"`` negates z.

        Examples
        --------
        >>> VoxelCoord(1, 2, 3).reflect("xy")
        VoxelCoord(x=1, y=2, z=-3)
        """
        center = LATTICE.coerce(center)
        x, y, z = self.x - center.x, self.y - center.y, self.z - center.z
        mirror_images = {"yz": (-x, y, z), "xz": (x, -y, z), "xy": (x, y, -z)}
        if axis not in mirror_images:
            raise unknown_option("axis", axis, LATTICE.mirrors)
        x, y, z = mirror_images[axis]
        return _new(VoxelCoord, (center.x + x, center.y + y, center.z + z))

    def _plus_each(self, offsets: Iterable[Offset]) -> list[VoxelCoord]:
        """The cell at each offset from this one."""
        x, y, z = self
        return [_new(VoxelCoord, (x + dx, y + dy, z + dz)) for dx, dy, dz in offsets]


# The steps to the 26 neighbors, in reading order. A step across a face changes one axis, a step
# across an edge two, and a step across a corner all three.
_STEPS = [(x, y, z) for z, y, x in product((-1, 0, 1), repeat=3) if x or y or z]
_FACE_STEPS = tuple(step for step in _STEPS if step.count(0) == 2)
_EDGE_STEPS = tuple(step for step in _STEPS if step.count(0) == 1)
_CORNER_STEPS = tuple(step for step in _STEPS if step.count(0) == 0)

LATTICE = Lattice(
    coord=VoxelCoord,
    complete=lambda x, y, z: (x, y, z),
    compasses=(),
    steps=tuple(_STEPS),
    sides=_FACE_STEPS,
    corners=_CORNER_STEPS,
    corner_scale=2,
    turns={
        "x": symmetry((1, 0, 0), (0, 0, -1), (0, 1, 0)),
        "y": symmetry((0, 0, 1), (0, 1, 0), (-1, 0, 0)),
        "z": symmetry((0, -1, 0), (1, 0, 0), (0, 0, 1)),
    },
    mirrors={
        "yz": symmetry((-1, 0, 0), (0, 1, 0), (0, 0, 1)),
        "xz": symmetry((1, 0, 0), (0, -1, 0), (0, 0, 1)),
        "xy": symmetry((1, 0, 0), (0, 1, 0), (0, 0, -1)),
    },
    metrics=cartesian_metrics(3),
)
VoxelCoord._lattice = LATTICE
_RINGS = shapes.ShapeCache(LATTICE, shapes.ring)
_DISKS = shapes.ShapeCache(LATTICE, shapes.disk)
# In a compiled install, this puts C in front of the operators and the most used methods. The C
# handles small numbers, and calls the Python above for everything else.
speed_up(LATTICE)

FACES = tuple(VoxelCoord(*step) for step in _FACE_STEPS)
EDGES = tuple(VoxelCoord(*step) for step in _EDGE_STEPS)
CORNERS = tuple(VoxelCoord(*step) for step in _CORNER_STEPS)
ROTATIONS = tuple(rotation.rows for rotation in LATTICE.rotations)
