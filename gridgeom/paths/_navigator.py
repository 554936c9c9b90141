"""A map prepared once for many questions."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Generic, Unpack, overload

import numpy as np

from gridgeom._arrays.convert import Floats, as_array
from gridgeom._lattice.aliases import C, Cells, CoordLike, Step
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._hex import HexGrid
from gridgeom.grid._selection import is_one_key, locate, values_for
from gridgeom.grid._square import Grid
from gridgeom.grid._voxel import VoxelGrid
from gridgeom.hex._coord import CubeCoord
from gridgeom.paths import _fields, _movement_points, _ranges, _routes
from gridgeom.paths._cost_matrix import cost_matrix
from gridgeom.paths._edge_costs import is_pair
from gridgeom.paths._editable_map import EditableMap
from gridgeom.paths._movement_points import Unit
from gridgeom.paths._options import Initial, Options, checked, shows_options
from gridgeom.paths._question import Question
from gridgeom.paths._results import FlowField, Path, Reachable
from gridgeom.paths._state_search import as_python_number
from gridgeom.square._coord import SquareCoord
from gridgeom.voxel._coord import VoxelCoord


class Navigator(Generic[C]):
    """A map that is checked and copied once, so that each question costs only what it explores.

    It takes the options of :func:`shortest_path`, and gives the same answers as the functions.
    ``navigator[cell] = cost`` changes its map, where ``inf`` or ``False`` is a wall; later changes
    to ``costs`` do not. With ``move_cost``, it changes the cell's value instead.
    ``navigator[cells] = costs`` changes many cells at once, as on a grid. An edit that is
    interrupted is made whole or not at all.

    The integer 0 could be a wall or a free cell. It is a ``ValueError`` on a map of booleans, or of
    integers with no ``passable``: write ``False`` or ``0.0``.

    Other units need no edit: pass their cells to each question as ``blocked`` or ``no_stop_at``.
    A method's ``stop_at`` replaces the navigator's own for that call, which suits cells that change
    often, such as zones of control. Several threads may ask at once, if none changes the map.

    Examples
    --------
    >>> navigator = Navigator(Grid.full(3, 2, True))
    >>> navigator.shortest_path((0, 0), (2, 0)).cost
    2
    >>> navigator[1, 0] = np.inf
    >>> navigator.shortest_path((0, 0), (2, 0)).cost, len(navigator.reachable((0, 0), 2))
    (4, 3)
    >>> navigator.distance_field([(0, 0)])[2, 0], navigator.flow_field([(0, 0)]).next((2, 0))
    (4.0, SquareCoord(x=2, y=1))
    """

    __module__ = "gridgeom.paths"
    # Without this, Python would iterate by asking for navigator[0].
    __iter__ = None

    @shows_options
    def __init__(self, costs: AnyGrid[C], **options: Unpack[Options]) -> None:
        # These are copied, since the caller may change them later.
        edge_costs = options.get("edge_costs")
        if isinstance(edge_costs, Mapping):
            options["edge_costs"] = dict(edge_costs)
        links = options.get("links")
        if isinstance(links, Mapping):
            options["links"] = dict(links)
        self._prepared = EditableMap(costs, checked(options, Navigator))
        kind = costs.array.dtype.kind
        has_passable = options.get("passable") is not None
        self._zero_is_free = kind == "f" or (kind != "b" and has_passable)

    @property
    def _map(self) -> EditableMap:
        if self._prepared.unfinished_edit is not None:
            self._prepared.finish_edit()
        return self._prepared

    def shortest_path(
        self,
        start: CoordLike,
        goal: CoordLike | Cells,
        *,
        closest: bool = False,
        heading: Step | None = None,
        stop_at: Cells | None = None,
        blocked: Cells | None = None,
        no_stop_at: Cells | None = None,
        budget: float | None = None,
    ) -> Path[C] | None:
        """Return a cheapest path, as :func:`shortest_path` does."""
        question = Question.of(
            self._map,
            heading=heading,
            stop_at=stop_at,
            blocked=blocked,
            no_stop_at=no_stop_at,
            budget=budget,
        )
        return _routes.shortest_path(question, start, goal, closest=closest)

    def multi_turn_path(
        self,
        start: CoordLike,
        goal: CoordLike | Cells,
        points: float,
        *,
        points_left: float | None = None,
        overspend: bool = False,
        closest: bool = False,
        heading: Step | None = None,
        stop_at: Cells | None = None,
        blocked: Cells | None = None,
        no_stop_at: Cells | None = None,
    ) -> list[Path[C]] | None:
        """Return a route for a unit with movement points, as a path for each turn, or ``None``.

        The route takes the fewest turns, and then leaves the most points. Each path starts where
        the last one ended, and its cost is the points spent in that turn.

        A move that costs more than is left waits for the next turn. But a unit that has all its
        points can always make one move, which then takes them all.

        Of equal routes, it takes one that comes to each of its cells as early as it can, and then
        has the fewest free moves.

        Over open ground the route looks straight. If diagonals cost more than sides, their order
        decides how many points are lost, so only each turn's own path does.

        Parameters
        ----------
        points
            The unit's movement points in each turn.
        points_left
            What it has left in the first turn, whose path may be the start alone. A residue from
            subtracting floats, as in ``1 - 1/3 - 1/3 - 1/3``, counts for nothing.
        overspend
            Let a unit that has any points left make a move that costs more, which takes them all.
        closest
            If no goal can be reached in any number of turns, end on the cell that is nearest to
            one, of those where the unit can stop.
        stop_at
            Entering one of these cells ends the turn, as a zone of control does. The route goes on
            in the next turn.
        no_stop_at
            Cells that the unit may cross, but on which no turn may end, such as its friends'. It
            ends a turn early if that gets it past them. Its own cell is exempt.

        Examples
        --------
        >>> hills = Navigator(Grid([[1, 1, 1, 2, 2]]))
        >>> [(turn.cells[-1].x, turn.cost) for turn in hills.multi_turn_path((0, 0), (4, 0), 3)]
        [(2, 2), (3, 2), (4, 2)]
        >>> len(hills.multi_turn_path((0, 0), (4, 0), 3, overspend=True))
        2
        """
        question = Question.of(
            self._map, heading=heading, stop_at=stop_at, blocked=blocked, no_stop_at=no_stop_at
        )
        unit = Unit(question, points, points_left, overspend=overspend)
        return _movement_points.multi_turn_path(question, unit, start, goal, closest=closest)

    def one_turn_range(
        self,
        start: CoordLike,
        points: float,
        *,
        points_left: float | None = None,
        overspend: bool = False,
        heading: Step | None = None,
        stop_at: Cells | None = None,
        blocked: Cells | None = None,
        no_stop_at: Cells | None = None,
    ) -> Reachable[C]:
        """Return where a unit can go this turn, with the points that each cell takes.

        These are the cells that :meth:`multi_turn_path` reaches in one turn, given the same
        arguments. Unlike :meth:`reachable`, it counts a move that costs more than is left, where
        the unit may make one.

        Examples
        --------
        >>> row = Navigator(Grid([[1, 1, 1, 5, 1]]))
        >>> in_range = row.one_turn_range((0, 0), 3, overspend=True, no_stop_at=[(1, 0)])
        >>> {cell.x: spent for cell, spent in in_range.items()}
        {0: 0, 2: 2, 3: 3}
        """
        question = Question.of(
            self._map, heading=heading, stop_at=stop_at, blocked=blocked, no_stop_at=no_stop_at
        )
        unit = Unit(question, points, points_left, overspend=overspend)
        return _movement_points.one_turn_range(question, unit, start)

    @overload
    def distance_field(
        self: Navigator[SquareCoord],
        sources: Cells,
        *,
        heading: Step | None = ...,
        initial: Initial | None = ...,
        stop_at: Cells | None = ...,
        blocked: Cells | None = ...,
        budget: float | None = ...,
    ) -> Grid: ...
    @overload
    def distance_field(
        self: Navigator[CubeCoord],
        sources: Cells,
        *,
        heading: Step | None = ...,
        initial: Initial | None = ...,
        stop_at: Cells | None = ...,
        blocked: Cells | None = ...,
        budget: float | None = ...,
    ) -> HexGrid: ...
    @overload
    def distance_field(
        self: Navigator[VoxelCoord],
        sources: Cells,
        *,
        heading: Step | None = ...,
        initial: Initial | None = ...,
        stop_at: Cells | None = ...,
        blocked: Cells | None = ...,
        budget: float | None = ...,
    ) -> VoxelGrid: ...
    @overload
    def distance_field(
        self,
        sources: Cells,
        *,
        heading: Step | None = ...,
        initial: Initial | None = ...,
        stop_at: Cells | None = ...,
        blocked: Cells | None = ...,
        budget: float | None = ...,
    ) -> AnyGrid[C]: ...
    def distance_field(
        self,
        sources: Cells,
        *,
        heading: Step | None = None,
        initial: Initial | None = None,
        stop_at: Cells | None = None,
        blocked: Cells | None = None,
        budget: float | None = None,
    ) -> Any:
        """Return each cell's cost from the nearest source, as :func:`distance_field` does."""
        question = Question.of(
            self._map, heading=heading, stop_at=stop_at, blocked=blocked, budget=budget
        )
        return _fields.distance_field(question, sources, initial)

    def reachable(
        self,
        start: CoordLike,
        budget: float,
        *,
        heading: Step | None = None,
        stop_at: Cells | None = None,
        blocked: Cells | None = None,
        no_stop_at: Cells | None = None,
    ) -> Reachable[C]:
        """Return the cells within a budget, as :func:`reachable` does."""
        question = Question.of(
            self._map,
            heading=heading,
            stop_at=stop_at,
            blocked=blocked,
            no_stop_at=no_stop_at,
            budget=budget,
        )
        return _ranges.reachable(question, start)

    def flow_field(
        self,
        goals: Cells,
        *,
        initial: Initial | None = None,
        stop_at: Cells | None = None,
        blocked: Cells | None = None,
        budget: float | None = None,
    ) -> FlowField[C]:
        """Return the way from each cell to the nearest goal, as :func:`flow_field` does."""
        question = Question.of(
            self._map, stop_at=stop_at, blocked=blocked, budget=budget, is_reversed=True
        )
        return _fields.flow_field(question, goals, initial)

    def cost_matrix(
        self, cells: Cells, *, stop_at: Cells | None = None, blocked: Cells | None = None
    ) -> Floats:
        """Return the least cost from each cell, by row, to each cell, by column; ``inf`` if none.

        With ``stop_at=cells``, it is the graph of a maze's junctions.

        Examples
        --------
        >>> cells = [(0, 0), (1, 0), (3, 0)]
        >>> Navigator(Grid.full(4, 1, True)).cost_matrix(cells, stop_at=cells).tolist()
        [[0.0, 1.0, inf], [1.0, 0.0, 2.0], [inf, 2.0, 0.0]]
        """
        # The same iterator may have been passed twice, and can be read only once.
        if isinstance(cells, Iterator):
            iterator = cells
            cells = list(iterator)
            stop_at = cells if stop_at is iterator else stop_at
            blocked = cells if blocked is iterator else blocked
        question = Question.of(self._map, stop_at=stop_at, blocked=blocked)
        return cost_matrix(question, cells)

    def connected(self, a: CoordLike, b: CoordLike, *, blocked: Cells | None = None) -> bool:
        """Return whether :meth:`shortest_path` would find a path from one cell to another.

        The first call labels the map's connected areas, and edits keep those labels right, so later
        calls need no search. Each call does search if some move is one-way, if ``turn_cost``
        forbids an angle, if the navigator has ``stop_at``, or if cells are ``blocked``.

        Examples
        --------
        >>> colony = Navigator(Grid.from_text("..#.").isin("."))
        >>> colony.connected((0, 0), (3, 0))
        False
        >>> colony[2, 0] = True
        >>> colony.connected((0, 0), (3, 0))
        True
        """
        cost_map = self._map
        known = cost_map.are_connected(cost_map.grid._flat(a), cost_map.grid._flat(b))
        if known is not None and blocked is None:
            return known
        # The blockers are checked even if no path could join the two cells.
        question = Question.of(cost_map, blocked=blocked)
        if known is False:
            return False
        return _routes.shortest_path(question, a, b, closest=False) is not None

    def __getitem__(self, cell: Cells) -> Any:
        cost_map = self._map
        _check_not_a_move(cell)
        if cost_map.move_costs is not None:
            return cost_map.move_costs.values[cell]
        if is_one_key(cell):
            return cost_map.costs.at(cost_map.grid._flat(cell))
        return cost_map.costs.as_floats(locate(cost_map.grid, cell))

    def __setitem__(self, cell: Cells, cost: Any) -> None:
        cost_map = self._map
        # One cell, or a few, are changed without arrays.
        index = cost_map.grid._locator.index(cell)
        if index >= 0 and cost_map.move_costs is None and not isinstance(cost, AnyGrid):
            cost_map.change([index], [self._checked_cost(cost)])
            return
        is_few = type(cell) in (list, set) and len(cell) <= cost_map.most_cells_to_repair  # type: ignore[arg-type]
        is_plain = is_few and cost_map.move_costs is None and type(cost) in (bool, int, float)
        located = cost_map.grid._locator.indices(cell) if is_plain else None
        if located:
            indices = list(set(located))
            cost_map.change(indices, [self._checked_cost(cost)] * len(indices))
            return
        self._change_many(cell, cost)

    def _change_many(self, cell: Cells, cost: Any) -> None:
        cost_map = self._map
        _check_not_a_move(cell)
        cells = list(cell) if isinstance(cell, Iterator) else cell
        flat = (
            np.array([cost_map.grid._flat(cells)])
            if is_one_key(cells)
            else locate(cost_map.grid, cells)
        )
        if cost_map.move_costs is None:
            cost = self._checked_costs(cost[cells] if isinstance(cost, AnyGrid) else cost)
        dtype = cost_map.move_costs.values.array.dtype if cost_map.move_costs else np.dtype(float)
        values = values_for(cost_map.grid, cells, cost, shape=flat.shape, dtype=dtype)
        cost_map.change_all(flat.ravel(), np.broadcast_to(values, flat.shape).ravel())

    def __reduce__(self) -> tuple[Any, ...]:
        cost_map = self._map
        moves = cost_map.moves
        grid = cost_map.grid
        costs = cost_map.costs.as_floats().reshape(grid.array.shape)
        is_open = costs < math.inf
        if cost_map.costs.gives_ints:
            # Any cost from 2**53 up is equally out of reach.
            costs = np.minimum(costs, 2**62).astype(np.int64)
        # What the caller passed may have changed since, so these are taken from our own map.
        options = cost_map.options | Options(
            passable=grid._with(is_open),
            directions=[moves.frame.lattice.make(*step) for step in moves.steps],
            stop_at=None if cost_map.stops is None else grid._cells_at(cost_map.stops),
            turn_cost=None if cost_map.turn_costs is None else cost_map.turn_costs.given,
        )
        if not moves.has_diagonals:
            options |= Options(diagonal_cost=1, cut_corners=False)
        values = grid._with(costs) if cost_map.move_costs is None else cost_map.move_costs.values
        state = cost_map.costs.precision, self._zero_is_free
        return partial(type(self), **options), (values,), state

    def __setstate__(self, state: tuple[float, bool]) -> None:
        self._map.costs.precision, self._zero_is_free = state

    def _checked_cost(self, cost: Any) -> float:
        if isinstance(cost, np.ndarray):
            cost = cost[()]
        cost = as_python_number(cost)
        if isinstance(cost, bool):
            return 1.0 if cost else math.inf
        if not cost >= 0:
            raise ValueError(f"a cost must be at least 0, not {cost}; inf makes a wall")
        if cost == 0 and isinstance(cost, int) and not self._zero_is_free:
            raise ValueError(
                "the integer 0 could be a wall or a free cell; write False or inf for a wall, or "
                "0.0 for a free cell"
            )
        return float(cost)

    def _checked_costs(self, costs: Any) -> Any:
        # A list may hold False among numbers, which numpy would make a 0.
        if isinstance(costs, (list, tuple)):
            return np.array([self._checked_costs(cost) for cost in costs])
        if not np.ndim(costs):
            return self._checked_cost(costs)
        array = as_array(costs)
        if array.dtype.kind not in "biuf":
            return self._checked_costs(array.tolist())
        if array.dtype == bool:
            return np.where(array, 1.0, math.inf)
        self._checked_cost(array.min(initial=1))
        return array.astype(float)


def _check_not_a_move(key: object) -> None:
    if type(key) is tuple and is_pair(key):
        raise TypeError(
            "navigator[a, b] could be a move or two cells; a move's price is given by edge_costs= "
            "or links=, and two cells are navigator[[a, b]]"
        )
