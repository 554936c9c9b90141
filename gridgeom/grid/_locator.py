"""One cell at a time: between coordinates and flat indices.

This is the fast path of Frame's arithmetic, in the form that Cython compiles, because puzzle
solvers and games call it millions of times.
"""

from __future__ import annotations

from typing import Any

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from operator import getitem

    def new_cell(coord: Any, size: int, x: int, y: int, z: int) -> Any:
        return tuple.__new__(coord, (x, y) if size == 2 else (x, y, z))


# In place of an index: the grid lacks the cell, or it is for Frame to check and to place.
MISSING = -1
UNCHECKED = -2
# Sums of a few numbers below this fit in 64 bits.
_FAR = 0x1000000000000


class Locator:
    """Every grid is taken to have three axes: its array is indexed ``[k, i, j]``."""

    def __init__(self, frame: Any, mask: Buffer | None) -> None:
        origin, axes = frame.origin, len(frame.shape)
        self.coord, self.size = type(origin), len(origin)
        self.is_cube = len(origin) > axes
        self.is_far = max(origin) > _FAR or min(origin) < -_FAR
        self.origin = origin
        self.x, self.y, self.z = (0, 0, 0) if self.is_far else (*origin, 0)[:3]
        self.depth, self.height, self.width = (1,) * (3 - axes) + frame.shape
        self.wrap_z, self.wrap_y, self.wrap_x = (False,) * (3 - axes) + frame.wraps
        self.row_stagger, self.column_stagger = frame.stagger == 0, frame.stagger == 1
        self.phase, self.has_mask = frame.phase, mask is not None
        if mask is not None:
            if len(mask) != frame.size:
                raise ValueError("the mask does not fit the frame")
            self.mask = mask

    def index(self, cell: Any) -> int:
        if type(cell) is not self.coord and (type(cell) is not tuple or len(cell) != self.size):
            return -2
        first, second = getitem(cell, 0), getitem(cell, 1)
        third = getitem(cell, 2) if self.size == 3 else 0
        if type(first) is not int or type(second) is not int or type(third) is not int:
            return -2
        try:
            x, y, z = first, second, third
        except OverflowError:
            return -2
        if self.is_far or not (-_FAR < x < _FAR and -_FAR < y < _FAR and -_FAR < z < _FAR):
            return -2
        if self.is_cube:
            return -2 if x + y + z else self._at(x - self.x, y - self.y, 0)
        return self._at(x - self.x, y - self.y, z - self.z)

    def cell(self, index: int) -> Any:
        y, x, z = index // self.width, index % self.width, 0
        if self.depth > 1:
            z, y = y // self.height, y % self.height
        if self.row_stagger:
            x -= (y + self.phase) >> 1
        elif self.column_stagger:
            y -= (x + self.phase) >> 1
        if self.is_cube:
            z = -x - y
        made = new_cell(self.coord, self.size, self.x + x, self.y + y, self.z + z)
        return made + self.origin if self.is_far else made

    def cells(self, indices: Buffer) -> list[Any]:
        return [self.cell(indices[place]) for place in range(len(indices))]

    def neighbors(self, index: int, steps: tuple[Any, ...]) -> list[Any]:
        """The distinct cells at steps from one, never itself. Huge steps are an OverflowError."""
        found = []
        for step in steps:
            dx, dy, dz = step[0], step[1], step[2] if len(step) == 3 else 0
            if not (-_FAR < dx < _FAR and -_FAR < dy < _FAR and -_FAR < dz < _FAR):
                raise OverflowError("a step is too long")
            other = self._moved(index, dx, dy, dz)
            if other >= 0 and other != index:
                found.append(self.cell(other))
        return list(dict.fromkeys(found)) if self.wrap_x or self.wrap_y or self.wrap_z else found

    def trace(self, start: int, step: tuple[Any, ...], indices: Buffer) -> int:
        """Fill ``indices`` with a ray, until it ends or comes back, and return its length."""
        dx, dy, dz = step[0], step[1], step[2] if len(step) == 3 else 0
        index = start
        for length in range(len(indices)):
            indices[length] = index
            index = self._moved(index, dx, dy, dz)
            if index < 0 or index == start:
                return length + 1
        return len(indices)

    def _moved(self, index: int, dx: int, dy: int, dz: int) -> int:
        y, x, z = index // self.width, index % self.width, 0
        if self.depth > 1:
            z, y = y // self.height, y % self.height
        if self.row_stagger:
            x -= (y + self.phase) >> 1
        elif self.column_stagger:
            y -= (x + self.phase) >> 1
        return self._at(x + dx, y + dy, z + dz)

    def _at(self, j: int, i: int, k: int) -> int:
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
