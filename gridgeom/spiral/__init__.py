"""Spiral numbering on squares and hexes."""

import gridgeom._prerequisites  # noqa: F401
from gridgeom import _loading
from gridgeom.spiral._hex import HexSpiral
from gridgeom.spiral._rectangle import rectangle_order
from gridgeom.spiral._square import SquareSpiral

__all__ = ["HexSpiral", "SquareSpiral", "rectangle_order"]

# Hypothesis's plugin may be waiting to register this package's classes.
_loading.announce_classes()
