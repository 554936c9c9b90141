"""Drawing cells of either lattice on an Axes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.transforms import AffineDeltaTransform

from gridgeom._core.exact import Array, Floats, Whole
from gridgeom._core.lattice import CoordLike
from gridgeom.grid._display import drawn_at, outline
from gridgeom.grid._frame import Frame


class Canvas:
    """An Axes on which cell centers are 1 apart, the origin's is at (0, 0), and y grows down."""

    def __init__(self, ax: Axes, frame: Frame[Any]) -> None:
        self.ax, self.frame = ax, frame
        self.corners = np.array(outline(frame))
        self.scaler = _Scaler()
        ax.add_artist(self.scaler)

    def at(self, a: Whole, b: Whole) -> Floats:
        return np.stack(drawn_at(self.frame, np.asarray(a, float), np.asarray(b, float)), axis=-1)

    def centers(self, cells: Iterable[CoordLike]) -> Floats:
        return self.at(*self.frame.lattice.split(self._on_grid(cells)))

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

    def strokes(
        self, lines: Sequence[Floats], width: float, least: float = 0.8, **style: Any
    ) -> None:
        """Lines with round ends; ``width`` is in cells, and ``least`` in points."""
        # A line of no length would not be drawn at all.
        drawn = [line if len(line) > 1 else line + np.array([[0], [1e-3]]) for line in lines]
        collection = LineCollection(drawn, capstyle="round", joinstyle="round", zorder=2, **style)
        self.ax.add_collection(collection, autolim=False)
        self.scaler.add(collection.set_linewidth, width, least)
        self.include(np.concatenate(drawn))

    def pieces(self, cells: Iterable[CoordLike]) -> list[Floats]:
        """A route's points, cut where it crosses a wrapped edge."""
        points, frame = self.centers(cells), self.frame
        half = np.abs(self.at(*frame.to_offset(frame.height, frame.width))) / 2
        jumps = np.abs(np.diff(points, axis=0)) > np.maximum(half, 1.01)
        crossings = (jumps & (frame.wrap_x, frame.wrap_y)).any(axis=1)
        return np.split(points, np.flatnonzero(crossings) + 1) if len(points) else []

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
        self.scaler.add(shown.set_fontsize, size, least=1)

    def include(self, centers: Floats) -> None:
        if len(centers):
            reach = self.corners.max(axis=0)
            self.ax.update_datalim([centers.min(axis=0) - reach, centers.max(axis=0) + reach])

    def finish(self) -> None:
        ax = self.ax
        if np.isfinite(ax.dataLim.bounds).all():
            (left, top), (right, bottom) = ax.dataLim.padded(
                0.01 * max(ax.dataLim.size)
            ).get_points()
            ax.set(xlim=(left, right), ylim=(bottom, top))
        ax.set_aspect("equal")
        ax.set_axis_off()

    def _on_grid(self, cells: Iterable[CoordLike]) -> Array:
        frame = self.frame
        if frame.wrap_x or frame.wrap_y:
            cells = [frame.coord(*frame.wrapped(*frame.place(cell))) for cell in cells]
        return np.asarray(cells if hasattr(cells, "__array__") else frame.lattice.coerce_all(cells))


class _Scaler(Artist):
    """Keeps text and lines in proportion to the cells, whatever the figure's size or zoom."""

    def __init__(self) -> None:
        super().__init__()
        self._sized: list[tuple[Any, float, float]] = []
        self.set(zorder=-np.inf, in_layout=False)

    def add(self, setter: Any, cells: float, least: float) -> None:
        self._sized.append((setter, cells, least))

    def draw(self, renderer: RendererBase) -> None:
        assert self.axes is not None
        (start, _), (stop, _) = self.axes.transData.transform([(0, 0), (1, 0)])
        points = abs(stop - start) / renderer.points_to_pixels(1)
        for setter, cells, least in self._sized:
            setter(max(cells * points, least))
