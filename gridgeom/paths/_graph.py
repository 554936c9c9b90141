"""A map as the searches' loops see it, with all its geometry in tables.

The graph's nodes are *states*. Without turn costs, a state is a cell's flat index. With them, the
map is stacked in a layer for each heading, and a state is ``layer * cell_count + cell``.
"""

from array import array
from math import inf
from typing import Any

import numpy as np

from gridgeom._kernels.adjacency_table import Adjacency
from gridgeom._kernels.uncompiled import Buffer

# A cell's code is WALL, or its cost if that is whole and small, or else LOOK_UP.
WALL = 0
LOOK_UP = 255
# Compiled, this copy is a C integer, which other modules could not import.
_LOOK_UP = LOOK_UP
# The bits of a search's flags, for the cells of stop_at, no_stop_at and blocked.
STOP = 1
NO_STOP = 2
BLOCKED = 4


class Graph:
    """Moves with their costs. A move costs its step's weight times the cell that it enters."""

    def __init__(
        self,
        adjacency: Adjacency,
        weights: Buffer,
        codes: Buffer,
        costs: Buffer,
        *,
        layers: int = 1,
        is_reversed: bool = False,
    ) -> None:
        """``costs`` is read only for the cells whose code is LOOK_UP.

        The moves of a reversed graph run against the travel, so each costs the cell that it leaves.
        """
        if not len(codes) == len(costs) == adjacency.size:
            raise ValueError("the costs do not fit the adjacency table")
        self.adjacency = adjacency
        self.weights = weights
        self.codes = codes
        self.costs = costs
        self.layers = layers
        self.cell_count = adjacency.size // layers
        self.is_reversed = is_reversed
        self.has_edges = self.has_turns = self.has_links = False
        self.move_count = len(adjacency.shifts)
        self.link_count = 0
        self.most_links = 0
        self.cheapest_link = inf

    def set_edges(self, edge_rows: Buffer, edge_costs: Buffer) -> None:
        """Price single moves, at ``edge_costs[edge_rows[cell] + step]`` for the cell traveled from.

        A negative price leaves the usual cost. Row 0 is all such, and is for the cells that no
        priced move leaves or enters.
        """
        if len(edge_rows) != self.adjacency.size:
            raise ValueError("the edges do not fit the adjacency table")
        self.edge_rows = edge_rows
        self.edge_costs = edge_costs
        self.has_edges = True

    def set_turns(self, turn_costs: Buffer) -> None:
        """Add a cost to each of the adjacency table's moves."""
        if len(turn_costs) != len(self.adjacency.shifts):
            raise ValueError("the turns do not fit the adjacency table")
        self.turn_costs = turn_costs
        self.has_turns = True

    def set_links(self, starts: Buffer, ends: Buffer, costs: Buffer) -> None:
        """Add moves between any two cells, in ascending order of their starts.

        As a move, link k has the number ``move_count + k``. A cell's links run from
        ``first_links[cell]`` for as long as their start is that cell.
        """
        if not len(starts) == len(ends) == len(costs):
            raise ValueError("the links' ends and costs do not fit their starts")
        first_links = np.zeros(self.adjacency.size, np.int32)
        cells, firsts, counts = np.unique(starts, return_index=True, return_counts=True)
        first_links[cells] = firsts
        self.first_links = first_links.data
        self.link_starts = np.append(starts, -1).data
        self.link_ends = ends
        self.link_costs = costs
        self.has_links = True
        self.link_count = len(starts)
        self.most_links = counts.max(initial=0)
        self.cheapest_link = np.min(costs, initial=inf)

    def states(self, cells: Buffer, layer: int | None = None) -> Buffer:
        """The cells' states in one layer, or else in each layer in turn."""
        if self.layers == 1:
            return cells
        layers = np.arange(self.layers) if layer is None else np.array([layer])
        return np.add.outer(layers * self.cell_count, cells).ravel().data

    def is_guarded(self, state: int, move: int) -> bool:
        """Whether one of the cells that a move needs open, such as a corner, is a wall."""
        guard = self.adjacency.first_guards[move]
        stop = self.adjacency.first_guards[move + 1]
        while guard < stop and self.codes[state + self.adjacency.guards[guard]]:
            guard += 1
        return guard < stop

    def price(self, state: int, move: int) -> float:
        """What one of a state's moves costs, which is ``inf`` if it cannot be made."""
        new = state + self.adjacency.shifts[move]
        if not self.codes[new] or (self.adjacency.has_guards and self.is_guarded(state, move)):
            return inf
        step = self.adjacency.steps[move]
        # A negative price says that the move has none of its own.
        price = -1.0
        if self.has_edges:
            left = new if self.is_reversed else state
            price = self.edge_costs[self.edge_rows[left] + step]
        if price < 0:
            entered = state if self.is_reversed else new
            code = self.codes[entered]
            cell_cost = self.costs[entered] if code == _LOOK_UP else code
            price = self.weights[step] * cell_cost
        return price + self.turn_costs[move] if self.has_turns else price

    def class_of(self, state: int) -> int:
        """The state's row in the table of moves."""
        row = state // self.adjacency.width
        column = state % self.adjacency.width
        return self.adjacency.row_classes[row] + self.adjacency.column_classes[column]

    def state_before(self, state: int, move: int) -> int:
        """The state from which a move or a link led to this one."""
        if move < self.move_count:
            return state - self.adjacency.shifts[move]
        return self.link_starts[move - self.move_count]

    def states_before(self, moves: Any) -> Any:
        """The same for an array of every state's move. A state whose move is -1 is its own."""
        shifts: list[Any] = [self.adjacency.shifts]
        if self.has_links:
            shifts.append(np.subtract(self.link_ends, self.link_starts[: self.link_count]))
        # The move -1 reads the last shift.
        shifts.append([0])
        shift_of_move = np.concatenate(shifts).astype(np.int64)
        return np.arange(len(moves)) - shift_of_move[moves]


