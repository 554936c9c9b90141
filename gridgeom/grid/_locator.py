"""One cell at a time: between coordinates and flat indices.

This is the fast path of Frame's arithmetic, in the form that Cython compiles, because puzzle
solvers and games call it millions of times.
"""

from collections.abc import Iterable
from typing import Any

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import are_ints_below, new_cell, part, size_of


# Two results that stand in for a flat index. MISSING says that the grid lacks the cell. UNCHECKED
# says that the cell is not a plain tuple of small ints, so Frame must check it and place it.
# The compiled methods write them as -1 and -2, which spares a look-up of a Python global.
MISSING = -1
UNCHECKED = -2
# Sums of a few numbers below this fit in 64 bits.
_FAR = 0x1000000000000


class Locator:
    """Every grid is taken to have three axes: its array is indexed ``[k, i, j]``."""

    def __init__(self, frame: Any, mask: Buffer | None) -> None:
        origin = frame.origin
        axes = len(frame.shape)
        self.coord = type(origin)
        self.size = len(origin)
        self.axes = axes
        self.is_cube = len(origin) > axes
        # An origin that is too far for C integers is kept apart, and is added to each cell last.
        self.is_far = max(origin) > _FAR or min(origin) < -_FAR
        self.origin = origin
        self.x, self.y, self.z = (0, 0, 0) if self.is_far else (*origin, 0)[:3]

        self.depth, self.height, self.width = (1,) * (3 - axes) + frame.shape
        self.wrap_z, self.wrap_y, self.wrap_x = (False,) * (3 - axes) + frame.wraps
        self.row_stagger = frame.stagger == 0
        self.column_stagger = frame.stagger == 1
        self.phase = frame.phase

        self.has_mask = mask is not None
        if mask is not None:
            if len(mask) != frame.size:
                raise ValueError("the mask does not fit the frame")
            self.mask = mask

    def index(self, cell: Any) -> int:
        """A cell's flat index, ``MISSING`` or ``UNCHECKED``."""
        if self.is_far or (type(cell) is not self.coord and type(cell) is not tuple):
            return -2
        if size_of(cell) != self.size:
            return -2
        if cython.compiled:
            # A part that is not an int is read as one that is too far.
            x, y, z = part(cell, 0), part(cell, 1), part(cell, 2)
            if not (-_FAR < x < _FAR and -_FAR < y < _FAR and -_FAR < z < _FAR):
                return -2
        else:
            x = cell[0]
            y = cell[1]
            z = cell[2] if self.size == 3 else 0
            if type(x) is not int or type(y) is not int or type(z) is not int:
                return -2
        if self.is_cube:
            return -2 if x + y + z else self.at(x - self.x, y - self.y, 0)
        return self.at(x - self.x, y - self.y, z - self.z)

    def indices(self, cells: Iterable[Any]) -> list[int] | None:
        """Each cell's flat index, or None unless all are plainly in the grid."""
        found = []
        for cell in cells:
            index = self.index(cell)
            if index < 0:
                return None
            found.append(index)
        return found

    def write_present(self, cells: Iterable[Any], indices: Buffer) -> int:
        """Write the flat indices of the cells that the grid has, and count them.

        It is ``UNCHECKED`` if any cell is not plainly in the grid or out of it.
        """
        count = 0
        for cell in cells:
            index = self.index(cell)
            if index == -2 or count == len(indices):
                return -2
            indices[count] = index
            if index >= 0:
                count += 1
        return count

    def cell(self, index: int) -> Any:
        """The coordinate at a flat index."""
        x, y, z = self.offset(index)
        if self.is_cube:
            z = -x - y
        cell = new_cell(self.coord, self.size, self.x + x, self.y + y, self.z + z)
        return cell + self.origin if self.is_far else cell

    def cells(self, indices: Any) -> list[Any]:
        """The cells at a list or a buffer of flat indices."""
        if type(indices) is list:
            return [self.cell(index) for index in indices]
        return self._cells_in(indices)

    def neighbors(self, index: int, steps: tuple[Any, ...]) -> list[Any] | None:
        """The distinct cells at steps from one, never itself; or None if a step is huge."""
        x, y, z = self.offset(index)
        found = []
        wraps = self.wrap_x or self.wrap_y or self.wrap_z
        for step in steps:
            if cython.compiled:
                if not are_ints_below(step, self.axes, _FAR):
                    return None
                dx, dy, dz = part(step, 0), part(step, 1), part(step, 2)
            else:
                dx = step[0]
                dy = step[1]
                dz = step[2] if self.axes == 3 else 0
            other = self.at(x + dx, y + dy, z + dz)
            if other < 0 or other == index:
                continue
            if wraps or self.is_far:
                found.append(self.cell(other))
            else:
                # With no wrapping, the neighbor is simply the sum, which saves two divisions.
                new_x = self.x + x + dx
                new_y = self.y + y + dy
                new_z = -new_x - new_y if self.is_cube else self.z + z + dz
                found.append(new_cell(self.coord, self.size, new_x, new_y, new_z))
        return list(dict.fromkeys(found)) if wraps else found

    def moved(self, index: int, dx: int, dy: int, dz: int) -> int:
        """The flat index one step from another, or ``MISSING``."""
        x, y, z = self.offset(index)
        return self.at(x + dx, y + dy, z + dz)

    def shorter_way(self, start: int, end: int) -> Any:
        """The shortest offset from one flat index to another, as in ``Frame.shorter_way``."""
        start_x, start_y, start_z = self.offset(start)
        x, y, z = self.offset(end)
        x -= start_x
        y -= start_y
        z -= start_z

        # The columns and the rows in the whole laps that are to be taken off.
        across = down = 0
        if self.wrap_x:
            across = _laps(2 * x + y if self.row_stagger else 2 * x, self.width)
        if self.wrap_y:
            down = _laps(2 * y + x if self.column_stagger else 2 * y, self.height)
        x -= across
        y -= down
        if self.wrap_z:
            z -= _laps(2 * z, self.depth)

        # Staggered lines shift by half a cell each, and so a lap across them moves along them too.
        if self.row_stagger:
            x += down >> 1
        elif self.column_stagger:
            y += across >> 1
        return new_cell(self.coord, self.size, x, y, -x - y if self.is_cube else z)

    def _cells_in(self, indices: Buffer) -> list[Any]:
        return [self.cell(int(indices[place])) for place in range(len(indices))]

    def offset(self, index: int) -> tuple[int, int, int]:
        """The offset from the grid's origin of the cell at a flat index."""
        x = index % self.width
        y = index // self.width
        z = 0
        if self.depth > 1:
            z = y // self.height
            y = y % self.height
        if self.row_stagger:
            x -= (y + self.phase) >> 1
        elif self.column_stagger:
            y -= (x + self.phase) >> 1
        return x, y, z

    def at(self, j: int, i: int, k: int) -> int:
        """The flat index of the cell at an offset from the grid's origin, or ``MISSING``."""
        if self.row_stagger:
            j += (i + self.phase) >> 1
        elif self.column_stagger:
            i += (j + self.phase) >> 1
        # C's remainder keeps the sign, so it is taken twice.
        if not 0 <= j < self.width:
            if not self.wrap_x:
                return -1
            j = (j % self.width + self.width) % self.width
        if not 0 <= i < self.height:
            if not self.wrap_y:
                return -1
            i = (i % self.height + self.height) % self.height
        if not 0 <= k < self.depth:
            if not self.wrap_z:
                return -1
            k = (k % self.depth + self.depth) % self.depth
        index = (k * self.height + i) * self.width + j
        return -1 if self.has_mask and not self.mask[index] else index


def _laps(halves: int, size: int) -> int:
    """A distance in half cells, rounded to whole laps of ``size`` cells, and given in cells."""
    cells = (abs(halves) + size - 1) // (2 * size) * size
    return cells if halves > 0 else -cells
