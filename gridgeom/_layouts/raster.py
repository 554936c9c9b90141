"""From polygons to spans of cells, by scanning lines. Every use of polygons goes through here."""

from typing import NamedTuple

import numpy as np

from gridgeom._arrays.convert import Floats, Ints
from gridgeom._arrays.ranges import expand
from gridgeom._errors import unknown_option
from gridgeom._layouts.embedding import Embedding, Tiling, check_reach
from gridgeom._layouts.geojson import Rings
from gridgeom._layouts.union import union_border
from gridgeom._limits import check_size

# Centers are moved this far, in cells, so that rounding cannot pick the side of one on a border.
# The two differ, so that no likely border runs the way that a center moves.
NUDGE_ALONG = 2.718e-9
NUDGE_ACROSS = 1e-9
_CONTAINMENTS = "center", "overlap", "full"


class Bounds(NamedTuple):
    """The first of the lines that matter and the stop, and the same for places within a line."""

    lines: tuple[float, float]
    places: tuple[float, float]


ANYWHERE = Bounds((-np.inf, np.inf), (-np.inf, np.inf))


class Spans(NamedTuple):
    """Runs of cells: each one's polygon, its line, its first place and the place after its last."""

    owners: Ints
    lines: Ints
    firsts: Ints
    stops: Ints


def check_contain(contain: str) -> None:
    if contain not in _CONTAINMENTS:
        raise unknown_option("contain", contain, _CONTAINMENTS)


class Scanner:
    """The edges of some polygons in cell units, and the cells within bounds that they give."""

    def __init__(self, embedding: Embedding, rings: Rings, bounds: Bounds) -> None:
        self.tiling = embedding.tiling
        self.bounds = bounds
        # This is how far, in cells, rounding may have moved the points.
        self.error = embedding.error(float(abs(rings.points).max(initial=0)))
        with np.errstate(over="ignore", invalid="ignore"):
            points = np.stack(embedding.in_cells(*rings.points.T), axis=-1)
        self.rings = rings._replace(points=points)
        ends = np.concatenate([points[1:], points[:1]])
        stops = np.cumsum(rings.sizes)
        ends[stops - 1] = points[stops - rings.sizes]
        self.tops, self.bottoms = _downward(points, ends)
        self.parts = np.repeat(rings.parts, rings.sizes)

    def check_length(self, *, counts_places: bool) -> None:
        """Refuse borders that cross too many lines, or too many places along them."""
        check_reach(abs(self.rings.points).max(initial=0))
        lines, places = self.clipped_ends()
        steps = (lines[1] - lines[0]).sum() + counts_places * abs(places[1] - places[0]).sum()
        check_size(int(steps) * 100, "the polygon's border")

    def clipped_ends(self) -> tuple[Floats, Floats]:
        """The lines and the places of the edges' tops and bottoms, moved into the bounds."""
        along, lines = np.stack([self.tops.T, self.bottoms.T], axis=1)
        places = along - self.tiling.skew * lines
        return _clipped(lines, self.bounds.lines), _clipped(places, self.bounds.places)

    def centers(self) -> Spans:
        """The cells whose centers are inside. The parts of one polygon may repeat a cell."""
        tops = self.tops
        bottoms = self.bottoms
        bounds = self.bounds
        edges, lines = expand(
            *(_ceiling(each[:, 1] - NUDGE_ACROSS, bounds.lines) for each in (tops, bottoms))
        )
        x, y = tops.take(edges, axis=0).T
        x_end, y_end = bottoms.take(edges, axis=0).T
        # On an edge that is level but for rounding, the crossing could come out beyond either end.
        shares = np.clip((lines - y + NUDGE_ACROSS) / (y_end - y), 0, 1)
        crossings = x + (x_end - x) * shares - self.tiling.skew * lines
        places = _ceiling(crossings - NUDGE_ALONG, bounds.places)
        parts = self.parts[edges]
        # Along a line, a part's crossings go in and out by turns.
        if len(lines):
            top = lines.min()
            left = places.min()
            height = int(lines.max() - top + 1)
            width = int(places.max() - left + 1)
            keys = np.sort((parts * height + lines - top) * width + places - left)
            rows, places = np.divmod(keys, width)
            parts, lines = np.divmod(rows, height)
            places = places + left
            lines += top
        is_kept = places[::2] < places[1::2]
        owners = self.rings.owners[parts[::2][is_kept]]
        return Spans(owners, lines[::2][is_kept], places[::2][is_kept], places[1::2][is_kept])

    def border(self, *, is_outer: bool) -> Spans:
        """The cells that an edge passes through, each as a span of its own.

        Several parts may cover a cell together. ``is_outer`` leaves out the edges between them.
        """
        tops = self.tops
        bottoms = self.bottoms
        owners = self.rings.owners[self.parts]
        if is_outer:
            tops, bottoms, owners = self._outer_edges(owners)
        edges, lines, places = _crossed(self.tiling, tops, bottoms, self.error, self.bounds)
        return Spans(owners[edges], lines, places, places + 1)

    def _outer_edges(self, owners: Ints) -> tuple[Floats, Floats, Ints]:
        rings = self.rings
        by_owner: dict[int, dict[int, list[Floats]]] = {}
        arrays = np.split(rings.points, np.cumsum(rings.sizes)[:-1])
        for ring, part in zip(arrays, rings.parts.tolist(), strict=False):
            by_owner.setdefault(rings.owners.item(part), {}).setdefault(part, []).append(ring)
        several = [owner for owner, parts in by_owner.items() if len(parts) > 1]
        is_single = ~np.isin(owners, several)
        found = [(self.tops[is_single], self.bottoms[is_single], owners[is_single])]
        for owner in several:
            parts = list(by_owner[owner].values())
            tolerance = NUDGE_ALONG + 4 * self.error
            starts, ends = _downward(*union_border(parts, tolerance=tolerance))
            found.append((starts, ends, np.full(len(starts), owner)))
        tops, bottoms, owners = map(np.concatenate, zip(*found, strict=True))
        return tops, bottoms, owners


