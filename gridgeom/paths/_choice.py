"""Choosing the search for a question."""

from __future__ import annotations

from collections.abc import Set
from enum import Enum, auto


class Method(Enum):
    JUMP_POINTS = auto()
    DIAL = auto()
    DIAL_WITH_EDGES = auto()
    # A*, or Dijkstra's search. It is the general one, and supports everything.
    BEST_FIRST = auto()


# What each fast path supports. A question that uses anything else takes the general search.
_MOVES = frozenset({"passable", "directions", "diagonal_cost", "cut_corners", "jump"})
_SUPPORTS = {
    Method.JUMP_POINTS: _MOVES,
    Method.DIAL: _MOVES | {"stop_at"},
    Method.DIAL_WITH_EDGES: _MOVES | {"stop_at", "edge_costs", "move_cost"},
}


def choose(uses: Set[str], *, suits_jumps: bool, suits_dial: bool) -> Method:
    """The search for a question that uses these options and arguments.

    Jump points suit one goal on open ground of one cost, with the eight usual moves. Dial's search
    suits moves of small whole costs, where a heuristic would be of no use.
    """
    if suits_jumps and uses <= _SUPPORTS[Method.JUMP_POINTS]:
        return Method.JUMP_POINTS
    for method in (Method.DIAL, Method.DIAL_WITH_EDGES) if suits_dial else ():
        if uses <= _SUPPORTS[method]:
            return method
    return Method.BEST_FIRST
