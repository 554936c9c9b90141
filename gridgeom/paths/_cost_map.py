"""A map and its options, checked and made ready for searches. Cells here are flat indices."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Floats, Ints
from gridgeom._lattice.aliases import Cells, Step
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._selection import locate_some
from gridgeom.paths._cell_costs import CellCosts
from gridgeom.paths._edge_costs import Bounds, EdgeCosts
from gridgeom.paths._links import Links
from gridgeom.paths._move_costs import MoveCosts
from gridgeom.paths._moves import moves_on
from gridgeom.paths._network import Network
from gridgeom.paths._options import Options, complete, in_use
from gridgeom.paths._state_search import plain
from gridgeom.paths._turn_costs import TurnCosts, TurnTable


@dataclass(slots=True)
class Query:
    """What one question adds to the map's options."""

    network: Network
    # The layer of the heading at the start; None for any.
    layer: int | None
    stops: Ints | None
    # The budget, and what rounding may add to it.
    max_cost: float


class CostMap:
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
        self.costs = costs = CellCosts(floor, options["passable"])
        self.grid = grid._with(costs.codes.reshape(frame.shape))
        steps, cut_corners = frame.connections(options["directions"]), bool(options["cut_corners"])
        self.moves = moves = moves_on(
            frame, steps, float(diagonal_cost), cut_corners, bool(options["jump"])
        )
        if not moves.has_diagonals and (diagonal_cost != 1 or cut_corners):
            raise ValueError(
                "diagonal_cost and cut_corners have no effect, because no move is diagonal; leave "
                "them out, or on squares pass directions=Direction for all 8"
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
        self.links = None if options["links"] is None else Links(grid, options["links"])
        if self.links is not None:
            self._price_table = self.links.with_ends_priced(
                self._price_table, frame.size, len(moves.steps)
            )
        # What is paid in place of the cost of the cell entered.
        self.own_prices = [each for each in (self.prices, self.links) if each is not None]
        turn_cost = options["turn_cost"]
        self.turns = None if turn_cost is None else TurnCosts(frame.lattice, moves.steps, turn_cost)
        self.stops = self._located_stops(options["stop_at"])

        self.uses = in_use(given) - {"stop_at"}
        # With move_cost, an edit changes a value and never makes a wall.
        has_walls = costs.has_walls or may_change if move_cost is None else not costs.codes.all()
        self._table = moves.table(has_walls)
        self._networks: dict[object, Network] = {}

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

    def change(self, cell: int, cost: float) -> None:
        self.costs.change(cell, cost)
        for network in self._networks.values() if self.turns else ():
            network.follow_change(cell)

    def change_all(self, cells: Ints, costs: Floats) -> None:
        self.costs.change_all(cells, costs)
        for network in self._networks.values() if self.turns else ():
            network.follow_change(cells)

    def query(
        self,
        *,
        heading: Step | None = None,
        stop_at: Cells | None = None,
        budget: float | None = None,
        is_reversed: bool = False,
    ) -> Query:
        max_cost = math.inf if budget is None else self._max_cost(budget)
        stops = self.stops if stop_at is None else self._located_stops(stop_at)
        if self.turns is None:
            if heading is not None:
                raise ValueError("heading has no effect without turn_cost")
            return Query(self.network(is_reversed=is_reversed), None, stops, max_cost)
        if is_reversed:
            raise ValueError("a flow field has one way on from each cell, so it takes no turn_cost")
        rows, layer = self.turns.rows, None
        if heading is not None:
            if not any(step := self.moves.frame.offset(heading)):
                raise ValueError("an offset that gives a heading must not be zero")
            # A heading that turns as none of the moves does gets a layer that no move leads to.
            row = self.turns.costs_from(step)
            rows += (row,) * (row not in rows)
            layer = rows.index(row)
        return Query(self.network(turns=rows), layer, stops, max_cost)

    def open_cells(self, cells: Ints) -> Ints:
        """The distinct ones that are not walls, ascending."""
        if len(cells) == 1:
            return cells if self.costs.codes.item(cells.item()) else cells[:0]
        cells = cells[self.costs.codes[cells] != 0]
        # The cells of a boolean grid already are, and finding that out is quicker than sorting.
        return cells if (cells[1:] > cells[:-1]).all() else np.unique(cells)

    def dearest_move(self) -> float:
        dearest = self.costs.dearest * self.moves.heaviest
        for prices in self.own_prices:
            dearest = max(dearest, prices.dearest)
        return dearest if self.turns is None else dearest + self.turns.dearest

    def check_exact(self, cost: float) -> None:
        """Totals are floats, which hold whole numbers exactly up to 2**53."""
        if cost >= 2.0**53 and (cost == math.inf or self.gives_ints):
            raise OverflowError("a path's cost is too large to be exact; scale the costs down")

    def _max_cost(self, budget: float) -> float:
        if not (budget := plain(budget)) >= 0:
            raise ValueError(f"the budget must be at least 0, not {budget}")
        return math.inf if budget >= 2**1023 else float(budget) + self.slack(float(budget))

    def _located_stops(self, cells: Cells | None) -> Ints | None:
        stops = None if cells is None else locate_some(self.grid, cells, "stop_at")
        return stops if stops is not None and len(stops) else None

    def _rest_is_whole(self) -> bool:
        prices, links, turns = self.prices, self.links, self.turns
        return (
            self.moves.is_whole
            and (not prices or prices.is_whole)
            and (not links or links.is_whole)
            and (not turns or turns.is_whole)
        )

    def network(self, *, turns: TurnTable = (), is_reversed: bool = False) -> Network:
        # Headings that need a layer of their own share one place, since each network is large.
        network = self._networks.get(key := (len(turns), is_reversed))
        if network is None or network.turns != turns:
            network = self._networks[key] = Network(
                self.moves.reversed_table() if is_reversed else self._table,
                self.moves,
                self.costs,
                self._price_table,
                self.links,
                turns=turns,
                is_reversed=is_reversed,
            )
        return network
