"""SquareCoord and its directions, each of which names the other, and their lattice."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import Any, Literal, NamedTuple, Self, SupportsIndex, TypeAlias, overload

import gridgeom
from gridgeom._arrays.numbers import is_array
from gridgeom._errors import unknown_option
from gridgeom._lattice import lines, shapes
from gridgeom._lattice.aliases import CoordLike, Directions, Moves, Offset, Offsets
from gridgeom._lattice.bearings import Bearings
from gridgeom._lattice.compass import COMPASS_WORDS, Compass, count_turns, vector_property
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import as_offset, as_offsets
from gridgeom._lattice.metrics import cartesian_metrics
from gridgeom._lattice.speedups import speed_up
from gridgeom._lattice.symmetry import symmetry
from gridgeom._lattice.vector import Vector

SquareMetric: TypeAlias = Literal["chebyshev", "manhattan", "euclidean", "octile"]
SquareAxis: TypeAlias = Literal["x", "y", "diagonal", "antidiagonal"]

# This makes a coordinate without checking its parts, for formulas whose results need no check.
_new = tuple.__new__
_ORIGIN = 0, 0


class Direction(Compass):
    """The eight directions, clockwise from north, which is up the page.

    ::

        NW  N  NE
         W  .  E
        SW  S  SE

    Besides these names, :meth:`parse` reads ``U D L R UL UR DL DR``, ``^ v < >``, arrows and
    whole words. ``L`` and ``R`` are west and east here, not turns.

    A direction is a vector: ``3 * d`` is a coordinate, ``-d`` is its opposite, and ``dx, dy = d``
    unpacks it. It equals its :attr:`vector`, and is the same key in a dict.

    Examples
    --------
    >>> Direction.N.vector
    SquareCoord(x=0, y=-1)
    >>> Direction.N.turn(90), Direction.NE.opposite
    (Direction.E, Direction.SW)
    >>> 3 * Direction.N, -Direction.N, tuple(Direction.N)
    (SquareCoord(x=0, y=-3), Direction.S, (0, -1))
    >>> Direction.parse("up-left"), Direction.parse(">")
    (Direction.NW, Direction.E)
    """

    __module__ = "gridgeom.square"

    N = (0, -1)
    NE = (1, -1)
    E = (1, 0)
    SE = (1, 1)
    S = (0, 1)
    SW = (-1, 1)
    W = (-1, 0)
    NW = (-1, -1)

    @vector_property
    def vector(self) -> SquareCoord:
        """One step this way."""
        return SquareCoord(*self._value_)

    def reflect(self, axis: SquareAxis) -> Self:
        """Return the mirror image across an axis of :meth:`.SquareCoord.reflect`.

        Examples
        --------
        >>> Direction.NE.reflect("x"), Direction.E.reflect("antidiagonal")
        (Direction.SE, Direction.N)
        """
        return self._reflected(axis)

    @classmethod
    def _alphabets(cls) -> list[dict[str, Self]]:
        members: list[Any] = list(cls)
        compass_names = {member.name.lower(): member for member in members}
        initials = dict(zip(["u", "ur", "r", "dr", "d", "dl", "l", "ul"], members, strict=True))
        ascii_arrows = dict(zip("^>v<", members[::2], strict=True))
        arrows = dict(zip("↑↗→↘↓↙←↖", members, strict=True))
        return [compass_names, initials, ascii_arrows | arrows]

    @classmethod
    def _words(cls) -> dict[str, str]:
        return COMPASS_WORDS | {"u": "up", "d": "down", "l": "left", "r": "right"}


ORTHOGONAL = (Direction.N, Direction.E, Direction.S, Direction.W)
DIAGONAL = (Direction.NE, Direction.SE, Direction.SW, Direction.NW)


class _Fields(NamedTuple):
    x: int
    y: int


class SquareCoord(Vector, _Fields):  # type: ignore[misc]
    """A cell of the square lattice: x grows right and y grows down.

    A coordinate is an immutable tuple with vector arithmetic, exact at any size. Because it is a
    tuple, ``array[coord]`` reads numpy's ``[x, y]``, which is transposed: use ``grid[coord]`` or
    ``array[grid.ij(coord)]``.

    Attributes
    ----------
    x : int
        The column.
    y : int
        The row.

    Examples
    --------
    >>> cell = SquareCoord(3, 4)
    >>> cell.x, cell.y
    (3, 4)
    >>> 2 * cell - (1, 1)
    SquareCoord(x=5, y=7)
    >>> cell + Direction.N, cell // 2, cell % (2, 3)
    (SquareCoord(x=3, y=3), SquareCoord(x=1, y=2), SquareCoord(x=1, y=1))
    """

    __module__ = "gridgeom.square"
    __slots__ = ()

    def __new__(cls, x: SupportsIndex, y: SupportsIndex) -> Self:
        return _new(cls, (index(x), index(y)))

    def __add__(self, other: tuple[int, int] | Direction) -> SquareCoord:  # type: ignore[override]
        vector = other if type(other) is SquareCoord else self._vector_of(other)
        if vector is None:
            return NotImplemented
        return _new(SquareCoord, (self.x + vector.x, self.y + vector.y))

    def __radd__(self, other: tuple[int, int] | Direction) -> SquareCoord:
        # If the right side is of a subclass, Python may ask it first. The left side should still be
        # the one to answer, here and in __rsub__.
        if type(other) is SquareCoord:
            return other.__add__(self)
        return self.__add__(other)

    def __sub__(self, other: tuple[int, int] | Direction) -> SquareCoord:
        vector = other if type(other) is SquareCoord else self._vector_of(other)
        if vector is None:
            return NotImplemented
        return _new(SquareCoord, (self.x - vector.x, self.y - vector.y))

    def __rsub__(self, other: tuple[int, int] | Direction) -> SquareCoord:
        if type(other) is SquareCoord:
            return other.__sub__(self)
        return (-self).__add__(other)

    def __mul__(self, factor: SupportsIndex) -> SquareCoord:
        if is_array(factor):
            return NotImplemented
        n = index(factor)
        return _new(SquareCoord, (n * self.x, n * self.y))

    def __rmul__(self, factor: SupportsIndex) -> SquareCoord:
        return self.__mul__(factor)

    def __neg__(self) -> SquareCoord:
        return SquareCoord(-self.x, -self.y)

    def __floordiv__(self, size: SupportsIndex | tuple[int, ...]) -> SquareCoord:
        if isinstance(size, tuple):
            sizes = LATTICE.coerce(size)
            return SquareCoord(self.x // sizes.x, self.y // sizes.y)
        if is_array(size):
            return NotImplemented
        n = index(size)
        return SquareCoord(self.x // n, self.y // n)

    def __mod__(self, size: SupportsIndex | tuple[int, ...]) -> SquareCoord:
        if isinstance(size, tuple):
            sizes = LATTICE.coerce(size)
            return SquareCoord(self.x % sizes.x, self.y % sizes.y)
        if is_array(size):
            return NotImplemented
        n = index(size)
        return SquareCoord(self.x % n, self.y % n)

    def step(self, direction: Direction | str | CoordLike, n: SupportsIndex = 1) -> SquareCoord:
        """Return the cell ``n`` steps away in a direction, given as a member, a name or an offset.

        Examples
        --------
        >>> SquareCoord(0, 0).step("ne", 3)
        SquareCoord(x=3, y=-3)
        """
        dx, dy = as_offset(LATTICE, direction)
        n = index(n)
        return _new(SquareCoord, (self.x + n * dx, self.y + n * dy))

    def walk(
        self,
        moves: Moves,
        *,
        directions: Directions = None,
        heading: Direction | str | None = None,
        angles: bool | None = None,
    ) -> gridgeom.Walk[SquareCoord]:
        """Follow a list of moves from this cell.

        Parameters
        ----------
        moves
            Text such as ``"R8,U5"``, ``"3e 2s"`` or ``"^^>v"`` (see :ref:`move-lists`), or an
            iterable of directions and ``(direction, count)`` pairs.
        directions
            The moves allowed. This settles whether ``UL`` is one move (``Direction``) or two
            (``ORTHOGONAL``).
        heading
            The direction faced at the start. Given one, ``L`` and ``R`` turn by 90 degrees and then
            go their count, if any; ``F`` or a number by itself goes forward; and a compass name
            moves without turning.
        angles
            Read the number after ``L`` or ``R`` as degrees to turn, and not as steps. It must be
            given if the moves have an ``F`` and every such number could be an angle.

        Examples
        --------
        >>> SquareCoord(0, 0).walk("R8,U5").end
        SquareCoord(x=8, y=-5)
        >>> SquareCoord(0, 0).walk([Direction.S, ("e", 2)]).end
        SquareCoord(x=2, y=1)
        >>> SquareCoord(0, 0).walk("R3, R1", heading="n").end
        SquareCoord(x=3, y=1)
        """
        # This reads the moves and returns them as a Walk, whose methods do the measuring. It is
        # imported here because it needs numpy, which a coordinate does not load until it must.
        from gridgeom._text.move_lists import walk

        return walk(LATTICE, self, moves, directions=directions, heading=heading, angles=angles)

    @overload
    def distance(  # type: ignore[overload-overlap]
        self, other: CoordLike, *, metric: Literal["chebyshev", "manhattan"] = ...
    ) -> int: ...
    @overload
    def distance(self, other: CoordLike, *, metric: SquareMetric) -> float: ...
    def distance(self, other: CoordLike, *, metric: SquareMetric = "chebyshev") -> float:
        """Return the distance to another cell.

        Parameters
        ----------
        metric
            ``"chebyshev"`` counts steps in 8 directions and ``"manhattan"`` in 4.
            ``"euclidean"`` is the straight line; ``"octile"`` counts a diagonal step as √2.

        Examples
        --------
        >>> [SquareCoord(0, 0).distance((3, 4), metric=m) for m in ("chebyshev", "euclidean")]
        [4, 5.0]
        """
        other = LATTICE.coerce(other)
        dx = self.x - other.x
        dy = self.y - other.y
        if metric == "chebyshev":
            return max(abs(dx), abs(dy))
        if metric == "manhattan":
            return abs(dx) + abs(dy)
        return LATTICE.metric(metric).length(dx, dy)

    def neighbors(self, *, directions: Offsets = None) -> list[SquareCoord]:
        """Return the 8 cells around this one, clockwise from north, or those in ``directions``.

        Examples
        --------
        >>> [tuple(cell) for cell in SquareCoord(0, 0).neighbors(directions=ORTHOGONAL)]
        [(0, -1), (1, 0), (0, 1), (-1, 0)]
        """
        return self._plus_each(as_offsets(LATTICE, directions))

    def ring(
        self, radius: SupportsIndex, *, metric: SquareMetric = "chebyshev"
    ) -> list[SquareCoord]:
        """Return the ring of cells exactly ``radius`` steps away, clockwise from north.

        With a metric that does not count steps, they are over ``radius - 1`` and at most ``radius``
        away.

        Examples
        --------
        >>> [len(SquareCoord(0, 0).ring(radius)) for radius in range(4)]
        [1, 8, 16, 24]
        """
        return _RINGS.around(self, radius, metric)

    def disk(self, radius: float, *, metric: SquareMetric = "chebyshev") -> list[SquareCoord]:
        """Return the cells within a range of ``radius``, in reading order.

        Examples
        --------
        >>> [tuple(cell) for cell in SquareCoord(0, 0).disk(1, metric="manhattan")]
        [(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)]
        >>> len(SquareCoord(0, 0).disk(2.5, metric="euclidean"))
        21
        """
        return _DISKS.around(self, radius, metric)

    def line_to(self, other: CoordLike, *, supercover: bool = False) -> list[SquareCoord]:
        """Return the ``distance + 1`` cells of the straight line to another cell, ends included.

        The cells are the same from either end, and the shape is the same wherever it is moved.
        With ``supercover``, return every cell that the line touches, even at a corner.

        Examples
        --------
        >>> [tuple(cell) for cell in SquareCoord(0, 0).line_to((3, 1))]
        [(0, 0), (1, 0), (2, 1), (3, 1)]
        >>> len(SquareCoord(0, 0).line_to((3, 1), supercover=True))
        6
        """
        return lines.line(LATTICE, self, other, supercover=supercover)

    def direction_to(self, other: CoordLike, *, directions: Directions = None) -> Direction:
        """Return the direction that points most nearly toward another cell.

        If two are equally near, it is the one that is further clockwise.

        Examples
        --------
        >>> SquareCoord(0, 0).direction_to((5, -1))
        Direction.E
        >>> SquareCoord(0, 0).direction_to((2, 2), directions=ORTHOGONAL)
        Direction.S
        """
        return _BEARINGS.direction_to(self, other, directions)

    def rotate(self, degrees: float, *, center: CoordLike = _ORIGIN) -> SquareCoord:
        """Rotate this cell clockwise about ``center``, by a multiple of 90 degrees.

        To rotate a shape or a formation, rotate each of its cells about the same center.

        Examples
        --------
        >>> SquareCoord(2, 0).rotate(90)
        SquareCoord(x=0, y=2)
        """
        turns = count_turns(degrees, 90)
        center = LATTICE.coerce(center)
        x, y = self.x - center.x, self.y - center.y
        for _ in range(turns):
            x, y = -y, x
        return _new(SquareCoord, (center.x + x, center.y + y))

    def reflect(self, axis: SquareAxis, *, center: CoordLike = _ORIGIN) -> SquareCoord:
        """Return this cell's mirror image across a line through ``center``.

        Parameters
        ----------
        axis
            The line: ``"x"`` (x is kept), ``"y"`` (y is kept), ``"diagonal"`` (northwest to
            southeast) or ``"antidiagonal"``.

        Examples
        --------
        >>> SquareCoord(2, 1).reflect("x"), SquareCoord(2, 1).reflect("diagonal")
        (SquareCoord(x=2, y=-1), SquareCoord(x=1, y=2))
        """
        center = LATTICE.coerce(center)
        x, y = self.x - center.x, self.y - center.y
        mirror_images = {"x": (x, -y), "y": (-x, y), "diagonal": (y, x), "antidiagonal": (-y, -x)}
        if axis not in mirror_images:
            raise unknown_option("axis", axis, LATTICE.mirrors)
        x, y = mirror_images[axis]
        return _new(SquareCoord, (center.x + x, center.y + y))

    def _plus_each(self, offsets: Iterable[Offset]) -> list[SquareCoord]:
        """The cell at each offset from this one."""
        x, y = self
        return [_new(SquareCoord, (x + dx, y + dy)) for dx, dy in offsets]


LATTICE = Lattice(
    coord=SquareCoord,
    complete=lambda x, y: (x, y),
    compasses=(Direction,),
    steps=tuple(member.value for member in Direction),
    sides=tuple(member.value for member in ORTHOGONAL),
    corners=((1, -1), (1, 1), (-1, 1), (-1, -1)),
    corner_scale=2,
    turns={"z": symmetry((0, -1), (1, 0))},
    mirrors={
        "y": symmetry((-1, 0), (0, 1)),
        "x": symmetry((1, 0), (0, -1)),
        "diagonal": symmetry((0, 1), (1, 0)),
        "antidiagonal": symmetry((0, -1), (-1, 0)),
    },
    metrics=cartesian_metrics(2),
)
SquareCoord._lattice = LATTICE
_RINGS = shapes.ShapeCache(LATTICE, shapes.ring)
_DISKS = shapes.ShapeCache(LATTICE, shapes.disk)
_BEARINGS = Bearings(LATTICE)
# In a compiled install, this puts C in front of the operators and the most used methods. The C
# handles small numbers, and calls the Python above for everything else.
speed_up(LATTICE)
