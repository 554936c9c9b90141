"""The map: a grid of costs and its options, checked and made ready for any number of questions.

Cells here are flat indices.
"""

import math
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Ints
from gridgeom._lattice.aliases import Cells
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._selection import locate_some
from gridgeom.paths._cell_costs import CellCosts
from gridgeom.paths._edge_costs import Bounds, EdgeCosts
from gridgeom.paths._graph import Graph
from gridgeom.paths._jump_map import JumpMap
from gridgeom.paths._links import Links
from gridgeom.paths._move_costs import MoveCosts
from gridgeom.paths._moves import moves_on
from gridgeom.paths._options import DEFAULTS, Options
from gridgeom.paths._search_pool import SearchPool
from gridgeom.paths._turn_costs import TurnCosts, TurnTable, stacked_by_heading


class CostMap:
    # A map that may get walls needs the guards of its moves from the start.
    _may_change = False

    def __init__(self, grid: AnyGrid[Any], given: Options) -> None:
        self.options: Options = DEFAULTS | given  # type: ignore[assignment]
        options = self.options
        frame = checked_grid(grid, "costs")._frame
        diagonal_cost = options["diagonal_cost"]
        move_cost = options["move_cost"]
        if not 0 <= diagonal_cost < math.inf:
            raise ValueError(f"diagonal_cost must be finite and at least 0, not {diagonal_cost}")
        if move_cost is not None and diagonal_cost != 1:
            raise ValueError("move_cost gives each move's whole cost, so diagonal_cost has no use")
        # With move_cost, the cells only say where the walls are.
        floor = grid if move_cost is None else grid._with(grid.mask)
        self.costs = costs = CellCosts(floor, options["passable"])
        self.grid = grid._with(costs.codes.reshape(frame.shape))
        steps = frame.connections(options["directions"])
        cut_corners = bool(options["cut_corners"])
        self.moves = moves = moves_on(
            frame, steps, float(diagonal_cost), cut_corners, bool(options["jump"])
        )
        if not moves.has_diagonals and (diagonal_cost != 1 or cut_corners):
            raise ValueError(
                "diagonal_cost and cut_corners have no effect, because no move is diagonal; leave "
                "them out, or on squares pass directions=Direction for all 8"
            )

        self._read_own_prices(grid)
        self.turn_costs = None
        if options["turn_cost"] is not None:
            self.turn_costs = TurnCosts(frame.lattice, moves.steps, options["turn_cost"])
        self.stops = self.located(options["stop_at"], "stop_at")

        # The names of the options that are in use, and the plan that suits each kind of question.
        self.uses = {name for name in given if given[name] is not DEFAULTS[name]} - {"stop_at"}  # type: ignore[literal-required]
        self.plans: dict[tuple[Any, ...], Any] = {}
        if move_cost is None:
            may_have_walls = costs.has_walls or self._may_change
        else:
            # An edit then changes a value, and never makes a wall.
            may_have_walls = not costs.codes.all()
        self._table = moves.table(has_walls=may_have_walls)
        self._graphs: dict[tuple[int, bool], tuple[TurnTable, Graph]] = {}
        self._jump_map: JumpMap | None = None
        self.pool = SearchPool()

    def _read_own_prices(self, grid: AnyGrid[Any]) -> None:
        """Read the options that price a move in place of the cost of the cell that it enters."""
        move_cost = self.options["move_cost"]
        edge_costs = self.options["edge_costs"]
        links = self.options["links"]
        steps = self.moves.steps
        edges = None if edge_costs is None else EdgeCosts(grid, self.moves, edge_costs)
        self.move_costs = None
        self.prices: Bounds | None = edges
        if move_cost is None:
            self._price_table = edges.price_table() if edges else None
        else:
            is_open = self.grid.array != 0
            self.move_costs = MoveCosts(grid, is_open, steps, move_cost, edges)
            self.prices = self.move_costs
            self._price_table = self.move_costs.rows, self.move_costs.table
        self.links = None if links is None else Links(grid, links)
        if self.links is not None:
            size = grid._frame.size
            self._price_table = self.links.with_ends_priced(self._price_table, size, len(steps))
        self.own_prices = [each for each in (self.prices, self.links) if each is not None]

    def graph(self, *, turns: TurnTable = (), is_reversed: bool = False) -> Graph:
        """The map as the loops read it, with a layer for each row of ``turns``."""
        # Of the graphs with equally many layers only the latest is kept, because each is large.
        key = len(turns), is_reversed
        kept_turns, graph = self._graphs.get(key, (None, None))
        if graph is None or kept_turns != turns:
            graph = self._new_graph(turns, is_reversed=is_reversed)
            self._graphs[key] = turns, graph
        return graph

    def jump_map(self) -> JumpMap:
        self._jump_map = self._jump_map or JumpMap(self.moves, self.costs.codes)
        return self._jump_map

    @property
    def is_whole(self) -> bool:
        """Whether every move costs a whole number."""
        return self.costs.is_whole and self._rest_is_whole()

    @property
    def gives_ints(self) -> bool:
        return self.costs.gives_ints and self.is_whole

    def slack(self, budget: float) -> float:
        """How far past a budget rounding alone could take the cost of a path."""
        costs = self.costs
        priced = self.move_costs
        fraction = 0.0 if costs.is_whole else costs.highest_fraction
        precision = costs.precision
        if priced is not None and not priced.is_whole:
            fraction = priced.highest
            precision = priced.precision
        if not fraction and self._rest_is_whole():
            return 0.0
        # Each sum is rounded, and each cost that is not whole was rounded to its array's type.
        in_fractions = min(budget, fraction * max(self.moves.weights) * len(costs.codes))
        from_type = precision * in_fractions if precision else 0.0
        return 1e-12 * budget + from_type

    def located(self, cells: Cells | None, name: str) -> Any:
        """A buffer of the map's cells that an argument picks out, or None if there are none."""
        if cells is None:
            return None
        flat = locate_some(self.grid, cells, name, strict=False)
        return flat.data if len(flat) else None

    def open_cells(self, cells: Ints) -> Ints:
        """The distinct ones that are not walls, ascending."""
        if len(cells) == 1:
            return cells if self.costs.codes.item(cells.item()) else cells[:0]
        cells = cells[self.costs.codes[cells] != 0]
        # The cells of a boolean grid already are, and finding that out is quicker than sorting.
        return cells if (cells[1:] > cells[:-1]).all() else np.unique(cells)

    def lowest_move_cost(self) -> float:
        lowest = self.costs.lowest * self.moves.lightest
        for prices in self.own_prices:
            lowest = min(lowest, prices.lowest)
        return lowest

    def highest_move_cost(self) -> float:
        highest = self.costs.highest * self.moves.heaviest
        for prices in self.own_prices:
            highest = max(highest, prices.highest)
        return highest if self.turn_costs is None else highest + self.turn_costs.highest

    def check_exact(self, cost: float) -> None:
        """Totals are floats, which hold whole numbers exactly up to 2**53."""
        if cost >= 2.0**53 and (cost == math.inf or self.gives_ints):
            raise OverflowError("a path's cost is too large to be exact; scale the costs down")

    def _rest_is_whole(self) -> bool:
        prices = self.prices
        links = self.links
        turns = self.turn_costs
        return (
            self.moves.is_whole
            and (not prices or prices.is_whole)
            and (not links or links.is_whole)
            and (not turns or turns.is_whole)
        )

    def _new_graph(self, turns: TurnTable, *, is_reversed: bool) -> Graph:
        table = self.moves.reversed_table if is_reversed else self._table
        codes = self.costs.codes
        exact = self.costs.exact
        layers = len(turns) or 1
        if turns:
            check_size(layers * len(codes) * 8, "the search")
            table, turn_costs = stacked_by_heading(table, turns)
            exact = np.empty(table.size) if self.costs.all_small else in_layers(exact, layers)
            codes = in_layers(codes, layers)
        weights = self.moves.weights_buffer
        graph = Graph(
            table, weights, codes.data, exact.data, layers=layers, is_reversed=is_reversed
        )
        if turns:
            graph.set_turns(turn_costs)
        if self._price_table is not None:
            rows, prices = self._price_table
            graph.set_edges((in_layers(rows, layers) if turns else rows).data, prices.data)
        if self.links is not None:
            links = self.links.between_states(layers, graph.cell_count, is_reversed=is_reversed)
            graph.set_links(*(each.data for each in links))
        return graph


def in_layers(values: Array, layers: int) -> Array:
    """An array for a graph's states, from one for its cells."""
    stack = np.empty((layers, len(values)), values.dtype)
    # Fresh memory is slow to fill, and Python sees Ctrl-C only between calls of numpy.
    for layer in stack:
        layer[:] = values
    return stack.ravel()
