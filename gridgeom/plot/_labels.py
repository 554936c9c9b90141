"""Writing text in cells."""

from typing import Any

import numpy as np
from matplotlib.cm import ScalarMappable

from gridgeom._arrays.convert import Floats
from gridgeom._arrays.statistics import is_gap
from gridgeom._lattice.cells import as_cells
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._io.display import texts
from gridgeom.grid._selection import locate
from gridgeom.plot._canvas import Canvas
from gridgeom.plot._values import Coloring

# Past this many cells on a side, labels are too small to read.
_MOST_LABELED = 32
# matplotlib takes about this much memory for one piece of text.
_LABEL_BYTES = 5000
# How much red, green, blue and alpha each add to how light a color looks.
_LUMA = np.array([0.3, 0.59, 0.11, 0])


def check_labels(labels: object) -> None:
    if not (labels is None or isinstance(labels, (int, np.bool_)) or hasattr(labels, "items")):
        raise TypeError(
            "labels takes True, False, a grid, or a dict from cells to labels, such as "
            f"dict(zip(cells, names)), not a {type(labels).__name__}"
        )


def is_worth_labeling(grid: AnyGrid[Any]) -> bool:
    is_small = max(grid.array.shape) <= _MOST_LABELED and len(grid.keys()) <= _MOST_LABELED**2
    return is_small and grid.array.dtype != bool


def brightness_of(grid: AnyGrid[Any], coloring: Coloring) -> Floats:
    """For each place in the grid's array, how light its color is: 0 for black and 1 for white."""
    scale = ScalarMappable(coloring.shown.norm, coloring.shown.cmap)
    colors = scale.to_rgba(np.ma.masked_invalid(coloring.numbers))
    brightness = np.ones(grid.array.shape)
    brightness[grid.mask] = colors @ _LUMA
    return brightness


def write_values(canvas: Canvas, grid: AnyGrid[Any], brightness: Floats) -> None:
    """Write each cell's value in it. ``brightness`` has a number for each place in the array."""
    _check_count(len(grid.keys()))
    # An ellipsis picks the whole of a plane grid's array.
    layers = range(len(grid.array)) if grid.array.ndim == 3 else [...]
    rows = []
    for layer in layers:
        rows += texts(grid, max(grid.array.shape), layer)
    places = np.argwhere(grid.mask.reshape(-1, grid.width)).tolist()
    words = [rows[i][j] for i, j in places]
    centers = canvas.at_places(*np.nonzero(grid.mask))
    _write(canvas, centers, words, brightness[grid.mask])


def write_labels(canvas: Canvas, labels: Any, subject: Any, brightness: Floats | None) -> None:
    """Write the labels of a dict or a grid, over a subject that may have no values or colors."""
    _check_count(len(labels.keys()))
    pairs = [(cell, label) for cell, label in labels.items() if not is_gap(label)]
    if not pairs:
        return
    cells = as_cells([cell for cell, _ in pairs], canvas.frame.lattice)
    words = [_as_text(label) for _, label in pairs]
    # Where no value is drawn, the background is white or pale.
    backgrounds = np.ones(len(words))
    if brightness is not None:
        places = locate(subject, cells, strict=False)
        backgrounds = np.where(places >= 0, brightness.take(places), 1.0)
    centers = canvas.centers(cells)
    _write(canvas, centers, words, backgrounds)
    canvas.include(centers)


def _as_text(label: object) -> str:
    return f"{label:.4g}" if isinstance(label, (float, np.floating)) else str(label)


def _check_count(count: int) -> None:
    check_size(count * _LABEL_BYTES, "the text of the labels")


def _write(canvas: Canvas, centers: Floats, words: list[str], backgrounds: Floats) -> None:
    """Write all the words at one size, at which the longest fits, and in a color that shows."""
    lengths = [len(line) for word in words for line in word.splitlines()]
    longest = max([1, *lengths])
    size = min(0.5, 1.25 / longest)
    for center, word, background in zip(centers, words, backgrounds, strict=True):
        color = "#202020" if background > 0.5 else "white"
        canvas.label(center, word, color, size)
