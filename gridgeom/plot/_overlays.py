"""What is drawn over the cells: outlines, routes, arrows, edges, vertices and matches."""

from collections.abc import Iterable, Mapping
from itertools import chain, cycle
from typing import Any

import numpy as np

from gridgeom._lattice.aliases import CoordLike
from gridgeom._lattice.cells import CellArray, as_cells
from gridgeom._lattice.description import Lattice, is_one_cell
from gridgeom._lattice.vector import Vector
from gridgeom.grid._lattices import on_any_lattice
from gridgeom.grid._lookup import check_not_flags
from gridgeom.paths._results import FlowField, Path
from gridgeom.paths._states import StatePath
from gridgeom.plot._canvas import Canvas
from gridgeom.square._boxes import Box, BoxSet

INKS = "#d62728", "#1f77b4", "#ff7f0e", "#9467bd", "#2ca02c", "#e377c2", "#17becf", "#8c564b"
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
    parts = (
        state
        if isinstance(state, tuple)
        else [getattr(state, n) for n in getattr(state, "__match_args__", ())]
    )
    for part in (*parts, state):
        if is_one_cell(part) and len(part) in (2, 3):
            return part  # type: ignore[no-any-return]
    raise TypeError(f"to be drawn, a state must be a cell or hold one, not {state!r}")


def is_large_shape(cells: object) -> bool:
    """Whether it is boxes of so many squares that they are drawn whole, and not cell by cell."""
    return isinstance(cells, (Box, BoxSet)) and cells.area > _MOST_LISTED


def outline(canvas: Canvas, cells: Any, ink: str) -> None:
    check_not_flags(cells, "cells")
    if (
        is_large_shape(cells)
        and canvas.frame.lattice is cells._lattice
        and not any(canvas.frame.wraps)
    ):
        canvas.rectangles(cells, facecolors=ink + "30", edgecolors=ink, zorder=1.5)
    elif len(centers := canvas.centers(cells)):
        shapes = canvas.polygons(centers, facecolors="none", edgecolors=ink, zorder=1.5)
        canvas.scaler.add(shapes.set_linewidth, 0.07, least=0.8)


def draw_route(canvas: Canvas, route: Any, ink: str) -> None:
    if isinstance(route, FlowField):
        _draw_arrows(canvas, route, ink)
    elif pieces := canvas.pieces(route):
        canvas.strokes(pieces, 0.14, colors=ink)
        canvas.strokes([pieces[0][:1]], 0.4, colors=ink, least=6)


def _draw_arrows(canvas: Canvas, flow: FlowField[Any], ink: str) -> None:
    frame = flow.costs._frame
    following = flow._following
    moving = np.flatnonzero(following != np.arange(len(following)))
    here = frame.unflat(moving)
    there = frame.unflat(following[moving])
    # An arrow over a wrapped edge points off the grid, and one to another layer is a dot.
    shift = frame.nearest(*(b - a for a, b in zip(here, there, strict=True)))
    ahead = [*here[:-2], here[-2] + shift[-2], here[-1] + shift[-1]]
    offsets = [frame.to_offset(*index) for index in (here, ahead)]
    starts, ends = (
        canvas.at(*(part + float(o) for part, o in zip(each, frame.origin, strict=False)))
        for each in offsets
    )
    if len(moving):
        ways = (ends - starts) * 0.55
        size = 0.07 * float(np.ptp(canvas.corners, axis=0).min())
        style: dict[str, Any] = {"angles": "xy", "scale_units": "xy", "scale": 1, "units": "x"}
        canvas.ax.quiver(
            *starts.T, *ways.T, width=size, pivot="middle", color=ink, zorder=2, **style
        )


def draw_parts(canvas: Canvas, subject: Any, edges: Iterable[Any], vertices: Iterable[Any]) -> None:
    at = canvas.layout.to_pixel
    if any(canvas.frame.wraps):
        edges, vertices = ([_on_map(subject, part) for part in each] for each in (edges, vertices))
    if lines := [at(edge.vertices()) for edge in edges]:
        canvas.strokes(lines, 0.14, colors=INKS[1])
    if dots := [at([vertex]) for vertex in vertices]:
        canvas.strokes(dots, 0.36, colors="#202020", least=4)


def _on_map(grid: Any, part: Any) -> Any:
    return grid.normalize(part) if any(map(grid._has, part.cells)) else part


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
    if len(centers := canvas.centers(patterns)):
        canvas.polygons(centers, facecolors=INKS[1] + "30", edgecolors=INKS[1], zorder=1.5)
    if lines:
        canvas.strokes(lines, 0.66, colors=inks, alpha=0.45)
