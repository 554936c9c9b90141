"""Coloring a grid's cells."""

from collections.abc import Mapping, Sized
from copy import copy
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, ListedColormap, Normalize, is_color_like, to_rgba_array

from gridgeom._arrays.convert import Array
from gridgeom._text.writing import cell_texts
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._square import Grid
from gridgeom.plot._canvas import Canvas

# Past this many cells on a side, borders are too small to see.
_MOST_BORDERED = 80


class Coloring(NamedTuple):
    """How a grid's values were drawn."""

    shown: ScalarMappable
    # The number that each cell is colored by, in reading order.
    numbers: Array
    # What the numbers 0, 1, 2 and so on stand for; or None if they are the values themselves.
    names: list[str] | None


def draw_values(canvas: Canvas, grid: AnyGrid[Any], cmap: Any, norm: Normalize | None) -> Coloring:
    side = max(grid.array.shape)
    exists = grid.mask
    names: list[str] | None
    if isinstance(cmap, Mapping):
        numbers, colors, norm = _by_category(grid, cmap, norm)
        names = list(map(str, cmap))
    else:
        numbers, names, default = _numbers(grid.array[exists])
        colors = _colors(default if cmap is None else cmap)
        if names and cmap is None and norm is None:
            norm = _band_for_each(names)
    values = np.ma.masked_invalid(numbers)
    # A copy is scaled, so that the caller's is left as it was.
    norm = copy(norm) or (
        Normalize() if values.count() and grid.array.dtype != bool else Normalize(0, 1)
    )
    if values.count():
        norm.autoscale_None(values)
    centers = canvas.at_places(*np.nonzero(exists))
    shown: Any
    if side > _MOST_BORDERED and isinstance(grid, Grid) and not canvas.layout._embedding.basis:
        first, last = canvas.at_places(*np.array([[0, grid.height - 1], [0, grid.width - 1]]))
        left, top = first + canvas.corners[3]
        right, bottom = last + canvas.corners[1]
        image = np.full(exists.shape, np.nan)
        image[exists] = numbers
        style: dict[str, Any] = {} if grid._exists is None else {"alpha": exists.astype(float)}
        extent = left, right, bottom, top
        shown = canvas.ax.imshow(image, colors, norm, extent=extent, origin="upper", **style)
        canvas.include(np.array([first, last]))
    else:
        style = {"edgecolors": "white", "linewidths": min(1, 20 / side)}
        if side > _MOST_BORDERED:
            style = {"edgecolors": "none", "antialiased": False}
        shown = canvas.polygons(centers, array=values, cmap=colors, norm=norm, **style)
    layers = range(len(grid.array)) if grid.array.ndim == 3 else ()
    for k in layers:
        place = canvas.at_places(k, -1.0, (grid.width - 1) / 2)
        canvas.label(place, f"z = {grid.origin[2] + k}", "#808080", max(0.5, grid.width / 12))
        canvas.include(place[None])
    return Coloring(shown, numbers, names)


def draw_colorbar(canvas: Canvas, coloring: Coloring, title: str) -> None:
    ax = canvas.ax
    bar = ax.figure.colorbar(coloring.shown, cax=ax.inset_axes((1.03, 0, 0.03, 1)))
    bar.set_label(title, parse_math=False, usetex=False)
    if coloring.names is not None:
        ticks = range(len(coloring.names))
        bar.set_ticks(ticks, labels=coloring.names, parse_math=False, usetex=False)


def _band_for_each(categories: Sized) -> Normalize:
    """A scale on which each category's number is in the middle of a band of its color."""
    return Normalize(-0.5, len(categories) - 0.5)


def _by_category(
    grid: AnyGrid[Any], colors: Mapping[Any, Any], norm: Normalize | None
) -> tuple[Array, Colormap, Normalize]:
    """Each cell's place among the keys, and what turns that into its color."""
    if norm is not None:
        raise ValueError("cmap gives each value its color, so norm has no use")
    places = grid.map({value: place for place, value in enumerate(colors)}, default=-1)
    if (cell := places.find(-1)) is not None:
        raise ValueError(f"cmap has no color for {grid[cell]!r}, which is at {tuple(cell)}")
    palette = ListedColormap(to_rgba_array(list(colors.values())))
    return places.array[grid.mask].astype(float), palette, _band_for_each(colors)


def _colors(cmap: Any) -> Colormap:
    is_named = isinstance(cmap, str) and cmap in colormaps
    colors = (
        ListedColormap([cmap]) if not is_named and is_color_like(cmap) else colormaps.get_cmap(cmap)
    )
    # By default a bad value is clear, and would look like a missing cell.
    return colors if any(colors.get_bad()) else colors.with_extremes(bad="#404040")


def _numbers(array: Array) -> tuple[Array, list[str] | None, str | Colormap]:
    """Numbers to color by, their names if they are categories, and a color map that suits them."""
    if array.dtype == bool:
        return array.astype(float), ["False", "True"], ListedColormap(["#404040", "#e8e8e8"])
    if array.dtype.kind in "iuf":
        return array.astype(float), None, "viridis"
    kinds, numbers = np.unique(
        array if array.dtype.kind in "US" else cell_texts(array.reshape(1, -1)), return_inverse=True
    )
    palette = colormaps["Set3"](np.arange(len(kinds) or 1) % 12)
    return numbers.reshape(array.shape), list(map(str, kinds.tolist())), ListedColormap(palette)


def one_color(cmap: Any, default: str) -> Any:
    """The color for cells that have no values."""
    return default if cmap is None else _colors(cmap)(0.5)
