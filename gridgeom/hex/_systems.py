"""Formulas between axial coordinates and the other hex systems, for ints and arrays alike."""

from typing import Literal, NamedTuple, SupportsIndex, TypeAlias

from gridgeom._arrays.numbers import Integers
from gridgeom._errors import unknown_option
from gridgeom._limits import at_least

OffsetScheme: TypeAlias = Literal["odd-r", "even-r", "odd-q", "even-q"]
AnyScheme: TypeAlias = OffsetScheme | Literal["doubled-width", "doubled-height"]


class Scheme(NamedTuple):
    # Pointy-top hexes stand in straight rows, flat-top ones in straight columns.
    pointy: bool
    # This is 1 if the even lines are shifted by half a cell, and 0 if the odd lines are.
    even: int = 0
    doubled: bool = False


OFFSET_SCHEMES = {
    "odd-r": Scheme(pointy=True),
    "even-r": Scheme(pointy=True, even=1),
    "odd-q": Scheme(pointy=False),
    "even-q": Scheme(pointy=False, even=1),
}
_SCHEMES = OFFSET_SCHEMES | {
    "doubled-width": Scheme(pointy=True, doubled=True),
    "doubled-height": Scheme(pointy=False, doubled=True),
}
# Plain tuples unpack several times faster than named ones.
_UNPACKED = {name: tuple(scheme) for name, scheme in _SCHEMES.items()}


def find_scheme(name: str, among: dict[str, Scheme] = _SCHEMES) -> Scheme:
    scheme = among.get(name)
    if scheme is None:
        raise unknown_option("scheme", name, among)
    return scheme


# In the next two functions, a line is a row of pointy-top hexes or a column of flat-top ones, and
# `along` is a cell's position in its line. For an unknown name, find_scheme raises the error.


def to_offset(q: Integers, r: Integers, name: str) -> tuple[Integers, Integers]:
    pointy, even, doubled = _UNPACKED.get(name) or find_scheme(name)
    along, line = (q, r) if pointy else (r, q)
    along = 2 * along + line if doubled else along + ((line + even) >> 1)
    return (along, line) if pointy else (line, along)


def from_offset(col: Integers, row: Integers, name: str) -> tuple[Integers, Integers]:
    pointy, even, doubled = _UNPACKED.get(name) or find_scheme(name)
    along, line = (col, row) if pointy else (row, col)
    if doubled:
        is_odd = (along + line) & 1
        is_any_odd = is_odd if isinstance(is_odd, int) else is_odd.any()
        if is_any_odd:
            raise ValueError(f"in {name!r} coordinates, col + row must be even")
        along = (along - line) >> 1
    else:
        along = along - ((line + even) >> 1)
    return (along, line) if pointy else (line, along)


def chunk_radius(radius: SupportsIndex) -> int:
    if type(radius) is int and radius >= 0:
        return radius
    return at_least(0, radius, "the radius")


def parent(q: Integers, r: Integers, radius: int) -> tuple[Integers, Integers]:
    """Which hexagon of the tiling holds the cell, by Sander Evers' method.

    Three families of lines through the hexagons' centers and corners cut the plane into
    triangles, and six triangles make a hexagon.
    """
    s = -q - r
    area = 3 * radius * (radius + 1) + 1
    slope = 3 * radius + 2
    first = (r + slope * q) // area
    second = (s + slope * r) // area
    third = (q + slope * s) // area
    return (1 + first - second) // 3, (1 + second - third) // 3


def center_child(q: Integers, r: Integers, radius: int) -> tuple[Integers, Integers]:
    return (2 * radius + 1) * q + radius * r, (radius + 1) * r - radius * q


def wrap(q: Integers, r: Integers, radius: int) -> tuple[Integers, Integers]:
    chunk_q, chunk_r = parent(q, r, radius)
    center_q, center_r = center_child(chunk_q, chunk_r, radius)
    return q - center_q, r - center_r
