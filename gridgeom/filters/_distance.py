"""Each cell's distance to the nearest of some sources, and which one that is."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from gridgeom._arrays.convert import Floats, Ints, as_array, as_buffer, real
from gridgeom._lattice.aliases import Cells, MetricName
from gridgeom._limits import check_size
from gridgeom.filters._distance_sweeps import Transform
from gridgeom.grid._base import G, checked_grid
from gridgeom.grid._frame import Frame, Index
from gridgeom.grid._lookup import flags
from gridgeom.grid._selection import locate_some

if TYPE_CHECKING:
    from gridgeom.grid._typing import HasUntypedClass, Untyped

if TYPE_CHECKING:

    @overload
    def distance_transform(
        cells: Untyped,
        *,
        metric: MetricName | None = None,
        spacing: float | Sequence[float] | None = None,
    ) -> Untyped: ...
    @overload
    def distance_transform(
        cells: HasUntypedClass[G],
        *,
        metric: MetricName | None = None,
        spacing: float | Sequence[float] | None = None,
    ) -> G: ...


def distance_transform(  # type: ignore[misc]
    cells: G, *, metric: MetricName | None = None, spacing: float | Sequence[float] | None = None
) -> G:
    """Return a float grid of the exact distance to the nearest true cell; ``inf`` if there is none.

    Walls and missing cells play no part: for the way round them, use :func:`.distance_field`.

    Parameters
    ----------
    cells
        A boolean grid.
    metric
        One of the lattice's, as its ``distance`` takes them. By default it counts steps, or with
        ``spacing`` it is Euclidean.
    spacing
        A cell's size, or its size along x, y and z, for the Euclidean metric on squares and voxels.

    Examples
    --------
    >>> distance_transform(Grid.from_text("#..#....").isin("#")).array.tolist()
    [[0.0, 1.0, 1.0, 0.0, 1.0, 2.0, 3.0, 4.0]]
    >>> distance_transform(Grid([[True, False], [False, False]]), spacing=(3, 4)).array.tolist()
    [[0.0, 3.0], [4.0, 5.0]]
    """
    frame = checked_grid(cells, "cells")._frame
    check_size(frame.size * 8, "the grid of distances")
    distances = np.full(frame.shape, math.inf)
    np.copyto(distances, 0, where=flags(cells, "cells"))
    return cells._with(_spread(frame, distances, None, metric, spacing))


if TYPE_CHECKING:

    @overload
    def nearest(
        grid: Untyped,
        sources: Cells,
        *,
        metric: MetricName | None = None,
        spacing: float | Sequence[float] | None = None,
    ) -> Untyped: ...
    @overload
    def nearest(
        grid: HasUntypedClass[G],
        sources: Cells,
        *,
        metric: MetricName | None = None,
        spacing: float | Sequence[float] | None = None,
    ) -> G: ...


def nearest(  # type: ignore[misc]
    grid: G,
    sources: Cells,
    *,
    metric: MetricName | None = None,
    spacing: float | Sequence[float] | None = None,
) -> G:
    """Return an integer grid of each cell's nearest source, as its index in ``sources``.

    This is a Voronoi diagram. A tie may go either way, and with no sources every cell gets -1.

    The options are those of :func:`distance_transform`. The grid's values play no part, nor do its
    missing cells: for the nearest round walls, use :attr:`.FlowField.nearest`.

    Examples
    --------
    >>> print(nearest(Grid.full(7, 1, "."), [(6, 0), (1, 0)]))
    1111000
    """
    frame = checked_grid(grid)._frame
    check_size(frame.size * 8, "the grid of sources")
    places = locate_some(grid, sources, "sources")
    distances = np.full(frame.shape, math.inf)
    owners = np.full(frame.shape, -1, np.int64)
    distances.flat[places], owners.flat[places] = 0, np.arange(len(places))
    found = _spread(frame, distances, owners, metric, spacing)
    if grid._exists is not None:
        found[~grid._exists] = -1
    return grid._with(found)


def _spread(
    frame: Frame[Any], distances: Floats, owners: Ints | None, metric: str | None, spacing: Any
) -> Any:
    """Spread from the cells at distance 0, and give the owners if there are any, or the distances.

    The arrays may be written to.
    """
    frame.lattice.metric(metric)
    sizes = _cell_sizes(frame, metric, spacing)
    # Nothing is more than half way round a wrapped axis, so that much is unrolled on each side.
    margins = [
        size // 2 + 1 if wraps else 0 for size, wraps in zip(frame.shape, frame.wraps, strict=True)
    ]
    inner = tuple(
        slice(margin, margin + size) for margin, size in zip(margins, frame.shape, strict=True)
    )
    if any(margins):
        corner = tuple(-m for m in margins)
        shape = tuple(s.stop + s.start for s in inner)
        distances = frame.window(distances, corner, shape, math.inf)
        owners = None if owners is None else frame.window(owners, corner, shape, -1)
        frame = frame.boxed(corner, shape)
    if metric != "euclidean" and spacing is None:
        found = _by_steps(frame, distances, owners, metric)
    elif len(frame.classes) == 1:
        found = _euclidean(distances, owners, [size * size for size in sizes])
    else:
        found = _euclidean_on_hexes(frame, distances, owners)
    return np.ascontiguousarray(found[inner])


def _cell_sizes(frame: Frame[Any], metric: str | None, spacing: Any) -> list[float]:
    """A cell's size along each axis of the array."""
    axes = len(frame.shape)
    if spacing is None:
        return [1.0] * axes
    if metric not in (None, "euclidean") or len(frame.classes) > 1:
        raise ValueError("spacing is for the Euclidean metric, on squares and voxels")
    sizes = real(as_array(spacing)).astype(np.float64)
    # Within these bounds, the squares of distances neither overflow nor vanish.
    if sizes.shape not in ((), (axes,)) or not ((sizes > 1e-100) & (sizes < 1e100)).all():
        raise ValueError(f"spacing must be a positive, finite number, or {axes}, not {spacing!r}")
    return np.broadcast_to(sizes, axes)[::-1].tolist()  # type: ignore[no-any-return]


