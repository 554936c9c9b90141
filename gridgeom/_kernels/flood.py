"""Breadth-first search, for moves that have no costs."""

from __future__ import annotations

from gridgeom._kernels.graph import Adjacency
from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


def breadth_first(
    table: Adjacency, unvisited: Buffer, cells: Buffer, count: int, ends: Buffer
) -> int:
    """List the cells that can be reached, layer by layer, and return the number of layers.

    ``cells`` starts with the ``count`` sources, and has room for one more than every cell.
    ``unvisited`` is 1 for each other cell that may be entered. ``ends`` gets where each layer ends.
    """
    if not len(unvisited) == len(ends) == len(cells) - 1 == table.size:
        raise ValueError("the buffers do not fit the adjacency table")
    row_classes, column_classes, width = table.row_classes, table.column_classes, table.width
    first_moves, shifts = table.first_moves, table.shifts
    done = layers = work = 0
    with cython.nogil:
        while done < count:
            end = count
            ends[layers] = end
            layers += 1
            while done < end:
                cell = cells[done]
                done += 1
                kind = row_classes[cell // width] + column_classes[cell % width]
                for move in range(first_moves[kind], first_moves[kind + 1]):
                    # Every neighbor is written down, and the next one overwrites it unless new.
                    new = cell + shifts[move]
                    cells[count] = new
                    count += unvisited[new]
                    unvisited[new] = 0
                if cython.compiled:
                    work = pace(work + 8)
    return layers
