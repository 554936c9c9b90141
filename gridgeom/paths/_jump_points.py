"""Jump point search, for 8 directions at one cost (Harabor and Grastien, 2011 and 2014).

Of the equal paths across open ground, only the one that takes its diagonal steps first is
followed. It can change direction only beside a wall, at a *jump point*::

    # # . .
    > > J .      going east, J is the first cell from which the row above can be entered

So the search scans along rows and columns, 64 cells at a time, and queues jump points alone.
"""

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.paths._queues import Queue
from gridgeom.paths._search import Search
from gridgeom.paths._segments import Centers
from gridgeom.paths._tracing import Tracer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import leading_zeros, pace, trailing_zeros

_ALL = 0xFFFFFFFFFFFFFFFF
# How far a diagonal may stray from the best estimate before the rest of it is left for later.
_SLACK = 10.0
# A run of this many equal steps looks like a detour if the next stretch could have shared it.
_LONG_RUN = 5
# A scan stops after this many steps more than the distance from the start to the goal.
_SCAN_MARGIN = 248


class Lines:
    """A bit for each open cell, row by row or column by column, with walls all round."""

    def __init__(self, words: Buffer, pitch: int, first_bit: int) -> None:
        """``pitch`` is the number of bits from one line to the next."""
        self.words = words
        self.pitch = pitch
        self.first_bit = first_bit

    def set_open(self, line: int, place: int, is_open: bool) -> None:
        bit = self.first_bit + line * self.pitch + place
        # Compiled, a literal 1 has only 32 bits, so it is shifted in a variable that has 64.
        flag = 1
        flag <<= bit & 63
        if is_open:
            self.words[bit >> 6] |= flag
        else:
            self.words[bit >> 6] &= ~flag

    def is_open(self, line: int, place: int) -> bool:
        bit = self.first_bit + line * self.pitch + place
        return (self.words[bit >> 6] >> (bit & 63)) & 1 != 0

    def scan(self, line: int, place: int, direction: int, limit: int, cut_corners: bool) -> int:
        """Count the steps along a line to the next jump point, up to ``limit``.

        ``direction`` is 1 or -1. If a wall comes first, the result is minus the steps to the wall.
        """
        bit = self.first_bit + line * self.pitch + place
        steps = 0
        while steps < limit:
            # A window of 64 cells has the last cell seen at its near end.
            start = bit + steps if direction > 0 else bit - steps - 63
            walls = self._window(start) ^ _ALL
            above = self._window(start - self.pitch)
            below = self._window(start + self.pitch)

            # There is a jump point wherever a neighboring line opens up after a wall.
            if direction > 0:
                jump_points = (above & ~(above << 1)) | (below & ~(below << 1))
            else:
                jump_points = (above & ~(above >> 1)) | (below & ~(below >> 1))
            if cut_corners:
                # The path can then leave the line one cell sooner, beside the wall's end.
                jump_points = jump_points >> 1 if direction > 0 else jump_points << 1

            # The cell at each end of the window lacks a neighbor, so only the other 62 are judged.
            stops = (jump_points | walls) & (_ALL >> 1) & (_ALL << 1)
            if stops:
                if direction > 0:
                    offset = trailing_zeros(stops)
                    steps += offset
                else:
                    offset = 63 - leading_zeros(stops)
                    steps += 63 - offset
                if steps > limit:
                    return limit
                return -steps if (walls >> offset) & 1 else steps
            steps += 62
        return limit

    def _window(self, bit: int) -> int:
        """The 64 bits from this one on, which may lie in two words."""
        word = bit >> 6
        shift = bit & 63
        low = self.words[word] >> shift
        # C leaves a shift by 64 undefined, so this one is made in two parts.
        high = (self.words[word + 1] << 1 << (63 - shift)) & _ALL
        return low | high


