"""From polygons to spans of cells, by scanning lines. Every use of polygons goes through here."""

from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Bools, Floats, Ints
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

    def joined(self, other: "Spans") -> "Spans":
        """These spans, and then the others."""
        fields = [np.concatenate(pair) for pair in zip(self, other, strict=True)]
        return Spans(*fields)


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

        # An edge ends at the next point, except that a ring's last edge goes back to its first.
        ends = np.concatenate([points[1:], points[:1]])
        stops = np.cumsum(rings.sizes)
        ends[stops - 1] = points[stops - rings.sizes]
        self.tops, self.bottoms = _downward(points, ends)
        self.parts = np.repeat(rings.parts, rings.sizes)

    def check_length(self, *, counts_places: bool) -> None:
        """Refuse borders that cross too many lines, or too many places along them."""
        check_reach(abs(self.rings.points).max(initial=0))
        (top_lines, bottom_lines), (top_places, bottom_places) = self.clipped_ends()
        steps = (bottom_lines - top_lines).sum()
        if counts_places:
            steps += abs(bottom_places - top_places).sum()
        check_size(int(steps) * 100, "the polygon's border")

    def clipped_ends(self) -> tuple[Floats, Floats]:
        """The lines and the places of the edges' tops and bottoms, moved into the bounds."""
        along, lines = np.stack([self.tops.T, self.bottoms.T], axis=1)
        places = along - self.tiling.skew * lines
        return _clipped(lines, self.bounds.lines), _clipped(places, self.bounds.places)

    def centers(self) -> Spans:
        """The cells whose centers are inside. The parts of one polygon may repeat a cell."""
        parts, lines, places = self._crossings()
        # Along a line, a part's crossings go in and out by turns. This is the even-odd rule.
        firsts = places[::2]
        stops = places[1::2]
        is_kept = firsts < stops
        owners = self.rings.owners[parts[::2][is_kept]]
        return Spans(owners, lines[::2][is_kept], firsts[is_kept], stops[is_kept])

    def _crossings(self) -> tuple[Ints, Ints, Ints]:
        """Where edges cross the lines of centers: the part, the line and the next place, sorted."""
        first_lines = _ceiling(self.tops[:, 1] - NUDGE_ACROSS, self.bounds.lines)
        stop_lines = _ceiling(self.bottoms[:, 1] - NUDGE_ACROSS, self.bounds.lines)
        edges, lines = expand(first_lines, stop_lines)
        x, y = self.tops.take(edges, axis=0).T
        x_end, y_end = self.bottoms.take(edges, axis=0).T
        # On an edge that is level but for rounding, the crossing could come out beyond either end.
        shares = np.clip((lines - y + NUDGE_ACROSS) / (y_end - y), 0, 1)
        crossings = x + (x_end - x) * shares - self.tiling.skew * lines
        places = _ceiling(crossings - NUDGE_ALONG, self.bounds.places)
        parts = self.parts[edges]
        if not len(lines):
            return parts, lines, places

        # The three numbers are packed into one key, so that one plain sort orders them.
        top = lines.min()
        left = places.min()
        height = int(lines.max() - top + 1)
        width = int(places.max() - left + 1)
        keys = np.sort((parts * height + lines - top) * width + places - left)
        rows, places = np.divmod(keys, width)
        parts, lines = np.divmod(rows, height)
        lines += top
        places += left
        return parts, lines, places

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
        """The top, the bottom and the polygon of each edge round the union of a polygon's parts."""
        by_owner = self._rings_by_owner()
        with_several_parts = [owner for owner, parts in by_owner.items() if len(parts) > 1]
        is_single = ~np.isin(owners, with_several_parts)
        all_tops = [self.tops[is_single]]
        all_bottoms = [self.bottoms[is_single]]
        all_owners = [owners[is_single]]

        tolerance = NUDGE_ALONG + 4 * self.error
        for owner in with_several_parts:
            parts = list(by_owner[owner].values())
            starts, ends = union_border(parts, tolerance=tolerance)
            tops, bottoms = _downward(starts, ends)
            all_tops.append(tops)
            all_bottoms.append(bottoms)
            all_owners.append(np.full(len(tops), owner))
        return np.concatenate(all_tops), np.concatenate(all_bottoms), np.concatenate(all_owners)

    def _rings_by_owner(self) -> dict[int, dict[int, list[Floats]]]:
        """The rings' points, by the number of their polygon and then by that of their part."""
        rings = self.rings
        by_owner: dict[int, dict[int, list[Floats]]] = {}
        arrays = np.split(rings.points, np.cumsum(rings.sizes)[:-1])
        for ring, part in zip(arrays, rings.parts.tolist(), strict=False):
            parts = by_owner.setdefault(rings.owners.item(part), {})
            parts.setdefault(part, []).append(ring)
        return by_owner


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
    skew, _, apex = tiling
    # Pair each edge with every line of cells that it may reach.
    first_lines = _ceiling(tops[:, 1] - apex, bounds.lines)
    stop_lines = _ceiling(bottoms[:, 1] + apex, bounds.lines)
    edges, lines = expand(first_lines, stop_lines)
    x, y = tops[edges].T
    dx, dy = (bottoms - tops)[edges].T

    # Find the places at which the edge enters that line and leaves it. A level edge is all inside.
    is_sloped = dy > 0
    rise = np.where(is_sloped, dy, 1)
    enter = x + dx * np.where(is_sloped, np.clip(lines - apex - y, 0, dy) / rise, 0) - skew * lines
    leave = x + dx * np.where(is_sloped, np.clip(lines + apex - y, 0, dy) / rise, 1) - skew * lines

    # The cells between those places are the candidates.
    first_places = _ceiling(np.minimum(enter, leave) - 0.5, bounds.places)
    stop_places = _ceiling(np.maximum(enter, leave) + 0.5, bounds.places)
    pairs, places = expand(first_places, stop_places)
    lines = lines[pairs]
    dx = dx[pairs]
    dy = dy[pairs]
    x = x[pairs] - places - skew * lines
    y = y[pairs] - lines
    meets = _meets_cell(tiling, x, y, dx, dy, error)
    return edges[pairs[meets]], lines[meets], places[meets]


def _meets_cell(
    tiling: Tiling, x: Floats, y: Floats, dx: Floats, dy: Floats, error: float
) -> Bools:
    """Which edges, from (x, y) to (x + dx, y + dy), pass inside a cell that is centered at 0.

    This is the separating axis test. Two convex shapes are apart exactly when the normal of some
    side separates them.
    """
    _, shoulder, apex = tiling
    cell_normals = [(1, 0), (0, 1), (apex - shoulder, 0.5), (shoulder - apex, 0.5)]
    edge_normals = dy, -dx
    normals: list[Any] = [*cell_normals, edge_normals]
    # The cell is shrunk a little, so that an edge that only touches it does not count.
    shrink = 1 - NUDGE_ALONG - 4 * error
    meets = np.ones(len(x), dtype=bool)
    for normal_x, normal_y in normals:
        reach = np.maximum(abs(normal_x) / 2 + abs(normal_y) * shoulder, abs(normal_y) * apex)
        start = normal_x * x + normal_y * y
        length = normal_x * dx + normal_y * dy
        meets &= abs(start + length / 2) < abs(length) / 2 + reach * shrink
    return meets
