"""The public drawing functions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from itertools import chain, cycle
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap
from matplotlib.figure import Figure

from gridgeom._core.lattice import CoordLike
from gridgeom._core.walk import Walk
from gridgeom._errors import unknown_option
from gridgeom.grid import Grid, HexGrid
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._cells import chosen_cells
from gridgeom.grid._frame import Frame
from gridgeom.grid._lattices import lattice_of
from gridgeom.paths import Path
from gridgeom.plot._canvas import Canvas
from gridgeom.plot._values import draw_values
from gridgeom.search import Match

Route: TypeAlias = Path[Any] | Iterable[CoordLike]

_SCHEMES = {"flat": "odd-q", "pointy": "odd-r"}
_INKS = ("#d62728", "#1f77b4", "#ff7f0e", "#9467bd", "#2ca02c", "#e377c2", "#17becf", "#8c564b")
_MOST_SHOWN_UNDER_A_ROUTE = 2000


def draw(
    grid: BaseGrid[Any] | Route,
    *,
    ax: Axes | None = None,
    paths: Iterable[Route] = (),
    matches: Iterable[Match[Any]] | Mapping[Any, Iterable[Match[Any]]] = (),
    cells: Iterable[CoordLike] = (),
    cmap: str | Colormap | None = None,
    labels: bool | None = None,
    orientation: str = "flat",
) -> Axes:
    r"""Draw a grid, colored by value, with anything laid over it, and return the Axes.

    In the picture y grows down, and neighboring cells' centers are 1 apart: squares are at their
    own coordinates, and hexes where ``Layout(orientation, size=3**-0.5)`` puts them.

    Parameters
    ----------
    grid
        A :class:`.Grid` or :class:`.HexGrid`; or, to draw it alone, a :class:`.Walk`, a
        :class:`.Path` or a collection of cells.
    ax
        Where to draw. By default, in a new pyplot figure.
    paths
        Paths, walks or sequences of cells, each drawn as a line with a dot at its start.
    matches
        What :func:`.find_word`, :func:`.find_words` or :func:`.find_pattern` returned.
    cells
        Cells to outline, or a boolean grid of them.
    cmap
        A matplotlib color map or its name, or one color for every cell.
    labels
        Write each cell's value in it. By default, if no side is over 32 and it is not boolean.
    orientation
        ``"flat"`` or ``"pointy"``, for hexes drawn without a grid.

    Examples
    --------
    >>> maze = Grid.from_text("..#\n#..")
    >>> ax = draw(maze, paths=[shortest_path(maze.isin("."), (0, 0), (2, 1))])
    >>> len(ax.texts)
    6
    """
    if orientation not in _SCHEMES:
        raise unknown_option("orientation", orientation, _SCHEMES)
    routes = [_cells_of(route) for route in ([paths] if isinstance(paths, (Path, Walk)) else paths)]
    alone = () if isinstance(grid, BaseGrid) else _cells_of(grid)
    frame = grid._frame if isinstance(grid, BaseGrid) else _plain_frame(alone, orientation)
    if ax is None:
        from matplotlib import pyplot  # Importing it picks a backend, which save does not need.

        ax = pyplot.subplots()[1]
    canvas = Canvas(ax, frame)
    if isinstance(grid, BaseGrid):
        draw_values(canvas, grid, cmap, labels)
    else:
        is_route = isinstance(grid, (Path, Walk))
        routes = [alone, *routes] if is_route else routes
        if len(alone) <= _MOST_SHOWN_UNDER_A_ROUTE:
            canvas.polygons(canvas.centers(alone), facecolors="#c6dbef", edgecolors="white")
        elif not is_route:
            canvas.polygons(canvas.centers(alone), facecolors="#6baed6", antialiased=False)
    _outline(canvas, chosen_cells(cells), _INKS[0])
    for route, ink in zip(routes, cycle(_INKS)):
        if pieces := canvas.pieces(route):
            canvas.strokes(pieces, 0.14, colors=ink)
            canvas.strokes([pieces[0][:1]], 0.4, colors=ink, least=6)
    _draw_matches(canvas, matches)
    canvas.finish()
    return ax


def save(path: str | os.PathLike[str], grid: BaseGrid[Any] | Route, **options: Any) -> None:
    """Write :func:`draw`'s picture to a file, in the format that its suffix names.

    No window opens, and pyplot's figures are left alone.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "ring.png")
    ...     save(file, CubeCoord(0, 0, 0).ring(2))
    ...     file.read_bytes()[1:4]
    b'PNG'
    """
    figure = Figure(figsize=(7, 7))
    draw(grid, ax=figure.add_axes((0, 0, 1, 1)), **options)
    # Naming the format keeps matplotlib from adding a suffix to a name that has none.
    kind = os.path.splitext(path)[1][1:] or "png"
    figure.savefig(path, format=kind, dpi=130, bbox_inches="tight", pad_inches=0.05)


def _cells_of(route: Any) -> Any:
    if route is None:
        raise TypeError("there is no path to draw: got None")
    if isinstance(route, Path):
        return route.cells
    return np.asarray(route) if isinstance(route, (Walk, np.ndarray)) else list(route)


def _plain_frame(cells: Any, orientation: str) -> Frame[Any]:
    if not len(cells):
        raise ValueError("there are no cells to draw")
    lattice = lattice_of(cells[0])
    frames = Grid([[0]])._frame, HexGrid([[0]], _SCHEMES[orientation])._frame
    return next(frame for frame in frames if frame.lattice is lattice)


def _outline(canvas: Canvas, cells: Iterable[CoordLike], ink: str) -> None:
    if len(centers := canvas.centers(cells)):
        shapes = canvas.polygons(centers, facecolors=ink + "30", edgecolors=ink, zorder=1.5)
        canvas.scaler.add(shapes.set_linewidth, 0.06, least=0.8)


def _draw_matches(canvas: Canvas, matches: Any) -> None:
    found = chain.from_iterable(matches.values()) if isinstance(matches, Mapping) else matches
    lines, inks, patterns = [], [], []
    for match, ink in zip(found, cycle(_INKS)):
        if match.direction is None:
            patterns += match.cells
        else:
            pieces = canvas.pieces(match.cells)
            lines += pieces
            inks += [ink] * len(pieces)
    _outline(canvas, patterns, _INKS[1])
    if lines:
        canvas.strokes(lines, 0.66, colors=inks, alpha=0.45)
