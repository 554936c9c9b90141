"""The inside of a loop of level and upright lines, by a sweep from top to bottom."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby

from gridgeom._lattice.aliases import Pair


def rectangles_inside(corners: list[Pair]) -> Iterator[tuple[Pair, Pair]]:
    """Opposite corners of rectangles that together hold the cells on or within the loop."""
    turns = _turns(corners)
    if len(turns) == 1:
        yield turns[0], turns[0]
        return
    # Each turn joins a level line to an upright one. Find the turns from which that goes down.
    goes_down = set()
    levels = []
    for one, other in zip(turns, [*turns[1:], *turns[:1]], strict=True):
        if one[0] == other[0]:
            goes_down.add(min(one, other))
        else:
            levels.append((one[1], min(one[0], other[0]), max(one[0], other[0])))

    # The upright lines that cross the sweep, in order. The inside lies between the first and the
    # second, the third and the fourth, and so on, and each such span has been there since some row.
    uprights: list[int] = []
    since: dict[int, int] = {}
    previous = None
    for y, left, right in sorted(levels):
        first = bisect_left(uprights, left)
        stop = bisect_right(uprights, right)
        met = [x for x in uprights[first:stop] if left < x < right or (x, y) in goes_down]
        if previous is not None and previous >= (y, left):
            met.append(left)
        if met:
            raise _crossing((met[0], y))
        # End the spans that this line touches, and start those that take their place.
        first = first - first % 2
        stop = stop + stop % 2
        previous = (y, right)
        for start, end in zip(uprights[first:stop:2], uprights[first + 1 : stop : 2], strict=True):
            yield (start, since[start]), (end, y)
        uprights[first:stop] = changed = sorted({*uprights[first:stop]} ^ {left, right})
        since.update(dict.fromkeys(changed[::2], y))


def _turns(corners: list[Pair]) -> list[Pair]:
    """The corners at which the loop really turns."""
    points = [point for point, _ in groupby(corners)]
    if len(points) > 1 and points[0] == points[-1]:
        points.pop()
    if len(points) < 2:
        return points
    ways = []
    for one, other in zip(points, [*points[1:], points[0]], strict=True):
        if one[0] != other[0] and one[1] != other[1]:
            raise ValueError(f"the line from {one} to {other} is neither level nor upright")
        ways.append((one[0] == other[0], one < other))
    turns = []
    seen = set()
    for point, way_in, way_out in zip(points, [ways[-1], *ways], ways, strict=False):
        if point in seen or (way_in[0] == way_out[0] and way_in != way_out):
            raise _crossing(point)
        seen.add(point)
        if way_in != way_out:
            turns.append(point)
    return turns


def _crossing(point: Pair) -> ValueError:
    return ValueError(f"the loop crosses or touches itself at {point}")
