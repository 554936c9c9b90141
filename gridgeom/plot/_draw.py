"""The public drawing functions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any, TypeAlias

from matplotlib.axes import Axes
from matplotlib.colors import Colormap, Normalize
from matplotlib.figure import Figure

from gridgeom import hex, square
from gridgeom._errors import unknown_option
from gridgeom._lattice.aliases import Cells
from gridgeom._lattice.boxes import Boxes
from gridgeom._lattice.cells import CellArray
from gridgeom._lattice.walk import Walk
from gridgeom._layouts.defaults import layout_for
from gridgeom._layouts.hex import Orientation
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._frame import Frame
from gridgeom.grid._hex import HexGrid, scheme_for
from gridgeom.grid._square import Grid
from gridgeom.grid._voxel import VoxelGrid
from gridgeom.paths._results import FlowField, Path
from gridgeom.paths._states import StatePath
from gridgeom.plot import _labels, _overlays
from gridgeom.plot._canvas import Canvas
from gridgeom.plot._values import draw_colorbar, draw_values, one_color
from gridgeom.search._matches import Match

Route: TypeAlias = Path[Any] | StatePath[Any] | FlowField[Any] | Cells

_ROUTES = Path, StatePath, Walk, FlowField
_MOST_SHOWN_UNDER_A_ROUTE = 2000


def draw(
    grid: AnyGrid[Any] | Route,
    *,
    ax: Axes | None = None,
    paths: Iterable[Route] | Route = (),
    matches: Iterable[Match[Any]] | Mapping[Any, Iterable[Match[Any]]] = (),
    cells: Cells = (),
    cmap: str | Colormap | Sequence[float] | Mapping[Any, Any] | None = None,
    labels: bool | Mapping[Any, object] | AnyGrid[Any] | None = None,
    orientation: Orientation = "flat",
    layout: square.Layout | hex.Layout | None = None,
    norm: Normalize | None = None,
    colorbar: bool | str = False,
    edges: Iterable[square.Edge | hex.Edge] = (),
    vertices: Iterable[square.Vertex | hex.Vertex] = (),
) -> Axes:
    r"""Draw a grid, colored by value, with anything laid over it, and return the Axes.

    A script must then :ref:`show or save the picture <showing-pictures>`.

    Without a ``layout``, y grows down and neighboring cells' centers are 1 apart: squares are at
    their own coordinates, and hexes where ``Layout(orientation, size=3**-0.5)`` puts them. The
    layers of voxels are shown side by side, in rows.

    Parameters
    ----------
    grid
        A grid; or, to draw it alone, a path, a walk, a flow field or a collection of cells. Boxes
        of squares may be of any size.
    ax
        Where to draw. By default, in a new pyplot figure.
    paths
        Paths, walks or sequences of cells, each drawn as a line with a dot at its start. A
        :class:`.StatePath`'s states must each be a cell, or hold one. A flow field is arrows.
    matches
        What :func:`.find_word`, :func:`.find_words` or :func:`.find_pattern` returned.
    cells
        Cells to outline, or a boolean grid of them.
    cmap
        A matplotlib color map or its name, or one color for every cell. For categories, pass a
        mapping from each value to its color, which then stays the same from picture to picture.
    labels
        A dict from cells to the text to write in them, or a grid of it; or whether to write each
        cell's value. By default, values are written if no side is over 32, the grid is not boolean,
        and there is no color bar and no flow field.
    orientation
        For hexes drawn without a grid or a layout.
    layout
        Draw in its coordinates, with axes, so that data can be plotted over the cells. y grows up
        if its ``sy`` is negative, or if it does so on an ``ax`` that already holds a plot.
    norm
        How values map to colors, such as matplotlib's ``LogNorm()``.
    colorbar
        Add a color bar, which names the values if they are text or booleans. A string is its label.
    edges
        Drawn as thick lines between cells.
    vertices
        Drawn as dots.

    Examples
    --------
    >>> maze = Grid.from_text("..#\n#..")
    >>> ax = draw(maze, paths=[shortest_path(maze.isin("."), (0, 0), (2, 1))])
    >>> len(ax.texts)
    6
    >>> ax = draw(maze, cmap={".": "wheat", "#": "dimgray", "~": "skyblue"}, labels=False)
    >>> [each.get_text() for each in draw(maze, labels={(0, 0): "start"}).texts]
    ['start']
    """
    if orientation not in ("flat", "pointy"):
        raise unknown_option("orientation", orientation, ("flat", "pointy"))
    _labels.check_labels(labels)
    subject, routes = _subject_and_routes(grid)
    frame = _frame_of(subject, getattr(layout, "orientation", orientation))
    given_routes = [paths] if isinstance(paths, _ROUTES) else paths
    routes += [_overlays.cells_of(route, frame.lattice) for route in given_routes]
    layout_in_use = layout_for(frame, layout, hex_size=3**-0.5)
    if not isinstance(subject, AnyGrid) and (colorbar or norm or isinstance(cmap, Mapping)):
        raise ValueError("colorbar, norm and a mapping of colors need a grid of values")

    if ax is None:
        from matplotlib import pyplot  # Importing it picks a backend, which save does not need.

        _, ax = pyplot.subplots()
    canvas = Canvas(ax, frame, layout_in_use)

    has_own_labels = hasattr(labels, "items")
    brightness = None
    if isinstance(subject, AnyGrid):
        coloring = draw_values(canvas, subject, cmap, norm)
        if colorbar:
            draw_colorbar(canvas, coloring, colorbar if isinstance(colorbar, str) else "")
        if labels is None:
            has_arrows = any(isinstance(each, FlowField) for each in routes)
            labels = not (colorbar or has_arrows) and _labels.is_worth_labeling(subject)
        if has_own_labels or labels:
            brightness = _labels.brightness_of(subject, coloring)
            if not has_own_labels:
                _labels.write_values(canvas, subject, brightness)
    else:
        _draw_shape(canvas, subject, cmap, is_route=isinstance(grid, _ROUTES))
    if has_own_labels:
        _labels.write_labels(canvas, labels, subject, brightness)

    _overlays.outline(canvas, cells, _overlays.INKS[0])
    _overlays.draw_parts(canvas, subject, edges, vertices)
    for route, ink in zip(routes, cycle(_overlays.INKS)):
        _overlays.draw_route(canvas, route, ink)
    _overlays.draw_matches(canvas, matches)
    canvas.finish(show_axes=layout is not None)
    return ax


def save(path: str | os.PathLike[str], grid: AnyGrid[Any] | Route, **options: Any) -> None:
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


def _subject_and_routes(given: Any) -> tuple[Any, list[Any]]:
    """Read the first argument of ``draw``.

    The *subject* is what lies under everything else: a grid, boxes or cells. If a route was given,
    it is also in the list, to be drawn over its own cells.
    """
    if isinstance(given, AnyGrid) or _overlays.is_large_shape(given):
        return given, []
    cells = _overlays.cells_of(given)
    routes = [cells] if isinstance(given, _ROUTES) else []
    if isinstance(cells, FlowField):
        return cells.costs, routes
    if isinstance(cells, CellArray) and cells.lattice.axes == 3:
        return VoxelGrid.from_cells(cells.coords()), routes
    return cells, routes


def _draw_shape(canvas: Canvas, shape: Any, cmap: Any, *, is_route: bool) -> None:
    """Draw boxes or cells that have no values, in one color. A long route's cells are left out."""
    if isinstance(shape, Boxes):
        color = one_color(cmap, default="#6baed6")
        canvas.rectangles(shape, facecolors=[color], edgecolors="face")
    elif len(shape) <= _MOST_SHOWN_UNDER_A_ROUTE:
        color = one_color(cmap, default="#c6dbef")
        canvas.polygons(canvas.centers(shape), facecolors=[color], edgecolors="white")
    elif not is_route:
        color = one_color(cmap, default="#6baed6")
        canvas.polygons(canvas.centers(shape), facecolors=[color], antialiased=False)


def _frame_of(subject: Any, orientation: str) -> Frame[Any]:
    """A grid's own frame. Other subjects borrow that of a grid of one cell on their lattice."""
    if isinstance(subject, AnyGrid):
        return subject._frame
    if not subject:
        raise ValueError("there are no cells to draw")
    frames = Grid([[0]])._frame, HexGrid([[0]], scheme_for(orientation))._frame
    lattice = subject._lattice if isinstance(subject, Boxes) else subject.lattice
    return next(frame for frame in frames if frame.lattice is lattice)
