"""SquareCoord, and the description of its lattice."""

from __future__ import annotations

from operator import index
from typing import Literal, NamedTuple, Self, SupportsIndex, overload

from gridgeom._core import lines, shapes, walk
from gridgeom._core.lattice import CoordLike, Directions, Lattice, Offsets, Symmetry
from gridgeom._core.vector import Vector
from gridgeom._core.walk import Moves, Walk
from gridgeom.square._direction import ORTHOGONAL, Direction
from gridgeom.square._metrics import METRICS

_new = tuple.__new__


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
    """

    __module__ = "gridgeom.square"
    __slots__ = ()

    def __new__(cls, x: SupportsIndex, y: SupportsIndex) -> Self:
        return _new(cls, (index(x), index(y)))

    def __add__(self, other: tuple[int, int]) -> SquareCoord:  # type: ignore[override]
        if type(other) is not SquareCoord:
            if not isinstance(other, tuple):
                return NotImplemented
            other = LATTICE.coerce(other)
        (x, y), (dx, dy) = self, other
        return _new(SquareCoord, (x + dx, y + dy))

    def __radd__(self, other: tuple[int, int]) -> SquareCoord:
        return self.__add__(other)

    def __sub__(self, other: tuple[int, int]) -> SquareCoord:
        if type(other) is not SquareCoord:
            if not isinstance(other, tuple):
                return NotImplemented
            other = LATTICE.coerce(other)
        (x, y), (dx, dy) = self, other
        return _new(SquareCoord, (x - dx, y - dy))

    def __rsub__(self, other: tuple[int, int]) -> SquareCoord:
        return (-self).__add__(other)

    def step(self, direction: Direction | str, n: SupportsIndex = 1) -> SquareCoord:
        """Return the cell ``n`` steps away in a direction, given as a member or by name.

        Examples
        --------
        >>> SquareCoord(0, 0).step("ne", 3)
        SquareCoord(x=3, y=-3)
        """
        way = direction if type(direction) is Direction else LATTICE.direction(direction)
        (x, y), (dx, dy), n = self, way.vector, index(n)
        return _new(SquareCoord, (x + dx * n, y + dy * n))

    def walk(self, moves: Moves, *, directions: Directions = None) -> Walk[SquareCoord]:
        """Follow a list of moves from this cell.

        Parameters
        ----------
        moves
            Text such as ``"R8,U5"`` or ``"^^>v"`` (see :ref:`move-lists`), or an iterable of
            directions and ``(direction, count)`` pairs.
        directions
            The moves allowed. This settles whether ``UL`` is one move (``Direction``) or two
            (``ORTHOGONAL``).

        Examples
        --------
        >>> SquareCoord(0, 0).walk("R8,U5").end
        SquareCoord(x=8, y=-5)
        >>> SquareCoord(0, 0).walk([Direction.S, ("e", 2)]).end
        SquareCoord(x=2, y=1)
        """
        return walk.walk(LATTICE, self, moves, directions)

    @overload
    def distance(  # type: ignore[overload-overlap]
        self, other: CoordLike, *, metric: Literal["chebyshev", "manhattan"] = ...
    ) -> int: ...
    @overload
    def distance(self, other: CoordLike, *, metric: str) -> float: ...
    def distance(self, other: CoordLike, *, metric: str = "chebyshev") -> float:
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
        (x, y), (other_x, other_y) = self, LATTICE.coerce(other)
        length: float = LATTICE.metric(metric).length(x - other_x, y - other_y)
        return length

    def neighbors(self, *, directions: Offsets = None) -> list[SquareCoord]:
        """Return the 8 cells around this one, clockwise from north, or those in ``directions``.

        Examples
        --------
        >>> [tuple(cell) for cell in SquareCoord(0, 0).neighbors(directions=ORTHOGONAL)]
        [(0, -1), (1, 0), (0, 1), (-1, 0)]
        """
        x, y = self
        return [_new(SquareCoord, (x + dx, y + dy)) for dx, dy in LATTICE.offsets(directions)]

    def ring(self, radius: SupportsIndex, *, metric: str = "chebyshev") -> list[SquareCoord]:
        """Return the cells over ``radius - 1`` and at most ``radius`` away, clockwise from north.

        Examples
        --------
        >>> [len(SquareCoord(0, 0).ring(radius)) for radius in range(4)]
        [1, 8, 16, 24]
        """
        return shapes.ring(LATTICE, LATTICE.metric(metric), self, radius)

    def disk(self, radius: float, *, metric: str = "chebyshev") -> list[SquareCoord]:
        """Return the cells at most ``radius`` away, in reading order.

        Examples
        --------
        >>> [tuple(cell) for cell in SquareCoord(0, 0).disk(1, metric="manhattan")]
        [(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)]
        >>> len(SquareCoord(0, 0).disk(2.5, metric="euclidean"))
        21
        """
        return shapes.disk(LATTICE, LATTICE.metric(metric), self, radius)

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
        return lines.line(LATTICE, self, LATTICE.coerce(other), supercover)

    def direction_to(self, other: CoordLike, *, directions: Directions = None) -> Direction:
        """Return the direction at the least angle to another cell; of two, the clockwise one.

        Examples
        --------
        >>> SquareCoord(0, 0).direction_to((5, -1))
        Direction.E
        >>> SquareCoord(0, 0).direction_to((2, 2), directions=ORTHOGONAL)
        Direction.S
        """
        members: tuple[Direction, ...] = LATTICE.directions(directions)
        return members[lines.direction_to(LATTICE, members, self, LATTICE.coerce(other))]

    def rotate(self, degrees: float, *, center: CoordLike = (0, 0)) -> SquareCoord:
        """Return this cell turned clockwise about ``center`` by a multiple of 90 degrees.

        Examples
        --------
        >>> SquareCoord(2, 0).rotate(90)
        SquareCoord(x=0, y=2)
        """
        return LATTICE.make(*LATTICE.rotation(degrees).about(LATTICE.coerce(center), *self))

    def reflect(self, axis: str, *, center: CoordLike = (0, 0)) -> SquareCoord:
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
        return LATTICE.make(*LATTICE.mirror(axis).about(LATTICE.coerce(center), *self))


LATTICE = Lattice(
    coord=SquareCoord,
    complete=lambda x, y: (x, y),
    compasses=(Direction,),
    sides=tuple(member.value for member in ORTHOGONAL),
    corners=((1, -1), (1, 1), (-1, 1), (-1, -1)),
    corner_scale=2,
    turn=Symmetry(0, -1, 1, 0),
    mirrors={
        "y": Symmetry(-1, 0, 0, 1),
        "x": Symmetry(1, 0, 0, -1),
        "diagonal": Symmetry(0, 1, 1, 0),
        "antidiagonal": Symmetry(0, -1, -1, 0),
    },
    metrics=METRICS,
)
