"""Coloring and labeling a grid's cells."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, ListedColormap, Normalize, is_color_like

from gridgeom._core.exact import Array
from gridgeom._text.writing import cell_texts
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._display import texts
from gridgeom.plot._canvas import Canvas

# Past this many cells on a side, labels and borders are too small to see.
_MOST_LABELED = 32
_MOST_BORDERED = 80


def draw_values(
    canvas: Canvas, grid: BaseGrid[Any], cmap: str | Colormap | None, labels: bool | None
) -> None:
    frame, side = grid._frame, max(grid.width, grid.height)
    numbers, default = _numbers(grid.array)
    exists = grid._existing(np.ones(numbers.shape, dtype=bool))
    values = np.ma.masked_invalid(numbers[exists])
    if isinstance(cmap, str) and cmap not in colormaps and is_color_like(cmap):
        cmap = ListedColormap([cmap])
    colors = colormaps.get_cmap(default if cmap is None else cmap).with_extremes(bad="#404040")
    norm = Normalize(0, 1) if grid.array.dtype == bool else Normalize()
    if values.count():
        norm.autoscale_None(values)
    else:
        norm = Normalize(0, 1)
    a, b = frame.to_offset(*np.nonzero(exists))
    centers = canvas.at(a + float(frame.origin[0]), b + float(frame.origin[1]))
    if side > _MOST_BORDERED and len(frame.parities) == 1:
        (left, top), (right, bottom) = centers[0] - 0.5, centers[-1] + 0.5
        image = values.reshape(numbers.shape)
        canvas.ax.imshow(image, cmap=colors, norm=norm, extent=(left, right, bottom, top))
        canvas.include(centers[[0, -1]])
    else:
        border: dict[str, Any] = {"edgecolors": "white", "linewidths": min(1, 20 / side)}
        if side > _MOST_BORDERED:
            border = {"edgecolors": "none", "antialiased": False}
        canvas.polygons(centers, array=values, cmap=colors, norm=norm, **border)
    if labels is None:
        labels = side <= _MOST_LABELED and grid.array.dtype != bool
    if labels:
        rows = texts(grid, side)
        words = [rows[i][j] for i, j in np.argwhere(exists).tolist()]
        size = min(0.5, 1.25 / max([1, *map(len, words)]))
        brightness = ScalarMappable(norm, colors).to_rgba(values) @ np.array([0.3, 0.59, 0.11, 0])
        for center, word, light in zip(centers, words, brightness, strict=True):
            canvas.label(center, word, "#202020" if light > 0.5 else "white", size)


def _numbers(array: Array) -> tuple[Array, str | Colormap]:
    """Numbers to color by, and a color map that suits them."""
    if array.dtype == bool:
        return array.astype(float), ListedColormap(["#404040", "#e8e8e8"])
    if array.dtype.kind in "iuf":
        return array.astype(float), "viridis"
    kinds, numbers = np.unique(
        array if array.dtype.kind in "US" else cell_texts(array), return_inverse=True
    )
    palette = colormaps["Set3"](np.arange(len(kinds)) % 12)
    return numbers.reshape(array.shape), ListedColormap(palette)
