"""A prepared map, and the searches over it. Cells here are flat indices."""

from __future__ import annotations

import math
import threading
from array import array
from dataclasses import dataclass
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints
from gridgeom._errors import warn
from gridgeom._lattice.aliases import Cells, Offset, Step
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._selection import locate_all
from gridgeom.paths._choice import Method, choose
from gridgeom.paths._costs import Costs
from gridgeom.paths._dial import dial, dial_with_edges
from gridgeom.paths._edges import Bounds, EdgeCosts
from gridgeom.paths._jump_map import JumpMap, can_jump
from gridgeom.paths._move_costs import MoveCosts
from gridgeom.paths._moves import moves_on
from gridgeom.paths._network import Network, Workspace
from gridgeom.paths._options import Options, complete, in_use
from gridgeom.paths._turns import Turns

# With more buckets than this, stepping over empty ones can cost more than a heap does.
_MOST_BUCKETS = 1024


@dataclass(slots=True)
class Query:
    """What one question adds to the map's options."""

    network: Network
    # The layer of the heading at the start; None for any.
    layer: int | None
    stops: Ints | None


class Router:
    def __init__(self, grid: AnyGrid[Any], given: Options, *, may_change: bool = False) -> None:
        self.options = options = complete(given)
        frame, diagonal_cost = checked_grid(grid, "costs")._frame, options["diagonal_cost"]
        move_cost, edge_costs = options["move_cost"], options["edge_costs"]
        if not 0 <= diagonal_cost < math.inf:
            raise ValueError(f"diagonal_cost must be finite and at least 0, not {diagonal_cost}")
        if move_cost is not None and diagonal_cost != 1:
            raise ValueError("move_cost gives each move's whole cost, so diagonal_cost has no use")
        # With move_cost, the cells only say where the walls are.
        floor = grid if move_cost is None else grid._with(grid.mask)
        self.costs = costs = Costs(floor, options["passable"])
        self.grid = grid._with(costs.codes.reshape(frame.shape))
        steps, cut_corners = frame.connections(options["directions"]), bool(options["cut_corners"])
        self.moves = moves = moves_on(
            frame, steps, float(diagonal_cost), cut_corners, bool(options["jump"])
        )
        if not moves.has_diagonals and (diagonal_cost != 1 or cut_corners):
            warn(
                "diagonal_cost and cut_corners have no effect, because no move is diagonal; on "
                "squares, pass directions=Direction for all 8"
            )

        edges = None if edge_costs is None else EdgeCosts(grid, moves, edge_costs)
        self.move_costs = None
        self.prices: Bounds | None = edges
        if move_cost is None:
            self._price_table = edges.own_table() if edges else None
        else:
            is_open = self.grid.array != 0
            self.prices = self.move_costs = MoveCosts(grid, is_open, moves.steps, move_cost, edges)
            self._price_table = self.move_costs.rows, self.move_costs.table
        turn_cost = options["turn_cost"]
        self.turns = None if turn_cost is None else Turns(frame.lattice, moves.steps, turn_cost)
        self.stops = self._located_stops(options["stop_at"])

        self._uses = in_use(options) - {"stop_at"}
        # With move_cost, an edit changes a value and never makes a wall.
        has_walls = costs.has_walls or may_change if move_cost is None else not costs.codes.all()
        self._table = moves.table(has_walls)
        self._can_jump, self._has_unit_weights = can_jump(moves), set(moves.weights) == {1}
        self._jump_map: JumpMap | None = None
        self._networks: dict[object, Network] = {}
        # A short question would otherwise spend a tenth of its time on choosing the search.
        self._path_methods: dict[tuple[bool, bool], Method] = {}
        self._lock = threading.Lock()

    @property
    def is_whole(self) -> bool:
        """Whether every move costs a whole number."""
        return self.costs.is_whole and self._rest_is_whole()

    @property
    def gives_ints(self) -> bool:
        return self.costs.gives_ints and self.is_whole

    def slack(self, budget: float) -> float:
        """How far past a budget rounding alone could take the cost of a path."""
        costs, priced = self.costs, self.move_costs
        fraction, precision = 0.0 if costs.is_whole else costs.dearest_fraction, costs.precision
        if priced is not None and not priced.is_whole:
            fraction, precision = priced.dearest, priced.precision
        if not fraction and self._rest_is_whole():
            return 0.0
        # Each sum is rounded, and each cost that is not whole was rounded to its array's type.
        in_fractions = min(budget, fraction * max(self.moves.weights) * len(costs.codes))
        return 1e-12 * budget + (precision and precision * in_fractions)

    def change(self, cell: int, cost: Any) -> None:
        """Set a cell's cost, or with ``move_cost`` its value."""
        with self._lock:
            self._path_methods = {}
            if self.move_costs is not None:
                self.move_costs.change(cell, cost)
                return
            self.costs.change(cell, cost)
            if self._jump_map:
                self._jump_map.set_open(cell, cost < math.inf)
            for network in self._networks.values() if self.turns else ():
                network.follow_change(cell)

    def query(
        self,
        *,
        heading: Step | None = None,
        stop_at: Cells | None = None,
        is_reversed: bool = False,
    ) -> Query:
        stops = self.stops if stop_at is None else self._located_stops(stop_at)
        if self.turns is None:
            if heading is not None:
                raise ValueError("heading has no effect without turn_cost")
            return Query(self._network(is_reversed=is_reversed), None, stops)
        if is_reversed:
            raise ValueError("a flow field has one way on from each cell, so it takes no turn_cost")
        headings, layer = self.moves.steps, None
        if heading is not None:
            if not any(step := self.moves.frame.offset(heading)):
                raise ValueError("an offset that gives a heading must not be zero")
            # A heading that is none of the moves gets a layer that no move leads back to.
            headings += (step,) * (step not in headings)
            layer = headings.index(step)
        return Query(self._network(headings=headings), layer, stops)

    def open_cells(self, cells: Ints) -> Ints:
        """The distinct ones that are not walls, ascending."""
        cells = cells[self.costs.codes[cells] != 0]
        # The cells of a boolean grid already are, and finding that out is quicker than sorting.
        return cells if (cells[1:] > cells[:-1]).all() else np.unique(cells)

    def path(self, query: Query, start: int, goals: Any) -> tuple[list[Any], float] | None:
        """The cells of a cheapest path to any of some open, ascending goals, and its cost."""
        if not len(goals) or not self.costs.codes.item(start):
            return None
        network, space = query.network, query.network.workspace()
        sources: Any = array("q", [start])
        if network.layers > 1:
            sources = network.states(np.array(sources), query.layer).data
            goals = network.states(np.asarray(goals)).data
        key = query.stops is None, len(goals) == 1
        if (method := self._path_methods.get(key)) is None:
            method = self._path_methods[key] = self._method(query, 1, len(goals))
        if method is Method.JUMP_POINTS:
            length, cost = self._jump(network, space, sources, goals[0])
        else:
            space.search.set_goals(goals, math.inf, False)
            end = self._search(method, query, space, sources, goals)
            length = 0 if end < 0 else space.search.trace(network.graph, end)
            cost = space.totals.item(end)
        found = None
        if length:
            states = space.listed[length - 1 :: -1]
            cells = states if network.layers == 1 else np.asarray(states) % network.size
            found = self.grid._cells_at(cells), cost
            self._check_exact(cost)
        network.spare.append(space)
        return found

    def within(self, query: Query, start: int, max_cost: float) -> tuple[Ints, Floats, Ints]:
        """The states within a cost, cheapest first; their costs; and the state before each."""
        network, space = query.network, self._explore(query, start, max_cost, lists_states=True)
        states = np.array(space.listed[: space.search.settled], dtype=np.int64)
        states = states[np.lexsort((states % network.size, space.totals[states]))]
        totals, before = space.totals[states], network.previous(states, space.came_from[states])
        network.spare.append(space)
        self._check_exact(totals.max(initial=0))
        return states, totals, before

    def costs_to(self, query: Query, start: int, cells: Ints) -> Floats:
        """The least cost from one cell to each of some others."""
        network, space = query.network, self._explore(query, start, math.inf, lists_states=False)
        states = network.states(cells)
        is_reached = space.reached(states) & (network.codes[states] != 0)
        totals = np.where(is_reached, space.totals[states], math.inf)
        network.spare.append(space)
        self._check_exact(totals.max(initial=0, where=is_reached))
        least: Floats = totals.reshape(network.layers, -1).min(axis=0)
        return least

    def field(
        self, query: Query, cells: Ints, initial: Floats | None = None
    ) -> tuple[Floats, Array]:
        """Each cell's cost from some distinct open cells, or to them; each state's last move."""
        network, sources = query.network, query.network.states(cells, query.layer)
        space = Workspace(np.full(len(network.codes), math.inf), keeps_moves=network.is_reversed)
        highest = 0.0
        if initial is not None and len(cells):
            initial, highest = (
                np.tile(initial, len(sources) // len(cells)),
                float(abs(initial).max()),
            )
            order = np.argsort(initial)
            sources = sources[order]
            space.search.set_initial(initial[order].data)
        method = self._method(query, len(sources), 0, has_initial=initial is not None)
        self._search(method, query, space, sources.data, (), needs_heap=initial is not None)
        if highest + self._dearest_move() * len(space.totals) >= 2.0**53:
            is_reached = space.reached() & (network.codes != 0)
            self._check_exact(abs(space.totals[is_reached]).max(initial=0))
        totals = (
            space.totals
            if network.layers == 1
            else space.totals.reshape(network.layers, -1).min(axis=0)
        )
        return totals, space.came_from

    def _located_stops(self, cells: Cells | None) -> Ints | None:
        return stops if cells is not None and len(stops := locate_all(self.grid, cells)) else None

    def _rest_is_whole(self) -> bool:
        prices, turns = self.prices, self.turns
        return (
            self.moves.is_whole
            and (not prices or prices.is_whole)
            and (not turns or turns.is_whole)
        )

    def _network(self, *, headings: tuple[Offset, ...] = (), is_reversed: bool = False) -> Network:
        if (network := self._networks.get((headings, is_reversed))) is None:
            network = self._networks[headings, is_reversed] = Network(
                self.moves.reversed_table() if is_reversed else self._table,
                self.moves,
                self.costs,
                self._price_table,
                turns=self.turns.costs(headings) if self.turns else (),
                is_reversed=is_reversed,
            )
        return network

    def _explore(
        self, query: Query, start: int, max_cost: float, *, lists_states: bool
    ) -> Workspace:
        space = query.network.workspace()
        sources = query.network.states(self.open_cells(np.array([start])), query.layer)
        space.search.set_goals(array("q"), max_cost, lists_states)
        self._search(self._method(query, len(sources), 0), query, space, sources.data, ())
        return space

    def _method(
        self, query: Query, sources: int, goals: int, *, has_initial: bool = False
    ) -> Method:
        costs, uses = self.costs, self._uses
        if query.stops is not None:
            uses |= {"stop_at"}
        if has_initial:
            uses |= {"initial"}
        suits_dial = (
            self._has_unit_weights
            and costs.all_small
            and (self.prices is None or self.prices.are_small)
            and not (goals and self._is_worth_aiming())
            # Against the travel, a move costs the cell that it leaves.
            and (not query.network.is_reversed or costs.uniform is not None)
            # Each bucket has room for all the sources.
            and sources * self._dearest_move() <= len(costs.codes) + 1000
        )
        suits_jumps = self._can_jump and goals == 1 and bool(costs.uniform)
        return choose(uses, suits_jumps=suits_jumps, suits_dial=suits_dial)

    def _is_worth_aiming(self) -> bool:
        """A heuristic assumes the cheapest cost everywhere, and saves little if that is rare."""
        if self.move_costs is not None:
            return self.move_costs.dearest <= 2 * self.move_costs.cheapest
        return self.costs.typical <= 2 * self.costs.cheapest

    def _jump(
        self, network: Network, space: Workspace, sources: Any, goal: int
    ) -> tuple[int, float]:
        if space.jumps is None:
            with self._lock:
                self._jump_map = self._jump_map or JumpMap(self.moves, self.costs.codes)
            space.jumps = self._jump_map.new_search()
        length = space.jumps.find(network.graph, space.search, space.queue(), sources, goal)
        diagonals = space.jumps.diagonal_steps
        steps = length - 1 - diagonals + diagonals * self.moves.diagonal_cost
        return length, steps * self.costs.uniform

    def _search(
        self,
        method: Method,
        query: Query,
        space: Workspace,
        sources: Any,
        goals: Any,
        *,
        needs_heap: bool = False,
    ) -> int:
        graph, search = query.network.graph, space.search
        space.stop_at(query.stops, query.network)
        if method is not Method.BEST_FIRST:
            run = dial if method is Method.DIAL else dial_with_edges
            return run(search, graph, sources, space.ring, int(self._dearest_move()))
        is_aimed = len(goals) > 0 and self._is_worth_aiming()
        buckets, scale = (0, 1.0) if needs_heap else self._buckets(is_aimed, len(goals))
        if len(goals) == 0 or (buckets and not is_aimed):
            return search.best_first(graph, sources, space.queue(buckets, scale), None)
        space.heuristic = space.heuristic or self.moves.heuristic(query.network.layers)
        cheapest = self.costs.cheapest
        if self.prices is not None:
            cheapest = min(cheapest, self.prices.cheapest / (max(self.moves.weights) or 1))
        # Rounding would break the ties between equal paths at random, and all would be explored.
        # Leaning toward the goal by no more than that rounding keeps the search on one of them.
        space.heuristic.aim(sources[0], goals, cheapest, 0.0 if self.is_whole else 2.0**-51)
        return search.best_first(graph, sources, space.queue(buckets, scale), space.heuristic)

    def _buckets(self, is_aimed: bool, goals: int) -> tuple[int, float]:
        """How many buckets a search can use in place of a heap, if any, and their scale."""
        least = self.costs.cheapest * min(self.moves.weights)
        most = self._dearest_move()
        if self.prices is not None:
            least = min(least, self.prices.cheapest)
        if self.is_whole:
            # A move can raise the heuristic by no more than it could lower it.
            scale, reach = 1.0, 2 * most if is_aimed else most
        elif not is_aimed and goals <= 1 and least > 1e-300:
            # Buckets a little narrower than the cheapest move, so that every move leaves its own.
            # Two goals in one bucket could come out in the wrong order.
            scale = 1.001 / least
            reach = most * scale
        else:
            return 0, 1.0
        return (int(reach) + 2, scale) if reach + 2 < _MOST_BUCKETS else (0, 1.0)

    def _dearest_move(self) -> float:
        dearest = self.costs.dearest * max(self.moves.weights)
        if self.prices is not None:
            dearest = max(dearest, self.prices.dearest)
        return dearest if self.turns is None else dearest + self.turns.dearest

    def _check_exact(self, cost: float) -> None:
        """Totals are floats, which hold whole numbers exactly up to 2**53."""
        if cost >= 2.0**53 and (cost == math.inf or self.gives_ints):
            raise OverflowError("a path's cost is too large to be exact; scale the costs down")
