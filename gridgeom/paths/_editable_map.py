"""A navigator's map, which can be edited, and repairs whatever it has prepared from its costs."""

import math
import threading
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints
from gridgeom.grid._base import AnyGrid
from gridgeom.paths._connectivity import Connectivity, may_be_two_way
from gridgeom.paths._cost_map import CostMap
from gridgeom.paths._options import Options

# Editing one cell takes about as long as preparing this many afresh.
_CELLS_PER_EDIT = 1000


class EditableMap(CostMap):
    _may_change = True

    def __init__(self, grid: AnyGrid[Any], given: Options) -> None:
        super().__init__(grid, given)
        self._connectivity: Connectivity | None = None
        # For up to this many cells, repairing what has been prepared is quicker than remaking it.
        self.most_cells_to_repair = len(self.costs.codes) // _CELLS_PER_EDIT + 8

        self._lock = threading.RLock()
        # While an edit is being written, this writes all of it again. If Ctrl-C leaves it here, the
        # next question calls it, so that no question sees half an edit.
        self.unfinished_edit: Callable[[], None] | None = None

    def change(self, cells: list[int], costs: list[float]) -> None:
        """Change a few distinct cells' costs, and repair what has been prepared from them."""
        with self._lock:
            self.unfinished_edit = lambda: self._write_costs(np.array(cells), np.array(costs))
            self.plans = {}
            for cell, cost in zip(cells, costs, strict=True):
                self.costs.change(cell, cost)
                if self.turn_costs:
                    self._copy_to_layers(cell)
                if self._jump_map:
                    self._jump_map.set_open(cell, cost < math.inf)
                self._repair_connectivity([cell])
            self.unfinished_edit = None

    def change_all(self, cells: Ints, values: Array) -> None:
        """Change many cells. One that is listed twice gets its last value."""
        # np.unique finds each cell's first place, so the cells are given to it in reverse.
        cells, places = np.unique(cells[::-1], return_index=True)
        values = values[::-1][places]
        if not len(cells):
            return

        is_few = len(cells) <= self.most_cells_to_repair
        write: Callable[[], None]
        if self.move_costs is not None:
            # The caller's function may raise, so nothing is written until it has priced every move.
            new_prices = self.move_costs.prices_after_edit(cells, values)
            write = partial(self.move_costs.change, cells, values, new_prices)
        elif is_few:
            self.change(cells.tolist(), values.tolist())
            return
        else:
            write = partial(self._write_costs, cells, values)

        with self._lock:
            self.unfinished_edit = write
            write()
            if is_few:
                self.plans = {}
                self._repair_connectivity(cells.tolist())
            else:
                self._drop_prepared()
            self.unfinished_edit = None

    def finish_edit(self) -> None:
        """Complete an edit that was interrupted, if there is one."""
        with self._lock:
            if self.unfinished_edit is not None:
                self.unfinished_edit()
                self.costs.recount()
                self._drop_prepared()
                self.unfinished_edit = None

    def are_connected(self, start: int, goal: int) -> bool | None:
        """Whether a path joins two cells, or None if it takes a search to tell."""
        if self._connectivity is None and self._may_be_two_way:
            with self._lock:
                self._connectivity = self._connectivity or Connectivity(self)

        connectivity = self._connectivity
        if connectivity is None or not connectivity.components.is_two_way:
            return None
        components = connectivity.components
        # Each question renews the amount of work that edits may spend on repairing the components.
        components.visited = 0
        return components.joins(start, goal)

    @cached_property
    def _may_be_two_way(self) -> bool:
        return may_be_two_way(self)

    def _write_costs(self, cells: Ints, costs: Floats) -> None:
        self.costs.change_all(cells, costs)
        self._copy_to_layers(cells)

    def _copy_to_layers(self, cells: int | Ints) -> None:
        """A graph with rotation costs has its own copy of the cells' costs in each layer."""
        for rotation_table, graph in self._graphs.values():
            if rotation_table:
                codes = np.asarray(graph.codes).reshape(graph.layers, -1)
                costs = np.asarray(graph.costs).reshape(graph.layers, -1)
                codes[:, cells] = self.costs.codes[cells]
                costs[:, cells] = self.costs.exact[cells]

    def _repair_connectivity(self, cells: list[int]) -> None:
        """Update the components after an edit, or drop them if it is better to start afresh."""
        if self._connectivity and not self._connectivity.follow_edit(cells):
            self._connectivity = None

    def _drop_prepared(self) -> None:
        """Drop what has been prepared from the costs, to be made again when it is needed."""
        self.plans = {}
        self._connectivity = None
        self._jump_map = None