class JumpSearch:
    """A* over jump points, in the memory of a ``Search``.

    A cell's ``came_from`` is the jump point before it. The way between goes diagonally first.
    """

    def __init__(
        self, rows: Lines, columns: Lines, *, cut_corners: bool, diagonal_cost: float
    ) -> None:
        self.rows = rows
        self.columns = columns
        self.cut_corners = cut_corners
        self.diagonal_cost = diagonal_cost
        self.diagonal_steps = 0

    def find(self, search: Search, queue: Queue) -> int:
        """List the path in ``search``, from the goal back, and return its length: 0 for none."""
        self.search = search
        self.queue = queue
        self.width = search.graph.adjacency.width

        start = search.sources[0]
        goal = search.goals[0]
        self.goal_x = goal % self.width
        self.goal_y = goal // self.width

        # Bounding the scans keeps a short trip from reading a whole open map.
        across = abs(start % self.width - self.goal_x)
        down = abs(start // self.width - self.goal_y)
        self.scan_limit = across + down + _SCAN_MARGIN

        work = 0
        with cython.nogil:
            self.queue.clear(0.0)
            self.queue.push(0.0, start)
            while True:
                cell = self.queue.pop()
                if cell < 0:
                    return 0
                if cell == goal:
                    return self._trace(goal)
                # A cell's mark is the stamp while it is queued, and one more once it is expanded.
                if search.marks[cell] == search.stamp:
                    search.marks[cell] = search.stamp + 1
                    self._expand(cell)
                    work = pace(work + self.scan_limit)

    def _expand(self, cell: int) -> int:
        """Jump in each direction in which a shortest path could go on from a jump point."""
        self.expanding = cell
        x = cell % self.width
        y = cell // self.width
        total = self.search.totals[cell]
        parent = self.search.came_from[cell]
        if parent < 0:
            return self._expand_start(x, y, total)

        # A jump goes diagonally first, so its last step is diagonal only if all its steps are.
        across = x - parent % self.width
        down = y - parent // self.width
        dx = 1 if across > 0 else -1
        dy = 1 if down > 0 else -1
        if abs(across) > abs(down):
            return self._expand_after_straight(x, y, dx, 0, total)
        if abs(down) > abs(across):
            return self._expand_after_straight(x, y, 0, dy, total)
        return self._expand_after_diagonal(x, y, dx, dy, total)

    def _expand_start(self, x: int, y: int, total: float) -> int:
        """Jump in all 8 directions."""
        for sign in range(-1, 2, 2):
            self._go_straight(x, y, sign, 0, total)
            self._go_straight(x, y, 0, sign, total)
            self._go_diagonally(x, y, sign, sign, total)
            self._go_diagonally(x, y, sign, -sign, total)
        return 0

    def _expand_after_diagonal(self, x: int, y: int, dx: int, dy: int, total: float) -> int:
        """Go on along the diagonal and its two sides, and round any corner that it has just cut."""
        self._go_straight(x, y, dx, 0, total)
        self._go_straight(x, y, 0, dy, total)
        self._go_diagonally(x, y, dx, dy, total)
        if self.cut_corners:
            if not self.rows.is_open(y, x - dx):
                self._go_diagonally(x, y, -dx, dy, total)
            if not self.rows.is_open(y - dy, x):
                self._go_diagonally(x, y, dx, -dy, total)
        return 0

    def _expand_after_straight(self, x: int, y: int, dx: int, dy: int, total: float) -> int:
        """Go straight on, and round the end of a wall on either side: the *forced neighbors*."""
        self._go_straight(x, y, dx, dy, total)
        for sign in range(-1, 2, 2):
            side_x = sign * dy
            side_y = sign * dx
            is_side_open = self.rows.is_open(y + side_y, x + side_x)
            if self.cut_corners:
                if not is_side_open:
                    self._go_diagonally(x, y, dx + side_x, dy + side_y, total)
            elif is_side_open and not self.rows.is_open(y + side_y - dy, x + side_x - dx):
                self._go_straight(x, y, side_x, side_y, total)
                self._go_diagonally(x, y, dx + side_x, dy + side_y, total)
        return 0

    def _go_straight(self, x: int, y: int, dx: int, dy: int, total: float) -> int:
        """Scan a row or a column, and queue the cell where the scan stops, unless it is a wall."""
        to_goal = (self.goal_x - x) * dx + (self.goal_y - y) * dy
        is_goal_in_line = self.goal_y == y if dx else self.goal_x == x
        limit = self.scan_limit
        if to_goal > 0 and is_goal_in_line:
            limit = min(to_goal, limit)

        if dx:
            steps = self.rows.scan(y, x, dx, limit, self.cut_corners)
        else:
            steps = self.columns.scan(x, y, dy, limit, self.cut_corners)
        if steps > 0:
            self._relax(x + dx * steps, y + dy * steps, total + steps)
        return 0

    def _go_diagonally(self, x: int, y: int, dx: int, dy: int, total: float) -> int:
        """Step along a diagonal, and scan the row and the column ahead of each of its cells."""
        bound = total + self._estimate(x, y) + _SLACK
        while self.rows.is_open(y + dy, x + dx):
            may_pass = self.cut_corners or (
                self.rows.is_open(y, x + dx) and self.rows.is_open(y + dy, x)
            )
            if not may_pass:
                break
            x += dx
            y += dy
            total += self.diagonal_cost

            remaining = self._estimate(x, y)
            has_cut_corner = self.cut_corners and not (
                self.rows.is_open(y, x - dx) and self.rows.is_open(y - dy, x)
            )
            if remaining == 0 or has_cut_corner or total + remaining > bound:
                return self._relax(x, y, total)
            self._go_straight(x, y, dx, 0, total)
            self._go_straight(x, y, 0, dy, total)
        return 0

    def _relax(self, x: int, y: int, total: float) -> int:
        """Queue a jump point, unless it has been expanded, or is queued at no greater cost."""
        cell = y * self.width + x
        mark = self.search.marks[cell]
        if mark > self.search.stamp:
            return 0
        if mark == self.search.stamp and total >= self.search.totals[cell]:
            return 0
        self.search.marks[cell] = self.search.stamp
        self.search.totals[cell] = total
        self.search.came_from[cell] = self.expanding
        return self.queue.push(total + self._estimate(x, y), cell)

    def _estimate(self, x: int, y: int) -> float:
        """The octile distance to the goal."""
        across = abs(x - self.goal_x)
        down = abs(y - self.goal_y)
        return max(across, down) + (self.diagonal_cost - 1) * min(across, down)

    def _trace(self, cell: int) -> int:
        """List every cell from this one back to the start, and return their count."""
        length = 0
        self.diagonal_steps = 0
        while self.search.came_from[cell] >= 0:
            parent = self.search.came_from[cell]
            across = cell % self.width - parent % self.width
            down = cell // self.width - parent // self.width
            column_shift = 1 if across > 0 else -1
            row_shift = self.width if down > 0 else -self.width
            across = abs(across)
            down = abs(down)
            self.diagonal_steps += min(across, down)

            # Going backward, the straight steps come first, and then the diagonal ones.
            for remaining in range(max(across, down), 0, -1):
                self.search.listed[length] = cell
                length += 1
                if remaining <= across:
                    cell -= column_shift
                if remaining <= down:
                    cell -= row_shift
        self.search.listed[length] = cell
        return length + 1


class JumpTracer(Tracer):
    """Straightens a path of jumps, each of which takes all its diagonal steps first.

    The search has no costs for the cells that it jumped over. But along a *stretch*, whose steps
    are all one diagonal or one side of it, every order of the steps costs the same.
    """

    def straighten(self, jumps: JumpSearch, centers: Centers, length: int) -> None:
        """Trace each stretch of the path that a search has listed again, in place."""
        self.rows = jumps.rows
        self.cut_corners = jumps.cut_corners
        self.width = jumps.width

        # The path is listed from the goal back, so a stretch's end comes before its start.
        # The places up to ``done`` have been straightened.
        path = jumps.search.listed
        end = done = 0
        while done < length - 1:
            start = self._stretch_start(jumps.search, end, length)
            if start <= done:
                end = done
                continue

            # One step of each kind is as straight in either order.
            if self.is_bent and start - end > 2:
                self.trace(centers, path[start], 0.0, path[end], 0.0)
                for place in range(self.route.length):
                    path[end + place] = self.route.nodes[place]
            done = start

            # A long run of one step may belong to the next stretch as much as to this one.
            run = 1
            step = path[start] - path[start - 1]
            while run < start - end and path[start - run] - path[start - run - 1] == step:
                run += 1
            end = start - run if run >= _LONG_RUN else start

        # The search keeps its tracer, which must not keep the map alive.
        self.rows = None  # type: ignore[assignment]

    def _stretch_start(self, search: Search, end: int, length: int) -> int:
        """The place in the list where the longest stretch that ends at ``end`` begins.

        It sets ``is_bent`` to whether that stretch has both kinds of step.
        """
        cell = search.listed[end]
        x = end_x = cell % self.width
        y = end_y = cell // self.width
        diagonals = 0
        start = end
        for place in range(end + 1, length):
            cell = search.listed[place]
            is_diagonal = cell % self.width != x and cell // self.width != y
            diagonals_with_step = diagonals + 1 if is_diagonal else diagonals
            x = cell % self.width
            y = cell // self.width

            # A stretch has as many steps, and as many diagonal ones, as the most direct way.
            across = abs(x - end_x)
            down = abs(y - end_y)
            if max(across, down) != place - end or min(across, down) != diagonals_with_step:
                break
            diagonals = diagonals_with_step
            start = place
        self.is_bent = 0 < diagonals < start - end
        return start

    def list_ways(self, node: int, total: float) -> int:
        """List the open neighbors that are on a most direct way back to the stretch's start."""
        x = node % self.width
        y = node // self.width
        across = self.first % self.width - x
        down = self.first // self.width - y
        dx = 1 if across > 0 else -1
        dy = 1 if down > 0 else -1

        is_open_across = self.rows.is_open(y, x + dx)
        is_open_down = self.rows.is_open(y + dy, x)
        if abs(across) > abs(down) and is_open_across:
            self.add_way(node + dx, 0.0)
        if abs(down) > abs(across) and is_open_down:
            self.add_way(node + dy * self.width, 0.0)

        may_pass = self.cut_corners or (is_open_across and is_open_down)
        if across and down and may_pass and self.rows.is_open(y + dy, x + dx):
            self.add_way(node + dx + dy * self.width, 0.0)
        return 0
