"""Spiral numbering on squares and hexes."""

from gridgeom.spiral._hex import HexSpiral
from gridgeom.spiral._rectangle import rectangle_order
from gridgeom.spiral._square import SquareSpiral

__all__ = ["HexSpiral", "SquareSpiral", "rectangle_order"]
