"""Closed lattice polygons: whether one is simple, and how many cells it holds."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from itertools import combinations, pairwise

from gridgeom._lattice.aliases import Pair
from gridgeom._lattice.description import cross

Segment = tuple[Pair, Pair]
_OPEN, _PROBE, _CLOSE = range(3)


def enclosed_count(runs: list[tuple[Pair, int]]) -> int:
    """Cells on or inside the closed path made of these (step, count) runs, none of them empty."""
    if not runs:
        return 1
    segments_along: defaultdict[Pair, list[Segment]] = defaultdict(list)
    here = (0, 0)
    twice_area = 0
    for (da, db), count in _straightened(runs):
        there = here[0] + da * count, here[1] + db * count
        segments_along[max((da, db), (-da, -db))].append((here, there))
        twice_area += cross(here, there)
        here = there
    if not _is_simple(segments_along):
        raise ValueError("the walk crosses or touches itself, so it has no one inside")
    # Pick's theorem. It holds on hexes too, because q and r span the lattice as x and y do.
    return (abs(twice_area) + sum(count for _, count in runs)) // 2 + 1


def _straightened(runs: list[tuple[Pair, int]]) -> list[tuple[Pair, int]]:
    """The same loop with a turn at every corner, the start included."""
    merged: list[tuple[Pair, int]] = []
    for step, count in runs:
        before = merged.pop()[1] if merged and merged[-1][0] == step else 0
        merged.append((step, before + count))
    if merged[0][0] == merged[-1][0]:
        step, count = merged.pop()
        merged[0] = step, merged[0][1] + count
    return merged


def _is_simple(segments_along: dict[Pair, list[Segment]]) -> bool:
    """Parallel segments must not meet, and the others must meet only once for each corner."""
    for way, segments in segments_along.items():
        spans = sorted((cross(way, start), *sorted((start, end))) for start, end in segments)
        if any(one[0] == other[0] and other[1] <= one[2] for one, other in pairwise(spans)):
            return False
    meetings = sum(
        _count_meetings(way, segments_along[way], other_way, segments_along[other_way])
        for way, other_way in combinations(segments_along, 2)
    )
    return meetings == sum(map(len, segments_along.values()))


def _count_meetings(way: Pair, segments: list[Segment], across: Pair, probes: list[Segment]) -> int:
    """Sweep in the coordinates in which the two families are horizontal and vertical."""
    events = []
    for start, end in segments:
        first, last = sorted((cross(across, start), cross(across, end)))
        level = cross(way, start)
        events += [(first, _OPEN, level, level), (last, _CLOSE, level, level)]
    for start, end in probes:
        low, high = sorted((cross(way, start), cross(way, end)))
        events.append((cross(across, start), _PROBE, low, high))
    levels: list[int] = []
    meetings = 0
    for _, kind, low, high in sorted(events):
        if kind == _OPEN:
            insort(levels, low)
        elif kind == _CLOSE:
            del levels[bisect_left(levels, low)]
        else:
            meetings += bisect_right(levels, high) - bisect_left(levels, low)
    return meetings
