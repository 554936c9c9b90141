"""CubeCoord and its directions, each of which names the other, and their lattice."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import wraps
from operator import index
from typing import (
    Any,
    Literal,
    NamedTuple,
    Self,
    SupportsIndex,
    TypeAlias,
    TypeVar,
    cast,
    overload,
)

import gridgeom
from gridgeom._arrays.numbers import is_array
from gridgeom._errors import unknown_option
from gridgeom._lattice import lines, shapes
from gridgeom._lattice.aliases import CoordLike, Directions, Moves, Offset, Offsets
from gridgeom._lattice.bearings import Bearings
from gridgeom._lattice.compass import Compass, count_turns, vector_property
from gridgeom._lattice.description import Lattice, is_one_cell
from gridgeom._lattice.directions import as_offset, as_offsets, one_of
from gridgeom._lattice.speedups import speed_up
from gridgeom._lattice.symmetry import symmetry
from gridgeom._lattice.vector import Vector
from gridgeom.hex import _systems
from gridgeom.hex._metrics import METRICS
from gridgeom.hex._systems import AnyScheme

HexMetric: TypeAlias = Literal["steps", "euclidean"]
HexAxis: TypeAlias = Literal["q", "r", "s", "-q", "-r", "-s"]

# The offsets (q, r) of the six cells that lie beyond a cell's corners, clockwise.
DIAGONALS = ((1, -2), (2, -1), (1, 1), (-1, 2), (-2, 1), (-1, -1))

# This makes a coordinate without checking its parts, for formulas whose results need no check.
_new = tuple.__new__
_ORIGIN = 0, 0, 0


class _HexCompass(Compass):
    @vector_property
    def vector(self) -> CubeCoord:
        """One step this way."""
        return CubeCoord(*self._value_)

    def reflect(self, axis: HexAxis) -> Self:
        """Return the mirror image across an axis of :meth:`.CubeCoord.reflect`.

        Examples
        --------
        >>> FlatDirection.NE.reflect("q"), PointyDirection.E.reflect("r")
        (FlatDirection.SE, PointyDirection.W)
        """
        return self._reflected(axis)


class FlatDirection(_HexCompass):
    r"""The six directions on flat-top hexes, clockwise from north.

    ::

             __
          __/N \__
         /NW\__/NE\
         \__/  \__/
         /SW\__/SE\
         \__/S \__/
            \__/

    A direction is a vector: ``3 * d`` is a coordinate, ``-d`` is its opposite, and ``q, r, s = d``
    unpacks it. It equals its :attr:`vector`, and is the same key in a dict. It never equals a
    :class:`PointyDirection`.

    Examples
    --------
    >>> FlatDirection.N.vector
    CubeCoord(q=0, r=-1, s=1)
    >>> FlatDirection.parse("north-east").turn(60), FlatDirection.N.opposite
    (FlatDirection.SE, FlatDirection.S)
    """

    __module__ = "gridgeom.hex"

    N = (0, -1, 1)
    NE = (1, -1, 0)
    SE = (1, 0, -1)
    S = (0, 1, -1)
    SW = (-1, 1, 0)
    NW = (-1, 0, 1)

    @classmethod
    def _advice(cls, key: str) -> str:
        if key in cls._names():
            return ""
        if key in PointyDirection._names() or set(key) <= set("nsew"):
            return ". East and west exist on pointy-top hexes only: name them with PointyDirection"
        return ""


class PointyDirection(_HexCompass):
    r"""The six directions on pointy-top hexes, clockwise from northeast.

    ::

           / \ / \
          |NW |NE |
         / \ / \ / \
        | W |   | E |
         \ / \ / \ /
          |SW |SE |
           \ / \ /

    They are vectors, as those of :class:`FlatDirection` are.

    Examples
    --------
    >>> PointyDirection.E.vector == FlatDirection.SE.vector
    True
    >>> PointyDirection.parse("e").turn(-60), PointyDirection.E.opposite
    (PointyDirection.NE, PointyDirection.W)
    """

    __module__ = "gridgeom.hex"

    NE = (1, -1, 0)
    E = (1, 0, -1)
    SE = (0, 1, -1)
    SW = (-1, 1, 0)
    W = (-1, 0, 1)
    NW = (0, -1, 1)

    @classmethod
    def _advice(cls, key: str) -> str:
        if key in ("n", "s", "north", "south"):
            return ". North and south exist on flat-top hexes only"
        return ""


HexDirection = FlatDirection | PointyDirection
D = TypeVar("D", bound=HexDirection)
F = TypeVar("F", bound=Callable[..., Any])


def _with_advice_on_axial(constructor: F) -> F:
    """Python's own error for a missing ``s`` would not tell the user about axial coordinates."""

    @wraps(constructor)
    def checked(cls: type, *parts: object, **named: object) -> object:
        if len(parts) + len(named) == 2:
            raise TypeError(
                "CubeCoord takes three integers, q, r and s; for axial coordinates, write "
                "CubeCoord.from_axial(q, r)"
            )
        return constructor(cls, *parts, **named)

    return cast(F, checked)


