"""One question about one map. For many, a Navigator prepares the map once."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from gridgeom._lattice.kinds import C, Cells, CoordLike, Offsets
from gridgeom.grid._base import AnyGrid, G
from gridgeom.paths import _queries
from gridgeom.paths._results import FlowField, Path, Reachable
from gridgeom.paths._router import Router


def shortest_path(
    costs: AnyGrid[C],
    start: CoordLike,
    goal: CoordLike | Cells,
    *,
    passable: AnyGrid[C] | None = None,
    directions: Offsets = None,
    diagonal_cost: float = 1,
    cut_corners: bool = False,
    edge_costs: Mapping[Any, float] | None = None,
    stop_at: Cells | None = None,
    jump: bool = True,
    closest: bool = False,
) -> Path[C] | None:
    r"""Return a cheapest path between two cells, or ``None`` if there is none.

    The cost is always the least, to within rounding if it is a float. Which of several equal
    paths is returned is not promised. No path starts or ends on a wall.

    Parameters
    ----------
    costs
        A boolean grid (``False`` is a wall, the rest cost 1), or a numeric one with the cost of
        entering each cell (``inf`` is a wall, zero is free).
    goal
        A cell, or a collection of cells, of which the cheapest to reach wins.
    passable
        A boolean grid that adds walls. Other libraries read an integer 0 as a wall, so integer
        costs that hold a 0 need this to settle it.
    directions
        The moves: directions, or any offsets, such as a knight's. By default, the 4 or 6 that
        cross a side. A longer move jumps, and costs the cell that it lands on.
    diagonal_cost
        A diagonal step costs this times the cell entered. On voxels, one along all three axes costs
        ``3 ** log2(diagonal_cost)`` times, so √2 goes with √3.
    cut_corners
        Allow a diagonal step even if a cell beside it is a wall.
    edge_costs
        The costs of single moves, in place of the cell entered. A key ``(a, b)`` is one way, and
        an ``Edge`` is both. ``inf`` is a thin wall, which diagonal steps cannot cross either.
    stop_at
        Cells that a route may start or end on, but not pass through.
    jump
        When false, a move longer than one step needs every cell that its line touches open.
    closest
        If no goal can be reached, end on the reachable cell that is the fewest steps from one.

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
    router = Router(
        costs, passable, directions, diagonal_cost, cut_corners, edge_costs, stop_at, jump
    )
    return _queries.shortest_path(router, start, goal, closest)


def distance_field(
    costs: G,
    sources: Cells,
    *,
    passable: G | None = None,
    directions: Offsets = None,
    diagonal_cost: float = 1,
    cut_corners: bool = False,
    edge_costs: Mapping[Any, float] | None = None,
    stop_at: Cells | None = None,
    jump: bool = True,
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
    router = Router(
        costs, passable, directions, diagonal_cost, cut_corners, edge_costs, stop_at, jump
    )
    field: G = _queries.distance_field(router, sources)
    return field


def reachable(
    costs: AnyGrid[C],
    start: CoordLike,
    budget: float,
    *,
    passable: AnyGrid[C] | None = None,
    directions: Offsets = None,
    diagonal_cost: float = 1,
    cut_corners: bool = False,
    edge_costs: Mapping[Any, float] | None = None,
    stop_at: Cells | None = None,
    jump: bool = True,
) -> Reachable[C]:
    """Return each cell that costs at most ``budget`` to reach, with its cost, cheapest first.

    A float cost that passes the budget only by rounding is within it. The other arguments are those
    of :func:`shortest_path`.

    Examples
    --------
    >>> reachable(Grid([[1, 2, 3]]), (0, 0), 4)
    {SquareCoord(x=0, y=0): 0, SquareCoord(x=1, y=0): 2}
    """
    router = Router(
        costs, passable, directions, diagonal_cost, cut_corners, edge_costs, stop_at, jump
    )
    return _queries.reachable(router, start, budget)


def flow_field(
    costs: AnyGrid[C],
    goals: Cells,
    *,
    passable: AnyGrid[C] | None = None,
    directions: Offsets = None,
    diagonal_cost: float = 1,
    cut_corners: bool = False,
    edge_costs: Mapping[Any, float] | None = None,
    stop_at: Cells | None = None,
    jump: bool = True,
) -> FlowField[C]:
    """Return the cheapest way from every cell to the nearest goal, to move many units at once.

    Its costs are those of travel *to* the goals, which differ from :func:`distance_field`'s
    wherever cells' costs do. The other arguments are those of :func:`shortest_path`.

    Examples
    --------
    >>> flow = flow_field(Grid.from_text("...#.").isin("."), [(0, 0)])
    >>> flow.next([(2, 0), (4, 0)]).tolist()
    [[1, 0], [4, 0]]
    """
    router = Router(
        costs, passable, directions, diagonal_cost, cut_corners, edge_costs, stop_at, jump
    )
    return _queries.flow_field(router, goals)
