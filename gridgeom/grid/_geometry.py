"""Where cells lie and how far apart they are, on a grid whose opposite sides may be joined."""

from __future__ import annotations

from itertools import pairwise
from operator import sub
from typing import Any, TypeVar, overload

import numpy as np

from gridgeom._arrays.convert import Array, Ints
from gridgeom._lattice.aliases import C, Cells, CoordLike, CountingMetric, MetricName, Offsets
from gridgeom._lattice.cells import as_cells
from gridgeom._lattice.parts import Part
from gridgeom.grid import _selection
from gridgeom.grid._adjacency import neighbor_pairs
from gridgeom.grid._core import Core
from gridgeom.grid._stored import Stored

P = TypeVar("P", bound=Part[Any])


class Geometry(Core[C]):
    def ij(self, coord: CoordLike) -> tuple[int, ...]:
        r"""Return a cell's index into :attr:`array`, or raise ``IndexError``.

        On hexes it is the offset row and column, counted from those of :attr:`origin`.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").ij((2, 0))
        (0, 2)

        >>> HexGrid.from_text("a b c\n d e f", "odd-r").ij((1, 1, -2))
        (1, 1)

        >>> VoxelGrid.full(4, 4, 4, 0).ij((1, 2, 3))
        (3, 2, 1)
        """
        return self._frame.unflat(self._flat(coord))

    @overload
    def normalize(self, coord: CoordLike) -> C: ...
    @overload
    def normalize(self, coord: P) -> P: ...
    def normalize(self, coord: Any) -> Any:
        r"""Return the copy of a cell, an edge or a vertex that lies within a wrapped grid's array.

        On any grid, a cell that the grid lacks is an ``IndexError``.

        Examples
        --------
        >>> Grid.from_text("abc\ndef", wrap="x").normalize((-1, 1))
        SquareCoord(x=2, y=1)

        >>> HexGrid.full(8, 2, 0, scheme="odd-r", wrap="x").normalize((-1, 0, 1))
        CubeCoord(q=7, r=0, s=-7)

        >>> VoxelGrid.full(4, 4, 4, 0, wrap="z").normalize((1, 2, -1))
        VoxelCoord(x=1, y=2, z=3)
        """
        if isinstance(coord, Part):
            return normalized_part(self, coord)
        return _normalized(self, coord)

    def displacement(self, a: CoordLike, b: CoordLike) -> C:
        """Return the shortest offset from one cell to another, across a seam if that is shorter.

        Examples
        --------
        >>> cylinder = Grid.full(128, 4, 0, wrap="x")
        >>> cylinder.displacement((0, 0), (127, 2)), cylinder.distance((0, 0), (127, 2))
        (SquareCoord(x=-1, y=2), 2)

        >>> cylinder = HexGrid.full(8, 2, 0, scheme="odd-r", wrap="x")
        >>> cylinder.displacement((0, 0, 0), (7, 1, -8))
        CubeCoord(q=-1, r=1, s=0)

        >>> VoxelGrid.full(9, 9, 9, 0, wrap="z").displacement((0, 0, 0), (1, 2, 8))
        VoxelCoord(x=1, y=2, z=-1)
        """
        way: C = self._locator.shorter_way(self._flat(a), self._flat(b))
        return way

    @overload
    def distance(  # type: ignore[overload-overlap]
        self, a: CoordLike, b: CoordLike, *, metric: CountingMetric | None = None
    ) -> int: ...
    @overload
    def distance(self, a: CoordLike, b: CoordLike, *, metric: MetricName) -> float: ...
    def distance(self, a: CoordLike, b: CoordLike, *, metric: MetricName | None = None) -> float:
        """Return the length of :meth:`displacement`: by default, the number of steps.

        The metrics are those of the coordinate's own ``distance``. The default is ``"steps"`` on
        hexes, and ``"chebyshev"`` on squares and voxels. In ``"euclidean"``, cells that share a
        side are 1 apart.

        Examples
        --------
        >>> Grid.full(9, 9, 0).distance((0, 0), (3, 4), metric="manhattan")
        7

        >>> HexGrid.hexagon(3).distance((0, 0, 0), (2, 1, -3))
        3
        >>> HexGrid.full(8, 2, 0, scheme="odd-r", wrap="x").distance((0, 0, 0), (6, 0, -6))
        2

        >>> VoxelGrid.full(9, 9, 9, 0).distance((0, 0, 0), (1, 2, 2), metric="euclidean")
        3.0
        """
        length: float = self._distance(a, b, metric)
        return length

    def line(self, a: CoordLike, b: CoordLike) -> list[C]:
        """Return the straight line along :meth:`displacement`, with each cell normalized.

        The line may cross a hole, or step outside the jagged side of a hex grid. It keeps such
        cells, and :meth:`intersection` leaves them out.

        Examples
        --------
        >>> [tuple(cell) for cell in Grid.full(9, 1, 0, wrap="x").line((1, 0), (7, 0))]
        [(1, 0), (0, 0), (8, 0), (7, 0)]

        >>> [tuple(cell) for cell in HexGrid.hexagon(3).line((0, 0, 0), (3, -1, -2))]
        [(0, 0, 0), (1, 0, -1), (2, -1, -1), (3, -1, -2)]
        >>> cylinder = HexGrid.full(8, 2, 0, scheme="odd-r", wrap="x")
        >>> [tuple(cell) for cell in cylinder.line((1, 0, -1), (7, 0, -7))]
        [(1, 0, -1), (0, 0, 0), (7, 0, -7)]

        >>> [tuple(cell) for cell in VoxelGrid.full(3, 3, 3, 0).line((0, 0, 0), (2, 2, 2))]
        [(0, 0, 0), (1, 1, 1), (2, 2, 2)]
        """
        frame = self._frame
        start = _normalized(self, a)
        cells: list[C] = start.line_to(start + self.displacement(a, b))
        if not any(frame.wraps):
            return cells

        locator = self._locator
        normalized = []
        for cell in cells:
            flat = locator.index(cell)
            if flat >= 0:
                normalized.append(locator.cell(flat))
            else:
                index = frame.wrapped(*frame.place(cell))
                normalized.append(frame.coord(*index))
        return normalized

    def unwrap(self, cells: Cells) -> list[C]:
        """Return a path's cells, each moved by whole laps to be nearest the one before it.

        The first cell stays as it is. So a path that crosses a seam can be drawn as one line.

        Examples
        --------
        >>> cylinder = Grid.full(9, 1, 0, wrap="x")
        >>> [tuple(cell) for cell in cylinder.unwrap([(1, 0), (0, 0), (8, 0), (7, 0)])]
        [(1, 0), (0, 0), (-1, 0), (-2, 0)]

        >>> cylinder = HexGrid.full(8, 2, 0, scheme="odd-r", wrap="x")
        >>> [tuple(cell) for cell in cylinder.unwrap([(0, 0, 0), (7, 1, -8), (6, 1, -7)])]
        [(0, 0, 0), (-1, 1, 0), (-2, 1, 1)]

        >>> VoxelGrid.full(1, 1, 9, 0, wrap="z").unwrap([(0, 0, 0), (0, 0, 8)])
        [VoxelCoord(x=0, y=0, z=0), VoxelCoord(x=0, y=0, z=-1)]
        """
        frame = self._frame
        given: list[Any] = as_cells(cells, frame.lattice).coords()
        unwrapped = given[:1]
        for before, after in pairwise(given):
            difference = map(sub, after, before)
            step = frame.shorter_way(*difference)
            unwrapped.append(unwrapped[-1] + frame.lattice.make(*step))
        return unwrapped

    @overload
    def intersection(self, cells: Array) -> Ints: ...
    @overload
    def intersection(self, cells: Cells) -> list[C]: ...
    def intersection(self, cells: Any) -> Ints | list[C]:
        """Return the given cells that are on the grid, each once and in their order.

        On a wrapped grid they are normalized. An array of cells gives an array, and anything else
        gives a list.

        Examples
        --------
        >>> walls = Grid.full(4, 2, 1)
        >>> walls[walls.intersection(SquareCoord(0, 0).disk(1))] = 0
        >>> print(walls)
        0011
        0011

        >>> board = HexGrid.hexagon(1, fill=".", scheme="odd-r")
        >>> board[board.intersection(CubeCoord(1, 0, -1).disk(1))] = "*"
        >>> print(board)
         . *
        . * *
         . *

        >>> len(VoxelGrid.full(4, 4, 4, 0).intersection(VoxelCoord(0, 0, 0).disk(1)))
        8
        """
        flat = _selection.present(self, cells)
        is_array = isinstance(cells, np.ndarray)
        return self._frame.coords_array(flat) if is_array else self._cells_at(flat)

    def adjacency(self, *, directions: Offsets = None) -> tuple[Ints, Ints]:
        """Return arrays ``(i, j)`` with a pair for each cell and each of its :meth:`neighbors`.

        The numbers are places in :meth:`coords_array`, and the pairs are ordered by ``i``. They are
        the rows and columns of a sparse matrix for scipy, and the edges of a graph for networkx.

        Examples
        --------
        >>> [each.tolist() for each in Grid.from_text("abc").adjacency()]
        [[0, 1, 1, 2], [1, 2, 0, 1]]

        >>> i, j = HexGrid.hexagon(1, scheme="odd-r").adjacency()
        >>> np.bincount(i).tolist(), j[i == 3].tolist()
        ([3, 3, 3, 6, 3, 3, 3], [1, 4, 6, 5, 2, 0])

        >>> [each.tolist() for each in VoxelGrid.full(1, 1, 3, 0).adjacency()]
        [[0, 1, 1, 2], [1, 0, 2, 1]]
        """
        return neighbor_pairs(self._frame, self._exists, self._frame.offsets(directions))


def normalized_part(grid: Stored, part: Part[Any]) -> Any:
    """An edge or a vertex, moved by whole laps until its first cell in the grid is normalized."""
    first = next((cell for cell in part.cells if grid._has(cell)), part.cells[0])
    laps = _normalized(grid, first) - first
    if not any(laps):
        return part
    moved_cells = [cell + laps for cell in part.cells]
    return type(part)(*moved_cells)


def edge_between(grid: Geometry[Any], kind: Any, a: CoordLike, b: CoordLike) -> Any:
    lattice = grid._frame.lattice
    one = lattice.coerce(a)
    other = lattice.coerce(b)
    # Look across a seam only if the cells are not neighbors as given. Where a grid is two cells
    # round, two edges join the same pair, and only the cells as given tell which is meant.
    if (other - one)[:2] not in lattice.sides:
        step = grid.displacement(one, other)
        if step[:2] in lattice.sides:
            other = one + step
    return normalized_part(grid, kind(one, other))


def _normalized(grid: Stored, cell: CoordLike) -> Any:
    return grid._locator.cell(grid._flat(cell))
