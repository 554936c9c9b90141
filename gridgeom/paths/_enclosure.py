"""Finding out that some goals are shut in, without exploring the rest of the map."""

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.paths._graph import BLOCKED, NO_STOP, STOP, Graph
from gridgeom.paths._search import Search

# Every search for the closest cell may have to visit this many before it can begin.
_MOST_CELLS = 500


def enclosure(
    search: Search, backward: Graph, start: int, goals: Buffer, passes_stops: bool
) -> list[int] | None:
    """The cells from which a goal can be reached, if they are few and the start is not one.

    This is a breadth-first search of the reversed graph, in a search that has begun but not run.
    """
    closed = search.stamp + 1
    barred = 0 if passes_stops else STOP
    cells: list[int] = []
    if len(goals) > _MOST_CELLS:
        return None
    for place in range(len(goals)):
        cell = goals[place]
        if cell == start:
            return None
        if not search.flags[cell] & (BLOCKED | NO_STOP):
            search.marks[cell] = closed
            cells.append(cell)
    search.neighbors.use(backward)
    for cell in cells:
        if len(cells) > _MOST_CELLS:
            return None
        for place in range(search.neighbors.list_for(cell)):
            before = search.neighbors.states[place]
            if before == start:
                return None
            # A blocked cell was closed when the search began.
            if search.marks[before] != closed and not search.flags[before] & barred:
                search.marks[before] = closed
                cells.append(before)
    return cells
