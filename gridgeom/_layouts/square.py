"""Between squares and pixels."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import InitVar, dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from gridgeom._lattice.description import cross
from gridgeom._layouts.base import BaseLayout
from gridgeom._layouts.embedding import SQUARES, Embedding
from gridgeom._layouts.points import Point, as_point
from gridgeom._public import published_in
from gridgeom.grid._square import Grid
from gridgeom.square._coord import LATTICE, SquareCoord


@published_in("gridgeom.square")
@dataclass(frozen=True, init=False, repr=False)
class Layout(BaseLayout[SquareCoord, Grid]):
    """Where squares lie on a screen or in a plane.

    Each method takes one coordinate or point, as a tuple, or else an array of them.
    To pan or zoom, pass a layout to ``dataclasses.replace`` with another ``origin`` or ``size``.

    Parameters
    ----------
    size
        A cell's side: a number, or ``(sx, sy)``. A negative ``sy`` gives y up.
    origin
        The pixel at the center of cell ``(0, 0)``.
    basis
        In place of ``size``, the step in pixels for x and that for y, which may slant. The layout's
        ``size`` is then their lengths, with ``sy`` negative if they turn anticlockwise.

    Examples
    --------
    >>> layout = Layout(size=32, origin=(16, 16))
    >>> layout.size, layout.origin, layout.from_pixel((40, 31))
    ((32.0, 32.0), (16.0, 16.0), SquareCoord(x=1, y=0))
    >>> isometric = Layout(basis=((32, 16), (-32, 16)))
    >>> isometric.to_pixel((2, 1)), isometric.basis[0]
    ((32.0, 48.0), (32.0, 16.0))
    """

    size: tuple[float, float]
    origin: tuple[float, float]
    basis: tuple[Point, Point] = field(init=False)
    # The basis again if it slants, and otherwise None. dataclasses.replace passes it on.
    _slant: InitVar[tuple[Point, Point] | None] = None
    _lattice = LATTICE

    def __init__(
        self,
        *,
        size: float | Sequence[float] = 1.0,
        origin: Sequence[float] = (0, 0),
        basis: Sequence[Sequence[float]] | None = None,
        _slant: tuple[Point, Point] | None = None,
    ) -> None:
        self._place(size, origin)
        if basis is not None and self.size != (1, 1):
            raise ValueError("give a layout a size or a basis, not both")
        if _slant is not None:
            # dataclasses.replace may have changed the size, so the old steps are scaled to it.
            scales = np.divide(self.size, _from_basis(_slant)["size"])
            basis = (scales[:, None] * _slant).tolist()
        self.__setstate__({} if basis is None else _from_basis(basis))

    @classmethod
    def from_transform(cls, affine: Iterable[float]) -> Self:
        """Place the cells as a raster's pixels, given its transform as rasterio has it.

        That is ``(a, b, c, d, e, f)``, which puts the top left corner of the pixel at a column and
        a row at ``(a * column + b * row + c, d * column + e * row + f)``. Six numbers that look to
        be in GDAL's order, which is ``(c, a, b, f, d, e)``, are a ``ValueError``.

        Examples
        --------
        >>> Layout.from_transform((30, 0, 500_000, 0, -30, 4_000_000))
        Layout(size=(30.0, -30.0), origin=(500015.0, 3999985.0))
        """
        numbers = [float(number) for number in affine]
        if len(numbers) < 6 or numbers[6:] not in ([], [0, 0, 1]):
            raise ValueError(f"a transform is the six numbers (a, b, c, d, e, f), not {numbers}")
        if len(numbers) == 6 and _looks_like_gdal(numbers):
            reordered = tuple(numbers[k] for k in (1, 2, 0, 4, 5, 3))
            raise ValueError(
                f"this transform looks to be in GDAL's order; if so, pass {(*reordered, 0, 0, 1)}, "
                f"or if it is in rasterio's, {(*numbers, 0, 0, 1)}"
            )
        a, b, c, d, e, f = numbers[:6]
        return cls(basis=((a, d), (b, e)), origin=(c + (a + b) / 2, f + (d + e) / 2))

    def __repr__(self) -> str:
        shape = f"basis={self.basis}" if self._embedding.basis else f"size={self.size}"
        return f"{type(self).__name__}({shape}, origin={self.origin})"

    def __getstate__(self) -> dict[str, Any]:
        derived = "_embedding", "_slant"
        return {name: value for name, value in vars(self).items() if name not in derived}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # Layouts that were stored without a basis are upright.
        vars(self).setdefault("basis", ((self.size[0], 0.0), (0.0, self.size[1])))
        vars(self)["_slant"] = self.basis if _is_slanted(*self.basis) else None

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from gridgeom._layouts import schemas

        return schemas.square_layout(cls)

    @cached_property
    def _embedding(self) -> Embedding:
        return Embedding(LATTICE, SQUARES, self.origin, self.size, basis=vars(self)["_slant"])


def _is_slanted(for_x: Point, for_y: Point) -> bool:
    """Whether either step of a basis leaves its own axis."""
    return for_x[1] != 0 or for_y[0] != 0


def _looks_like_gdal(numbers: list[float]) -> bool:
    """Whether GDAL's order gives upright pixels, or far squarer ones, where rasterio's does not."""
    a, b, c, d, e, f = numbers
    if b == d == 0:
        return False
    if c == e == 0:
        return True
    as_gdal = _squareness((b, e), (c, f))
    as_rasterio = _squareness((a, d), (b, e))
    return as_gdal > 2 * as_rasterio


def _squareness(for_x: Point, for_y: Point) -> float:
    """A pixel's area over the sum of the squares of its sides, which is greatest for a square."""
    area: float = abs(cross(for_x, for_y))
    if area == 0:
        return 0.0
    return area / math.hypot(*for_x, *for_y) ** 2


def _from_basis(basis: Sequence[Sequence[float]]) -> dict[str, Any]:
    """A layout's size and basis."""
    if np.shape(basis) != (2, 2):
        raise ValueError(f"basis must be two steps (x, y), not {basis!r}")
    for_x, for_y = (as_point(step, "a step of the basis") for step in basis)
    area = cross(for_x, for_y)
    length_x = math.hypot(*for_x)
    length_y = math.hypot(*for_y)
    # Steps that are parallel but for rounding have no area either.
    if not abs(area) > 1e-12 * (length_x * length_y):
        raise ValueError(f"the steps of the basis {basis!r} are in line, so a cell has no area")
    if _is_slanted(for_x, for_y):
        size = length_x, math.copysign(length_y, area)
    else:
        size = for_x[0], for_y[1]
    return {"size": size, "basis": (for_x, for_y)}
