"""The inside of a loop of horizontal and vertical lines, by a sweep from top to bottom."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

from gridgeom._lattice.aliases import Pair


def rectangles_inside(corners: list[Pair]) -> Iterator[tuple[Pair, Pair]]:
    """Opposite corners of rectangles that together hold the cells on or within the loop."""
    turns = _turns(corners)
    if len(turns) == 1:
        yield turns[0], turns[0]
        return

    # Each turn joins a horizontal line to a vertical one.
    vertical_tops = set()
    horizontals = []
    for (x1, y1), (x2, y2) in pairwise(turns + turns[:1]):
        if x1 == x2:
            vertical_tops.add((x1, min(y1, y2)))
        else:
            horizontals.append((y1, min(x1, x2), max(x1, x2)))

    # This holds the x of each vertical line that crosses the sweep line, in order. The inside lies
    # in spans: between the first and the second, the third and the fourth, and so on.
    verticals: list[int] = []
    # This holds the row at which each span began, by the x of its left side.
    top_of_span: dict[int, int] = {}
    previous_end = None
    for y, left, right in sorted(horizontals):
        first = bisect_left(verticals, left)
        stop = bisect_right(verticals, right)
        # The only vertical lines that may touch this line are those that stop at one of its ends.
        for x in verticals[first:stop]:
            if left < x < right or (x, y) in vertical_tops:
                raise _crossing((x, y))
        # Nor may it touch the line before it in the same row.
        if previous_end is not None and previous_end >= (y, left):
            raise _crossing((left, y))
        previous_end = (y, right)

        # End the spans that this line touches, taking in both sides of each.
        first -= first % 2
        stop += stop % 2
        old_sides = verticals[first:stop]
        for span_left, span_right in zip(old_sides[::2], old_sides[1::2], strict=True):
            yield (span_left, top_of_span[span_left]), (span_right, y)

        # At each end of this line, a vertical line stops if there was one, and starts if not.
        new_sides = sorted(set(old_sides) ^ {left, right})
        verticals[first:stop] = new_sides
        for span_left in new_sides[::2]:
            top_of_span[span_left] = y


def _turns(corners: list[Pair]) -> list[Pair]:
    """The corners at which the loop changes direction, without repeats."""
    points = [point for point, _ in groupby(corners)]
    if len(points) > 1 and points[0] == points[-1]:
        points.pop()
    if len(points) < 2:
        return points

    steps_out = [_unit_step(start, end) for start, end in pairwise(points + points[:1])]
    steps_in = steps_out[-1:] + steps_out[:-1]
    turns = []
    seen = set()
    for point, step_in, step_out in zip(points, steps_in, steps_out, strict=True):
        dx, dy = step_in
        doubles_back = step_out == (-dx, -dy)
        if point in seen or doubles_back:
            raise _crossing(point)
        seen.add(point)
        if step_in != step_out:
            turns.append(point)
    return turns


def _unit_step(start: Pair, end: Pair) -> Pair:
    """One step along the line between two different points."""
    x1, y1 = start
    x2, y2 = end
    if x1 == x2:
        return (0, 1) if y1 < y2 else (0, -1)
    if y1 == y2:
        return (1, 0) if x1 < x2 else (-1, 0)
    raise ValueError(f"the line from {start} to {end} is neither level nor upright")


def _crossing(point: Pair) -> ValueError:
    return ValueError(f"the loop crosses or touches itself at {point}")
