"""Between cells and the plane, for squares and hexes alike.

Cells stand in straight lines: rows, or for flat-top hexes columns. The work is done in *cell
units*, ``along`` those lines and ``across`` them, in which cells and lines are both 1 apart.

Some of a layout's methods return grids, and grids are built on this package. Those methods import
``_plane`` when they are called, which is the library's one import from a higher layer.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, Floats, Ints, as_array
from gridgeom._lattice.aliases import C, Cells
from gridgeom._lattice.cells import as_cells, is_one_cell
from gridgeom._lattice.description import Lattice, cross
from gridgeom._lattice.parts import BaseEdge, Part
from gridgeom._layouts.points import Point, as_point, as_points
from gridgeom._limits import COORD_BYTES, check_size

if TYPE_CHECKING:
    from gridgeom._layouts.outline import Outline
    from gridgeom.grid import AnyGrid

G = TypeVar("G", bound="AnyGrid[Any]")

# A point on an edge is moved this far, in cells, so that rounding cannot pick its side.
NUDGE = 1e-9
# Past this many cells from the origin, floats no longer tell neighbors apart.
_FURTHEST = 2.0**49
_BLOCK = 1 << 13


class Tiling(NamedTuple):
    """Cells in straight lines. Cell k of line n is centered at ``(k + skew * n, n)``."""

    skew: float
    # A cell has its full width of 1 to this far from its line, and then narrows to its apex.
    shoulder: float
    apex: float

    def column(self, place: Ints, line: Ints) -> Ints:
        """A cell's place in an array whose odd lines are pushed on by the skew."""
        return place + (line >> 1) if self.skew else place


