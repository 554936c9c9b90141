from gridgeom.spiral._hex import HexSpiral as HexSpiral
from gridgeom.spiral._rectangle import rectangle_order as rectangle_order
from gridgeom.spiral._square import SquareSpiral as SquareSpiral
