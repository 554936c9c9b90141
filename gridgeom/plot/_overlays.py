"""What is drawn over the cells: outlines, routes, arrows, edges, vertices and matches."""

from collections.abc import Iterable, Mapping
from itertools import chain, cycle
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Floats
from gridgeom._lattice.aliases import CoordLike
from gridgeom._lattice.cells import CellArray, as_cells
from gridgeom._lattice.description import Lattice, is_one_cell
from gridgeom._lattice.vector import Vector
from gridgeom.grid._frame import Frame
from gridgeom.grid._lattices import on_any_lattice
from gridgeom.grid._lookup import check_not_flags
from gridgeom.paths._results import FlowField, Path
from gridgeom.paths._states import StatePath
from gridgeom.plot._canvas import Canvas
from gridgeom.square._boxes import Box, BoxSet

INKS = "#d62728", "#1f77b4", "#ff7f0e", "#9467bd", "#2ca02c", "#e377c2", "#17becf", "#8c564b"
# After a color, these digits are an alpha that makes it faint.
_FAINT = "30"
_MOST_LISTED = 2000


def cells_of(route: Any, lattice: Lattice[Any] | None = None) -> CellArray[Any] | FlowField[Any]:
    """A route's cells, on the lattice if one is given. A flow field is returned as it is."""
    if route is None:
        raise TypeError("there is no path to draw: got None")
    if isinstance(route, FlowField):
        return route
    if isinstance(route, StatePath):
        route = [_cell_in(state) for state in route.path]
    cells = route.cells if isinstance(route, Path) else route
    return on_any_lattice(cells) if lattice is None else as_cells(cells, lattice)


def _cell_in(state: Any) -> CoordLike:
    if isinstance(state, Vector) and isinstance(state, tuple):
        return state
    if isinstance(state, tuple):
        parts = list(state)
    else:
        # A dataclass names its fields in __match_args__.
        names = getattr(state, "__match_args__", ())
        parts = [getattr(state, name) for name in names]
    for part in (*parts, state):
        if is_one_cell(part) and len(part) in (2, 3):
            return part  # type: ignore[no-any-return]
    raise TypeError(f"to be drawn, a state must be a cell or hold one, not {state!r}")


def is_large_shape(cells: object) -> bool:
    """Whether it is boxes of so many squares that they are drawn whole, and not cell by cell."""
    return isinstance(cells, (Box, BoxSet)) and cells.area > _MOST_LISTED


def outline(canvas: Canvas, cells: Any, ink: str) -> None:
    check_not_flags(cells, "cells")
    frame = canvas.frame
    if is_large_shape(cells) and frame.lattice is cells._lattice and not any(frame.wraps):
        canvas.rectangles(cells, facecolors=ink + _FAINT, edgecolors=ink, zorder=1.5)
        return
    centers = canvas.centers(cells)
    if len(centers):
        shapes = canvas.polygons(centers, facecolors="none", edgecolors=ink, zorder=1.5)
        canvas.scaler.add(shapes.set_linewidth, cells=0.07, least_points=0.8)


def draw_route(canvas: Canvas, route: Any, ink: str) -> None:
    if isinstance(route, FlowField):
        _draw_arrows(canvas, route, ink)
        return
    pieces = canvas.pieces(route)
    if pieces:
        canvas.strokes(pieces, width=0.14, colors=ink)
        start = pieces[0][:1]
        canvas.strokes([start], width=0.4, colors=ink, least_points=6)


def _draw_arrows(canvas: Canvas, flow: FlowField[Any], ink: str) -> None:
    frame = flow.costs._frame
    following = flow._following
    moving = np.flatnonzero(following != np.arange(len(following)))
    here = frame.unflat(moving)
    there = frame.unflat(following[moving])

    # An arrow over a wrapped edge points off the grid, and one to another layer is a dot.
    differences = [end - start for start, end in zip(here, there, strict=True)]
    *_, down, across = frame.shortest_shift(*differences)
    *layer, row, column = here
    starts = _points_at(canvas, frame, here)
    ends = _points_at(canvas, frame, (*layer, row + down, column + across))

    if not len(moving):
        return
    arrows = (ends - starts) * 0.55
    canvas.ax.quiver(
        *starts.T,
        *arrows.T,
        width=0.07 * canvas.cell_size,
        pivot="middle",
        color=ink,
        zorder=2,
        angles="xy",
        scale_units="xy",
        scale=1,
        units="x",
    )


def _points_at(canvas: Canvas, frame: Frame[Any], index: tuple[Any, ...]) -> Floats:
    """The points of places in an array whose frame need not be the canvas's own."""
    pairs = zip(frame.to_offset(*index), frame.origin, strict=False)
    axes = [offset + float(start) for offset, start in pairs]
    return canvas.at(*axes)


def draw_parts(canvas: Canvas, subject: Any, edges: Iterable[Any], vertices: Iterable[Any]) -> None:
    to_pixel = canvas.layout.to_pixel
    if any(canvas.frame.wraps):
        edges = [_on_map(subject, edge) for edge in edges]
        vertices = [_on_map(subject, vertex) for vertex in vertices]
    lines = [to_pixel(edge.vertices()) for edge in edges]
    if lines:
        canvas.strokes(lines, width=0.14, colors=INKS[1])
    dots = [to_pixel([vertex]) for vertex in vertices]
    if dots:
        canvas.strokes(dots, width=0.36, colors="#202020", least_points=4)


def _on_map(grid: Any, part: Any) -> Any:
    """An edge or a vertex, brought round a wrapped grid if the grid has one of its cells."""
    touches_grid = any(grid._has(cell) for cell in part.cells)
    return grid.normalize(part) if touches_grid else part


def draw_matches(canvas: Canvas, matches: Any) -> None:
    found = chain.from_iterable(matches.values()) if isinstance(matches, Mapping) else matches
    lines = []
    inks = []
    patterns = []
    for match, ink in zip(found, cycle(INKS)):
        if match.direction is None:
            patterns += match.cells
        else:
            pieces = canvas.pieces(match.cells)
            lines += pieces
            inks += [ink] * len(pieces)
    centers = canvas.centers(patterns)
    if len(centers):
        canvas.polygons(centers, facecolors=INKS[1] + _FAINT, edgecolors=INKS[1], zorder=1.5)
    if lines:
        canvas.strokes(lines, width=0.66, colors=inks, alpha=0.45)
