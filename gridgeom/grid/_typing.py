"""What makes ``Grid[str]`` valid at run time. The .pyi file beside this gives it a meaning."""

from typing import Generic, TypeVar

from gridgeom._lattice.aliases import C
from gridgeom.grid._base import AnyGrid

V = TypeVar("V", covariant=True)


class TypedGrid(AnyGrid[C], Generic[C, V]):
    """The base of the three grid classes."""
