"""Pathfinding on any grid, and over any states: A*, Dijkstra maps and flow fields."""

from gridgeom._public import load_lazily

__getattr__, __dir__, __all__ = load_lazily(__name__)
