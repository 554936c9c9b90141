"""Closed lattice polygons: whether one is simple, and how many cells it holds."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from itertools import combinations, pairwise

from gridgeom._lattice.aliases import Pair
from gridgeom._lattice.description import cross

Segment = tuple[Pair, Pair]
# These are the kinds of event in a sweep, in the order in which they are handled at one place.
_OPEN, _QUERY, _CLOSE = range(3)


def enclosed_count(moves: list[tuple[Pair, int]]) -> int:
    """Cells on or inside the closed path of these (step, count) moves, none of them empty."""
    if not moves:
        return 1
    segments_along: defaultdict[Pair, list[Segment]] = defaultdict(list)
    x, y = 0, 0
    twice_area = 0
    for (dx, dy), count in _straightened(moves):
        start = x, y
        x += dx * count
        y += dy * count
        end = x, y
        # Opposite steps share a key, so that all parallel segments are in one list.
        direction = max((dx, dy), (-dx, -dy))
        segments_along[direction].append((start, end))
        # This is the shoelace formula.
        twice_area += cross(start, end)
    if not _is_simple(segments_along):
        raise ValueError("the walk crosses or touches itself, so it has no one inside")

    # This is Pick's theorem. It holds on hexes too, because q and r span the lattice as x and y do.
    boundary_cells = sum(count for _, count in moves)
    return (abs(twice_area) + boundary_cells) // 2 + 1


def _straightened(moves: list[tuple[Pair, int]]) -> list[tuple[Pair, int]]:
    """The same loop with consecutive moves in one direction merged, the last and the first too."""
    steps: list[Pair] = []
    counts: list[int] = []
    for step, count in moves:
        if steps and steps[-1] == step:
            counts[-1] += count
        else:
            steps.append(step)
            counts.append(count)
    if steps[0] == steps[-1]:
        steps.pop()
        counts[0] += counts.pop()
    return list(zip(steps, counts, strict=True))


def _is_simple(segments_along: dict[Pair, list[Segment]]) -> bool:
    """Parallel segments must not meet, and the others must meet only once for each corner."""
    for direction, segments in segments_along.items():
        if _any_overlap(direction, segments):
            return False
    meetings = 0
    for one, other in combinations(segments_along, 2):
        meetings += _count_meetings(one, segments_along[one], other, segments_along[other])
    corners = sum(len(segments) for segments in segments_along.values())
    return meetings == corners


def _any_overlap(direction: Pair, segments: list[Segment]) -> bool:
    """Whether any two of some parallel segments share a point."""
    spans = []
    for start, end in segments:
        # The cross product is the same for all points of one line.
        line = cross(direction, start)
        spans.append((line, min(start, end), max(start, end)))
    spans.sort()
    for (line, _, end), (next_line, next_start, _) in pairwise(spans):
        if line == next_line and next_start <= end:
            return True
    return False


def _count_meetings(
    along: Pair, horizontals: list[Segment], across: Pair, verticals: list[Segment]
) -> int:
    """Count where two families of parallel segments meet, by a sweep from left to right.

    The sweep's coordinates are ``x = cross(across, point)`` and ``y = cross(along, point)``, in
    which one family is horizontal and the other vertical.
    """
    events = []
    for start, end in horizontals:
        left, right = sorted((cross(across, start), cross(across, end)))
        y = cross(along, start)
        events += [(left, _OPEN, y, y), (right, _CLOSE, y, y)]
    for start, end in verticals:
        low, high = sorted((cross(along, start), cross(along, end)))
        x = cross(across, start)
        events.append((x, _QUERY, low, high))

    # This holds the y of each horizontal segment that the sweep line crosses, in order.
    open_ys: list[int] = []
    meetings = 0
    for _, kind, low, high in sorted(events):
        if kind == _OPEN:
            insort(open_ys, low)
        elif kind == _CLOSE:
            del open_ys[bisect_left(open_ys, low)]
        else:
            meetings += bisect_right(open_ys, high) - bisect_left(open_ys, low)
    return meetings
