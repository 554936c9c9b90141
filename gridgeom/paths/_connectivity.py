"""Which cells a path joins, answered from the map's components while all its moves are two-way."""

import math
from operator import sub

from gridgeom._lattice.description import negated
from gridgeom._limits import check_size
from gridgeom.grid._locator import MISSING
from gridgeom.paths._components import Components
from gridgeom.paths._cost_map import CostMap


def may_be_two_way(cost_map: CostMap) -> bool:
    """Whether the options give every move a way back. Prices are for the components to check."""
    steps = cost_map.moves.steps
    turns = cost_map.turn_costs
    links = cost_map.links
    pairs = set() if links is None else set(zip(links.starts, links.ends, strict=True))
    return (
        set(steps) == set(map(negated, steps))
        and all((end, start) in pairs for start, end in pairs)
        and (turns is None or max(map(max, turns.rows)) < math.inf)
        and cost_map.stops is None
        and cost_map.moves.frame.size < 2**29
    )


class Connectivity:
    def __init__(self, cost_map: CostMap) -> None:
        moves = cost_map.moves
        self._map = cost_map
        check_size(moves.frame.size * 8, "the labels of the map")
        self.components = Components(cost_map.graph())
        # A cell is an end of some moves, and must be open for others. These lead to all their ends.
        offsets = set(moves.steps)
        for step, guards in zip(moves.steps, moves.guards, strict=True):
            for guard in guards:
                offsets.add(negated(guard))
                offsets.add(tuple(map(sub, step, guard)))
        # The locator takes three parts, even in a plane.
        self._offsets = [(*moves.frame.short_step(each), 0)[:3] for each in offsets]
        self._linked: dict[int, list[int]] = {}
        links = cost_map.links
        if links is not None:
            for start, end in zip(links.starts.tolist(), links.ends.tolist(), strict=True):
                self._linked.setdefault(start, []).append(end)

    def follow_edit(self, cells: list[int]) -> bool:
        """Repair the components, or return False if it is better to make them afresh later."""
        cost_map = self._map
        components = self.components
        locator = cost_map.grid._locator
        ends = {locator.moved(cell, *offset) for cell in cells for offset in self._offsets}
        for cell in cells:
            ends.add(cell)
            ends.update(self._linked.get(cell, ()))
        ends.discard(MISSING)
        # Edits since the last question may take as long as labeling the map would, and no longer.
        if components.room() <= len(ends) or components.visited > len(cost_map.costs.codes) + 1000:
            return False
        has_wall = not all(cost_map.costs.codes.item(cell) for cell in cells)
        may_split = has_wall or cost_map.move_costs is not None
        components.follow_edit(cells, list(ends), may_split=may_split)
        return True
