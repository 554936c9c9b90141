"""Exact, fast geometry on square, hexagonal and voxel grids."""

from gridgeom._public import load_lazily

# The subpackages are left out of __all__, so that a star import cannot hide the builtin hex.
__getattr__, __dir__, __all__ = load_lazily(__name__, exports_modules=False)

__version__ = "0.3.0"