class _Fields(NamedTuple):
    q: int
    r: int
    s: int


class CubeCoord(Vector, _Fields):  # type: ignore[misc]
    """A hexagonal cell, in cube coordinates: ``q + r + s == 0``.

    A coordinate is an immutable tuple with vector arithmetic, exact at any size. The axes are
    those of Red Blob Games' guide. Direction names mean flat-top hexes unless ``directions=``
    says otherwise; the coordinates themselves serve both orientations.

    Attributes
    ----------
    q : int
        The column, on flat-top hexes.
    r : int
        The row, on pointy-top hexes.
    s : int
        Always ``-q - r``.

    Examples
    --------
    >>> cell = CubeCoord(1, -3, 2)
    >>> cell.q, cell.r, cell.s
    (1, -3, 2)
    >>> 2 * cell + (0, 1, -1)
    CubeCoord(q=2, r=-5, s=3)
    """

    __module__ = "gridgeom.hex"
    __slots__ = ()

    @_with_advice_on_axial
    def __new__(cls, q: SupportsIndex, r: SupportsIndex, s: SupportsIndex) -> Self:
        q, r, s = index(q), index(r), index(s)
        if q + r + s != 0:
            raise ValueError(f"q + r + s must be 0, but ({q}, {r}, {s}) sums to {q + r + s}")
        return _new(cls, (q, r, s))

    def __add__(self, other: tuple[int, int, int] | HexDirection) -> CubeCoord:  # type: ignore[override]
        vector = other if type(other) is CubeCoord else self._vector_of(other)
        if vector is None:
            return NotImplemented
        return _new(CubeCoord, (self.q + vector.q, self.r + vector.r, self.s + vector.s))

    def __radd__(self, other: tuple[int, int, int] | HexDirection) -> CubeCoord:
        # If the right side is of a subclass, Python may ask it first. The left side should still be
        # the one to answer, here and in __rsub__.
        if type(other) is CubeCoord:
            return other.__add__(self)
        return self.__add__(other)

    def __sub__(self, other: tuple[int, int, int] | HexDirection) -> CubeCoord:
        vector = other if type(other) is CubeCoord else self._vector_of(other)
        if vector is None:
            return NotImplemented
        return _new(CubeCoord, (self.q - vector.q, self.r - vector.r, self.s - vector.s))

    def __rsub__(self, other: tuple[int, int, int] | HexDirection) -> CubeCoord:
        if type(other) is CubeCoord:
            return other.__sub__(self)
        return (-self).__add__(other)

    def __mul__(self, factor: SupportsIndex) -> CubeCoord:
        if is_array(factor):
            return NotImplemented
        n = index(factor)
        return _new(CubeCoord, (n * self.q, n * self.r, n * self.s))

    def __rmul__(self, factor: SupportsIndex) -> CubeCoord:
        return self.__mul__(factor)

    def __neg__(self) -> CubeCoord:
        return CubeCoord(-self.q, -self.r, -self.s)

    @classmethod
    def from_axial(cls, q: SupportsIndex, r: SupportsIndex) -> Self:
        """Make a cell from axial coordinates, which are q and r alone.

        Examples
        --------
        >>> CubeCoord.from_axial(1, 2)
        CubeCoord(q=1, r=2, s=-3)
        """
        return cls(q, r, -index(q) - index(r))

    def to_axial(self) -> tuple[int, int]:
        """Return the axial coordinates ``(q, r)``.

        Examples
        --------
        >>> CubeCoord(1, 2, -3).to_axial()
        (1, 2)
        """
        return self.q, self.r

    @classmethod
    def from_xyz(cls, x: SupportsIndex, y: SupportsIndex, z: SupportsIndex) -> Self:
        """Make a cell from the older notation in which flat-top north is ``(0, 1, -1)``.

        Examples
        --------
        >>> CubeCoord.from_xyz(0, 1, -1) == FlatDirection.N.vector
        True
        """
        return cls(x, z, y)

    def to_xyz(self) -> tuple[int, int, int]:
        """Return ``(x, y, z)`` in the older notation, which is ``(q, s, r)``.

        Examples
        --------
        >>> FlatDirection.N.vector.to_xyz()
        (0, 1, -1)
        """
        return self.q, self.s, self.r

    @classmethod
    def from_offset(cls, col: SupportsIndex, row: SupportsIndex, scheme: AnyScheme) -> Self:
        """Make a cell from offset coordinates: a column and a row.

        Parameters
        ----------
        scheme
            For pointy-top hexes ``"odd-r"``, ``"even-r"`` or ``"doubled-width"``; for flat-top
            ones ``"odd-q"``, ``"even-q"`` or ``"doubled-height"``. See :ref:`offset-schemes`.

        Examples
        --------
        >>> CubeCoord.from_offset(1, -1, "odd-r")
        CubeCoord(q=2, r=-1, s=-1)
        """
        if type(col) is not int or type(row) is not int:
            col = index(col)
            row = index(row)
        q, r = _systems.from_offset(col, row, scheme)
        return cls(q, r, -q - r)

    def to_offset(self, scheme: AnyScheme) -> tuple[int, int]:
        """Return the offset coordinates ``(col, row)``, in a scheme of :meth:`from_offset`.

        Examples
        --------
        >>> CubeCoord.from_axial(1, 2).to_offset("doubled-height")
        (1, 5)
        """
        return _systems.to_offset(self.q, self.r, scheme)

    def step(
        self,
        direction: HexDirection | str | CoordLike,
        n: SupportsIndex = 1,
        *,
        directions: Directions = None,
    ) -> CubeCoord:
        """Return the cell ``n`` steps away in a direction, given as a member, a name or an offset.

        Examples
        --------
        >>> CubeCoord(0, 0, 0).step("n", 2)
        CubeCoord(q=0, r=-2, s=2)
        >>> CubeCoord(0, 0, 0).step("e", directions=PointyDirection)
        CubeCoord(q=1, r=0, s=-1)
        """
        dq, dr = step_offset(direction, directions)
        n = index(n)
        q = self.q + n * dq
        r = self.r + n * dr
        return _new(CubeCoord, (q, r, -q - r))

    def walk(
        self,
        moves: Moves,
        *,
        directions: Directions = None,
        heading: HexDirection | str | None = None,
        angles: bool | None = None,
    ) -> gridgeom.Walk[CubeCoord]:
        """Follow a list of moves from this cell.

        Parameters
        ----------
        moves
            Text such as ``"ne,ne,s"`` (see :ref:`move-lists`), or an iterable of directions and
            ``(direction, count)`` pairs.
        directions
            The moves allowed; ``PointyDirection`` reads names as pointy-top.
        heading
            The direction faced at the start. Given one, ``L`` and ``R`` turn by 60 degrees and then
            go their count, if any; ``F`` or a number by itself goes forward; and a compass name
            moves without turning.
        angles
            Read the number after ``L`` or ``R`` as degrees to turn, and not as steps. It must be
            given if the moves have an ``F`` and every such number could be an angle.

        Examples
        --------
        >>> CubeCoord(0, 0, 0).walk("ne,ne,s").end
        CubeCoord(q=2, r=-1, s=-1)
        >>> CubeCoord(0, 0, 0).walk("eese", directions=PointyDirection).distance()
        3
        """
        # This reads the moves and returns them as a Walk, whose methods do the measuring. It is
        # imported here because it needs numpy, which a coordinate does not load until it must.
        from gridgeom._text.move_lists import walk

        return walk(LATTICE, self, moves, directions=directions, heading=heading, angles=angles)

    @overload
    def distance(self, other: CoordLike, *, metric: Literal["steps"] = ...) -> int: ...  # type: ignore[overload-overlap]
    @overload
    def distance(self, other: CoordLike, *, metric: HexMetric) -> float: ...
    def distance(self, other: CoordLike, *, metric: HexMetric = "steps") -> float:
        """Return the distance to another hex, which is the fewest steps.

        With ``metric="euclidean"``, return the straight line's length, neighbors being 1 apart.

        Examples
        --------
        >>> CubeCoord(0, 0, 0).distance((3, 5, -8))
        8
        >>> CubeCoord(0, 0, 0).distance((3, 5, -8), metric="euclidean")
        7.0
        """
        other = LATTICE.coerce(other)
        dq = self.q - other.q
        dr = self.r - other.r
        ds = self.s - other.s
        if metric == "steps":
            # Each step changes two of q, r and s by 1.
            return (abs(dq) + abs(dr) + abs(ds)) // 2
        return LATTICE.metric(metric).length(dq, dr)

    def neighbors(self, *, directions: Offsets = None) -> list[CubeCoord]:
        """Return the 6 cells around this one in ``FlatDirection``'s order, or in ``directions``.

        Examples
        --------
        >>> [cell.to_axial() for cell in CubeCoord(0, 0, 0).neighbors()]
        [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]
        """
        return self._plus_each(as_offsets(LATTICE, directions))

    def diagonal_neighbors(self) -> list[CubeCoord]:
        """Return the 6 cells beyond this one's corners, clockwise from between N and NE.

        Examples
        --------
        >>> CubeCoord(0, 0, 0).diagonal_neighbors()[0]
        CubeCoord(q=1, r=-2, s=1)
        """
        return self._plus_each(DIAGONALS)

    def ring(self, radius: SupportsIndex, *, metric: HexMetric = "steps") -> list[CubeCoord]:
        """Return the ring of cells exactly ``radius`` steps away, clockwise from north.

        With a metric that does not count steps, they are over ``radius - 1`` and at most ``radius``
        away.

        Examples
        --------
        >>> [len(CubeCoord(0, 0, 0).ring(radius)) for radius in range(4)]
        [1, 6, 12, 18]
        """
        return _RINGS.around(self, radius, metric)

    def disk(self, radius: float, *, metric: HexMetric = "steps") -> list[CubeCoord]:
        """Return the cells within a range of ``radius``, ordered by r and then by q.

        Examples
        --------
        >>> len(CubeCoord(0, 0, 0).disk(7)), len(CubeCoord(0, 0, 0).disk(7, metric="euclidean"))
        (169, 187)
        """
        return _DISKS.around(self, radius, metric)

    def line_to(self, other: CoordLike, *, supercover: bool = False) -> list[CubeCoord]:
        """Return the ``distance + 1`` cells of the straight line to another cell, ends included.

        The cells are the same from either end, and the shape is the same wherever it is moved.
        With ``supercover``, return every cell that the line touches, even at a corner.

        Examples
        --------
        >>> [cell.to_axial() for cell in CubeCoord(0, 0, 0).line_to((1, 1, -2))]
        [(0, 0), (1, 0), (1, 1)]
        >>> len(CubeCoord(0, 0, 0).line_to((1, 1, -2), supercover=True))
        4
        """
        return lines.line(LATTICE, self, other, supercover=supercover)

    @overload
    def direction_to(self, other: CoordLike, *, directions: None = ...) -> FlatDirection: ...
    @overload
    def direction_to(self, other: CoordLike, *, directions: Iterable[D]) -> D: ...
    @overload
    def direction_to(self, other: CoordLike, *, directions: Directions) -> HexDirection: ...
    def direction_to(self, other: CoordLike, *, directions: Directions = None) -> HexDirection:
        """Return the direction that points most nearly toward another cell.

        If two are equally near, it is the one that is further clockwise.

        Examples
        --------
        >>> CubeCoord(0, 0, 0).direction_to((1, -2, 1))
        FlatDirection.NE
        >>> CubeCoord(0, 0, 0).direction_to((5, 1, -6), directions=PointyDirection)
        PointyDirection.E
        """
        return _BEARINGS.direction_to(self, other, directions)

    def rotate(self, degrees: float, *, center: CoordLike = _ORIGIN) -> CubeCoord:
        """Rotate this cell clockwise about ``center``, by a multiple of 60 degrees.

        To rotate a shape or a formation, rotate each of its cells about the same center.

        Examples
        --------
        >>> CubeCoord(1, -3, 2).rotate(60)
        CubeCoord(q=3, r=-2, s=-1)
        """
        turns = count_turns(degrees, 60)
        center = LATTICE.coerce(center)
        q, r, s = self.q - center.q, self.r - center.r, self.s - center.s
        for _ in range(turns):
            q, r, s = -r, -s, -q
        return _new(CubeCoord, (center.q + q, center.r + r, center.s + s))

    def reflect(self, axis: HexAxis, *, center: CoordLike = _ORIGIN) -> CubeCoord:
        """Return this cell's mirror image across a line through ``center``.

        Parameters
        ----------
        axis
            ``"q"``, ``"r"`` or ``"s"`` keeps that component and swaps the other two. ``"-q"``,
            ``"-r"`` and ``"-s"`` are the lines at right angles to those, and negate it.

        Examples
        --------
        >>> CubeCoord(1, -3, 2).reflect("q"), CubeCoord(1, -3, 2).reflect("-q")
        (CubeCoord(q=1, r=2, s=-3), CubeCoord(q=-1, r=-2, s=3))
        """
        center = LATTICE.coerce(center)
        q, r, s = self.q - center.q, self.r - center.r, self.s - center.s
        mirror_images = {
            "q": (q, s, r),
            "r": (s, r, q),
            "s": (r, q, s),
            "-q": (-q, -s, -r),
            "-r": (-s, -r, -q),
            "-s": (-r, -q, -s),
        }
        if axis not in mirror_images:
            raise unknown_option("axis", axis, LATTICE.mirrors)
        q, r, s = mirror_images[axis]
        return _new(CubeCoord, (center.q + q, center.r + r, center.s + s))

    def wrap(self, radius: SupportsIndex) -> CubeCoord:
        """Return this cell's copy in the hexagon about the origin whose opposite sides are joined.

        The hexagon's copies are centered on ``(2R+1, -R, -R-1)`` and its rotations.

        Examples
        --------
        >>> CubeCoord(3, 0, -3).wrap(2)
        CubeCoord(q=-2, r=2, s=0)
        """
        q, r = _systems.wrap(self.q, self.r, _systems.chunk_radius(radius))
        return CubeCoord(q, r, -q - r)

    def parent(self, radius: SupportsIndex) -> CubeCoord:
        """Return the chunk that holds this cell, when hexagons of ``radius`` tile the plane.

        Chunks have cube coordinates of their own, and neighboring chunks touch.

        Examples
        --------
        >>> CubeCoord(2, 0, -2).parent(2), CubeCoord(3, 0, -3).parent(2)
        (CubeCoord(q=0, r=0, s=0), CubeCoord(q=1, r=0, s=-1))
        """
        q, r = _systems.parent(self.q, self.r, _systems.chunk_radius(radius))
        return CubeCoord(q, r, -q - r)

    def center_child(self, radius: SupportsIndex) -> CubeCoord:
        """Return the cell at the center of this chunk. See :meth:`parent`.

        Examples
        --------
        >>> CubeCoord(1, 0, -1).center_child(2)
        CubeCoord(q=5, r=-2, s=-3)
        """
        q, r = _systems.center_child(self.q, self.r, _systems.chunk_radius(radius))
        return CubeCoord(q, r, -q - r)

    def children(self, radius: SupportsIndex) -> list[CubeCoord]:
        """Return the cells of this chunk. See :meth:`parent`.

        Examples
        --------
        >>> {cell.parent(2) for cell in CubeCoord(1, 0, -1).children(2)}
        {CubeCoord(q=1, r=0, s=-1)}
        """
        return self.center_child(radius).disk(index(radius))

    def _plus_each(self, offsets: Iterable[Offset]) -> list[CubeCoord]:
        """The cell at each offset from this one."""
        q, r, s = self
        return [_new(CubeCoord, (q + dq, r + dr, s - dq - dr)) for dq, dr in offsets]