class BaseLayout(Generic[C, G]):
    size: tuple[float, float]
    origin: tuple[float, float]
    _lattice: ClassVar[Lattice[Any]]

    def _place(self, size: float | Sequence[float], origin: Sequence[float]) -> None:
        sizes = as_point((size, size) if np.ndim(size) == 0 else size, "size")
        if 0 in sizes:
            raise ValueError("size must not be 0")
        object.__setattr__(self, "size", sizes)
        object.__setattr__(self, "origin", as_point(origin, "origin"))

    @overload
    def to_pixel(self, cells: tuple[int, ...] | Part[C]) -> Point: ...  # type: ignore[overload-overlap]
    @overload
    def to_pixel(self, cells: ArrayLike | Cells | Iterable[Part[C]]) -> Floats: ...
    def to_pixel(self, cells: Any) -> Point | Floats:
        """Return the center of a cell, an edge's midpoint or a vertex's place, or an array of them.

        Examples
        --------
        >>> hex.Layout("flat", size=10).to_pixel(CubeCoord(2, -1, -1))
        (30.0, 0.0)
        >>> square.Layout(size=10).to_pixel([(0, 0), (2, 1)]).tolist()
        [[0.0, 0.0], [20.0, 10.0]]
        """
        if isinstance(cells, Part):
            return self._part_at(cells)
        if _is_one(cells):
            return self._center(*self._lattice.coerce(cells)[:2])
        cells = list(cells) if isinstance(cells, Iterator) else cells
        if isinstance(cells, (list, tuple, Set, dict)) and any(
            isinstance(each, Part) for each in cells
        ):
            return np.array([self.to_pixel(each) for each in cells])
        a, b = as_cells(cells, self._lattice).int64()
        check_size(a.size * 16, "the array of points")
        return np.stack(self._center(a, b), axis=-1)

    @overload
    def corners(self, cells: tuple[int, ...]) -> list[Point]: ...  # type: ignore[overload-overlap]
    @overload
    def corners(self, cells: ArrayLike | Cells) -> Floats: ...
    def corners(self, cells: Any) -> list[Point] | Floats:
        """Return a cell's corners in the order of ``Vertex.around``, or an array ``(..., n, 2)``.

        Neighbors get exactly the same numbers for a corner that they share.

        Examples
        --------
        >>> [round(x) for x, y in hex.Layout("flat", size=10).corners((0, 0, 0))]
        [5, 10, 5, -5, -10, -5]
        """
        corners = self._lattice.corners
        if _is_one(cells):
            a, b = self._lattice.coerce(cells)[:2]
            return [self._corner(a, b, *corner) for corner in corners]
        all_a, all_b = (column[..., None] for column in as_cells(cells, self._lattice).int64())
        check_size(all_a.size * len(corners) * 16, "the array of corners")
        return np.stack(self._corner(all_a, all_b, *np.array(corners).T), axis=-1)

    @overload
    def from_pixel(self, points: Point) -> C: ...  # type: ignore[overload-overlap]
    @overload
    def from_pixel(self, points: ArrayLike) -> Ints: ...
    def from_pixel(self, points: Any) -> C | Ints:
        """Return the cell that contains a point, such as a click, or those of an array of points.

        A point on an edge, to within a billionth of a cell, always goes to the same side, so
        evenly spaced points fill all cells evenly.

        Raises
        ------
        ValueError
            For NaN or infinite points.
        OverflowError
            For points more than ``2**49`` cells out, where floats cannot tell cells apart.

        Examples
        --------
        >>> hex.Layout("flat", size=10).from_pixel((28.0, 3.5))
        CubeCoord(q=2, r=-1, s=-1)
        >>> square.Layout(size=10).from_pixel([(0, 0), (6, -17)]).tolist()
        [[0, 0], [1, -2]]
        """
        lattice = self._lattice
        if _is_one(points):
            along, across = self._in_cells(*as_point(points, "a point"))
            check_reach(max(abs(along), abs(across)))
            cell: C = lattice.make(*self._swap(*self._containing(along, across, math.floor)))
            return cell
        array = as_points(as_array(points))
        check_size(array.size * 4 * lattice.size, "the array of cells")
        cells = np.empty((array.size // 2, lattice.size), dtype=np.int64)
        for block, places, lines in self._blocks(array):
            for axis, column in enumerate(lattice.complete(*self._swap(places, lines))):
                cells[block, axis] = column
        return cells.reshape(*array.shape[:-1], lattice.size)

    def viewport(self, corner: Sequence[float], opposite: Sequence[float]) -> list[C]:
        """Return every cell that overlaps or touches the rectangle between two points.

        Examples
        --------
        >>> len(hex.Layout("pointy", size=20).viewport((0, 0), (640, 480)))
        331
        """
        xs, ys = map(
            sorted, zip(as_point(corner, "a corner"), as_point(opposite, "a corner"), strict=True)
        )
        alongs, acrosses = zip(*(self._in_cells(x, y) for x in xs for y in ys), strict=True)
        left, right, top, bottom = min(alongs), max(alongs), min(acrosses), max(acrosses)
        check_reach(np.max(np.abs([alongs, acrosses])))
        slack = 3 * NUDGE + self._error(max(map(abs, xs + ys)))
        (skew, shoulder, apex), cells = self._tiling, []
        # A cell's center must be in the rectangle, once that is widened by the cell's own reach.
        forward, sideways = self._vector_at(1, 0), self._vector_at(0, 1)
        widened = [
            (low - start - reach, high - start + reach)
            for (low, high), start, a, b in zip(
                (xs, ys), self.origin, forward, sideways, strict=True
            )
            for reach in [abs(a) * (0.5 + 2 * slack) + abs(b) * (apex + 2 * slack)]
        ]
        area = math.prod(high - low for low, high in widened) / abs(cross(forward, sideways))
        check_size(
            int(min(area, (right - left + 2) * (bottom - top + 2))) * COORD_BYTES, "the viewport"
        )
        for line in range(math.ceil(top - apex - slack), math.floor(bottom + apex + slack) + 1):
            gap = max(top - line, line - bottom) - slack
            reach = slack + (
                0.5 if gap <= shoulder or not skew else (apex - gap) / (apex - shoulder or 1) / 2
            )
            first, last = left - reach, right + reach
            for ends, a, b in zip(widened, forward, sideways, strict=True):
                if a:
                    low, high = sorted((end - b * line) / a for end in ends)
                    first, last = max(first, min(low, last + 1)), min(last, max(high, first - 1))
            places = range(math.ceil(first - skew * line), math.floor(last - skew * line) + 1)
            cells += [self._lattice.make(*self._swap(place, line)) for place in places]
        return cells

    def cells_in(
        self, polygon: object, *, contain: Literal["center", "overlap", "full"] = "center"
    ) -> G:
        """Return a boolean grid of the cells that fill a polygon.

        A center on a border belongs to one side, so polygons that tile the plane claim each cell
        once.

        Parameters
        ----------
        polygon
            An array of points, closed or not and running either way; or a Polygon or MultiPolygon,
            holes included, that has a ``__geo_interface__``, as shapely's do. A FeatureCollection
            or a GeometryCollection, such as a GeoDataFrame, is the union of its polygons.
        contain
            ``"center"`` takes the cells whose center is inside, ``"overlap"`` those that share
            some area with the polygon, and ``"full"`` those that lie wholly in it.

        Examples
        --------
        >>> print(square.Layout().cells_in([(-0.5, -0.5), (3, -0.5), (-0.5, 3)]))
        111
        110
        100
        """
        from gridgeom._layouts.polygons import cells_in

        return cells_in(self, polygon, contain)

    def cells_along(self, line: object) -> Ints:
        """Return an array of the cells that a line of points crosses, in order.

        Each cell shares a side with the last, so no corner is cut. Along a border the line keeps
        to the side that :meth:`from_pixel` gives, and at a corner it passes on one side.

        Parameters
        ----------
        line
            An array of points, or a LineString that has a ``__geo_interface__``. Of many lines, as
            an array, a list or a MultiLineString, the results are joined.

        Examples
        --------
        >>> square.Layout().cells_along([(0, 0), (2.2, 0.8)]).tolist()
        [[0, 0], [1, 0], [1, 1], [2, 1]]
        """
        from gridgeom._layouts.polylines import cells_along

        return cells_along(self, line)

    def outline(self, cells: Cells) -> Outline:
        """Return the border of some cells as polygons: the inverse of :meth:`cells_in`.

        Squares that meet only at a corner are separate pieces. Points along a straight side are
        dropped. A grid is taken as it lies, without wrapping.

        Examples
        --------
        >>> hex.Layout("flat").outline(CubeCoord(0, 0, 0).ring(1))
        <Outline of 1 polygons with 1 holes>
        """
        from gridgeom._layouts.polygons import outline_of

        return outline_of(self, cells)

    @overload
    def bin(self, points: ArrayLike, *, weights: None = ...) -> dict[C, int]: ...
    @overload
    def bin(self, points: ArrayLike, *, weights: ArrayLike) -> dict[C, float]: ...
    def bin(self, points: ArrayLike, *, weights: ArrayLike | None = None) -> dict[C, Any]:
        """Count the points in each cell, or sum their ``weights`` as floats.

        Only cells that hold a point appear, however far apart. Masked points and weights are
        skipped. :meth:`bin_grid` gives a grid, and more statistics.

        Examples
        --------
        >>> hex.Layout("pointy").bin([(0.1, 0.2), (0, 0), (1.7, 0)])
        {CubeCoord(q=0, r=0, s=0): 2, CubeCoord(q=1, r=0, s=-1): 1}
        """
        from gridgeom._layouts.binning import totals_by_cell

        return totals_by_cell(self, points, weights)

    def bin_grid(
        self,
        points: ArrayLike,
        values: ArrayLike | None = None,
        *,
        statistic: Literal["count", "sum", "mean", "min", "max", "median", "mode"] = "count",
    ) -> G:
        """Return a grid of a statistic of the values in each cell.

        The grid has this layout's orientation, and its cells are those that hold a point. Points
        and values may be arrays, masked arrays or pandas columns; masked and NaN ones are skipped.
        The mode is the least of the commonest values, and takes text too.

        ``values`` may be a grid, such as a raster to resample. There is then a point for each of
        its cells, as from another layout's ``to_pixel(grid.coords_array())``, or for each place in
        its array.

        Examples
        --------
        >>> points = [(0.1, 0.2), (0, 0), (2, 0), (np.nan, 0)]
        >>> dict(square.Layout().bin_grid(points, [1, 2, 7, 9], statistic="mean"))
        {SquareCoord(x=0, y=0): 1.5, SquareCoord(x=2, y=0): 7.0}
        """
        from gridgeom._layouts.binning import statistic_grid

        return statistic_grid(self, points, values, statistic)

    @property
    def _tiling(self) -> Tiling:
        """A cell's shape in cell units."""
        raise NotImplementedError

    @property
    def _units(self) -> tuple[float, float]:
        """The cell units along and across, at a size of 1."""
        raise NotImplementedError

    @property
    def _is_slanted(self) -> bool:
        """Whether the cell units lie at an angle to the plane's axes."""
        return False

    @property
    def _narrowest(self) -> float:
        """About the least width of a cell."""
        return min(map(abs, self.size))

    def _containing(self, along: Any, across: Any, floor: Any) -> tuple[Any, Any]:
        """The place and the line of the cell that holds a point."""
        raise NotImplementedError

    def _swap(self, first: Any, second: Any) -> tuple[Any, Any]:
        """Between (x, y) and (along, across)."""
        return first, second

    def _across_of_corner(self, line: Any, part: Any) -> Any:
        """The ``across`` coordinate of one corner of a cell.

        The cell's center is on ``line``, and the corner is ``part / corner_scale`` lines from it.
        """
        return line + part / 2

    def _at(self, along: Any, across: Any) -> tuple[Any, Any]:
        x, y = self._vector_at(along, across)
        return x + self.origin[0], y + self.origin[1]

    def _vector_at(self, along: Any, across: Any) -> tuple[Any, Any]:
        x, y = self._swap(along * self._units[0], across * self._units[1])
        return x * self.size[0], y * self.size[1]

    def _center(self, a: Any, b: Any) -> tuple[Any, Any]:
        place, line = self._swap(a, b)
        return self._at(place + self._tiling.skew * line, line * 1.0)

    def _corner(self, a: Any, b: Any, da: Any, db: Any) -> tuple[Any, Any]:
        # Corners lie on halves of a cell along the lines, so these sums are exact.
        (place, line), (ahead, part), skew = self._swap(a, b), self._swap(da, db), self._tiling.skew
        along = place + skew * line + (ahead + skew * part) / self._lattice.corner_scale
        return self._at(along, self._across_of_corner(line, part))

    def _part_at(self, part: Part[C]) -> Point:
        a, b = self._lattice.coerce(part.cells[0])[:2]
        count, scale = len(part.cells), self._lattice.corner_scale
        da, db = (sum(cell[k] - part.cells[0][k] for cell in part.cells) for k in (0, 1))
        if isinstance(part, BaseEdge):
            return self._center(a + da / 2, b + db / 2)
        return self._corner(a, b, da * scale // count, db * scale // count)

    def _in_cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        return self._vector_in_cells(x - self.origin[0], y - self.origin[1])

    def _vector_in_cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        unit_x, unit_y = self._swap(*self._units)
        return self._swap(x * (1 / (unit_x * self.size[0])), y * (1 / (unit_y * self.size[1])))

    def _error(self, largest: float) -> float:
        """How far, in cells, rounding may have moved a point whose numbers are this large."""
        spacing = math.ulp(max(largest, *map(abs, self.origin)))
        return min(2 * spacing / self._narrowest, 0.01)

    def _blocks(self, points: Array) -> Iterator[tuple[slice, Floats, Floats]]:
        """The points' places and lines, a few at a time so that the work stays in cache."""
        flat = points.reshape(-1, 2)
        for first in range(0, len(flat), _BLOCK):
            block = slice(first, first + _BLOCK)
            xy = flat[block].astype(np.float64, copy=False)
            with np.errstate(over="ignore"):
                along, across = self._in_cells(xy[:, 0], xy[:, 1])
            reach = np.max([along.max(), -along.min(), across.max(), -across.min()])
            if not reach < _FURTHEST and not np.isfinite(xy).all():
                raise ValueError("points must be finite, not NaN or infinite")
            check_reach(reach)
            yield block, *self._containing(along, across, np.floor)


def _is_one(value: object) -> bool:
    """One cell or point gets a tuple for an answer, but an array of one gets an array."""
    return not isinstance(value, np.ndarray) and is_one_cell(value)


def check_reach(reach: float) -> None:
    if not reach < _FURTHEST:
        raise OverflowError("a point is too far from the origin for floats to tell its cell")
