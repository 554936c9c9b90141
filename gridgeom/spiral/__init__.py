"""Spiral numbering on squares and hexes."""

from typing import TYPE_CHECKING

from gridgeom._public import load_lazily

if TYPE_CHECKING:
    from gridgeom.spiral._hex import HexSpiral
    from gridgeom.spiral._rectangle import rectangle_order
    from gridgeom.spiral._square import SquareSpiral
else:
    __getattr__, __dir__ = load_lazily(__name__, "._hex ._rectangle ._square")

__all__ = ["HexSpiral", "SquareSpiral", "rectangle_order"]