def step_offset(direction: object, directions: Directions) -> Offset:
    """The offset (q, r) of one step, from the arguments of ``CubeCoord.step``."""
    if directions is None:
        return as_offset(LATTICE, direction)
    if is_one_cell(direction):
        raise ValueError("directions= reads names, so it has no meaning for an offset")
    step: Offset = one_of(LATTICE, direction, directions)._step
    return step


LATTICE = Lattice(
    coord=CubeCoord,
    complete=lambda q, r: (q, r, -q - r),
    compasses=(FlatDirection, PointyDirection),
    steps=tuple(member._step for member in FlatDirection),
    sides=tuple(member._step for member in FlatDirection),
    corners=DIAGONALS,
    corner_scale=3,
    turns={"z": symmetry((0, -1), (1, 1))},
    mirrors={
        "-q": symmetry((-1, 0), (1, 1)),
        "-r": symmetry((1, 1), (0, -1)),
        "-s": symmetry((0, -1), (-1, 0)),
        "q": symmetry((1, 0), (-1, -1)),
        "r": symmetry((-1, -1), (0, 1)),
        "s": symmetry((0, 1), (1, 0)),
    },
    metrics=METRICS,
)
CubeCoord._lattice = LATTICE
_RINGS = shapes.ShapeCache(LATTICE, shapes.ring)
_DISKS = shapes.ShapeCache(LATTICE, shapes.disk)
_BEARINGS = Bearings(LATTICE)
# In a compiled install, this puts C in front of the operators and the most used methods. The C
# handles small numbers, and calls the Python above for everything else.
speed_up(LATTICE)
