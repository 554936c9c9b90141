"""Loops that step from cell to cell of a grid. Cells are flat indices, and steps are short."""

from collections.abc import Iterable
from typing import Any

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.grid._locator import Locator
from gridgeom.grid._stored import Stored

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace, part
    from gridgeom._kernels.uncompiled_arrays import import_numpy, item_at

import_numpy()

# The role of each cell in a slide.
_FIXED = 0
_MOVING = 2
_LONGEST_SHORT_RAY = 4096


def trace(locator: Locator, start: int, step: tuple[int, ...], indices: Buffer) -> int:
    """Fill ``indices`` with a ray, until it ends or comes back, and return its length."""
    dx, dy, dz = part(step, 0), part(step, 1), part(step, 2)
    index = start
    for length in range(len(indices)):
        indices[length] = index
        index = locator.moved(index, dx, dy, dz)
        if index < 0 or index == start:
            return length + 1
    return len(indices)


def short_ray(grid: Stored, start: int, step: tuple[int, ...], until: Any) -> list[int] | None:
    """The fast path for a ray, which reads one cell at a time and makes no array.

    It returns None for a long ray, and for values that only ``isin`` can compare.
    """
    stops = None if until is None else _plain_values(grid._held, until)
    if stops is None and until is not None:
        return None

    dx, dy, dz = part(step, 0), part(step, 1), part(step, 2)
    found = []
    index = start
    locator = grid._locator
    x, y, z = locator.offset(start)
    for _ in range(_LONGEST_SHORT_RAY):
        found.append(index)
        x, y, z = x + dx, y + dy, z + dz
        index = locator.at(x, y, z)
        if index < 0 or index == start:
            return found
        if stops is not None and item_at(grid._held, index) in stops:
            return found
    return None


def _plain_values(array: Any, values: Any) -> Any:
    """The values as a container in which to look up each cell's value with ``in``.

    It is None unless Python's ``==`` is sure to find the same cells as ``isin``. That is so for
    printable ASCII in a grid of single characters, and for integers in a grid of integers.
    """
    dtype = array.dtype
    kind = dtype.kind
    if type(values) is range and kind in ("b", "i", "u"):
        return values
    listed = values if type(values) in (str, tuple, list, set, frozenset) else (values,)
    if kind == "U" and dtype.itemsize == 4:
        for value in listed:
            if type(value) is not str or len(value) != 1 or not 31 < ord(value) < 127:
                return None
    elif kind in ("b", "i", "u") and type(values) is not str:
        for value in listed:
            if type(value) is not int and type(value) is not bool:
                return None
    else:
        return None
    return set(listed)


def count_neighbors(
    locator: Locator, steps: Iterable[tuple[int, ...]], live: Buffer, counts: Buffer
) -> None:
    """Add 1 to each cell's count for each step that leads from it to a live cell."""
    if len(live) != len(counts):
        raise ValueError("the counts do not fit the cells")
    for step in steps:
        dx, dy, dz = part(step, 0), part(step, 1), part(step, 2)
        for index in range(len(live)):
            if live[index]:
                other = locator.moved(index, -dx, -dy, -dz)
                if other >= 0:
                    counts[other] += 1


def label_cells(
    locator: Locator, steps: Buffer, values: Buffer, labels: Buffer, waiting: Buffer
) -> None:
    """Number the areas of equal values that the steps connect, by a flood fill of each.

    Only the cells whose label is -2 are numbered. A step is three numbers, and is taken both
    ways. ``waiting`` is room for the stack of cells whose neighbors are still to be visited.
    """
    if not len(values) == len(labels) == len(waiting):
        raise ValueError("the labels do not fit the values")
    label = 0
    for first in range(len(labels)):
        if labels[first] != -2:
            continue
        labels[first] = label
        waiting[0] = first
        count = 1
        while count:
            count -= 1
            x, y, z = locator.offset(waiting[count])
            # Each step gives two moves: an even one forward, and an odd one back.
            for move in range(2 * (len(steps) // 3)):
                at = 3 * (move >> 1)
                sign = -1 if move & 1 else 1
                neighbor = locator.at(
                    x + sign * steps[at], y + sign * steps[at + 1], z + sign * steps[at + 2]
                )
                if neighbor >= 0 and labels[neighbor] == -2 and values[neighbor] == values[first]:
                    labels[neighbor] = label
                    waiting[count] = neighbor
                    count += 1
        label += 1


def slide(locator: Locator, step: tuple[int, ...], roles: Buffer, sources: Buffer) -> int:
    """Rearrange ``sources`` as a slide does the cells, and return how many moving ones settled.

    ``roles`` is 0 for a fixed or missing cell, 1 for an empty one and 2 for a moving one. Each
    stretch of cells that are not fixed is a stable partition: going back from its front, each
    moving cell is swapped into the first place not yet taken. A loop has no front, and is skipped.
    """
    if len(roles) != len(sources):
        raise ValueError("the roles do not fit the cells")
    dx, dy, dz = part(step, 0), part(step, 1), part(step, 2)
    settled = work = 0
    for front in range(len(roles)):
        work = pace(work + 8)
        if roles[front] == _FIXED:
            continue
        ahead = locator.moved(front, dx, dy, dz)
        if ahead >= 0 and roles[ahead] != _FIXED:
            continue
        free = cell = front
        while cell >= 0 and roles[cell] != _FIXED:
            if roles[cell] == _MOVING:
                sources[free], sources[cell] = sources[cell], sources[free]
                free = locator.moved(free, -dx, -dy, -dz)
                settled += 1
            cell = locator.moved(cell, -dx, -dy, -dz)
    return settled
