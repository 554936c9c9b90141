"""Each cell's distance to the nearest true one."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Floats, as_buffer
from gridgeom._kernels import new_queue
from gridgeom._kernels.distances import spread_squares, spread_steps
from gridgeom._kernels.graph import Graph
from gridgeom._kernels.search import Search
from gridgeom._lattice.kinds import MetricName
from gridgeom._lattice.metrics import Metric
from gridgeom._limits import check_size
from gridgeom.grid._adjacency import adjacency, flood
from gridgeom.grid._base import G, checked_grid
from gridgeom.grid._frame import Frame
from gridgeom.grid._lookup import flags

# More steps than any axis has, with room to add an axis's length in 32 bits.
_FAR = 1 << 30


def distance_transform(cells: G, *, metric: MetricName | None = None) -> G:
    """Return a float grid of the exact distance to the nearest true cell; ``inf`` if there is none.

    Walls and missing cells play no part: for the way round them, use :func:`.distance_field`.

    Parameters
    ----------
    cells
        A boolean grid.
    metric
        One of the lattice's, as its ``distance`` takes them. By default it counts steps.

    Examples
    --------
    >>> distance_transform(Grid.from_text("#..#....").isin("#")).array.tolist()
    [[0.0, 1.0, 1.0, 0.0, 1.0, 2.0, 3.0, 4.0]]
    """
    frame = checked_grid(cells, "cells")._frame
    measure = frame.lattice.metric(metric)
    check_size(cells.array.size * 8, "the grid of distances")
    is_true = flags(cells, "cells")
    if not is_true.any():
        return cells._with(np.full(frame.shape, math.inf))
    if metric not in ("manhattan", "euclidean"):
        return cells._with(by_search(frame, is_true, measure))
    # Nothing is more than half way round a wrapped axis.
    margins = [
        size // 2 + 1 if wraps else 0 for size, wraps in zip(frame.shape, frame.wraps, strict=True)
    ]
    inner = tuple(
        slice(margin, margin + size) for margin, size in zip(margins, frame.shape, strict=True)
    )
    if any(margins):
        corner, shape = tuple(-m for m in margins), tuple(s.stop + s.start for s in inner)
        frame, is_true = frame.boxed(corner, shape), frame.window(is_true, corner, shape, False)
    distances = _manhattan(is_true) if metric == "manhattan" else _euclidean(frame, is_true)
    return cells._with(np.ascontiguousarray(distances[inner]))


def by_search(frame: Frame[Any], is_true: Bools, metric: Metric) -> Floats:
    """The general way, for a metric that adds up steps: a search over open ground."""
    steps = frame.lattice.steps
    weights = np.array([metric.length(*step) for step in steps], dtype=np.float64)
    table, totals, sources = adjacency(frame, steps), np.empty(frame.size), np.flatnonzero(is_true)
    if weights.max() == 1:
        cells, ends = flood(table, sources, ~is_true)
        totals[cells] = np.repeat(np.arange(len(ends), dtype=np.float64), np.diff(ends, prepend=0))
    else:
        graph = Graph(table, weights.data, np.ones(frame.size, np.uint8).data)
        Search(totals.data).best_first(
            graph, as_buffer(sources, np.int64), new_queue(8, 1.001), None
        )
    return totals.reshape(frame.shape)


def _steps_along(is_true: Bools, axes: range) -> Array:
    steps = np.multiply(~is_true, _FAR, dtype=np.int32, order="C")
    for axis in axes:
        spread_steps(steps.ravel().data, steps.shape[axis], math.prod(steps.shape[axis + 1 :]))
    return steps


def _manhattan(is_true: Bools) -> Floats:
    """The fast path for a sum over the axes, which can be taken one axis at a time."""
    return _steps_along(is_true, range(is_true.ndim)).astype(np.float64)


def _euclidean(frame: Frame[Any], is_true: Bools) -> Floats:
    if len(frame.classes) == 1:
        squares = _squared(is_true, 0, 1)
        return np.sqrt(squares, out=squares)
    # Hexes' centers are every other point of a rectangular lattice: half cells along their lines,
    # which are the square root of 3 half cells apart.
    along = frame.spacing.index(1)
    whole = tuple(slice(0, size) for size in frame.shape)
    points = np.zeros([size * (1 + (k == along)) for k, size in enumerate(frame.shape)], dtype=bool)
    windows = []
    for kind in frame.classes:
        here = frame.of_class(whole, kind)
        first = frame.center(*(span.start for span in here))[along]
        there = tuple(slice(first, None, 2) if k == along else s for k, s in enumerate(here))
        points[there] = is_true[here]
        windows.append((here, there))
    squares, distances = _squared(points, 1 - along, 3), np.empty(frame.shape)
    for here, there in windows:
        distances[here] = np.sqrt(squares[there]) / 2
    return distances


def _squared(is_true: Bools, first: int, weight: int) -> Floats:
    """Squared distances, where a squared step along the ``first`` axis counts ``weight`` times."""
    squares: Floats = np.square(_steps_along(is_true, range(first, first + 1)), dtype=np.float64)
    if weight != 1:
        squares *= weight
    for axis, length in enumerate(squares.shape):
        if axis != first:
            spread_squares(
                squares.ravel().data, length, math.prod(squares.shape[axis + 1 :]), _FAR**2
            )
    return squares
