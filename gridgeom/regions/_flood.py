"""Breadth-first search, for moves that have no costs."""

from gridgeom._kernels.adjacency_table import Adjacency
from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


def breadth_first(table: Adjacency, unvisited: Buffer, cells: Buffer, count: int) -> int:
    """List the cells that can be reached, and return how many they are; or -1 if they do not fit.

    ``cells`` starts with the ``count`` sources. ``unvisited`` is 1 for each other cell that may be
    entered.
    """
    if len(unvisited) != table.size or count > len(cells):
        raise ValueError("the buffers do not fit the adjacency table")
    row_classes = table.row_classes
    column_classes = table.column_classes
    width = table.width
    first_moves = table.first_moves
    shifts = table.shifts
    done = work = 0
    with cython.nogil:
        while done < count:
            cell = cells[done]
            done += 1
            kind = row_classes[cell // width] + column_classes[cell % width]
            for move in range(first_moves[kind], first_moves[kind + 1]):
                if count == len(cells):
                    return -1
                # Every neighbor is written down, and the next one overwrites it unless it is new.
                new = cell + shifts[move]
                cells[count] = new
                count += unvisited[new]
                unvisited[new] = 0
            if cython.compiled:
                work = pace(work + 8)
    return count
