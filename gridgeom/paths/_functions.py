"""One question about one map. For many, a Navigator prepares the map once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack, overload

from gridgeom._lattice.aliases import C, Cells, CoordLike, Step
from gridgeom.grid._base import AnyGrid, G
from gridgeom.paths import _fields, _ranges, _routes
from gridgeom.paths._cost_map import CostMap
from gridgeom.paths._options import Initial, Options, checked, shows_options
from gridgeom.paths._question import Question
from gridgeom.paths._results import FlowField, Path, Reachable

if TYPE_CHECKING:
    from gridgeom.grid._typing import HasUntypedClass, Untyped


@shows_options
def shortest_path(
    costs: AnyGrid[C],
    start: CoordLike,
    goal: CoordLike | Cells,
    *,
    closest: bool = False,
    heading: Step | None = None,
    blocked: Cells | None = None,
    no_stop_at: Cells | None = None,
    budget: float | None = None,
    **options: Unpack[Options],
) -> Path[C] | None:
    r"""Find a cheapest path between two cells, or return ``None`` if there is none.

    This is the usual call for pathfinding. It picks A*, Dijkstra's algorithm or jump point search,
    whichever suits the map.

    The cost is always the least, to within rounding if it is a float. No path starts or ends on
    a wall. Of several equally cheap paths, it returns one with the fewest free moves, and of those
    one that looks straight. Among obstacles it stays near the straight line, and on open ground of
    one cost within a step of ``start.line_to(goal)``. With ``turn_cost``, the turns alone decide
    its shape.

    Parameters
    ----------
    costs
        A boolean grid (``False`` is a wall, the rest cost 1), or a numeric one with the cost of
        entering each cell (``inf`` is a wall, zero is free). With ``move_cost``, a grid of any
        values, such as heights or letters.
    goal
        A cell, or a collection of cells, of which the cheapest to reach wins.
    passable
        A boolean grid that is false at further walls. It is required if integer costs hold a 0,
        which some libraries read as a wall and others as a free cell. Pass ``costs > 0`` for
        walls, or ``costs >= 0`` for free cells.
    directions
        The moves: directions, or any offsets, such as a knight's. By default, the 4 or 6 that
        cross a side. A longer move jumps, and costs the cell that it lands on.
    diagonal_cost
        A diagonal step costs this times the cell entered. On voxels, one along all three axes costs
        ``3 ** log2(diagonal_cost)`` times, so √2 goes with √3.
    cut_corners
        Allow a diagonal step even if a cell beside it is a wall.
    edge_costs
        The costs of single moves between open cells, in place of the cell entered. A key ``(a, b)``
        is one way, and an ``Edge`` is both. ``inf`` is a thin wall, which diagonal steps cannot
        cross either. A move onto a wall stays closed, whatever its cost here.
    stop_at
        Cells that a route may start or end on, but not pass through.
    jump
        When false, a move longer than one step needs every cell that its line touches open.
    move_cost
        A function ``(here, there, step)`` that gives each move's whole cost. It is called once for
        each direction, with 1-D arrays of the values left and entered, and the offset as a
        coordinate. Small integers are widened to int64. It returns an array, or one number for all:
        ``inf`` or ``False`` forbids a move, and ``True`` costs 1. Among numbers, use ``inf``:
        ``np.where(steep, False, 2)`` turns ``False`` into 0, which is a free move. ``passable``
        makes the walls. A move that is in ``edge_costs`` has that cost, and not the function's.
    turn_cost
        Paid between two moves that differ in direction: a number, or a mapping from the angle, over
        0 and up to 180 degrees, to its cost. An angle that is left out is forbidden. A cell's cost
        is its least over all headings. It is for squares and hexes, and not for flow fields.
    links
        Stairs, portals or ferries: a mapping from a pair of cells ``(a, b)``, however far apart, to
        the whole cost of going from a to b. A link is one way, is closed while either end is a
        wall, and keeps the heading.
    closest
        If no goal can be reached, end on the reachable cell that is nearest to one, by the grid's
        ``distance`` and then by the fewest diagonals, whatever the ``directions``. On voxels, a
        diagonal along three axes counts for more than one along two.
    heading
        With ``turn_cost``, the direction faced at the start. By default the first move is no turn.
    blocked
        Cells that this one route may not enter, such as other units'. The start is exempt. They are
        not walls, so a diagonal step may pass between two of them. To go up to a unit that is the
        goal, pass ``closest=True``. Here, and in ``stop_at`` and ``no_stop_at``, a cell that is
        off the map is ignored.
    no_stop_at
        Cells that a route may cross but not end on, such as friends'. The start is exempt. It rules
        them out as goals, and as the cell that ``closest`` ends on.
    budget
        A cell that costs more than this is unreached, and the search goes no further. It keeps a
        search for a goal that is cut off from covering the whole map.

    Raises
    ------
    IndexError
        If the start, the goal, or a cell of ``links`` or ``edge_costs`` is outside the grid.
    ValueError
        For a negative or NaN cost on an open cell, or from ``move_cost``.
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
    >>> shortest_path(maze.isin("."), (0, 0), (3, 0), turn_cost=10, heading="e").cost
    37
    >>> hill = Grid([[0, 5, 3], [1, 2, 2]])
    >>> shortest_path(hill, (0, 0), (2, 0), move_cost=lambda here, there, _: there <= here + 1).cost
    4
    """
    cost_map = CostMap(costs, checked(options, shortest_path))
    question = Question.of(
        cost_map, heading=heading, blocked=blocked, no_stop_at=no_stop_at, budget=budget
    )
    return _routes.shortest_path(question, start, goal, closest=closest)


if TYPE_CHECKING:

    @overload
    def distance_field(
        costs: Untyped,
        sources: Cells,
        *,
        heading: Step | None = None,
        initial: Initial | None = None,
        blocked: Cells | None = None,
        budget: float | None = None,
        **options: Unpack[Options],
    ) -> Untyped: ...
    @overload
    def distance_field(
        costs: HasUntypedClass[G],
        sources: Cells,
        *,
        heading: Step | None = None,
        initial: Initial | None = None,
        blocked: Cells | None = None,
        budget: float | None = None,
        **options: Unpack[Options],
    ) -> G: ...


@shows_options  # type: ignore[misc]
def distance_field(
    costs: G,
    sources: Cells,
    *,
    heading: Step | None = None,
    initial: Initial | None = None,
    blocked: Cells | None = None,
    budget: float | None = None,
    **options: Unpack[Options],
) -> G:
    """Return a Dijkstra map: a float grid of each cell's least cost from any source.

    A cell that is not reached gets ``inf``. The other arguments are those of
    :func:`shortest_path`.

    Parameters
    ----------
    sources
        Cells, or a boolean grid. One on a wall reaches nothing.
    initial
        Each source's starting cost, which may be negative, as a mapping or a grid. A source whose
        cost is infinite is left out, and one that is reached more cheaply takes that cost.

    Examples
    --------
    >>> floor = Grid.from_text("....#.").isin(".")
    >>> distance_field(floor, [(0, 0), (3, 0)]).array.tolist()
    [[0.0, 1.0, 1.0, 0.0, inf, inf]]
    """
    cost_map = CostMap(costs, checked(options, distance_field))
    question = Question.of(cost_map, heading=heading, blocked=blocked, budget=budget)
    field: G = _fields.distance_field(question, sources, initial)
    return field


@shows_options
def reachable(
    costs: AnyGrid[C],
    start: CoordLike,
    budget: float,
    *,
    heading: Step | None = None,
    blocked: Cells | None = None,
    no_stop_at: Cells | None = None,
    **options: Unpack[Options],
) -> Reachable[C]:
    """Return a movement range: each cell within ``budget``, with its cost, cheapest first.

    A float cost that passes the budget only by rounding is within it. If costs have fractions, a
    budget that rounding has left just below 0 counts as 0. The other arguments are those of
    :func:`shortest_path`.

    Parameters
    ----------
    no_stop_at
        Cells that a route may cross but not end on, such as friends'. The range leaves them out,
        but for the start.

    Examples
    --------
    >>> reachable(Grid([[1, 2, 3]]), (0, 0), 4)
    {SquareCoord(x=0, y=0): 0, SquareCoord(x=1, y=0): 2}
    """
    cost_map = CostMap(costs, checked(options, reachable))
    question = Question.of(
        cost_map,
        heading=heading,
        blocked=blocked,
        no_stop_at=no_stop_at,
        budget=budget,
    )
    return _ranges.reachable(question, start)


@shows_options
def flow_field(
    costs: AnyGrid[C],
    goals: Cells,
    *,
    initial: Initial | None = None,
    blocked: Cells | None = None,
    budget: float | None = None,
    **options: Unpack[Options],
) -> FlowField[C]:
    """Return the cheapest way from every cell to the nearest goal, to move many units at once.

    Its costs are those of travel *to* the goals, which differ from :func:`distance_field`'s
    wherever cells' costs do. Each cell has one way on, so its paths have the fewest free
    moves but need not look straight. The other arguments are those of :func:`shortest_path`.

    Parameters
    ----------
    initial
        Each goal's own cost, as in :func:`distance_field`. If going on to another goal is cheaper
        than that, the flow goes on, unless the goal is in ``stop_at``.
    blocked
        Nothing flows into these cells, even if they are goals. Each has its own way out, for the
        unit that stands there.

    Examples
    --------
    >>> flow = flow_field(Grid.from_text("...#.").isin("."), [(0, 0)])
    >>> flow.next([(2, 0), (4, 0)]).tolist()
    [[1, 0], [4, 0]]
    >>> floor = Grid.full(5, 1, True)
    >>> chase = distance_field(floor, (1, 0))
    >>> flow_field(floor, floor, initial=-1.2 * chase).next((2, 0))
    SquareCoord(x=3, y=0)
    """
    cost_map = CostMap(costs, checked(options, flow_field))
    question = Question.of(cost_map, blocked=blocked, budget=budget, is_reversed=True)
    return _fields.flow_field(question, goals, initial)
