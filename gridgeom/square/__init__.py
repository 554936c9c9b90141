"""The square lattice: coordinates, eight directions, shapes, boxes, edges, vertices and pixels."""

from gridgeom._public import load_lazily

__getattr__, __dir__, __all__ = load_lazily(__name__)