class Neighbors:
    """The moves and links that can be made from one state at a time."""

    def __init__(self, graph: Graph | None = None) -> None:
        self.room = 0
        self.use(graph)

    def use(self, graph: Graph | None) -> None:
        """Turn to another graph, or to none. The lists are kept if they are long enough."""
        self.graph: Graph = graph  # type: ignore[assignment]
        if graph is None or graph.adjacency.most_moves + graph.most_links < self.room:
            return
        self.room = graph.adjacency.most_moves + graph.most_links + 1
        self.states = array("q", [0]) * self.room
        self.moves = array("q", [0]) * self.room
        self.prices = array("d", [0]) * self.room

    def list_for(self, state: int) -> int:
        """Fill in each one's new state, its number as a move and its price. Return their count."""
        kind = self.graph.class_of(state)
        count = 0
        for move in range(
            self.graph.adjacency.first_moves[kind], self.graph.adjacency.first_moves[kind + 1]
        ):
            price = self.graph.price(state, move)
            if price < inf:
                self.states[count] = state + self.graph.adjacency.shifts[move]
                self.moves[count] = move
                self.prices[count] = price
                count += 1
        if self.graph.has_links:
            link = self.graph.first_links[state]
            while self.graph.link_starts[link] == state:
                new = self.graph.link_ends[link]
                if self.graph.codes[new]:
                    self.states[count] = new
                    self.moves[count] = self.graph.move_count + link
                    self.prices[count] = self.graph.link_costs[link]
                    count += 1
                link += 1
        return count


