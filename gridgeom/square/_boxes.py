"""Rectangles of squares, as values."""

from __future__ import annotations

from typing import Self

from gridgeom._lattice.aliases import Cells
from gridgeom._lattice.boxes import BaseBox, BaseBoxSet
from gridgeom._lattice.cells import as_cells
from gridgeom.square._coord import LATTICE, SquareCoord
from gridgeom.square._inside import rectangles_inside


class Box(BaseBox[SquareCoord, "Box", "BoxSet"]):
    """The rectangle of cells between two corners, both included. It is exact at any size.

    A box is an immutable set of cells that is never listed, and is taken wherever cells are.
    ``in``, ``<=`` and ``==`` go by cells. ``| - ^`` give a :class:`BoxSet`, and ``&`` between two
    boxes gives a box or ``None``. ``box + offset`` moves it. Iteration is lazy, in reading order.

    ``grid[box]`` is a flat array. It can be set to a value, or to an array that is flat or has the
    box's shape.

    Examples
    --------
    >>> box = square.Box((3, 0), (0, 10**20))
    >>> box.low, box.high.x, box.area, (2, 7) in box
    (SquareCoord(x=0, y=0), 3, 400000000000000000004, True)
    >>> box & (square.Box((0, 0), (9, 9)) + (2, -8))
    Box((2, 0), (3, 1))
    >>> grid = Grid.full(4, 2, ".")
    >>> grid[square.Box((1, 0), (2, 1))] = "#"
    >>> print(grid)
    .##.
    .##.
    """

    __module__ = "gridgeom.square"
    __slots__ = ()
    _lattice = LATTICE


class BoxSet(BaseBoxSet[SquareCoord, Box, "BoxSet"]):
    """The union of some boxes. Time and memory depend on their number, never on their size.

    It is an immutable set of cells, with the operators of :class:`Box` but for ``+``. It is false
    when empty.

    Examples
    --------
    >>> cross = square.BoxSet([square.Box((0, 4), (8, 4)), square.Box((4, 0), (4, 8))])
    >>> cross.area, cross.bounding_box
    (17, Box((0, 0), (8, 8)))
    >>> (cross - square.Box((0, 0), (5, 9))).boxes
    (Box((6, 4), (8, 4)),)
    """

    __module__ = "gridgeom.square"
    __slots__ = ()
    _lattice = LATTICE

    @classmethod
    def inside(cls, corners: Cells) -> Self:
        """Return the cells on or within a closed loop of level and upright lines.

        The last corner is joined to the first.

        Raises
        ------
        ValueError
            If a line is slanted, or the loop crosses or touches itself. The message says where.

        Examples
        --------
        >>> corners = [(0, 0), (4, 0), (4, 1), (1, 1), (1, 2), (0, 2)]
        >>> print(Grid.from_cells(square.BoxSet.inside(corners)))
        11111
        11111
        11000
        """
        xs, ys = as_cells(corners, LATTICE).flat()
        points = list(zip(xs.tolist(), ys.tolist(), strict=True))
        return cls([Box(low, high) for low, high in rectangles_inside(points)])


Box._classes = BoxSet._classes = Box, BoxSet
