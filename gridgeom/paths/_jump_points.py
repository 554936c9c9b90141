"""Jump point search, for 8 directions at one cost (Harabor and Grastien, 2011 and 2014).

Of the equal paths across open ground, only the one that takes its diagonal steps first is
followed. It can turn only beside a wall, at a *jump point*::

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


class Lines:
    """A bit for each open cell, row by row or column by column, with walls all round."""

    def __init__(self, words: Buffer, pitch: int, first: int) -> None:
        # The bits from one line to the next, and the bit of the first cell.
        self.words = words
        self.pitch = pitch
        self.first = first

    def set_open(self, line: int, place: int, is_open: bool) -> None:
        bit = self.first + line * self.pitch + place
        flag = 1
        flag <<= bit & 63
        self.words[bit >> 6] = (self.words[bit >> 6] | flag) ^ (0 if is_open else flag)

    def is_open(self, line: int, place: int) -> bool:
        bit = self.first + line * self.pitch + place
        return (self.words[bit >> 6] >> (bit & 63)) & 1 != 0

    def scan(self, line: int, place: int, way: int, limit: int, cut_corners: bool) -> int:
        """The steps to the next jump point, or to ``limit``. If a wall comes first, minus those."""
        bit = self.first + line * self.pitch + place
        taken = 0
        while taken < limit:
            # The window starts on the last cell seen, and its far end is only looked at.
            start = bit + taken if way > 0 else bit - taken - 63
            walls = self._window(start) ^ _ALL
            above = self._window(start - self.pitch)
            below = self._window(start + self.pitch)
            if way > 0:
                turns = (above & ~(above << 1)) | (below & ~(below << 1))
            else:
                turns = (above & ~(above >> 1)) | (below & ~(below >> 1))
            if cut_corners:
                # The turn is then made one cell sooner, beside the wall's end.
                turns = turns >> 1 if way > 0 else turns << 1
            stops = (turns | walls) & (_ALL >> 1) & (_ALL << 1)
            if stops:
                offset = trailing_zeros(stops) if way > 0 else 63 - leading_zeros(stops)
                taken += offset if way > 0 else 63 - offset
                if taken > limit:
                    return limit
                return -taken if (walls >> offset) & 1 else taken
            taken += 62
        return limit

    def _window(self, bit: int) -> int:
        high = (self.words[(bit >> 6) + 1] << 1 << (63 - (bit & 63))) & _ALL
        return self.words[bit >> 6] >> (bit & 63) | high


class JumpSearch:
    """A cell's ``came_from`` is the jump point before it. The way between goes diagonally first."""

    def __init__(self, rows: Lines, columns: Lines, cut_corners: bool, diagonal: float) -> None:
        self.rows = rows
        self.columns = columns
        self.cut_corners = cut_corners
        self.diagonal = diagonal
        self.diagonal_steps = 0

    def find(self, search: Search, queue: Queue) -> int:
        """List the path in ``search``, from the goal back, and return its length: 0 for none."""
        self.search = search
        self.queue = queue
        self.width = search.graph.adjacency.width
        start = search.sources[0]
        goal = search.goals[0]
        work = 0
        self.goal_x = goal % self.width
        self.goal_y = goal // self.width
        # Bounding the scans keeps a short trip from reading a whole open map.
        self.limit = 248 + abs(start % self.width - self.goal_x)
        self.limit += abs(start // self.width - self.goal_y)
        with cython.nogil:
            self.queue.clear(0.0)
            self.queue.push(0.0, start)
            while True:
                cell = self.queue.pop()
                if cell < 0:
                    return 0
                if cell == goal:
                    return self._trace(goal)
                if search.marks[cell] == search.stamp:
                    search.marks[cell] = search.stamp + 1
                    self._expand(cell)
                    work = pace(work + self.limit)

    def _expand(self, cell: int) -> int:
        x = cell % self.width
        y = cell // self.width
        parent = self.search.came_from[cell]
        self.parent = cell
        total = self.search.totals[cell]
        if parent < 0:
            for way in range(-1, 2, 2):
                self._go_straight(x, y, way, 0, total)
                self._go_straight(x, y, 0, way, total)
                self._go_diagonally(x, y, way, way, total)
                self._go_diagonally(x, y, way, -way, total)
            return 0
        across = x - parent % self.width
        down = y - parent // self.width
        dx = 0 if abs(across) < abs(down) else 1 if across > 0 else -1
        dy = 0 if abs(down) < abs(across) else 1 if down > 0 else -1
        if dx and dy:
            self._go_straight(x, y, dx, 0, total)
            self._go_straight(x, y, 0, dy, total)
            self._go_diagonally(x, y, dx, dy, total)
            if self.cut_corners and not self.rows.is_open(y, x - dx):
                self._go_diagonally(x, y, -dx, dy, total)
            if self.cut_corners and not self.rows.is_open(y - dy, x):
                self._go_diagonally(x, y, dx, -dy, total)
            return 0
        self._go_straight(x, y, dx, dy, total)
        for way in range(-1, 2, 2):
            side_x = way * dy
            side_y = way * dx
            if self.cut_corners:
                if not self.rows.is_open(y + side_y, x + side_x):
                    self._go_diagonally(x, y, dx + side_x, dy + side_y, total)
            elif self.rows.is_open(y + side_y, x + side_x) and not self.rows.is_open(
                y + side_y - dy, x + side_x - dx
            ):
                self._go_straight(x, y, side_x, side_y, total)
                self._go_diagonally(x, y, dx + side_x, dy + side_y, total)
        return 0

    def _go_straight(self, x: int, y: int, dx: int, dy: int, total: float) -> int:
        to_goal = (self.goal_x - x) * dx + (self.goal_y - y) * dy
        is_ahead = to_goal > 0 and (self.goal_y == y if dx else self.goal_x == x)
        limit = min(to_goal, self.limit) if is_ahead else self.limit
        if dx:
            steps = self.rows.scan(y, x, dx, limit, self.cut_corners)
        else:
            steps = self.columns.scan(x, y, dy, limit, self.cut_corners)
        if steps > 0:
            self._reach(x + dx * steps, y + dy * steps, total + steps)
        return 0

    def _go_diagonally(self, x: int, y: int, dx: int, dy: int, total: float) -> int:
        bound = total + self._estimate(x, y) + _SLACK
        while self.rows.is_open(y + dy, x + dx) and (
            self.cut_corners or (self.rows.is_open(y, x + dx) and self.rows.is_open(y + dy, x))
        ):
            x = x + dx
            y = y + dy
            total = total + self.diagonal
            left = self._estimate(x, y)
            passes_a_wall = self.cut_corners and not (
                self.rows.is_open(y, x - dx) and self.rows.is_open(y - dy, x)
            )
            if left == 0 or passes_a_wall or total + left > bound:
                return self._reach(x, y, total)
            self._go_straight(x, y, dx, 0, total)
            self._go_straight(x, y, 0, dy, total)
        return 0

    def _reach(self, x: int, y: int, total: float) -> int:
        cell = y * self.width + x
        mark = self.search.marks[y * self.width + x]
        if mark > self.search.stamp or (
            mark == self.search.stamp and total >= self.search.totals[cell]
        ):
            return 0
        self.search.marks[cell] = self.search.stamp
        self.search.totals[cell] = total
        self.search.came_from[cell] = self.parent
        return self.queue.push(total + self._estimate(x, y), cell)

    def _estimate(self, x: int, y: int) -> float:
        across = abs(x - self.goal_x)
        down = abs(y - self.goal_y)
        return max(across, down) + (self.diagonal - 1) * min(across, down)

    def _trace(self, cell: int) -> int:
        length = 0
        self.diagonal_steps = 0
        while self.search.came_from[cell] >= 0:
            parent = self.search.came_from[cell]
            across = cell % self.width - parent % self.width
            down = cell // self.width - parent // self.width
            dx, dy = 1 if across > 0 else -1, self.width if down > 0 else -self.width
            across = abs(across)
            down = abs(down)
            self.diagonal_steps += min(across, down)
            for left in range(max(across, down), 0, -1):
                self.search.listed[length] = cell
                length += 1
                cell -= (dx if left <= across else 0) + (dy if left <= down else 0)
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
        """The place in the list where a stretch begins. ``is_bent`` says if it has both steps."""
        cell = search.listed[end]
        end_x = cell % self.width
        end_y = cell // self.width
        sides = diagonals = 0
        x, y = end_x, end_y
        for place in range(end + 1, length):
            cell = search.listed[place]
            is_diagonal = cell % self.width != x and cell // self.width != y
            x, y = cell % self.width, cell // self.width
            across = abs(x - end_x)
            down = abs(y - end_y)
            # These are the steps of the most direct way to the end, so far as it is a stretch.
            if min(across, down) != diagonals + is_diagonal or max(across, down) != place - end:
                break
            diagonals += is_diagonal
            sides += not is_diagonal
        self.is_bent = sides > 0 and diagonals > 0
        return end + sides + diagonals

    def list_ways(self, node: int, total: float) -> int:
        x, y = node % self.width, node // self.width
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
