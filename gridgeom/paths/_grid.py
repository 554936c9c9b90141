"""Least-cost paths over grids."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from gridgeom._core.lattice import C, CoordLike, Offsets
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._cells import chosen_cells
from gridgeom.paths._spread import SETTLED
from gridgeom.paths._terrain import Terrain

G = TypeVar("G", bound=BaseGrid[Any])


@dataclass(frozen=True)
class Path(Generic[C]):
    """What :func:`shortest_path` found.

    Attributes
    ----------
    cells : list
        From the start to the goal, both included.
    cost : int or float
        An int if the costs and the diagonal cost are whole.

    Examples
    --------
    >>> path = shortest_path(Grid([[1, 5]]), (0, 0), (1, 0))
    >>> path.cells, path.cost
    ([SquareCoord(x=0, y=0), SquareCoord(x=1, y=0)], 5)
    """

    __module__ = "gridgeom.paths"
    cells: list[C]
    cost: float


def shortest_path(
    costs: BaseGrid[C],
    start: CoordLike,
    goal: CoordLike,
    *,
    passable: BaseGrid[C] | None = None,
    directions: Offsets = None,
    diagonal_cost: float = 1,
    cut_corners: bool = False,
) -> Path[C] | None:
    r"""Return a cheapest path between two cells, or ``None`` if there is none.

    The cost is always the least, to within rounding if it is a float. Which of several equal
    paths is returned is not promised. No path starts or ends on a wall.

    Parameters
    ----------
    costs
        A boolean grid (``False`` is a wall, the rest cost 1), or a numeric one with the cost of
        entering each cell (``inf`` is a wall, zero is free).
    passable
        A boolean grid that adds walls. Other libraries read an integer 0 as a wall, so integer
        costs that hold a 0 need this to settle it.
    directions
        The moves: directions, or any offsets, such as a knight's. By default, the 4 or 6 that
        cross an edge. A longer move jumps, and costs the cell that it lands on.
    diagonal_cost
        A diagonal step on squares costs this times the cell entered.
    cut_corners
        Allow a diagonal step even if a cell beside it is a wall.

    Raises
    ------
    IndexError
        If an end is outside the grid.
    ValueError
        For a negative or NaN cost on an open cell.
    OverflowError
        If whole costs sum to ``2**53`` or more.

    Examples
    --------
    >>> maze = Grid.from_text("..#.\n.##.\n....")
    >>> path = shortest_path(maze.isin("."), (0, 0), (3, 0))
    >>> path.cost
    7
    >>> print(maze.to_text(mark=dict.fromkeys(path.cells, "o")))
    o.#o
    o##o
    oooo
    """
    terrain = Terrain(costs, passable, directions, diagonal_cost, cut_corners)
    first, last = costs._flat(start), costs._flat(goal)
    if not (terrain.allows(first) and terrain.allows(last)):
        return None
    found = terrain.search([first], goal=last)
    if found.state[last] != SETTLED:
        return None
    parent, backward = found.parent.data, [last]
    while backward[-1] != first:
        backward.append(parent[backward[-1]])
    cost = found.total.item(last)
    cells = costs._frame.flat_coords(np.array(backward[::-1]))
    return Path(cells, int(cost) if terrain.is_whole else cost)


def distance_field(
    costs: G,
    sources: Iterable[CoordLike],
    *,
    passable: G | None = None,
    directions: Offsets = None,
    diagonal_cost: float = 1,
    cut_corners: bool = False,
) -> G:
    """Return a float grid of the least cost from any source to each cell, ``inf`` if unreached.

    ``sources`` is a collection of cells, or a boolean grid; one on a wall reaches nothing. The
    other arguments are those of :func:`shortest_path`.

    Examples
    --------
    >>> floor = Grid.from_text("....#.").isin(".")
    >>> distance_field(floor, [(0, 0), (3, 0)]).array.tolist()
    [[0.0, 1.0, 1.0, 0.0, inf, inf]]
    """
    terrain = Terrain(costs, passable, directions, diagonal_cost, cut_corners)
    starts = costs._frame.lattice.coerce_all(chosen_cells(sources))
    found = terrain.search([costs._flat(cell) for cell in starts])
    found.total[found.state != SETTLED] = math.inf
    return costs._with(found.total.reshape(costs.array.shape))


def reachable(
    costs: BaseGrid[C],
    start: CoordLike,
    budget: float,
    *,
    passable: BaseGrid[C] | None = None,
    directions: Offsets = None,
    diagonal_cost: float = 1,
    cut_corners: bool = False,
) -> dict[C, float]:
    """Return each cell that costs at most ``budget`` to reach, with its cost, cheapest first.

    The other arguments are those of :func:`shortest_path`.

    Examples
    --------
    >>> reachable(Grid([[1, 2, 3]]), (0, 0), 4)
    {SquareCoord(x=0, y=0): 0, SquareCoord(x=1, y=0): 2}
    """
    if not budget >= 0:
        raise ValueError(f"the budget must be at least 0, not {budget}")
    terrain = Terrain(costs, passable, directions, diagonal_cost, cut_corners)
    found = terrain.search([costs._flat(start)], budget=budget if budget < 1e308 else math.inf)
    flat = np.flatnonzero(found.state == SETTLED)
    flat = flat[np.argsort(found.total[flat], kind="stable")]
    totals = found.total[flat].astype(np.int64 if terrain.is_whole else np.float64)
    return dict(zip(costs._frame.flat_coords(flat), totals.tolist(), strict=True))