def _by_steps(frame: Frame[Any], distances: Floats, owners: Ints | None, metric: str | None) -> Any:
    """For a metric that adds up the lengths of steps to neighbors."""
    lattice = frame.lattice
    length = frame.lattice.metric(metric).length
    # A diagonal step that is as long as going round the corner adds nothing.
    steps = [
        s for s in lattice.steps if s in lattice.sides or length(*s) < lattice.diagonal_axes(s)
    ]
    # The sweeps need rows that are straight lines of cells, which for flat-top hexes are columns.
    order = slice(None, None, 1 if frame.spacing[-1] == 1 else -1)
    shifts = {
        tuple(frame.shift(s, kind)[order] for kind in frame.classes): length(*s) for s in steps
    }
    if order.step < 0:
        distances = distances.T.copy()
        owners = None if owners is None else owners.T.copy()
    _chamfer(distances, owners, shifts)
    found = distances if owners is None else owners
    return found.T if order.step < 0 else found


def _chamfer(distances: Floats, owners: Ints | None, steps: dict[tuple[Index, ...], float]) -> None:
    """``steps`` gives the length of each, from its shifts of the index for each class of row."""
    shape: Any = (1, *distances.shape)[-3:]
    along = min(
        [size for (shift, *_), size in steps.items() if not any(shift[:-1])], default=math.inf
    )
    for way in (1, -1):
        # A pass takes the steps that lead to the rows that it has already done.
        behind = [
            each
            for each in steps
            if [way * part for part in each[0][:-1]] < [0] * (distances.ndim - 1)
        ]
        shifts = [[(0, *each[kind])[-3:] for each in behind] for kind in (0, -1)]
        weights = np.array([steps[each] for each in behind], np.float64)
        _kernel(distances, owners).sweep(
            shape, as_buffer(np.array(shifts), np.int64), weights.data, along, way
        )


def _euclidean(distances: Floats, owners: Ints | None, weights: list[float]) -> Any:
    """One axis at a time, where a squared step along each counts as much as its weight."""
    down = (1, *[0] * (distances.ndim - 1))
    _chamfer(distances, owners, {(down,): 1, (tuple(-part for part in down),): 1})
    squares = np.square(distances, out=distances)
    if weights[0] != 1:
        squares *= weights[0]
    for axis in range(1, squares.ndim):
        _kernel(squares, owners).spread_squares(
            squares.shape[axis], math.prod(squares.shape[axis + 1 :]), weights[axis]
        )
    return np.sqrt(squares, out=squares) if owners is None else owners


def _euclidean_on_hexes(frame: Frame[Any], distances: Floats, owners: Ints | None) -> Any:
    """Hexes' centers are every other point of a rectangular lattice.

    Its points are half a cell apart along the lines of hexes, and the square of the distance
    between those lines is 3/4.
    """
    along = frame.spacing.index(1)
    whole = tuple(slice(0, size) for size in frame.shape)
    shape = [size * (1 + (k == along)) for k, size in enumerate(frame.shape)]
    points = np.full(shape, math.inf)
    names = None if owners is None else np.full(shape, -1, np.int64)
    windows = []
    for kind in frame.classes:
        here = frame.of_class(whole, kind)
        first = frame.center(*(span.start for span in here))[along]
        there = tuple(slice(first, None, 2) if k == along else s for k, s in enumerate(here))
        points[there] = distances[here]
        if owners is not None and names is not None:
            names[there] = owners[here]
        windows.append((here, there))
    found = _euclidean(points, names, [0.25 if k == along else 0.75 for k in (0, 1)])
    result = distances if owners is None else owners
    for here, there in windows:
        result[here] = found[there]
    return result


def _kernel(distances: Floats, owners: Ints | None) -> Transform:
    names = np.empty(0, np.int64) if owners is None else owners
    return Transform(distances.ravel().data, names.ravel().data)
