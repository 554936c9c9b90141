"""Pathfinding on any grid, and over any states: A*, Dijkstra maps and flow fields."""

import gridgeom._prerequisites  # noqa: F401
from gridgeom.paths._functions import distance_field, flow_field, reachable, shortest_path
from gridgeom.paths._navigator import Navigator
from gridgeom.paths._results import FlowField, Path, Reachable
from gridgeom.paths._smooth import smooth
from gridgeom.paths._states import StatePath, explore_states, search_states

__all__ = [
    "FlowField",
    "Navigator",
    "Path",
    "Reachable",
    "StatePath",
    "distance_field",
    "explore_states",
    "flow_field",
    "reachable",
    "search_states",
    "shortest_path",
    "smooth",
]
