"""The hexagonal lattice: cube coordinates, directions, shapes, edges, vertices and pixels."""

from gridgeom._public import load_lazily

__getattr__, __dir__, __all__ = load_lazily(__name__)
