"""The methods that the layouts of squares and of hexes share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, cast, overload

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, Floats, Ints, as_array
from gridgeom._arrays.statistics import Statistic, StatisticFunction
from gridgeom._lattice.aliases import C, Cells
from gridgeom._lattice.cells import as_cells
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.parts import BaseEdge, Part
from gridgeom._layouts import binning, burning, polygons, polylines, resampling
from gridgeom._layouts.embedding import Embedding
from gridgeom._layouts.geojson import point_array
from gridgeom._layouts.outline import Outline, outline_of, outlines_of
from gridgeom._layouts.points import HasXY, Point, as_point, as_points, is_one, is_one_point
from gridgeom._layouts.viewport import cells_in_rectangle
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid, G


class BaseLayout(Generic[C, G]):
    size: tuple[float, float]
    origin: tuple[float, float]
    _lattice: ClassVar[Lattice[Any]]

    def __post_init__(self) -> None:
        # msgspec skips a dataclass's constructor, but calls this.
        self._place(self.size, self.origin)

    def _place(self, size: float | Sequence[float], origin: Sequence[float]) -> None:
        """Check the size and the origin, and store each as a pair of floats."""
        pair = (size, size) if np.ndim(size) == 0 else size
        sizes = as_point(pair, "size")
        if 0 in sizes:
            raise ValueError("size must not be 0")
        object.__setattr__(self, "size", sizes)
        object.__setattr__(self, "origin", as_point(origin, "origin"))

    @overload
    def to_pixel(self, cells: tuple[int, ...] | Part[C]) -> Point: ...  # type: ignore[overload-overlap]
    @overload
    def to_pixel(self, cells: ArrayLike | Cells | Iterable[Part[C]]) -> Floats: ...
    def to_pixel(self, cells: Any) -> Point | Floats:
        """Return the pixel at a cell's center, or an array of pixels for many cells.

        An edge gives its midpoint, and a vertex its place.

        Examples
        --------
        >>> hex.Layout("flat", size=10).to_pixel(CubeCoord(2, -1, -1))
        (30.0, 0.0)

        >>> square.Layout(size=10).to_pixel([(0, 0), (2, 1)]).tolist()
        [[0.0, 0.0], [20.0, 10.0]]
        """
        if is_one(cells):
            return self._embedding.center_of(cells)
        if isinstance(cells, Part):
            return self._part_at(cells)
        if isinstance(cells, Iterator):
            cells = list(cells)
        is_collection = isinstance(cells, (list, tuple, Set, dict))
        if is_collection and any(isinstance(each, Part) for each in cells):
            return np.array([self.to_pixel(each) for each in cells])
        a, b = as_cells(cells, self._lattice).int64()
        check_size(a.size * 16, "the array of points")
        return np.stack(self._embedding.center(a, b), axis=-1)

    @overload
    def corners(self, cells: tuple[int, ...]) -> list[Point]: ...  # type: ignore[overload-overlap]
    @overload
    def corners(self, cells: ArrayLike | Cells) -> Floats: ...
    def corners(self, cells: Any) -> list[Point] | Floats:
        """Return the corners of a cell's polygon, to draw it, in the order of ``Vertex.around``.

        Many cells give an array of shape ``(..., corners, 2)``. Neighbors get exactly the same
        numbers for a corner that they share.

        Examples
        --------
        >>> [round(x) for x, y in hex.Layout("flat", size=10).corners((0, 0, 0))]
        [5, 10, 5, -5, -10, -5]

        >>> square.Layout(size=10).corners((0, 0))
        [(5.0, -5.0), (5.0, 5.0), (-5.0, 5.0), (-5.0, -5.0)]
        """
        if is_one(cells):
            return self._embedding.corners_of(cells)
        corners = self._lattice.corners
        a, b = as_cells(cells, self._lattice).int64()
        check_size(a.size * len(corners) * 16, "the array of corners")
        da, db = np.array(corners).T
        x, y = self._embedding.corner(a[..., None], b[..., None], da, db)
        return np.stack((x, y), axis=-1)

    @overload
    def from_pixel(self, points: Point | HasXY) -> C: ...  # type: ignore[overload-overlap]
    @overload
    def from_pixel(self, points: ArrayLike) -> Ints: ...
    def from_pixel(self, points: Any) -> C | Ints:
        """Return the cell that contains a pixel, such as the one under the mouse.

        One point is a tuple, a list, or a vector such as pygame's ``Vector2``. An array of points
        gives an array of cells.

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
        if is_one_point(points):
            return self._embedding.cell_at(points)  # type: ignore[no-any-return]
        lattice = self._lattice
        embedding = self._embedding
        array = as_points(as_array(point_array(points)))
        check_size(array.size * 4 * lattice.size, "the array of cells")
        cells = np.empty((array.size // 2, lattice.size), dtype=np.int64)
        for block, places, lines in embedding.containing_in_blocks(array):
            a, b = embedding.swap(places, lines)
            for axis, column in enumerate(lattice.complete(a, b)):
                cells[block, axis] = column
        return cells.reshape(*array.shape[:-1], lattice.size)

    def viewport(self, corner: Sequence[float], opposite: Sequence[float]) -> list[C]:
        """Return every cell that overlaps or touches the rectangle between two points.

        Examples
        --------
        >>> len(hex.Layout("pointy", size=20).viewport((0, 0), (640, 480)))
        331

        >>> len(square.Layout(size=20).viewport((0, 0), (640, 480)))
        825
        """
        corners = as_point(corner, "a corner"), as_point(opposite, "a corner")
        return cells_in_rectangle(self._embedding, *corners)

    def cells_in(
        self, polygon: object, *, contain: Literal["center", "overlap", "full"] = "center"
    ) -> G:
        """Return a boolean grid of the cells that fill a polygon.

        A center on a border belongs to one side, so polygons that tile the plane claim each cell
        once. That is the side toward the next cell of its row or, if the border runs along the row,
        toward the next row. On flat-top hexes, read columns for rows.

        Parameters
        ----------
        polygon
            An array of points, closed or not and running either way; or a Polygon or MultiPolygon,
            holes included, that has a ``__geo_interface__``, as shapely's do. A FeatureCollection
            or a GeometryCollection, such as a GeoDataFrame, is the union of its polygons.
        contain
            ``"center"`` takes the cells whose center is inside, ``"overlap"`` those that share
            some area with the polygon, and ``"full"`` those that lie wholly in it. A cell that only
            touches the border shares no area, though GDAL's ``all_touched`` may take it.

        Examples
        --------
        >>> print(square.Layout().cells_in([(-0.5, -0.5), (3, -0.5), (-0.5, 3)]))
        111
        110
        100

        >>> hex.Layout("pointy").cells_in([(-1, -1), (4, -1), (1, 2)]).find_all(True)[-1]
        CubeCoord(q=0, r=1, s=-1)
        """
        return cast(G, polygons.cells_in(self._embedding, polygon, contain))

    def rasterize(
        self,
        polygons: object,
        grid: AnyGrid[C],
        *,
        contain: Literal["center", "overlap", "full"] = "center",
    ) -> G:
        """Return an int grid that says which of many polygons holds each cell, or -1 for none.

        The number is the polygon's place among those given. Where several have a cell, the last
        wins. What lies outside the grid costs nothing, and on a wrapped axis it comes round.

        Parameters
        ----------
        polygons
            A sequence of what :meth:`cells_in` takes, a FeatureCollection or a GeoDataFrame. A row
            that has no geometry keeps its number.
        grid
            The result has all this grid's cells. Its values are not read, even if they are boolean.
        contain
            Which cells a polygon has, as for :meth:`cells_in`.

        Examples
        --------
        >>> west, east = [(-9, -9), (1.5, -9), (1.5, 9)], [(2.5, -9), (2.5, 9), (99, 0)]
        >>> square.Layout().rasterize([west, None, east], Grid.full(5, 1, 0)).array.tolist()
        [[0, 0, -1, 2, 2]]

        >>> west, row = [(-9, -9), (2, -9), (2, 9)], HexGrid.full(4, 1, 0, scheme="odd-r")
        >>> hex.Layout("pointy").rasterize([west], row).array.tolist()
        [[0, 0, -1, -1]]
        """
        return cast(G, burning.rasterize(self._embedding, polygons, grid, contain))

    def zonal(
        self,
        values: AnyGrid[C],
        polygons: object,
        *,
        statistic: Statistic | StatisticFunction = "mean",
        contain: Literal["center", "overlap", "full"] = "center",
    ) -> Array:
        """Return zonal statistics: an array with a statistic of the values in each polygon.

        It is ready to be a column of the polygons' GeoDataFrame. Each polygon is counted by itself,
        so they may overlap. Missing cells and NaN are skipped. A polygon that is left with no value
        has a count and a sum of 0, and otherwise NaN, for which integers become floats.

        Parameters
        ----------
        polygons, contain
            As for :meth:`rasterize`.
        statistic
            A name or a function, as for :func:`gridgeom.regions.zonal`.

        Examples
        --------
        >>> rain, wide = Grid([[1, 2, 9]]), [(-9, -9), (9, -9), (9, 9), (-9, 9)]
        >>> square.Layout().zonal(rain, [wide, [(0.5, -9), (0.5, 9), (9, 0)], None]).tolist()
        [4.0, 5.5, nan]

        >>> rain = HexGrid([[1, 2, 9]], "odd-r")
        >>> hex.Layout("pointy").zonal(rain, [[(1, -9), (1, 9), (9, 0)]]).tolist()
        [5.5]
        """
        return burning.zonal(self._embedding, values, polygons, statistic, contain)

    def cells_along(self, line: object) -> Ints:
        """Return an array of the cells that a line of points crosses, in order.

        Each cell shares a side with the last, so no corner is cut. Along a border the line keeps
        to the side that :meth:`from_pixel` gives, and at a corner it passes on one side.

        Parameters
        ----------
        line
            An array of points, or a LineString that has a ``__geo_interface__``. Of many lines, as
            an array, a list, a MultiLineString or a GeoDataFrame, the results are joined.

        Examples
        --------
        >>> square.Layout().cells_along([(0, 0), (2.2, 0.8)]).tolist()
        [[0, 0], [1, 0], [1, 1], [2, 1]]

        >>> hex.Layout("pointy").cells_along([(0, 0), (3.5, 0.2)]).tolist()
        [[0, 0, 0], [1, 0, -1], [2, 0, -2]]
        """
        return polylines.cells_along(self._embedding, line)

    def outline(self, cells: Cells) -> Outline:
        """Return the border of some cells as polygons: the inverse of :meth:`cells_in`.

        Squares that meet only at a corner are separate pieces. Points along a straight side are
        dropped. A grid is taken as it lies, without wrapping.

        Examples
        --------
        >>> hex.Layout("flat").outline(CubeCoord(0, 0, 0).ring(1))
        <Outline of 1 polygons with 1 holes>

        >>> square.Layout().outline(square.SquareCoord(0, 0).ring(1))
        <Outline of 1 polygons with 1 holes>
        """
        return outline_of(self._embedding, cells)

    def outlines(self, grid: AnyGrid[C]) -> dict[Any, Outline]:
        """Return a dict from each of a grid's values to the :meth:`outline` of its cells.

        It turns a map of classes into polygons. :meth:`rasterize` takes a list of them back.

        Examples
        --------
        >>> square.Layout().outlines(Grid.from_text("aba"))
        {'a': <Outline of 2 polygons with 0 holes>, 'b': <Outline of 1 polygons with 0 holes>}

        >>> hex.Layout("pointy").outlines(HexGrid.from_text("aba", "odd-r"))
        {'a': <Outline of 2 polygons with 0 holes>, 'b': <Outline of 1 polygons with 0 holes>}
        """
        return outlines_of(self._embedding, grid)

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

        >>> square.Layout().bin([(0.1, 0.2), (0, 0), (1.7, 0)])
        {SquareCoord(x=0, y=0): 2, SquareCoord(x=2, y=0): 1}
        """
        return binning.totals_by_cell(self._embedding, points, weights)

    def bin_grid(
        self,
        points: ArrayLike,
        values: ArrayLike | None = None,
        *,
        statistic: Statistic | StatisticFunction | None = None,
        grid: AnyGrid[C] | None = None,
    ) -> G:
        """Return a grid of a statistic of the values in each cell.

        The result is just large enough for the points. Given a ``grid``, it has that grid's cells
        instead, or a boolean grid's true ones, and points elsewhere or at infinity are left out. So
        the results for two sets of points can be added, subtracted or divided. A cell with no point
        has a count and a sum of 0, and for any other statistic is missing.

        Points and values may be arrays, masked arrays or pandas columns, and points a GeoSeries
        too. Masked and NaN ones are skipped, and so is a value of ``None``.
        :func:`~gridgeom.regions.zonal` describes the statistics, which may be functions. With
        ``values`` you must give one, and without them the points are counted.

        ``values`` may be a grid, with a point for each of its cells or for each place in its array.
        For a raster, :meth:`resample` is better, since it leaves no holes.

        Examples
        --------
        >>> points = [(0.1, 0.2), (0, 0), (2, 0), (np.nan, 0)]
        >>> dict(square.Layout().bin_grid(points, [1, 2, 7, 9], statistic="mean"))
        {SquareCoord(x=0, y=0): 1.5, SquareCoord(x=2, y=0): 7.0}

        >>> counts = hex.Layout("pointy").bin_grid([(0.1, 0.2), (0, 0), (3.5, 0)])
        >>> counts.row(0).tolist()
        [2, 0, 1]
        """
        return cast(G, binning.statistic_grid(self._embedding, points, values, statistic, grid))

    def resample(
        self,
        values: AnyGrid[Any],
        source: BaseLayout[Any, Any],
        grid: AnyGrid[C],
        *,
        statistic: Statistic = "mean",
    ) -> G:
        """Resample values from another layout onto a grid in this one: squares to hexes, or back.

        A source cell counts in each target cell by the share of its area that lies there, so
        ``"sum"`` keeps a total, such as a population, if the grid covers the source. A cell is
        missing if no part of it has data underneath.
        An overlap counts for nothing if it is below a billionth of the smaller cell, or thinner
        than the rounding of the coordinates.

        What lies past a wrapped edge comes round. If both grids wrap the same way, only the shorter
        one is repeated. If both wrap and their axes are askew, the values are taken once.

        Parameters
        ----------
        values
            A grid that lies in the layout ``source``. Its missing cells and NaN are no data.
        grid
            The result has this grid's cells, or a boolean grid's true ones.
        statistic
            ``"count"`` is the sum of the shares. ``"sum"``, ``"mean"``, ``"std"`` and ``"median"``
            are weighted by them, and are floats. ``"mode"``, which suits classes, is the value with
            the most area. ``"min"`` and ``"max"`` take any cell that counts. In a tie, the median
            is the midpoint, and the mode the least value.

        Raises
        ------
        ValueError
            For a sum or a count, if the grid covers some part of wrapped values twice.

        Examples
        --------
        >>> pixels, halves = square.Layout(), square.Layout(size=(0.5, 1), origin=(-0.25, 0))
        >>> people, finer = Grid([[10, 70]]), Grid.full(4, 1, 0)
        >>> halves.resample(people, pixels, finer, statistic="sum").array.tolist()
        [[5.0, 5.0, 35.0, 35.0]]

        >>> hexes, people = hex.Layout("pointy"), Grid.full(10, 10, 5)
        >>> finer = HexGrid.hexagon(12, scheme="odd-r")
        >>> round(hexes.resample(people, square.Layout(), finer, statistic="sum").sum())
        500
        """
        if not isinstance(source, BaseLayout):
            raise TypeError(f"source must be the layout of the values, not {type(source).__name__}")
        return cast(
            G, resampling.resample(self._embedding, values, source._embedding, grid, statistic)
        )

    @cached_property
    def _embedding(self) -> Embedding:
        raise NotImplementedError

    def _part_at(self, part: Part[C]) -> Point:
        """The pixel of an edge or a vertex, which lies amid the cells that meet there."""
        first = part.cells[0]
        a, b = self._lattice.coerce(first)[:2]
        count = len(part.cells)
        scale = self._lattice.corner_scale
        da = sum(cell[0] - first[0] for cell in part.cells)
        db = sum(cell[1] - first[1] for cell in part.cells)
        if isinstance(part, BaseEdge):
            return self._embedding.center(a + da / 2, b + db / 2)
        return self._embedding.corner(a, b, da * scale // count, db * scale // count)