def _downward(starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """Polygons that share an edge must compute the same numbers for it, so all run one way."""
    is_upward = (starts[:, 1] > ends[:, 1])[:, None]
    return np.where(is_upward, ends, starts), np.where(is_upward, starts, ends)


def _clipped(numbers: Floats, limits: tuple[float, float]) -> Floats:
    return numbers if limits == (-np.inf, np.inf) else np.clip(numbers, *limits)


def _ceiling(numbers: Floats, limits: tuple[float, float]) -> Ints:
    return np.ceil(_clipped(numbers, limits)).astype(np.int64)


def _crossed(
    tiling: Tiling, tops: Floats, bottoms: Floats, error: float, bounds: Bounds
) -> tuple[Ints, Ints, Ints]:
    """Each edge's number, beside the line and place of each cell whose inside it passes through."""
    skew, shoulder, apex = tiling
    edges, lines = expand(
        _ceiling(tops[:, 1] - apex, bounds.lines), _ceiling(bottoms[:, 1] + apex, bounds.lines)
    )
    x, y = tops[edges].T
    dx, dy = (bottoms - tops)[edges].T
    # The part of each edge that is level with each line of cells.
    rise = np.where(dy > 0, dy, 1)
    enter, leave = (
        x
        + dx * np.where(dy > 0, np.clip(lines + way * apex - y, 0, dy) / rise, way > 0)
        - skew * lines
        for way in (-1, 1)
    )
    pairs, places = expand(
        _ceiling(np.minimum(enter, leave) - 0.5, bounds.places),
        _ceiling(np.maximum(enter, leave) + 0.5, bounds.places),
    )
    lines = lines[pairs]
    dx = dx[pairs]
    dy = dy[pairs]
    x = x[pairs] - places - skew * lines
    y = y[pairs] - lines
    # Two convex shapes are apart exactly when some side's normal separates them.
    meets = np.ones(len(pairs), dtype=bool)
    for across, down in ((1, 0), (0, 1), (apex - shoulder, 0.5), (shoulder - apex, 0.5), (dy, -dx)):
        reach = np.maximum(abs(across) / 2 + abs(down) * shoulder, abs(down) * apex)
        start = across * x + down * y
        way = across * dx + down * dy
        meets &= abs(start + way / 2) < abs(way) / 2 + reach * (1 - NUDGE_ALONG - 4 * error)
    return edges[pairs[meets]], lines[meets], places[meets]