class Heuristic:
    """A lower bound on the cost from a cell to the box around the goals.

    A cell's x and y are each the sum of a number for its row and one for its column. The bound is
    a weighted sum of the distances in x, y and z. ``rates`` holds triples of weights that never
    overestimate, and the two that say most about the start are used.

    A link that is a short cut would make that bound too high. Any route by such a link costs at
    least the link and the bound from its end, so the least of those sums caps the bound.
    """

    def __init__(self, rows: Buffer, columns: Buffer, periods: Buffer, rates: Buffer) -> None:
        # Triples (x, y, z) for each row and each column.
        self.rows = rows
        self.columns = columns
        self.rates = rates
        self.width = len(columns) // 3
        # How far it is round each axis: infinite unless it wraps.
        self.x_period, self.y_period, self.z_period = periods

    def set_goals(self, start: int, goals: Buffer, cheapest: float, inflation: float) -> None:
        """Set the goals. The bound is raised by ``inflation`` for each unit of distance."""
        self.x = self._middle(goals, 0)
        self.x_reach = self.reach
        self.y = self._middle(goals, 1)
        self.y_reach = self.reach
        self.z = self._middle(goals, 2)
        self.z_reach = self.reach
        # One goal, in a single layer that does not wrap.
        self.is_plain = len(goals) == 1 and self.x_period > 1e300 and self.y_period > 1e300
        self.is_plain = self.is_plain and self.rows[len(self.rows) - 1] == 0

        # With rates of 1, the estimate is the distance.
        self.x_rate = self.y_rate = self.z_rate = 1.0
        self.x_other = self.y_other = self.z_other = 0.0
        self.cap = 1e308
        self.distance = self.estimate(start)
        self.deflation = 1 / (1 + inflation * self.distance)
        scale = cheapest * (1 + inflation * self.distance)

        # Choose the two triples that give the highest bounds at the start.
        best = second = 0
        highest = next_highest = -1.0
        for triple in range(len(self.rates) // 3):
            self._use(3 * triple, 3 * triple, 1.0)
            bound = self.estimate(start)
            if bound > highest:
                second = best
                next_highest = highest
                best = 3 * triple
                highest = bound
            elif bound > next_highest:
                second = 3 * triple
                next_highest = bound
        self._use(best, second, scale)

    def allow_for_links(self, graph: Graph) -> None:
        self.cheapest_link = graph.cheapest_link
        cap = self.cap
        # A search for a near goal visits fewer cells than there are links to scan, even unguided.
        # The cheapest link is a lower cap, and needs no scan.
        if graph.link_count > 64 + 4 * self.distance * self.distance:
            self.cap = graph.cheapest_link
            return
        for link in range(graph.link_count):
            by_link = graph.link_costs[link] + self.estimate(graph.link_ends[link])
            if by_link < self.estimate(graph.link_starts[link]):
                cap = min(cap, by_link)
        self.cap = cap

    def estimate(self, cell: int) -> float:
        row = 3 * (cell // self.width)
        column = 3 * (cell % self.width)
        x = abs(self.rows[row] + self.columns[column] - self.x)
        y = abs(self.rows[row + 1] + self.columns[column + 1] - self.y)
        if self.is_plain:
            one = self.x_rate * x + self.y_rate * y
            other = self.x_other * x + self.y_other * y
            bound = one if one > other else other
        else:
            z = abs(self.rows[row + 2] - self.z)
            x = max(min(x, self.x_period - x) - self.x_reach, 0.0)
            y = max(min(y, self.y_period - y) - self.y_reach, 0.0)
            z = max(min(z, self.z_period - z) - self.z_reach, 0.0)
            bound = self._weighted(x, y, z)
        return bound if bound < self.cap else self.cap

    def between(self, one: int, other: int) -> float:
        """A lower bound on the cost from any cell to any other, at the same rates."""
        row = 3 * (one // self.width)
        column = 3 * (one % self.width)
        other_row = 3 * (other // self.width)
        other_column = 3 * (other % self.width)
        x = self.rows[row] + self.columns[column]
        y = self.rows[row + 1] + self.columns[column + 1]
        x = abs(self.rows[other_row] + self.columns[other_column] - x)
        y = abs(self.rows[other_row + 1] + self.columns[other_column + 1] - y)
        z = abs(self.rows[other_row + 2] - self.rows[row + 2])
        x = min(x, self.x_period - x)
        y = min(y, self.y_period - y)
        z = min(z, self.z_period - z)
        return min(self._weighted(x, y, z) * self.deflation, self.cheapest_link)

    def _weighted(self, x: float, y: float, z: float) -> float:
        one = self.x_rate * x + self.y_rate * y + self.z_rate * z
        other = self.x_other * x + self.y_other * y + self.z_other * z
        return one if one > other else other

    def _use(self, one: int, other: int, scale: float) -> None:
        self.x_rate = scale * self.rates[one]
        self.x_other = scale * self.rates[other]
        self.y_rate = scale * self.rates[one + 1]
        self.y_other = scale * self.rates[other + 1]
        self.z_rate = scale * self.rates[one + 2]
        self.z_other = scale * self.rates[other + 2]

    def _middle(self, goals: Buffer, axis: int) -> float:
        """The middle of the goals on one axis. Half their extent is left in ``reach``."""
        low = 1e300
        high = -1e300
        for goal in range(len(goals)):
            row = goals[goal] // self.width
            column = goals[goal] % self.width
            place = self.rows[3 * row + axis] + self.columns[3 * column + axis]
            low = min(low, place)
            high = max(high, place)
        self.reach = (high - low) / 2
        return (high + low) / 2
