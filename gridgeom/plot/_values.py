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
    names: list[str] | None
    if isinstance(cmap, Mapping):
        numbers, colors, norm = _by_category(grid, cmap, norm)
        names = list(map(str, cmap))
    else:
        numbers, names, default = _numbers(grid.array[grid.mask])
        colors = _colors(default if cmap is None else cmap)
        if names and cmap is None and norm is None:
            norm = _band_for_each(names)
    values = np.ma.masked_invalid(numbers)
    norm = _scaled_norm(norm, values, is_boolean=grid.array.dtype == bool)

    is_large = max(grid.array.shape) > _MOST_BORDERED
    if is_large and isinstance(grid, Grid) and not canvas.layout._embedding.basis:
        shown = _draw_image(canvas, grid, numbers, colors, norm)
    else:
        shown = _draw_polygons(canvas, grid, values, colors, norm)
    if grid.array.ndim == 3:
        _write_layer_titles(canvas, grid)
    return Coloring(shown, numbers, names)


def _scaled_norm(norm: Normalize | None, values: Any, *, is_boolean: bool) -> Normalize:
    """The norm or a default, with any limit that it lacks taken from a masked array of values."""
    has_values = values.count() > 0
    if norm:
        # A copy is scaled, so that the caller's is left as it was.
        norm = copy(norm)
    elif has_values and not is_boolean:
        norm = Normalize()
    else:
        norm = Normalize(0, 1)
    if has_values:
        norm.autoscale_None(values)
    return norm


def _draw_image(
    canvas: Canvas, grid: Grid, numbers: Array, colors: Colormap, norm: Normalize
) -> ScalarMappable:
    """Draw upright squares as the pixels of one image."""
    rows = np.array([0, grid.height - 1])
    columns = np.array([0, grid.width - 1])
    first, last = canvas.at_places(rows, columns)
    _, bottom_right, _, top_left = canvas.corners
    left, top = first + top_left
    right, bottom = last + bottom_right
    extent = left, right, bottom, top

    exists = grid.mask
    image = np.full(exists.shape, np.nan)
    image[exists] = numbers
    style: dict[str, Any] = {} if grid._exists is None else {"alpha": exists.astype(float)}
    shown = canvas.ax.imshow(image, colors, norm, extent=extent, origin="upper", **style)
    canvas.include(np.array([first, last]))
    return shown


def _draw_polygons(
    canvas: Canvas, grid: AnyGrid[Any], values: Array, colors: Colormap, norm: Normalize
) -> ScalarMappable:
    """Draw each cell as a polygon, with a border if there is room to see one."""
    side = max(grid.array.shape)
    style: dict[str, Any]
    if side > _MOST_BORDERED:
        style = {"edgecolors": "none", "antialiased": False}
    else:
        style = {"edgecolors": "white", "linewidths": min(1, 20 / side)}
    centers = canvas.at_places(*np.nonzero(grid.mask))
    return canvas.polygons(centers, array=values, cmap=colors, norm=norm, **style)


def _write_layer_titles(canvas: Canvas, grid: AnyGrid[Any]) -> None:
    """Write each layer's z above the middle of its first row."""
    size = max(0.5, grid.width / 12)
    for layer in range(len(grid.array)):
        place = canvas.at_places(layer, -1.0, (grid.width - 1) / 2)
        canvas.label(place, f"z = {grid.origin[2] + layer}", color="#808080", size=size)
        canvas.include(place[None])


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
    cell = places.find(-1)
    if cell is not None:
        raise ValueError(f"cmap has no color for {grid[cell]!r}, which is at {tuple(cell)}")
    palette = ListedColormap(to_rgba_array(list(colors.values())))
    return places.array[grid.mask].astype(float), palette, _band_for_each(colors)


def _colors(cmap: Any) -> Colormap:
    is_named = isinstance(cmap, str) and cmap in colormaps
    is_one_color = not is_named and is_color_like(cmap)
    colors = ListedColormap([cmap]) if is_one_color else colormaps.get_cmap(cmap)
    # By default a bad value is clear, and would look like a missing cell.
    return colors if any(colors.get_bad()) else colors.with_extremes(bad="#404040")


def _numbers(array: Array) -> tuple[Array, list[str] | None, str | Colormap]:
    """Numbers to color by, their names if they are categories, and a color map that suits them."""
    if array.dtype == bool:
        return array.astype(float), ["False", "True"], ListedColormap(["#404040", "#e8e8e8"])
    if array.dtype.kind in "iuf":
        return array.astype(float), None, "viridis"
    texts = array if array.dtype.kind in "US" else cell_texts(array.reshape(1, -1))
    categories, numbers = np.unique(texts, return_inverse=True)
    names = [str(category) for category in categories.tolist()]
    # Set3 has 12 colors, which are used again if there are more categories.
    color_count = max(len(categories), 1)
    palette = colormaps["Set3"](np.arange(color_count) % 12)
    return numbers.reshape(array.shape), names, ListedColormap(palette)


def one_color(cmap: Any, default: str) -> Any:
    """The color for cells that have no values."""
    return default if cmap is None else _colors(cmap)(0.5)
