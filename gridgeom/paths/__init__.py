"""Least-cost paths on any grid, and over any states."""

from gridgeom.paths._grid import Path, distance_field, reachable, shortest_path
from gridgeom.paths._states import StatePath, search_states

__all__ = ["Path", "StatePath", "distance_field", "reachable", "search_states", "shortest_path"]
