"""The cells of one grid that lie under each cell of another, and the area that they share.

The work is in the source's cell units, in which its cells have an area of 1. Every cell of a grid
has the same convex shape, and opposite sides are parallel. So a shape is where two or three *slabs*
cross, a slab being the strip between two parallel lines. What two cells share depends only on the
offset between their centers.
"""

from typing import Any

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from math import fabs

    from gridgeom._kernels.uncompiled import pace

# Cutting a hexagon by six lines leaves at most twelve corners. Rounding may add a few more.
_MOST_CORNERS = 32


class Overlaps:
    """Lists overlaps, a batch of target cells at a time. ``overlay.Overlay`` has the tables."""

    def __init__(self, overlay: Any, source: Any, has_data: Buffer, is_wanted: Buffer) -> None:
        self.rows = overlay.rows
        self.columns = overlay.columns
        self.laps = overlay.laps
        self.near_slabs = overlay.near_slabs
        self.cutting_slabs = overlay.cutting_slabs
        self.outline = overlay.outline
        self.outline_area = overlay.outline_area
        self.toward_larger = overlay.toward_larger
        self.reach_across = overlay.reach_across
        self.thinnest = overlay.thinnest
        self.least_area = overlay.least_area
        self.are_upright_rectangles = overlay.are_upright_rectangles

        self.line_count = source.line_count
        self.line_length = source.line_length
        self.line_stride = source.line_stride
        self.place_stride = source.place_stride
        self.wraps_across = source.wraps_across
        self.wraps_along = source.wraps_along
        self.odd_line_shift = source.odd_line_shift

        # An empty table of flags stands for one that is all true.
        self.has_data = has_data
        self.is_wanted = is_wanted
        self.target_count = (len(self.rows) // 2) * (len(self.columns) // 2)
        if len(has_data) not in (0, self.line_count * self.line_length):
            raise ValueError("the flags do not fit the source")
        if len(is_wanted) not in (0, self.target_count):
            raise ValueError("the flags do not fit the target")
        # Each half of this table holds a polygon, as an x and a y for each of _MOST_CORNERS. Each
        # cut reads one half and writes the other.
        self.corners = [0.0] * 128

    def fill(self, first: int, targets: Buffer, sources: Buffer, shares: Buffer) -> tuple[int, int]:
        """List the overlaps of target cells from the flat index ``first`` on, while there is room.

        Each overlap has its target, counted from ``first``; its source's flat index; and the share
        of that source's area. Return the target to go on from, and the number of overlaps.
        """
        if first < 0 or not len(targets) == len(sources) == len(shares):
            raise ValueError("the buffers do not fit")
        self.targets = targets
        self.sources = sources
        self.shares = shares
        self.count = 0

        width = len(self.columns) // 2
        row = first // width
        column = first % width
        # The batch's own tables have a place for each target, so their number is limited too.
        stop = min(self.target_count, first + len(targets))
        target = first
        work = 0
        with cython.nogil:
            while target < stop:
                count_before = self.count
                if len(self.is_wanted) == 0 or self.is_wanted[target]:
                    x = self.rows[2 * row] + self.columns[2 * column]
                    y = self.rows[2 * row + 1] + self.columns[2 * column + 1]
                    if not self._list_laps(target - first, x, y):
                        self.count = count_before
                        break
                work = pace(work + len(self.laps) + 16 * (self.count - count_before))
                target += 1
                column += 1
                if column == width:
                    row += 1
                    column = 0
        return target, self.count

    def _list_laps(self, target: int, x: float, y: float) -> bool:
        """List the overlaps of a cell in each lap of a wrapped target. Return whether they fit."""
        for lap in range(len(self.laps) // 2):
            if not self._list_cell(target, x + self.laps[2 * lap], y + self.laps[2 * lap + 1]):
                return False
        return True

    def _list_cell(self, target: int, x: float, y: float) -> bool:
        """List the overlaps of the target cell that is centered here. Return whether they fit."""
        top = y - self.reach_across
        bottom = y + self.reach_across
        if not self.wraps_across:
            top = max(top, 0.0)
            bottom = min(bottom, self.line_count - 1.0)
        if top > bottom:
            return True
        for line in range(_ceiling(top), _floor(bottom) + 1):
            dy = line - y
            # Here x is measured from the center of the line's first cell.
            middle = x - self.odd_line_shift * (line & 1)
            self._find_span(dy)
            left = middle + self.span_left
            right = middle + self.span_right
            if not self.wraps_along:
                left = max(left, 0.0)
                right = min(right, self.line_length - 1.0)
            if left > right:
                continue
            line_start = _wrapped(line, self.line_count) * self.line_stride
            for place in range(_ceiling(left), _floor(right) + 1):
                source = line_start + _wrapped(place, self.line_length) * self.place_stride
                if len(self.has_data) != 0 and not self.has_data[source]:
                    continue
                if self.are_upright_rectangles:
                    share = self._area_of_rectangles(place - middle, dy)
                else:
                    share = self._area(place - middle, dy)
                if share < self.least_area:
                    continue
                if self.count == len(self.shares):
                    return False
                self.targets[self.count] = target
                self.sources[self.count] = source
                self.shares[self.count] = share
                self.count += 1
        return True

    def _find_span(self, dy: float) -> None:
        """Find how far to each side a source cell can lie, on a line, and still meet the target."""
        left = -1e300
        right = 1e300
        for slab in range(len(self.near_slabs) // 2):
            middle = self.near_slabs[2 * slab] * dy
            half_width = self.near_slabs[2 * slab + 1]
            left = max(left, middle - half_width)
            right = min(right, middle + half_width)
        self.span_left = left
        self.span_right = right

    def _area(self, dx: float, dy: float) -> float:
        """The area that a target cell shares with the source cell at this offset from it.

        The smaller cell is cut by those sides of the larger one that cross it.
        """
        size = len(self.outline) // 2
        # This is the half of the table that holds the polygon, or -1 until there is a cut to make.
        start = -1
        for slab in range(len(self.cutting_slabs) // 4):
            normal_x = self.cutting_slabs[4 * slab]
            normal_y = self.cutting_slabs[4 * slab + 1]
            half_width = self.cutting_slabs[4 * slab + 2]
            own_reach = self.cutting_slabs[4 * slab + 3]
            middle = self.toward_larger * (normal_x * dx + normal_y * dy)
            for side in range(2):
                sign = 1 - 2 * side
                limit = half_width + sign * middle
                if own_reach <= limit + self.thinnest:
                    continue
                if start < 0:
                    start = 0
                    for k in range(2 * size):
                        self.corners[k] = self.outline[k]
                size = self._cut(start, size, sign * normal_x, sign * normal_y, limit)
                start = 2 * _MOST_CORNERS - start
        return self.outline_area if start < 0 else self._polygon_area(start, size)

    def _cut(self, start: int, size: int, normal_x: float, normal_y: float, limit: float) -> int:
        """Keep the part of a polygon that is at most ``limit`` along a normal. Return its size.

        This is Sutherland and Hodgman's method. The new polygon goes in the table's other half.
        """
        if size == 0:
            return 0
        output = 2 * _MOST_CORNERS - start
        kept = 0
        last_x = self.corners[start + 2 * size - 2]
        last_y = self.corners[start + 2 * size - 1]
        last_excess = normal_x * last_x + normal_y * last_y - limit
        # Each corner that is read may write two, so this limit keeps the writes inside the table.
        # No polygon has enough corners to reach it.
        for corner in range(min(size, _MOST_CORNERS // 2)):
            x = self.corners[start + 2 * corner]
            y = self.corners[start + 2 * corner + 1]
            excess = normal_x * x + normal_y * y - limit
            if (excess > 0) != (last_excess > 0):
                fraction = last_excess / (last_excess - excess)
                self.corners[output + 2 * kept] = last_x + fraction * (x - last_x)
                self.corners[output + 2 * kept + 1] = last_y + fraction * (y - last_y)
                kept += 1
            if excess <= 0:
                self.corners[output + 2 * kept] = x
                self.corners[output + 2 * kept + 1] = y
                kept += 1
            last_x = x
            last_y = y
            last_excess = excess
        return kept

    def _polygon_area(self, start: int, size: int) -> float:
        """The sum of the triangles that fan out from the first corner."""
        first_x = self.corners[start]
        first_y = self.corners[start + 1]
        twice_area = 0.0
        for corner in range(1, size - 1):
            k = start + 2 * corner
            x = self.corners[k] - first_x
            y = self.corners[k + 1] - first_y
            next_x = self.corners[k + 2] - first_x
            next_y = self.corners[k + 3] - first_y
            twice_area += x * next_y - y * next_x
        return fabs(twice_area) / 2

    def _area_of_rectangles(self, dx: float, dy: float) -> float:
        """The fast path of ``_area`` for rectangles whose sides are parallel."""
        area = 1.0
        for slab in range(2):
            normal_x = self.cutting_slabs[4 * slab]
            normal_y = self.cutting_slabs[4 * slab + 1]
            half_width = self.cutting_slabs[4 * slab + 2]
            own_reach = self.cutting_slabs[4 * slab + 3]
            middle = normal_x * dx + normal_y * dy
            length = 0.0
            for side in range(2):
                limit = half_width + (1 - 2 * side) * middle
                length += own_reach if own_reach <= limit + self.thinnest else limit
            area *= length
        return area


def _wrapped(index: int, size: int) -> int:
    if 0 <= index < size:
        return index
    # C's remainder keeps the sign, so it is taken again once it has been made positive.
    return (index % size + size) % size


def _floor(number: float) -> int:
    """Round down without a branch. ``int`` rounds toward 0, and the comparison corrects it."""
    whole = int(number)
    return whole - (whole > number)


def _ceiling(number: float) -> int:
    """Round up, in the manner of ``_floor``."""
    whole = int(number)
    return whole + (whole < number)
