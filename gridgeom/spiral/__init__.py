"""Spiral numbering on squares and hexes."""

from gridgeom._public import load_lazily

__getattr__, __dir__, __all__ = load_lazily(__name__)
