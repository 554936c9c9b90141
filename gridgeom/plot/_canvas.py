"""Drawing cells of any lattice on an Axes."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.transforms import AffineDeltaTransform

from gridgeom._arrays.convert import Floats, Ints
from gridgeom._arrays.exact import as_int64
from gridgeom._arrays.numbers import Integers
from gridgeom._lattice.aliases import Cells
from gridgeom._lattice.boxes import Boxes
from gridgeom._lattice.cells import HasCells, as_cells
from gridgeom._lattice.columns import translated
from gridgeom._lattice.description import negated
from gridgeom._layouts.base import BaseLayout
from gridgeom.grid._frame import Frame


class Canvas:
    """An Axes on which cells lie as a layout puts them, and voxels' layers side by side."""

    def __init__(self, ax: Axes, frame: Frame[Any], layout: BaseLayout[Any, Any]) -> None:
        self.ax = ax
        self.frame = frame
        self.layout = layout
        # Rows run down the page, unless the Axes already shows something the other way up.
        self.is_y_down = ax.yaxis_inverted() if ax.has_data() else layout.size[1] > 0

        # These are a cell's corners, measured from its center.
        zero = layout._lattice.zero
        self.corners = np.array(layout.corners(zero)) - layout.to_pixel(zero)
        self.cell_size = float(np.ptp(self.corners, axis=0).min())
        self.scaler = _Scaler(self.cell_size)
        ax.add_artist(self.scaler)

    def at(self, *axes: Integers) -> Floats:
        """The points at which cells are drawn, given an array for each of their axes."""
        a, b, *rest = (np.asarray(axis, float) for axis in axes)
        if rest:
            depth, height, width = self.frame.shape
            layer = rest[0] - self.frame.origin[2]
            # This makes the picture about square, so that each layer is as large as it can be.
            layers_per_row = math.ceil(math.sqrt(depth * (height + 2) / (width + 1)))
            a = a + layer % layers_per_row * (width + 1)
            b = b + layer // layers_per_row * (height + 2)
        return np.stack(self.layout._embedding.center(a, b), axis=-1)

    def at_places(self, *index: Integers) -> Floats:
        """The points at which places in the grid's array are drawn."""
        offsets = self.frame.to_offset(*index)
        pairs = zip(offsets, self.frame.origin, strict=False)
        axes = [offset + float(start) for offset, start in pairs]
        return self.at(*axes)

    def centers(self, cells: Cells | HasCells) -> Floats:
        return self.at(*self._on_grid(cells))

    def polygons(self, centers: Floats, **style: Any) -> PolyCollection:
        # One outline and many offsets draws far sooner than many outlines.
        shapes = PolyCollection(
            [self.corners],
            offsets=centers,
            offset_transform=self.ax.transData,
            transform=AffineDeltaTransform(self.ax.transData),  # type: ignore[arg-type]
            snap=False,
            **style,
        )
        self.ax.add_collection(shapes, autolim=False)
        self.include(centers)
        return shapes

    def rectangles(self, boxes: Boxes[Any, Any, Any], **style: Any) -> None:
        # A box's border lies half a cell before its first cell, and half a cell before its stop.
        borders = boxes._bounds().astype(float) - 0.5
        left, right = borders[:, 0].T
        top, bottom = borders[:, 1].T
        corners = self.at([left, right, right, left], [top, top, bottom, bottom]).swapaxes(0, 1)
        self.ax.add_collection(PolyCollection(list(corners), **style), autolim=False)
        self.ax.update_datalim(corners.reshape(-1, 2))

    def strokes(
        self, lines: Sequence[Floats], *, width: float, least_points: float = 0.8, **style: Any
    ) -> None:
        """Draw lines with round ends. ``width`` is in cells, and a line of one point is a dot."""
        # A line of no length would not be drawn at all, nor a very short one snapped to pixels.
        tiny_line = np.outer([0, 1e-3], self.corners[0])
        drawn = [line if len(line) > 1 else line + tiny_line for line in lines]
        collection = LineCollection(
            drawn, capstyle="round", joinstyle="round", snap=False, zorder=2, **style
        )
        self.ax.add_collection(collection, autolim=False)
        self.scaler.add(collection.set_linewidth, width, least_points)
        self.include(np.concatenate(drawn))

    def pieces(self, cells: Cells | HasCells) -> list[Floats]:
        """A route's points, cut where it crosses a wrapped edge or goes to another layer."""
        frame = self.frame
        axes = self._on_grid(cells)
        if not len(axes[0]):
            return []
        # The moves are in half cells, so one of more than ``size`` spans over half of the grid.
        moves = frame.halves(*map(np.diff, axes))
        has_layers = len(moves) == 3
        is_cut = moves[0] != 0 if has_layers else np.zeros(len(moves[0]), dtype=bool)
        for move, size, wraps in zip(moves, frame.shape, frame.wraps, strict=True):
            if wraps:
                is_cut |= abs(move) > max(size, 2)
        return np.split(self.at(*axes), np.flatnonzero(is_cut) + 1)

    def label(self, point: Floats, text: str, color: str, size: float) -> None:
        """``size`` is in cells. The text is never read as mathematics or TeX."""
        shown = self.ax.text(
            float(point[0]),
            float(point[1]),
            text,
            color=color,
            ha="center",
            va="center_baseline",
            parse_math=False,
            usetex=False,
            clip_on=True,
            zorder=3,
        )
        self.scaler.add(shown.set_fontsize, size, least_points=1)

    def include(self, centers: Floats) -> None:
        """Widen the picture to show the cells with these centers."""
        if len(centers):
            reach = self.corners.max(axis=0)
            self.ax.update_datalim([centers.min(axis=0) - reach, centers.max(axis=0) + reach])

    def finish(self, *, show_axes: bool) -> None:
        ax = self.ax
        if np.isfinite(ax.dataLim.bounds).all():
            (left, low), (right, high) = ax.dataLim.get_points()
            x_margin = 0.01 * (right - left)
            y_margin = 0.01 * (high - low)
            ax.set_xlim(left - x_margin, right + x_margin)
            if self.is_y_down:
                ax.set_ylim(high + y_margin, low - y_margin)
            else:
                ax.set_ylim(low - y_margin, high + y_margin)
        ax.set_aspect("equal")
        if not show_axes:
            ax.set_axis_off()

    def _on_grid(self, cells: Cells | HasCells) -> tuple[Ints, ...]:
        """An array for each axis, in which cells past a wrapped edge have come round."""
        frame = self.frame
        lattice = self.frame.lattice
        axes = as_cells(cells, lattice).flat()
        if any(frame.wraps):
            offsets = translated(lattice, axes, negated(frame.origin))
            index = frame.wrapped(*frame.to_index(*offsets))
            axes = translated(lattice, frame.to_offset(*index), frame.origin)
        return tuple(map(as_int64, axes))


class _Scaler(Artist):
    """Keeps text and lines in proportion to the cells, whatever the figure's size or zoom."""

    def __init__(self, cell_size: float) -> None:
        super().__init__()
        self._cell_size = cell_size
        self._sized: list[tuple[Any, float, float]] = []
        self.set(zorder=-np.inf, in_layout=False)

    def add(self, setter: Any, cells: float, least_points: float) -> None:
        """Before each drawing, call ``setter`` with the length of so many cells, in points."""
        self._sized.append((setter, cells, least_points))

    def draw(self, renderer: RendererBase) -> None:
        assert self.axes is not None
        (start, _), (stop, _) = self.axes.transData.transform([(0, 0), (self._cell_size, 0)])
        points_per_cell = abs(stop - start) / renderer.points_to_pixels(1)
        for setter, cells, least_points in self._sized:
            setter(max(cells * points_per_cell, least_points))
